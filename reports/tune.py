"""What `vandsim.tune` returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart, plot_method
from vandsim.reports.layout.aims import FIGURES
from vandsim.reports.layout.names import player_name, strategy_names
from vandsim.reports.layout.tables import Cell, Column, Table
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
from vandsim.reports.simulate.notable import more_turns, unfinished_warnings
from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import Difference, Estimate, Sample
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.parameters import Parameter
from vandsim.sim.players.tuned import Tuned, paths_in, seen_from, tuned_text
from vandsim.sim.studies.tune.study import fields
from vandsim.sim.text.language import _, listed, ngettext

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


START, TUNED = 0, 1
TUNED_FILE = "tuned.toml"


@dataclass(frozen=True)
class Confirmation:
    """A `Trial` of a player as it was, and as it became."""

    counts: Counts
    games_per_deal: int
    """Of one candidate."""
    aim: str = WIN

    @property
    def games(self) -> int:
        return 2 * self.counts.deals * self.games_per_deal

    @property
    def unfinished(self) -> int:
        return int(sum(self.counts.sums["unfinished"]))

    def win_rate(self, who: int) -> Estimate:
        return intervals.rate(self._sample("wins", who, SHARE))

    def rate(self, who: int) -> Estimate:
        """Of the places that the aim is judged by."""
        return intervals.rate(self._sample(FIGURES[self.aim].measure, who, SHARE))

    @property
    def gain(self) -> Estimate:
        return Difference(self._sample("gain", TUNED, SHARE)).estimate

    @property
    def is_confirmed(self) -> bool:
        """Whether chance cannot explain the gain, and the unfinished games cannot reverse it."""
        return self.gain.low > 0 and self.gain.value > self._windfall(START)

    def verdict(self, player: str) -> str:
        if self.is_confirmed:
            opening = _("Tuning helped.")
        elif self.gain.covers(0):
            opening = _("No gain was confirmed, so keep the start, or tune with more games.")
        elif self.gain.value + self._windfall(TUNED) < 0:
            opening = _("Tuning made it worse, so keep the starting parameters.")
        else:
            opening = _(
                "The unfinished games could overturn this, so tune again with a higher limit on "
                "turns, or against opponents that vary their play."
            )
        text = _("On fresh deals, {player} wins {tuned} of games tuned and {start} as it was.")
        if self.aim != WIN:
            text = _(
                "On fresh deals, {player} comes last in {tuned} of games tuned and {start} "
                "as it was."
            )
        tuned, start = PERCENT.apart(self.rate(TUNED).value, self.rate(START).value)
        return sentences(opening, text.format(player=player, tuned=tuned, start=start))

    def _windfall(self, who: int) -> float:
        """What one side would gain if it won its unfinished games, or the other lost its own."""
        return self._sample("unfinished", who if self.aim == WIN else 1 - who, 1).mean

    def _sample(self, measure: str, who: int, unit: int) -> Sample:
        return Sample.of(self.counts, measure, who, scale=unit * self.games_per_deal)


class TuningResult(Result, kind="tune"):
    """The parameters that a search found, and what they gained on deals that it never saw."""

    @property
    def aim(self) -> str:
        return str(self.record.settings["aim"])

    @property
    def parameters(self) -> dict[str, Parameter]:
        """All of the strategy's parameters, tuned or not."""
        return self._start | self._found

    @property
    def gain(self) -> Estimate | None:
        """By the aim, with `value`, `low` and `high`. None if the run was stopped before that."""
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
        """Each generation's centre: its rate by the aim, and its parameters."""
        return self.tables["progress"]

    plot_progress = plot_method("progress")
    plot_gain = plot_method("gain")

    def describe_headline(self) -> str:
        if self._confirmation:
            return self._confirmation.verdict(player_name(self._name).phrase)
        return ngettext(
            "Stopped after {number} generation. These parameters for {name} are not confirmed.",
            "Stopped after {number} generations. These parameters for {name} are not confirmed.",
            len(self._centres),
        ).format(number=len(self._centres), name=player_name(self._name).phrase)

    def describe_doubt(self) -> str:
        chance = chance_doubt(self.gain) if self.gain else ""
        return sentences(chance, _("It may do worse against other opponents than these."))

    def describe_setting(self) -> list[str]:
        opponents = listed(each.phrase for each in strategy_names(self._opponents).values())
        against = _("against {opponents}").format(opponents=opponents)
        return [*super().describe_setting(), against, _(FIGURES[self.aim].purpose)]

    def describe_method(self) -> list[str]:
        text, check = _("The search and its confirmation took {games}."), self._confirmation
        stopped = check.unfinished / check.games if check else 0
        return [
            sentences(text.format(games=games_text(self.games)), more_turns(self.rules, stopped))
        ]

    def describe_links(self) -> Mapping[str, str]:
        return {_("The tuned strategy"): TUNED_FILE} if self._has_file else {}

    def describe_json(self) -> dict[str, Any]:
        described = {
            "aim": self.aim,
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
                f"start_{FIGURES[self.aim].key}": check.rate(START).to_json(),
                f"tuned_{FIGURES[self.aim].key}": check.rate(TUNED).to_json(),
            }
        return described

    def describe_warnings(self) -> list[str]:
        check = self._confirmation
        return unfinished_warnings(check.unfinished / check.games, self.rules) if check else []

    def describe_tables(self) -> list[Table]:
        confirmation = [self._confirmation_table(self._confirmation)] if self._confirmation else []
        return [*confirmation, self._parameters_table(), self._progress_table()]

    def describe_charts(self) -> list[Chart]:
        caption = _("Each step of the search is measured on few games, so the line wavers.")
        progress = Chart("progress", _("Progress of the search"), self._draw_progress, caption)
        gain = Chart(
            "gain", _("The gain on fresh deals"), self._draw_gain, _(LINES), tables=["confirmation"]
        )
        return [gain, progress] if self._confirmation else [progress]

    def describe_files(self) -> Mapping[str, bytes | str]:
        return {TUNED_FILE: tuned_file(self, self.folder)} if self.folder and self._has_file else {}

    def describe_commands(self, folder: Path) -> dict[str, Sequence[object]]:
        if self.partial or not self.record.findings["strategy"]:
            return {}
        opponents = [each["portable_label"] for each in self.record.strategies[1:]]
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
                matches[name] = PlayedMatch(
                    self.rules, line_up, self.seed, False, deals * seats, self.aim
                )
        return matches

    @property
    def _has_file(self) -> bool:
        return bool(self.folder and self.record.findings["strategy"])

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
        return Confirmation(counts, self._games_per_deal, self.aim) if counts.deals else None

    @cached_property
    def _samples(self) -> list[Sample]:
        """The places of each generation's centre."""
        sweeps = (self.record.counts[f"generation_{n + 1}"] for n in range(len(self._centres)))
        measure, scale = FIGURES[self.aim].measure, SHARE * self._games_per_deal
        return [Sample.of(each, measure, scale=scale) for each in sweeps]

    def _confirmation_table(self, check: Confirmation) -> Table:
        figure, rates = FIGURES[self.aim], [check.rate(START), check.rate(TUNED)]
        decimals = PERCENT.decimals_for(rates)
        gap = figure.sign * PERCENT.gap(rates[START].value, rates[TUNED].value, decimals)
        gain = Cell(IN_100.value(gap, decimals), IN_100.interval(check.gain, decimals))
        columns = [
            Column("parameters", _("Parameters")),
            Column(figure.key, _(figure.heading), PERCENT),
            Column("gain"),
            Column(None, _("Gain in 100 games"), IN_100),
            Column("unfinished", _("Unfinished games"), COUNT),
        ]
        unfinished = check.counts.sums["unfinished"]
        rows = [
            (_("starting"), rates[START], None, None, unfinished[START]),
            (_("tuned"), rates[TUNED], check.gain, gain, unfinished[TUNED]),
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
        return Table("parameters", _("Parameters"), columns, rows, caption, in_method=True)

    def _progress_table(self) -> Table:
        columns = [Column("generation", _("Step"), COUNT), Column("games", _("Games"), COUNT)]
        columns.append(Column(FIGURES[self.aim].key, _(FIGURES[self.aim].heading), PERCENT))
        columns += [Column(f"parameter_{name}") for name in self._found]
        rows = [
            (number, wins.deals * self._games_per_deal, intervals.rate(wins), *centre.values())
            for number, (wins, centre) in enumerate(
                zip(self._samples, self._centres, strict=True), 1
            )
        ]
        return Table("progress", _("Progress of the search"), columns, rows, in_terminal=False)

    def _draw_progress(self) -> "Figure":
        from vandsim.reports.charts.progress import learning_curve

        start = self._confirmation.rate(START).value if self._confirmation else None
        rates = dict(enumerate(map(intervals.rate, self._samples), 1))
        labels = {"across": _("Step"), "figure_name": _(FIGURES[self.aim].axis)}
        return learning_curve(rates, self.colour(self._name), start=start, **labels)

    def _draw_gain(self) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        label, hollow = _("Games gained in 100"), [not self.confirmed]
        panel = Panel(label, IN_100, [self.gain], 0, _("as it was"), hollow)
        return forest_plot([_("Tuned")], panel, colours=[self.colour(self._name)])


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
