"""What a game's `position/describe.py` makes of what was said: the moves, and how to play on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple, Protocol

from vandsim.sim.engine.kernels import KernelFactory
from vandsim.sim.engine.lane import NO_MOVE, Lane
from vandsim.sim.games.registry import part_of
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.positions.fields import check, name_with
from vandsim.sim.positions.reading import Said
from vandsim.sim.positions.solution import Endgame, Obstacle
from vandsim.sim.text import language
from vandsim.sim.text.cards import Card, card_label, card_name
from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import N_, _, ngettext

Phrase = Sequence[str | Card]
"""Cards, and English words that are marked with `N_` for whoever shows them."""


class Move(NamedTuple):
    """All that the player decides before anybody else moves or any card is revealed."""

    phrase: Phrase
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

    def as_seen(self) -> Lane:
        """The same, such that nothing in the player's view of it is untrue of the position."""

    def unknown(self) -> Sequence[int]:
        """What else the game's dealer needs to know."""


@dataclass(frozen=True)
class Position:
    facts: Facts
    dealer: KernelFactory
    """Deals the unknown cards. It must keep the table's `first_move`."""
    moves: Sequence[Move]
    cards: Sequence[tuple[int | str, Phrase]]
    """The position to be shown as cards: a row for each seat, and named rows for the middle."""
    summary: Sequence[tuple[str, str]]
    """The position as it was understood: whose or what, and the cards."""
    assumptions: Sequence[str]
    """A sentence for everything that was left out."""
    may_win: bool = True
    """False if first place is taken already."""
    endgame: Endgame | Obstacle | None = None
    """None if the game has no solver."""


def position_from(said: Said, rules: RuleSet) -> Position:
    module = part_of(rules.game, "position.describe", needed_by="advise")
    position: Position = module.make_position(said, rules)
    return position


def has(seat: int, seats: int) -> str:
    """To begin an error's sentence: "You have", "Opponent 2 has"."""
    if seat == 0:
        return _("You have")
    return _("{player} has").format(player=player_label(seat, seats).capitalize())


def player_label(seat: int, seats: int) -> str:
    """A player, within a sentence."""
    if seat == 0:
        return _("you")
    return _("your opponent") if seats == 2 else _("opponent {seat}").format(seat=seat)


def _having(group: Sequence[int], seats: int) -> str:
    """A sentence about these seats, with places for the {players} and {what} they have."""
    if group == [0]:
        return _("You have {what}.")
    if len(group) == 1:
        return _("{players} has {what}.")
    if len(group) == seats:
        return _("Everybody has {what}.")
    if 0 not in group and len(group) == seats - 1:
        return _("Each opponent has {what}.")
    return _("{players} each have {what}.")


def assumed_of(seats: int, phrases: Iterable[tuple[int, str]]) -> list[str]:
    """A sentence for each distinct phrase, about all the seats that it goes with."""
    groups: dict[str, list[int]] = {}
    for seat, phrase in phrases:
        groups.setdefault(phrase, []).append(seat)
    sentences = []
    for phrase, group in groups.items():
        players = language.listed(player_label(seat, seats) for seat in group).capitalize()
        sentences.append(_having(group, seats).format(players=players, what=phrase))
    return sentences


def cards_label(cards: Sequence[Card]) -> str:
    """As `cards_text`, in the reader's language."""
    return " ".join(card_label(*card) for card in cards) or _("none")


def so_many_cards(number: int) -> str:
    return ngettext("{number} card", "{number} cards", number).format(number=number)


def partly_known(known: Sequence[Card], size: int) -> str:
    """Some cards in words: "5 9", "5 9 and 3 unknown cards", "3 unknown cards"."""
    if not (number := size - len(known)):
        return cards_label(known)
    unknown = ngettext("{number} unknown card", "{number} unknown cards", number)
    parts = [cards_label(known)] if known else []
    return language.listed([*parts, unknown.format(number=number)])


def hand_phrase(known: Sequence[Card], size: int) -> Phrase:
    """A hand for `Position.cards`."""
    if size == len(known):
        return known
    return [*known, f"+{size - len(known)}"] if known else [N_("in hand:"), str(size)]


