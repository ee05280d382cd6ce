"""What a game's solver says of a position, in a form that is saved as JSON."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, Protocol

Obstacle = Literal["strategies", "not_an_endgame", "unknown_hand", "unknown_cards", "too_large"]
"""Why a position in a game that has a solver was played out instead."""


class Event(NamedTuple):
    """Something that a player is seen to do."""

    seat: int
    action: str
    """"lay", "turn" (a hidden card), "pick_up", "take" (face-up cards) or "pass"."""
    ranks: list[int]
    result: str = ""
    """Of laying or turning: "burn", "pick_up" or nothing."""


class SolvedMove(NamedTuple):
    """A move of seat 0's, with best play after it. A chance is a numerator and a denominator."""

    option: int
    """Its place in `Position.moves`."""
    win: tuple[int, int] | None
    loss: tuple[int, int] | None
    """The chances of going out before the other player, and after. The one that the aim does not
    ask for is None if it was out of reach."""
    turns: int | None
    """How many more turns there are at most, if one of the two is certain and this was in reach."""
    events: list[Event]
    """The move, and what follows from it before anybody has a choice or turns a card."""
    next_seat: int | None
    """Who then has a choice or turns a card; None if the game is over."""
    reply: Event | None
    """The other player's best choice."""
    fits: tuple[int, int] | None
    """The chance that the card which is then turned is laid."""


class Solution(NamedTuple):
    moves: list[SolvedMove]
    """The best first."""
    line: list[Event]
    """If the best move is sure to win: how. It begins with that move."""
    is_quickest: bool
    """Whether the line is the quickest win against the longest defence, to its end."""
    hidden: int
    pool: int
    """How many cards are hidden, and how many cards they may be."""
    visits: int
    """How many times the solver tested a state."""

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"moves": [move._asdict() for move in self.moves]}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Solution":
        moves = [
            SolvedMove(**move)._replace(
                events=[Event(*each) for each in move["events"]],
                reply=move["reply"] and Event(*move["reply"]),
            )
            for move in data["moves"]
        ]
        return cls(**data)._replace(moves=moves, line=[Event(*each) for each in data["line"]])


class Endgame(Protocol):
    """A position that the solver may try."""

    def prepare(self, on_compile: Callable[[str], None]) -> None:
        """Load the machine code."""

    def solve(self, *, for_the_win: bool) -> Solution | None:
        """Rank the moves by the chance of winning, or else of not losing. None if too large."""
