"""The result of `keep-chart`, with its table, its cheat sheet and its page."""

from vandsim.reports.keep_chart.result import KeepChartResult

__all__ = ["KeepChartResult"]