def side_by_side(*groups: Phrase) -> Phrase:
    """The groups that are not empty, with a dot between each two."""
    return [part for group in groups if group for part in ("·", *group)][1:]


def lacking_row(seat: int, seats: int, kinds: Sequence[str]) -> tuple[str, str]:
    """For `Position.summary`: the suits and ranks that the rest of an opponent's hand lacks."""
    where = _("Not held by {player}").format(player=player_label(seat, seats))
    return where, language.listed(kinds)


def known_pile(said: Said) -> tuple[Card, ...] | None:
    """What is known of the pile, from the bottom up."""
    pile: tuple[Card, ...] | None = said["pile"]
    top: tuple[Card, ...] | None = said["top"]
    if pile is not None and top is not None and pile[-len(top) :] != top:
        words = _(
            "The top of the pile is said to be {top}, but the pile ends with {last}. "
            "List the pile from the bottom up, with its top card last."
        )
        cause = words.format(top=cards_label(top), last=cards_label(pile[-1:]))
        raise refusal(cause, check("--top", "--pile"))
    return top if pile is None else pile


def check_fits_in(known: Sequence[Card], size: int, place: str) -> None:
    """`place` begins the sentence, in the reader's language."""
    if len(known) > size:
        words = _("{place} is said to have {size}, but you name {named} in it: {cards}.")
        raise refusal(
            words.format(
                place=place, size=so_many_cards(size), named=len(known), cards=cards_label(known)
            )
        )


def check_is_seated(opponent: int, seats: int, flag: str) -> None:
    if opponent >= seats:
        words = _("There is no opponent {number} at a table of {players}.")
        raise refusal(words.format(number=opponent, players=seats), check(flag, "--players"))


def no_reversing(rules: RuleSet) -> InputError:
    words = _(
        "Play cannot go anticlockwise, since no rank reverses it under these rules. "
        "List the opponents in the order in which they play."
    )
    fix = _("With {option}, leave out {flag}.")
    return refusal(words, fix.format(option=rules.pair("reverse"), flag="--direction"))


def not_in_hand(drawn: Sequence[Card]) -> InputError:
    words = _("You drew {cards}, so list that in your hand too.")
    return refusal(words.format(cards=cards_label(drawn)), name_with("--hand"))


def hand_size_of(said: Said, seat: int, default: int) -> int:
    """How many cards an opponent holds."""
    known, size = said.of("known", seat) or (), said.of("hand_size", seat)
    size = max(default, len(known)) if size is None else size
    place = _("The hand of {player}").format(player=player_label(seat, said.players))
    check_fits_in(known, size, place)
    return int(size)


def check_lacks(
    lacks: Sequence[int], unknown: Sequence[int], available: Callable[[int], int]
) -> None:
    """Refuse what the opponents are said to lack, if their hands could not then be dealt.

    Args:
        lacks: For each seat, a mask of the cards that it lacks.
        unknown: For each seat, how many hand cards are not known.
        available: How many of the cards that have no place yet lie outside a mask.
    """
    seats = [seat for seat, mask in enumerate(lacks) if mask]
    for group in (each for size in range(len(seats)) for each in combinations(seats, size + 1)):
        needed = sum(unknown[seat] for seat in group)
        if (left := available(reduce(and_, (lacks[seat] for seat in group)))) < needed:
            players = language.listed(player_label(seat, len(lacks)) for seat in group)
            words = _(
                "What has been shown not to be held leaves {left} for {players}, who must hold "
                "{needed} that you have not named."
            )
            cause = words.format(
                left=so_many_cards(left), players=players, needed=so_many_cards(needed)
            )
            raise refusal(cause, check("--opponent-lacks"))


def counts_refusal(parts: dict[str, int], pack: int, advice: str) -> InputError:
    """`parts` are the numbers of cards in each place, which is in the reader's language."""
    places = language.listed(f"{number} {place}" for place, number in parts.items() if number)
    text = _("The cards do not add up: {places} make {total}, but the pack has {pack}.")
    return refusal(f"{text.format(places=places, total=sum(parts.values()), pack=pack)} {advice}")
