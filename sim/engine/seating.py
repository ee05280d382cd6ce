"""Lists of up to ten small numbers in one word: who sits where, and who follows whom."""

from vandsim.sim.compiler.primitives import shift_down, shift_up
from vandsim.sim.engine.streams import advanced, below

IN_ORDER = 0x9876543210


def entry(listing: int, seat: int) -> int:
    return shift_down(listing, 4 * seat) & 15


def with_entry(listing: int, seat: int, value: int) -> int:
    return listing & ~shift_up(15, 4 * seat) | shift_up(value, 4 * seat)


def seat_of(listing: int, value: int) -> int:
    """The first seat that has this entry. One must."""
    seat = 0
    while entry(listing, seat) != value:
        seat += 1
    return seat


def rotated(listing: int, seats: int) -> int:
    """Everybody moves one seat to the left."""
    return with_entry(shift_up(listing, 4), 0, entry(listing, seats - 1)) & _filled(seats)


def shuffled(seats: int, stream: int) -> int:
    listing = 0
    for seat in range(1, seats):
        stream = advanced(stream)
        other = below(stream, seat + 1)
        listing = with_entry(with_entry(listing, seat, entry(listing, other)), other, seat)
    return listing


def _filled(seats: int) -> int:
    return shift_up(1, 4 * seats) - 1


def everybody(seats: int) -> int:
    """A set of seats, one bit each."""
    return shift_up(1, seats) - 1


def is_among(group: int, member: int) -> bool:
    return shift_down(group, member) & 1 != 0


def without(group: int, member: int) -> int:
    return group & ~shift_up(1, member)


def ring(still_in: int, seats: int, clockwise: bool) -> int:
    """For each seat, the next one that is still in. At least one must be."""
    listing = following = 0
    for step in range(2 * seats):  # twice round against the direction, so that the ends meet
        seat = seats - 1 - step % seats if clockwise else step % seats
        listing = with_entry(listing, seat, following)
        if is_among(still_in, seat):
            following = seat
    return listing


def round_the_table(seat: int, seats: int) -> int:
    """Any seat number, counted on round the table: -1 is the last seat."""
    return ((seat + 2520) & 0xFFFF) % seats  # 2520 is a whole number of turns at every table
