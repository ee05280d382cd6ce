"""What `vandsim.compare` returns."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import NEUTRAL, Chart, colour, plot_method
from vandsim.reports.compare.skilled import BothTables
from vandsim.reports.compare.tables import (
    FEW,
    comparison_tables,
    tables_of_both,
    variant_table_name,
)
from vandsim.reports.compare.variants import BASE, Variant, Variants
from vandsim.reports.compare.verdicts import Status, Topic
from vandsim.reports.layout.aims import FIGURES
from vandsim.reports.layout.names import level_name
from vandsim.reports.layout.report import Section, Sheet
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.layout.wording import (
    COUNT,
    IN_100,
    LINES,
    MARGINS,
    PERCENT_CHANGE,
    meaning_of_change,
    score_name,
    sentences,
)
from vandsim.reports.runs.result import GameAt, PlayedMatch, Result
from vandsim.reports.simulate.notable import more_turns, notable_among, unfinished_warnings_among
from vandsim.reports.simulate.verdicts import seating
from vandsim.reports.statistics.pairing import Pairing
from vandsim.reports.statistics.tally import Tally
from vandsim.sim.options.aims import WIN, aim_for
from vandsim.sim.options.levels import CASUAL, MIXED, SKILLED
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.language import N_, _, listed
from vandsim.sim.text.spelling import capitalised

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from vandsim.reports.charts.distributions import Series

MOST_CHARTED = 12
"""So many variants are charted, and get a section each."""
CHANGES = {
    "relative_turns": (Topic.LENGTH, N_("Length: shorter or longer games"), PERCENT_CHANGE),
    "starter_edge": (Topic.STARTER, N_("Worth of starting, in 100 games"), IN_100),
    "skill": (Topic.SKILL, N_("Skill, on a scale from 0 to 100"), IN_100),
}
"""The figures of a `Pairing` whose changes are charted."""


class ComparisonResult(Result, kind="compare"):
    """What some variants of the rules do to the game, each against the same base."""

    @cached_property
    def variants(self) -> Variants:
        record = self.record
        return Variants.judged(self.rules, record.settings, record.counts["games"], self.labels)

    @cached_property
    def both(self) -> BothTables | None:
        """None unless a skilled table has played too."""
        if SKILLED not in self.record.counts:
            return None
        labels = [each["label"] for each in self.record.findings[SKILLED]["line_ups"][0]]
        counts, settings = self.record.counts[SKILLED], self.record.settings
        return BothTables(self.variants, Variants.judged(self.rules, settings, counts, labels))

    @property
    def aim(self) -> str:
        return str(self.record.settings["aim"])

    @property
    def games(self) -> int:
        """Under each set of rules."""
        return self.variants.tallies[BASE].games

    @property
    def verdicts(self) -> dict[str, str]:
        """What each variant does, in words, by its name."""
        with self.in_its_language():
            return self.variants.verdicts()

    @property
    def summary(self) -> "pd.DataFrame":
        """A row for each variant, with its main changes and its verdict."""
        return self.tables["summary"]

    @property
    def differences(self) -> "pd.DataFrame":
        """A row for each variant and figure: under the base, under the variant, and the change."""
        return self.tables["differences"]

    plot_differences = plot_method("differences")
    plot_lengths = plot_method("lengths")
    plot_scores = plot_method("scores")

    def describe_headline(self) -> str:
        return (self.both or self.variants).headline()

    def describe_doubt(self) -> str:
        return self.variants.doubt(*[self.both.skilled] if self.both else [])

    def describe_setting(self) -> list[str]:
        game, players, rules = super().describe_setting()
        base = _("compared with: {rules}").format(rules=rules)
        levels = [level_name(MIXED)] if self.both else []
        return [game, players, base, *levels, _(FIGURES[self.aim].purpose)]

    def describe_sections(self) -> list[Section]:
        variants, titles = self.variants, self.variants.titles()
        verdicts = {name: [text] for name, text in variants.verdicts().items()}
        verdicts = self.both.paragraphs() if self.both else verdicts
        is_in_headline = len(verdicts) == 1
        sections = []
        for name, rules, _verdict in self._featured:
            meaning = sentences(*meaning_of_change(rules, self.rules))
            told = [] if is_in_headline and not self.both else verdicts[name]
            table = variant_table_name(variants, name)
            sections.append(
                Section(
                    titles[name],
                    [meaning, *told] if meaning else told,
                    brief=self._brief(name),
                    tables=[table, f"{SKILLED}_{table}"],
                )
            )
        return sections

    @property
    def _featured(self) -> Sequence[Variant]:
        """All the variants or, of many, those that do most."""
        listing = self.variants.listing
        return listing if len(listing) <= MOST_CHARTED else self.variants.by_effect[:MOST_CHARTED]

    def _brief(self, name: str) -> str:
        """A few words that add to the headline."""
        if len(self.variants.listing) == 1:
            return self.both.skilled_brief() if self.both else ""
        return self.both.brief(name) if self.both else self.variants.telling(name).brief

    def describe_method(self) -> list[str]:
        tallies = self.variants.tallies
        method = [_("Every set of rules was played on the same deals."), seating(tallies[BASE])]
        if self.both:
            skilled, text = (
                self.both.skilled.tallies[BASE],
                _(
                    "The casual table was {casual}. The skilled one was {skilled}, and played "
                    "{games} games under each set of rules. At each, the first is the stronger."
                ),
            )
            line_ups = {"casual": listed(tallies[BASE].teams), "skilled": listed(skilled.teams)}
            method.append(text.format(games=COUNT(skilled.games), **line_ups))
            if games := self.record.findings[SKILLED]["training_games"]:
                text = _(
                    "The skilled player first trained on {games} games under each set of rules."
                )
                method.append(text.format(games=COUNT(games)))
        method.append(more_turns(self.rules, tallies[BASE].unfinished_share))
        return [sentences(*method)]

    def describe_json(self) -> dict[str, Any]:
        casual = {"aim": self.aim} | self._table_json(self.variants)
        if not self.both:
            return casual
        extras = {
            "disagrees_on": list(self.both.disputed),
            "training_games": self.record.findings[SKILLED]["training_games"],
        }
        skilled = self._table_json(self.both.skilled) | extras
        return casual | {SKILLED: skilled}

    def _table_json(self, variants: Variants) -> dict[str, Any]:
        stronger = variants.listing[0].pairing.stronger
        return {"variants": self._entries(variants), "stronger": stronger}

    def _entries(self, variants: Variants) -> list[dict[str, Any]]:
        base, texts = variants.tallies[BASE], variants.verdicts()
        entries = [self._entry(BASE, variants.base, Pairing(base, base))]
        for name, rules, verdict in variants.listing:
            judged = {"games_to_settle": verdict.games_to_settle, "effect": verdict.effect}
            entry = self._entry(name, rules, verdict.pairing)
            entries.append(entry | {"verdict": texts[name]} | judged)
        return entries

    def _entry(self, name: str, rules: RuleSet, pairing: Pairing) -> dict[str, Any]:
        turns = ["mean_turns", "relative_turns", "median_turns", "p95_turns"]
        differences: dict[str, Any] = {
            key: getattr(pairing, key).to_json() for key in (*turns, "starter_edge", "skill")
        }
        differences["unfinished_rate"] = pairing.unfinished.to_json()
        for event, change in zip(self.game.events, pairing.events, strict=True):
            differences[event] = change.to_json()
        for player in range(rules.players):
            for figure in FIGURES.values():
                change = pairing.player_rates(figure.measure)[player]
                differences[f"{figure.key}_{player}"] = change.to_json()
            differences[f"mean_score_{player}"] = pairing.mean_score([player]).to_json()
        for seat, change in enumerate(pairing.seat_edges):
            differences[f"seat_edge_{seat}"] = change.to_json()
        played = {"name": name, "game": self.game.name, "rules": rules.to_json(), "seed": self.seed}
        figures = {"skill": pairing.skill.after, "differences": differences}
        return played | pairing.variant.to_json(self.game.events) | figures

    def describe_warnings(self) -> list[str]:
        titles, rules = self.variants.titles(), self.variants.rules
        tables = {titles[name]: (rules[name], each) for name, each in self.variants.tallies.items()}
        for name, tally in self.both.skilled.tallies.items() if self.both else ():
            title = _("{title}, with skilled players").format(title=titles[name])
            tables[title] = rules[name], tally
        return unfinished_warnings_among(tables)

    def describe_tables(self) -> list[Table]:
        variants, titles = self.variants, self.variants.titles()
        tables = (
            tables_of_both(variants, self.both.skilled)
            if self.both
            else comparison_tables(variants)
        )
        if others := variants.by_effect[MOST_CHARTED:]:
            columns = [
                Column("variant"),
                Column(None, _("Variant")),
                Column("brief", _("What it does")),
            ]
            rows = [(e.name, titles[e.name], capitalised(self._brief(e.name))) for e in others]
            tables.append(
                Table("others", _("The other variants"), columns, rows, in_terminal=False)
            )
        return tables

    def describe_notes(self) -> list[str]:
        edge = _(
            "Starting, or a seat, is worth the games in 100 that it gains on the average seat."
        )
        notes = [sentences(_(MARGINS), edge)]
        if yardstick := self.variants.listing[0].pairing.yardstick:
            text = _(
                "Skill is how far {player} gets from a fair share of the wins (0%) towards all of "
                "them (100%)."
            )
            if self.aim != WIN:
                text = _(
                    "Skill is how far {player} is pushed from a fair share of the last places (0%) "
                    "towards all of them (100%)."
                )
            notes.append(text.format(player=self.variants.players()[yardstick].phrase))
        return notes

    def describe_sheets(self) -> list[Sheet]:
        return [Sheet(self.variants.titles()[BASE], self.rules)]

    def describe_matches(self) -> dict[str, PlayedMatch]:
        strategies, fixed_seats = self.record.strategies, self.record.settings["fixed_seats"]
        aim = None if self.aim == aim_for(self.rules) else self.aim
        matches = {
            name: PlayedMatch(rules, strategies, self.seed, fixed_seats, self.games, aim)
            for name, rules in self.variants.rules.items()
        }
        for name, tally in self._replayable_skilled().items():
            line_ups = self.record.findings[SKILLED]["line_ups"]
            numbers = {each["name"]: each["table"] for each in self.record.settings["variants"]}
            seated = line_ups[numbers.get(name, 0) if len(line_ups) > 1 else 0]
            match = matches[name]._replace(strategies=seated, games=tally.games)
            matches.setdefault(f"{SKILLED}:{name}", match)
        return matches

    def _replayable_skilled(self) -> dict[str, Tally]:
        """Players that were trained for the run are kept only if it is saved."""
        if not self.both:
            return {}
        first = self.record.findings[SKILLED]["line_ups"][0][0]
        return self.both.skilled.tallies if first["builtin"] or first["path"] else {}

    def describe_games(self) -> dict[str, GameAt]:
        games = notable_among(self.variants.tallies)
        if skilled := {f"{SKILLED}:{n}": each for n, each in self._replayable_skilled().items()}:
            text = _("Among skilled players: {game}")
            games |= {text.format(game=why): at for why, at in notable_among(skilled).items()}
        return games

    def describe_charts(self) -> list[Chart]:
        def cut(most: int) -> str:
            text = _("The {number} variants that do most are shown.").format(number=most)
            return text * (len(self.variants.listing) > most)

        hollow = _("An open dot is a change that is too small to matter, or that is in doubt.")
        key = sentences(_(LINES), hollow, cut(MOST_CHARTED))
        names = [BASE, *(each.name for each in self.variants.by_effect[:FEW])]
        title, few = _("What each variant changes"), len(self.variants.listing) <= FEW
        title = _("What each variant changes among casual players") if self.both else title
        has_skill = self.variants.listing[0].pairing.stronger
        figures = [figure for figure in CHANGES if has_skill or figure != "skill"]
        changes = partial(self._draw_changes, self.variants)
        charts = [Chart("differences", title, partial(changes, figures), key, few, ["summary"])]
        whose = f" ({level_name(CASUAL)})" if self.both else ""
        if not few:  # as one chart, they would be taller than a printed page
            charts += [
                Chart(f, _(CHANGES[f][1]) + whose, partial(changes, [f]), key, tables=["summary"])
                for f in figures
            ]
        if self.both:
            title = _("What each variant changes among skilled players")
            draw = partial(self._draw_changes, self.both.skilled, figures)
            charts.append(Chart("skilled_differences", title, draw, key, few, ["skilled_summary"]))
        draw = partial(self._draw_lengths, names)
        tables = ["length_summary", "lengths"]
        charts.append(Chart("lengths", _("How long a game takes"), draw, cut(FEW), tables=tables))
        if any(self.variants.tallies[name].unfinished < self.games for name in names):
            caption = sentences(cut(FEW), _("Finished games only."))
            draw = partial(self._draw_scores, names)
            charts.append(Chart("scores", _("Scores at the end"), draw, caption, in_report=False))
        return charts

    def _draw_changes(self, variants: Variants, figures: Sequence[str]) -> "Figure":
        from vandsim.reports.charts.rows import Panel, forest_plot

        shown, titles = [variants[each.name] for each in self._featured], self.variants.titles()

        def panel(figure: str) -> Panel:
            topic, label, unit = CHANGES[figure]
            estimates = [
                None if each.verdict.is_untested else getattr(each.pairing, figure).difference
                for each in shown
            ]
            hollow = [not each.verdict.having(Status.DETECTED, topic) for each in shown]
            axis = _(label) if len(figures) > 1 else _("Change from the base rules")
            return Panel(axis, unit, estimates, 0, hollow=hollow, missing=_("unchanged"))

        labels = [titles[each.name] for each in shown]
        return forest_plot(labels, *map(panel, figures), colours=[colour(0)] * len(shown))

    def _draw_lengths(self, names: Sequence[str]) -> "Figure":
        from vandsim.reports.charts.distributions import distribution_plot

        lengths = {name: self.variants.tallies[name].lengths for name in names}
        return distribution_plot(self._series(lengths), _("Turns"))

    def _draw_scores(self, names: Sequence[str]) -> "Figure":
        from vandsim.reports.charts.distributions import scores_plot

        everybody = range(self.record.players)
        scores = {name: self.variants.tallies[name].scores(*everybody) for name in names}
        return scores_plot(self._series(scores), score_name(self.rules))

    def _series(self, histograms: Mapping[str, Mapping[int, int]]) -> list["Series"]:
        """The base comes first. A variant has the same colour in every such chart."""
        from vandsim.reports.charts.distributions import Series

        titles = self.variants.titles()
        return [
            Series(titles[name], histogram, colour(index - 1) if index else NEUTRAL)
            for index, (name, histogram) in enumerate(histograms.items())
        ]
