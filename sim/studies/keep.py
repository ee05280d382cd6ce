"""Which of one Vändtia hand's visible cards to put face up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from vandsim.sim.compiler.structs import Layout
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.games.vandtia.cards import ranks_of
from vandsim.sim.games.vandtia.known_cards import known_dealer
from vandsim.sim.games.vandtia.swaps import set_of, strength_order, swaps_of
from vandsim.sim.games.vandtia.table import SWAP, Table
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.positions.decision import Decision
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies import StudyOutput, race

TIP = 0
"""The usual tip's place among the swaps."""


def leaving_face_up(
    line_up: Sequence[Player], opponents: Sequence[Sequence[int]], idle: Player
) -> tuple[Player, ...]:
    """The same players, except that those whose face-up cards are known swap as `idle` does."""
    return tuple(
        replace(player, borrowed={**player.borrowed, "swap": idle}) if cards else player
        for player, cards in zip(line_up, [[], *opponents], strict=True)
    )


def run(
    runner: Runner,
    rules: RuleSet,
    tables: Mapping[str, Match],
    cards: Sequence[int],
    opponents: Sequence[Sequence[int]],
    aim: str,
    *,
    games: int | None,
    precision: float | None,
) -> StudyOutput | None:
    """`cards` are ranks, and `opponents` has the face-up ranks, or none, of each other player."""
    swaps = swaps_of(set_of(cards), rules["table_cards"], strength_order(rules))
    start = Start(list(swaps), known_dealer, data=[set_of(each) for each in (cards, *opponents)])
    raced = race.Race(tables, start, aim, benchmarks=[TIP])
    if (standings := race.run(runner, raced, games=games, precision=precision)) is None:
        return None
    decision = Decision.between(rules, _before_the_swap(cards, opponents, [*swaps]), [*swaps], aim)
    rival = standings.rival if standings.best == TIP else TIP
    findings = {"face_up": [ranks_of(swap) for swap in swaps], "ways": list(swaps.values())}
    return StudyOutput(
        *standings.to_record(findings | {"reasons": decision.grounds(standings.best, rival)})
    )


def _before_the_swap(
    cards: Sequence[int], opponents: Sequence[Sequence[int]], swaps: Sequence[int]
) -> Table:
    """As much of the game as the reasons need, with the cards lying as the usual tip has them."""
    seats = len(opponents) + 1
    game = Layout(Table, seats).new(phase=SWAP, still_in=(1 << seats) - 1)
    game.hand[0] = set_of(cards) - swaps[TIP]
    for seat, face_up in enumerate([swaps[TIP], *map(set_of, opponents)]):
        game.face_up[seat] = face_up
    return game
