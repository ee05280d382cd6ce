"""Hand-worked positions for the plain Vändåtta and its reference strategies."""

import random

import pytest

from tests.plain.players import greedy, lay_one, play_out, random_vandatta
from tests.plain.table import ScriptedChance, SeededChance
from tests.plain.vandatta import STANDARD, Vandatta

DRAW, PASS = ("draw",), ("pass",)


def card(name):
    return "23456789TJQKA".index(name[0]) + 2, "cdhs".index(name[1])


def cards(names):
    return [card(name) for name in names.split()]


def lay(names):
    """The last card named goes on top."""
    return ("lay", tuple(sorted(cards(names))), cards(names)[-1])


def position(hand, pile, stock="2c 3c 4c 6c 7c", forgetful=(), **options):
    """Seat 0 is to play in a game of one round, against a king and a queen."""
    game = Vandatta(3, STANDARD | {"rounds": 1} | options, ScriptedChance(forgetful=forgetful))
    game.hands = [cards(hand), cards("Ks"), cards("Qs")]
    game.pile, game.stock = cards(pile), cards(stock)
    return game


def play(game, *moves):
    for move in moves:
        game.apply(move)
    return game


def sizes(game):
    return [len(hand) for hand in game.hands]


def test_an_8_goes_back_and_a_starting_ace_spares_the_dealer():
    chance = ScriptedChance(cards("2c 3c 4c 5c 6c 7c 8c Ah 8c"))
    game = Vandatta(3, STANDARD | {"hand_size": 2, "ace_draws": 2}, chance)
    assert (game.pile, sizes(game), game.seat) == (cards("Ah"), [4, 4, 2], 0)
    assert game.hands[0][:3] == cards("2c 3c 8c")


@pytest.mark.parametrize(
    ("top", "options", "fitting"),
    [
        ("5h", {}, "5d 9h Ah 8s"),
        ("Ah", {}, "9h Ah Ad"),
        ("Ah", {"ace_on_ace": False, "eight_on_ace": True}, "9h 8s"),
        ("8h", {}, "5d"),
        ("8h", {"ace_on_eight": True, "eight_on_eight": True}, "5d Ad 8s"),
    ],
)
def test_what_fits_with_diamonds_called_on_an_8(top, options, fitting):
    game = position("5d 9h Ah Ad 8s Jc", top, stacking="off", **options)
    game.called = 1 if top == "8h" else None
    assert game.legal_moves() == {DRAW, *map(lay_one, cards(fitting))}


def test_the_only_opener_cannot_also_be_the_top_card():
    assert position("9h 9s 4d", "5h").legal_moves() == {DRAW, lay("9h"), lay("9h 9s")}
    assert lay("9h 9s 9h") in position("9h 9h 9s", "5h").legal_moves()
    assert position("Ah As", "5h", stacking="regular").legal_moves() == {DRAW, lay("Ah")}


def test_only_the_latest_drawn_card_opens():
    game = play(position("9h 3s", "5h", "2c 3h 4c 6c"), DRAW, DRAW)
    assert game.legal_moves() == {DRAW, lay("3h"), lay("3h 3s")}
    assert play(game, DRAW).legal_moves() == {PASS}
    assert (play(game, PASS).turns, game.draws, game.seat) == (1, 3, 1)


def test_drawing_options():
    assert lay("9h") in play(position("9h", "5h", after_draw="any_card"), DRAW).legal_moves()
    assert play(position("9s", "5c", max_draws=1), DRAW).legal_moves() == {PASS, lay("2c")}
    assert play(position("9s", "5c", voluntary_draw=False), DRAW).legal_moves() == {lay("2c")}
    assert play(position("9s", "5h", max_draws="unlimited"), *[DRAW] * 5).legal_moves() == {PASS}


def test_aces_make_the_others_draw_until_owed_cards_lapse():
    game = play(position("Ah As 4d 6d", "5h", "2c 3c 4c", empty_stock="pass"), lay("Ah As"))
    assert (game.hands[1:], game.seat) == ([cards("Ks 2c 3c"), cards("Qs 4c")], 0)


