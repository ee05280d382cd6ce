"""What a game gives the engine: its records, and the plain functions that are its rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from vandsim.sim.compiler.structs import Layout, Struct
from vandsim.sim.engine.job import ALL_LANES
from vandsim.sim.engine.lane import Lane
from vandsim.sim.engine.outcomes import Outcome
from vandsim.sim.options.rulebook import RuleSet

Rule = Callable[[Any, Any], None]
"""A function of the game's table and its encoded rules."""


class Decision(NamedTuple):
    """A choice that the rules give a player. A strategy makes it in the function called `name`."""

    name: str
    phase: int
    is_legal: Callable[[Any, Any, int], bool]


@dataclass(frozen=True, eq=False)
class Mechanics:
    table: type[Lane]
    rules: type[Struct]
    view: type[Any]
    decisions: tuple[Decision, ...]

    encode: Callable[[RuleSet, Mapping[str, Sequence[int]]], Any]
    """The options, and each player's habits, as a `rules` struct."""
    usual_fields: tuple[str, ...]
    """Fields of `rules` for whose standard values each kernel has a faster version."""
    habits: tuple[str, ...]
    """Chances that every strategy takes as parameters, and that the rules roll for."""

    deal: Rule
    """Deal a new game by its `key`, on a table that has only ever been dealt on."""
    step: Rule
    """Make `move`. This is vectorised, so it must have no loop of unknown length."""
    step_and_remember: Rule
    """The same, keeping track of what the players learn from watching."""
    memories: frozenset[str]
    """The view's names that need `step_and_remember`."""
    tend: Rule
    """Do one of the game's chores, or act on the `move` of a rare decision."""
    common_chore: tuple[int, Rule] | None
    """A chore that comes up in many turns, with what `tend` does for it: a hint for speed."""
    redeal_unseen: Rule
    """Deal again, by the table's `key`, all the cards that the seat to move cannot place."""

    describe_move: Callable[[int, int], str]
    """A move in the given phase, in words."""
    describe_view: Callable[[Any], str]

    def decision(self, phase: int) -> Decision:
        return next(decision for decision in self.decisions if decision.phase == phase)


class Shapes(NamedTuple):
    """The layouts for one game and table size, which its kernels are compiled for."""

    tables: Layout[Any]
    rules: Layout[Any]
    outcome: Layout[Outcome]

    @classmethod
    def of(cls, mechanics: Mechanics, standard: RuleSet) -> "Shapes":
        seats, encoded = standard.players, mechanics.encode(standard, {})
        usual = {name: getattr(encoded, name) for name in mechanics.usual_fields}
        return cls(
            Layout(mechanics.table, seats, ALL_LANES),
            Layout(mechanics.rules, seats, usual=usual),
            Layout(Outcome, seats),
        )
