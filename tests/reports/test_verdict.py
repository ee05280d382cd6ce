import re

import pytest

from tests.reports.made_up import made_up_result
from vandsim.reports.simulate.notable import limit_reached
from vandsim.sim.games.registry import find_game


@pytest.mark.parametrize(
    ("names", "strengths", "stuck", "start"),
    [
        ("ab", [1, 2], 0, "b wins most often: 6"),
        ("ab", [1, 2], 0.1, "b wins most often: 5"),
        ("ab", [1, 2], 0.3, "No verdict: the unfinished games could overturn the lead of b (4"),
        ("ab", [1, 1], 0, "No clear winner: "),
        ("abc", [3, 1, 3], 0, "No clear winner: "),
        ("abab", [2, 1, 2, 1], 0, "a wins most often: 3"),
        ("ab", [1, 2], 1, "No verdict: not one game finished."),
        ("aa", [1, 1], 0, "Starting makes no detectable difference."),
        ("aa", [1, 1], 0.2, "No verdict on starting"),
    ],
)
def test_the_headline_claims_only_what_is_shown(names, strengths, stuck, start):
    assert made_up_result(list(names), strengths, stuck=stuck).headline.startswith(start)


def test_equals_are_rarely_given_a_winner():
    results = [made_up_result(["a", "b"], [1, 1], deals=100, seed=seed) for seed in range(300)]
    assert 5 <= sum("most often" in result.headline for result in results) <= 25


@pytest.mark.parametrize(("stuck", "warned"), [(0.005, False), (0.02, True)])
def test_more_than_one_percent_unfinished_is_a_warning_everywhere(stuck, warned):
    result = made_up_result(stuck=stuck)
    for shown in (str(result), repr(result), result._repr_html_(), str(result.to_json())):
        assert ("stopped unfinished" in shown) is warned


def test_unfinished_games_put_no_seat_at_a_disadvantage():
    assert made_up_result(stuck=0.3).seats["advantage"].sum() == pytest.approx(0)


@pytest.mark.parametrize(
    ("game", "rule", "longest", "limits"),
    [
        ("vandtia", "turn_limit=60", 60, ["60 turns"]),
        ("vandatta", "", 1050, ["1,000 turns"]),
        ("vandatta", "out_at=100", 1400, ["1,000 turns"]),
        ("vandatta", "out_at=1000000", 30_000, ["1,000 rounds"]),
        ("vandatta", "target=1000000", 30_000, ["1,000 rounds"]),
        ("vandatta", "out_at=20000 turn_limit=100000", 30_000, ["1,000 rounds"]),
        ("vandatta", "out_at=1000000 turn_limit=5", 5, ["5 turns"]),
        ("vandatta", "out_at=20000", 30_000, ["1,000 rounds", "1,000 turns"]),
    ],
)
def test_the_limit_that_stopped_the_games_is_named(game, rule, longest, limits):
    rules = find_game(game).rulebook.resolve(None, rule.split(), players=2)
    assert re.findall(r"[\d,]+ (?:turns|rounds)", limit_reached(rules, longest)) == limits
