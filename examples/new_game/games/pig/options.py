"""The house rules. Flags, rule files, `--each-rule` and the rule sheet all come from here."""

from collections.abc import Iterator

from vandsim.sim.options.kinds import Flag, Number
from vandsim.sim.options.option import ANY_VALUE, Option, Preset
from vandsim.sim.options.rulebook import Idle, Rulebook, RuleSet

OPTIONS = (
    Option(
        "goal",
        Number(1, 200, "point"),
        "50",
        "The total that wins.",
        {ANY_VALUE: "Reach {} to win."},  # the rule sheet's sentence; {} is the value
        usual=("20",),  # what `compare --each-rule` tries
        title="The goal",
        question="How many points win?",
        labels={ANY_VALUE: "Playing to {}"},
    ),
    Option(
        "must_roll",
        Flag(),
        "false",
        "Whether a turn must begin with a roll.",
        {"true": "You must roll before you may bank.", "false": ""},
        usual=("true",),
        title="Rolling first",
        question="Must a player roll before banking?",
    ),
)
PRESETS = {"standard": Preset("The defaults", ""), "long": Preset("To 100 points", "goal=100")}


def check(rules: RuleSet) -> None:
    """Raise an `InputError` for options that cannot be played together. Pig has none."""


def idle(rules: RuleSet) -> Iterator[Idle]:
    """Yield each option that would have no effect under the others. Pig has none."""
    return iter(())


def sheet(rules: RuleSet) -> dict[str, list[str]]:
    turn = "Roll as often as you dare, and then bank the sum. A 1 loses it and ends your turn."
    return {"A turn": [turn, rules.sentence("must_roll")], "Winning": [rules.sentence("goal")]}


RULEBOOK = Rulebook(
    "pig", {option.name: option for option in OPTIONS}, PRESETS, check, idle, sheet, title="Pig"
)
