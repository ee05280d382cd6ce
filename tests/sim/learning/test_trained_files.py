"""A trained file goes wherever a strategy does, and a bad one is refused."""

import io
import json
import pickle
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

import vandsim
from vandsim.api.lineup import loader_for
from vandsim.sim.games.registry import find_game
from vandsim.sim.learning.network import SCALES, shapes_for
from vandsim.sim.migrations.networks import migrate_floats
from vandsim.strategies.vandtia import master

SAMPLE = Path(__file__).with_name("trained_files") / "format_1.npz"
SHIPPED = Path(master.__file__).with_suffix(".npz")


def wins(strategy, **options):
    result = vandsim.simulate("vandtia", [strategy, "lowest"], games=400, seed=1, **options)
    return result.to_json()["players"][0]["win_rate"]


def test_format_1_plays_as_it_did():
    """This also pins the inputs, whose meaning a file's weights rest on."""
    assert (wins(SAMPLE), wins(SAMPLE, rules="backpacker")) == (0.7825, 0.725)


def test_a_copy_of_masters_weights_plays_as_master():
    assert wins(SHIPPED) == wins("master")
    assert wins(SAMPLE, rules="backpacker") != wins("master", rules="backpacker")
    assert wins(f"lowest:swap={SHIPPED}") == wins("lowest:swap=master") != 0.5


def test_format_2_plays_as_it_did():
    file = SAMPLE.with_name("format_2.npz")
    assert (wins(file), wins(file, rules="backpacker")) == (0.825, 0.815)


def test_format_1_is_known_to_saved_runs_as_it_was():
    player = loader_for(find_game("vandtia")).load(SAMPLE)
    assert player.digests == {"value:its weights": "366e81855ea1a5a27bd3282c33e487f8"}


def test_a_training_of_format_1_goes_on_from_the_same_weights():
    network = loader_for(find_game("vandtia")).load(SAMPLE).decider("play").network
    with np.load(SAMPLE) as sample:
        floats = [sample[name].reshape(-1) / scale for name, (scale, _) in SCALES.items()]
    shapes = shapes_for(len(network.weights["rows"]))
    migrated = migrate_floats(np.concatenate(floats, dtype=np.float32), "vandtia", shapes)
    assert np.array_equal(migrated, network.as_floats())


@pytest.mark.parametrize("file", [SAMPLE, SHIPPED])
def test_it_is_written_as_it_was_read_and_can_be_sent_to_a_worker(file, tmp_path):
    loader = loader_for(find_game("vandtia"))
    player = loader.load(file)
    (tmp_path / "again.npz").write_bytes(player.decider("play").network.to_bytes())
    for copy in (loader.load(tmp_path / "again.npz"), pickle.loads(pickle.dumps(player))):
        assert (copy.digests, copy.takes_ways_out) == (player.digests, player.takes_ways_out)
    assert wins(tmp_path / "again.npz") == wins(file)


def test_a_saved_run_replays_until_the_file_changes(tmp_path):
    file = shutil.copy(SAMPLE, tmp_path / "ours.npz")
    wins(file, out=tmp_path / "run")
    assert vandsim.replay(tmp_path / "run", game=3).row["game"] == 3
    shutil.copy(SHIPPED, file)
    with pytest.raises(vandsim.InputError, match=r"changed since the run.*weights"):
        vandsim.replay(tmp_path / "run", game=3)


def changed(**arrays):
    content = io.BytesIO()
    with np.load(SAMPLE) as sample:
        np.savez(content, **{**sample, **arrays})
    return content.getvalue()


def inflating():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("rows.npy", bytes(10**7))
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (lambda: SAMPLE.read_bytes()[:5000], "is damaged"),
        (lambda: b"weights", "is damaged"),
        (lambda: changed(rows=np.zeros((3, 3), np.int16)), "is damaged"),
        (lambda: changed(facts=np.array({"format": 1}, object)), "is damaged"),
        (lambda: changed(facts=np.array(json.dumps({"format": 3}))), "newer vandsim"),
        (lambda: changed(facts=np.array('{"format": 1, "game": "vandatta"}')), "trained for"),
        (inflating, "too large"),
    ],
)
def test_a_bad_file_is_refused(content, complaint, cli, tmp_path):
    (tmp_path / "bad.npz").write_bytes(content())
    assert complaint in cli("simulate", "vandtia", tmp_path / "bad.npz", "lowest").refusal


@pytest.mark.parametrize("debug", [False, True])
def test_a_users_strategy_may_call_masters_code(debug, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(
        "from vandsim.strategies.vandtia import master\n\n\n"
        "def play(view):\n    return master.play(view)\n"
    )
    assert wins(bot, debug=debug) == wins("lowest:play=master")
