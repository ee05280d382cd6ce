"""The result of `compare`."""

from vandsim.reports.compare.result import ComparisonResult
from vandsim.reports.compare.variants import BASE, SKILLED

__all__ = ["BASE", "SKILLED", "ComparisonResult"]
