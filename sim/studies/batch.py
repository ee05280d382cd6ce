"""Several simulations, one after another."""

from collections.abc import Sequence
from typing import NamedTuple

from vandsim.sim.engine.counts import Counts
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies import simulate
from vandsim.sim.text.errors import InputError


class Step(NamedTuple):
    name: str
    simulation: simulate.Simulation
    games: int | None
    precision: float | None


def run(runner: Runner, steps: Sequence[Step]) -> list[Counts]:
    """The counts of each step, or after an interruption of those that had got under way."""
    for step in steps:
        if not all(player.source.is_built_in for player in step.simulation.match.players):
            _try_out(runner, step)
    found = []
    for number, (_, simulation, games, precision) in enumerate(steps, 1):
        label = f"Simulation {number} of {len(steps)}"
        counts = simulate.run(runner, simulation, games=games, precision=precision, label=label)
        if not counts.deals:
            break
        found.append(counts)
    return found


def _try_out(runner: Runner, step: Step) -> None:
    """A strategy that does not compile should stop the batch at once, not hours into it."""
    try:
        runner.sweep(step.simulation, range(1), "Checking the strategies")
    except InputError as error:
        raise InputError(f"In {step.name}: {error}") from None
