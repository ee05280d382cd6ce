"""The kernel that adds up the outcomes of games for `tally`."""

import functools

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    Address,
    moved,
    read_word,
    wrapping_multiply,
    write_word,
)
from vandsim.sim.compiler.structs import (
    Layout,
    PerSeat,
    Struct,
    in_registers,
    size_of,
    struct_at,
    write_back,
)
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.outcomes import Outcome, last_of, share_of, win_of
from vandsim.sim.engine.seating import entry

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
    outcome_layout = layouts.outcome
    measures_layout = Layout(Measures, outcome_layout.seats)

    def add_up(address: Address, _: int, __: int) -> int:
        job = in_registers(struct_at(TALLY_JOB, address, 0))
        words, outcome_bytes = size_of(measures_layout) // 8, size_of(outcome_layout)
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
