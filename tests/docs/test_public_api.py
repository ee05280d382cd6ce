"""What users may rely on, pinned in public_api.txt. Once released, it may only be added to.

To write the file again after a deliberate addition: python -m tests.docs.test_public_api
"""

import importlib
import inspect
import re
from pathlib import Path

import pytest

import vandsim
from tests.docs.manual import ROOT
from vandsim.cli import group
from vandsim.sim.games.registry import game_names

PINNED = Path(__file__).with_name("public_api.txt")
PAGE = (ROOT / "docs" / "reference" / "python.md").read_text("utf-8")
SAVED_RUNS = sorted((ROOT / "tests" / "app" / "saved_runs").iterdir())


def outline(thing):
    """How a function is called, or what a class is."""
    if inspect.isclass(thing) and issubclass(thing, BaseException):
        return f" is a {thing.__base__.__name__}"
    if not inspect.isfunction(thing):
        return ""
    arguments = [
        a.replace(annotation=a.empty) for a in inspect.signature(thing).parameters.values()
    ]
    return str(inspect.Signature(arguments))


def names_in(text):
    return re.findall(r"`([a-z_]+)(?:\(\))?`", text)


def shared_attributes():
    return names_in(re.search(r"Every result but a replay.*?\n\n", PAGE, re.DOTALL)[0])


def own_attributes(function):
    return names_in(re.search(rf"^\| `{function}\(.*?\|(.*)", PAGE, re.MULTILINE)[1])


def function_of(result):
    return result.kind.replace("-", "_")


def python_names():
    for name in vandsim.__all__:
        thing = getattr(vandsim, name)
        yield f"vandsim.{name}{outline(thing)}"
        if inspect.isfunction(thing):
            yield from (f"vandsim.{name}().{each}" for each in own_attributes(name))
    yield f"vandsim.GameState.__init__{outline(vandsim.GameState.__init__)}"
    for name, member in vars(vandsim.GameState).items():
        if not name.startswith("_"):
            yield f"vandsim.GameState.{name}{outline(member)}"
    for name in shared_attributes():
        yield f"vandsim.Result.{name}{outline(getattr(vandsim.Result, name, None))}"


def toolkits():
    reference = (ROOT / "docs" / "reference" / "strategy-reference.md").read_text("utf-8")
    documented = set(re.findall(r"`view\.(\w+)", reference))
    for game in game_names():
        toolkit = importlib.import_module(f"vandsim.strategies.{game}")
        for name in toolkit.__all__:
            yield f"{toolkit.__name__}.{name}{outline(getattr(toolkit, name))}"
        for name in documented & set(dir(toolkit.View)):
            yield f"{toolkit.__name__}.View.{name}{outline(getattr(toolkit.View, name))}"


def flags_and_keys():
    for name in group.list_commands(None):
        flags = [flag for option in group.get_command(None, name).params for flag in option.opts]
        yield f"vandsim {name}: {' '.join(sorted(flag for flag in flags if flag[0] == '-'))}"
    for result in map(vandsim.load, SAVED_RUNS):
        yield f"vandsim {result.kind} --json: {' '.join(sorted(result.to_json()))}"


def public_api():
    return sorted({*python_names(), *toolkits(), *flags_and_keys()})


def test_the_public_api_is_as_pinned():
    assert public_api() == PINNED.read_text("utf-8").splitlines()


def test_every_public_name_is_documented():
    assert [name for name in vandsim.__all__ if not re.search(rf"`{name}[`(]", PAGE)] == []
    reference = (ROOT / "docs" / "reference" / "strategy-reference.md").read_text("utf-8")
    for game in game_names():
        names = importlib.import_module(f"vandsim.strategies.{game}").__all__
        assert [name for name in names if not re.search(rf"`{name}[`(]", reference)] == []


@pytest.mark.parametrize("folder", SAVED_RUNS, ids=lambda folder: folder.name)
def test_a_result_has_its_documented_attributes(folder):
    result = vandsim.load(folder)
    documented = {*shared_attributes(), *own_attributes(function_of(result))}
    assert documented <= set(dir(result))


def test_a_replay_has_its_documented_attributes():
    replay = vandsim.replay("vandtia", ["lowest", "random"], seed=1, game=0)
    assert set(own_attributes("replay")) <= set(dir(replay))


if __name__ == "__main__":
    PINNED.write_text("\n".join(public_api()) + "\n", "utf-8", newline="\n")
