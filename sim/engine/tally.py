"""From the outcomes of games to counts, with each deal's rotations taken together as one sample."""

from dataclasses import dataclass

import numpy as np

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import read_word, write_word
from vandsim.sim.compiler.structs import Layout, Struct, address_of, struct_at
from vandsim.sim.counts import Counts
from vandsim.sim.engine.mechanics import Mechanics, Shapes
from vandsim.sim.engine.outcomes import Column, Outcome, Outcomes, last_of, share_of, win_of
from vandsim.sim.engine.seating import entry
from vandsim.sim.engine.workshop import OnCompile, quietly, workshop

SINGLE = ("starter_wins", "turns", "unfinished", "events", "events")
PER_PLAYER = ("wins", "lasts", "scores", "seat_wins")
"""The measures of a deal, in the order of the rows that the kernel fills."""
STARTER_WINS, TURNS, UNFINISHED, FIRST_EVENTS, SECOND_EVENTS, FIRST_PER_PLAYER = range(6)
WINS, LASTS, SCORES, SEAT_WINS = range(4)
BINS = 1024
"""Lengths and scores below this are counted by the kernel, and the rare others by numpy."""


class Sheet(Struct):
    """What the kernel is to add up, and the addresses of its tables."""

    outcomes: int
    deals: int
    copies: int
    totals: int
    places: int
    histograms: int


SHEET = Layout(Sheet, seats=0)


def tally_kernel(mechanics: Mechanics, shapes: Shapes) -> KernelFunction:
    outcome_layout, outcome_bytes = shapes.outcome, shapes.outcome.size

    def add_up(address: int, _: int, __: int) -> int:
        sheet = struct_at(SHEET, address, 0)
        outcomes, deals, copies = sheet.outcomes, sheet.deals, sheet.copies
        totals, places, histograms = sheet.totals, sheet.places, sheet.histograms
        for deal in range(deals):
            for game in range(deal * copies, (deal + 1) * copies):
                outcome = struct_at(outcome_layout, outcomes + game * outcome_bytes, 0)
                _add_measures(totals + 8 * deal, deals, outcome)
                _add_frequencies(places, histograms, outcome)
        return 0

    return add_up


def _add(address: int, index: int, amount: int) -> None:
    write_word(address, index, read_word(address, index) + amount)


def _add_measures(column: int, deals: int, outcome: Outcome) -> None:
    _add(column, deals * STARTER_WINS, win_of(outcome, entry(outcome.players, outcome.starter)))
    _add(column, deals * TURNS, outcome.turns)
    _add(column, deals * UNFINISHED, 1 - outcome.finished)
    _add(column, deals * FIRST_EVENTS, outcome.first_events)
    _add(column, deals * SECOND_EVENTS, outcome.second_events)
    for player in range(outcome.seats):
        row, step = deals * (FIRST_PER_PLAYER + player), deals * outcome.seats
        _add(column, row + step * WINS, win_of(outcome, player))
        _add(column, row + step * LASTS, last_of(outcome, player))
        _add(column, row + step * SCORES, outcome.score[player] * outcome.finished)
        _add(column, row + step * SEAT_WINS, win_of(outcome, entry(outcome.players, player)))


def _add_frequencies(places: int, histograms: int, outcome: Outcome) -> None:
    _add(histograms, min(outcome.turns, BINS), 1)
    for player in range(outcome.seats):
        bin_at = (player + 1) * (BINS + 1) + min(outcome.score[player], BINS)
        _add(histograms, bin_at, outcome.finished)
        # A run of tied places is marked at both ends, and filled in afterwards.
        first = player * (outcome.seats + 1) + outcome.ahead[player]
        _add(places, first, share_of(outcome, player))
        _add(places, first + outcome.level[player], -share_of(outcome, player))


def prepare_tally(game: str, seats: int, on_compile: OnCompile = quietly) -> None:
    workshop(game, seats).kernel(tally_kernel, on_compile)


@dataclass(frozen=True)
class Tallied:
    counts: Counts
    by_deal: dict[str, Column]
    """For each measure, a row for each player, seat or event, and a column for each deal."""


def tally(game: str, outcomes: Outcomes) -> Tallied:
    seats, deals = outcomes.layout.seats, len(outcomes.deals)
    names = [*SINGLE, *(name for name in PER_PLAYER for _ in range(seats))]
    totals = np.zeros((len(names), deals), np.int64)
    places = np.zeros((seats, seats + 1), np.int64)
    histograms = np.zeros((seats + 1, BINS + 1), np.int64)
    tables = {
        "outcomes": outcomes.rows,
        "totals": totals,
        "places": places,
        "histograms": histograms,
    }
    addresses = {name: table.ctypes.data for name, table in tables.items()}
    sheet = SHEET.new(deals=deals, copies=outcomes.copies, **addresses)
    workshop(game, seats).kernel(tally_kernel)(address_of(sheet))

    counts = Counts(deals)
    by_deal = {
        name: totals[names.index(name) :][: names.count(name)] for name in dict.fromkeys(names)
    }
    for name, rows in by_deal.items():
        add_moments(counts, name, rows)
    counts.add_sum("places", places.cumsum(axis=1)[:, :-1])
    _add_histograms(counts, outcomes, histograms)
    _add_notable_games(counts, outcomes, is_any_unfinished=bool(counts.sums["unfinished"][0]))
    return Tallied(counts, by_deal)


def add_moments(counts: Counts, name: str, rows: Column) -> None:
    """Add the sum of each row of per-deal values, and the sum of its squares."""
    largest = max(int(rows.max(initial=0)), -int(rows.min(initial=0)))
    exact = rows if largest**2 * rows.shape[1] < 2**63 else rows.astype(object)
    counts.add_sum(name, exact.sum(axis=1))
    counts.add_sum(f"{name}_squared", [row @ row for row in exact])


def _add_histograms(counts: Counts, outcomes: Outcomes, histograms: Column) -> None:
    for index, bins in enumerate(histograms):
        values = np.flatnonzero(bins[:BINS])
        frequencies = dict(zip(values.tolist(), bins[values].tolist(), strict=True))
        if bins[BINS]:
            column = outcomes.column("turns")
            if index:
                column = outcomes.column("score", index - 1) * outcomes.column("finished")
            large, times = np.unique(column[column >= BINS], return_counts=True)
            frequencies.update(zip(large.tolist(), times.tolist(), strict=True))
        counts.add_histogram(f"score_{index - 1}" if index else "turns", frequencies)


def _add_notable_games(counts: Counts, outcomes: Outcomes, *, is_any_unfinished: bool) -> None:
    first, turns = outcomes.deals.start * outcomes.copies, outcomes.column("turns")
    longest = int(turns.argmax())
    counts.add_peak("longest", (int(turns[longest]), -(first + longest)))
    if is_any_unfinished:
        counts.add_peak("first_unfinished", (-(first + int(outcomes.column("finished").argmin())),))
