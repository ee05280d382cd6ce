"""Vändåtta's built-in strategies: their moves in positions worked by hand, and their strength."""

import random

import pytest

from tests.sim.engine.matches import match_of, rules_of
from tests.sim.games.by_hand import ByHand
from vandsim.api.lineup import line_up
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandatta.cards import ANY_CARD, suit_mask
from vandsim.sim.games.vandatta.table import CALL, set_hand, set_pile
from vandsim.sim.games.vandatta.turns import begin_turn, fitting
from vandsim.sim.studies.simulate import Simulation
from vandsim.sim.text.cards import read_cards
from vandsim.strategies.vandatta import (
    CLUBS,
    DRAW,
    HEARTS,
    SPADES,
    Cards,
    _counting,
    attacker,
    card,
    cards_in,
    cards_laid,
    collector,
    dumper,
    expert,
    greedy,
    hoarder,
    lay_stack,
    lowest_card,
    of_rank,
    rank_count,
    rank_of,
    search,
    single,
    spender,
    suit_of,
    top_laid,
)

SEVEN_CARDS = "2C 3C 4D 6D JH QS KS"


def cards(text):
    return sum((single(card(*each)) for each in read_cards(text)), Cards(0, 0))


def move(text):
    """The last card named ends on top."""
    return lay_stack(cards(text), lowest_card(cards(text.split()[-1])))


def position(hand, top, other=SEVEN_CARDS, rules="", lacks=0, **fields):
    """Seat 0 is to move, at a table of two."""
    dealt = ByHand("vandatta", rules, 2)
    table = dealt.table
    set_hand(table, dealt.rules, 0, cards(hand))
    set_hand(table, dealt.rules, 1, cards(other))
    set_pile(table, dealt.rules, cards(top))
    table.top = lowest_card(cards(top))
    table.fits = fitting(dealt.rules, table.top, suit_of(table.top))
    table.lacks[1], table.fresh[1] = lacks, 0
    table.score[0] = fields.pop("total", 0)
    begin_turn(table, dealt.rules, 0)
    for name, value in fields.items():
        setattr(table, name, value)
    return dealt.view


def played(strategies, deals, rules=""):
    """The first player's win rate, and the number of unfinished games."""
    match = match_of("vandatta", strategies, rules, players=2)
    simulation = Simulation(match.rules, match.players, seed=2024)
    sums = simulation.play(range(deals), Control()).counts.sums
    return sums["wins"][0] / (SHARE * 2 * deals), sums["unfinished"][0]


@pytest.mark.parametrize(
    ("style", "hand", "expected"),
    [
        (greedy, "5H 8S AH", "AH"),
        (hoarder, "5H 8S AH", "5H"),
        (hoarder, "5S 8S", "8S"),
        (spender, "5H 8S AH", "AH"),
        (spender, "5H 8S", "8S"),
        (dumper, "5H 5S 8S AH", "8S"),
        (dumper, "5H 8S AH AS AD", "AH AD AS"),
    ],
)
def test_each_style_lays_what_it_is_known_for(style, hand, expected):
    assert cards_laid(style.play(position(hand, "9H"))) == cards(expected)


def test_dumper_follows_the_scoring_and_keeps_a_card_when_it_must():
    assert dumper.play(position("5H 8S", "9H", rules="points=5:50")) == move("5H")
    view = position("8H 8S", "9H", rules="last_special=forbidden")
    assert dumper.play(view) == move("8H")


@pytest.mark.parametrize("strategy", [attacker, expert])
@pytest.mark.parametrize(("suit", "expected"), [(CLUBS, "5H 5S 5C"), (SPADES, "5H 5C 5S")])
def test_the_suit_that_the_next_player_lacks_goes_on_top_or_is_called(strategy, suit, expected):
    known = {"other": "4D 6D", "lacks": suit_mask(suit)}
    assert strategy.play(position("5H 5C 5S 7C JS", "9H", **known)) == move(expected)
    assert strategy.call(position("7C JS", "8H", phase=CALL, **known)) == suit


def test_expert_saves_an_eight_until_the_other_player_is_nearly_out():
    assert expert.play(position("5H 7H 10C JD 8S", "9H")) in (move("5H"), move("7H"))
    assert expert.play(position("5H 7H 10C JD 8S", "9H", other="2C")) == move("8S")


def test_expert_clears_its_eights_before_its_last_rank():
    assert cards_laid(expert.play(position("6H 8S 8D", "9H"))) == cards("8S 8D")
    drawn = lowest_card(cards("8D"))
    view = position("6C 8S 8D", "9H", draws=1, drawn=drawn, playable=single(drawn).once)
    assert expert.play(view) == move("8D 8S")


@pytest.mark.parametrize(
    ("finished_rounds", "total", "expected"),
    [(0, 30, move("5H")), (1, 2, move("5H")), (1, 30, DRAW)],
)
def test_expert_does_not_go_out_to_lose_the_game(finished_rounds, total, expected):
    view = position("5H", "9H", other="2C 3C 4D", round=finished_rounds, total=total)
    assert expert.play(view) == expected


