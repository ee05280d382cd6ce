"""What `vandsim.tips` returns."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from vandsim.reports.charts import Chart, plot_method
from vandsim.reports.layout.aims import FIGURES
from vandsim.reports.layout.names import level_name, player_name, strategy_names
from vandsim.reports.layout.report import Section
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.layout.wording import (
    COUNT,
    IN_100,
    LINES,
    chance_doubt,
    round_number,
    sentences,
)
from vandsim.reports.runs.result import GameAt, PlayedMatch, Result
from vandsim.reports.simulate.notable import unfinished_warnings
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.tips.card import FoundTips, Rows, TipsCard, as_text, estimate, example_rows
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.levels import LEVELS
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.coaching import TIPS
from vandsim.sim.studies.tips import EXAMPLE_DEALS, gain_weights, tipped_label
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import _, listed, ngettext

if TYPE_CHECKING:
    from pathlib import Path

    import pandas as pd
    from matplotlib.figure import Figure

PAGE, CARD = "tips.html", "tips.pdf"
AS_IT_IS = "baseline"
CASES = 3
"""So many of the situations that gain most are shown with a typical case."""


class Weakness(NamedTuple):
    """A situation, and what the player gains when `master` plays it."""

    name: str
    text: str
    gain: Estimate
    game: int | None
    """One that the player lost, and `master`'s help saved."""
    turn: int | None
    case: Rows


