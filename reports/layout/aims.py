"""The figure that leads a report under each aim, and the words for it."""

from typing import NamedTuple

from vandsim.sim.options.aims import NOT_LAST, WIN
from vandsim.sim.text.language import N_


class Figure(NamedTuple):
    """A share of the games. Its texts are marked for translation, and still need `_`."""

    measure: str
    """Its name among a run's counts."""
    key: str
    """Its name in JSON and in data."""
    sign: int
    """1 if more is better, and -1 if less is."""
    heading: str
    axis: str
    purpose: str
    """What the players are playing for, as a phrase of a report's setting."""


FIGURES = {
    WIN: Figure("wins", "win_rate", 1, N_("Wins"), N_("Games won"), N_("playing to win")),
    NOT_LAST: Figure(
        "lasts",
        "last_rate",
        -1,
        N_("Comes last"),
        N_("Games in last place"),
        N_("playing not to come last"),
    ),
}


def figures_for(aim: str) -> list[Figure]:
    """Both figures, with the one that `aim` is judged by first."""
    return sorted(FIGURES.values(), key=lambda figure: figure != FIGURES[aim])
