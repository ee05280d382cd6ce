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


def position(hand, pile, stock="2c 3c 4c 6c 7c", forgetful=(), fits=None, **options):
    """Seat 0 is to play in a game of one round, against a king and a queen."""
    chance = ScriptedChance(forgetful=forgetful)
    game = Vandatta(3, STANDARD | {"rounds": 1} | options, chance, fits)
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


# House rules


def started(names, **options):
    """Three hands of two cards, and then `names` are turned up."""
    chance = ScriptedChance(cards("9c 9d Tc Td Qc Qd " + names))
    return Vandatta(3, STANDARD | {"hand_size": 2} | options, chance)


def in_debt(hand, **options):
    """Seat 1 holds `hand` and owes four cards, on the 2 of spades."""
    game = position("2h 2s 9d 9c", "5h", "3c 4c 6c 7s Tc Jc", draw_two=(2,), **options)
    game.hands[1] = cards(hand)
    return play(game, lay("2h 2s"))


def test_another_wild_rank_takes_the_place_of_the_8():
    game = position("Js 8s 8h", "5h", stacking="off", wild=11, points=None)
    assert game.legal_moves() == {DRAW, lay("Js"), lay("8h")}
    assert (game.points_held(0), greedy(game, None)) == (12, lay("8h"))
    assert greedy(play(game, lay("Js")), None) == ("call", 2)


def test_a_short_pack():
    game = started("7h", lowest_rank=7)
    assert (len(game.stock), min(game.stock)) == (32 - 7, card("7c"))


@pytest.mark.parametrize(
    ("starter", "top", "called"),
    [("redraw_eight", "Ah", None), ("redraw_special", "5s", None), ("stands", "8d", 1)],
)
def test_the_starting_card(starter, top, called):
    game = started("8d Ah 5s", starter=starter, eight_calls="card")
    assert (game.pile, game.called, game.called_rank) == (cards(top), called, None)


def test_a_starting_card_has_no_power():
    game = started("5s", reverse=(5,), draw_two=(5,))
    assert (game.seat, game.direction, game.debt) == (0, 1, 0)
    assert started("5s", skip=(5,)).seat == 0


def test_a_rank_is_called_after_the_suit_and_before_the_draw():
    game = play(position("8s", "5h", eight_calls="card", lowest_rank=4), lay("8s"), ("call", 1))
    assert {rank for _, rank in game.legal_moves()} == {4, 5, 6, 7, 9, 10, 11, 12, 13}
    assert (game.hands[0], greedy(game, None)) == ([], ("call_rank", 13))
    game.hands[1] = cards("Ks 4d Qs")
    assert play(game, ("call_rank", 13)).legal_moves() == {DRAW, lay("Ks"), lay("4d")}


def test_greedy_calls_the_regular_rank_that_it_holds_most():
    game = play(position("8s 4c 4d Kc Ac Ad", "5h", eight_calls="card"), lay("8s"), ("call", 0))
    assert greedy(game, None) == ("call_rank", 4)


def test_one_draw_ends_the_turn():
    game = play(position("9s", "5c", after_draw="pass", voluntary_draw=False), DRAW)
    assert (game.hands[0], game.seat, game.turns, game.idle_passes) == (cards("9s 2c"), 1, 1, 0)


def test_an_ace_requires_a_regular_card_of_its_suit_and_then_a_lay():
    game = position("Ah As 4s 8h", "5h", ace_follow="required")
    assert game.legal_moves() == {DRAW, lay("8h"), lay("Ah As")}
    assert play(game, lay("Ah As")).legal_moves() == {lay("4s")}
    without_effect = position("Ah", "5h", ace_follow="required", ace_plays_again=False)
    assert lay("Ah") in without_effect.legal_moves()


def test_one_draw_ends_the_fresh_turn():
    game = play(position("Ac 9c 9s", "5c", ace_follow="draw_one"), lay("Ac"), DRAW)
    assert (game.hands[0], game.seat) == (cards("9c 9s 4c"), 1)
    assert play(game, DRAW).seat == 1


def test_aces_may_not_leave_one_card():
    assert position("Ah As 4d", "5h", ace_then_out=False).legal_moves() == {DRAW, lay("Ah")}
    assert greedy(position("Ah 4d", "5h", ace_then_out=False), None) == DRAW


def test_the_strategies_lay_a_stack_of_aces_only_if_nothing_else_is_legal():
    game = position("Ah As", "5h", ace_then_out=False)
    assert greedy(game, None) == random_vandatta(game, None) == ("draw",)
    game = position("Ah As", "5h", ace_then_out=False, voluntary_draw=False)
    assert greedy(game, None) == random_vandatta(game, None) == lay("Ah As")


def test_the_strategies_lay_a_card_that_the_draw_has_made_playable():
    game = play(position("Ah 4d", "5h", ace_then_out=False, after_draw="any_card"), DRAW)
    assert greedy(game, None) == lay("Ah")


