"""Hand-worked positions for the plain Vändtia and its reference strategies."""

import random

import pytest

from tests.plain.players import lowest, play_out, random_vandtia
from tests.plain.table import ScriptedChance, SeededChance
from tests.plain.vandtia import JOKER, STANDARD, Vandtia

PICK_UP, TURN, PASS, STOP = ("pick_up",), ("turn",), ("pass",), ("stop",)
CUT_IN, STAY_OUT = ("cut_in", True), ("cut_in", False)
DEAL = [3, 4, 5, 6, 7, 8, 2, 9, 10, 11, 12, 13, 4, 9, 14, 5, 5, 9]


def dealt(cards=DEAL, **options):
    return Vandtia(2, STANDARD | options, ScriptedChance(cards))


def position(hand, pile=(), stock=(), face_up=(), hidden=(), players=3, code=None, **options):
    """Seat 0 is to play, and each of the others holds a 5 and a 6."""
    fixed = {"swap": False, "opening": "dealer_left"}
    game = Vandtia(players, STANDARD | fixed | options, ScriptedChance(), **(code or {}))
    others = range(1, players)
    game.hands = [list(hand)] + [[5, 6] for _ in others]
    game.face_up = [list(face_up)] + [[] for _ in others]
    game.hidden = [list(hidden)] + [[] for _ in others]
    game.pile, game.stock = list(pile), list(stock)
    return game


def test_deal_swap_and_forced_opening():
    game = dealt(chance_card="any_time")
    assert (game.hidden[0], game.face_up[0], game.hands[0]) == ([3, 4, 5], [6, 7, 8], [2, 9, 10])
    assert (len(game.stock), len(game.legal_moves())) == (34, 20)
    assert lowest(game, None) == ("swap", (2, 9, 10))
    game.apply(("swap", (2, 9, 10)))
    game.apply(("swap", (4, 9, 14)))
    assert game.starter == game.seat == 1
    assert game.legal_moves() == {("lay", 5, 1), ("lay", 5, 2)}


def test_lowest_holder_leads_freely():
    game = dealt(swap=False, opening="lowest_holder")
    assert game.seat == 1
    assert game.legal_moves() == {("lay", 5, 1), ("lay", 5, 2), ("lay", 9, 1)}


def test_stacking_asks_only_those_who_can():
    game = dealt([*DEAL, 14, 6], swap=False, swap_stacking="own")
    assert (game.seat, game.legal_moves()) == (1, {("stack", 1, 9), ("stop",)})
    game.apply(("stack", 1, 9))
    game.apply(("stack", 1, 14))
    assert (game.face_up[1], game.hands[1], game.decision) == ([4, 9, 14, 9, 14], [5, 5, 6], "play")


def test_stacking_on_others_leaves_a_card_in_hand():
    game = dealt(swap=False, swap_stacking="any")
    game.hands[0], game.stock = [9, 9], []
    game.apply(("stack", 1, 9))
    assert (game.hands[0], game.seat, game.decision) == ([9], 1, "stack")


@pytest.mark.parametrize(
    ("pile", "options", "ranks"),
    [
        ([], {}, {2, 3, 7, 9, 10, JOKER}),
        ([9], {}, {2, 9, 10, JOKER}),
        ([14, 2], {}, {2, 3, 7, 9, 10, JOKER}),
        ([9, JOKER], {}, {2, 9, 10, JOKER}),
        ([9, JOKER], {"reset": (JOKER,)}, {2, 3, 7, 9, 10, JOKER}),
        ([11], {"reset": (), "burn": ()}, {JOKER}),
        ([9], {"lower": (7,)}, {2, 9, 10, JOKER}),
        ([7], {"lower": (7,)}, {2, 3, 7, 10, JOKER}),
        ([7, JOKER], {"lower": (7,), "lower_blocks_burn": True}, {2, 3, 7, JOKER}),
    ],
)
def test_what_fits(pile, options, ranks):
    game = position([2, 3, 7, 9, 10, JOKER], pile, **options)
    assert game.legal_moves() == {("lay", rank, 1) for rank in ranks}


