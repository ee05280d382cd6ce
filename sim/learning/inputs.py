"""How a game describes a choice to the network: as a list of the inputs that are on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from vandsim.sim.compiler.primitives import Address, moved, write_word
from vandsim.sim.compiler.structs import Value
from vandsim.sim.compiler.vectors import write_short

MOST_LISTED = 160
"""Inputs that may be on in one description."""
MOST_CHOICES = 1024


@dataclass(frozen=True, slots=True)
class Inputs(Value):
    """A list that is being written. Each method takes up the next few inputs and returns the rest.

    So the calls are the layout of a network's inputs, and every path must make the same ones.
    """

    end: Address
    """Where the number of the next input that is on will be written."""
    used: int
    """How many of the network's inputs have been taken up."""

    def flag(self, is_on: bool) -> "Inputs":
        """One input."""
        return self.at(0, is_on).skip(1)

    def pick(self, value: int, choices: int) -> "Inputs":
        """One input out of `choices`. Values beyond the ends count as the ends."""
        return self.at(max(min(value, choices - 1), 0), True).skip(choices)

    def some(self, number: int, most: int) -> "Inputs":
        """As `pick` from 1 to `most`, but with no input on for 0, which saves time."""
        return self.at(min(number, most) - 1, number > 0).skip(most)

    def at(self, offset: int, is_on: bool) -> "Inputs":
        """Turn on one of the coming inputs, without taking any up."""
        write_short(self.end, 0, self.used + offset)
        return Inputs(moved(self.end, 2 * is_on), self.used)

    def skip(self, number: int) -> "Inputs":
        return Inputs(self.end, self.used + number)

    def on_from(self, first: int) -> "Inputs":
        """Go on with the input that has this number."""
        return Inputs(self.end, first)


class Description(NamedTuple):
    """The inputs of one part of the network."""

    of_position: Callable[[Any, Inputs], Inputs]
    """What is the same for every move."""
    of_move: Callable[[Any, int, Inputs], Inputs]
    """A move, and the position after it as far as the player can know it."""


class Features(NamedTuple):
    """A game's side of the network. The functions are given a view, and read nothing else.

    A trained file holds only weights, so an input must keep its number and its meaning. New ones
    go after the others, where an older file is given weights of zero.
    """

    size: int
    """How many inputs the large part has."""
    list_choices: Callable[[Any, Address], int]
    """Writes the moves to choose among as words, `MOST_CHOICES` at most, and returns how many."""
    in_full: Description
    at_a_glance: Description
    aim_in_reach: Callable[[Any, bool], bool]
    """Whether to play not to lose, given whether that is the aim. A settled aim gives way."""
    idle_move: int = -1
    """A move that people make only when they must, and that comes last among the choices."""
    list_chances: Callable[[Any, Any, Address, Address], int] | None = None
    """For a table and its rules: what its coming move may turn out to be, if that is blind.

    It lists a move and a weight for each outcome, the real one first, and returns how many.
    """


def roughly(number: int) -> int:
    """One of 16 steps for a count: 0 to 5 as they are, then ever wider."""
    return number if number < 6 else 3 + number // 2 if number < 16 else min(7 + number // 4, 15)


def either_way(number: int, most: int) -> int:
    """One of `2 * most + 1` steps for a number that may be negative."""
    return most + max(min(number, most), -most)


def write_moves(moves: Address, listed: list[int]) -> int:
    for index in range(min(len(listed), MOST_CHOICES)):
        write_word(moves, index, listed[index])
    return min(len(listed), MOST_CHOICES)
