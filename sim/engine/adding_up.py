"""The kernel behind `tally`: one pass over the outcomes of some deals."""

import functools

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import read_word, wrapping_multiply, write_word
from vandsim.sim.compiler.structs import (
    Layout,
    PerSeat,
    Struct,
    in_registers,
    struct_at,
    write_back,
)
from vandsim.sim.engine.mechanics import Mechanics, Shapes
from vandsim.sim.engine.outcomes import Outcome, last_of, share_of, win_of
from vandsim.sim.engine.seating import entry

BINS = 1024
"""Lengths and scores below this are counted by the kernel, and the rare others by numpy."""


class Measures(Struct):
    """One deal, summed over its games. Nothing in it is negative."""

    starter_wins: int
    turns: int
    unfinished: int
    first_events: int
    second_events: int
    wins: PerSeat
    lasts: PerSeat
    scores: PerSeat
    seat_wins: PerSeat
    """The only one that goes by seat, and not by player of the line-up."""


class Sheet(Struct):
    """What the kernel is to add up, the addresses of its tables, and the games that stood out."""

    outcomes: int
    deals: int
    copies: int
    measures: int
    moments: int
    """For each word of `Measures`: its sum over the deals, and the sum of its squares."""
    places: int
    histograms: int

    ceiling: int
    """No measure of a deal is above this, which shows whether the squares may have overflowed."""
    most_turns: int
    longest: int
    first_unfinished: int


SHEET = Layout(Sheet, seats=0)


@functools.cache
def measure_names(seats: int) -> list[str]:
    """The name in `Counts` of each word of `Measures`."""
    return [
        "events" if name.endswith("_events") else name
        for name, (kind, _) in Layout(Measures, seats).fields.items()
        for _ in range(seats if kind is PerSeat else 1)
    ]


def tally_kernel(mechanics: Mechanics, shapes: Shapes) -> KernelFunction:
    outcome_layout, outcome_bytes = shapes.outcome, shapes.outcome.size
    measures_layout = Layout(Measures, outcome_layout.seats)
    words = measures_layout.words

    def add_up(address: int, _: int, __: int) -> int:
        sheet = in_registers(struct_at(SHEET, address, 0))
        sheet.first_unfinished = sheet.deals * sheet.copies
        for deal in range(sheet.deals):
            row = sheet.measures + 8 * words * deal
            for word in range(words):
                write_word(row, word, 0)
            for game in range(deal * sheet.copies, (deal + 1) * sheet.copies):
                outcome = struct_at(outcome_layout, sheet.outcomes + game * outcome_bytes, 0)
                _add_measures(struct_at(measures_layout, row, 0), outcome)
                _add_frequencies(sheet.places, sheet.histograms, outcome)
                _note_if_notable(sheet, game, outcome)
            for word in range(words):
                _add_moments(sheet, word, read_word(row, word))
        write_back(struct_at(SHEET, address, 0), sheet)
        return 0

    return add_up


def _add(address: int, index: int, amount: int) -> None:
    write_word(address, index, read_word(address, index) + amount)


def _add_measures(deal: Measures, outcome: Outcome) -> None:
    deal.turns += outcome.turns
    deal.unfinished += 1 - outcome.finished
    deal.first_events += outcome.first_events
    deal.second_events += outcome.second_events
    deal.starter_wins += win_of(outcome, entry(outcome.players, outcome.starter))
    for player in range(outcome.seats):
        deal.wins[player] += win_of(outcome, player)
        deal.lasts[player] += last_of(outcome, player)
        deal.scores[player] += outcome.score[player] * outcome.finished
        deal.seat_wins[player] += win_of(outcome, entry(outcome.players, player))


def _add_frequencies(places: int, histograms: int, outcome: Outcome) -> None:
    _add(histograms, min(outcome.turns, BINS), 1)
    for player in range(outcome.seats):
        bin_at = (player + 1) * (BINS + 1) + min(outcome.score[player], BINS)
        _add(histograms, bin_at, outcome.finished)
        # A run of tied places is marked at both ends, and filled in afterwards.
        first = player * (outcome.seats + 1) + outcome.ahead[player]
        share = share_of(outcome, player)
        _add(places, first, share)
        _add(places, first + outcome.level[player], -share)


def _note_if_notable(sheet: Sheet, game: int, outcome: Outcome) -> None:
    if outcome.turns > sheet.most_turns:
        sheet.most_turns, sheet.longest = outcome.turns, game
    if not outcome.finished:
        sheet.first_unfinished = min(sheet.first_unfinished, game)


def _add_moments(sheet: Sheet, word: int, value: int) -> None:
    _add(sheet.moments, 2 * word, value)
    _add(sheet.moments, 2 * word + 1, wrapping_multiply(value, value))
    sheet.ceiling |= value