class TipsResult(Result, kind="tips"):
    """Up to five tips for one table, and for a named strategy the situations where it loses."""

    plot_tips, plot_situations = plot_method("tips"), plot_method("situations")

    @property
    def tips(self) -> "pd.DataFrame":
        """The most useful first, each with its reason and its share of the `gain`."""
        return self.tables["tips"]

    @property
    def together(self) -> Estimate:
        """What all the tips gain, in the aim's figure. Positive is good."""
        return self._found.together

    @property
    def baseline(self) -> str:
        """The player without the tips, as `simulate` takes it."""
        return str(self.record.settings["baseline"])

    @property
    def strategy(self) -> str:
        """The player with the tips, as `simulate` takes it."""
        own = self.record.strategies[0].get(TIPS, [])
        return tipped_label(self.baseline, [*own, *(tip.name for tip in self._found.shown())])

    @property
    def situations(self) -> "pd.DataFrame":
        """What the player gains when `master` plays each kind of situation, the most first."""
        if "situations" not in self.tables:
            raise InputError("Situations are weighed only for a strategy that play_as names.")
        return self.tables["situations"]

    def card(self) -> TipsCard:
        """The words of the card and the phone page."""
        with self.in_its_language():
            title = _("Tips for {game}").format(game=self.game.title)
            return TipsCard(title, self.setting, self._tips_headline(), self._found.shown())

    def page(self) -> str:
        """The phone page, as HTML that needs no other file."""
        from vandsim.reports.layout.pages import render

        with self.in_its_language():
            return render("tips.html", card=self.card())

    @property
    def _aim(self) -> str:
        return str(self.record.settings["aim"])

    @property
    def _found(self) -> FoundTips:
        return FoundTips(self.record.counts, self.record.findings, self._aim)

    def _weaknesses(self) -> list[Weakness]:
        found, tables = self.record.findings["situations"], self._found.tables("situations")
        weaknesses = []
        for place, situation in enumerate(found, 1):
            gain = estimate(tables, gain_weights(len(found) + 1, place))
            example = situation["example"]
            game, turn = (example["game"], example["turn"]) if example else (None, None)
            case = example_rows(example, _("The master player"), _("Yours"))
            name, text = situation["name"], _(situation["text"])
            weaknesses.append(Weakness(name, text, gain, game, turn, case))
        arising = [each for each in weaknesses if each.gain.value or each.case]
        return sorted(arising, key=lambda each: -each.gain.value)

    def _cases(self) -> list[Weakness]:
        return [each for each in self._weaknesses()[:CASES] if each.gain.low > 0 and each.case]

    def describe_setting(self) -> list[str]:
        tables = list(self.record.settings["tables"])
        if set(tables) <= set(LEVELS):
            others = level_name(tables[0] if len(tables) == 1 else "mixed")
        else:
            others = listed(name.phrase for name in strategy_names(self.labels[1:]).values())
        who = _("{own} against {others}")
        who = who.format(own=player_name(self.labels[0]).title, others=others)
        return [*super().describe_setting(), who, _(FIGURES[self._aim].purpose)]

    def describe_headline(self) -> str:
        worst = [each for each in self._weaknesses()[:1] if each.gain.low > 0]
        text = _("The most is lost here: {situation} ({games} games in 100).")
        weak = [text.format(situation=x.text, games=IN_100.size(x.gain.value)) for x in worst]
        return sentences(self._tips_headline(), *weak)

    def _tips_headline(self) -> str:
        if not (number := len(self.record.findings[TIPS])):
            return _("No tip was shown to help at this table.")
        if self._aim == WIN:
            text = ngettext(
                "With this tip you win {after} games of 100 instead of {before}.",
                "With these tips you win {after} games of 100 instead of {before}.",
                number,
            )
        else:
            text = ngettext(
                "With this tip you come last in {after} games of 100 instead of {before}.",
                "With these tips you come last in {after} games of 100 instead of {before}.",
                number,
            )
        before, after = self._found.rounded_rates()
        return text.format(before=before, after=after)

    def describe_doubt(self) -> str:
        models = _("The players are models of people, so yours may gain more or less.")
        is_for_people = self.record.strategies[0]["name"] in LEVELS
        doubt = sentences(chance_doubt(self.together), models * is_for_people)
        return doubt if self.together.value else ""

    def describe_links(self) -> Mapping[str, str]:
        return {} if self.partial else {_("Phone page"): PAGE, _("Card to print"): CARD}

    def describe_sections(self) -> list[Section]:
        sections = [
            Section(tip.text, [f"{tip.reason} {tip.worth}", *self._example_line(tip.example)])
            for tip in self._found.shown()
        ]
        text = _(
            "The master player gains {games} games in 100 here. In game {game}, at turn {turn}, "
            "its move saves a game that yours loses."
        )
        for each in self._cases():
            words = text.format(games=IN_100.size(each.gain.value), game=each.game, turn=each.turn)
            sections.append(Section(each.text, [words, as_text(each.case)]))
        return sections

    def _example_line(self, rows: Rows) -> list[str]:
        return [_("Example: {cards}").format(cards=as_text(rows))] if rows else []

    def describe_notes(self) -> list[str]:
        tables = self._found.tables() if self.record.findings[TIPS] else {}
        text = _("Against {players} the figure is {after} instead of {before}.")
        rates = {name: self._found.rounded_rates(name) for name in tables if len(tables) > 1}
        return [
            text.format(players=level_name(name), before=before, after=after)
            for name, (before, after) in rates.items()
        ]

    def describe_method(self) -> list[str]:
        text = _(
            "The tips were chosen one at a time and confirmed on fresh deals, in {games} games. "
            "A tip's worth is its share of what they gain together."
        )
        return [text.format(games=round_number(self.record.findings["games"]))]

    def describe_warnings(self) -> list[str]:
        sums = (counts.sums for counts in self._found.tables().values())
        share = max(each["unfinished"][0] / each["games"][0] for each in sums)
        return unfinished_warnings(share, self.rules)

    def describe_tables(self) -> list[Table]:
        gain = Column("gain", _("Gain in 100 games"), IN_100)
        columns = [Column("name"), Column("text", _("Tip")), Column("reason")]
        rows = [(tip.name, tip.text, tip.reason, tip.gain) for tip in self._found.shown()]
        columns.append(gain._replace(adds_up=True))
        shown = {"in_terminal": False, "in_report": bool(rows)}
        tables = [Table("tips", _("What each tip is worth"), columns, rows, "", **shown)]
        if weaknesses := self._weaknesses():
            columns = [Column("name"), Column("text", _("Situation")), gain]
            columns += [Column("game", None, COUNT), Column("turn", None, COUNT)]
            caption = _(
                "Each is played by the master player, and the rest as before. They overlap."
            )
            rows_of = [each[:5] for each in weaknesses]
            tables.append(Table("situations", _("Where it loses"), columns, rows_of, caption))
        return tables

    def describe_charts(self) -> list[Chart]:
        def chart(name: str, title: str, gains: Mapping[str, Estimate]) -> list[Chart]:
            def draw() -> "Figure":
                from vandsim.reports.charts.rows import Panel, forest_plot

                panel = Panel(
                    _("Gain in 100 games"), IN_100, list(gains.values()), 0, adds_up=name == "tips"
                )
                return forest_plot(list(gains), panel)

            return [Chart(name, title, draw, _(LINES))] if gains else []

        return [
            *chart("situations", _("Where it loses"), {x.text: x.gain for x in self._weaknesses()}),
            *chart(
                "tips", _("What each tip is worth"), {x.text: x.gain for x in self._found.shown()}
            ),
        ]

    def describe_matches(self) -> dict[str, PlayedMatch]:
        own = self.record.strategies[: self.record.players]
        return {AS_IT_IS: PlayedMatch(self.rules, own, self.seed, True, EXAMPLE_DEALS, self._aim)}

    def describe_games(self) -> dict[str, GameAt]:
        text = _("A typical case: {situation}")
        cases = self._cases()
        return {text.format(situation=x.text): GameAt(AS_IT_IS, x.game or 0) for x in cases}

    def describe_commands(self, folder: "Path") -> dict[str, Sequence[object]]:
        others = self.record.strategies[1 : self.record.players]
        words = [self.strategy, *(each["portable_label"] for each in others)]
        command = ["vandsim", "simulate", self.record.game, *words, *rule_flags(self.rules)]
        return {_("To play the tips"): command} if self.record.findings[TIPS] else {}

    def describe_files(self) -> Mapping[str, bytes | str]:
        from vandsim.reports.charts.paper import Paper

        card = self.card()
        paper = Paper(card.headline, card.setting, {"": [x.item() for x in card.tips]}, columns=1)
        return {PAGE: self.page(), CARD: paper.pdf()}

    def describe_json(self) -> dict[str, Any]:
        found, key = self._found, FIGURES[self._aim].key
        return {
            "aim": self._aim,
            "players": self.record.players,
            "games": self.record.findings["games"],
            "tips": [
                {"name": x.name, "text": x.text, "reason": x.reason, "gain": x.gain.to_json()}
                | {"example": as_text(x.example)}
                for x in found.shown()
            ],
            "together": self.together.to_json(),
            "baseline": self.baseline,
            "strategy": self.strategy,
            "levels": {
                name: {key: dict(zip(("without", "with"), found.rates(name), strict=True))}
                for name in found.tables()
            },
            "situations": [
                {"name": x.name, "text": x.text, "gain": x.gain.to_json()}
                | {"game": x.game, "turn": x.turn}
                for x in self._weaknesses()
            ],
        }
