"""Positions for `advise` under Vändåtta's further house rules."""

import random
import re

import pytest

from tests.plain.table import SeededChance
from tests.plain.vandatta import Vandatta
from tests.reports.legibility import plainly_refused
from tests.sim.engine.matches import plain_python, rules_of
from tests.sim.games.vandatta.bridge import VandattaBridge, as_set, number
from tests.sim.positions.plain_positions import settled, vandatta_details
from vandsim.api.lineup import line_up
from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.match import Match, Start
from vandsim.sim.games.registry import find_game
from vandsim.sim.text.cards import ACE, KING, RANK_NAMES, SPADES
from vandsim.strategies.vandatta import DRAW, cards_laid, lay_stack


def details(game):
    seats = [(game.seat + step) % game.players for step in range(game.players)]
    return vandatta_details(game) | {
        **({"draws": 0, "drawn": None} if game.drew_debt else {}),
        "called_rank": RANK_NAMES.get(game.called_rank),
        "debt": game.debt,
        "after_debt": game.drew_debt,
        "after_ace": game.fresh,
        "direction": "clockwise" if game.direction == 1 else "anticlockwise",
        "gone_out": [seats.index(seat) for seat in game.gone_out],
    }


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (3, "mau-mau reverse=9"),
        (4, "goal=last_left out_at=4 hand_size=3 draw_two=2,3 skip=4 starter=stands"),
        (2, "eight_calls=card wild=2 starter=stands scoring=collect target=30"),
        (3, "swedish ace_follow=required ace_then_out=false decks=2 lowest_rank=7"),
        (2, "ace_follow=draw_one lowest_rank=7 draw_two=7 empty_stock=pass"),
    ],
)
def test_a_position_from_a_real_game_has_its_moves(players, rules):
    options, rng, checked = rules_of("vandatta", rules, players), random.Random(1), 0
    for seed in range(3):
        game = Vandatta(players, dict(options.values), SeededChance(seed))
        while not game.over and game.turns < 60:
            legal = sorted(game.legal_moves())
            lays = [move for move in legal if move[0] == "lay"]
            if game.decision == "play":
                position, _ = settled("vandatta", options, **details(game))
                plays = {move.play for move in position.moves}
                expected = {lay_stack(as_set(cards), number(top)) for _, cards, top in lays}
                expected |= {DRAW} if len(lays) < len(legal) else set()
                assert plays <= expected
                assert {*map(cards_laid, plays)} == {*map(cards_laid, expected)}
                checked += 1
            game.apply(rng.choice(lays if lays and rng.random() < 0.9 else legal))
    assert checked > 50


def after(move_text, rules, is_reached=lambda table: table.turns == 1, **said):
    """The first table that `is_reached` once this move has been made."""
    position, options = settled("vandatta", None, f"{rules} turn_limit=5", **said)
    [move] = [move for move in position.moves if move.text == move_text]
    table, seen = position.facts.table(), []
    table.first_move = move.then
    with plain_python():
        match = Match(options, line_up(find_game("vandatta"), "greedy", options.players), seed=1)
        start = Start([move.play], position.dealer, table, position.facts.unknown())
        match.watch(range(1), lambda now, _: seen.append(snapshot(now)), start)
    return next(filter(is_reached, seen))


def test_a_wild_card_comes_with_both_calls():
    table = after("lay 8♥ and call K♠", "eight_calls=card", hand="8h 2c 3c", top="4h")
    assert (table.called, table.called_rank) == (SPADES, KING)


def test_a_debt_is_drawn_from_a_short_pack():
    table = after("draw the debt", "draw_two=7 lowest_rank=7", hand="9h", top="7h", debt=6)
    places = VandattaBridge.cards(table, None)
    assert len(places["hand", 0]) == 7
    assert sorted(rank for place in places.values() for rank, _ in place)[::4] == [
        *range(7, ACE + 1)
    ]


def test_the_turn_passes_in_the_direction_given():
    said = {"hand": "2h 3c", "top": "4h", "players": 4, "direction": "anticlockwise"}
    assert after("lay 2♥", "reverse=Q", **said).seat == 3


def test_declining_a_stack_of_aces_is_not_asked_again():
    table = after("draw a card", "ace_then_out=false after_draw=pass", hand="Ah As", top="4h")
    assert len(VandattaBridge.cards(table, None)["hand", 0]) == 3


def test_those_who_are_out_score_in_the_order_given():
    said = {"hand": "2h", "top": "4h", "players": 4, "gone_out": "3 1"}
    rules = "goal=last_left rounds=1"
    table = after("lay 2♥", rules, lambda table: table.finished, **said)
    assert [table.score[seat] for seat in range(4)] == [2, 1, 3, 0]
    assert not settled("vandatta", None, rules, **said)[0].may_win
    assert settled("vandatta", None, "goal=last_left", **said)[0].may_win


@pytest.mark.parametrize(
    ("rules", "said", "words"),
    [
        ("draw_two=4", {}, "You owe 2 cards"),
        ("ace_follow=required", {"top": "Ah"}, "--after-ace"),
        ("reverse=Q", {"players": 3}, "Play goes clockwise"),
        ("goal=last_left", {"opponent_hand_size": "0 0 2"}, "--gone-out"),
    ],
)
def test_what_is_left_out_is_said_to_be_assumed(rules, said, words):
    position, _ = settled("vandatta", None, rules, **{"hand": "9h Ks", "top": "4h"} | said)
    assert words in " ".join(position.assumptions)


@pytest.mark.parametrize(
    ("rules", "said", "words"),
    [
        ("lowest_rank=7", {}, "The pack has no 4♥ .* lowest_rank=7"),
        ("wild=4", {}, "say which suit was called"),
        ("wild=J", {"top": "8s", "called": "hearts"}, "only on a jack"),
        ("eight_calls=card", {"top": "8s", "called": "hearts"}, "--called-rank K"),
        ("eight_calls=card", {"top": "8s", "called": "h", "called_rank": "A"}, "regular rank"),
        ("", {"called_rank": "K"}, "--called-rank needs eight_calls=card"),
        ("", {"debt": 2}, "draw_two=none"),
        ("draw_two=4", {"debt": 3}, "cannot owe 3"),
        ("draw_two=4", {"debt": 2, "drawn": "9h"}, "you owe nothing"),
        ("draw_two=4 empty_stock=pass", {"debt": 2, "stock": 0}, "a debt lapses"),
        ("draw_two=4", {"after_debt": True}, "after_debt=play"),
        ("", {"after_ace": True}, "only if it is on top"),
        ("after_draw=pass", {"drawn": "9h"}, "ended your turn"),
        ("", {"direction": "anticlockwise"}, "reverse=none"),
        ("", {"gone_out": "1", "players": 3}, "the round is over"),
        ("goal=last_left", {"gone_out": "1"}, "Nobody else has any cards"),
        ("goal=last_left", {"gone_out": "1 1"}, "each opponent once"),
        ("goal=last_left", {"gone_out": "2"}, "--players"),
        (
            "goal=last_left",
            {"gone_out": "1", "opponent_hand_size": "2 2"},
            "out of this round. Check --gone-out",
        ),
        ("target=50", {"scores": "3 50"}, "the game ended at 50"),
    ],
)
def test_an_impossible_position_is_refused(rules, said, words):
    said = {"hand": "9h Ks", "top": "4h"} | said
    assert re.search(words, plainly_refused(lambda: settled("vandatta", None, rules, **said)))
