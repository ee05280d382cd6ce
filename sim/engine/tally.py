"""From the outcomes of games to counts, with each deal's rotations taken together as one sample."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vandsim.sim.compiler.primitives import (
    address_of_array,
)
from vandsim.sim.compiler.structs import (
    address_of,
)
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.kernels import OnCompile, kernel_cache, quietly
from vandsim.sim.engine.outcomes import Column, Outcomes
from vandsim.sim.engine.tally_kernel import BINS, TALLY_JOB, measure_names, tally_kernel


def prepare_tally(game: str, seats: int, on_compile: OnCompile = quietly) -> None:
    kernel_cache(game, seats).kernel(tally_kernel, on_compile)


@dataclass(frozen=True)
class Tallied:
    counts: Counts
    names: list[str]
    measures: Column
    """A row for each deal, with a column for each of `names`."""

    @cached_property
    def by_deal(self) -> dict[str, Column]:
        """For each measure, a row for each player, seat or event, and a column for each deal."""
        return dict(_by_name(self.names, np.ascontiguousarray(self.measures.T)))


def tally(game: str, outcomes: Outcomes) -> Tallied:
    seats, deals = outcomes.layout.seats, len(outcomes.deals)
    names = measure_names(seats)
    tables = {
        "outcomes": outcomes.rows,
        "measures": np.empty((deals, len(names)), np.int64),
        "moments": np.zeros((len(names), 2), np.int64),
        "places": np.zeros((seats, seats + 1), np.int64),
        "histograms": np.zeros((seats + 1, BINS + 1), np.int64),
    }
    addresses = {name: address_of_array(table) for name, table in tables.items()}
    job = TALLY_JOB.new(deals=deals, copies=outcomes.copies, **addresses)
    kernel_cache(game, seats).kernel(tally_kernel)(address_of(job))

    counts = Counts(deals)
    tallied = Tallied(counts, names, tables["measures"])
    for name, moments in _by_name(names, tables["moments"]):
        if _squares_fit(job.ceiling, deals):
            counts.add_sum(name, moments[:, 0])
            counts.add_sum(f"{name}_squared", moments[:, 1])
        else:
            add_moments(counts, name, tallied.by_deal[name])
    counts.add_sum("places", tables["places"].cumsum(axis=1)[:, :-1])
    _add_histograms(counts, outcomes, tables["histograms"])
    first = outcomes.deals.start * outcomes.copies
    counts.add_peak("longest", (job.most_turns, -(first + job.longest)))
    if counts.sums["unfinished"][0]:
        counts.add_peak("first_unfinished", (-(first + job.first_unfinished),))
    return tallied


def _by_name(names: list[str], rows: Column) -> Iterator[tuple[str, Column]]:
    for name in dict.fromkeys(names):
        yield name, rows[names.index(name) :][: names.count(name)]


def _squares_fit(largest: int, deals: int) -> bool:
    return largest**2 * deals < 2**63


def add_moments(counts: Counts, name: str, rows: Column) -> None:
    """Add the sum of each row of per-deal values, and the sum of its squares."""
    largest = max(int(rows.max(initial=0)), -int(rows.min(initial=0)))
    exact = rows if _squares_fit(largest, rows.shape[1]) else rows.astype(object)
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
