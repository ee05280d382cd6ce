"""How well the people at a table play. Each level but `MIXED` is a built-in strategy."""

from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.language import N_, _
from vandsim.sim.text.spelling import match, shown

BEGINNER, CASUAL, SKILLED, MIXED = LEVELS = ("beginner", "casual", "skilled", "mixed")
_TITLES = {
    BEGINNER: (N_("beginner"), N_("Beginners")),
    CASUAL: (N_("casual player"), N_("Casual players")),
    SKILLED: (N_("skilled player"), N_("Skilled players")),
    MIXED: (N_("casual or skilled player"), N_("Casual and skilled players")),
}


def read_level(level: object) -> str:
    if name := match(str(level), LEVELS):
        return name
    raise InputError(f"There is no level called {shown(level)}. {suggestion(str(level), LEVELS)}")


def strategies_of(level: str) -> tuple[str, ...]:
    """The strategy that is seated all round, for each table that the level stands for."""
    return (CASUAL, SKILLED) if level == MIXED else (level,)


def level_title(level: str) -> str:
    """One player of this level, in the reader's words: "casual player"."""
    return _(_TITLES[level][0])


def table_title(level: str) -> str:
    """A table of this level, as a heading: "Casual players"."""
    return _(_TITLES[level][1])
