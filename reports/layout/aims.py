"""The figure that leads a report under each aim, and the words for it."""

from typing import NamedTuple

from vandsim.sim.options.aims import NOT_LAST, WIN
from vandsim.sim.studies.measures import MEASURES
from vandsim.sim.text.language import N_


class Figure(NamedTuple):
    """A share of the games. Its texts are marked for translation, and still need `_`."""

    measure: str
    """Its name among a run's counts."""
    sign: int
    """1 if more is better, and -1 if less is."""
    key: str
    """Its name in JSON and in data."""
    heading: str
    axis: str
    question: str
    """The title of a chart that shows it for each player."""
    purpose: str
    """What the players are playing for, as a phrase of a report's setting."""


FIGURES = {
    WIN: Figure(
        *MEASURES[WIN],
        key="win_rate",
        heading=N_("Wins"),
        axis=N_("Games won"),
        question=N_("Who wins"),
        purpose=N_("playing to win"),
    ),
    NOT_LAST: Figure(
        *MEASURES[NOT_LAST],
        key="last_rate",
        heading=N_("Comes last"),
        axis=N_("Games in last place"),
        question=N_("Who comes last"),
        purpose=N_("playing not to come last"),
    ),
}


def figures_for(aim: str) -> list[Figure]:
    """Both figures, with the one that `aim` is judged by first."""
    return sorted(FIGURES.values(), key=lambda figure: figure != FIGURES[aim])
