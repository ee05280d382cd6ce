"""`vandsim run`: batch files."""

import shlex
from pathlib import Path

import pytest

import vandsim
from tests.reports.legibility import assert_legible
from vandsim.api._batch_file import read_batch
from vandsim.sim.running.runner import Runner

GRID = """
game = "vandtia"
games = 600
seed = 1
rules = ["standard", "grandma.toml"]
players = [2, 3]
strategies = [["lowest"], ["lowest", "random"]]
"""


def written(folder, text):
    (folder / "grandma.toml").write_text('chance_card = "when_stuck"\n')
    (folder / "study.toml").write_text(text)
    return folder / "study.toml"


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    return vandsim.run(written(tmp_path_factory.mktemp("grid"), GRID), threads=1)


def test_each_cell_of_a_grid_equals_its_simulation(grid):
    cells = grid.to_json()["simulations"]
    assert len(cells) == 8
    assert cells[7]["name"] == "grandma.toml, 3 players, lowest v random"
    alone = vandsim.simulate(
        "vandtia", ["lowest", "random"], players=3, games=600, seed=1, rule="chance_card=when_stuck"
    ).to_json()
    for key in ("rules", "players", "seats", "mean_turns"):
        assert cells[7][key] == alone[key]
    assert len(grid.combined) == 4 * 2 + 4 * 3
    assert list(grid.combined["win_rate"][-3:]) == [each["win_rate"] for each in alone["players"]]


def test_the_folder_has_one_table_and_a_legible_report(grid, open_page):
    assert grid.folder.name == "study-results"
    assert (grid.folder / "tables" / "combined.csv").read_text("utf-8-sig").count("\n") == 21
    assert vandsim.load(grid.folder).to_json() == grid.to_json()
    assert grid.headline in open_page(grid.folder / "report.html").inner_text("h1")
    assert_legible(grid.plot_win_rates())


def test_the_named_game_replays(grid, cli):
    words = next(iter(map(shlex.split, grid.report().commands.values())))
    longest = max(each["longest_game"]["turns"] for each in grid.to_json()["simulations"])
    assert cli(*words[1:], "--json").json["row"]["turns"] == longest


def test_an_interrupted_batch_is_partial_and_resumes_to_the_same(grid, tmp_path, monkeypatch):
    file, sweep, swept = written(tmp_path, GRID), Runner.sweep, []

    def cut_short(runner, task, deals, *label):
        swept.append(task)
        counts = sweep(runner, task, deals[:50] if len(swept) == 3 else deals, *label)
        if len(swept) == 3:
            runner.interrupt()
        return counts

    with monkeypatch.context() as patch:
        patch.setattr(Runner, "sweep", cut_short)
        with pytest.raises(vandsim.Interrupted) as stop:
            vandsim.run(file)
    assert "3 of 8 simulations" in stop.value.result.setting
    assert stop.value.result.games == 1350
    assert vandsim.run(file, resume=True, threads=2).record.counts == grid.record.counts


def test_blocks_inherit_the_top_and_paths_start_at_the_file(tmp_path):
    (tmp_path / "bot.py").write_text("from vandsim.strategies.vandtia.lowest import play\n")
    text = """
    game = "Vändtia"
    games = "1k"
    out = "here"
    [[simulation]]
    strategies = ["bot.py:mistakes=0.1", "lowest"]
    [[simulation]]
    players = 2, 3
    precision = 0.5
    fixed seats = yes
    rules = { preset = "swedish", no_finish = [2] }
    rule = { swap = false }
    """
    batch = read_batch(written(tmp_path, text))
    first, second, third = batch.entries
    assert batch.out == tmp_path / "here"
    assert first.players[0].label == f"{tmp_path / 'bot.py'}:mistakes=0.1"
    assert (first.size, second.size) == ((1000, None), (None, 0.5))
    assert (third.rules.players, third.fixed_seats, third.rules["swap"]) == (3, True, False)
    assert (third.rules.text("no_finish"), third.rules["chance_card"]) == ("2", "when_stuck")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("player = 3", "Did you mean players?"),
        ("players = []", "players is an empty list"),
        ("players = [2, 11]", "players 11"),
        ("players = 2.5", "A table seats"),
        ('rules = ["standard", "gone.toml"]', "There is no file"),
        ('rules = "decks=1"\nplayers = [2, 9]', "rules 'decks=1', players 9"),
        ('strategies = [["lowest"], "random"]', "must be one line-up"),
        ('[[simulation]]\n[[simulation]]\nstrategies = ["lowst"]', "simulation 2, "),
        ('[[simulation]]\nname = "x"\ngames = "lots"', "simulation 1 ('x'): 'lots'"),
        ("[[simulation]]\nseed = 2", "Move it to the top"),
        (f"players = {[2] * 5000}\nrules = {['standard'] * 5000}", "25,000,000 simulations"),
        ('games = "9000B"\nplayers = [2, 3]', "Too many games"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_refused_before_anything_starts(cli, tmp_path, lines, cause):
    assert cause in cli("run", written(tmp_path, f'game = "vandtia"\n{lines}')).refusal
    assert not (tmp_path / "study-results").exists()


def test_a_batch_saved_by_the_first_release_opens():
    result = vandsim.load(Path(__file__).parent / "saved_runs" / "run_1")
    assert (result.games, [each.name for each in result.simulations]) == (
        200,
        ["standard", "swedish"],
    )
