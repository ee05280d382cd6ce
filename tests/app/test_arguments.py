"""What every public function does with its arguments, the shared keywords among them."""

import inspect
import os
import pydoc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import vandsim
from vandsim.api._keywords import StudyKeywords, declared
from vandsim.api._run import perform
from vandsim.cli import main
from vandsim.sim.running.runner import Runner

CALLS = {
    "simulate": {"game": "vandtia"},
    "compare": {"game": "vandtia", "variants": "swedish"},
    "keep": {"cards": "3 5 9 K A 10"},
    "keep_chart": {},
    "advise": {"game": "vandtia", "hand": "4 9 10"},
    "tips": {"game": "vandtia"},
    "design": {"game": "vandtia"},
    "tournament": {"game": "vandtia", "strategies": ["lowest", "random"]},
    "tune": {"game": "vandtia", "strategy": "expert"},
    "run": {"file": "study.toml"},
    "replay": {"run": "vandtia", "game": 0, "seed": 1},
    "load": {"folder": "missing"},
}
WRONG = (object(), [object()], b"x", 5.5, [[5.5]], {5: 5}, len)
SAVED_RUN = Path(__file__).with_name("saved_runs") / "format_1"


class AcceptedError(Exception):
    """The arguments were read, and the first game was about to be played."""


@pytest.fixture(autouse=True)
def no_games(monkeypatch, tmp_path):
    def stop(*arguments, **_):
        raise AcceptedError(*arguments)

    def stop_before_planning(run, kind, play, **details):
        perform(run, kind, stop, **details)

    monkeypatch.setattr(Runner, "sweep", stop)
    monkeypatch.setattr("vandsim.api.replay.tell", stop)
    for slow_to_plan in ("keep_chart", "tips", "design"):
        monkeypatch.setattr(f"vandsim.api.{slow_to_plan}.perform", stop_before_planning)
    monkeypatch.chdir(tmp_path)
    Path("study.toml").write_text('game = "vandtia"')


def parameters(function):
    every = inspect.signature(getattr(vandsim, function)).parameters.values()
    return [each for each in every if each.kind is not each.VAR_KEYWORD]


def call(function, **changes):
    getattr(vandsim, function)(**CALLS[function] | changes)


@pytest.mark.parametrize("function", CALLS)
def test_an_argument_of_the_wrong_type_is_named(function):
    for parameter in parameters(function):
        with pytest.raises(vandsim.InputError, match=parameter.name):
            call(function, **{parameter.name: object()})


@pytest.mark.parametrize("function", CALLS)
def test_no_argument_gets_pythons_own_error(function):
    crashes = []
    for parameter in parameters(function):
        for value in (*WRONG, 5, None, True, np.array([1.5, 2]), pd.DataFrame({"a": [1, 2]})):
            try:
                call(function, **{parameter.name: value})
            except (vandsim.InputError, AcceptedError):
                pass
            except Exception as error:
                crashes.append(f"{parameter.name}={value!r}: {error!r}")
    assert crashes == []


@pytest.mark.parametrize("function", CALLS)
def test_a_switch_takes_only_yes_or_no(function):
    for name in [each.name for each in parameters(function) if each.default is False]:
        with pytest.raises(vandsim.InputError, match=f"{name} takes True or False"):
            call(function, **{name: "perhaps"})


@pytest.mark.parametrize("no", ["no", "false", "False", "0", 0, None, np.False_])
def test_no_means_no(no):
    Path("taken").mkdir()
    Path("taken/notes.txt").touch()
    with pytest.raises(vandsim.InputError, match="is not empty"):
        call("simulate", out="taken", force=no)
    with pytest.raises(vandsim.InputError, match="is not empty"):
        vandsim.load(SAVED_RUN).save("taken", force=no)
    with pytest.raises(AcceptedError) as accepted:
        call("simulate", fixed_seats=no)
    assert accepted.value.args[1].match.fixed_seats is False


@pytest.mark.parametrize("yes", ["yes", "true", 1, np.True_])
def test_yes_means_yes(yes):
    with pytest.raises(AcceptedError) as accepted:
        call("simulate", fixed_seats=yes)
    assert accepted.value.args[1].match.fixed_seats is True


@pytest.mark.parametrize("folder", [None, 5, "", b"x"])
def test_a_result_is_saved_only_in_a_folder(folder):
    with pytest.raises(vandsim.InputError, match="folder"):
        vandsim.load(SAVED_RUN).save(folder)
    assert os.listdir() == ["study.toml"]  # noqa: PTH208


@pytest.mark.parametrize("container", [np.array, pd.Series, tuple])
def test_strategies_may_come_in_any_list(container):
    with pytest.raises(AcceptedError) as accepted:
        call("simulate", strategies=container(["random", "lowest"]), threads=np.int64(1))
    assert [each.label for each in accepted.value.args[1].match.players] == ["random", "lowest"]


@pytest.mark.parametrize("function", [name for name in CALLS if name != "advise"])
def test_an_unknown_keyword_is_refused(function):
    with pytest.raises(TypeError, match=rf"{function}\(\) got an unexpected keyword .*'sead'"):
        call(function, sead=1)


def test_a_shared_keyword_is_in_the_signature_the_help_and_the_flags(cli):
    shown, flags = pydoc.render_doc(vandsim.simulate), cli("simulate", "--help").out
    for name, (_, keyword) in declared(StudyKeywords).items():
        assert inspect.signature(vandsim.simulate).parameters[name].default == keyword.default
        assert f"{name}: {keyword.help}" in shown
        assert f"--{name.replace('_', '-')} " in flags


def test_a_question_mark_is_not_expanded_on_windows(monkeypatch):
    Path("a").touch()
    asked = {}
    monkeypatch.setattr("vandsim.cli.keep.run_and_show", lambda _, **options: asked.update(options))
    monkeypatch.setattr("sys.argv", ["vandsim", "keep", "--opponent", "?"])
    monkeypatch.setattr("click.core.os", type("Windows", (), vars(os) | {"name": "nt"}))
    with pytest.raises(SystemExit):
        main()
    assert asked["opponents"] == ("?",)
