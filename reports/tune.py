"""What `vandsim.tune` returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart, plot_method
from vandsim.reports.layout.tables import Column, Table, data_table
from vandsim.reports.layout.wording import (
    COUNT,
    IN_100,
    LINES,
    MARGINS,
    PERCENT,
    chance_doubt,
    games_text,
    printable,
    sentences,
)
from vandsim.reports.runs.result import PlayedMatch, Result
from vandsim.reports.simulate.notable import unfinished_warnings
from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import Difference, Estimate, Sample
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.parameters import Parameter
from vandsim.sim.players.saved import portable_label
from vandsim.sim.players.tuned import Tuned, paths_in, seen_from, tuned_text
from vandsim.sim.studies.tune.study import fields
from vandsim.sim.text.language import _, listed, ngettext

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Confirmation:
    counts: Counts
    games_per_deal: int
    """Of one candidate."""

    @property
    def games(self) -> int:
        return 2 * self.counts.deals * self.games_per_deal

    @property
    def unfinished(self) -> int:
        return int(sum(self.counts.sums["unfinished"]))

    def win_rate(self, who: int) -> Estimate:
        return intervals.rate(self._sample("wins", who, SHARE))

    @property
    def gain(self) -> Estimate:
        return Difference(self._sample("gain", TUNED, SHARE)).estimate

    @property
    def is_confirmed(self) -> bool:
        """Even if the start had won all of its unfinished games, and the tuned none."""
        return self.gain.low > self._windfall(START)

    def verdict(self, name: str) -> str:
        if self.is_confirmed:
            opening = _("Tuning helped.")
        elif self.gain.high + self._windfall(TUNED) < 0:
            opening = _("Tuning made it worse, so keep the starting parameters.")
        elif self.gain.covers(0):
            opening = _("No gain was confirmed, so keep the start, or tune with more games.")
        else:
            opening = _("No verdict: the unfinished games could overturn it.")
        tuned, start = PERCENT.apart(self.win_rate(TUNED).value, self.win_rate(START).value)
        text = _("On fresh deals, {name} wins {tuned} of games tuned and {start} as it was.")
        return sentences(opening, text.format(name=name, tuned=tuned, start=start))

    def _windfall(self, who: int) -> float:
        sample = self._sample("unfinished", who, 1)
        return intervals.rate(sample).high if sample.total else 0

    def _sample(self, measure: str, who: int, unit: int) -> Sample:
        return Sample.of(self.counts, measure, who, scale=unit * self.games_per_deal)


class TuningResult(Result, kind="tune"):
    """The parameters that a search found, and what they gained on deals that it never saw."""

    @property
    def parameters(self) -> dict[str, Parameter]:
        """All of the strategy's parameters, tuned or not."""
        return self._start | self._found

    @property
    def gain(self) -> Estimate | None:
        """In win rate, with `value`, `low` and `high`. None if the run was stopped before that."""
        return self._confirmation.gain if self._confirmation else None

    @property
    def confirmed(self) -> bool:
        """Whether fresh deals showed a gain."""
        return bool(self._confirmation and self._confirmation.is_confirmed)

    @property
    def games(self) -> int:
        sweeps = (counts for counts in self.record.counts.values() if counts.deals)
        return self._games_per_deal * sum(each.deals * len(each.sums["wins"]) for each in sweeps)

    @property
    def progress(self) -> "pd.DataFrame":
        """Each generation's centre: its win rate and its parameters."""
        return self.tables["progress"]

    plot_progress = plot_method("progress")
    plot_gain = plot_method("gain")

    def describe_headline(self) -> str:
        if self._confirmation:
            return self._confirmation.verdict(self._name)
        return ngettext(
            "Stopped after {number} generation. These parameters for {name} are not confirmed.",
            "Stopped after {number} generations. These parameters for {name} are not confirmed.",
            len(self._centres),
        ).format(number=len(self._centres), name=self._name)

    def describe_doubt(self) -> str:
        text = _("It was tuned against {opponents}, and may do worse against others.")
        chance = chance_doubt(self.gain) if self.gain else ""
        return sentences(chance, text.format(opponents=listed(self._opponents)))

    def describe_setting(self) -> list[str]:
        return [*super().describe_setting(), games_text(self.games)]

    def describe_json(self) -> dict[str, Any]:
        described = {
            "strategy": self._name,
            "against": self._opponents,
            "games": self.games,
            "generations": len(self._centres),
            "parameters": self.parameters,
            "start": self._start,
            "tuned": list(self._found),
            "gain": self.gain.to_json() if self.gain else None,
            "confirmed": self.confirmed,
            "confirmation": None,
        }
        if check := self._confirmation:
            described["confirmation"] = {
                "games": check.games,
                "unfinished": check.unfinished,
                "start_win_rate": check.win_rate(START).to_json(),
                "tuned_win_rate": check.win_rate(TUNED).to_json(),
            }
        return described

    def describe_warnings(self) -> list[str]:
        check = self._confirmation
        return unfinished_warnings(check.unfinished / check.games, self.rules) if check else []

    def describe_tables(self) -> list[Table]:
        confirmation = [self._confirmation_table(self._confirmation)] if self._confirmation else []
        return [*confirmation, self._parameters_table(), self._progress_table()]

    def describe_charts(self) -> list[Chart]:
        caption = _(
            "The centre of each generation, on that generation's deals, with 95% intervals."
        )
        progress = Chart("progress", _("Progress of the search"), self._draw_progress, caption)
        gain = Chart("gain", _("The gain on fresh deals"), self._draw_gain, _(LINES))
        return [gain, progress] if self._confirmation else [progress]

    def describe_files(self) -> Mapping[str, bytes | str]:
        if self.folder is None or not self.record.findings["strategy"]:
            return {}
        return {TUNED_FILE: tuned_file(self, self.folder)}

    def describe_commands(self, folder: Path) -> dict[str, Sequence[object]]:
        if self.partial or not self.record.findings["strategy"]:
            return {}
        opponents = [portable_label(each) for each in self.record.strategies[1:]]
        others = [opponents[index] for index in fields(len(opponents), self.record.players)[0]]
        words = [self.record.game, folder / TUNED_FILE, *others, *rule_flags(self.rules)]
        return {_("To play the tuned strategy"): ["vandsim", "simulate", *words]}

    def describe_matches(self) -> dict[str, PlayedMatch]:
        """The tables of the confirmation."""
        start, *opponents = self.record.strategies
        seats, deals = self.record.players, self.record.counts["confirmation"].deals
        matches = {}
        for who, player in (("starting", start), ("tuned", self.record.findings["tuned"])):
            for field in fields(len(opponents), seats) if deals else ():
                others = [opponents[index] for index in field]
                name = f"{who} vs {' '.join(each['label'] for each in others)}"
                line_up = [player, *others]
                matches[name] = PlayedMatch(self.rules, line_up, self.seed, False, deals * seats)
        return matches

    @property
    def _name(self) -> str:
        return self.labels[0]

    @property
    def _opponents(self) -> list[str]:
        return self.labels[1:]

    @property
    def _start(self) -> dict[str, Parameter]:
        return dict(self.record.strategies[0]["parameters"])

    @property
    def _found(self) -> dict[str, Parameter]:
        return dict(self.record.findings["parameters"])

    @property
    def _centres(self) -> list[dict[str, Parameter]]:
        return list(self.record.findings["centres"])

    @property
    def _games_per_deal(self) -> int:
        return self.record.players * len(fields(len(self._opponents), self.record.players))

    @cached_property
    def _confirmation(self) -> Confirmation | None:
        counts = self.record.counts["confirmation"]
        return Confirmation(counts, self._games_per_deal) if counts.deals else None

    @cached_property
    def _samples(self) -> list[Sample]:
        """The wins of each generation's centre."""
        sweeps = (self.record.counts[f"generation_{n + 1}"] for n in range(len(self._centres)))
        return [Sample.of(each, "wins", scale=SHARE * self._games_per_deal) for each in sweeps]

    def _confirmation_table(self, check: Confirmation) -> Table:
        columns = [
            Column("parameters", _("Parameters")),
            Column("win_rate", _("Wins"), PERCENT),
            Column("gain", _("Gain in 100 games"), IN_100),
            Column("unfinished", _("Unfinished games"), COUNT),
        ]
        unfinished = check.counts.sums["unfinished"]
        rows = [
            (_("starting"), check.win_rate(START), None, unfinished[START]),
            (_("tuned"), check.win_rate(TUNED), check.gain, unfinished[TUNED]),
        ]
        text = _("Each played the same {games} games. A fair share is {share}.")
        sizes = text.format(games=COUNT(check.games // 2), share=PERCENT(1 / self.record.players))
        caption = sentences(_(MARGINS), sizes)
        return Table("confirmation", _("On fresh deals"), columns, rows, caption)

    def _parameters_table(self) -> Table:
        columns = [
            Column("parameter", _("Parameter")),
            Column("start", _("Start")),
            Column("tuned", _("Tuned")),
        ]
        rows = [(name, self._start[name], value) for name, value in self._found.items()]
        caption = _("A parameter that makes little difference may end up anywhere.")
        return Table("parameters", _("Parameters"), columns, rows, caption)

    def _progress_table(self) -> Table:
        keys = ["generation", "games", "win_rate", *(f"parameter_{name}" for name in self._found)]
        rows = [
            (number, wins.deals * self._games_per_deal, intervals.rate(wins), *centre.values())
            for number, (wins, centre) in enumerate(
                zip(self._samples, self._centres, strict=True), 1
            )
        ]
        return data_table("progress", keys, rows)

    def _draw_progress(self) -> "Figure":
        from vandsim.reports.charts.progress import learning_curve

        start = self._confirmation.win_rate(START).value if self._confirmation else None
        rates = dict(enumerate(map(intervals.rate, self._samples), 1))
        return learning_curve(rates, self.colour(self._name), across=_("Generation"), start=start)

    def _draw_gain(self) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        label, hollow = _("More wins in 100 games"), [not self.confirmed]
        panel = Panel(label, IN_100, [self.gain], 0, _("as it was"), hollow)
        return forest_plot([_("Tuned")], panel, colours=[self.colour(self._name)])


START, TUNED = 0, 1


TUNED_FILE = "tuned.toml"


def tuned_file(result: Result, folder: Path) -> str:
    """Its text, if it is to lie in `folder`. It pins the parameters that were not tuned as well."""
    findings, start = result.record.findings, result.record.strategies[0]["parameters"]
    kept = {name: value for name, value in start.items() if name not in findings["idle"]}
    tuned = Tuned(_strategy(result, folder), kept | findings["parameters"])
    purpose = "A tuned strategy: give this file wherever vandsim takes a strategy."
    remarks = map(printable, (purpose, f"{result.setting}.", result.headline, *result.warnings))
    notes = {name: f"was {str(start[name]).lower()}" for name in findings["parameters"]}
    return tuned_text(result.record.game, tuned, remarks, notes, printable(result.command))


def _strategy(result: Result, folder: Path) -> str:
    """If its files are no longer where they were, they have probably moved with the run."""
    findings = result.record.findings
    has_moved = not all(Path(name).exists() for name in paths_in(findings["strategy"]))
    if has_moved and findings["strategy_from_folder"]:
        return str(findings["strategy_from_folder"])
    return seen_from(folder, findings["strategy"])
