"""How well the people at a table play. Each level but `MIXED` is a built-in strategy."""

from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.spelling import match, shown

BEGINNER, CASUAL, SKILLED, MIXED = LEVELS = ("beginner", "casual", "skilled", "mixed")


def read_level(level: object) -> str:
    if name := match(str(level), LEVELS):
        return name
    raise InputError(f"There is no level called {shown(level)}. {suggestion(str(level), LEVELS)}")


def strategies_of(level: str) -> tuple[str, ...]:
    """The strategy that is seated all round, for each table that the level stands for."""
    return (CASUAL, SKILLED) if level == MIXED else (level,)
