"""What `vandsim.train` returns."""

import base64
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.layout.wording import (
    COUNT,
    MARGINS,
    PERCENT,
    chance_doubt,
    games_text,
    sentences,
)
from vandsim.reports.runs.result import Result
from vandsim.reports.simulate.notable import unfinished_warnings
from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import Estimate, Sample
from vandsim.reports.tune import START, TUNED, Confirmation
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.saved import portable_label
from vandsim.sim.studies.train.trainer import STEP_GAMES
from vandsim.sim.studies.tune.study import fields
from vandsim.sim.text.commands import command_line, flags
from vandsim.sim.text.language import _, listed

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

TRAINED_FILE = "trained.npz"


class TrainingResult(Result, kind="train"):
    """A trained player, and what it gained on deals that it never saw."""

    @property
    def gain(self) -> Estimate | None:
        """In win rate, over the player that it started from. None if it was stopped before that."""
        return self._confirmation.gain if self._confirmation else None

    @property
    def confirmed(self) -> bool:
        """Whether fresh deals showed a gain."""
        return bool(self._confirmation and self._confirmation.is_confirmed)

    @property
    def games(self) -> int:
        """How many it learnt from."""
        return int(self.record.findings["games"])

    @property
    def curve(self) -> "pd.DataFrame":
        """Its win rate as the training went on."""
        return self.tables["curve"]

    @property
    def command(self) -> str:
        """With the number of games, which repeats even a training that went by the clock."""
        return f"{super().command} {command_line(flags({'games': self.games}))}"

    def plot_curve(self) -> "Figure":
        return self.plot("curve")

    def trained_file(self) -> bytes:
        return base64.b64decode(self.record.findings["network"])

    def describe_headline(self) -> str:
        if not (check := self._confirmation):
            return _("Stopped early. The gain of this player is not confirmed.")
        if check.is_confirmed:
            opening = _("Training helped.")
        elif check.gain.high < 0:
            opening = _("Training made it worse, so keep the player that it started from.")
        else:
            opening = _("No gain was confirmed, so keep the start, or train for longer.")
        after, before = PERCENT.apart(check.win_rate(TUNED).value, check.win_rate(START).value)
        text = _("On fresh deals against {opponents}, it wins {after}; before, it won {before}.")
        return sentences(
            opening, text.format(opponents=listed(self.labels[1:]), after=after, before=before)
        )

    def describe_doubt(self) -> str:
        text = _("It learnt these opponents' habits, and may do worse against others.")
        chance = chance_doubt(self.gain) if self.gain else ""
        return sentences(chance, text if self.record.settings["against"] else "")

    def describe_setting(self) -> list[str]:
        return [*super().describe_setting(), games_text(self.games)]

    def describe_json(self) -> dict[str, Any]:
        check = self._confirmation
        return {
            "start": self.labels[0],
            "against": self.labels[1:],
            "games": self.games,
            "gain": self.gain.to_json() if self.gain else None,
            "confirmed": self.confirmed,
            "win_rate": check.win_rate(TUNED).to_json() if check else None,
            "curve": [{"games": games, **rate.to_json()} for games, rate in self._curve.items()],
        }

    def describe_warnings(self) -> list[str]:
        check = self._confirmation
        return unfinished_warnings(check.unfinished / check.games, self.rules) if check else []

    def describe_tables(self) -> list[Table]:
        columns = [
            Column("games", _("Games trained on"), COUNT),
            Column("win_rate", _("Wins"), PERCENT),
        ]
        return [
            Table("curve", _("The learning curve"), columns, list(self._curve.items()), _(MARGINS))
        ]

    def describe_charts(self) -> list[Chart]:
        caption = _("Every point is from the same deals, with its 95% interval.")
        return [Chart("curve", _("The learning curve"), self._draw_curve, caption)]

    def describe_files(self) -> Mapping[str, bytes | str]:
        return {TRAINED_FILE: self.trained_file()}

    def describe_commands(self, folder: Path) -> dict[str, Sequence[object]]:
        if self.partial:
            return {}
        file = Path(self.record.findings["file"] or folder / TRAINED_FILE)
        opponents = [portable_label(each) for each in self.record.strategies[1:]]
        others = [opponents[index] for index in self._fields[0]]
        words = [self.record.game, file, *others, *rule_flags(self.rules), "--games", "20k"]
        return {_("To play the trained player"): ["vandsim", "simulate", *words]}

    @property
    def _fields(self) -> list[list[int]]:
        return fields(len(self.labels) - 1, self.record.players)

    @cached_property
    def _confirmation(self) -> Confirmation | None:
        counts = self.record.counts["confirmation"]
        return (
            Confirmation(counts, self.record.players * len(self._fields)) if counts.deals else None
        )

    @cached_property
    def _curve(self) -> dict[int, Estimate]:
        """By the number of games trained on."""
        scale = SHARE * self.record.players * len(self._fields)
        return {
            STEP_GAMES * int(name.removeprefix("curve_")): intervals.rate(
                Sample.of(counts, "wins", scale=scale)
            )
            for name, counts in self.record.counts.items()
            if name.startswith("curve_")
        }

    def _draw_curve(self) -> "Figure":
        from vandsim.reports.charts.progress import learning_curve

        return learning_curve(self._curve, self.colour(self.labels[0]))
