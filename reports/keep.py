"""What `vandsim.keep` returns."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart
from vandsim.reports.options import VERBS, Ranking, who_plays
from vandsim.reports.result import Result
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.tables import Column, Table
from vandsim.reports.wording import PERCENT, POINTS
from vandsim.sim.games.vandtia.swaps import strength_order
from vandsim.sim.studies.keep import TIP
from vandsim.sim.text.cards import card_name
from vandsim.sim.text.spelling import counted

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from vandsim.reports.charts.cards import Phrase


def spelt(ranks: Iterable[int]) -> str:
    return " ".join(map(card_name, ranks))


class KeepResult(Result, kind="keep"):
    """Every way to swap one hand, best first."""

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking.of(self.record)

    @property
    def face_up(self) -> list[str]:
        """The cards to put face up."""
        return list(map(card_name, self._swaps[self.ranking.best.index][0]))

    @property
    def hand(self) -> list[str]:
        """The cards to hold."""
        return list(map(card_name, self._swaps[self.ranking.best.index][1]))

    @property
    def options(self) -> "pd.DataFrame":
        """Each swap's rate and its gap to the best, with their intervals."""
        return self.tables["options"]

    @property
    def gain_over_tip(self) -> Estimate:
        """Over putting the strongest cards face up."""
        return self.ranking.gain_over({TIP: 1})

    @property
    def gain_over_no_swap(self) -> Estimate:
        """Over leaving the cards as they were dealt, whichever way that was."""
        return self.ranking.gain_over(dict(enumerate(self.record.findings["ways"])))

    def plot_options(self) -> "Figure":
        return self.plot("options")

    @cached_property
    def _swaps(self) -> list[tuple[list[int], list[int]]]:
        """The face-up cards and the hand of each option, weakest first."""
        order, cards = strength_order(self.rules).index, Counter(self.record.settings["cards"])
        return [
            (sorted(up, key=order), sorted((cards - Counter(up)).elements(), key=order))
            for up in self.record.findings["face_up"]
        ]

    @property
    def headline(self) -> str:
        best = self.ranking.best
        face_up, hand = map(spelt, self._swaps[best.index])
        advice = (
            f"Put {face_up} face up and hold {hand}: you {VERBS[self.ranking.aim]} "
            f"{PERCENT(best.rate)} of games"
        )
        if len(self._swaps) == 1:
            return f"{advice}, and there is no other way to swap."
        no_swap = f"{POINTS(self.gain_over_no_swap)} points over not swapping"
        if best.index == TIP:
            return f"{advice} with the usual tip, which gains {no_swap}."
        tip = f"the usual tip ({spelt(self._swaps[TIP][0])} face up)"
        return f"{advice}, a gain of {POINTS(self.gain_over_tip)} points over {tip} and {no_swap}."

    @property
    def setting(self) -> str:
        return f"{super().setting}, {who_plays(self.record)}"

    def describe_json(self) -> dict[str, Any]:
        names = [
            {"face_up": list(map(card_name, up)), "hand": list(map(card_name, hand))}
            | {"usual_tip": index == TIP}
            for index, (up, hand) in enumerate(self._swaps)
        ]
        return {
            "players": self.record.players,
            "strategies": [strategy["label"] for strategy in self.record.strategies],
            "aim": self.ranking.aim,
            "opponents": [list(map(card_name, each)) for each in self.record.settings["opponents"]],
            "options": self.ranking.to_json(names),
            "gain_over_tip": self.gain_over_tip.to_json(),
            "gain_over_no_swap": self.gain_over_no_swap.to_json(),
            "games": self.ranking.games,
            "unfinished": self.ranking.unfinished,
        }

    def describe_tables(self) -> list[Table]:
        columns = [Column("face_up", "Face up"), Column("hand", "In hand")]
        names = [[*map(spelt, swap), index == TIP] for index, swap in enumerate(self._swaps)]
        return [self.ranking.table([*columns, Column("usual_tip", None)], names)]

    def describe_charts(self) -> list[Chart]:
        labels: list[str | Phrase] = [
            [*((rank, None) for rank in up), "up, hold", *((rank, None) for rank in hand)]
            for up, hand in self._swaps
        ]
        return [self.ranking.chart(labels, "Which cards to put face up")]

    def describe_warnings(self) -> list[str]:
        return self.ranking.warnings()

    def describe_notes(self) -> list[str]:
        notes = ["The usual tip is to put the strongest cards face up. Your seat is random."]
        if ties := self.ranking.ties:
            notes.append(
                f"{counted(len(ties), 'other swap')} cannot be told from the best. "
                f"{self.ranking.tie_breaker}"
            )
        if any(known := self.record.settings["opponents"]):
            cards = "; ".join(spelt(each) or "unknown" for each in known)
            notes.append(
                f"The opponents' face-up cards, from your left: {cards}. Known cards stay face "
                "up, and the hands behind them are dealt at random."
            )
        return notes
