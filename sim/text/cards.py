"""Ranks and suits: their numbers, their names, and cards as people type them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import N_, _, listed, ngettext
from vandsim.sim.text.spelling import QUOTES, bare, shown, tidy

JACK, QUEEN, KING, ACE, JOKER = 11, 12, 13, 14, 15
RANK_NAMES = {rank: str(rank) for rank in range(2, JACK)} | dict(enumerate("JQKAX", JACK))

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = (0, 1, 2, 3)
SUIT_NAMES = (N_("clubs"), N_("diamonds"), N_("hearts"), N_("spades"))
SUIT_SYMBOLS = "♣♦♥♠"

MIN_SEATS, MAX_SEATS = 2, 10
DECK_SIZE = 52

# These words are written without accents, as `bare` leaves a word.
_RANK_WORDS = (
    "two twos tva tvaa tvaor tvaan",
    "three threes tre trea treor trean",
    "four fours fyra fyror fyran",
    "five fives fem femma femmor femman",
    "six sixes sex sexa sexor sexan",
    "seven sevens sju sjua sjuor sjuan",
    "eight eights atta attor attan",
    "nine nines nio nia nior nian",
    "t ten tens tio tia tior tian",
    "jack jacks kn knekt knektar knekten",
    "queen queens d dam damer damen",
    "king kings kung kungar kungen",
    "ace aces e ess esset",
    "joker jokers jokrar jokern",
)
_ENGLISH_SUITS = ("club", "diamond", "heart", "spade")
_SWEDISH_SUITS = ("klover", "ruter", "hjarter", "spader")

_RANKS = {
    word: rank
    for (rank, name), words in zip(RANK_NAMES.items(), _RANK_WORDS, strict=True)
    for word in (name.lower(), *words.split())
}
_SUITS = {
    spelling: suit
    for suit in SUITS
    for spelling in (
        *("cdhs"[suit], "krhs"[suit], SUIT_SYMBOLS[suit], "♧♢♡♤"[suit]),
        *(_ENGLISH_SUITS[suit], _ENGLISH_SUITS[suit] + "s", _SWEDISH_SUITS[suit]),
    )
} | {"❤": HEARTS, "kl": CLUBS}

_SEPARATORS = re.compile(rf"[\s,;/+&\[\](){{}}\-{QUOTES}]+")
_JOINING_WORDS = ("and", "och")
_NUMBERED_HONOURS = {"1": ACE} | {str(rank): rank for rank in range(JACK, JOKER)}
_ANY_CARD_OF = (
    *(N_("a 2"), N_("a 3"), N_("a 4"), N_("a 5"), N_("a 6"), N_("a 7"), N_("an 8"), N_("a 9")),
    *(N_("a 10"), N_("a jack"), N_("a queen"), N_("a king"), N_("an ace"), N_("a joker")),
)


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


def any_card_of(rank: int) -> str:
    """A rank within a sentence, in the reader's language: "a queen"."""
    return _(_ANY_CARD_OF[rank - min(RANK_NAMES)])


def suit_label(suit: int) -> str:
    """A suit's name in the reader's language."""
    return _(SUIT_NAMES[suit])


def read_cards(cards: CardsLike) -> list[Card]:
    """The cards in one text or several, in the order given."""
    is_one = isinstance(cards, str | Card) or not isinstance(cards, Iterable)
    words: list[str] = []
    for entry in [cards] if is_one else cards:  # type: ignore[union-attr]
        for word in _words_in(entry):
            if words and bare(words[-1]) in _SWEDISH_SUITS and bare(word) in _RANKS:
                words[-1] += f" {word}"  # "hjärter 5" is one card.
            else:
                words.append(word)
    return [_read_card(word) for word in words]


def read_rank(text: str | int) -> int:
    """The rank of the one card in `text`, whatever its suit."""
    cards = read_cards(text)
    if len(cards) != 1:
        raise refusal(_("Give one rank, such as 7 or K, not {given}.").format(given=shown(text)))
    return cards[0].rank


def read_suit(text: str) -> int:
    """A suit, from its letter, its symbol or its name."""
    suit = _SUITS.get(bare(str(text)))
    if suit is None:
        words = _("{given} is not a suit. Use {suits}.")
        raise refusal(words.format(given=shown(text), suits=listed(map(suit_label, SUITS), "or")))
    return suit


