"""Judging moves: hidden cards shape nothing, blunders are found, and noise is not a mistake."""

import numpy as np
import pytest

from tests.sim.engine.matches import match_of
from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.lane import give_key
from vandsim.sim.engine.stepping import ASK, Tables
from vandsim.sim.games.dialogue import dialogue_for
from vandsim.sim.games.registry import find_game
from vandsim.sim.positions.position import position_from
from vandsim.sim.positions.reading import read_position
from vandsim.sim.studies import review
from vandsim.sim.studies.review import Judge, MoveMade
from vandsim.strategies.vandtia import lay


@pytest.fixture(autouse=True)
def _few_play_outs(monkeypatch):
    monkeypatch.setattr(review, "EFFORT", 40_000)
    monkeypatch.setattr(review, "REVIEW_EFFORT", 400_000)


def judged_game(game, seats=2, number=0, first="random"):
    """A judge, and the moves of seat 0 in a game, and its outcomes."""
    names = " ".join([first, *[find_game(game).reference] * (seats - 1)])
    match = match_of(game, names, fixed_seats=True)
    tables, moves = Tables(match, 1, [0]), []
    tables.deal([number])
    while not tables.over[0]:
        moves.append(MoveMade(tables.table(0), int(tables.apply([ASK])[0])))
    return Judge(match.rules, match.players[1]), moves, tables.outcomes


def dealt_again(judge, table):
    other, lineup = snapshot(table), judge.match.lineup()
    give_key(other, 12345)
    lineup.cache.mechanics.redeal_unseen(other, lineup.rules)
    return other


@pytest.mark.parametrize("game", ["vandtia", "vandatta"])
def test_hidden_cards_shape_neither_hints_nor_verdicts_nor_what_is_shown(game):
    judge, moves, _ = judged_game(game, seats=3)
    rules, other_hands = judge.match.lineup().rules, 0

    def all_that_is_said(table, move):
        dialogue = dialogue_for(game, table, rules)
        shown = [*map(dialogue.holding, range(3)), dialogue.middle(), dialogue.question()]
        return (
            shown,
            dialogue.answers(),
            judge.hint(table),
            judge.verdict(MoveMade(table, move))[1:],
        )

    for table, move in moves[:24:3]:
        other = dealt_again(judge, table)
        other_hands += other.hand[1] != table.hand[1]
        assert all_that_is_said(other, move) == all_that_is_said(table, move)
    assert other_hands >= 4


def test_hidden_cards_do_not_shape_an_exact_hint():
    solved = 0
    for number in range(1, 4):
        judge, moves, _ = judged_game("vandtia", number=number, first="lowest")
        for table, _ in moves[-4:]:
            hint = judge.hint(table)
            assert judge.hint(dealt_again(judge, table)) == hint
            solved += hint[0].is_exact
    assert solved


def test_the_cores_do_not_change_a_hint(monkeypatch):
    judge, moves, _ = judged_game("vandtia")
    hints = []
    for cores in (1, 3):
        monkeypatch.setattr(review, "usable_cores", lambda cores=cores: cores)
        hints.append(judge.hint(moves[0].table))
    assert hints[0] == hints[1]


def test_random_play_is_found_costly_and_the_costs_hold_on_other_deals(monkeypatch):
    monkeypatch.setattr(review, "EFFORT", 400_000)
    monkeypatch.setattr(review, "REVIEW_EFFORT", 4_000_000)
    judge, moves, outcomes = judged_game("vandtia")
    found = judge.review(0, moves, outcomes)
    assert found.cost.is_clear
    assert found.result == outcomes.wins(0)[0] / 2520
    assert found.even_chance - found.cost.value + found.luck == pytest.approx(found.result)
    costs = [mistake.cost.value for mistake in found.mistakes]
    assert costs == sorted(costs, reverse=True)
    monkeypatch.setattr(review, "FIRST_FRESH_DEAL", 2 * 10**9)
    worst = next(mistake for mistake in found.mistakes if not mistake.is_exact)
    again = review._Decision(judge, worst.made.table, 0).verdict(worst.made, worst.better, 400_000)
    assert again.cost.value == pytest.approx(worst.cost.value, abs=4 * worst.cost.error)


def test_moves_that_differ_only_by_chance_are_no_mistakes(monkeypatch):
    judge, moves, outcomes = judged_game("vandtia")
    noise = np.random.default_rng(1)

    def coin_tosses(self, moves, deals):
        return noise.integers(0, 2, (len(deals), len(moves))).astype(float)

    monkeypatch.setattr(review._Decision, "_play", coin_tosses)
    found = judge.review(0, moves[:1] * 120, outcomes)
    assert found.decisions == 120
    assert len(found.mistakes) <= 1
    assert abs(found.cost.value) < 3 * found.cost.error
    on_the_choosing_deals = [
        max(ranking.values()) - ranking[moves[0].move]
        for ranking in (
            review._Decision(judge, moves[0].table, 0).ranking(4000) for _ in range(100)
        )
    ]
    assert sum(on_the_choosing_deals) > 3 * found.cost.error


def test_the_aim_is_not_to_be_last_where_play_goes_on():
    aims = [
        Judge(match_of("vandtia", "lowest", "goal=last_left", players=seats).rules, None).aim
        for seats in (2, 3)
    ]
    assert aims == ["win", "not-last"]


@pytest.mark.parametrize(
    ("hand", "top", "theirs", "best", "worse"),
    [("2 5 6 10", "5", "4 9", lay(5), lay(10)), ("2 2 6", "2", "6 9", lay(6), lay(2, 2))],
)
def test_a_small_endgame_is_judged_exactly(hand, top, theirs, best, worse):
    match = match_of("vandtia", "lowest lowest")
    facts = {"hand": hand, "top": top, "face_up": "none", "hidden": 0, "stock": 0}
    facts |= {"opponent_known": [theirs], "opponent_hand_size": [2]}
    facts |= {"opponent_face_up": ["none"], "opponent_hidden": [0]}
    position = position_from(read_position(find_game("vandtia"), None, facts), match.rules)
    table, judge = position.facts.table(), Judge(match.rules, match.players[0])
    table.burnt += judge.view(table).unseen
    assert judge.hint(table)[0] == (best, (1, 0), (0, 0), True)
    assert judge.verdict(MoveMade(table, worse))[1:] == (best, (1, 0), True)
