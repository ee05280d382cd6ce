"""Ranks and suits: their numbers, their names, and cards as people type them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import N_, _
from vandsim.sim.text.spelling import QUOTES, bare, counted, shown, tidy

JACK, QUEEN, KING, ACE, JOKER = 11, 12, 13, 14, 15
RANK_NAMES = {rank: str(rank) for rank in range(2, JACK)} | dict(enumerate("JQKAX", JACK))

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = (0, 1, 2, 3)
SUIT_NAMES = (N_("clubs"), N_("diamonds"), N_("hearts"), N_("spades"))
SUIT_SYMBOLS = "♣♦♥♠"

MIN_SEATS, MAX_SEATS = 2, 10


DECK_SIZE = 52

# Both tables are written without accents, as `bare` leaves a word.
_RANK_WORDS = (
    "two twos tva tvaa tvaor",
    "three threes tre trea treor",
    "four fours fyra fyror",
    "five fives fem femma femmor",
    "six sixes sex sexa sexor",
    "seven sevens sju sjua sjuor",
    "eight eights atta attor",
    "nine nines nio nia nior",
    "t ten tens tio tia tior",
    "jack jacks kn knekt knektar",
    "queen queens d dam damer",
    "king kings kung kungar",
    "ace aces e ess",
    "joker jokers jokrar",
)
_SUIT_WORDS = (
    "club clubs klover",
    "diamond diamonds ruter",
    "heart hearts hjarter",
    "spade spades spader",
)

_RANKS = {
    word: rank
    for (rank, name), words in zip(RANK_NAMES.items(), _RANK_WORDS, strict=True)
    for word in (name.lower(), *words.split())
}
_SUIT_LETTERS = dict(zip("cdhs", SUITS, strict=True))
_SUIT_SIGNS = dict(zip(SUIT_SYMBOLS + "♧♢♡♤", SUITS * 2, strict=True)) | {"❤": SUITS[2]}
_SUIT_NAMES = {word: suit for suit, words in enumerate(_SUIT_WORDS) for word in words.split()}
_SUITS = _SUIT_LETTERS | _SUIT_SIGNS | _SUIT_NAMES

_SEPARATORS = re.compile(rf"[\s,;/+&\[\](){{}}\-{QUOTES}]+")
_JOINING_WORDS = ("and", "och")
_NUMBERED_HONOURS = {"1": "an ace", "11": "a jack", "12": "a queen", "13": "a king", "14": "an ace"}


class Card(NamedTuple):
    rank: int
    suit: int | None = None


CardsLike = str | int | Card | Iterable[str | int | Card]


def card_name(rank: int, suit: int | None = None) -> str:
    """A card as JSON, CSV, commands and errors spell it, in any language: "Q", "10♥"."""
    return RANK_NAMES[rank] + ("" if suit is None else SUIT_SYMBOLS[suit])


def card_label(rank: int, suit: int | None = None) -> str:
    """A card as the reader knows it, and may type it: "Q♥" in English, "D♥" in Swedish."""
    letters = {JACK: _("J"), QUEEN: _("Q"), KING: _("K"), ACE: _("A")}
    return letters.get(rank, RANK_NAMES[rank]) + ("" if suit is None else SUIT_SYMBOLS[suit])


def suit_label(suit: int) -> str:
    """A suit's name in the reader's language."""
    return _(SUIT_NAMES[suit])


def read_cards(cards: CardsLike) -> list[Card]:
    """The cards in one text or several, in the order given."""
    if isinstance(cards, str | Card) or not isinstance(cards, Iterable):
        return _read_entry(cards)
    return [card for entry in cards for card in _read_entry(entry)]


def read_rank(text: str | int) -> int:
    """The rank of the one card in `text`, whatever its suit."""
    cards = read_cards(text)
    if len(cards) != 1:
        raise InputError(f"Give one rank, such as 7 or K, not {shown(text)}.")
    return cards[0].rank


def read_suit(text: str) -> int:
    """A suit, from its letter, its symbol or its name."""
    suit = _SUITS.get(bare(str(text)))
    if suit is None:
        raise InputError(f"{shown(text)} is not a suit. Use clubs, diamonds, hearts or spades.")
    return suit


def check_supply(cards: Iterable[Card], decks: int, jokers: int, suits_matter: bool) -> None:
    """Refuse cards that could not all have come from one pack."""
    given = list(cards)
    pack = "one deck has" if decks == 1 else f"{decks} decks have"
    for rank, copies in Counter(card.rank for card in given).items():
        if rank == JOKER and copies > jokers:
            raise InputError(
                f"The cards include {counted(copies, 'joker')} (X), "
                f"but under these rules the pack has {jokers or 'none'}."
            )
        if rank != JOKER and copies > len(SUITS) * decks:
            raise InputError(
                f"There are {copies} cards of rank {card_name(rank)}, "
                f"but {pack} only {len(SUITS) * decks}."
            )
    for card, copies in Counter(given).items():
        if suits_matter and card.suit is not None and copies > decks:
            raise InputError(
                f"{card_name(*card)} is given {copies} times, but {pack} only {decks}."
            )


def _read_entry(entry: object) -> list[Card]:
    if isinstance(entry, Card):
        return [entry]
    text = tidy(str(entry))
    if re.match(r"-\d", text):
        raise InputError(_why_not(text))
    words = _SEPARATORS.split(text)
    return [_read_card(word) for word in words if word and word.lower() not in _JOINING_WORDS]


def _read_card(word: str) -> Card:
    spelling = bare(word)
    if spelling in _RANKS:
        return Card(_RANKS[spelling])
    for rank_word, suit in _with_suit_removed(spelling):
        if rank_word in _RANKS:
            if _RANKS[rank_word] == JOKER:
                raise InputError(f"{shown(word)} is not a card: a joker has no suit. Write X.")
            return Card(_RANKS[rank_word], suit)
    raise InputError(_why_not(word))


def _with_suit_removed(spelling: str) -> list[tuple[str, int]]:
    """Ways to split off a suit. A letter must come last, since D in front is a queen (dam)."""
    before = (_SUIT_SIGNS | _SUIT_NAMES).items()
    return [
        *((spelling.removesuffix(s), suit) for s, suit in _SUITS.items() if spelling.endswith(s)),
        *((spelling.removeprefix(s), suit) for s, suit in before if spelling.startswith(s)),
    ]


def _why_not(word: str) -> str:
    spelling = bare(word)
    number = spelling.strip("".join(_SUIT_LETTERS | _SUIT_SIGNS))
    if honour := _NUMBERED_HONOURS.get(number):
        reason = f"for {honour}, write {card_name(_RANKS[honour.split()[1]])}"
    elif spelling in _SUITS:
        reason = "it is only a suit. Join it to its rank, as in 10h or K♠"
    elif len(spelling) == 2 and all(letter in _RANKS for letter in spelling):
        reason = (
            f"for two cards write {word[0]} {word[-1]}, "
            "and for one put its suit (c, d, h or s) last, as in Kd"
        )
    else:
        reason = "write 2 to 10, J, Q, K, A or X (a joker), with c, d, h or s after it for a suit"
    return f"{shown(word)} is not a card: {reason}."