@pytest.mark.parametrize(
    ("rank", "pile", "options", "seat", "direction", "burns"),
    [
        (2, [9], {}, 1, 1, 0),
        (10, [9], {}, 0, 1, 1),
        (10, [9], {"burn_plays_again": False, "skip": (10,), "reverse": (10,)}, 1, 1, 1),
        (9, [9, 9], {}, 0, 1, 1),
        (9, [9, 9], {"quads_burn": False}, 1, 1, 0),
        (9, [9, JOKER, 9], {}, 1, 1, 0),
        (JOKER, [JOKER, JOKER], {}, 0, 1, 1),
        (9, [], {"skip": (9,)}, 2, 1, 0),
        (9, [], {"reverse": (9,)}, 3, -1, 0),
        (9, [], {"reverse": (9,), "skip": (9,)}, 2, -1, 0),
        (9, [], {"reverse": (9,), "skip": (9,), "play_again": (9,)}, 0, -1, 0),
    ],
)
def test_what_follows_a_pair(rank, pile, options, seat, direction, burns):
    game = position([rank, rank, 4], pile, stock=[11, 12, 13], players=4, **options)
    game.apply(("lay", rank, 2))
    assert (game.seat, game.direction, game.burns) == (seat, direction, burns)
    assert game.hands[0] == [4, 11, 12]


def test_a_chance_card_is_laid_or_picked_up():
    assert position([4], [3], [9], chance_card="when_stuck").legal_moves() == {("lay", 4, 1)}
    assert TURN in position([4], [3], [9], chance_card="any_time").legal_moves()
    for card, hand, pile in [(9, [3, 3, 4], [8, 9]), (7, [3, 3, 4, 7, 8], [])]:
        game = position([3, 3, 4], [8], [card], chance_card="when_stuck")
        assert game.legal_moves() == {PICK_UP, TURN}
        game.apply(TURN)
        assert (game.hands[0], game.pile, game.seat) == (hand, pile, 1)


def test_hidden_cards_are_turned_last_dealt_first():
    game = position([], [9], hidden=[3, 10])
    assert game.legal_moves() == {TURN}
    game.apply(TURN)
    assert (game.hidden[0], game.burnt, game.seat) == ([3], [9, 10], 0)


def test_a_pick_up_and_its_face_up_card_are_one_turn():
    game = position([], [9], face_up=[4, 13], voluntary_pickup=True, pickup_takes_face_up=True)
    game.apply(PICK_UP)
    assert game.legal_moves() == {("take", 4), ("take", 13)}
    game.apply(lowest(game, None))
    assert (game.hands[0], game.face_up[0], game.turns, game.seat) == ([9, 4], [13], 1, 1)


def test_no_finish_takes_the_play_back_with_the_pile():
    game = position([10], [9], no_finish=(10,))
    game.apply(("lay", 10, 1))
    assert (game.hands[0], game.burns, game.pick_ups, game.seat) == ([9, 10], 0, 1, 1)


def test_a_win_on_the_last_allowed_turn_counts():
    won, cut_off = position([9], turn_limit=1), position([9, 9], turn_limit=1)
    won.apply(("lay", 9, 1))
    cut_off.apply(("lay", 9, 1))
    assert (won.finished, won.scores, won.places) == (True, [0, 2, 2], [1, 2, 2])
    assert (cut_off.over, cut_off.finished, cut_off.places) == (True, False, None)


def test_last_left_scores_at_the_first_out_and_places_in_order_out():
    game = position([10], goal="last_left")
    for move in [("lay", 10, 1), ("lay", 6, 1), ("lay", 6, 1), PICK_UP, ("lay", 5, 1)]:
        game.apply(move)
    assert (game.finished, game.scores, game.places) == (True, [0, 2, 2], [1, 3, 2])


def test_an_illegal_move_is_refused():
    with pytest.raises(ValueError, match="not legal"):
        position([9], [4]).apply(PICK_UP)


def test_lowest_lays_every_ordinary_copy_but_one_special():
    assert lowest(position([2, 2, 9, 9, 10], [5]), None) == ("lay", 9, 2)
    assert lowest(position([2, 2, 9, 9, 10], [14]), None) == ("lay", 2, 1)


