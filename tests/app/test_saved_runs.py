"""What holds for every kind of saved run."""

import json
from pathlib import Path

import pytest

import vandsim
from vandsim.reports.runs.record import FILE_NAME, checksum
from vandsim.sim.games.registry import all_games
from vandsim.sim.options.option import flag

SAMPLES = sorted((Path(__file__).parent / "saved_runs").iterdir())
every_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)


@every_sample
def test_it_reads_the_same_after_a_game_gains_an_option(sample, monkeypatch):
    before = vandsim.load(sample)
    text, files = str(before), before.describe_tables()
    for game in all_games():
        option = flag("novelty", False, "A later rule.", true="Sing.", false="")
        monkeypatch.setitem(game.rulebook.options, option.name, option)
    after = vandsim.load(sample)
    assert after.rules["novelty"] is False
    assert (str(after), after.command) == (text, before.command)
    assert [table.csv() for table in after.describe_tables()] == [table.csv() for table in files]


@every_sample
@pytest.mark.parametrize("field", ["counts", "strategies", "timing"])
def test_one_with_a_part_missing_is_called_damaged(sample, field, cli, tmp_path):
    data = json.loads((sample / FILE_NAME).read_text("utf-8"))
    data[field].clear()
    (tmp_path / FILE_NAME).write_text(json.dumps(data | {"checksum": checksum(data)}))
    assert "is damaged" in cli("report", tmp_path).refusal


@every_sample
def test_its_games_replay(sample, cli):
    result = vandsim.load(sample)
    if not result.describe_matches():
        assert "cannot be replayed" in cli("replay", sample, "--game", 0).refusal
        return
    longest = result.to_json().get("longest_game", {"game": 0})
    row = cli("replay", sample, "--table", 0, "--game", longest["game"], "--json").json["row"]
    assert row["turns"] == longest.get("turns", row["turns"])
