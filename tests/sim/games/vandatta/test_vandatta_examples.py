"""A worked example, with its values found by hand, for each rule and option of Vändåtta."""

import pytest

from tests.plain.test_plain_vandatta import card, cards
from tests.sim.games.by_hand import ByHand
from tests.sim.games.vandatta.bridge import VandattaBridge, as_list, as_set, masks, number
from vandsim.sim.engine.streams import CERTAIN
from vandsim.sim.games.vandatta.turns import begin_turn, fitting
from vandsim.strategies.vandatta import (
    ACE,
    DRAW,
    EIGHT,
    SPADES,
    lay_stack,
    rank_of,
    suit_of,
    within,
)

DIAMONDS = 1
ALWAYS_PLAYS = "5d 5h 8c 9d 9h"
"""A hand with something for every position here, so that play stops at its holder."""


def lays(names):
    """The last card named goes on top."""
    return lay_stack(as_set(cards(names)), number(cards(names)[-1]))


def sizes(game):
    return [game.view.hand_size(seat) for seat in game.seats]


def position(hand, pile, rules="", *, stock="2c 3c 4c 6c 7c", others=None, forgets=False):
    """Seat 0 is to play. The pile's top card is named last; on an 8, diamonds are called."""
    held = [hand, *(others or [ALWAYS_PLAYS] * 2)]
    error_rates = {"forget": [CERTAIN * forgets]}
    game = ByHand("vandatta", rules, len(held), error_rates=error_rates)
    table = game.table
    for seat, names in enumerate(held):
        table.hand[seat], table.hand_twice[seat] = masks(cards(names))
    table.pile, table.pile_twice = masks(cards(pile))
    table.top, table.called, table.stock_size = number(cards(pile)[-1]), DIAMONDS, len(cards(stock))
    for place, each in enumerate(cards(stock)):
        table.stock[place] = number(each)
    suit = DIAMONDS if rank_of(table.top) == EIGHT else suit_of(table.top)
    table.fits = fitting(game.rules, table.top, suit)
    begin_turn(table, game.rules, 0)
    return game.play()


def first_deal(rules, players, *, on_ace):
    deals = (ByHand("vandatta", rules, players, key) for key in range(200))
    return next(game for game in deals if (rank_of(game.view.top) == ACE) == on_ace)


@pytest.mark.parametrize(
    ("rules", "on_ace", "hands", "stock"),
    [
        ("", False, [7, 7, 7], 30),
        ("", True, [8, 8, 7], 28),
        ("ace_draws=3", True, [10, 10, 7], 24),
        ("ace_draws=0", True, [7, 7, 7], 30),
        ("hand_size=10 decks=2", False, [10, 10], 83),
        ("", False, [7] * 6, 9),
        ("", False, [7] * 7, 54),
    ],
)
def test_rule_1_the_deal(rules, on_ace, hands, stock):
    game = first_deal(rules, len(hands), on_ace=on_ace)
    assert (sizes(game), game.view.stock_size, game.view.seat) == (hands, stock, 0)


def test_rule_1_a_starting_8_is_replaced_and_goes_back():
    for key in range(100):  # one deal in 13 turns an 8
        game = ByHand("vandatta", "", 2, key)
        places = VandattaBridge.cards(game.table, game.rules)
        assert rank_of(game.view.top) != EIGHT
        assert (len(places["pile"]), len({c for place in places.values() for c in place})) == (
            1,
            52,
        )


@pytest.mark.parametrize(
    ("top", "rules", "fits"),
    [
        ("5h", "", "5d 9h Ah 8s"),
        ("Ah", "", "9h Ah Ad"),
        ("Ah", "ace_on_ace=false", "9h"),
        ("Ah", "eight_on_ace=true", "9h Ah Ad 8s"),
        ("8h", "", "5d"),
        ("8h", "ace_on_eight=true", "5d Ad"),
        ("8h", "eight_on_eight=true", "5d 8s"),
    ],
)
def test_rule_2_what_fits(top, rules, fits):
    game = position("5d 9h Ah Ad 8s Jc", top, f"decks=2 stacking=off {rules}")
    assert game.legal == {DRAW, *map(lays, fits.split())}


@pytest.mark.parametrize(
    ("hand", "top", "rules", "plays"),
    [
        ("9h 9s 4d", "5h", "", ["9h", "9h 9s"]),
        ("9h 9s 4c", "9d", "", ["9h", "9s", "9h 9s", "9s 9h"]),
        ("9h 9h 9s", "5h", "decks=2", ["9h", "9h 9h", "9h 9s", "9h 9h 9s", "9h 9s 9h"]),
        ("Ah As 4d", "5h", "ace_on_ace=false", ["Ah", "Ah As"]),
        ("8h 8s 4d", "5h", "", ["8h", "8s", "8h 8s", "8s 8h"]),
        ("Ah As 9h 9s", "5h", "stacking=regular", ["Ah", "9h", "9h 9s"]),
        ("Ah As 9h 9s", "5h", "stacking=off", ["Ah", "9h"]),
    ],
)
def test_rule_3_stacking(hand, top, rules, plays):
    assert position(hand, top, rules).legal == {DRAW, *map(lays, plays)}


