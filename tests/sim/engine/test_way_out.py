"""Sure ways out are found wherever trying every move finds one, and are then taken."""

import random
from functools import partial

import pytest

from tests.sim.engine.matches import match_of
from tests.sim.games.by_hand import ByHand
from vandsim.sim.compiler.structs import copy_struct, snapshot
from vandsim.sim.engine.lane import PLAY, READY
from vandsim.sim.engine.way_out import sure_way_out
from vandsim.sim.games.vandatta import table as atta_table
from vandsim.sim.games.vandatta import turns as atta_turns
from vandsim.sim.games.vandatta.cards import Cards, card, single
from vandsim.sim.games.vandtia import pile, turns
from vandsim.sim.games.vandtia.cards import ANY_RANK, copies, is_one_rank, size
from vandsim.strategies import vandatta, vandtia
from vandsim.strategies.vandtia import ACE, JACK, lay

VANDTIA_RULES = [
    "",
    "shithead no_finish=2,10",
    "play_again=2 skip=5 pair_burns=A no_finish_burn=true",
    "cover=2,5 hand_with_face_up=true lower=5 lower_blocks_burn=true",
    "lay_singly=10 burn_plays_again=false play_again=5,A",
    "voluntary_pickup=true after_pickup=same",
]
VANDATTA_RULES = [
    "",
    "swedish",
    "skip=5 stacking=off",
    "last_special=allowed ace_then_out=false skip=5",
    "ace_follow=required skip=5",
]


def vandtia_ending(rules, hand, face_up=(), top=0, hidden=0, players=2):
    """Seat 0 is to play, and the stock is empty."""
    game = ByHand("vandtia", rules, players)
    table = game.table
    table.seat, table.dealt, table.turns = 0, game.rules.pack_size, 9
    table.hand[0], table.face_up[0] = sum(map(copies, hand)), sum(map(copies, face_up))
    for seat in range(1, players):
        table.hand[seat], table.face_up[seat] = copies(3), 0
    table.hidden[0] = hidden
    if top:
        pile.put_on_pile(table, game.rules, top, 1)
    turns.ask_to_play(table, game.rules, ANY_RANK)
    return game


def vandatta_ending(rules, hand, top, players=2):
    game = ByHand("vandatta", rules, players)
    table = game.table
    atta_table.set_hand(table, game.rules, 0, sum(map(single, hand), Cards(0, 0)))
    atta_table.set_pile(table, game.rules, single(top))
    table.top, table.fits = top, atta_turns.fitting(game.rules, top, top % 4)
    atta_turns.begin_turn(table, game.rules, 0)
    return game


def way_out(game, is_not_to_lose=False):
    return sure_way_out(game.mechanics, game.table, game.rules, is_not_to_lose)


def goes_out_by_trying_all(game, is_out, has_drawn=lambda game: False, depth=9):
    """Every legal move is tried for as long as the turn stays with seat 0, who draws nothing."""
    before = snapshot(game.table)
    for move in game.legal if game.is_asking else [game.table.move]:
        game.table.move = move
        game._advance()
        goes_on = depth and game.table.seat == 0 and not game.result and not has_drawn(game)
        if is_out(game) or (goes_on and goes_out_by_trying_all(game, is_out, has_drawn, depth - 1)):
            return True
        copy_struct(game.table, before)
    return False


@pytest.mark.parametrize("rules", VANDTIA_RULES)
def test_vandtias_search_agrees_with_trying_every_move(rules):
    rng, found = random.Random(rules), 0
    for _ in range(40):
        top, *cards = rng.sample([2, 5, 10, ACE] * 4, rng.randint(2, 6))
        split = rng.randint(1, len(cards))
        game = vandtia_ending(rules, cards[:split], cards[split:], top * (top != 10))
        if game.is_asking:
            moves = way_out(game)
            truth = goes_out_by_trying_all(game, lambda g: not turns.has_cards(g.table, 0))
            assert bool(moves) == truth, (top, cards, split)
            found += len(moves) > 1
    assert found