def test_a_last_8_calls_and_then_draws():
    game = play(position("8s", "5h"), lay("8s"))
    assert (game.decision, sizes(game)) == ("call", [0, 1, 1])
    assert (sizes(play(game, ("call", 2))), game.called, game.seat) == ([1, 1, 1], 2, 1)


def test_a_last_ace():
    assert play(position("Ah", "5h"), lay("Ah")).hands[0] == cards("2c")
    assert play(position("Ah", "5h", "", empty_stock="pass"), lay("Ah")).scores == [0, 1, 1]
    assert play(position("Ah", "5h", last_special="allowed"), lay("Ah")).scores == [0, 1, 1]
    assert position("Ah", "5h", last_special="forbidden").legal_moves() == {DRAW}


@pytest.mark.parametrize(
    ("hand", "laid", "left"),
    [("9h", "9h", 0), ("9h 4d", "9h", 4), ("9h 4d 6d", "9h", 2), ("Ah As", "Ah As", 3)],
)
def test_a_forgotten_declaration(hand, laid, left):
    assert len(play(position(hand, "5h", forgetful=[0]), lay(laid)).hands[0]) == left


def test_the_pile_is_reshuffled_only_when_a_card_is_needed():
    game = play(position("9s", "4d 6d 5h", "2c"), DRAW)
    assert game.reshuffles == 0
    assert (play(game, DRAW).pile, game.stock, game.reshuffles) == (cards("5h"), cards("6d"), 1)


def test_with_nothing_to_draw_players_lay_or_the_round_ends():
    assert position("9h", "5h", "").legal_moves() == {lay("9h")}
    game = play(position("As", "5h", "2c"), DRAW, PASS, PASS, PASS)
    assert not game.over
    assert (play(game, PASS).scores, game.places) == ([6, 1, 1], [3, 1, 1])


def test_a_player_who_drops_out_is_dealt_nothing_and_does_not_lead():
    game = position("9h", "5h", out_at=10)
    game.hands[1] = cards("8c")
    play(game, lay("9h"))
    assert (game.totals, game.round, game.seat, game.dealer) == ([0, 10, 1], 1, 2, 0)
    assert sizes(game) == [7, 0, 7]


def test_limits_cut_off_only_an_undecided_game():
    assert play(position("9h", "5h", turn_limit=1), lay("9h")).finished
    long_round = play(position("9h 4d", "5h", turn_limit=1), lay("9h"))
    assert (long_round.over, long_round.finished) == (True, False)
    many_rounds = position("9h", "5h", out_at=10)
    many_rounds.round = 999
    assert (play(many_rounds, lay("9h")).over, many_rounds.finished) == (True, False)


@pytest.mark.parametrize(
    ("hand", "options", "move"),
    [
        ("Ah As 9h 9s", {}, lay("Ah")),
        ("3h 9h 8c", {}, lay("9h")),
        ("3h 3c 3s Kh As", {}, lay("3h 3c 3s")),
        ("3h 3d Kh Qh", {}, lay("3h 3d")),
        ("5c 5d 4d", {"stacking": "off"}, lay("5d")),
        ("8s 8d 4c", {}, lay("8d")),
        ("4c", {}, DRAW),
    ],
)
def test_greedy_on_the_5_of_hearts(hand, options, move):
    assert greedy(position(hand, "5h", **options), None) == move


def test_greedy_calls_its_longest_regular_suit():
    assert greedy(play(position("8s 8c Ac 4h 6s", "5d"), lay("8s")), None) == ("call", 2)


@pytest.mark.parametrize("seed", range(5))
def test_a_whole_game_keeps_every_card(seed):
    game = Vandatta(3, STANDARD | {"decks": 2, "rounds": 3}, SeededChance(seed, forget=0.3))
    play_out(game, [greedy, random_vandatta, greedy], random.Random(seed))
    held = [card for heap in [*game.hands, game.pile, game.stock] for card in heap]
    assert sorted(held) == sorted([(rank, suit) for rank in range(2, 15) for suit in range(4)] * 2)
    assert (game.finished, game.round) == (True, 2)
