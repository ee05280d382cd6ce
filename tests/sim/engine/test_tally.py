"""The compiled tally against a plain count of the same games."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pytest

from tests.sim.engine.matches import match_of
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.engine.tally import add_moments, tally


def games_of(outcomes):
    players = range(outcomes.layout.seats)
    whole = ("turns", "finished", "starter", "first_counter", "second_counter")
    for number in range(len(outcomes.rows)):
        game = {name: int(outcomes.column(name)[number]) for name in whole}
        game["seating"] = [outcomes.players_in(seat)[number] for seat in players]
        game["scores"] = [int(outcomes.column("score", player)[number]) for player in players]
        game["ahead"] = [outcomes.column("ahead", player)[number] for player in players]
        yield game


def shares_of_places(game):
    """For each player and place. Those who tie split the places that they cover."""
    shares = np.zeros((len(game["ahead"]),) * 2, int)
    for player, ahead in enumerate(game["ahead"] if game["finished"] else ()):
        tied = game["ahead"].count(ahead)
        shares[player, ahead : ahead + tied] = SHARE // tied
    return shares


def measures(game):
    shares = shares_of_places(game)
    seat_wins = shares[game["seating"], 0]
    return {
        "wins": shares[:, 0],
        "lasts": shares[:, -1],
        "seat_wins": seat_wins,
        "starter_wins": [seat_wins[game["starter"]]],
        "scores": [score * game["finished"] for score in game["scores"]],
        "turns": [game["turns"]],
        "unfinished": [1 - game["finished"]],
        "events": [game["first_counter"], game["second_counter"]],
    }


def plain_count(outcomes):
    counts, games = Counts(len(outcomes.deals)), list(games_of(outcomes))
    by_deal = defaultdict(lambda: defaultdict(int))
    for number, game in enumerate(games, outcomes.deals.start * outcomes.copies):
        for name, values in measures(game).items():
            by_deal[name][number // outcomes.copies] += np.array(values)
        counts.add_sum("places", shares_of_places(game))
        counts.add_peak("longest", (game["turns"], -number))
        if not game["finished"]:
            counts.add_peak("first_unfinished", (-number,))
    for name, deals in by_deal.items():
        counts.add_sum(name, sum(deals.values()))
        counts.add_sum(f"{name}_squared", sum(values**2 for values in deals.values()))
    counts.add_histogram("turns", Counter(game["turns"] for game in games))
    for player in range(outcomes.layout.seats):
        scores = Counter(game["scores"][player] for game in games if game["finished"])
        counts.add_histogram(f"score_{player}", scores)
    return counts, {name: np.transpose(list(d.values())).tolist() for name, d in by_deal.items()}


def has_tied_winners(counts, outcomes):
    return any(game["ahead"].count(0) > 1 for game in games_of(outcomes))


def has_long_and_unfinished_games(counts, outcomes):
    return 1024 < sorted(counts.histograms["turns"])[-2] < 3000 and counts.sums["unfinished"][0]


def has_large_scores_and_unfinished_games(counts, outcomes):
    scores = counts.histograms["score_0"]
    return 1024 in scores and min(scores) < 1024 < max(scores) and counts.sums["unfinished"][0]


def has_no_finished_game(counts, outcomes):
    return not counts.histograms["score_0"]


@pytest.mark.parametrize(
    ("game", "strategies", "rules", "fixed_seats", "is_the_case"),
    [
        ("vandatta", "greedy random greedy random", "", False, has_tied_winners),
        ("vandtia", "random random", "turn_limit=3000", True, has_long_and_unfinished_games),
        (
            "vandatta",
            "greedy random greedy",
            "points=other:256 turn_limit=50",
            False,
            has_large_scores_and_unfinished_games,
        ),
        ("vandtia", "lowest random lowest", "turn_limit=5", False, has_no_finished_game),
    ],
)
def test_the_tally_is_a_plain_count(game, strategies, rules, fixed_seats, is_the_case):
    outcomes = match_of(game, strategies, rules, fixed_seats=fixed_seats).play(range(50, 300))
    (counts, by_deal), tallied = plain_count(outcomes), tally(game, outcomes)
    assert is_the_case(counts, outcomes)
    assert tallied.counts.to_json() == counts.to_json()
    assert {name: rows.tolist() for name, rows in tallied.by_deal.items()} == by_deal
    for player in range(outcomes.layout.seats):
        assert outcomes.by_deal(outcomes.wins(player)).sum(1).tolist() == by_deal["wins"][player]
        assert outcomes.by_deal(outcomes.lasts(player)).sum(1).tolist() == by_deal["lasts"][player]


def test_squares_too_large_for_a_word_stay_exact():
    counts = Counts()
    add_moments(counts, "gaps", np.array([[-(2**32), 2**31, 1]]))
    assert counts.sums["gaps_squared"].tolist() == [2**64 + 2**62 + 1]


def test_the_tally_stays_exact_where_its_kernel_overflows():
    outcomes = match_of("vandtia", "lowest lowest").play(range(10))
    outcomes.column("first_counter")[:] = 2**31
    sums = tally("vandtia", outcomes).counts.sums
    assert (sums["events"][0], sums["events_squared"][0]) == (10 * 2**32, 10 * 2**64)


RUNS, DEALS = 1000, 150


@pytest.mark.parametrize(
    ("game", "strategies"),
    [("vandtia", "lowest lowest:mistakes=0.02"), ("vandatta", "greedy greedy")],
)
def test_intervals_cover_at_their_stated_rate(game, strategies):
    """The truth comes from another seed, with 2,000 times the deals of a run."""

    def table(seed, deals):
        outcomes = replace(match, seed=seed).play(range(deals))
        return Tally(tally(game, outcomes).counts, strategies.split())

    def estimates(found):
        return found.rate("seat_wins"), found.rate("starter_wins"), found.mean("turns")

    match = match_of(game, strategies)
    truths = [estimate.value for estimate in estimates(table(RUNS, 2000 * DEALS))]
    covered, naive = np.zeros(3), 0
    for seed in range(RUNS):
        found = estimates(table(seed, DEALS))
        covered += [each.covers(truth) for each, truth in zip(found, truths, strict=True)]
        rate = found[0].value
        naive += abs(rate - truths[0]) < 1.96 * (rate * (1 - rate) / (2 * DEALS)) ** 0.5
    assert covered / RUNS == pytest.approx(0.95, abs=0.025)
    assert naive / RUNS < 0.9, "Counting games, not deals, should cover too seldom."