@pytest.mark.parametrize("rules", VANDATTA_RULES)
def test_vandattas_search_agrees_with_trying_every_move(rules):
    rng, found = random.Random(rules), 0
    pack = [card(rank, suit) for rank in (4, 5, 8, ACE, ACE) for suit in range(3)]
    for _ in range(60):
        hand = set(rng.sample(pack, rng.randint(1, 4)))
        game = vandatta_ending(rules, hand, card(9, rng.randrange(2)))
        if game.is_asking:
            moves = way_out(game)
            held = game.table.hand[0]
            truth = goes_out_by_trying_all(game, is_round_won, partial(has_more_than, held))
            assert bool(moves) == truth, (hand, game.table.top)
            found += len(moves) > 1
    assert found


def has_more_than(held, game):
    return game.table.hand[0] & ~held


def is_round_won(game):
    return game.table.phase == atta_table.ROUND_OVER and not game.table.hand[0]


def test_burns_keep_the_turn_until_the_last_rank():
    game = vandtia_ending("", [10, 10, JACK, JACK, JACK, ACE, ACE, ACE, ACE], top=2, players=4)
    moves = way_out(game)
    assert sorted(moves) == sorted([lay(10, 2), lay(ACE, 4), lay(JACK, 3)])
    assert game.play(*moves).result[1][0] == 1


@pytest.mark.parametrize(
    ("rules", "hand", "is_sure"),
    [("", [10], True), ("", [2], False), ("no_finish=2", [10], False), ("play_again=2", [2], True)],
)
def test_a_last_hidden_card_is_sure_only_if_any_card_would_do(rules, hand, is_sure):
    for hidden in (2, 9):
        assert bool(way_out(vandtia_ending(rules, hand, top=7, hidden=hidden))) == is_sure


def test_a_way_out_that_another_may_cut_in_on_is_not_sure():
    assert way_out(vandtia_ending("play_again=5", [5, 9]))
    assert not way_out(vandtia_ending("play_again=5 cut_in=true", [5, 9]))


@pytest.mark.parametrize(("behind", "goes_out"), [(0, True), (40, True), (60, False)])
def test_nobody_goes_out_of_a_last_round_that_is_lost_on_points(behind, goes_out):
    """Seven cards score 55 at most."""
    game = vandatta_ending("rounds=1", [card(4, 0), card(4, 1)], card(4, 2))
    game.table.score[0] = behind
    assert bool(way_out(game)) == goes_out


def test_going_out_is_right_if_it_saves_the_last_place():
    game = vandatta_ending("rounds=1", [card(4, 0)], card(4, 2), players=3)
    game.table.score[0], game.table.score[1] = 60, 60
    assert not way_out(game)
    assert way_out(game, is_not_to_lose=True)


@pytest.mark.parametrize("name", ["master", "skilled", "beginner"])
def test_a_last_rank_that_fits_is_always_laid_however_long_the_game(name):
    chances = []

    def see(table, rules):
        seat, cards = table.seat, turns.cards_in_use(table)
        is_last = cards and size(cards) == turns.cards_left(table, seat) and is_one_rank(cards)
        if table.phase in (PLAY, READY) and is_last and table.playable:
            chances.append(table.move == lay(vandtia.lowest_rank(cards), size(cards)))

    match_of("vandtia", name, "shithead", players=4).watch(range(6), see)
    assert len(chances) > 10
    assert all(chances)


def test_master_goes_out_of_a_round_of_vandatta():
    chances = []

    def see(table, rules):
        hand = Cards(table.hand[table.seat], 0)
        is_last = vandatta.rank_count(hand) == 1 and hand.once & rules.regulars
        if table.phase == READY and is_last and table.playable and table.round == 0:
            chances.append(vandatta.cards_laid(table.move) == hand)

    match_of("vandatta", "master", players=4).watch(range(4), see)
    assert len(chances) > 10
    assert all(chances)
