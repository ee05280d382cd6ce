"""Everyday names, and rounded figures that add up."""

import numpy as np
import pytest

from tests.reports.made_up import made_up_result
from vandsim.reports.layout.names import player_name, player_names, seat_name
from vandsim.reports.layout.wording import PERCENT
from vandsim.sim.games.registry import game_names
from vandsim.sim.text.language import in_language
from vandsim.strategies import built_in


@pytest.mark.parametrize("label", sorted({name for g in game_names() for name in built_in(g)}))
def test_every_built_in_strategy_has_a_name_in_each_language(label):
    english = player_name(label)
    with in_language("sv"):
        assert english.phrase.startswith("the ")
        assert label not in player_name(label).phrase


def test_players_are_told_apart():
    labels = ["casual", "casual", "beginner:head_start=2", "lowest:mistakes=0.2", "bots/a.py:x=1"]
    assert [each.title for each in player_names(labels)] == [
        "Casual player 1",
        "Casual player 2",
        "Beginner with a head start of 2",
        "Lowest-card player with 20% slips",
        "a.py:x=1",
    ]
    assert len(set(player_names(["expert:a=1", "expert:a=2", "x/a.py", "y/a.py"]))) == 4


@pytest.mark.parametrize("players", range(2, 11))
def test_seats_are_told_apart(players):
    names = [seat_name(seat, players) for seat in range(players)]
    assert (names[0], names[-1], len(set(names))) == ("the dealer's left", "the dealer", players)


def number(text):
    return float(text.rstrip("%"))


def test_rounded_parts_add_up_and_stay_within_a_step():
    random = np.random.default_rng(1)
    for size in [*range(2, 11)] * 20:
        shares = random.dirichlet([1] * size).tolist()
        shown = [number(each) for each in PERCENT.parts(shares)]
        assert sum(shown) == pytest.approx(100)
        assert shown == pytest.approx([100 * each for each in shares], abs=0.1)


def test_a_gap_is_that_of_the_rounded_figures():
    assert PERCENT.gap(0.1004, 0.2006) == pytest.approx(0.101)


@pytest.mark.parametrize("seed", range(5))
def test_the_shares_in_a_report_add_up(seed):
    tables = {
        each.name: each for each in made_up_result("abcdefg", deals=37, seed=seed).report().tables
    }
    for column in tables["players"].shown(with_codes=False)[1:3]:
        assert sum(number(each.text) for each in column.cells) == pytest.approx(100)
    for row in zip(*(column.cells for column in tables["places"].shown()[1:]), strict=True):
        assert sum(number(each.text) for each in row) == pytest.approx(100)
