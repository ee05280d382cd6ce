from pathlib import Path

import pytest

from vandsim.sim.text.cards import Card, card_name, check_supply, read_cards, read_rank, read_suit
from vandsim.sim.text.errors import InputError

RANKS = {
    2: "2 två tvåa two",
    8: "8 åtta Eights",
    10: "10 T t tia \uff11\uff10",
    11: "J j Kn KN knekt jack",
    12: "Q D d dam queen",
    13: "K kung King",
    14: "A a E ess ESS ace",
    15: "X x joker",
}
CARDS = {
    Card(10, 2): "10h Th 10♥ ♥10 10♡ 10♥\ufe0f ♥\ufe0f10 10❤\ufe0f 10H hjärtertia",
    Card(13, 1): "Kd KD kungd ♦K K♢",
    Card(12, 2): "Dh Qh ♥D",
    Card(12, 1): "Dd",
    Card(11, 3): "KnS Js ♠kn",
    Card(14, 3): "As Es ess♠ spaderess",
    Card(3, 0): "3c 3♣ ♧3",
}


@pytest.mark.parametrize("rank", RANKS)
def test_a_rank_has_many_names(rank):
    assert set(read_cards(RANKS[rank])) == {Card(rank, None)}


@pytest.mark.parametrize("card", CARDS)
def test_a_suit_may_be_joined_to_the_rank(card):
    assert set(read_cards(CARDS[card])) == {card}


@pytest.mark.parametrize(
    "given",
    [
        *("3 5 9", "3,5,9", "3, 5, 9", "3;5;9", "3-5-9", "3–5–9", " 3\t5\u00a09, ", "3, 5 och 9"),
        *('"3 5 9"', "[3, 5, 9]", ["3", "5", "9"], ("3,", "5 9"), [3, 5, Card(9)]),
    ],
)
def test_cards_may_be_separated_in_any_usual_way(given):
    assert read_cards(given) == [Card(3), Card(5), Card(9)]


@pytest.mark.parametrize(
    ("word", "fix"),
    [
        ("1", "for an ace, write A"),
        ("11", "for a jack, write J"),
        ("13s", "for a king, write K"),
        ("DK", "write D K, for Q♣ write Qc and for K♦ write Kd"),
        ("K5", "write K 5, for 5♣ write 5c"),
        ("7k", "write 7 K, for 7♣ write 7c"),
        ("D5", "write D 5, for 5♦ write 5d"),
        ("ruter", "only a suit. Put a rank after it"),
        ("35", "write 3 5"),
        ("♥", "only a suit"),
        ("Xh", "a joker has no suit"),
        ("♥10♥", "write 2 to 10"),
        ("-3", "write 2 to 10"),
        ("0", "write 2 to 10"),
    ],
)
def test_a_refusal_names_the_card_and_the_fix(word, fix):
    with pytest.raises(InputError, match=f"'{word}' is not a card.*{fix}"):
        read_cards(["5", word])


@pytest.mark.parametrize(
    "given",
    [
        "hjärter 5, ruter dam, spader ess, klöver 7",
        "HJARTER fem Ruter-D spader E klöver sju",
        ["hjärter", "5", "ruter", "dam", "spader", "ess", "klöver", "7"],
        ["hjärter 5", "ruter dam", "spader ess", "klöver 7"],
        "H5 RD SE kl7",
        "5h Dr Es 7kl",
    ],
)
def test_suits_may_be_swedish(given):
    assert [card_name(*card) for card in read_cards(given)] == ["5♥", "Q♦", "A♠", "7♣"]


def test_every_released_spelling_keeps_its_meaning():
    """Each line of the table is a card, and then words that release e6b18f2 reads as that card."""
    table = Path(__file__).with_name("released_cards.txt").read_text(encoding="utf-8")
    lines = [line.split() for line in table.splitlines()]
    assert len(lines) == 13 * 5 + 1
    for name, *spellings in lines:
        assert [card_name(*card) for card in read_cards(spellings)] == [name] * len(spellings)


def test_every_printed_card_reads_back():
    cards = [Card(rank, suit) for rank in range(2, 15) for suit in (None, 0, 1, 2, 3)] + [Card(15)]
    assert read_cards(card_name(*card) for card in cards) == cards


def test_one_rank_or_suit():
    assert [read_rank("Kn"), read_rank(7), read_rank("10♥")] == [11, 7, 10]
    assert [read_suit(text) for text in ("Klöver", "D", "♥\ufe0f", " spades")] == [0, 1, 2, 3]
    for text in ("", "3 5"):
        with pytest.raises(InputError, match="one rank"):
            read_rank(text)
    with pytest.raises(InputError, match="not a suit"):
        read_suit("q")


@pytest.mark.parametrize(
    ("text", "short_pack", "full_pack", "message"),
    [
        ("K K K K K", (1, 0, False), (2, 0, False), "5 cards of rank K, but one deck has only 4"),
        ("X 3", (1, 0, False), (1, 1, False), "1 joker .* has none"),
        ("X X X", (2, 2, False), (1, 3, False), "3 jokers .* has 2"),
        ("Kh Kh", (1, 0, True), (1, 0, False), "K♥ is given 2 times"),
        ("Kh Kh Kh", (2, 0, True), (2, 0, False), "2 decks have only 2"),
    ],
)
def test_cards_must_come_from_one_pack(text, short_pack, full_pack, message):
    check_supply(read_cards(text), *full_pack)
    with pytest.raises(InputError, match=message):
        check_supply(read_cards(text), *short_pack)
