"""Racing the moves of a position in mid-game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from vandsim.sim.engine.job import Control
from vandsim.sim.engine.kernels import OnCompile
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.engine.outcomes import Column, Outcomes
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.positions.position import Position
from vandsim.sim.studies.race import NOT_LAST, WIN, Race
from vandsim.sim.text.errors import InputError


@dataclass(frozen=True)
class MatchFromPosition(Match):
    """Here the `first_moves` of a `Start` are places in `position.moves`.

    A move may be two decisions, such as an 8 and its call. The engine varies only the first from
    game to game, so the moves are played in groups that share the second, on the same deals.
    """

    position: Position = field(kw_only=True)

    def prepare(self, on_compile: OnCompile, start: Start | None = None) -> None:
        super().prepare(on_compile, self._start([0]))

    def play(
        self, deals: range, control: Control | None = None, start: Start | None = None
    ) -> Outcomes:
        moves = self.position.moves
        options = start.first_moves if start else range(len(moves))
        groups: dict[int, list[int]] = {}
        for option in options:
            groups.setdefault(moves[option].then, []).append(option)
        games: dict[int, Column] = {}
        for group in groups.values():
            played = super().play(deals, control, self._start(group))
            games |= {option: played.rows[at :: len(group)] for at, option in enumerate(group)}
        rows = np.stack([games[option] for option in options], axis=1)
        return Outcomes(played.layout, rows.reshape(-1, played.layout.words), deals, len(options))

    def _start(self, group: Sequence[int]) -> Start:
        moves, facts = [self.position.moves[option] for option in group], self.position.facts
        table = facts.table()
        table.first_move = moves[0].then
        return Start([move.play for move in moves], self.position.dealer, table, facts.unknown())


def race_of(
    position: Position,
    rules: RuleSet,
    players: Sequence[Player],
    seed: int,
    aim: str,
    question: Mapping[str, Any],
) -> Race:
    """The options are `position.moves`. `question` is what was said of the position, as JSON."""
    if aim == WIN and not position.may_win:
        raise InputError(
            f"Somebody is out already, so you cannot win any more. Add --aim {NOT_LAST}."
        )
    match = MatchFromPosition(rules, tuple(players), seed, fixed_seats=True, position=position)
    return Race(match, Start(range(len(position.moves))), aim, question)
