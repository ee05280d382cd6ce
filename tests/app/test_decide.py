"""Strategies in ordinary Python, which decide for many games at once."""

import hashlib
import json
import re
from pathlib import Path

import numpy as np
import pytest

import vandsim
from tests.sim.engine.matches import match_of
from tests.sim.running.clusters import LoopbackCluster
from vandsim.sim.engine import driver

LOWEST = """
import numpy as np

STRENGTH = np.array([11, *range(7), 12, *range(7, 11), 13])


def decide(observations, masks):
    lays = masks[:, :112].reshape(-1, 14, 8)
    rank = np.where(lays.any(axis=2), STRENGTH, 99).argmin(axis=1)
    lay = 8 * rank + lays[np.arange(len(rank)), rank].argmax(axis=1)
    return np.where(lays.any(axis=(1, 2)), lay, masks.argmax(axis=1))
"""
"""All the cards of the weakest rank, as the compiled `WEAKEST` lays."""
WEAKEST = """
from vandsim.strategies.vandtia import count, lay


def play(view):
    rank = view.weakest(view.playable)
    return lay(rank, count(view.playable, rank))
"""
WITH_DATA = """
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
TASTE = np.load(HERE / "models" / "taste.npy")


def decide(observations, masks, randoms):
    with open(HERE / "doubt.txt") as file:
        is_sure = randoms > float(file.read())
    return np.where(is_sure, np.where(masks, TASTE, -1).argmax(axis=1), masks.argmax(axis=1))
"""


@pytest.fixture(autouse=True)
def bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text(LOWEST)
    Path("compiled.py").write_text(WEAKEST)


@pytest.fixture
def with_data():
    Path("own/models").mkdir(parents=True)
    Path("own/data.py").write_text(WITH_DATA)
    Path("own/doubt.txt").write_text("0.5")
    np.save("own/models/taste.npy", np.arange(1572) % 7)
    return ["own/data.py", "lowest"]


def figures(result):
    """The JSON, but for the timing and the names of the two strategies that play alike."""
    found = {key: value for key, value in result.to_json().items() if key != "timing"}
    return re.sub(r"bot.py:swap=lowest,?|compiled.py:?", "", json.dumps(found))


@pytest.mark.parametrize("strategies", ["{} lowest", "{1}mistakes=0.2 {0}"])
def test_it_plays_as_the_same_strategy_compiled_in_batches_of_any_size(strategies, monkeypatch):
    def played(name, more):
        return match_of("vandtia", strategies.format(name, name + more)).play(range(7, 47)).rows

    expected = played("compiled.py", ":")
    assert np.array_equal(played("bot.py:swap=lowest", ","), expected)
    monkeypatch.setattr(driver, "MOST_WAITING", 17)
    assert np.array_equal(played("bot.py:swap=lowest", ","), expected)


@pytest.mark.parametrize(
    "study",
    [
        lambda bot: vandsim.compare(
            "vandtia", [bot, "lowest"], variants=["turn_limit=40"], games=100, seed=1
        ),
        lambda bot: vandsim.tournament("vandtia", [bot, "random"], games=100, seed=1),
        lambda bot: vandsim.keep(
            "3 3 9 K A 10", players=2, play_as="lowest", against=[bot], games=20, seed=1
        ),
        lambda bot: vandsim.keep(
            "3 3 9 K A 10", players=2, play_as=bot, against=[bot], games=20, seed=1
        ),
        lambda bot: vandsim.replay("vandtia", ["lowest", bot], seed=1, game=3),
    ],
    ids=["compare", "tournament", "keep against", "keep as", "replay"],
)
def test_it_runs_in_every_study(study):
    assert figures(study("bot.py:swap=lowest")) == figures(study("compiled.py"))


def test_it_is_an_opponent_in_a_stepped_game():
    def result(bot):
        state = vandsim.GameState("vandtia", [None, bot], seed=4)
        while state.seat == 0:
            state.apply(min(state.legal_moves()))
        return state.result()

    assert result("bot.py:swap=lowest") == result("compiled.py") is not None