@pytest.mark.parametrize("seed", range(5))
def test_a_whole_game_keeps_every_card(seed):
    options = {"jokers": 2, "swap_stacking": "any", "chance_card": "when_stuck", "no_finish": (2,)}
    game = Vandtia(3, STANDARD | options, SeededChance(seed))
    play_out(game, [lowest, random_vandtia, lowest], random.Random(seed))
    heaps = [*game.hands, *game.face_up, *game.hidden, game.pile, game.stock, game.burnt]
    cards = sorted(card for heap in heaps for card in heap)
    assert cards == sorted([*range(2, 15)] * 4 + [JOKER] * 2)


# House rules


def play(game, *moves):
    for move in moves:
        game.apply(move)
    return game


def lay(rank, count=1):
    return ("lay", rank, count)


def opened(*hands, then=(), tie_winner=None, **options):
    """A game without table cards, dealt these hands and `then` these cards."""
    chance = ScriptedChance([*(card for hand in hands for card in hand), *then], (), tie_winner)
    return Vandtia(len(hands), STANDARD | {"table_cards": 0} | options, chance)


def exchanging(face_up, hand, then=()):
    deal = [3, 4, 5, *face_up, *hand, *DEAL[9:], *then]
    return dealt(deal, swap=False, swap_stacking="own", swap_again=True)


def test_without_table_cards_there_is_no_swap_or_stacking():
    game = opened([4, 5, 6], [3, 7, 8], swap_stacking="any", swap_again=True)
    assert (game.seat, game.legal_moves()) == (1, {lay(3)})


def test_a_card_goes_on_the_tallest_place_and_an_exchange_takes_all_of_it():
    game = play(exchanging([6, 6, 8], [6, 6, 7], [3, 3]), ("stack", 0, 6), ("stack", 0, 6))
    assert {move[2:] for move in game.legal_moves() - {STOP}} == {(6, 3), (6, 1), (8, 1)}
    game.apply(("exchange", 7, 6, 3))
    assert (sorted(game.hands[0]), sorted(game.face_up[0])) == ([3, 3, 6, 6, 6], [6, 7, 8])


def test_exchanges_need_stacking_and_stop_at_30():
    assert dealt(swap=False, swap_again=True).decision == "play"
    game = play(exchanging([6, 7, 8], [6, 2, 2]), *[("exchange", 6, 6, 1)] * 29)
    assert game.seat == 0
    assert play(game, ("exchange", 6, 6, 1)).seat == 1


def test_lowest_stacks_first_and_then_exchanges_for_a_card_that_lies_alone():
    game = exchanging([6, 7, 13], [6, 3, 2], [4])
    for move in [("stack", 0, 6), ("exchange", 2, 7, 1), STOP]:
        assert (lowest(game, None), random_vandtia(game, None)) == (move, STOP)
        game.apply(move)


def test_lowest_all_leads_every_copy_unless_they_go_singly():
    hands = [3, 3, 9], [4, 5, 6]
    assert opened(*hands, opening="lowest_all").legal_moves() == {lay(3, 2)}
    assert random_vandtia(opened(*hands, opening="lowest_all"), random.Random(0)) == lay(3, 2)
    assert opened(*hands, opening="lowest_all", lay_singly=(3,)).legal_moves() == {lay(3)}


@pytest.mark.parametrize(
    ("order", "seat", "rank"), [("strength", 0, 11), ("two_low", 1, 2), ("two_high", 2, 10)]
)
def test_the_opening_order(order, seat, rank):
    game = opened([11, 12, 13], [2, 14, 14], [10, 12, 13], opening_order=order)
    assert (game.seat, game.legal_moves()) == (seat, {lay(rank)})


@pytest.mark.parametrize(("tie", "seat"), [("seat", 0), ("next_card", 1), ("random", 3)])
def test_a_tie_for_the_opening(tie, seat):
    hands = [3, 5, 9], [3, 5, 8], [3, 5, 8], [3, 6, 7]
    assert opened(*hands, opening_tie=tie, tie_winner=3).starter == seat


def test_a_hand_that_runs_out_loses_the_tie():
    game = position([5], opening_tie="next_card")
    assert game.holder_of(5) == 1


def test_a_random_tie_has_one_lot_for_each_card():
    game, lots = position([5, 5], opening_tie="random"), []
    game.chance.break_tie = lots.extend
    game.holder_of(5)
    assert lots == [0, 0, 1, 2]


