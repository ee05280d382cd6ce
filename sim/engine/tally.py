"""From the outcomes of games to counts, with each deal's rotations taken together as one sample."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    Address,
    address_of_array,
    moved,
    read_word,
    wrapping_multiply,
    write_word,
)
from vandsim.sim.compiler.structs import (
    Layout,
    PerSeat,
    Struct,
    address_of,
    in_registers,
    struct_at,
    write_back,
)
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.kernels import OnCompile, kernel_cache, quietly
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.outcomes import Column, Outcome, Outcomes, last_of, share_of, win_of
from vandsim.sim.engine.seating import entry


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


BINS = 1024
"""Lengths and scores below this are counted by the kernel, and the rare others by numpy."""


class Measures(Struct):
    """One deal, summed over its games. Nothing in it is negative."""

    starter_wins: int
    turns: int
    unfinished: int
    first_counter: int
    second_counter: int
    wins: PerSeat
    lasts: PerSeat
    scores: PerSeat
    seat_wins: PerSeat
    """The only one that goes by seat, and not by player of the line-up."""


class TallyJob(Struct):
    """What the kernel is to add up, the addresses of its tables, and the games that stood out."""

    outcomes: Address
    deals: int
    copies: int
    measures: Address
    moments: Address
    """For each word of `Measures`: its sum over the deals, and the sum of its squares."""
    places: Address
    histograms: Address

    ceiling: int
    """No measure of a deal is above this, which shows whether the squares may have overflowed."""
    most_turns: int
    longest: int
    first_unfinished: int


TALLY_JOB = Layout(TallyJob, seats=0)


@functools.cache
def measure_names(seats: int) -> list[str]:
    """The name in `Counts` of each word of `Measures`."""
    return [
        "events" if name.endswith("_counter") else name
        for name, (kind, _) in Layout(Measures, seats).fields.items()
        for _ in range(seats if kind is PerSeat else 1)
    ]


def tally_kernel(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    outcome_layout, outcome_bytes = layouts.outcome, layouts.outcome.size
    measures_layout = Layout(Measures, outcome_layout.seats)
    words = measures_layout.words

    def add_up(address: Address, _: int, __: int) -> int:
        job = in_registers(struct_at(TALLY_JOB, address, 0))
        job.first_unfinished = job.deals * job.copies
        for deal in range(job.deals):
            row = moved(job.measures, 8 * words * deal)
            for word in range(words):
                write_word(row, word, 0)
            for game in range(deal * job.copies, (deal + 1) * job.copies):
                outcome = struct_at(outcome_layout, moved(job.outcomes, game * outcome_bytes), 0)
                _add_measures(struct_at(measures_layout, row, 0), outcome)
                _add_frequencies(job.places, job.histograms, outcome)
                _note_if_notable(job, game, outcome)
            for word in range(words):
                _add_moments(job, word, read_word(row, word))
        write_back(struct_at(TALLY_JOB, address, 0), job)
        return 0

    return add_up


def _add(address: Address, index: int, amount: int) -> None:
    write_word(address, index, read_word(address, index) + amount)


def _add_measures(deal: Measures, outcome: Outcome) -> None:
    deal.turns += outcome.turns
    deal.unfinished += 1 - outcome.finished
    deal.first_counter += outcome.first_counter
    deal.second_counter += outcome.second_counter
    deal.starter_wins += win_of(outcome, entry(outcome.players, outcome.starter))
    for player in range(outcome.seats):
        deal.wins[player] += win_of(outcome, player)
        deal.lasts[player] += last_of(outcome, player)
        deal.scores[player] += outcome.score[player] * outcome.finished
        deal.seat_wins[player] += win_of(outcome, entry(outcome.players, player))


def _add_frequencies(places: Address, histograms: Address, outcome: Outcome) -> None:
    _add(histograms, min(outcome.turns, BINS), 1)
    for player in range(outcome.seats):
        bin_at = (player + 1) * (BINS + 1) + min(outcome.score[player], BINS)
        _add(histograms, bin_at, outcome.finished)
        # A run of tied places is marked at both ends, and filled in afterwards.
        first = player * (outcome.seats + 1) + outcome.ahead[player]
        share = share_of(outcome, player)
        _add(places, first, share)
        _add(places, first + outcome.level[player], -share)


def _note_if_notable(job: TallyJob, game: int, outcome: Outcome) -> None:
    if outcome.turns > job.most_turns:
        job.most_turns, job.longest = outcome.turns, game
    if not outcome.finished:
        job.first_unfinished = min(job.first_unfinished, game)


def _add_moments(job: TallyJob, word: int, value: int) -> None:
    _add(job.moments, 2 * word, value)
    _add(job.moments, 2 * word + 1, wrapping_multiply(value, value))
    job.ceiling |= value
