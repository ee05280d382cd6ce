"""What a game supplies so that the tests shared by all games can hold it to its plain oracle."""

import importlib
from abc import ABC, abstractmethod
from typing import ClassVar

from vandsim.sim.engine.lane import DECISIONS_END, FIRST_DECISION, PLAY, READY

NONSENSE = [-1, -(2**63), 2**63 - 1, 1 << 31, 1 << 35, 1 << 56, 3 << 32]
"""Numbers that are a move in no game."""


class Bridge(ABC):
    """One game on the oracle, with the same luck as a freshly dealt table on the engine."""

    KINDS: ClassVar[set[str]]
    """Every kind of move, as `kinds_of` names them."""
    EVERY_CHOICE: ClassVar[str]
    """Options under which all of them occur."""
    OPTIONS: ClassVar[object]
    """A Hypothesis strategy for a value of every option."""
    oracle: object

    @abstractmethod
    def __init__(self, table, options, forgetful_seats, head_starts): ...

    @staticmethod
    def phase_answered(table):
        """The decision that `table.move` is a strategy's answer to, or None if nobody was asked."""
        if FIRST_DECISION <= table.phase < DECISIONS_END:
            return table.phase
        return PLAY if table.phase == READY and table.playable else None

    @abstractmethod
    def is_forced(self, legal):
        """Whether the engine makes the oracle's next move without asking."""

    @abstractmethod
    def encoded(self, move):
        """The oracle's move as the engine's number."""

    def taken_as(self, number):
        """The move that the rules make of a strategy's answer, where they correct it."""
        return number

    @abstractmethod
    def near_misses(self):
        """Numbers that look like moves here, most of them illegal."""

    @abstractmethod
    def kinds_of(self, move, legal): ...

    @abstractmethod
    def lying(self, table):
        """Where every card lies and what has been counted, by the engine and by the oracle."""

    @abstractmethod
    def shown(self, view):
        """What the player to move is told, by the view and by the oracle."""

    @staticmethod
    @abstractmethod
    def cards(table, rules):
        """The cards in each place on the engine's table, as lists under the place's name."""

    @staticmethod
    @abstractmethod
    def pack(options): ...

    @staticmethod
    @abstractmethod
    def reshuffle_unseen(table, rules, rng):
        """Mix up the cards that the player to move cannot see."""

    @staticmethod
    @abstractmethod
    def false_claims(view, cards):
        """Whatever the view says of the hidden cards that is untrue of `cards`."""


def bridge_of(game):
    return importlib.import_module(f"tests.sim.games.{game}.bridge").BRIDGE


def members(group, seats):
    return [seat for seat in range(seats) if group >> seat & 1]