@pytest.mark.parametrize(
    ("card", "pile", "ranks"), [(8, [8], {9}), (7, [7], {4}), (2, [2], {4, 9}), (10, [], {4, 9})]
)
def test_a_starter_card_only_sets_what_fits(card, pile, ranks):
    options = {"starter_card": True, "opening": "dealer_left", "lower": (7,), "skip": (8,)}
    game = opened([4, 4, 9], [5, 5, 6], then=[card], **options)
    assert (game.pile, game.seat, game.burns) == (pile, 0, 0)
    assert {move[1] for move in game.legal_moves()} == ranks


@pytest.mark.parametrize(
    ("pile", "options", "ranks"),
    [
        ([11], {"on_anything": (3,)}, {3, JOKER}),
        ([9], {"on_anything": ()}, {10, JOKER}),
        ([7], {"on_anything": (), "lower": (7,)}, {2, 3}),
        ([11], {"on_anything": (), "lower": (11,), "lower_blocks_burn": True}, {2, 3}),
    ],
)
def test_on_anything(pile, options, ranks):
    assert position([2, 3, 10, JOKER], pile, **options).legal_moves() == set(map(lay, ranks))


@pytest.mark.parametrize(
    ("hand", "options", "most"),
    [
        ([9, 9], {"lay_singly": "all"}, 1),
        ([9, 9], {"lay_singly": (8,), "face_up_singly": True}, 2),
        ([], {"face_up_singly": True}, 1),
        ([9, 9], {"hand_with_face_up": True}, 4),
        ([9, 9], {"hand_with_face_up": True, "face_up_singly": True}, 3),
        ([9, 9], {"hand_with_face_up": True, "lay_singly": (9,)}, 1),
        ([9, 9], {"hand_with_face_up": True, "stock": [3]}, 2),
        ([9, 9, 4], {"hand_with_face_up": True}, 2),
    ],
)
def test_how_many_may_be_laid(hand, options, most):
    game = position(hand, [8], face_up=[9, 9, 4], **options)
    assert game.legal_moves() == {lay(9, count) for count in range(1, most + 1)}
    assert lowest(game, None) == lay(9, most)


def test_face_up_cards_make_up_the_number_beyond_the_hand():
    game = play(position([9], face_up=[9, 9, 4], hand_with_face_up=True), lay(9, 2))
    assert (game.hands[0], game.face_up[0], game.pile) == ([], [9, 4], [9, 9])


def test_a_cover_is_any_card_and_must_be_laid():
    options = {"cover": (9,), "skip": (9,), "voluntary_pickup": True, "chance_card": "any_time"}
    game = play(position([9, 9, 3, 3, 4], stock=[5, 5], **options), lay(9), lay(9))
    assert (game.seat, game.legal_moves()) == (0, {lay(3), lay(3, 2), lay(4)})
    assert (play(game, lay(3)).seat, game.covering) == (1, False)


def test_covering_at_the_end_of_the_cards():
    blind = play(position([9], hidden=[4, 3], cover=(9,)), lay(9), TURN)
    assert (blind.pile, blind.seat) == ([9, 3], 1)
    out = play(position([9], cover=(9,), goal="last_left"), lay(9))
    assert (out.seat, out.legal_moves()) == (1, {PICK_UP})
    forbidden = play(position([9, 2], cover=(9,), no_finish=(2,)), lay(9), lay(2))
    assert (forbidden.hands[0], forbidden.seat) == ([9, 2], 1)


def test_a_transparent_cover_leaves_the_covered_rank_ruling():
    game = play(position([9, JOKER, 4], cover=(9,)), lay(9), lay(JOKER))
    assert (game.seat, game.legal_moves()) == (1, {PICK_UP})


@pytest.mark.parametrize(("pile", "burns"), [([9], 1), ([8], 0), ([9, JOKER], 0)])
def test_a_pair_burns_in_an_unbroken_run(pile, burns):
    assert play(position([9, 4], pile, pair_burns=(9,), quads_burn=False), lay(9)).burns == burns


def test_no_finish_burn():
    assert play(position([9], [9, 9, 9], no_finish_burn=True), lay(9)).hands[0] == [9] * 4
    assert play(position([9], [9, 9], no_finish_burn=True), lay(9)).finished


