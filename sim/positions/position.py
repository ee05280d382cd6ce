"""What a game's `position/describe.py` makes of what was said: the moves, and how to play on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from vandsim.sim.engine.kernels import KernelFactory
from vandsim.sim.engine.lane import NO_MOVE, Lane
from vandsim.sim.games.registry import part_of
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.fields import cards_text
from vandsim.sim.positions.reading import Said
from vandsim.sim.text.cards import Card, card_name
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import counted, listed


class Move(NamedTuple):
    """All that the player decides before anybody else moves or any card is revealed."""

    phrase: Sequence[str | Card]
    play: int
    then: int = NO_MOVE
    """The answer to the decision that follows at once, such as which suit to call."""

    @property
    def text(self) -> str:
        return " ".join(part if isinstance(part, str) else card_name(*part) for part in self.phrase)


class Facts(Protocol):
    """A position with every count settled. It is picklable. The player has seat 0."""

    def table(self) -> Lane:
        """The cards whose places are known, with the player about to choose a play."""

    def unknown(self) -> Sequence[int]:
        """What else the game's dealer needs to know."""


@dataclass(frozen=True)
class Position:
    facts: Facts
    dealer: KernelFactory
    """Deals the unknown cards. It must keep the table's `first_move`."""
    moves: Sequence[Move]
    summary: Sequence[tuple[str, str]]
    """The position as it was understood: whose or what, and the cards."""
    assumptions: Sequence[str]
    """A sentence for everything that was left out."""
    may_win: bool = True
    """False if first place is taken already."""


def position_from(said: Said, rules: RuleSet) -> Position:
    module = part_of(rules.game, "position.describe", needed_by="advise")
    position: Position = module.make_position(said, rules)
    return position


def who(seat: int, seats: int) -> str:
    if seat == 0:
        return "you"
    return "your opponent" if seats == 2 else f"opponent {seat}"


def has(seat: int, seats: int) -> str:
    """To begin a sentence: "You have", "Opponent 2 has"."""
    return f"{who(seat, seats).capitalize()} {'has' if seat else 'have'}"


def have(group: Sequence[int], seats: int) -> str:
    """The same for several players: "You and your opponent each have"."""
    if len(group) == 1:
        return has(group[0], seats)
    if len(group) == seats:
        return "Everybody has"
    if 0 not in group and len(group) == seats - 1:
        return "Each opponent has"
    return f"{listed([who(seat, seats) for seat in group]).capitalize()} each have"


def assumed_of(seats: int, phrases: Iterable[tuple[int, str]]) -> list[str]:
    """A sentence for each distinct phrase, about all the seats that it goes with."""
    groups: dict[str, list[int]] = {}
    for seat, phrase in phrases:
        groups.setdefault(phrase, []).append(seat)
    return [f"{have(group, seats)} {phrase}." for phrase, group in groups.items()]


def partly_known(known: Sequence[Card], size: int) -> str:
    """Some cards in words: "5 9", "5 9 and 3 unknown cards", "3 unknown cards"."""
    if size == len(known):
        return cards_text(known)
    unknown = counted(size - len(known), "unknown card")
    return f"{cards_text(known)} and {unknown}" if known else unknown


def known_pile(said: Said) -> tuple[Card, ...] | None:
    """What is known of the pile, from the bottom up."""
    pile: tuple[Card, ...] | None = said["pile"]
    top: tuple[Card, ...] | None = said["top"]
    if pile is not None and top is not None and pile[-len(top) :] != top:
        raise InputError(
            f"--top says {cards_text(top)}, but --pile ends with {cards_text(pile[-1:])}. "
            "List the pile from the bottom up, with its top card last."
        )
    return top if pile is None else pile


def check_fits_in(known: Sequence[Card], size: int, place: str) -> None:
    if len(known) > size:
        raise InputError(
            f"{place} is said to have {counted(size, 'card')}, "
            f"but you name {len(known)} in it: {cards_text(known)}."
        )


def hand_size_of(said: Said, seat: int, default: int) -> int:
    """How many cards an opponent holds."""
    known, size = said.of("known", seat) or (), said.of("hand_size", seat)
    size = max(default, len(known)) if size is None else size
    check_fits_in(known, size, f"The hand of {who(seat, said.players)}")
    return int(size)


def counts_refusal(parts: dict[str, int], pack: int, fix: str) -> InputError:
    """`parts` are the numbers of cards in each place."""
    places = listed([f"{number} {place}" for place, number in parts.items() if number])
    return InputError(
        f"The cards do not add up: {places} make {sum(parts.values())}, "
        f"but the pack has {pack}. {fix}"
    )
