"""The result of `tune`."""

from vandsim.reports.tune.result import TuningResult

__all__ = ["TuningResult"]
