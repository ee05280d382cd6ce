"""Which of one Vändtia hand's visible cards to put face up."""

from collections.abc import Sequence

from vandsim.sim.engine.match import Match, Start
from vandsim.sim.games.vandtia.cards import ranks_of
from vandsim.sim.games.vandtia.known_cards import known_dealer
from vandsim.sim.games.vandtia.swaps import set_of, strength_order, swaps_of
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies import StudyOutput, race

TIP = 0
"""The usual tip's place among the swaps."""


def run(
    runner: Runner,
    match: Match,
    cards: Sequence[int],
    opponents: Sequence[Sequence[int]],
    aim: str,
    *,
    games: int | None,
    precision: float | None,
) -> StudyOutput:
    """`cards` are ranks, and `opponents` has the face-up ranks, or none, of each other player."""
    swaps = swaps_of(set_of(cards), match.rules["table_cards"], strength_order(match.rules))
    start = Start(list(swaps), known_dealer, data=[set_of(each) for each in (cards, *opponents)])
    raced = race.run(
        runner, race.Race(match, start, aim), games=games, precision=precision, benchmarks=[TIP]
    )
    options = {"face_up": [ranks_of(swap) for swap in swaps], "ways": list(swaps.values())}
    return StudyOutput(raced.counts, raced.findings | options)
