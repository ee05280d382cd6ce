"""What a chart comes to in a few lines: points to add up, and rules of thumb."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from vandsim.reports.record import Record
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.statistics.ranking import Ranking
from vandsim.sim.games.vandtia.checks import ranks_with
from vandsim.sim.games.vandtia.swaps import strength_order
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.studies.keep_chart.study import CHART, FIRST_RULE, POINTS, TIP
from vandsim.sim.text.cards import ACE, JACK, JOKER, KING, QUEEN, card_name
from vandsim.sim.text.spelling import counted, listed

SET_NAMES = {2: "a pair", 3: "three of a kind", 4: "four of a kind"}
RANK_WORDS = {JACK: "jack", QUEEN: "queen", KING: "king", ACE: "ace", JOKER: "joker"}
PLACES = {"face_up": "face up", "hand": "in hand"}


class RuleOfThumb(NamedTuple):
    text: str
    share: float
    """Of the deals, those in which it changes the swap."""
    gain: Estimate
    """What it adds to the rules before it, over all deals."""


@dataclass(frozen=True)
class Advice:
    record: Record
    rules: RuleSet

    @property
    def trial(self) -> Ranking:
        counts, findings = self.record.counts["trial"], {"chosen": CHART, "finalists": []}
        return Ranking({"all": counts}, findings, self.record.settings["aim"])

    @property
    def gains(self) -> dict[str, Estimate]:
        """What each way of choosing gains over the usual tip."""
        ways = {"The whole chart": CHART, "Adding up points": POINTS}
        if rules := len(self.record.findings["rules_of_thumb"]):
            ways["The rules of thumb"] = FIRST_RULE + rules - 1
        return {name: self.trial.difference(option, TIP) for name, option in ways.items()}

    @property
    def rank_points(self) -> dict[int, float]:
        return dict(self.record.findings["worth"]["ranks"])

    @property
    def set_points(self) -> dict[str, float]:
        return {
            f"{SET_NAMES[size].capitalize()} {PLACES[place]}": worth
            for place, size, worth in self.record.findings["worth"]["sets"]
        }

    @property
    def rules_of_thumb(self) -> list[RuleOfThumb]:
        found, before = [], TIP
        for option, rule in enumerate(self.record.findings["rules_of_thumb"], FIRST_RULE):
            gain, before = self.trial.difference(option, before), option
            found.append(RuleOfThumb(self._worded(rule), rule["share"], gain))
        return found

    @property
    def how_to_follow(self) -> str:
        order = " ".join(map(card_name, strength_order(self.rules)))
        return (
            f"Start from the usual tip: your best cards face up, in the order {order}. Then follow "
            "the first rule that changes it, keeping the face-up cards as good as the rule allows."
        )

    def _worded(self, rule: dict[str, Any]) -> str:
        weakest = strength_order(self.rules)[0]
        floor = card_name(rule["floor"]) if rule.get("floor", weakest) != weakest else ""
        if rule["kind"] == "hold":
            name = _called(rule["rank"])
            text = f"Put only one {name} face up" if rule["most"] else f"Keep {name}s in hand"
            return text + (
                f", as long as every face-up card is {floor} or better." if floor else "."
            )
        if rule["kind"] == "set":
            text = f"Put {SET_NAMES[rule['size']]} face up"
            text += f" if its rank is {floor} or better" if floor else ""
        else:
            steps = counted(rule["steps"], "step")
            text = f"Pair up face-up cards if that costs at most {steps} down the order"
        special = {r for p in ("reset", "burn", "transparent") for r in ranks_with(self.rules, p)}
        spared = (
            f", but not in place of {listed(map(_a, sorted(special)), 'or')}" if special else ""
        )
        return f"{text}{spared * rule['spares']}."


def _called(rank: int) -> str:
    return RANK_WORDS.get(rank, card_name(rank))


def _a(rank: int) -> str:
    return f"{'an' if rank in (8, ACE) else 'a'} {_called(rank)}"
