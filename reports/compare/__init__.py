"""The result of `compare`."""

from vandsim.reports.compare.result import ComparisonResult
from vandsim.reports.compare.variants import BASE

__all__ = ["BASE", "ComparisonResult"]
