"""Solving an endgame from Python, within stated limits."""

from fractions import Fraction

import numpy as np

from vandsim.sim.compiler.primitives import address_of_array
from vandsim.sim.compiler.structs import address_of, copy_struct, struct_at
from vandsim.sim.engine.job import DONE
from vandsim.sim.engine.kernels import OnCompile, kernels_for, quietly
from vandsim.sim.engine.lane import NO_MOVE, OVER
from vandsim.sim.games.vandtia.solver import states
from vandsim.sim.games.vandtia.solver.memory import PAUSED, SEARCH, TOO_LARGE, words_for
from vandsim.sim.games.vandtia.solver.search import search_kernel
from vandsim.sim.games.vandtia.table import Table, encode
from vandsim.sim.options.rulebook import RuleSet

MOST_VISITS = 4_000_000
"""How many tests of a state one `Solver` may make before it gives up."""
VISITS_AT_ONCE = 100_000
"""Python gets control back after so many, and can act on Ctrl-C."""
SLOT_BITS = (14, 19, 23)
"""Most endgames are small, so the hash table starts small. The last size takes 340 MB."""
MOST_DEPTH = 100_000
SHORT_GAME = 100
"""A `turn_limit` up to this is part of the game. A higher one only stands for endless play."""


class TooLargeError(Exception):
    """The endgame cannot be solved within the limits."""


class Solver:
    """Answers questions on one seat's chance to win. What it proves for one, it keeps for the next.

    Args:
        options: The rules.
        hero: The seat whose wins are counted.
        rival: The other seat that is still in.
        on_compile: Is told if the kernel must be compiled.
        most_visits: The limit for all its questions together. It may be raised later.
    """

    def __init__(
        self,
        options: RuleSet,
        hero: int,
        rival: int,
        on_compile: OnCompile = quietly,
        most_visits: int = MOST_VISITS,
    ) -> None:
        self.rules, self.hero, self.rival = encode(options, {}), hero, rival
        self.visits, self.most_visits = 0, most_visits
        cache = kernels_for(options, self.rules)
        self.advance = states.stepper(cache.mechanics)
        self._kernel = cache.kernel(search_kernel, on_compile)
        self._table, self._sizes = cache.layouts.tables.new(), iter(SLOT_BITS)
        self._grow()

    def chance(self, table: Table, move: int = NO_MOVE, then: int = NO_MOVE) -> Fraction:
        """The hero's chance after these answers to the next decisions, if both then play best.

        The table must be one that `states.reveal` accepts.
        """
        if table.phase == OVER:
            return Fraction(states.has_won(table, self.hero, self.rival))
        limit = self.rules.turn_limit
        horizon = max(limit - table.turns, 1) if limit <= SHORT_GAME else 0
        return self._ask(table, move=move, then=then, horizon=horizon, only_certain=0)

    def wins_within(self, table: Table, turns: int) -> bool:
        """Whether the hero can make sure of winning within so many turns."""
        if table.phase == OVER or turns < 1:
            return turns >= 0 and states.has_won(table, self.hero, self.rival)
        return self._ask(table, move=NO_MOVE, then=NO_MOVE, horizon=turns, only_certain=1) == 1

    def _ask(self, table: Table, **question: int) -> Fraction:
        copy_struct(self._table, table)
        while (status := self._run(question)) == TOO_LARGE:
            self._grow()
        if status != DONE:
            raise ValueError("The solver was given an illegal move, or a hand that is not known.")
        return Fraction(self._search.least, self._search.orders)

    def _run(self, question: dict[str, int]) -> int:
        search, status = self._search, PAUSED
        search.depth = 0
        for name, word in question.items():
            setattr(search, name, word)
        while status == PAUSED:
            if self.visits >= self.most_visits:
                raise TooLargeError
            search.visits_left = allowed = min(VISITS_AT_ONCE, self.most_visits - self.visits)
            status = self._kernel(address_of_array(self._memory), address_of(self._table))
            self.visits += allowed - search.visits_left
        return status

    def _grow(self) -> None:
        """Begin again with more memory."""
        if not (bits := next(self._sizes, 0)):
            raise TooLargeError
        self._memory = np.zeros(words_for(bits, min(1 << bits, MOST_DEPTH)), np.int64)
        self._search = search = struct_at(SEARCH, address_of_array(self._memory), 0)
        search.rules, search.hero = address_of(self.rules), self.hero
        search.words, search.slot_bits = len(self._memory), bits
