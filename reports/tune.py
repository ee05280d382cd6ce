"""What `vandsim.tune` returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart
from vandsim.reports.result import PlayedMatch, Result
from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import Difference, Estimate, Sample
from vandsim.reports.statistics.tally import TOO_MANY_UNFINISHED
from vandsim.reports.tables import Column, Table
from vandsim.reports.wording import COUNT, NUMBER, PERCENT, POINTS, printable, small_share
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.parameters import Parameter
from vandsim.sim.players.tuned import Tuned, paths_in, seen_from, tuned_text
from vandsim.sim.studies.tune.study import fields
from vandsim.sim.text.spelling import counted, listed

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
        gain = self.gain
        figures = (
            f"on fresh deals {name} wins {PERCENT.value(self.win_rate(TUNED))} of games tuned and "
            f"{PERCENT.value(self.win_rate(START))} as it was, a change of {POINTS(gain)} points"
        )
        if self.is_confirmed:
            return f"Tuning helped: {figures}."
        if gain.high + self._windfall(TUNED) < 0:
            return f"Tuning made it worse: {figures}. Keep the starting parameters."
        if gain.covers(0):
            return f"No gain was confirmed: {figures}. Keep the start, or tune with more games."
        share = small_share(self.unfinished / self.games)
        return f"No verdict: {figures}, but the unfinished games ({share}) could overturn that."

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

    def plot_progress(self) -> "Figure":
        return self.plot("progress")

    def plot_gain(self) -> "Figure":
        return self.plot("gain")

    @property
    def headline(self) -> str:
        if self._confirmation:
            return self._confirmation.verdict(self._name)
        done = counted(len(self._centres), "generation")
        return f"Stopped after {done}. These parameters for {self._name} are not confirmed."

    @property
    def setting(self) -> str:
        return f"{super().setting}: {counted(self.games, 'game')} against {listed(self._opponents)}"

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
        if not check or check.unfinished <= TOO_MANY_UNFINISHED * check.games:
            return []
        share = small_share(check.unfinished / check.games)
        return [f"{share} of the confirming games were stopped unfinished. Nobody wins those."]

    def describe_tables(self) -> list[Table]:
        confirmation = [self._confirmation_table(self._confirmation)] if self._confirmation else []
        return [*confirmation, self._parameters_table(), self._progress_table()]

    def describe_charts(self) -> list[Chart]:
        caption = "The centre of each generation, on that generation's deals, with 95% intervals."
        progress = Chart("progress", "Progress of the search", self._draw_progress, caption)
        caption = "On deals that the search never saw. The line is a 95% interval."
        gain = Chart("gain", "The gain on fresh deals", self._draw_gain, caption)
        return [gain, progress] if self._confirmation else [progress]

    def describe_files(self) -> Mapping[str, bytes | str]:
        if self.folder is None or not self.record.findings["strategy"]:
            return {}
        return {TUNED_FILE: tuned_file(self, self.folder)}

    def describe_commands(self) -> dict[str, list[str]]:
        if self.partial or not self.folder or not self.record.findings["strategy"]:
            return {}
        seats = self.record.players
        others = [self._opponents[index] for index in fields(len(self._opponents), seats)[0]]
        words = [self.record.game, str(self.folder / TUNED_FILE), *others, *rule_flags(self.rules)]
        return {"To play the tuned strategy": ["vandsim", "simulate", *words]}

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
        return str(self.record.strategies[0]["label"])

    @property
    def _opponents(self) -> list[str]:
        return [each["label"] for each in self.record.strategies[1:]]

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
            Column("parameters", "Parameters"),
            Column("win_rate", "Wins", PERCENT),
            Column("gain", "Gain (points)", POINTS),
            Column("unfinished", "Unfinished games", COUNT),
        ]
        unfinished = check.counts.sums["unfinished"]
        rows = [
            ("starting", check.win_rate(START), None, unfinished[START]),
            ("tuned", check.win_rate(TUNED), check.gain, unfinished[TUNED]),
        ]
        caption = (
            f"{counted(check.games // 2, 'game')} each, on the same deals. In brackets are 95% "
            f"intervals. A fair share is {PERCENT(1 / self.record.players)}."
        )
        return Table("confirmation", "On fresh deals", columns, rows, caption)

    def _parameters_table(self) -> Table:
        columns = [
            Column("parameter", "Parameter"),
            Column("start", "Start"),
            Column("tuned", "Tuned"),
        ]
        rows = [(name, self._start[name], value) for name, value in self._found.items()]
        caption = "A parameter that makes little difference may end up anywhere."
        return Table("parameters", "Parameters", columns, rows, caption)

    def _progress_table(self) -> Table:
        columns = [
            Column("generation", "Generation", COUNT),
            Column("games", "Games a candidate", COUNT),
            Column("win_rate", "Wins", PERCENT),
            *(Column(f"parameter_{name}", None, NUMBER) for name in self._found),
        ]
        rows = [
            (number, wins.deals * self._games_per_deal, intervals.rate(wins), *centre.values())
            for number, (wins, centre) in enumerate(
                zip(self._samples, self._centres, strict=True), 1
            )
        ]
        return Table("progress", "Progress", columns, rows, in_terminal=False, in_report=False)

    def _draw_progress(self) -> "Figure":
        from vandsim.reports.charts.progress import progress_plot

        start = self._confirmation.win_rate(START).value if self._confirmation else None
        rates = [intervals.rate(sample) for sample in self._samples]
        return progress_plot(rates, start, self.colour(self._name))

    def _draw_gain(self) -> "Figure":
        from vandsim.reports.charts.forest import Panel, forest_plot

        label = "Change in games won (percentage points)"
        panel = Panel(label, POINTS, [self.gain], 0, "as it was", [not self.confirmed])
        return forest_plot(["Tuned"], panel, colours=[self.colour(self._name)])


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
