"""What can be told about the moves of a decision without playing a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from vandsim.sim.engine.lane import NO_MOVE
from vandsim.sim.engine.mechanics import Mechanics
from vandsim.sim.engine.way_out import sure_way_out
from vandsim.sim.games.registry import find_game, has_part
from vandsim.sim.options.aims import NOT_LAST, WIN
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.coaching import catalogue_of
from vandsim.sim.positions.reasons import Grounds, Point, reasons_of


@dataclass(frozen=True)
class Decision:
    """A choice between `moves` for the seat that is to move in `game`.

    Attributes:
        moves: For each option, a move and the answer to the decision that follows it at once.
    """

    rules: RuleSet
    game: Any
    moves: Sequence[tuple[int, int]]
    aim: str

    @classmethod
    def between(cls, rules: RuleSet, game: Any, moves: Sequence[int], aim: str) -> "Decision":
        return cls(rules, game, [(move, NO_MOVE) for move in moves], aim)

    @classmethod
    def of(cls, rules: RuleSet, game: Any, aim: str) -> "Decision":
        """Between all the legal moves."""
        return cls.between(rules, game, cls(rules, game, (), aim).view.legal_moves(), aim)

    @cached_property
    def view(self) -> Any:
        return self._mechanics.view(self.game, self._mechanics.encode(self.rules, {}))

    @property
    def way_out(self) -> int | None:
        """The option that starts a sure way out, if there is one."""
        firsts = [move for move, _then in self.moves]
        return next((firsts.index(move) for move in self._way_out[:1] if move in firsts), None)

    @property
    def certain(self) -> Mapping[str, float]:
        """By aim, the chance that the way out gives, where it settles that."""
        reasons = reasons_of(self.rules.game)
        if reasons is None or self.way_out is None:
            return {}
        return reasons.certain_on_going_out(self.view)

    @property
    def is_winning_out_of_reach(self) -> bool:
        """Whether not even going out at once would win."""
        reasons = reasons_of(self.rules.game)
        return reasons is not None and reasons.certain_on_going_out(self.view).get(WIN) == 0

    def points(self, option: int) -> list[Point]:
        """All that speaks for the option or against it."""
        if (reasons := reasons_of(self.rules.game)) is None:
            return []
        if option == self.way_out:
            return [reasons.way_out_point(self.view, self._way_out)]
        return list(reasons.points_of(self.view, self.game.phase, *self.moves[option]))

    def grounds(self, best: int, rival: int | None) -> Grounds:
        """All that the reasons for the options are worded from, once the best one is known."""
        points, tip = [self.points(option) for option in range(len(self.moves))], None
        if rival is not None and best != self.way_out and has_part(self.rules.game, "tips"):
            move, other = self.moves[best][0], self.moves[rival][0]
            tip = catalogue_of(self.rules.game).explaining(self.view, move, other)
        return Grounds(points, best, rival, tip.name if tip else None)

    @property
    def _mechanics(self) -> Mechanics:
        return find_game(self.rules.game).mechanics

    @cached_property
    def _way_out(self) -> list[int]:
        return sure_way_out(self._mechanics, self.game, self.view.rules, self.aim == NOT_LAST)