def test_rule_3_the_last_card_is_the_top_card():
    view = position("9h 9s 4d", "5h").play(lays("9h 9s")).view
    assert (view.top, view.pile, view.seat) == (number(card("9s")), as_set(cards("5h 9h 9s")), 1)


@pytest.mark.parametrize(
    ("rules", "drawn"), [("", 3), ("max_draws=1", 1), ("max_draws=unlimited", 5)]
)
def test_rule_4_the_turn_ends_after_the_last_draw(rules, drawn):
    game = position("9s", "5h", rules)
    assert (sizes(game)[0], game.view.seat, game.view.turns) == (1 + drawn, 1, 1)
    assert game.table.cards_drawn == drawn


@pytest.mark.parametrize(
    ("rules", "plays"), [("", ["3h", "3h 3s"]), ("after_draw=any_card", ["3h", "3h 3s", "9h"])]
)
def test_rule_4_the_drawn_card_may_be_laid_and_stacked_on(rules, plays):
    game = position("9h 3s", "5h", rules, stock="3h").play(DRAW)
    assert game.legal == {DRAW, *map(lays, plays)}


def test_rule_4_the_third_card_may_be_laid_or_kept():
    game = position("9h", "5h", stock="2h 3h 4h 6h").play(DRAW, DRAW, DRAW)
    assert (game.view.seat, game.view.may_draw, len(game.legal)) == (0, False, 2)
    assert (game.play(DRAW).view.seat, sizes(game)[0], game.view.stock_size) == (1, 4, 1)


def test_rule_4_drawing_the_last_stock_card_respects_the_limit():
    game = position("9s", "4d 6d 7d 5h", stock="2c 3c 4c")
    assert (sizes(game)[0], game.view.seat, game.table.reshuffles) == (4, 1, 0)
    game = position("9s", "4d 6d 7d 5h", stock="2c")
    assert (sizes(game)[0], game.view.seat, game.table.reshuffles) == (4, 1, 1)


def test_without_voluntary_draws_whatever_fits_must_be_laid():
    assert position("9h 4d", "5h", "voluntary_draw=false").legal == {lays("9h")}
    assert position("9s", "5h", "voluntary_draw=false", stock="3h").legal == {lays("3h")}


def test_rule_5_an_8_calls_a_suit():
    game = position("8s 4c", "5h").play(lays("8s"))
    assert (game.view.seat, game.legal) == (0, {0, 1, 2, 3})
    assert (game.play(DIAMONDS).view.seat, as_list(game.view.playable)) == (1, cards("5d 9d"))


def test_rule_5_the_called_suit_survives_draws_and_a_reshuffle():
    game = position("8s 4c", "3s 4s 6s 5h", stock="2s", others=["Ks", ALWAYS_PLAYS])
    view = game.play(lays("8s"), DIAMONDS).view
    assert (sizes(game)[1], game.table.reshuffles, view.pile) == (4, 1, as_set(cards("8s")))
    assert (view.seat, view.suit, as_list(view.playable)) == (2, DIAMONDS, cards("5d 9d"))


@pytest.mark.parametrize("suit", range(4))
def test_rule_5_the_called_suit_does_not_survive_the_next_deal(suit):
    game = position("8s", "5h", "last_special=allowed").play(lays("8s"), suit)
    view = game.view
    assert (view.round, view.suit) == (1, suit_of(view.top))
    assert game.table.fits == view.fitting(view.top, suit_of(view.top))


@pytest.mark.parametrize(
    ("rules", "hands", "seat"),
    [
        ("", [2, 7, 7], 0),
        ("ace_draws=0", [2, 5, 5], 0),
        ("ace_plays_again=false", [2, 7, 7], 1),
        ("ace_draws=2 empty_stock=pass", [2, 9, 6], 0),
    ],
)
def test_rule_6_the_others_draw_clockwise_for_each_ace(rules, hands, seat):
    game = position("Ah Ad 4d 6d", "5h", rules).play(lays("Ah Ad"))
    assert (sizes(game), game.view.seat, game.view.turns) == (hands, seat, 1)


def test_rule_6_the_turn_after_an_ace_is_fresh():
    game = position("9h 4d", "5h", stock="Ah").play(DRAW, lays("Ah"))
    assert (game.view.seat, game.view.draws, game.legal) == (0, 0, {lays("9h")})


