"""The result of `simulate`."""

from vandsim.reports.simulate.result import SimulationResult

__all__ = ["SimulationResult"]
