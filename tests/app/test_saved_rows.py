"""`--save-moves`, and the cards and starter in `--save-games`."""

import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

import vandsim
from vandsim.sim.games.vandatta import cards as suited
from vandsim.sim.games.vandtia import cards as ranked
from vandsim.sim.running import checkpoint
from vandsim.sim.running.runner import ChunkSizer

RELEASED = Path(__file__).with_name("released_rows")
"""`simulate vandtia lowest random --games 40 --seed 1 --save-games`, by the first release."""
TABLES = [("vandtia", ["lowest", "random"]), ("vandatta", ["greedy", "random"])]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("game", "strategies"), TABLES)
def test_saved_moves_replay_in_the_environment(game, strategies):
    pytest.importorskip("pettingzoo")
    size = {"games": 6, "seed": 2, "fixed_seats": True}
    saved = vandsim.simulate(game, strategies, **size, out="run", save_games=True, save_moves=True)
    assert saved.record.counts == vandsim.simulate(game, strategies, **size).record.counts
    games, env = pd.read_parquet("run/games"), vandsim.env(game)
    for number, moves in pd.read_parquet("run/moves").groupby("game"):
        env.reset(seed=None if number else 2)
        for _, move in moves.iterrows():
            seen = env.last()[0]
            assert env.agent_selection == f"player_{move.seat}" == f"player_{move.player}"
            assert np.array_equal(seen["observation"], move.observation)
            assert np.array_equal(seen["action_mask"], move["mask"])
            env.step(move.action)
        assert all(env.terminations.values())
        for _, move in moves.groupby("seat", as_index=False).last().iterrows():
            assert 2 * move.win - 1 == env.rewards[f"player_{move.seat}"]
            for name in ("place", "score"):
                assert move[name] == games[f"{name}_{move.seat}"][number]
    assert number == 5


def test_moves_stream_in_parts_resume_and_are_foretold(cli, monkeypatch):
    def run(out, games, *more):
        saving = ["--save-moves", "--seed", 1, "--out", out, "--games", games, "--json", *more]
        return cli("simulate", "vandtia", "lowest", "lowest", *saving)

    def read(out):
        return pq.read_table(f"{out}/moves", columns=["game", "seat", "player", "action", "win"])

    monkeypatch.setattr(checkpoint, "MAX_UNSAVED_BYTES", 2**20)
    monkeypatch.setattr(ChunkSizer, "MOST_BYTES", 2**19)
    told = re.search(r"about ([\d,.]+) ([kM])B for the moves", run("whole", 600).err)
    parts = list(Path("whole/moves").iterdir())
    size = float(told[1]) * {"k": 1e3, "M": 1e6}[told[2]]
    assert size == pytest.approx(sum(part.stat().st_size for part in parts), rel=0.3)
    assert max(pq.read_metadata(part).num_rows for part in parts) < len(read("whole")) / 4
    assert set(read("whole").to_pandas().eval("(game + seat) % 2 == player")) == {True}

    run("pieces", 20, "--threads", 1)
    assert run("pieces", 60, "--resume").status == 0
    assert read("pieces").equals(read("whole")[: len(read("pieces"))])
    assert read("pieces")["game"][-1].as_py() == 59
    again = ["simulate", "vandtia", "lowest", "lowest", "--games", 60, "--out", "pieces"]
    assert "save_moves was true" in cli(*again, "--resume").refusal
    assert cli(*again, "--force", "--json").status == 0
    assert not Path("pieces/moves").exists()


@pytest.mark.parametrize(("game", "strategies"), TABLES)
def test_games_have_their_cards_and_starter(game, strategies):
    vandsim.simulate(game, strategies, games=20, seed=3, out="run", save_games=True)
    games = pd.read_parquet("run/games")
    assert games["hand_0"].nunique() > 5
    for row in games.to_dict("records"):
        state = vandsim.GameState(game, seed=3, number=row["game"], fixed_seats=False)
        if game == "vandatta":
            hand = suited.text(state.view().hand).split()
            assert set(row[f"hand_{state.seat}"].split()) <= set(hand)
            assert len(row["hand_1"].split()) >= state.view().rules.hand_size
            continue
        for seat in range(2):
            assert row[f"hand_{seat}"] == ranked.text(state.view().hand)
            assert row[f"face_up_{seat}"] == ranked.text(state.view().face_up)
            hidden = f"{state.view()._game.hidden[seat]:x}"[::-1]
            assert row[f"hidden_{seat}"].split() == [
                ranked.text(ranked.copies(int(c, 16))) for c in hidden
            ]
            state.apply(state.view().face_up)
    if game == "vandtia":
        replays = (vandsim.replay("run", game=number) for number in range(6))
        openers = [next(step for step in each.steps if step["turn"]) for each in replays]
        assert [step["events"][0]["seat"] for step in openers] == games["starter"][:6].tolist()
        assert "hidden_1" not in vandsim.replay("run", game=0, seat=0).row


def test_a_released_run_resumes_with_its_own_columns():
    shutil.copytree(RELEASED, "run")
    before, size = pd.read_parquet("run/games"), {"games": 100, "seed": 1, "save_games": True}
    vandsim.simulate("vandtia", ["lowest", "random"], **size, out="run", resume=True)
    vandsim.simulate("vandtia", ["lowest", "random"], **size, out="fresh")
    assert len({str(pq.read_schema(part)) for part in Path("run/games").iterdir()}) == 1
    assert pd.read_parquet("run/games").equals(pd.read_parquet("fresh/games")[before.columns])
