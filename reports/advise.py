"""What `vandsim.advise` returns."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart
from vandsim.reports.options import VERBS, Ranking, who_plays
from vandsim.reports.result import Result
from vandsim.reports.tables import Column, Table
from vandsim.reports.wording import NUMBER, PERCENT
from vandsim.sim.text.spelling import counted

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from vandsim.reports.charts.cards import Phrase


class AdviceResult(Result, kind="advise"):
    """Every legal move in one position, best first."""

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking.of(self.record)

    @property
    def move(self) -> str:
        """The move to make, such as "lay 9 9"."""
        return self._moves[self.ranking.best.index]

    @property
    def options(self) -> "pd.DataFrame":
        """Each move's rate and its gap to the best, with their intervals."""
        return self.tables["options"]

    @property
    def assumptions(self) -> list[str]:
        """What was assumed or dealt at random, because the position left it out."""
        return list(self.record.findings["assumptions"])

    def plot_options(self) -> "Figure":
        return self.plot("options")

    @property
    def _moves(self) -> list[str]:
        return [move["text"] for move in self.record.findings["moves"]]

    @property
    def headline(self) -> str:
        best, *others = self.ranking.options
        outcome = f"you {VERBS[self.ranking.aim]} {PERCENT(best.rate)} of games"
        if not others:
            return f"Your only legal move is to {self.move}, and then {outcome}."
        advice = f"{self.move[0].upper()}{self.move[1:]}: {outcome}"
        if ties := self.ranking.ties:
            rival = f'"{self._moves[ties[0].index]}"'
            rest = f" and {counted(len(ties) - 1, 'other move')}" if len(ties) > 1 else ""
            return f"{advice}, though {rival}{rest} may be just as good."
        lead = self.ranking.gain_over({others[0].index: 1}).scaled(100)
        return f'{advice}, {NUMBER(lead)} points more than with "{self._moves[others[0].index]}".'

    @property
    def setting(self) -> str:
        return f"{super().setting}, {who_plays(self.record)}"

    def describe_json(self) -> dict[str, Any]:
        return {
            "players": self.record.players,
            "strategies": [strategy["label"] for strategy in self.record.strategies],
            "aim": self.ranking.aim,
            "position": self.record.settings["position"],
            "assumptions": self.assumptions,
            "options": self.ranking.to_json([{"move": move} for move in self._moves]),
            "games": self.ranking.games,
            "unfinished": self.ranking.unfinished,
        }

    def describe_tables(self) -> list[Table]:
        columns = [Column("place", "Where"), Column("cards", "What")]
        return [
            self.ranking.table([Column("move", "Move")], [[move] for move in self._moves]),
            Table("position", "The position", columns, self.record.findings["summary"]),
        ]

    def describe_charts(self) -> list[Chart]:
        labels: list[str | Phrase] = [
            [part if isinstance(part, str) else (part[0], part[1]) for part in move["phrase"]]
            for move in self.record.findings["moves"]
        ]
        return [self.ranking.chart(labels, "Which move to make")]

    def describe_warnings(self) -> list[str]:
        return self.ranking.warnings()

    def describe_notes(self) -> list[str]:
        notes = [f"Assumed: {each[0].lower()}{each[1:]}" for each in self.assumptions]
        return [
            *notes,
            "The cards that you cannot see are dealt afresh, at random, for every game.",
        ]
