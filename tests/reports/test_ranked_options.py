"""Ties between options, on counts that are made by hand."""

from dataclasses import replace

import numpy as np
import pytest

from tests.reports.made_up import made_up_result
from vandsim.reports.advice.advise import AdviceResult
from vandsim.reports.statistics.ranking import Ranking
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE


def advice(lost, options, chosen=None):
    """Of 200 deals, option 0 wins the first 100 + `lost`, and every other option the rest."""
    wins = np.zeros((200, options), np.int64)
    wins[:100, 0] = wins[100 + lost :, 1:] = SHARE
    wins[100 : 100 + lost, 0] = SHARE
    counts = Counts(200)
    counts.add_sum("win", wins.sum(axis=0))
    counts.add_sum("win_products", wins.T @ wins)
    counts.add_sum("unfinished", np.zeros(options, np.int64))
    counts.add_sum("not-last", counts.sums["win"])
    counts.add_sum("not-last_products", counts.sums["win_products"])
    moves = [{"text": f"move {n}", "phrase": [f"move {n}"]} for n in range(options)]
    findings = {"chosen": chosen, "finalists": [], "moves": moves, "summary": [], "assumptions": []}
    record = made_up_result(deals=1).record
    settings = {"aim": "win", "position": {}}
    return AdviceResult(
        replace(record, counts={"all": counts}, findings=findings, settings=settings)
    )


def test_a_tie_is_in_the_headline():
    assert "It ties with “move 1”" in advice(lost=2, options=2).headline
    assert "It ties with 19 other moves" in advice(lost=2, options=20).headline
    assert "That is 40.0 games in 100 better than “move 1”" in advice(lost=40, options=2).headline


def test_a_tie_whose_gap_excludes_zero_is_explained():
    narrow = advice(lost=16, options=20)
    assert all(option.gap.high < 0 for option in narrow.ranking.ties)
    assert len(narrow.ranking.ties) == 19
    assert "can still be a tie" in str(narrow)
    assert "can still be a tie" not in str(advice(lost=2, options=20))


def test_the_way_to_part_ties_fits_how_the_run_was_sized():
    assert "More games may part" in str(advice(2, 2))
    assert "--precision may part" in str(advice(2, 2, chosen=0))


@pytest.mark.parametrize(("mean", "shown"), [(SHARE + 3, 1), (SHARE, 1), (0, 0), (-3, 0)])
def test_a_rate_that_luck_takes_past_certainty_is_still_a_rate(mean, shown):
    wins, counts = np.array([[mean - 500], [mean + 500]] * 100), Counts(200)
    counts.add_sum("win", wins.sum(axis=0))
    counts.add_sum("win_products", wins.T @ wins)
    counts.add_sum("unfinished", [0])
    counts.add_sum("luck_judged", 200)
    rate = Ranking({"all": counts}, {"chosen": None, "finalists": []}).best.rate
    assert rate.value == shown
    assert 0 <= rate.low < rate.high <= 1
    assert rate.high - rate.low == pytest.approx(0.034, abs=0.002)
