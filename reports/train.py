"""What `vandsim.train` returns."""

import base64
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart, plot_method
from vandsim.reports.layout.aims import FIGURES
from vandsim.reports.layout.names import strategy_names
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.layout.wording import (
    COUNT,
    IN_100,
    MARGINS,
    PERCENT,
    games_text,
    sentences,
)
from vandsim.reports.runs.result import Result
from vandsim.reports.simulate.notable import unfinished_warnings
from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import Estimate, Sample
from vandsim.reports.tune import START, TUNED, Confirmation
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.options.aims import WIN, aim_for
from vandsim.sim.options.naming import rule_flags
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
    def aim(self) -> str:
        return str(self.record.settings["aim"])

    @property
    def gain(self) -> Estimate | None:
        """By the aim, over the player that it started from. None if it was stopped before that."""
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
        """Its rate by the aim as the training went on, on a smaller sample than the gain's."""
        return self.tables["curve"]

    @property
    def command(self) -> str:
        """With the number of games, which repeats even a training that went by the clock."""
        return f"{super().command} {command_line(flags({'games': self.games}))}"

    plot_curve = plot_method("curve")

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
        rates = self._before, check.rate(TUNED)
        decimals = PERCENT.decimals_for([check.gain])
        gap = FIGURES[self.aim].sign * PERCENT.gap(rates[0].value, rates[1].value, decimals)
        text = _("Against {opponents} it wins {after} of games instead of {before}.")
        if self.aim != WIN:
            text = _("Against {opponents} it comes last in {after} of games instead of {before}.")
        before, after = (PERCENT.value(rate, decimals) for rate in rates)
        gain = f"{IN_100.value(gap, decimals)} {IN_100.interval(check.gain, decimals)}"
        return sentences(
            opening,
            text.format(opponents=self._opponents, after=after, before=before),
            _("The gain is {gain} games in 100.").format(gain=gain),
        )

    def describe_doubt(self) -> str:
        text = _("It learnt these opponents' habits, and may do worse against others.")
        return sentences(_(MARGINS), text if self.record.settings["against"] else "")

    def describe_setting(self) -> list[str]:
        return [*super().describe_setting(), _(FIGURES[self.aim].purpose)]

    def describe_links(self) -> Mapping[str, str]:
        return {_("The trained player"): TRAINED_FILE}

    def describe_method(self) -> list[str]:
        learnt = _("It learnt from {games}.").format(games=games_text(self.games))
        if not self._confirmation:
            return [learnt]
        text = _("It and the player that it started from then played the same {games}, all new.")
        return [sentences(learnt, text.format(games=games_text(self._confirmation.games // 2)))]

    def describe_json(self) -> dict[str, Any]:
        check = self._confirmation
        return {
            "aim": self.aim,
            "start": self.labels[0],
            "against": self.labels[1:],
            "games": self.games,
            "gain": self.gain.to_json() if self.gain else None,
            "confirmed": self.confirmed,
            "win_rate": check.win_rate(TUNED).to_json() if check else None,
            FIGURES[self.aim].key: check.rate(TUNED).to_json() if check else None,
            "curve": [{"games": games, **rate.to_json()} for games, rate in self._curve.items()],
        }

    def describe_warnings(self) -> list[str]:
        check = self._confirmation
        return unfinished_warnings(check.unfinished / check.games, self.rules) if check else []

    def describe_tables(self) -> list[Table]:
        figure = FIGURES[self.aim]
        columns = [
            Column("games", _("Games trained on"), COUNT),
            Column(figure.key, _(figure.heading), PERCENT),
        ]
        rows = list(self._curve.items())
        return [Table("curve", _("The learning curve"), columns, rows, self._curve_caption)]

    def describe_charts(self) -> list[Chart]:
        return [Chart("curve", _("The learning curve"), self._draw_curve, self._curve_caption)]

    def describe_files(self) -> Mapping[str, bytes | str]:
        return {TRAINED_FILE: self.trained_file()}

    def describe_commands(self, folder: Path) -> dict[str, Sequence[object]]:
        if self.partial:
            return {}
        file = Path(self.record.findings["file"] or folder / TRAINED_FILE)
        opponents = [each["portable_label"] for each in self.record.strategies[1:]]
        others = [opponents[index] for index in self._fields[0]]
        words = [self.record.game, file, *others, *rule_flags(self.rules), "--games", "20k"]
        words += flags({"aim": None if self.aim == aim_for(self.rules) else self.aim})
        return {_("To play the trained player"): ["vandsim", "simulate", *words]}

    @property
    def _fields(self) -> list[list[int]]:
        return fields(len(self.labels) - 1, self.record.players)

    @property
    def _games_per_deal(self) -> int:
        return self.record.players * len(self._fields)

    @property
    def _opponents(self) -> str:
        if self._met_its_start:
            return _("the player that it started from")
        return listed(each.phrase for each in strategy_names(self.labels[1:]).values())

    @property
    def _met_its_start(self) -> bool:
        return len({each["fingerprint"] for each in self.record.strategies}) == 1

    @property
    def _before(self) -> Estimate:
        """The rate of the player that it started from."""
        if self._confirmation:
            return self._confirmation.rate(START)
        return next(iter(self._curve.values()))

    @cached_property
    def _confirmation(self) -> Confirmation | None:
        counts = self.record.counts["confirmation"]
        return Confirmation(counts, self._games_per_deal, self.aim) if counts.deals else None

    @cached_property
    def _points(self) -> dict[int, Sample]:
        """By the number of games trained on."""
        measure, scale = FIGURES[self.aim].measure, SHARE * self._games_per_deal
        return {
            STEP_GAMES * int(name.removeprefix("curve_")): Sample.of(counts, measure, scale=scale)
            for name, counts in self.record.counts.items()
            if name.startswith("curve_")
        }

    @cached_property
    def _curve(self) -> dict[int, Estimate]:
        """Against copies of itself a player gets its exact share, so that point has no margin."""
        curve = {games: intervals.rate(sample) for games, sample in self._points.items()}
        if self._met_its_start and 0 in curve:
            curve[0] = Estimate.around(curve[0].value, 0)
        return curve

    @property
    def _curve_caption(self) -> str:
        deals = max((each.deals for each in self._points.values()), default=0)
        text = _(
            "Each point is a quick look at the same {games}. That is a smaller sample than the "
            "one behind the gain, so the last point can differ from the figure at the top."
        )
        return text.format(games=games_text(deals * self._games_per_deal))

    def _draw_curve(self) -> "Figure":
        from vandsim.reports.charts.progress import learning_curve

        name, start = _(FIGURES[self.aim].axis), self._before.value
        return learning_curve(
            self._curve, self.colour(self.labels[0]), figure_name=name, start=start
        )
