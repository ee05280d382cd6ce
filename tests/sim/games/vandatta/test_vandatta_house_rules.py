"""A worked example, with its values found by hand, for each of Vändåtta's further house rules."""

import pytest

from tests.sim.engine.matches import match_of, mixed_table, plain_python
from tests.sim.games.by_hand import ByHand
from tests.sim.games.referee import Referee
from tests.sim.games.vandatta.test_vandatta_examples import ALWAYS_PLAYS, lays, position, sizes
from vandsim.api.lineup import line_up
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandatta.table import ACE_STACK
from vandsim.strategies.vandatta import (
    ACE,
    DRAW,
    JACK,
    KING,
    SPADES,
    greedy,
    rank_of,
    suit_of,
    text,
)

THREE_OTHERS = [ALWAYS_PLAYS] * 3


def test_another_wild_rank_takes_the_place_of_the_8():
    game = position("8s Js 3c", "5h", "wild=J")
    assert game.legal == {lays("Js"), DRAW}
    assert (game.view.points(JACK), game.view.points(8)) == (10, 1)
    assert text(game.view.regular(game.view.hand)) == "3♣ 8♠"
    assert game.play(lays("Js"), 1).view.suit == 1


def test_a_short_pack():
    view = ByHand("vandatta", "lowest_rank=7 hand_size=5 ace_draws=0", 2).view
    ranks = {int(name[:-1]) for name in text(view.unseen).split() if name[0].isdigit()}
    assert (view.stock_size, min(ranks)) == (21, 7)


@pytest.mark.parametrize(
    ("starter", "specials"),
    [("redraw_eight", {ACE}), ("redraw_special", set()), ("stands", {8, ACE})],
)
def test_the_starting_card(starter, specials):
    rules = f"starter={starter} skip=5 reverse=6 draw_two=7"
    views = [ByHand("vandatta", rules, 3, key).view for key in range(80)]
    assert {rank_of(view.top) for view in views} & {8, ACE} == specials
    for view in views:
        assert (view.seat, view.debt, view.is_clockwise) == (0, 0, True)
        assert view.suit == suit_of(view.top)


def test_calling_a_suit_and_a_rank():
    game = position("8s 3c 4c", "5h", "eight_calls=card", others=["2s Kd As 4h 8h"] * 2)
    assert game.play(lays("8s"), SPADES).legal == {2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13}
    assert text(game.play(KING).view.playable) == "2♠ K♦"
    assert (game.view.suit, game.view.called_rank) == (SPADES, KING)


def test_a_draw_that_ends_the_turn():
    game = position("Ks Qs", "5h", "after_draw=pass voluntary_draw=false", stock="2h 3h 4h")
    assert (game.view.seat, sizes(game)) == (1, [3, 5, 5])


def test_an_ace_that_must_be_followed():
    assert lays("Ah") not in position("Ah 5s 6s", "5h", "ace_follow=required").legal
    game = position("Ah 2h 6s", "5h", "ace_follow=required").play(lays("Ah"))
    assert (game.legal, game.view.may_draw) == ({lays("2h")}, False)
    assert lays("Ah") in position("Ah 5s", "5h", "ace_follow=required ace_plays_again=false").legal


def test_an_ace_that_is_followed_or_costs_one_card():
    game = position("Ah 6s 7s", "5h", "ace_follow=draw_one ace_draws=0", stock="2h 3h 4h")
    assert (game.play(lays("Ah")).view.seat, sizes(game)) == (1, [3, 5, 5])


def test_no_ace_just_before_the_last_card():
    assert position("Ah 2h", "5h", "ace_then_out=false").legal == {lays("2h"), DRAW}
    assert position("Ah As 2c", "5h", "ace_then_out=false").legal == {lays("Ah"), DRAW}


def test_aces_that_are_legal_only_as_a_stack_are_not_playable():
    game = position("Ah As 6s", "5h", "ace_follow=required")
    assert (game.table.phase, game.legal) == (ACE_STACK, {lays("Ah As"), DRAW})
    assert not game.view.playable
    assert greedy.play_ace_stack(game.view) == DRAW
    forced = position("Ah As 6s", "5h", "ace_follow=required voluntary_draw=false")
    assert greedy.play_ace_stack(forced.view) == lays("Ah As")
    assert sizes(forced.play(lays("Ah As"))) == [1, 7, 7]


