"""Questions answered by playing games: runs in, counts out."""

from dataclasses import dataclass, field
from typing import Any

from vandsim.sim.engine.counts import Counts


@dataclass(frozen=True)
class StudyOutput:
    """What a study hands over to be recorded: `counts` by name, and other `findings` as JSON."""

    counts: dict[str, Counts]
    findings: dict[str, Any] = field(default_factory=dict)
