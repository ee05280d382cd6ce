"""What a chart comes to in a few lines: rules of thumb, and card values to add up."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple

from vandsim.reports.advice.keep import spelt
from vandsim.reports.layout.wording import sentences
from vandsim.reports.statistics.intervals import ZERO, Difference, Estimate, Sample
from vandsim.reports.statistics.ranking import Ranking
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.games.vandtia.checks import ranks_with_any
from vandsim.sim.games.vandtia.swaps import strength_order
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.studies.keep_chart.study import CHART, FIRST_RULE, POINTS, TIP
from vandsim.sim.text.cards import card_label
from vandsim.sim.text.language import N_, _, listed, ngettext

SETS = {
    ("face_up", 2): N_("A pair face up"),
    ("face_up", 3): N_("Three of a kind face up"),
    ("hand", 2): N_("A pair in hand"),
    ("hand", 3): N_("Three of a kind in hand"),
}
NO_RULES = N_("No rule of thumb was shown to beat the usual tip: put your best cards face up.")
HOW_TO_ADD = N_(
    "Add up the values of the face-up cards, and those for pairs. The swap with the most is "
    "usually the best. A value of 1 is about one game in 100."
)
NO_VALUES = N_("Adding up card values was not shown to beat the usual tip.")


class RuleOfThumb(NamedTuple):
    text: str
    share: float
    """Of the deals, those in which it changes the swap."""
    gain: Estimate
    """What it adds to the rules before it, over all deals."""


@dataclass(frozen=True)
class Advice:
    """The advice at one table size, with what it gained in the `trial` on fresh deals."""

    trial: Counts
    findings: Mapping[str, Any]
    rules: RuleSet
    aim: str

    @property
    def chart_gain(self) -> Estimate:
        return self._gain("chart", CHART, TIP)

    @property
    def values_gain(self) -> Estimate:
        return self._gain("points", POINTS, TIP)

    @property
    def values_hold(self) -> bool:
        return self.values_gain.low > 0

    @property
    def rules_gain(self) -> Estimate:
        """Of all the rules of thumb together."""
        gains = [rule.gain for rule in self.rules_of_thumb]
        if not gains:
            return ZERO
        if "rule 1" not in self.findings.get("gains", {}):
            return self._race.difference(FIRST_RULE + len(gains) - 1, TIP)
        margin = math.hypot(*(gain.margin for gain in gains))  # each had deals of its own
        return Estimate.around(sum(gain.value for gain in gains), margin)

    @property
    def gains(self) -> dict[str, Estimate]:
        """What each way of choosing gains over the usual tip."""
        ways = {_("The whole chart"): self.chart_gain, _("Adding up values"): self.values_gain}
        return ways | ({_("The rules of thumb"): self.rules_gain} if self.rules_of_thumb else {})

    @property
    def unfinished(self) -> float:
        """The share of the trial's games."""
        by_option = self.trial.sums.get("unfinished", [0])
        return float(sum(by_option) / max(self.trial.deals * len(by_option), 1))

    @property
    def rank_values(self) -> dict[int, float]:
        return dict(self.findings["worth"]["ranks"])

    @property
    def set_values(self) -> dict[str, float]:
        return {_(SETS[place, size]): x for place, size, x in self.findings["worth"]["sets"]}

    @property
    def rules_of_thumb(self) -> list[RuleOfThumb]:
        """Those that held. Each was tried after those before it, so a failure ends the list."""
        tried, before = [], TIP
        for number, rule in enumerate(self.findings["rules_of_thumb"]):
            option = FIRST_RULE + number
            gain, before = self._gain(f"rule {number + 1}", option, before), option
            tried.append(RuleOfThumb(self._worded(rule), rule["share"], gain))
        return list(takewhile(lambda rule: rule.gain.low > 0, tried))

    @property
    def how_to_follow(self) -> str:
        return _(
            "Start from the usual tip: your best cards face up, where the order from worst to best "
            "is {order}. Then follow the first rule that changes it, keeping the face-up cards as "
            "good as the rule allows."
        ).format(order=spelt(strength_order(self.rules)))

    @property
    def _race(self) -> Ranking:
        return Ranking({"all": self.trial}, {"chosen": CHART, "finalists": []}, self.aim)

    def _gain(self, name: str, option: int, other: int) -> Estimate:
        """The study's own figure for a `share` of the deals, or else that of the trial's race."""
        own = self.findings.get("gains", {}).get(name)
        if own is None:
            return self._race.difference(option, other)
        if not own["share"]:
            return ZERO
        sample = Sample(own["deals"], own["total"], own["squares"], SHARE)
        return Difference(sample).estimate.scaled(own["share"])

    def _worded(self, rule: dict[str, Any]) -> str:
        weakest = strength_order(self.rules)[0]
        floor = card_label(rule["floor"]) if rule.get("floor", weakest) != weakest else ""
        if rule["kind"] == "hold":
            return _holding_back(rule["most"], floor).format(
                card=card_label(rule["rank"]), floor=floor
            )
        if rule["kind"] == "set":
            text = _making_a_set(rule["size"], floor).format(size=rule["size"], floor=floor)
        else:
            text = ngettext(
                "Pair up face-up cards if that costs at most {steps} step down the order.",
                "Pair up face-up cards if that costs at most {steps} steps down the order.",
                rule["steps"],
            ).format(steps=rule["steps"])
        special = sorted(ranks_with_any(self.rules, "reset", "burn", "transparent"))
        spared = _("Do not take down any {cards} for it.")
        spared = spared.format(cards=listed(map(card_label, special), "or"))
        return sentences(text, spared if special and rule["spares"] else "")


def _holding_back(most: int, floor: str) -> str:
    if most and floor:
        return _("Put only one {card} face up, as long as every face-up card is {floor} or better.")
    if floor:
        return _("Keep every {card} in hand, as long as every face-up card is {floor} or better.")
    return _("Put only one {card} face up.") if most else _("Keep every {card} in hand.")


def _making_a_set(size: int, floor: str) -> str:
    if size == 2 and floor:
        return _("Put a pair face up if its rank is {floor} or better.")
    if floor:
        return _("Put {size} of a kind face up if their rank is {floor} or better.")
    return _("Put a pair face up.") if size == 2 else _("Put {size} of a kind face up.")
