"""What a game gives the engine: its records, and the plain functions that are its rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.structs import Layout, Struct
from vandsim.sim.engine.lane import Lane
from vandsim.sim.engine.outcomes import Outcome
from vandsim.sim.learning.inputs import Features
from vandsim.sim.options.rulebook import RuleSet

HEAD_START = "head_start"
"""The key under which `Mechanics.encode` is given the players' head starts."""

Rule = Callable[[Any, Any], None]
"""A function of the game's table and its encoded rules."""


class Decision(NamedTuple):
    """A choice that the rules give a player."""

    name: str
    """The function in which a strategy makes it."""
    phase: int
    is_legal: Callable[[Any, Any, int], bool]
    """A function of the table, the encoded rules and a move."""
    arises: Callable[[Any], object] = lambda rules: True
    """Whether the encoded rules can ever ask it. If not, no strategy is compiled for it."""


STOPS, GOES_ON, GOES_OUT = range(3)
"""What a move on a way out comes to: another player's turn, the same player's, or no cards."""


class WayOut(NamedTuple):
    """A game's side of the search for a sure way out. Each function takes a table and its rules."""

    is_hopeful: Callable[[Any, Any], bool]
    """A quick test, which must pass wherever there is a way out. It is vectorised."""
    next_move: Callable[[Any, Any, int], int]
    """The move to try after a given one. `NO_MOVE` comes before the first and after the last."""
    attempt: Callable[[Any, Any], int]
    """Makes `move` on a copy of the table, and says what that comes to, wherever the cards lie."""
    would_lose: Callable[[Any, Any, bool], bool] = lambda game, rules, is_not_to_lose: False
    """Whether the player who has just gone out has thereby missed their aim for certain."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Mechanics:
    """A game as the engine plays it. Every function handles one game; batching is the engine's."""

    table: type[Lane]
    rules: type[Struct]
    view: type[Any]
    encode: Callable[[RuleSet, Mapping[str, Sequence[int]]], Any]
    """Makes a `rules` struct of the options, and of each player's head start and `error_rates`."""
    decisions: tuple[Decision, ...]
    counters: Mapping[str, str]
    """Two things to count in every game: the name that users see, and the table's field."""

    deal: Rule
    """Deal a new game by its `key` and `players`, on a table that has only ever been dealt on."""
    step: Rule
    """Make `move`. This is vectorised, so it must have no loop of unknown length."""
    scalar_step: Rule
    """Do the work of a scalar phase, or act on the `move` of any decision but `PLAY`."""
    redeal_unseen: Rule
    """Deal again, by the table's `key`, all the cards that the seat to move cannot place."""

    describe_move: Callable[[int, int], str]
    """A move in the given phase, in words."""
    describe_view: Callable[[Any], str]

    error_rates: tuple[str, ...] = ()
    """Chances that every strategy takes as parameters, and that the rules roll for."""
    step_and_remember: Rule | None = None
    """As `step`, but keeping track of what the players learn from watching."""
    memories: frozenset[str] = frozenset()
    """The view's names that need `step_and_remember`."""
    common_phase: tuple[int, Rule] | None = None
    """A scalar phase that comes up in many turns, and its work: a hint for speed."""
    rule_tiers: Sequence[Sequence[str]] = ()
    """Groups of the fields of `rules`, the most often changed first; see `kernels_for`."""
    surprises: Callable[[Any, Any], int] | None = None
    """How many cards, as `redeal_unseen` has dealt them, go against how their holders played."""
    way_out: WayOut | None = None
    """For the strategies that take any sure way out."""
    features: Features | None = None
    """The game's inputs to a network, if it has a `master`."""
    solver: Callable[["Mechanics", "Layouts"], KernelFunction] | None = None
    """Makes the kernel behind `solve_endgame`, which two-player strategies may call."""

    def decision(self, phase: int) -> Decision:
        return next(decision for decision in self.decisions if decision.phase == phase)


class Layouts(NamedTuple):
    """Where everything lies in memory for one game and table size. Kernels are made for these."""

    tables: Layout[Any]
    rules: Layout[Any]
    outcome: Layout[Outcome]
