"""The chart at one table size, and its answer for each hand."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from vandsim.reports.advice.race import HEADINGS, KEYS
from vandsim.reports.keep_chart.advice import Advice
from vandsim.reports.layout.tables import Column
from vandsim.reports.layout.wording import COUNT, IN_100, PERCENT
from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import ZERO, Difference, Estimate, Sample
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.studies.keep_chart.hands import Hands, Ints
from vandsim.sim.text.cards import card_name
from vandsim.sim.text.language import _


class Entry(NamedTuple):
    """Cards are ranks, weakest first."""

    cards: list[int]
    face_up: list[int]
    hand: list[int]
    tip: list[int]
    ties: list[list[int]]
    gain: Estimate
    rate: Estimate
    chance: float
    deals: int
    alike: int
    """How many hands the gain is the average of."""

    @property
    def beats_the_tip(self) -> bool:
        """A chart from the first release may have a swap that does not, and is not the tip."""
        return self.gain.low > 0

    def row(self, name: Callable[[int], str]) -> list[object]:
        """The cells for `columns`, in which `name` spells the cards."""
        cards = [" ".join(map(name, each)) for each in (*self[:4], *self.ties)]
        return [*cards[:4], self.gain, self.rate, "; ".join(cards[4:]), *self[-3:]]


def columns(aim: str) -> Sequence[Column]:
    return [
        Column("cards", None),
        Column("face_up", _("Face up")),
        Column("hand", _("In hand")),
        Column("usual_tip", _("Usual tip")),
        Column("gain", _("Gain in 100 games"), IN_100),
        Column(KEYS[aim], _(HEADINGS[aim]), PERCENT),
        Column("ties", None),
        Column("chance", None, PERCENT),
        Column("deals", None, COUNT),
        Column("alike", None, COUNT),
    ]


@dataclass(frozen=True)
class SizeChart:
    """What one `ChartStudy` gave. An interrupted one has only its first counts."""

    counts: Mapping[str, Counts]
    findings: Mapping[str, Any]
    rules: RuleSet
    aim: str

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def games(self) -> int:
        return self.counts["played"].deals

    @property
    def is_pooled(self) -> bool:
        return "rate_groups" in self.findings

    @property
    def advice(self) -> Advice:
        return Advice(self.counts["trial"], self.findings, self.rules, self.aim)

    @cached_property
    def entries(self) -> list[Entry]:
        hands = Hands(self.rules)
        ranks, ways = np.array(hands.order), np.array(self.findings["best"])
        best, ties = hands.tips + ways, defaultdict(list)
        for swap in self.findings["ties"]:
            ties[int(hands.hand_of[swap])].append(ranks[hands.up[swap]].tolist())
        cards = (hands.visible, hands.up[best], hands.held[best], hands.up[hands.tips])
        visible, up, held, tips = (ranks[each].tolist() for each in cards)
        rates, chances = self._rates(ways), hands.chances.tolist()
        deals = self.counts["hands"].sums["deals"]
        return [
            Entry(
                *(visible[hand], up[hand], held[hand], tips[hand], ties[hand]),
                *(gain, rates[hand], chances[hand], deals[hand], alike),
            )
            for hand, (gain, alike) in enumerate(self._gains(ways))
        ]

    @cached_property
    def rows(self) -> list[list[object]]:
        return [entry.row(card_name) for entry in self.entries]

    def _gains(self, ways: Ints) -> Iterator[tuple[Estimate, int]]:
        sums, groups = self.counts["hands"].sums, self._groups("gain_groups")
        samples = _samples(groups, sums["deals"], sums["gain"], sums["gain_squared"])
        gains = {group: Difference(samples[group]).estimate for group in set(groups[ways > 0])}
        sizes = Counter(groups)
        for group, way in zip(groups, ways, strict=True):
            yield (gains[group], sizes[group]) if way else (ZERO, 1)

    def _rates(self, ways: Ints) -> list[Estimate]:
        """Where the squares are not of plain results, whole wins and losses stand in for them."""
        sums, groups = self.counts["hands"].sums, self._groups("rate_groups")
        is_withdrawn = (ways == 0) & (sums["gain_squared"] > 0)
        totals = sums["rate"] - is_withdrawn * sums["gain"]
        if self.is_pooled:  # with the luck taken off, a game can count for over one or under none
            deals, wins = (np.bincount(groups, x.astype(float)) for x in (sums["deals"], totals))
            wins = np.clip(wins, 0, deals * SHARE)
            samples = {g: Sample(deals[g], wins[g], wins[g] * SHARE, SHARE) for g in set(groups)}
        else:
            squares = np.where(is_withdrawn, totals * SHARE, sums["rate_squared"])
            samples = _samples(groups, sums["deals"], totals, squares)
        rates = {group: intervals.rate(sample) for group, sample in samples.items()}
        return [rates[group] for group in groups]

    def _groups(self, name: str) -> Ints:
        """Each hand's. Where none were made, every hand is its own."""
        return np.array(self.findings.get(name, range(len(self.findings["best"]))))


def _samples(groups: Ints, *sums: Any) -> dict[int, Sample]:
    """`sums` are the deals, totals and squares of each hand."""
    added = np.zeros((groups.max() + 1, len(sums)), object)
    np.add.at(added, groups, np.column_stack(sums))
    return {group: Sample(*added[group], SHARE) for group in set(groups.tolist())}  # type: ignore[call-arg]
