"""Moves as people type them."""

import pytest

from vandsim.sim.text import answers
from vandsim.sim.text.answers import Answer, read_answer, read_yes_or_no
from vandsim.sim.text.cards import read_cards
from vandsim.sim.text.errors import InputError


def lay(cards, words=None, verb=answers.LAY, seat=None):
    return Answer(0, words or f"lay {cards}", [verb], read_cards(cards), seat=seat)


RANKS = [
    lay("2"),
    lay("5"),
    lay("5 5"),
    lay("Q"),
    lay("A"),
    Answer(0, "turn the chance card", [answers.TURN, answers.TAKE]),
    Answer(0, "pick up the pile", [answers.PICK_UP, answers.TAKE]),
]
SUITED = [
    lay("5h"),
    lay("5h 5s"),
    lay("Qh"),
    lay("8c"),
    lay("8d"),
    Answer(0, "draw", [answers.DRAW]),
]
SUITS = [
    Answer(0, f"call {name}", [answers.LAY], suit=suit)
    for suit, name in enumerate(["clubs", "diamonds", "hearts", "spades"])
]
CUT_IN = [lay("7 7", "cut in with 7 7"), Answer(0, "do not cut in", [answers.NO])]
STACKS = [lay("4", f"stack 4 on seat {seat}", seat=seat) for seat in (0, 2)]
EXCHANGES = [lay(f"{a} {b}", f"exchange {a} for {b}", answers.EXCHANGE) for a, b in ("5K", "K5")]


@pytest.mark.parametrize(
    ("choices", "meant", "spellings"),
    [
        (RANKS, "lay 2", ["2", " 2 ", "tvåa", "2♥", "#1", "1)"]),
        (RANKS, "lay 5 5", ["5 5", "5,5", "5-5", "Lay 5 5", "lägg femma femma", "5h 5s", "# 3"]),
        (RANKS, "lay Q", ["q", "D", "dam", "ruter dam", "play the queen"]),
        (RANKS, "lay A", ["a", "ess", "lay A"]),
        (RANKS, "turn the chance card", ["chance", "turn a card", "chansa", "ta chanskortet"]),
        (RANKS, "pick up the pile", ["pick up", "ta upp", "plocka upp högen", "take the pile"]),
        (SUITED, "lay 5h", ["5", "5h", "♥5", "hjärter 5"]),
        (SUITED, "lay 5h 5s", ["5 5", "5h 5s", "5♥ with 5♠ on top", "hjärter 5, spader 5"]),
        (SUITED, "draw", ["draw", "Dra", "draw a card", "dra ett kort"]),
        (SUITS, "call diamonds", ["d", "♦", "ruter", "diamonds", "call diamonds", "2", "#2"]),
        (CUT_IN, "cut in with 7 7", ["yes", "ja", "cut in", "7 7", "instick"]),
        (CUT_IN, "do not cut in", ["no", "nej", "pass", "do not cut in"]),
        (STACKS, "stack 4 on seat 2", ["4 on seat 2", "4 på plats 2"]),
        (EXCHANGES, "exchange K for 5", ["K 5", "byt kung mot 5"]),
        (RANKS[:1], "lay 2", [""]),
    ],
)
def test_spellings(choices, meant, spellings):
    assert {typed: read_answer(typed, choices).words for typed in spellings} == dict.fromkeys(
        spellings, meant
    )


@pytest.mark.parametrize(
    ("choices", "typed", "cause"),
    [
        (RANKS, "", "Type a move"),
        (RANKS, "3", "not a move that you can make"),
        (RANKS, "5 5 5", "not a move that you can make"),
        (RANKS, "1", "No card is called 1"),
        (RANKS, "#8", "no number 8"),
        (RANKS, "#" + "9" * 5000, "no number 99"),
        (RANKS, "DK", "For two cards write"),
        (RANKS, "hnit", "neither cards nor a move"),
        (RANKS, "the", "not a move that you can make"),
        (RANKS, "take", "#6 turn the chance card or #7 pick up the pile"),
        (SUITED, "8", "#4 lay 8c or #5 lay 8d"),
        (SUITED, "5s 5h", "not a move that you can make"),
        (SUITED, "pass", "not a move that you can make"),
        (SUITS, "5", "no number 5"),
        (STACKS, "4", "seat 0 or #2 stack 4 on seat 2"),
    ],
    ids=lambda value: value[:10] if isinstance(value, str) else "",
)
def test_a_slip_is_never_taken_for_a_move(choices, typed, cause):
    with pytest.raises(InputError, match=cause):
        read_answer(typed, choices)


def test_yes_or_no():
    typed = ["Y", "j", "ja", "n", "Nej", "5"]
    assert [*map(read_yes_or_no, typed)] == [True, True, True, False, False, None]
