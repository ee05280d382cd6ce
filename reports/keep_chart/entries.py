"""The chart at one table size, and its answer for each hand."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from vandsim.reports.layout.tables import Column
from vandsim.reports.layout.wording import IN_100, PERCENT
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.tips.card import FoundTips, ShownTip
from vandsim.sim.engine.counts import Counts
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.studies.keep_chart.hands import Hands
from vandsim.sim.text.language import _


class Entry(NamedTuple):
    """Cards are ranks, weakest first. The rate is of games won, or of games not lost."""

    cards: list[int]
    face_up: list[int]
    hand: list[int]
    tip: list[int]
    ties: list[list[int]]
    gain: Estimate
    rate: Estimate
    chance: float
    more: list[float]
    """Its values in the chart's further columns."""

    def row(self, name: Callable[[int], str]) -> list[object]:
        """The cells for `SizeChart.columns`, in which `name` spells the cards."""
        cards = [" ".join(map(name, each)) for each in (*self[:4], *self.ties)]
        return [*cards[:4], self.gain, self.rate, "; ".join(cards[4:]), self.chance, *self.more]


@dataclass(frozen=True)
class SizeChart:
    """What the study found for one table size."""

    counts: Mapping[str, Counts]
    findings: Mapping[str, Any]
    rules: RuleSet
    aim: str

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def gain(self) -> Estimate:
        """Over the usual tip, on all deals."""
        return Estimate(*self.findings["gain_over_tip"])

    @property
    def has_hands(self) -> bool:
        return "best" in self.findings

    @property
    def tips(self) -> list[ShownTip]:
        found = self.findings.get("tips")
        return FoundTips(self.counts, found, self.aim).shown() if found else []

    @property
    def columns(self) -> list[Column]:
        return [
            Column("cards", None),
            Column("face_up", _("Face up")),
            Column("hand", _("In hand")),
            Column("usual_tip", _("Usual tip")),
            Column("gain", _("Gain in 100 games"), IN_100),
            Column("win_rate" if self.aim == WIN else "not_last_rate", None, PERCENT),
            Column("ties", None),
            Column("chance", None, PERCENT),
            *map(Column, self.findings["columns"]),
        ]

    @cached_property
    def entries(self) -> list[Entry]:
        hands, findings = Hands(self.rules), self.findings
        ranks, best = np.array(hands.order), hands.tips + np.array(findings["best"])
        ties = defaultdict(list)
        tied = findings["ties"]
        for hand, up in zip(
            hands.hand_of[tied].tolist(), ranks[hands.up[tied]].tolist(), strict=True
        ):
            ties[hand].append(up)
        cards = (hands.visible, hands.up[best], hands.held[best], hands.up[hands.tips])
        visible, up, held, tips = (ranks[each].tolist() for each in cards)
        gains, rates = (list(map(Estimate, *findings[name])) for name in ("gains", "rates"))
        return [
            Entry(
                *(visible[hand], up[hand], held[hand], tips[hand], ties[hand]),
                *(gains[hand], rates[hand], chance),
                [column[hand] for column in findings["columns"].values()],
            )
            for hand, chance in enumerate(hands.chances.tolist())
        ]

    @property
    def examples(self) -> list[Entry]:
        """Common hands that the usual tip gets wrong."""
        worst = [self.entries[hand] for hand in self.findings["tip_worst"]]
        return [entry for entry in worst if entry.gain.low > 0]
