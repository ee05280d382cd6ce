import re

import pytest

from tests.reports.legibility import plainly_refused
from vandsim.sim.games.vandatta.options import RULEBOOK
from vandsim.sim.text.errors import InputError

RANKS = range(2, 15)


def rules(changes="", players=3, preset=None):
    return RULEBOOK.resolve(preset, changes, players=players)


def test_the_defaults():
    assert rules().values == {
        **dict.fromkeys(["voluntary_draw", "ace_plays_again", "ace_on_ace"], True),
        **dict.fromkeys(["eight_on_ace", "eight_on_eight", "ace_on_eight"], False),
        **{"decks": 1, "hand_size": 7, "max_draws": 3, "ace_draws": 1, "missed_call_penalty": 3},
        **{"after_draw": "drawn_card", "stacking": "all", "last_special": "draw_one"},
        **{"empty_stock": "reshuffle", "rounds": 3, "out_at": 0, "turn_limit": 1000},
        "points": dict.fromkeys(RANKS, 1) | {8: 10, 14: 5},
        **{"wild": 8, "lowest_rank": 2, "starter": "redraw_eight", "eight_calls": "suit"},
        **{"ace_follow": "free", "ace_then_out": True, "after_debt": "pass"},
        **dict.fromkeys(["skip", "reverse", "draw_two"], ()),
        **{"goal": "first_out", "scoring": "penalty", "target": 0},
    }


def test_the_swedish_preset():
    assert rules(preset="swedish").values == rules().values | {
        **{"out_at": 100, "last_special": "forbidden"},
        **{"ace_on_ace": False, "voluntary_draw": False},
        "points": dict(zip(RANKS, [5, 5, 5, 5, 5, 5, 25, 5, 10, 10, 10, 10, 15], strict=True)),
    }


def test_the_crazy_eights_preset():
    assert rules(preset="Crazy eights").values == rules().values | {
        **{"hand_size": 5, "stacking": "off", "ace_draws": 0, "ace_plays_again": False},
        **dict.fromkeys(["eight_on_ace", "eight_on_eight", "ace_on_eight"], True),
        **{"last_special": "allowed", "after_draw": "any_card", "rounds": 1},
        "points": dict(zip(RANKS, [2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10, 1], strict=True)),
    }


@pytest.mark.parametrize(
    ("changes", "players", "automatic"),
    [
        ("", 6, (1, 6, 1000)),
        ("", 7, (2, 7, 1000)),
        ("", 8, (2, 8, 20_000)),
        ("hand_size=8", 6, (2, 6, 1000)),
        ("lowest_rank=7 hand_size=9", 3, (1, 3, 1000)),
        ("lowest_rank=7 hand_size=8 starter=redraw_special", 3, (2, 3, 1000)),
        ("hand_size=5 rounds=2 turn_limit=1000", 9, (1, 2, 1000)),
    ],
)
def test_automatic_values_follow_the_table(changes, players, automatic):
    in_force = rules(changes, players=2).changed(players=players)
    assert (in_force["decks"], in_force["rounds"], in_force["turn_limit"]) == automatic


@pytest.mark.parametrize(
    ("changes", "players", "message"),
    [
        ("decks=1 hand_size=8", 6, "needs 48, but at most 47 .* Use decks=2, hand_size=7"),
        ("hand_size=10", 10, "needs 100, but at most 95 .* Use hand_size=9"),
        ("out_at=50 points=other:0", 3, "nobody could get there.* out_at=0"),
        ("target=50 lowest_rank=7 points=2:5,other:0", 3, "nobody could get there.* target=0"),
        ("decks=1 lowest_rank=7", 4, "needs 28, .* 27 .* lowest_rank=2, hand_size=6"),
        ("decks=1 hand_size=9 starter=redraw_special", 5, "43 .*special cards.* starter="),
        ("wild=2 lowest_rank=3", 3, "wild=2 or lowest_rank=3"),
        ("skip=8", 3, "skip=8 or wild=8"),
        ("reverse=A", 3, "the ace is special"),
        ("draw_two=X", 3, "no jokers"),
        ("skip=2,3 draw_two=2", 3, "skip=2,3 or draw_two=2"),
        ("scoring=collect out_at=9", 3, "scoring=collect or out_at=9"),
        ("scoring=collect goal=last_left", 3, "collect or goal=last_left"),
        ("target=5 out_at=9", 3, "target=5 or out_at=9"),
    ],
)
def test_impossible_rules_are_refused(changes, players, message):
    assert re.search(message, plainly_refused(lambda: rules(changes, players)))


@pytest.mark.parametrize(
    ("changes", "highest"), [("wild=A", "K"), ("wild=8,J", "K"), ("lowest_rank=8", "7")]
)
def test_a_rank_out_of_range_is_refused(changes, highest):
    with pytest.raises(InputError, match=f"one rank from 2 to {highest}"):
        rules(changes, 3)


@pytest.mark.parametrize(
    ("changes", "cure"),
    [
        ("rounds=5 out_at=100", "out_at=0"),
        ("rounds=3 out_at=100", "rounds=players"),
        ("after_draw=any_card voluntary_draw=false", "last_special=forbidden"),
        ("after_draw=any_card voluntary_draw=false", "ace_then_out=false"),
        ("rounds=5 target=100", "target=0"),
        ("points=other:2 goal=last_left", "goal=first_out"),
        ("max_draws=2 after_draw=pass", "after_draw=any_card"),
        ("ace_follow=required ace_plays_again=false", "ace_plays_again=true"),
        ("after_debt=play", "draw_two=2"),
        ("skip=2 lowest_rank=7", "skip=7"),
    ],
)
def test_an_option_without_effect_gets_one_warning(changes, cure):
    [warning] = rules(changes).warnings
    assert warning.startswith(f"{changes.split()[0]} has no effect: ")
    assert rules(changes).changed(cure).warnings == ()


def test_the_points_cannot_be_changed_from_outside():
    in_force = rules()
    in_force["points"][8] = 0
    assert in_force["points"][8] == 10


def test_the_sheet_follows_the_options():
    text = " ".join(line.text for line in rules("ace_draws=2", preset="swedish").sheet())
    assert "25 for an 8; 15 for an ace; 10 for a 10, jack, queen or king; 5 for any other" in text
    assert "everyone but the dealer draws 2 cards" in text
    assert "100 points or more" in text
    assert "3 rounds" not in text


def test_only_the_default_points_follow_the_wild_rank():
    assert rules().changed("wild=knekt")["points"] == dict.fromkeys(RANKS, 1) | {11: 10, 14: 5}
    assert rules("points=8:10,A:5,other:1 wild=J")["points"] == rules()["points"]


def test_the_sheet_names_the_wild_rank_in_force():
    lines = [line.text for line in rules("wild=J eight_calls=card starter=stands").sheet()]
    assert any("A jack does not fit on an ace." in line for line in lines)
    assert [line for line in lines if "8" in line or "{" in line] == []