@pytest.mark.parametrize(
    ("players", "count", "power", "seat"),
    [(2, 2, "skip", 1), (4, 2, "skip", 3), (4, 3, "skip", 0), (4, 2, "reverse", 1)],
)
def test_effects_per_card(players, count, power, seat):
    game = position([9, 9, 9, 4], players=players, effects_per="card", **{power: (9,)})
    assert play(game, lay(9, count)).seat == seat


def test_a_refill_at_the_turn_end_waits_unless_the_hand_is_empty():
    game = position([10, 10, 4], stock=[7, 8, 9, 11], refill="turn_end")
    assert play(game, lay(10, 2)).hands[0] == [4]
    assert play(game, lay(4)).hands[0] == [7, 8, 9]
    assert play(position([10], stock=[7, 8], refill="turn_end"), lay(10)).hands[0] == [7, 8]


def test_a_refill_at_the_turn_end_follows_a_pick_up_or_a_skip_that_comes_round():
    assert play(position([4], [9], [7, 8], refill="turn_end"), PICK_UP).hands[0] == [4, 9, 7]
    game = play(position([4, 9], [], [7], players=2, skip=(9,), refill="turn_end"), lay(9))
    assert (game.seat, game.hands[0]) == (0, [4, 7])


def test_refill_cards_follow_as_one_play_until_it_burns():
    game = play(position([4, 4, 13], stock=[4] * 5, refill_follows=True), lay(4, 2))
    assert game.legal_moves() == {("follow", 0), ("follow", 1), ("follow", 2)}
    assert (lowest(game, None), random_vandtia(game, None)) == (("follow", 2), ("follow", 0))
    assert play(game, ("follow", 1)).legal_moves() == {("follow", 0), ("follow", 1)}
    assert (play(game, ("follow", 1)).decision, game.burns, game.turns) == ("play", 1, 1)


def test_powers_act_when_the_following_is_over():
    options = {"refill_follows": True, "skip": (4,), "effects_per": "card", "players": 4}
    assert play(position([4, 9, 9], stock=[4, 5], **options), lay(4), ("follow", 1)).seat == 3
    assert play(position([4, 9, 9], stock=[4, 5], **options), lay(4), ("follow", 0)).seat == 2


def test_what_is_not_followed():
    singly = position([4, 9, 9], stock=[4], refill_follows=True, lay_singly=(4,))
    assert play(singly, lay(4)).seat == 1
    special = play(position([2, 9, 9], stock=[2], refill_follows=True), lay(2))
    assert lowest(special, None) == ("follow", 0)


def test_cutting_in_is_offered_in_order_and_play_goes_on_from_there():
    game = play(position([5, 5, 9], [5, 5], cut_in=True, burn_plays_again=False), lay(5))
    assert (game.seat, game.to_move, game.legal_moves()) == (2, 1, {CUT_IN, STAY_OUT})
    assert (lowest(game, None), random_vandtia(game, None)) == (CUT_IN, STAY_OUT)
    assert (play(game, STAY_OUT).seat, game.decision) == (0, "cut_in")
    assert (play(game, CUT_IN).hands[0], game.burns, game.turns, game.seat) == ([9], 1, 2, 1)


def test_a_cut_in_lays_every_copy_and_ends_a_cover_after_the_refill():
    options = {"cut_in": True, "cover": (9,), "lay_singly": "all", "refill": "turn_end"}
    game = position([9, 4, 4], [9], [7], **options)
    game.hands[2] = [9, 9, 3]
    play(game, lay(9), CUT_IN)
    assert (game.hands[0], game.hands[2], game.seat, game.covering) == ([4, 4, 7], [3], 2, False)


@pytest.mark.parametrize(
    ("hand", "face_up", "options", "decision"),
    [
        ([], [9, 9], {}, "cut_in"),
        ([9], [9], {"hand_with_face_up": True}, "play"),
        ([9], [], {"pair_burns": (9,)}, "cut_in"),
        ([9, 9], [], {"quads_burn": False}, "play"),
        ([9, 9], [], {"no_finish": (9,)}, "play"),
        ([9, 9], [], {"no_finish_burn": True}, "play"),
    ],
)
def test_who_may_cut_in(hand, face_up, options, decision):
    count = 1 if "pair_burns" in options else 2
    game = position([9] * count + [4], cut_in=True, **options)
    game.hands[2], game.face_up[2] = hand, face_up
    assert play(game, lay(9, count)).decision == decision


