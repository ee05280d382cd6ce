"""Vändtia's built-in strategies make the moves that their descriptions promise."""

from collections import Counter

import pytest

from tests.sim.engine.matches import rules_of
from vandsim.sim.compiler.structs import Layout
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.games.vandtia.cards import ANY_RANK, stacked
from vandsim.sim.games.vandtia.pile import accepted_on
from vandsim.sim.games.vandtia.table import Table, encode
from vandsim.sim.text.cards import read_cards
from vandsim.strategies.vandtia import (
    ACE,
    JACK,
    KING,
    PICK_UP,
    QUEEN,
    TURN_CARD,
    View,
    attacker,
    copies,
    expert,
    hoarder,
    lay,
    spender,
    text,
)


def ranks(cards):
    return [card.rank for card in read_cards(cards)] if cards else []


def set_of(cards):
    return sum(map(copies, ranks(cards)))


def view_of(hand, pile="", *, face_up="", theirs="", stock=0, hidden=1, rules=""):
    """Seat 0 is to play, and knows the whole hand of seat 1. The pile's top card comes last."""
    encoded, table = encode(rules_of("vandtia", rules, 2), {}), Layout(Table, 2).new()
    table.hand[0], table.face_up[0] = set_of(hand), set_of(face_up)
    table.hand[1] = table.known[1] = set_of(theirs)
    table.hidden[0], table.hidden[1] = stacked(0, 6) * hidden, stacked(0, 6)
    table.pile, table.accepts = set_of(pile), ANY_RANK
    for rank in ranks(pile):
        table.top, table.run = rank, Counter(ranks(pile))[rank]
        table.accepts = accepted_on(rank, copies(rank), table.accepts, encoded)
    table.dealt, table.following = encoded.pack_size - stock, encoded.clockwise
    table.phase, table.turns, table.playable = PLAY, 10, table.hand[0] & table.accepts
    return View(table, encoded, 0, 0)


@pytest.mark.parametrize(
    ("view", "move"),
    [
        pytest.param(view_of("4 4 K", stock=20), lay(4, 2), id="low cards together"),
        pytest.param(view_of("Q Q A", stock=20), lay(QUEEN), id="high cards singly"),
        pytest.param(view_of("Q Q A", "Q Q", stock=20), lay(QUEEN, 2), id="four of a rank"),
        pytest.param(view_of("5 6 K", theirs="5 5 5", stock=20), lay(6), id="no gift of a burn"),
        pytest.param(view_of("8 Q K", "3 4 5 6 7", theirs="8 J"), lay(QUEEN), id="an attack"),
        pytest.param(view_of("5 10", "3", theirs="K", hidden=0), lay(10), id="burn and go out"),
        pytest.param(view_of("2 2", "3", theirs="K", hidden=0), lay(2, 2), id="go out"),
        pytest.param(
            view_of("2 5", "3", theirs="K", hidden=0, rules="swedish"), lay(2), id="no 2 last"
        ),
        pytest.param(
            view_of("3 4 A", "K A", stock=20, rules="shithead"), PICK_UP, id="a pile worth having"
        ),
    ],
)
def test_expert(view, move):
    assert expert.play(view) == move


def test_expert_takes_the_chance_card_unless_the_pile_is_worth_having():
    assert expert.stuck(view_of("3", "5 7 K", stock=9, rules="swedish")) == TURN_CARD
    assert expert.stuck(view_of("3", "2 A", stock=9, rules="swedish")) == PICK_UP


@pytest.mark.parametrize(
    ("strategy", "face_up", "hand", "chosen"),
    [
        (expert, "2 3 5", "J K A", "J K A"),
        (expert, "5 7 7", "8 9 10", "7 7 10"),
        (hoarder, "2 10 5", "J K 3", "5 J K"),
    ],
)
def test_swaps(strategy, face_up, hand, chosen):
    assert text(strategy.swap(view_of(hand, face_up=face_up))) == chosen


def test_hoarder_gives_up_a_small_pile_to_keep_a_special_card():
    assert hoarder.play(view_of("2 3 4", "9", stock=9, rules="shithead")) == PICK_UP
    assert hoarder.play(view_of("J J 4", "9", stock=9)) == lay(JACK)


def test_spender_burns_a_big_pile_that_it_could_follow():
    assert spender.play(view_of("9 10 K", "3 4 5", stock=9)) == lay(10)
    assert spender.play(view_of("9 10 K", "5", stock=9)) == lay(9)


def test_attacker_lays_the_cheapest_card_that_cannot_be_followed():
    assert attacker.play(view_of("6 K A", "3 4 5", theirs="7 Q")) == lay(KING)
    assert attacker.play(view_of("6 K A", "3 4 5", theirs="7 K")) == lay(ACE)
    assert attacker.play(view_of("6 K A", "3 4 5", theirs="2 Q")) == lay(6)
