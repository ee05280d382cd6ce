"""What `vandsim.compare` returns."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from vandsim.reports.charts import Chart
from vandsim.reports.compare import tables
from vandsim.reports.compare.tables import Variant
from vandsim.reports.compare.verdicts import Status, judge
from vandsim.reports.notable import notable_replays, unfinished_warnings
from vandsim.reports.result import PlayedMatch, Result
from vandsim.reports.statistics.pairing import Pairing
from vandsim.reports.statistics.tally import Tally
from vandsim.reports.tables import Table
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.spelling import counted, listed

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

BASE = "base"
FEW = 3
"""So many variants can be shown in full, and laid over the base in one chart."""
MOST_CHARTED = 60


class ComparisonResult(Result, kind="compare"):
    """What some variants of the rules do to the game, each against the same base."""

    @cached_property
    def variants(self) -> list[Variant]:
        """In the order given or, for `each_rule`, by effect. The base is not among them."""
        record, labels = self.record, [each["label"] for each in self.record.strategies]
        given, counts = record.settings["variants"], record.counts["games"]
        tallies = [
            Tally(counts.part(str(table)), labels, record.settings["fixed_seats"])
            for table in range(1 + max(each["table"] for each in given))
        ]
        verdicts = judge([Pairing(tallies[0], tallies[each["table"]]) for each in given])
        resolve = partial(self.game.rulebook.resolve, players=record.players)
        variants = [
            Variant(each["name"], resolve(each["rules"]), verdict)
            for each, verdict in zip(given, verdicts, strict=True)
        ]
        return _by_effect(variants) if record.settings["each_rule"] else variants

    @cached_property
    def tallies(self) -> dict[str, Tally]:
        """By name, the base first."""
        base = self.variants[0].pairing.base
        return {BASE: base} | {each.name: each.pairing.variant for each in self.variants}

    @property
    def games(self) -> int:
        """Under each set of rules."""
        return self.tallies[BASE].games

    @property
    def verdicts(self) -> dict[str, str]:
        """What each variant does, in words, by its name."""
        return {each.name: each.verdict.text for each in self.variants}

    @property
    def summary(self) -> "pd.DataFrame":
        """A row for each variant, with its main changes and its verdict."""
        return self.tables["summary"]

    @property
    def differences(self) -> "pd.DataFrame":
        """A row for each variant and figure: under the base, under the variant, and the change."""
        return self.tables["differences"]

    def plot_differences(self) -> "Figure":
        return self.plot("differences")

    def plot_lengths(self) -> "Figure":
        return self.plot("lengths")

    def plot_scores(self) -> "Figure":
        return self.plot("scores")

    @property
    def headline(self) -> str:
        first, *others = _by_effect(self.variants)
        if not others:
            return f"{first.name}: {first.verdict.text}"
        tried = len(self.variants)
        if not (found := sum(bool(each.verdict.effect) for each in self.variants)):
            withheld = any(each.verdict.having(Status.WITHHELD) for each in self.variants)
            doubt = ", but unfinished games leave that in doubt" * withheld
            topics = first.verdict.topics
            return f"None of the {tried} variants makes a detectable change in {topics}{doubt}."
        largest = max(first.verdict.having(Status.DETECTED), key=lambda finding: finding.size)
        some = f"{found} of {tried}" if found < tried else "Both" if tried == 2 else f"All {tried}"
        return (
            f"{some} variants clearly change{'s' * (found == 1)} the game. "
            f"With {first.name}, which does most, {largest.clause}."
        )

    @property
    def setting(self) -> str:
        base = self.tallies[BASE]
        names = dict.fromkeys(base.strategies)
        who = listed(names, "against") if len(names) <= 2 else f"{len(names)} strategies"
        seats = "fixed seats" if base.fixed_seats else "seats rotated"
        size = f"{counted(self.games, 'game')} under each set of rules"
        return f"{super().setting} as the base, {who}: {size}, {seats}"

    def describe_json(self) -> dict[str, Any]:
        base = self.tallies[BASE]
        entries = [self._entry(BASE, self.rules, Pairing(base, base))]
        for name, rules, verdict in self.variants:
            words = {"verdict": verdict.text, "games_to_settle": verdict.games_to_settle}
            entries.append(
                self._entry(name, rules, verdict.pairing) | words | {"effect": verdict.effect}
            )
        return {"variants": entries, "stronger": self.variants[0].pairing.stronger}

    def _entry(self, name: str, rules: RuleSet, pairing: Pairing) -> dict[str, Any]:
        single = [
            "mean_turns",
            "relative_turns",
            "median_turns",
            "p95_turns",
            "starter_edge",
            "skill",
        ]
        differences: dict[str, Any] = {key: getattr(pairing, key).to_json() for key in single}
        differences["unfinished_rate"] = pairing.unfinished.to_json()
        for event, change in zip(self.game.events, pairing.events, strict=True):
            differences[event] = change.to_json()
        for player, change in enumerate(pairing.win_rates):
            differences[f"win_rate_{player}"] = change.to_json()
            differences[f"mean_score_{player}"] = pairing.mean_score([player]).to_json()
        for seat, change in enumerate(pairing.seat_edges):
            differences[f"seat_edge_{seat}"] = change.to_json()
        played = {"name": name, "game": self.game.name, "rules": rules.to_json(), "seed": self.seed}
        figures = {"skill": pairing.skill.after, "differences": differences}
        return played | pairing.variant.to_json(self.game.events) | figures

    def describe_warnings(self) -> list[str]:
        return unfinished_warnings(self.tallies)

    def describe_tables(self) -> list[Table]:
        few = len(self.variants) <= FEW
        return [
            tables.summary_table(self.variants, in_terminal=not few),
            tables.rules_table(self.rules, self.variants),
            *(
                tables.variant_table(number, variant, self.game, in_terminal=few)
                for number, variant in enumerate(self.variants, 1)
            ),
            tables.differences_table(self.variants, self.game),
            tables.lengths_table(self.tallies),
            tables.scores_table(self.tallies),
        ]

    def describe_notes(self) -> list[str]:
        terms = tables.TERMS
        if stronger := self.variants[0].pairing.stronger:
            terms += (
                f" Skill is how far {stronger} gets from a fair share of the wins (0%) towards "
                "all of them (100%)."
            )
        paragraphs = [terms, *(f"{name}: {text}" for name, text in self.verdicts.items())]
        return [line for paragraph in paragraphs for line in (paragraph, "")]

    def describe_rules(self) -> dict[str, RuleSet]:
        spelt_out = self.variants if len(self.variants) <= FEW else []
        return {"The base rules": self.rules} | {
            f"The rules of {each.name}": each.rules for each in spelt_out
        }

    def describe_matches(self) -> dict[str, PlayedMatch]:
        rules = {BASE: self.rules} | {each.name: each.rules for each in self.variants}
        strategies, fixed_seats = self.record.strategies, self.tallies[BASE].fixed_seats
        return {
            name: PlayedMatch(each, strategies, self.seed, fixed_seats, self.games)
            for name, each in rules.items()
        }

    def describe_commands(self) -> dict[str, list[str]]:
        return notable_replays(self, self.tallies)

    def describe_charts(self) -> list[Chart]:
        key = (
            "Lines are 95% intervals; in a long run they are narrower than the dots. An open dot "
            "is a change that gets no verdict, or that could be chance."
        )
        shown = "The base, and the variants that do most. " * (len(self.variants) > FEW)
        if len(self.variants) > MOST_CHARTED:
            key += f" The first {MOST_CHARTED} variants are shown."
        leaders = self.variants if not shown else _by_effect(self.variants)[:FEW]
        names = [BASE, *(each.name for each in leaders)]
        charts = [
            Chart("differences", "What each variant changes", self._draw_differences, key),
            Chart(
                "lengths",
                "How long a game takes",
                partial(self._draw_lengths, names),
                f"{shown}Unfinished games too.",
            ),
        ]
        if any(self.tallies[name].unfinished < self.games for name in names):
            draw = partial(self._draw_scores, names)
            charts.append(
                Chart("scores", "Scores at the end", draw, f"{shown}Finished games only.")
            )
        return charts

    def _draw_differences(self) -> "Figure":
        from vandsim.reports.compare.charts import differences

        return differences(self.variants[:MOST_CHARTED])

    def _draw_lengths(self, names: Sequence[str]) -> "Figure":
        from vandsim.reports.compare.charts import distributions

        lengths = {name: self.tallies[name].lengths for name in names}
        return distributions(lengths, "Length (turns)", "games")

    def _draw_scores(self, names: Sequence[str]) -> "Figure":
        from vandsim.reports.compare.charts import distributions

        everybody = range(self.record.players)
        scores = {name: tables.pooled_scores(self.tallies[name], everybody) for name in names}
        # The winners' zeros would dwarf the rest.
        above = {name: {s: n for s, n in each.items() if s} for name, each in scores.items()}
        axis_label = f"Score ({self.game.score_unit})"
        if any(above.values()):
            return distributions(above, axis_label, "scores above 0")
        return distributions(scores, axis_label, "scores")


def _by_effect(variants: Sequence[Variant]) -> list[Variant]:
    """Among those with no detected effect, the ones that changed no game come last."""
    return sorted(variants, key=lambda each: (-each.verdict.effect, each.pairing.no_deal_differed))