@pytest.mark.parametrize(
    ("options", "seat"),
    [({"skip": (9,)}, 2), ({"reverse": (9,)}, 2), ({"skip": (9,), "reverse": (9,)}, 1)],
)
def test_skip_and_reverse_act_once_a_play(options, seat):
    assert play(position("9h 9s 4d", "5h", **options), lay("9h 9s")).seat == seat


def test_after_a_reverse_aces_and_the_next_round_still_go_clockwise():
    game = position("Ah 4h", "5h", rounds=2)
    game.direction = -1
    assert play(game, lay("Ah")).hands[1:] == [cards("Ks 2c"), cards("Qs 3c")]
    assert (play(game, lay("4h")).seat, game.direction) == (1, 1)


def test_a_debt_is_passed_on_or_drawn():
    game = in_debt("2d Ks 8c")
    assert (game.legal_moves(), greedy(game, None)) == ({DRAW, lay("2d")}, lay("2d"))
    assert play(game, lay("2d")).debt == 6
    assert (sizes(play(game, DRAW)), game.debt, game.seat, game.draws) == ([2, 2, 7], 0, 0, 0)
    assert in_debt("2d Ks", voluntary_draw=False).legal_moves() == {lay("2d")}


def test_after_a_debt_any_card_may_be_laid():
    game = play(in_debt("Ks", after_debt="play", after_draw="pass", max_draws=9), DRAW)
    assert game.legal_moves() == {PASS, lay("Ks"), lay("7s")}
    assert greedy(game, None) == lay("Ks")


def test_a_debt_is_drawn_as_far_as_there_are_cards():
    options = {"draw_two": (2,), "empty_stock": "pass"}
    short = play(position("2s 9d 9c", "5s", "3c", **options), lay("2s"), DRAW)
    assert (sizes(short), short.debt, short.seat) == ([2, 2, 1], 0, 2)
    lapsed = play(position("2s 9d 9c", "5s", "", **options), lay("2s"))
    assert (lapsed.debt, lapsed.legal_moves()) == (0, {lay("Ks")})


def test_last_left_scores_the_order_of_going_out():
    game = play(position("9s", "5s", goal="last_left", skip=(9,)), lay("9s"))
    assert (game.over, game.seat) == (False, 2)
    assert (play(game, lay("Qs")).scores, game.places) == ([0, 2, 1], [1, 3, 2])


def test_going_out_on_an_ace_makes_the_others_draw_but_gives_no_fresh_turn():
    game = play(position("Ah", "5h", goal="last_left", last_special="allowed"), lay("Ah"))
    assert (sizes(game), game.seat) == ([0, 2, 2], 1)
    game.hands[1] += cards("Ad")
    assert sizes(play(game, lay("Ad"))) == [0, 2, 3]


def test_those_still_in_score_alike_when_all_of_them_pass():
    game = position("9h", "5h", "", goal="last_left", empty_stock="pass")
    assert play(game, lay("9h"), PASS, PASS).scores == [0, 1, 1]


def test_whoever_goes_out_collects():
    game = play(position("9h", "5h", scoring="collect"), lay("9h"))
    assert (game.scores, game.places) == ([2, 0, 0], [1, 2, 2])
    assert play(position("9s", "5h", "", scoring="collect"), *[PASS] * 3).scores == [0, 0, 0]


def test_a_target_overrides_the_rounds():
    assert play(position("9h", "5h", target=1, rounds=3), lay("9h")).finished
    assert play(position("9h", "5h", target=2, rounds=1), lay("9h")).round == 1


def test_rule_code_replaces_what_fits():
    def jacks_but_no_nines(table, card, usual):
        return card[0] == 11 or (usual and card != (9, table.suit))

    game = position("Js 9h 4h", "5h", fits=jacks_but_no_nines)
    assert game.legal_moves() == {DRAW, lay("Js"), lay("4h")}


HOUSE_CHOICES = {
    "wild": [8, 11],
    "lowest_rank": [2, 7],
    "starter": ["redraw_special", "stands"],
    "eight_calls": ["suit", "card"],
    "voluntary_draw": [False, True],
    "after_draw": ["drawn_card", "any_card", "pass"],
    "ace_follow": ["free", "required", "draw_one"],
    "ace_then_out": [False, True],
    "skip": [(), (9,)],
    "reverse": [(), (7, 9)],
    "draw_two": [(), (7,)],
    "after_debt": ["pass", "play"],
    "goal": ["first_out", "last_left"],
    "turn_limit": [200],
}


@pytest.mark.parametrize("seed", range(20))
def test_a_whole_game_under_mixed_house_rules_keeps_every_card(seed):
    rng = random.Random(seed)
    options = {name: rng.choice(values) for name, values in HOUSE_CHOICES.items()}
    game = Vandatta(3, STANDARD | options, SeededChance(seed, forget=0.3))
    play_out(game, [greedy, random_vandatta, greedy], rng)
    held = [card for heap in [*game.hands, game.pile, game.stock] for card in heap]
    ranks = range(options["lowest_rank"], 15)
    assert sorted(held) == [(rank, suit) for rank in ranks for suit in range(4)]
