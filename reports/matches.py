"""What a result must tell of the tables that it played, for `replay` to play a game again."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from vandsim.sim.options.rulebook import RuleSet


class PlayedMatch(NamedTuple):
    rules: RuleSet
    strategies: Sequence[Mapping[str, Any]]
    """One for each player, in the order of the line-up, as in `Record.strategies`."""
    seed: int
    fixed_seats: bool
    games: int
    """How many were counted. Their numbers start at 0."""
