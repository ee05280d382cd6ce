"""What the rest of vandsim needs to know about a game."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vandsim.sim.engine.mechanics import Mechanics
    from vandsim.sim.options.rulebook import Rulebook


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    rulebook: "Rulebook"
    reference: str
    """The built-in strategy that makes the decisions which another leaves out."""
    events: tuple[str, str]
    """Two kinds of happening that are counted in every game."""
    score_unit: str
    mechanics: "Mechanics"