@pytest.mark.parametrize(
    ("hand", "pile", "move", "seat"),
    [([4], [9], PICK_UP, 0), ([], [9], TURN, 0), ([2], [9], lay(2), 0), ([2], [], lay(2), 1)],
)
def test_whoever_picked_up_leads(hand, pile, move, seat):
    hidden = [] if hand else [4]
    game = play(position(hand, pile, hidden=hidden, after_pickup="same", no_finish=(2,)), move)
    assert (game.pick_ups, game.seat) == (1, seat)


def test_taking_a_face_up_card_is_optional():
    game = play(position([], [9], face_up=[4, 4], pickup_takes_face_up="optional"), PICK_UP)
    assert game.legal_moves() == {("take", 4), STOP}
    assert lowest(game, None) == random_vandtia(game, None) == STOP
    assert (play(game, STOP).hands[0], game.seat) == ([9], 1)


def test_taking_face_up_cards_of_one_rank():
    game = play(position([], [9], face_up=[4, 4, 5], pickup_takes_face_up="rank"), PICK_UP)
    assert game.legal_moves() == {("take", 4, 1), ("take", 4, 2), ("take", 5, 1)}
    assert lowest(game, None) == ("take", 4, 1)
    assert (play(game, ("take", 4, 2)).hands[0], game.face_up[0]) == ([9, 4, 4], [5])


def test_no_chance_card_on_an_empty_pile():
    options = {"stock": [9], "chance_card": "any_time", "chance_on_empty": False}
    assert position([4], [], **options).legal_moves() == {lay(4)}
    assert position([4], [3], **options).legal_moves() == {lay(4), TURN}


def test_rule_code_replaces_what_fits_and_what_burns():
    code = {
        "fits": lambda table, rank, usual: rank != 10 and (usual or table.pile.count(rank) == 3),
        "burns": lambda table, rank, usual: usual or table.pile.count(rank) == 4,
    }
    game = position([4, 5, 10], [4, 4, 4, 14], code=code)
    assert game.legal_moves() == {lay(4)}
    assert play(game, lay(4)).burns == 1


def test_a_player_who_can_neither_lay_nor_pick_up_passes():
    game = position([4], code={"fits": lambda table, rank, usual: rank != 4})
    assert (game.legal_moves(), lowest(game, None)) == ({PASS}, PASS)
    assert (play(game, PASS).seat, game.turns, game.pick_ups) == (1, 1, 0)


HOUSE_CHOICES = {
    "table_cards": [0, 3, 5],
    "swap_stacking": ["own", "any"],
    "swap_again": [False, True],
    "opening": ["lowest_holder"],
    "opening_tie": ["next_card", "random"],
    "starter_card": [False, True],
    "hand_with_face_up": [False, True],
    "cover": [(), (2, 9)],
    "pair_burns": [(), (14,)],
    "no_finish_burn": [False, True],
    "refill": ["at_once", "turn_end"],
    "cut_in": [False, True],
    "after_pickup": ["next", "same"],
    "pickup_takes_face_up": ["optional", "rank"],
    "goal": ["first_out", "last_left"],
    "turn_limit": [200],
}


def any_move(game, rng):
    return rng.choice(sorted(game.legal_moves()))


@pytest.mark.parametrize("seed", range(20))
def test_a_whole_game_under_mixed_house_rules_keeps_every_card(seed):
    rng = random.Random(seed)
    options = {name: rng.choice(values) for name, values in HOUSE_CHOICES.items()}
    options["refill_follows"] = options["refill"] == "at_once"
    game = Vandtia(3, STANDARD | options, SeededChance(seed))
    play_out(game, [lowest, random_vandtia, any_move], rng)
    heaps = [*game.hands, *game.face_up, *game.hidden, game.pile, game.stock, game.burnt]
    assert sorted(card for heap in heaps for card in heap) == sorted([*range(2, 15)] * 4)
