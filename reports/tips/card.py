"""The tips that a study found, in the reader's words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from vandsim.reports.charts import Phrase
from vandsim.reports.layout.aims import FIGURES
from vandsim.reports.layout.wording import Unit
from vandsim.reports.statistics.intervals import ALPHA, ZERO, Estimate, critical_value
from vandsim.sim.engine.counts import Counts
from vandsim.sim.options.aims import WIN
from vandsim.sim.players.coaching import TIPS, worded
from vandsim.sim.studies.tips import Floats, gain_weights, share_weights, weighed
from vandsim.sim.text.cards import Card, card_label
from vandsim.sim.text.language import _

if TYPE_CHECKING:
    from vandsim.reports.charts.paper import Item

GAMES_IN_100 = Unit(100)

Rows = list[tuple[str, list[Card]]]
"""Rows of cards, each with its label. A label may stand alone."""


class ShownTip(NamedTuple):
    name: str
    decision: str
    text: str
    reason: str
    worth: str
    example: Rows
    gain: Estimate
    """Its share of what the tips gain together."""

    def item(self) -> "Item":
        from vandsim.reports.charts.paper import Item

        return Item(self.text, remark=f"{self.reason} {self.worth}", cards=as_phrase(self.example))


class TipsCard(NamedTuple):
    """What is printed, or shown on a phone."""

    title: str
    setting: str
    headline: str
    tips: list[ShownTip]


@dataclass(frozen=True)
class FoundTips:
    """The counts and findings of `sim.studies.tips`. Rates are of the aim's own figure."""

    counts: Mapping[str, Counts]
    findings: Mapping[str, Any]
    aim: str

    def tables(self, stage: str = TIPS) -> dict[str, Counts]:
        named = {name.partition("/"): counts for name, counts in self.counts.items()}
        return {table: counts for (own, _slash, table), counts in named.items() if own == stage}

    @property
    def together(self) -> Estimate:
        tips = len(self.findings[TIPS])
        return estimate(self.tables(), gain_weights(2 * tips, tips)) if tips else ZERO

    def rates(self, table: str | None = None) -> tuple[float, float]:
        """Without the tips and with them: at one table, or on the mean of all."""
        tables = [counts for name, counts in self.tables().items() if table in (name, None)]
        tips = len(self.findings[TIPS])
        options = np.eye(max(2 * tips, 1))
        before, after = (weighed(tables, options[option]).value for option in (0, tips))
        return (before, after) if FIGURES[self.aim].sign > 0 else (1 - before, 1 - after)

    def rounded_rates(self, table: str | None = None) -> tuple[str, str]:
        """As games in 100: whole ones, unless the tips gain only a few."""
        decimals = 0 if self.together.value >= 0.03 else 1
        before, after = self.rates(table)
        return GAMES_IN_100(before, decimals), GAMES_IN_100(after, decimals)

    def shown(self) -> list[ShownTip]:
        """The most useful first. Their worths, as they are rounded, add up to the rounded whole."""
        tips, ranks = self.findings[TIPS], self.findings["ranks"]
        gains = [estimate(self.tables(), share_weights(len(tips), n)) for n in range(len(tips))]
        wins, lasts = (
            _("Worth {games} more wins in 100 games."),
            _("Worth {games} fewer last places in 100 games."),
        )
        shown = [
            ShownTip(
                *(tip["name"], tip["decision"], worded(tip["text"], ranks)),
                worded(tip["reason"], ranks),
                (wins if self.aim == WIN else lasts).format(games=games),
                example_rows(tip["example"], _("Do this"), _("Not this")),
                gain,
            )
            for tip, gain, games in zip(tips, gains, GAMES_IN_100.parts(gains, 1), strict=True)
        ]
        return sorted(shown, key=lambda tip: -tip.gain.value)


def estimate(tables: Mapping[str, Counts], weights: Floats) -> Estimate:
    gain = weighed(list(tables.values()), weights)
    return Estimate.around(gain.value, critical_value(ALPHA) * gain.error)


def example_rows(example: Mapping[str, Any] | None, better: str, worse: str) -> Rows:
    """A stored example: its position, and then its two moves under these labels."""
    if example is None:
        return []
    rows = [(_(label), cards) for label, cards in example["position"]]
    for label, (verb, cards) in ((better, example["move"]), (worse, example["instead"])):
        rows.append((_("{choice}: {move}").format(choice=label, move=_(verb)), cards))
    return [(label, [Card(*card) for card in cards]) for label, cards in rows]


def as_phrase(rows: Rows) -> Phrase:
    """All the rows on one line."""
    phrase: list[str | Card] = []
    for label, cards in rows:
        phrase += ["·"] * bool(phrase) + [label, *cards]
    return phrase


def as_text(rows: Rows) -> str:
    return " ".join(x if isinstance(x, str) else card_label(*x) for x in as_phrase(rows))
