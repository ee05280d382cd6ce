"""`vandsim train`."""

import pytest

import vandsim
from vandsim.sim.studies.train import study
from vandsim.sim.studies.train.trainer import STEP_GAMES, Trainer

BEGINNER = {"start": "scratch", "against": "lowest", "seed": 1}


def test_a_beginner_learns_and_its_file_plays(cli, tmp_path):
    file = tmp_path / "hunter.npz"
    flags = ["--from", "scratch", "--against", "lowest", "--games", "15k", "--seed", 1]
    found = cli("train", "vandtia", *flags, "--out", file, "--json").json
    assert found["confirmed"]
    assert found["gain"]["ci"][0] > 0.2
    assert [point["games"] // STEP_GAMES for point in found["curve"]] == [0, 32, 64, 79]
    played = cli("simulate", "vandtia", file, "lowest", "--games", 2000, "--json").json
    assert played["players"][0]["win_rate"] == pytest.approx(found["win_rate"]["value"], abs=0.07)
    assert vandsim.load(tmp_path / "hunter-training").trained_file() == file.read_bytes()
    assert "exists already" in cli("train", "vandtia", *flags, "--out", file).refusal


def test_a_stopped_training_resumes_to_the_same_player(tmp_path, monkeypatch):
    unbroken = vandsim.train("vandtia", games=2000, threads=3, **BEGINNER).trained_file()
    step, steps = Trainer.step, []

    def stopping(trainer, *arguments):
        steps.append(trainer.steps)
        if len(steps) == 6:
            raise RuntimeError("the power went")
        step(trainer, *arguments)

    monkeypatch.setattr(Trainer, "step", stopping)
    monkeypatch.setattr(study, "SECONDS_BETWEEN_SAVES", -1)
    with pytest.raises(RuntimeError, match="power"):
        vandsim.train("vandtia", games=2000, out=tmp_path, **BEGINNER)
    resumed = vandsim.train("vandtia", games=2000, out=tmp_path, resume=True, **BEGINNER)
    assert steps == [*range(6), *range(5, 11)]
    assert resumed.trained_file() == unbroken


def test_a_training_by_the_clock_is_repeated_by_its_number_of_games():
    timed = vandsim.train("vandtia", minutes=0.005, seed=2)
    assert timed.command.endswith(f"--games {timed.games}")
    assert (
        vandsim.train("vandtia", games=timed.games, seed=2).trained_file() == timed.trained_file()
    )


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--games", 10, "--minutes", 1], "not both"),
        (["--minutes", 0], "minutes must be above 0"),
        (["--minutes", "soon"], "minutes must be above 0"),
        (["--from", "expert"], "cannot start from 'expert'"),
        (["--from", "lost.npz"], "no file lost.npz"),
        (["--scheduler", "tcp://127.0.0.1:8786"], "runs on this machine"),
    ],
)
def test_bad_input_is_refused(flags, complaint, cli):
    assert complaint in cli("train", "vandtia", *flags).refusal