@pytest.mark.parametrize(
    ("hand", "laid", "rules", "left"),
    [
        ("9h 4d 6d", "9h", "", 2),
        ("9h 4d", "9h", "", 4),
        ("9h 9s", "9h 9s", "", 3),
        ("9h 4d", "9h", "missed_call_penalty=5", 6),
        ("9h 4d", "9h", "missed_call_penalty=0", 1),
        ("Ah Ad", "Ah Ad", "ace_plays_again=false", 3),
        ("Ah Ad", "Ah Ad", "ace_plays_again=false missed_call_penalty=0", 1),
    ],
)
def test_rule_7_a_forgotten_declaration(hand, laid, rules, left):
    others = ["5d 9h 9d Js", ALWAYS_PLAYS]
    game = position(hand, "5h", rules, others=others, forgets=True).play(lays(laid))
    assert (sizes(game)[0], game.view.round) == (left, 0)


def test_rule_7_needs_no_declaration_for_a_lone_card_or_from_one_who_remembers():
    assert position("9h", "5h", forgets=True).play(lays("9h")).view.round == 1
    assert sizes(position("9h 4d", "5h").play(lays("9h")))[0] == 1


def test_rule_8_a_last_8_draws_one():
    game = position("8s", "5h").play(lays("8s"), DIAMONDS)
    assert (sizes(game), game.view.seat) == ([1, 5, 5], 1)


def test_rule_8_a_last_ace_draws_before_the_others():
    game = position("Ah", "5h", "empty_stock=pass", stock="2h").play(lays("Ah"))
    assert (game.view.hand, sizes(game)) == (as_set(cards("2h")), [1, 5, 5])


@pytest.mark.parametrize(
    ("rules", "stock"), [("empty_stock=pass", ""), ("last_special=allowed", "2c")]
)
def test_rule_8_going_out_on_an_ace_ends_the_round_at_once(rules, stock):
    game = position("Ah", "5h", f"rounds=1 {rules}", stock=stock, others=["Ks", "Qs"])
    assert game.play(lays("Ah")).result == ([0, 1, 1], [1, 2, 2])


def test_a_forbidden_last_special():
    assert position("Ah As", "5h", "last_special=forbidden").legal == {DRAW, lays("Ah")}
    assert sizes(position("8s", "5h", "last_special=forbidden"))[0] == 4


def test_a_player_stuck_with_a_forbidden_last_card_is_not_taken_to_lack_it():
    view = position("8s", "5h", "last_special=forbidden").view
    assert not within(as_set(cards("8s")), view.lacks(0))
    assert within(as_set(cards("9h")), view.lacks(0))


def test_rule_9_the_pile_but_its_top_becomes_the_stock():
    view = position("9s", "4d 6d 7d Td 5h", stock="").view
    assert (view.pile, view.stock_size) == (as_set(cards("5h")), 1)
    assert view.recycled == as_set(cards("4d 6d 7d Td"))


def test_rule_9_with_nothing_to_draw_a_player_must_lay():
    assert position("9h", "5h", stock="").legal == {lays("9h")}
    assert position("9h", "4d 5h", "empty_stock=pass", stock="").legal == {lays("9h")}


def test_rule_9_the_round_ends_when_all_pass_without_drawing():
    game = position("As", "5h", "rounds=1", stock="2c", others=["Ks", "Qs Js"])
    assert (game.result, game.view.turns) == (([6, 1, 2], [3, 1, 2]), 4)


@pytest.mark.parametrize(
    ("rules", "scores"),
    [("", [0, 16, 2]), ("swedish out_at=0", [0, 45, 20]), ("points=2:1000,K:0", [0, 1002, 1])],
)
def test_rule_10_scoring(rules, scores):
    game = position("9h", "5h", f"{rules} rounds=1", others=["8c As 2c", "Kc Tc"])
    assert game.play(lays("9h")).result[0] == scores


def test_rule_11_one_round_a_player_with_the_deal_passing_left():
    game = position("9h", "5h", others=["8c", "Kc"]).play(lays("9h"))
    assert (game.result, game.view.round, game.table.lead) == (None, 1, 1)
    assert [game.view.total(seat) for seat in game.seats] == [0, 10, 1]
    last = position("9h", "5h", others=["8c", "Kc"])
    last.table.round, last.table.score[0], last.table.score[2] = 2, 4, 3
    assert last.play(lays("9h")).result == ([4, 10, 4], [1, 3, 1])


def test_out_at_drops_a_player_and_overrides_rounds():
    game = position("9h", "5h", "out_at=10 rounds=1", others=["8c", "Kc"]).play(lays("9h"))
    assert (game.result, game.view.is_in(1), sizes(game)[1], game.table.lead) == (None, False, 0, 2)
    game = position("9h", "5h", "out_at=5", others=["8c", "Ac"])
    assert game.play(lays("9h")).result == ([0, 10, 5], [1, 3, 2])


def test_limits_cut_off_only_an_undecided_game():
    assert position("9h 4d", "5h", "turn_limit=1").play(lays("9h")).result == "unfinished"
    won = position("8s", "5h", "turn_limit=1 rounds=1 last_special=allowed")
    assert won.play(lays("8s"), SPADES).result == ([0, 14, 14], [1, 2, 2])
    endless = position("9h", "5h", "out_at=100")
    endless.table.round = 999
    assert endless.play(lays("9h")).result == "unfinished"