def check_supply(cards: Iterable[Card], decks: int, jokers: int, suits_matter: bool) -> None:
    """Refuse cards that could not all have come from one pack."""
    given = list(cards)
    pack = _("one deck has") if decks == 1 else _("{decks} decks have").format(decks=decks)
    for rank, copies in Counter(card.rank for card in given).items():
        if rank == JOKER and copies > jokers:
            words = ngettext(
                "The cards include {copies} joker (X), but under these rules the pack has {most}.",
                "The cards include {copies} jokers (X), but under these rules the pack has {most}.",
                copies,
            )
            raise refusal(words.format(copies=copies, most=jokers or _("none")))
        if rank != JOKER and copies > len(SUITS) * decks:
            words = _("There are {copies} cards of rank {rank}, but {pack} only {most}.")
            most = len(SUITS) * decks
            raise refusal(words.format(copies=copies, rank=card_label(rank), pack=pack, most=most))
    for card, copies in Counter(given).items():
        if suits_matter and card.suit is not None and copies > decks:
            words = _("{card} is given {copies} times, but {pack} only {most}.")
            raise refusal(
                words.format(card=card_label(*card), copies=copies, pack=pack, most=decks)
            )


def _words_in(entry: object) -> list[str]:
    text = card_name(*entry) if isinstance(entry, Card) else tidy(str(entry))
    if re.match(r"-\d", text):
        raise _no_card(text, _why_not(text))
    return [word for word in _SEPARATORS.split(text) if word.lower() not in ("", *_JOINING_WORDS)]


def _read_card(word: str) -> Card:
    spelling = bare(word).replace(" ", "")
    if spelling in _RANKS:
        return Card(_RANKS[spelling])
    # K and D are ranks as well as suits, so they mark a suit only as the English d of Kd.
    for rank, suit, is_suit_last in _splits(spelling):
        if suit not in _RANKS or (suit == "d" and is_suit_last):
            if _RANKS[rank] == JOKER:
                raise _no_card(word, _("a joker has no suit. Write X"))
            return Card(_RANKS[rank], _SUITS[suit])
    raise _no_card(word, _why_not(word))


def _splits(spelling: str) -> Iterator[tuple[str, str, bool]]:
    """Each way to read `spelling` as a rank and a suit, and whether the suit is last."""
    for suit in _SUITS:
        if spelling.endswith(suit) and (rank := spelling.removesuffix(suit)) in _RANKS:
            yield rank, suit, True
    for suit in _SUITS:
        if spelling.startswith(suit) and (rank := spelling.removeprefix(suit)) in _RANKS:
            yield rank, suit, False


def _no_card(word: str, reason: str) -> InputError:
    return refusal(_("{given} is not a card: {reason}.").format(given=shown(word), reason=reason))


def _why_not(word: str) -> str:
    spelling = bare(word)
    suited = dict.fromkeys(
        Card(_RANKS[rank], _SUITS[suit])
        for rank, suit, _is_last in _splits(spelling)
        if _RANKS[rank] != JOKER
    )
    if honour := _NUMBERED_HONOURS.get(spelling.strip("cdhsr" + SUIT_SYMBOLS + "♧♢♡♤❤")):
        return _("for {card}, write {text}").format(
            card=any_card_of(honour), text=card_label(honour)
        )
    if spelling in _SWEDISH_SUITS:
        return _("it is only a suit. Put a rank after it, as in {suit} 5").format(suit=word)
    if spelling in _SUITS:
        return _("it is only a suit. Join it to its rank, as in 10h or K♠")
    if suited:
        rank, suit, is_last = next(_splits(spelling))
        pair = f"{rank} {suit}" if is_last else f"{suit} {rank}"
        fixes = listed(
            _("for {card} write {text}").format(
                card=card_label(*card), text=card_label(card.rank) + "cdhs"[card.suit or 0]
            )
            for card in suited
        )
        words = _("it has several readings. For two cards write {pair}, {fixes}")
        return words.format(pair=pair.upper(), fixes=fixes)
    if len(spelling) == 2 and all(letter in _RANKS for letter in spelling):
        return _("for {card} write {text}").format(
            card=_("two cards"), text=f"{word[0]} {word[-1]}"
        )
    return _("write 2 to 10, J, Q, K, A or X (a joker), with c, d, h or s after it for a suit")
