"""The result of `compare`."""

from vandsim.reports.compare.result import ComparisonResult

__all__ = ["ComparisonResult"]
