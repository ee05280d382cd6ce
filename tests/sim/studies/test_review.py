"""Judging moves: hidden cards shape nothing, blunders are found, and noise is not a mistake."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.sim.engine.matches import match_of
from tests.sim.positions.plain_positions import settled
from vandsim.api._advice import judge_for
from vandsim.reports.play.review import hint, told, warning
from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.lane import give_key
from vandsim.sim.engine.stepping import ASK, Tables
from vandsim.sim.games.vandtia.moves import lay
from vandsim.sim.studies import review
from vandsim.sim.studies.review import Judge, MoveMade


@pytest.fixture(autouse=True)
def _few_play_outs(monkeypatch):
    monkeypatch.setattr(review, "EFFORT", 10_000)


def quick_judge(match):
    """One who needs no network."""
    return Judge(match.rules, match.players, [match.players[1]] * len(match.players), "win")


def judged_game(game, rules="", number=0, first="random", most=500):
    """A judge, and the moves of seat 0 in a game, and its outcomes."""
    match = match_of(game, f"{first} casual", rules, fixed_seats=True)
    tables, moves = Tables(match, 1, [0]), []
    tables.deal([number])
    while not tables.over[0] and len(moves) < most:
        moves.append(MoveMade(tables.table(0), int(tables.apply([ASK])[0])))
    return quick_judge(match), moves, tables.outcomes


def dealt_again(game, table):
    other, lineup = snapshot(table), match_of(game, "casual casual").lineup()
    give_key(other, 12345)
    lineup.cache.mechanics.redeal_unseen(other, lineup.rules)
    return other


def rated(strategies="casual casual", aim="win", **details):
    position, rules = settled("vandtia", **details)
    match = replace(match_of("vandtia", strategies, players=rules.players), rules=rules)
    table = position.facts.table()
    if not position.facts.stock and rules.players == 2:
        table.burnt += match.lineup().cache.mechanics.view(table, match.lineup().rules).unseen
    else:
        table.dealt = 52
    return replace(quick_judge(match), aim=aim).rate(table)


@pytest.mark.parametrize("game", ["vandtia", "vandatta"])
def test_hidden_cards_shape_neither_hints_nor_warnings_on_any_thread(game):
    judge, moves, _ = judged_game(game)
    moves = moves[:18:3] + moves[-3:]

    def all_that_is_said(made):
        rating = judge.rate(made.table)
        return hint(rating), warning(rating, made.move)

    others = [MoveMade(dealt_again(game, table), move) for table, move in moves]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(all_that_is_said, others)) == list(map(all_that_is_said, moves))
    assert sum(a.table.hand[1] != b.table.hand[1] for a, b in zip(moves, others, strict=True)) >= 4


def test_a_review_shows_the_costliest_mistakes_in_full_and_no_total(monkeypatch):
    monkeypatch.setattr(review, "EFFORT", 150_000)
    judge, moves, outcomes = judged_game("vandtia")
    found = judge.review(0, moves, outcomes)
    costs = [mistake.cost.value for mistake in found.mistakes]
    assert len(costs) > 1
    assert costs == sorted(costs, reverse=True)
    words = told(found)
    assert words.summary.startswith(f"Clear mistakes: {len(costs)} in {found.decisions} decisions")
    assert all(each.reason and len(each.position) >= 3 for each in words.mistakes)
    assert not re.search("luck|in all", str(words.lines()), re.IGNORECASE)


def test_moves_that_differ_only_by_chance_are_no_mistakes():
    """Two 4s lie in either order, in the same hand each time, with the suits otherwise alike."""
    position, _ = settled("vandatta", hand="4s 4d 9c Kc", top="4h", opponent_hand_size=5)
    judge, table = quick_judge(match_of("vandatta", "casual casual")), position.facts.as_seen()
    table.stock_size, verdicts = position.facts.stock, []
    for table.turns in range(20):
        rating = judge.rate(table)
        stacks = [move for move in rating.moves if (move >> 8 & 15).bit_count() == 2]
        if rating.moves[rating.order[0]] in stacks:
            verdicts += [rating.verdict(move) for move in stacks]
    assert len(verdicts) >= 10
    assert not any(verdict.is_mistake(review.REVIEW_THRESHOLD) for verdict in verdicts)


def test_a_hint_in_a_very_long_game_keeps_to_its_budget_and_to_the_round():
    judge, moves, _ = judged_game("vandatta", "rounds=999", most=1)
    rating = judge.rate(moves[0].table)
    turns = sum(heat.counts.sums["turns"][0] for heat in rating.standings.heats)
    assert turns < 2 * review.EFFORT * 16
    assert "this round" in hint(rating).heading


def test_the_judge_plays_against_those_who_are_seated():
    judge = judge_for(match_of("vandtia", "lowest beginner search casual:head_start=1", "shithead"))
    assert [each.name for each in judge.seated] == ["lowest", "beginner", "skilled", "casual"]
    assert [each.head_start for each in judge.players] == [0, 0, 0, 1]
    assert judge.aim == "not-last"
    table = judged_game("vandtia", most=1)[1][0].table
    chances = [
        replace(quick_judge(match), players=[match.players[0]] * 2).rate(table).standings.chance(0)
        for match in (match_of("vandtia", f"casual {other}") for other in ("random", "casual"))
    ]
    assert chances[0].value > chances[1].value + 0.15


def test_the_coach_calls_a_sure_way_out_certain():
    others = ["+1 / - / 0", "+5 / - / 3", "+5 / - / 3"]
    rating = rated(you="10 10 J J J A A A A / - / 0", top=2, opponent=others)
    assert hint(rating).moves[0][1:3] == ("lay A A A A", "certain")
    assert warning(rating, lay(11)).text.endswith("This is certain: lay A A A A.")


def test_the_coach_turns_to_not_last_when_somebody_is_out():
    others = ["- / - / 0", "+2 / - / 1", "+2 / - / 1"]
    rating = rated(you="4 9 / - / 1", top=3, opponent=others, rules="shithead")
    assert hint(rating).heading.startswith("Winning is out of reach")
    assert rating.standings.aim == "not-last"


@pytest.mark.parametrize(
    ("hand", "top", "theirs", "best", "worse"),
    [("2 5 6 10", "5", "4 9", lay(5), lay(10)), ("2 2 6", "2", "6 9", lay(6), lay(2, 2))],
)
def test_a_small_endgame_is_judged_exactly(hand, top, theirs, best, worse):
    rating = rated(you=f"{hand} / - / 0", top=top, opponent=f"{theirs} / - / 0")
    assert rating.exact[rating.moves.index(best)] == 1
    assert hint(rating).moves[0].chance == "100%"
    assert rating.verdict(worse).cost == (1, 0)
