"""What a player plays for: to win, or not to come last."""

from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.spelling import shown, tidy

WIN, NOT_LAST = AIMS = ("win", "not-last")


def read_aim(aim: str) -> str:
    name = tidy(str(aim)).lower().replace("_", "-").replace(" ", "-")
    if name not in AIMS:
        raise InputError(f"There is no aim called {shown(aim)}. {suggestion(name, AIMS)}")
    return name


def aim_for(rules: RuleSet, aim: str | None = None) -> str:
    """The aim that was asked for, or else the one that the rules imply."""
    if aim is not None:
        return read_aim(aim)
    return NOT_LAST if rules.values.get("goal") == "last_left" and rules.players > 2 else WIN