@pytest.mark.parametrize(
    ("rules", "seat"), [("skip=5", 2), ("reverse=5", 3), ("skip=5 reverse=5", 2)]
)
def test_a_skip_and_a_reverse_act_once_a_play(rules, seat):
    game = position("5c 5s 3c", "5h", rules, others=THREE_OTHERS).play(lays("5c 5s"))
    assert (game.view.seat, game.view.is_clockwise) == (seat, "reverse" not in rules)


def test_aces_make_the_others_draw_clockwise_after_a_reverse():
    others = ["9d 9h", "Ac 9c 9s"]
    game = position("5c 3s", "5h", "reverse=5 empty_stock=pass", stock="2d", others=others)
    assert sizes(game.play(lays("5c"), lays("Ac"))) == [2, 2, 2]


@pytest.mark.parametrize(("after_debt", "seat"), [("pass", 0), ("play", 2)])
def test_a_debt_is_passed_on_and_drawn(after_debt, seat):
    rules, others = f"draw_two=2 after_debt={after_debt}", ["2d 9s 8c", "9d 8s"]
    game = position("2h 2s 3d", "5h", rules, stock="3c 4c 5c 6c 7c 9c Jc", others=others)
    assert (game.play(lays("2h 2s")).legal, game.view.debt) == ({lays("2d"), DRAW}, 4)
    game.play(lays("2d"))
    assert (game.view.seat, game.view.debt, sizes(game)) == (seat, 0, [1, 2, 8])
    assert game.view.may_draw == (after_debt == "pass")


def test_a_debt_lapses_with_nothing_to_draw():
    game = position("2h 3d", "5h", "draw_two=2 empty_stock=pass", stock="").play(lays("2h"))
    assert (game.view.seat, game.view.debt) == (1, 0)
    assert lays("9h") in game.legal


def test_playing_until_one_is_left():
    game = position("5c", "5h", "goal=last_left skip=5 rounds=1", others=["9s Ks", "9c"])
    assert (game.play(lays("5c")).view.seat, game.view.is_in(0)) == (2, False)
    assert game.play(lays("9c")).result == ([0, 2, 1], [1, 3, 2])


def test_collecting_the_points():
    game = position("5c", "5h", "scoring=collect rounds=1", others=["8s Ks", "Ac"])
    assert game.play(lays("5c")).result == ([16, 0, 0], [1, 2, 2])


@pytest.mark.parametrize(("target", "result"), [(11, ([0, 11, 5], [1, 3, 2])), (12, None)])
def test_playing_to_a_total(target, result):
    game = position("5c", "5h", f"target={target} rounds=1", others=["8s Ks", "Ac"])
    assert game.play(lays("5c")).result == result


@pytest.mark.parametrize(
    "rules",
    [
        "ace_follow=required ace_then_out=false last_special=forbidden voluntary_draw=false",
        "ace_follow=required after_draw=any_card eight_calls=card",
        "ace_then_out=false ace_follow=draw_one last_special=allowed goal=last_left",
    ],
)
def test_small_hands_with_many_aces_agree_with_the_plain_rules(rules):
    table = f"{rules} decks=2 lowest_rank=7 hand_size=3 rounds=1 turn_limit=60"
    match = match_of("vandatta", mixed_table("vandatta", 3), table, fixed_seats=True)
    assert Referee(match, whims=0.5).follow(range(60)).kinds["stack aces"] > 5


def test_the_lead_of_a_play_out_is_positive_for_whoever_collects():
    def play(view):
        _, leads = view.play_out([greedy.play(view)], 1)
        if view.hand_size(view.seat) == 1 and view.regular(view.playable):
            found.append(leads[0])
        return greedy.play(view)

    found, game = [], find_game("vandatta")
    with plain_python():
        players = line_up(game, [play, "greedy"], debug=True)
        rules = game.rulebook.resolve(None, "scoring=collect rounds=1 hand_size=2", players=2)
        Match(rules, players, seed=1).play(range(3))
    assert found
    assert min(found) > 0
