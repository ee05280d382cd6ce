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


def test_resuming_never_replaces_a_file_that_the_run_did_not_write(cli, tmp_path):
    file, flags = tmp_path / "best.npz", ["--games", 200, "--seed", 1, "--resume"]
    file.write_bytes(b"precious")
    assert f"--from {file}" in cli("train", "vandtia", *flags, "--out", file).refusal
    file.unlink()
    assert cli("train", "vandtia", *flags, "--out", file).status == 0
    file.write_bytes(b"precious")
    assert "not this training's own" in cli("train", "vandtia", *flags, "--out", file).refusal
    assert file.read_bytes() == b"precious"


def test_more_games_extend_a_training(tmp_path, monkeypatch):
    file, step, steps = tmp_path / "ours.npz", Trainer.step, []
    monkeypatch.setattr(Trainer, "step", lambda t, *a: (steps.append(t.steps), step(t, *a)))
    first = vandsim.train("vandtia", games=2 * STEP_GAMES, seed=1, out=file)
    longer = vandsim.train("vandtia", games=5 * STEP_GAMES, out=file, resume=True)
    assert steps == [*range(5)]
    assert file.read_bytes() == longer.trained_file() != first.trained_file()
    start = first.to_json()["curve"][0]
    assert start["ci"] == [start["value"]] * 2


def test_it_learns_and_reports_the_aim_of_the_rules():
    options = {"rules": "shithead", "players": 4, "against": "casual", "seed": 1}
    result = vandsim.train("vandtia", start="scratch", games=4000, **options)
    found = result.to_json()
    assert found["aim"] == "not-last"
    assert found["last_rate"]["value"] < found["curve"][0]["value"]
    assert found["gain"]["value"] > 0
    assert "comes last in" in result.headline
    assert "The gain is +" in result.headline
    assert "--aim win" in vandsim.train("vandtia", games=1, aim="win", **options).command


def test_a_fault_in_an_opponent_is_shown_again_by_the_training_itself(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bot = tmp_path / "bot.py"
    bot.write_text("def decide(observations, masks):\n    raise ValueError('no idea')\n")
    ended = cli("train", "vandtia", "--against", bot, "--games", 200, "--seed", 1)
    assert ended.status == 1
    assert "no idea" in ended.err
    assert "again: vandsim train vandtia" in " ".join(ended.err.split())


def test_the_command_keeps_the_trained_player_without_being_asked(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "training").write_text("mine")
    assert "training-2" in cli("train", "vandtia", "--games", 200, "--seed", 1).out
    assert vandsim.simulate("vandtia", ["training-2/trained.npz", "lowest"], games=2).games == 2
    assert (tmp_path / "training").read_text() == "mine"
    assert "--out" in cli("train", "vandtia", "--resume").refusal


def test_it_trains_against_a_decide_function():
    def decide(observations, masks):
        return masks.argmax(axis=1)

    assert vandsim.train("vandtia", against=decide, games=200, seed=1).games == 2 * STEP_GAMES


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
