"""Counter-based random numbers (SplitMix64), keyed by seed, deal and purpose.

A stream is one word, which `advanced` steps and `scrambled` turns into 64 random bits. Each
purpose has a stretch of the deal's sequence to itself, so nothing depends on the order in which
games are played, and what one seat draws changes nobody else's luck.
"""

from vandsim.sim.compiler.primitives import (
    shift_down,
    shift_up,
    signed,
    wrapping_add,
    wrapping_multiply,
)
from vandsim.sim.compiler.structs import Deck

STEP = signed(0x9E3779B97F4A7C15)
FIRST_MIX, SECOND_MIX = signed(0xBF58476D1CE4E5B9), signed(0x94D049BB133111EB)

SEATING, UNSEEN, STUDY, FIRST_SEAT, FIRST_ROUND = 0, 1, 2, 16, 32
"""Purposes. Seats and rounds count on from the last two."""
STRETCH_BITS = 40

CERTAIN = 1 << 52
"""Chances are kept as whole numbers out of this."""
FRACTION_BITS = 56
FRACTION = (1 << FRACTION_BITS) - 1


def advanced(stream: int) -> int:
    return wrapping_add(stream, STEP)


def scrambled(stream: int) -> int:
    bits = wrapping_multiply(stream ^ shift_down(stream, 30), FIRST_MIX)
    bits = wrapping_multiply(bits ^ shift_down(bits, 27), SECOND_MIX)
    return bits ^ shift_down(bits, 31)


def deal_key(seed: int, deal: int) -> int:
    return scrambled(wrapping_add(scrambled(advanced(seed)), wrapping_multiply(deal, STEP)))


def stream_for(key: int, purpose: int) -> int:
    return wrapping_add(key, wrapping_multiply(shift_up(purpose, STRETCH_BITS), STEP))


def below(stream: int, bound: int) -> int:
    """A number from 0 up to `bound`, which is below 2**31. The bias is under bound / 2**32."""
    return shift_down(shift_down(scrambled(stream), 32) * (bound & 0x7FFFFFFF), 32)


def roll(stream: int) -> int:
    """A number from 0 up to `CERTAIN`."""
    return shift_down(scrambled(stream), 12)


def shuffle_into(deck: Deck, pack: Deck, size: int, stream: int) -> None:
    """Fill `deck` with the cards of `pack` in random order, and up to three blanks after them."""
    for first in range(0, size, 4):
        # One fraction serves four cards: what is left of it after each is still nearly uniform.
        stream = advanced(stream)
        fraction = scrambled(stream) & FRACTION
        for offset in range(4):
            place = first + offset
            fraction *= place + 1
            other = shift_down(fraction, FRACTION_BITS) if place < size else place
            fraction &= FRACTION
            deck[place] = deck[other]
            deck[other] = pack[place]