def test_after_a_reshuffle_the_cards_that_missed_it_are_known():
    recycled = ANY_CARD & ~cards("2C 3C").once
    view = position("5H", "9H", other="2C 3C", recycled=recycled)
    guess = _counting.guess_hand(view, 1)
    assert _counting.chance_of_none(guess, suit_mask(HEARTS)) == 1
    assert _counting.chance_of_none(guess, suit_mask(CLUBS)) < 0.1


def test_collector_draws_by_choice_only_while_that_can_pay():
    hand = "2H 3H 4C 5S 6S 7D 10D JC QC"
    assert collector.play(position(hand, "9H")) == DRAW
    assert collector.play(position(hand, "9H", other="2C")) != DRAW
    assert collector.play(position(hand, "9H", rules="stacking=off")) != DRAW
    assert collector.play(position(hand, "9H", turns=collector.PATIENCE)) != DRAW


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "decks=2 hand_size=10",
        "stacking=off",
        "last_special=forbidden after_draw=any_card",
        "wild=J",
    ],
)
def test_tops_and_the_moves_that_search_weighs_agree_with_the_legal_moves(rules):
    rng, stacks = random.Random(0), 0
    for key in range(6):
        dealt = ByHand("vandatta", f"{rules} turn_limit=40", 2, key).play()
        while dealt.result is None:
            view, legal = dealt.view, dealt.legal
            if dealt.table.phase != CALL:
                whole = {top_laid(each) for each in legal - {DRAW} if is_whole_rank(view, each)}
                assert set(cards_in(view.regular_tops)) == whole
                assert rank_count(view.hand) == len({*map(rank_of, cards_in(view.hand))})
                assert {*search.sensible_plays(view), expert.play(view)} <= legal
                stacks += bool(view.regular_tops - view.playable)
            dealt.play(rng.choice(sorted(legal)))
    assert bool(stacks) == (rules != "stacking=off")


def is_whole_rank(view, laying):
    laid, rank = cards_laid(laying), rank_of(top_laid(laying))
    return view.regular(laid) and (laid == of_rank(view.hand, rank) or not view.may_stack(rank))


def test_round_turns_start_again_with_each_round():
    dealt = ByHand("vandatta", "", 2).play()
    while not dealt.view.round:
        assert dealt.view.round_turns == dealt.view.turns
        dealt.play((greedy.call if dealt.table.phase == CALL else greedy.play)(dealt.view))
    assert dealt.view.round_turns < 3 < dealt.view.turns


@pytest.mark.parametrize(
    ("strategies", "deals", "at_least"),
    [
        ("expert greedy", 5000, 0.66),
        ("collector greedy", 2000, 0.89),
        ("collector expert", 2000, 0.75),
    ],
)
def test_strength_with_two_players(strategies, deals, at_least):
    assert played(strategies, deals)[0] > at_least


@pytest.mark.parametrize("strategy", ["expert", "collector"])
@pytest.mark.parametrize("preset", ["swedish", "crazy-eights"])
def test_counting_cards_pays_under_every_preset(strategy, preset):
    assert played(f"{strategy} greedy", 4000, preset)[0] > 0.52


@pytest.mark.parametrize(("strategy", "most_unfinished"), [("expert", 0), ("collector", 10)])
@pytest.mark.parametrize("rules", ["", "max_draws=unlimited", "empty_stock=pass", "points=8:1000"])
def test_two_of_a_kind_finish_their_games(strategy, most_unfinished, rules):
    """When one collector holds nearly the whole pack, the rules can force the other to cycle."""
    assert played(strategy, 1000, rules)[1] <= most_unfinished


def by_kind_of_card(view):
    """It knows only regular cards, aces and wild cards."""
    if view.regular_tops:
        top = lowest_card(view.regular_tops)
        return lay_stack(
            of_rank(view.hand, rank_of(top)) if view.may_stack(13) else single(top), top
        )
    specials = of_rank(view.playable, 14) + of_rank(view.playable, view.wild)
    return lay_stack(single(lowest_card(specials)), lowest_card(specials))


@pytest.mark.parametrize(
    "rules",
    [
        "mau-mau",
        "swedish wild=J hand_size=3",
        "ace_follow=required ace_then_out=false eight_calls=card voluntary_draw=false",
        "draw_two=2,3 after_debt=play skip=4 goal=last_left ace_follow=draw_one",
    ],
)
def test_a_strategy_that_knows_no_further_rule_still_plays_legally(rules):
    players = line_up(find_game("vandatta"), [by_kind_of_card], 2)
    outcomes = Match(rules_of("vandatta", rules, 2), players, seed=1).play(range(500))
    assert outcomes.column("finished").mean() > 0.9


def test_the_styles_follow_the_wild_rank():
    assert hoarder.play(position("8H JS", "9H", rules="wild=J")) == move("8H")
    assert spender.play(position("8H JS", "9H", rules="wild=J")) == move("JS")
    assert greedy.play(position("8H 8S JS", "9H", rules="wild=J")) == move("8H 8S")


def test_greedy_calls_the_rank_that_it_holds_most_of():
    assert greedy.call_rank(position("4C 4D KS AS AH AD", "8H")) == 4
    assert greedy.call_rank(position("AS", "KH", rules="wild=K")) == 12
