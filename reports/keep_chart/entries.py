"""The chart's answer for each hand."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vandsim.reports.keep import spelt
from vandsim.reports.race import HEADINGS, KEYS
from vandsim.reports.record import Record
from vandsim.reports.statistics import intervals
from vandsim.reports.statistics.intervals import ZERO, Difference, Estimate, Sample
from vandsim.reports.tables import Column
from vandsim.reports.wording import COUNT, IN_100, PERCENT
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.studies.keep_chart.hands import Hands

VERBS = {"win": "win", "not-last": "avoid last place in"}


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

    def row(self) -> list[object]:
        ties = "; ".join(map(spelt, self.ties))
        return [*map(spelt, self[:4]), self.gain, self.rate, ties, self.chance, self.deals]


def columns(aim: str) -> Sequence[Column]:
    return [
        Column("cards", None),
        Column("face_up", "Face up"),
        Column("hand", "In hand"),
        Column("usual_tip", "Usual tip"),
        Column("gain", "Gain in 100 games", IN_100),
        Column(KEYS[aim], HEADINGS[aim], PERCENT),
        Column("ties", None),
        Column("chance", None, PERCENT),
        Column("deals", None, COUNT),
    ]


def entries(record: Record, rules: RuleSet) -> list[Entry]:
    hands, sums = Hands(rules), record.counts["hands"].sums
    ranks, best = np.array(hands.order), hands.tips + np.array(record.findings["best"])
    ties = defaultdict(list)
    for swap in record.findings["ties"]:
        ties[int(hands.hand_of[swap])].append(ranks[hands.up[swap]].tolist())

    def sample(measure: str, hand: int) -> Sample:
        total, squares = sums[measure][hand], sums[f"{measure}_squared"][hand]
        return Sample(sums["deals"][hand], total, squares, SHARE)

    cards = (hands.visible, hands.up[best], hands.held[best], hands.up[hands.tips])
    rows = zip(*(ranks[each].tolist() for each in cards), hands.chances.tolist(), strict=True)
    return [
        Entry(
            *(visible, up, held, tip, ties[hand]),
            ZERO if up == tip else Difference(sample("gain", hand)).estimate,
            intervals.rate(sample("rate", hand)),
            chance,
            sums["deals"][hand],
        )
        for hand, (visible, up, held, tip, chance) in enumerate(rows)
    ]
