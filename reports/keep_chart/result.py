"""What `vandsim.keep_chart` returns."""

import io
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart, picture
from vandsim.reports.keep_chart.advice import Advice
from vandsim.reports.keep_chart.entries import VERBS, Entry, columns, entries
from vandsim.reports.notable import unfinished_warnings
from vandsim.reports.race import bots_doubt
from vandsim.reports.result import Result
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.tables import Column, Table
from vandsim.reports.wording import IN_100, PERCENT, chance_doubt, roughly, sentences
from vandsim.sim.games.vandtia import stored
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.saved import portable_label
from vandsim.sim.studies.keep_chart.hands import how_many
from vandsim.sim.studies.keep_chart.study import CHART, TIP
from vandsim.sim.text.cards import card_name
from vandsim.sim.text.errors import InputError

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

ROUGH = 100
"""Games for each swap, below which a chart comes with a warning."""
WORTH = "Points for lying face up rather than in hand, counted from the weakest rank's."


class KeepChartResult(Result, kind="keep-chart"):
    """The best swap for every starting hand. An interrupted run has only its first parts."""

    @property
    def hands(self) -> "pd.DataFrame":
        """Each hand's best swap, its gain over the usual tip, and the swaps that tie with it."""
        self._require("hands")
        return self._hands_table.frame()

    @property
    def gain_over_tip(self) -> Estimate:
        """What playing the chart gains, over all deals."""
        self._require("trial")
        return self._advice.trial.difference(CHART, TIP)

    @property
    def games(self) -> int:
        return self.record.counts["played"].deals

    def plot_cheat_sheet(self) -> "Figure":
        from vandsim.reports.keep_chart.cheat_sheet import cheat_sheet

        self._require("trial")
        source = f"Made by vandsim {self.record.version} from {roughly(self.games)} games"
        return cheat_sheet(self._advice, self.setting, f"{source}, seed {self.seed}.")

    def _has(self, part: str) -> bool:
        return part in self.record.counts

    def _require(self, part: str) -> None:
        if not self._has(part):
            raise InputError("This chart was interrupted before it had that. Resume it first.")

    @cached_property
    def _advice(self) -> Advice:
        return Advice(self.record, self.rules)

    @cached_property
    def _entries(self) -> list[Entry]:
        return entries(self.record, self.rules)

    @property
    def _aim(self) -> str:
        return str(self.record.settings["aim"])

    @property
    def _departures(self) -> float:
        """The share of the deals in which the chart leaves the usual tip."""
        return sum(entry.chance for entry in self._entries if entry.face_up != entry.tip)

    def describe_headline(self) -> str:
        if not self._has("trial"):
            return f"No swaps are chosen yet, after {roughly(self.games)} games."
        rate, hands = self._advice.trial.rate(CHART), how_many(self.rules)[0]
        return (
            f"With this chart of {hands:,} hands you {VERBS[self._aim]} {PERCENT(rate.value)} of "
            f"games, a gain of {IN_100(self.gain_over_tip.value)} games in 100 over the usual tip."
        )

    def describe_doubt(self) -> str:
        chance = chance_doubt(self.gain_over_tip) if self._has("trial") else ""
        return sentences(chance, bots_doubt(self.labels))

    def describe_setting(self) -> list[str]:
        players = f"{self.labels[0]} against {', '.join(dict.fromkeys(self.labels[1:]))}"
        aim = ["aiming not to come last"] if self._aim != "win" else []
        return [*super().describe_setting(), players, *aim]

    def describe_json(self) -> dict[str, Any]:
        hands, swaps = how_many(self.rules)
        start = {
            "players": self.record.players,
            "strategies": [strategy["label"] for strategy in self.record.strategies],
            "aim": self._aim,
            "hands": hands,
            "swaps": swaps,
            "games": self.games,
        }
        if not self._has("trial"):
            return start | {"gain_over_tip": None}
        advice = self._advice
        return start | {
            "gain_over_tip": self.gain_over_tip.to_json(),
            "rules_of_thumb": [
                {"rule": rule.text, "share": rule.share, "gain": rule.gain.to_json()}
                for rule in advice.rules_of_thumb
            ],
            "points": {
                "ranks": {card_name(rank): worth for rank, worth in advice.rank_points.items()},
                "sets": advice.set_points,
                "gain": advice.gains["Adding up points"].to_json(),
            },
        }

    def describe_warnings(self) -> list[str]:
        if not self._has("trial"):
            return []
        enough = ROUGH * how_many(self.rules)[1]
        rough = (
            f"With under {roughly(enough)} games this chart is rough, and will often miss a "
            "hand's best swap."
        )
        trial = self._advice.trial
        unfinished = unfinished_warnings(trial.unfinished / trial.games, self.rules)
        return [rough] * (self.games < enough and not self.partial) + unfinished

    def describe_tables(self) -> list[Table]:
        if not self._has("trial"):
            return []
        advice, gain = self._advice, Column("gain", "Gain in 100 games", IN_100)
        rules = [Column("rule", "Rule"), Column("share", "Deals changed", PERCENT), gain]
        ranks = [(f"{card_name(rank)} face up", x) for rank, x in advice.rank_points.items()]
        tables = [
            Table(
                "gains", "Over the usual tip", [Column("way", "Way"), gain], [*advice.gains.items()]
            ),
            Table(
                "rules_of_thumb",
                "Rules of thumb",
                rules,
                advice.rules_of_thumb,
                f"{advice.how_to_follow} Each gain is over all deals, and adds to those above it.",
            ),
            Table(
                "points",
                "Points to add up",
                [Column("cards", "Cards"), Column("worth", "Points", IN_100)],
                [*ranks, *advice.set_points.items()],
                WORTH,
                in_terminal=False,
            ),
        ]
        if self._has("hands"):
            worst = [self._entries[hand].row() for hand in self.record.findings["tip_worst"]]
            title = "Common hands that the usual tip gets wrong"
            caption = "The fitted model picked these. The keep command measures one more closely."
            examples = Table("tip_worst", title, columns(self._aim), worst, caption)
            tables += [examples, self._hands_table]
        return [table for table in tables if table.rows]

    @cached_property
    def _hands_table(self) -> Table:
        rows = [entry.row() for entry in self._entries]
        return Table("hands", "Every hand", columns(self._aim), rows, "", False, False)

    def describe_notes(self) -> list[str]:
        if not self._has("hands"):
            return []
        return [
            "The usual tip is to put the strongest cards face up. The chart departs from it in "
            f"{PERCENT(self._departures, 0)} of deals. Every gain was measured on other deals than "
            "those that chose the swaps."
        ]

    def describe_commands(self, folder: Path) -> dict[str, Sequence[object]]:
        if not self._has("hands"):
            return {}
        own, *others = map(portable_label, self.record.strategies)
        if "swap=" in own:
            return {}
        charted = f"{own}{',' if '=' in own else ':'}swap={folder}"
        words = [self.record.game, charted, *others, *rule_flags(self.rules)]
        return {"To play the chart": ["vandsim", "simulate", *words]}

    def describe_charts(self) -> list[Chart]:
        def draw_points() -> "Figure":
            from vandsim.reports.keep_chart.cheat_sheet import points_chart

            return points_chart(self._advice)

        def draw_gains() -> "Figure":
            from vandsim.reports.charts.rows import Panel, forest_plot

            gains, label = self._advice.gains, "Gain in 100 games"
            panel = Panel(label, IN_100, list(gains.values()), 0, "usual tip")
            return forest_plot(list(gains), panel)

        charts = [
            Chart("points", "What each rank is worth face up", draw_points, WORTH),
            Chart("gains", "What there is to gain", draw_gains, "Lines are 95% intervals."),
        ]
        return charts if self._has("trial") else []

    def describe_files(self) -> Mapping[str, bytes | str]:
        if not self._has("hands"):
            return {}
        from vandsim.reports.keep_chart.page import look_up_page

        sheet, parquet = self.plot_cheat_sheet(), io.BytesIO()
        self.hands.to_parquet(parquet, index=False)
        swaps = ((entry.cards, entry.face_up) for entry in self._entries)
        return {
            "chart.html": look_up_page(self._entries, self.rules, self._aim, self.setting),
            "cheat-sheet.pdf": picture(sheet, "pdf"),
            "cheat-sheet.png": picture(sheet, "png"),
            "tables/hands.parquet": parquet.getvalue(),
            stored.FILE_NAME: stored.file_text(self.rules, swaps),
        }
