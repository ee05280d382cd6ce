"""The result of `run`."""

from vandsim.reports.run.result import BatchResult

__all__ = ["BatchResult"]
