"""The result of `tournament`."""

from vandsim.reports.tournament.result import TournamentResult

__all__ = ["TournamentResult"]