def test_a_function_gets_large_batches():
    sizes = []

    def decide(observations, masks):
        sizes.append(len(observations))
        return masks.argmax(axis=1).tolist()

    vandsim.simulate("vandatta", [decide, "greedy"], games=3000, seed=1, threads=2)
    assert max(sizes) == 2048


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "if (observations[:, 136] > 80).any():\n        json.loads('')",
            r"raised JSONDecodeError in bad.py, line 6: Expecting value.*\n"
            r"Position: game \d+ of seed 1, turn 8[23]",
        ),
        ("return masks.argmin(axis=1)", r"chose action 0, which its mask .*\nLegal: 116 \(put "),
        ("return masks.argmax(axis=1) + 2**40", "chose action 1099511627892, which"),
        ("return masks", r"returned an array of shape \(\d, 1572\)"),
        ("return masks.argmax(axis=1) / 1", "returned actions of type float64"),
        ("return None", "returned None"),
        ("return [[1], [2, 3]]", r"returned \[\[1\], \[2, 3\]\]"),
        ("raise SystemExit(3)", "raised SystemExit in bad.py, line 5"),
    ],
)
def test_a_fault_is_shown_and_can_be_replayed(cli, body, message):
    lines = f"    {body}\n    return masks.argmax(axis=1)\n"
    Path("bad.py").write_text(f"import json\n\n\ndef decide(observations, masks):\n{lines}")
    ended = cli("simulate", "vandtia", "lowest", "bad.py", "--games", 200, "--seed", 1)
    assert ended.status == 1
    assert re.search(f"The decide function of bad.py {message}", ended.err)
    replay = cli(*ended.err.split("To see it again: vandsim ")[1].split())
    assert re.search(r"Position: .*", ended.err)[0] in " ".join((replay.out + replay.err).split())


def test_one_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setenv("VANDSIM_PATIENCE", "0.5")
    Path("slow.py").write_text("import time\ndef decide(a, b):\n    time.sleep(60)\n")
    with pytest.raises(vandsim.StrategyError, match=r"slow\.py never answered"):
        vandsim.simulate("vandtia", ["slow.py", "lowest"], games=2, threads=1)


def test_beside_play_it_is_only_a_helper():
    Path("both.py").write_text(WEAKEST + LOWEST)
    with pytest.warns(vandsim.RuleWarning, match="never used, as the file also defines play"):
        assert not match_of("vandtia", "both.py lowest").lineup().batched
    Path("one.py").write_text("def decide(view):\n    return 0\n")
    with pytest.raises(vandsim.InputError, match=r"function of \(observations, masks\)"):
        match_of("vandtia", "one.py lowest")


def test_data_files_are_named_by_hash(with_data):
    vandsim.simulate("vandtia", with_data, games=20, seed=1, out="run")
    digests = json.loads(Path("run/run.json").read_text())["strategies"][0]["digests"]
    assert {key: value for key, value in digests.items() if key.startswith("data:")} == {
        f"data:{name}": hashlib.sha256(Path("own", name).read_bytes()).hexdigest()
        for name in ("doubt.txt", "models/taste.npy")
    }
    assert vandsim.replay("run", game=1).row
    Path("own/doubt.txt").write_text("0.6")
    with pytest.raises(vandsim.InputError, match=r"the data file doubt\.txt"):
        vandsim.simulate("vandtia", with_data, games=40, out="run", resume=True)
    with pytest.raises(vandsim.InputError, match=r"the data file doubt\.txt"):
        vandsim.replay("run", game=1)


def test_data_files_reach_a_worker_that_cannot_see_them(with_data):
    pytest.importorskip("distributed")
    here = vandsim.simulate("vandtia", with_data, games=200, seed=1, threads=2)
    Path("elsewhere").mkdir()
    with LoopbackCluster(Path("elsewhere").absolute()) as cluster:
        cluster.staff(1)
        there = vandsim.simulate("vandtia", with_data, games=200, seed=1, scheduler=cluster.address)
    assert figures(there) == figures(here)
