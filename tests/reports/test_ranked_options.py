"""Ties between options, on counts that are made by hand."""

import numpy as np

from vandsim.reports.options import Ranking
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE


def ranking(lost, options, chosen=None):
    """Of 200 deals, option 0 wins the first 100 + `lost`, and every other option the rest."""
    wins = np.zeros((200, options), np.int64)
    wins[:100, 0] = wins[100 + lost :, 1:] = SHARE
    wins[100 : 100 + lost, 0] = SHARE
    counts = Counts(200)
    counts.add_sum("win", wins.sum(axis=0))
    counts.add_sum("win_products", wins.T @ wins)
    counts.add_sum("unfinished", np.zeros(options, np.int64))
    return Ranking({"all": counts}, {"chosen": chosen, "finalists": []})


def test_a_tie_whose_gap_excludes_zero_is_explained():
    narrow = ranking(lost=16, options=20)
    assert all(option.gap.high < 0 for option in narrow.ties)
    assert len(narrow.ties) == 19
    assert "can still be a tie" in narrow.table([], [[]] * 20).footnote
    assert "can still be a tie" not in ranking(lost=2, options=20).table([], [[]] * 20).footnote


def test_the_way_to_part_ties_fits_how_the_run_was_sized():
    assert ranking(2, 2).tie_breaker.startswith("More games")
    assert "--precision" in ranking(2, 2, chosen=0).tie_breaker
