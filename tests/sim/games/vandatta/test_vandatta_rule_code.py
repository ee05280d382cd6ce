"""A table's own `fits`, in the engine."""

from dataclasses import replace

import numpy as np
import pytest

from tests.sim.engine.matches import match_of, mixed_table, plain_python, rules_of
from tests.sim.games.referee import Referee
from tests.sim.positions.plain_positions import settled
from vandsim.sim.games.registry import find_game
from vandsim.sim.players.rule_code import RuleCode

IMPORTS = "from vandsim.strategies.vandatta import ACE, count, rank_of, size, suit_of\n"
RESTATED = """
def fits(table, card, usual):
    if rank_of(table.top) == ACE and rank_of(card) == ACE:
        return False
    return usual or rank_of(table.top) == table.rules.wild == rank_of(card)
"""
"""The same as ace_on_ace=false eight_on_eight=true."""
ODD = """
def fits(table, card, usual):
    if (card + size(table.pile) + table.suit + table.called_rank) % 5 == 0:
        return not usual
    return usual or count(table.pile, rank_of(card)) == 2
"""
BUSY = "eight_calls=card draw_two=2,9 after_debt=play ace_follow=required rounds=1 turn_limit=80"


@pytest.fixture
def code(tmp_path):
    def read(text):
        (tmp_path / "ours.py").write_text(IMPORTS + text)
        return RuleCode.read(find_game("vandatta"), tmp_path / "ours.py")

    return read


def under(code, match):
    return replace(match, rules=replace(match.rules, code=code))


def test_code_that_restates_options_gives_their_games(code):
    """`attacker` goes by what the others were seen to lack, so that must agree too."""
    stated = match_of("vandatta", "attacker greedy", "ace_on_ace=false eight_on_eight=true")
    standard = match_of("vandatta", "attacker greedy")
    games = under(code(RESTATED), standard).play(range(500)).rows
    assert np.array_equal(games, stated.play(range(500)).rows)
    assert not np.array_equal(games, standard.play(range(500)).rows)


def test_a_player_who_looks_ahead_is_told_what_the_code_lets_fit(code):
    with plain_python():
        stated = match_of("vandatta", "expert greedy", "ace_on_ace=false eight_on_eight=true")
        coded = under(code(RESTATED), match_of("vandatta", "expert greedy"))
        assert np.array_equal(coded.play(range(2)).rows, stated.play(range(2)).rows)


@pytest.mark.parametrize("rules", [BUSY, "after_draw=any_card hand_size=10 rounds=1 turn_limit=80"])
def test_any_code_agrees_with_the_plain_rules(code, rules):
    with plain_python():
        match = match_of("vandatta", mixed_table("vandatta", 3), rules, fixed_seats=True)
        assert Referee(under(code(ODD), match)).follow(range(4)).decisions > 50


@pytest.mark.parametrize("name", ["attacker", "collector", "dumper", "hoarder", "spender"])
def test_built_in_strategies_play_legally_under_any_code(code, name):
    with plain_python():
        match = under(code(ODD), match_of("vandatta", f"{name} random", BUSY))
        assert match.play(range(1)).column("turns").min() > 0


def test_a_position_has_the_moves_that_the_code_allows(code):
    rules = replace(rules_of("vandatta", "", 2), code=code(RESTATED))
    position, _ = settled("vandatta", rules, hand="As 2h 3c", top="Ah")
    assert [move.text for move in position.moves] == ["lay 2♥", "draw a card"]
