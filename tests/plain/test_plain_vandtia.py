"""Hand-worked positions for the plain Vändtia and its reference strategies."""

import random

import pytest

from tests.plain.players import lowest, play_out, random_vandtia
from tests.plain.table import ScriptedChance, SeededChance
from tests.plain.vandtia import JOKER, STANDARD, Vandtia

PICK_UP, TURN = ("pick_up",), ("turn",)
DEAL = [3, 4, 5, 6, 7, 8, 2, 9, 10, 11, 12, 13, 4, 9, 14, 5, 5, 9]


def dealt(cards=DEAL, **options):
    return Vandtia(2, STANDARD | options, ScriptedChance(cards))


def position(hand, pile=(), stock=(), face_up=(), hidden=(), players=3, **options):
    """Seat 0 is to play, and each of the others holds a 5 and a 6."""
    fixed = {"swap": False, "opening": "dealer_left"}
    game = Vandtia(players, STANDARD | fixed | options, ScriptedChance())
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
