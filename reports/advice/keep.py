"""What `vandsim.keep` returns."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from vandsim.reports.advice.race import RaceResult
from vandsim.reports.charts import Chart, Phrase
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.layout.wording import IN_100, PERCENT, sentences
from vandsim.reports.statistics.intervals import Estimate
from vandsim.sim.games.vandtia.swaps import strength_order
from vandsim.sim.studies.keep import TIP
from vandsim.sim.text.cards import card_label, card_name
from vandsim.sim.text.language import N_, _, ngettext

ADVICE = {
    "win": N_("Put {face_up} face up and hold {hand}: you win {rate} of games."),
    "not-last": N_(
        "Put {face_up} face up and hold {hand}: you avoid last place in {rate} of games."
    ),
}


def spelt(ranks: Iterable[int]) -> str:
    return " ".join(map(card_label, ranks))


class KeepResult(RaceResult, kind="keep"):
    """Every way to swap one hand, best first."""

    @property
    def face_up(self) -> list[str]:
        """The cards to put face up."""
        return list(map(card_name, self._swaps[self.ranking.best.index][0]))

    @property
    def hand(self) -> list[str]:
        """The cards to hold."""
        return list(map(card_name, self._swaps[self.ranking.best.index][1]))

    @property
    def gain_over_tip(self) -> Estimate:
        """Over putting the strongest cards face up."""
        return self.ranking.gain_over({TIP: 1})

    @property
    def gain_over_no_swap(self) -> Estimate:
        """Over leaving the cards as they were dealt, whichever way that was."""
        return self.ranking.gain_over(dict(enumerate(self.record.findings["ways"])))

    @cached_property
    def _swaps(self) -> list[tuple[list[int], list[int]]]:
        """The face-up cards and the hand of each option, weakest first."""
        order, cards = strength_order(self.rules).index, Counter(self.record.settings["cards"])
        return [
            (sorted(up, key=order), sorted((cards - Counter(up)).elements(), key=order))
            for up in self.record.findings["face_up"]
        ]

    def describe_headline(self) -> str:
        best = self.ranking.best
        face_up, hand = map(spelt, self._swaps[best.index])
        rate = PERCENT(best.rate.value)
        advice = _(ADVICE[self.ranking.aim]).format(face_up=face_up, hand=hand, rate=rate)
        return sentences(advice, self._on_the_tip(), self._on_ties())

    def _on_the_tip(self) -> str:
        if len(self._swaps) == 1:
            return _("There is no other way to swap.")
        if self.ranking.best.index == TIP:
            return _("That is the usual tip.")
        if any(option.index == TIP for option in self.ranking.ties):
            text = _("The usual tip ({tip} face up) may be just as good.")
        else:
            text = _("That is {gain} games in 100 better than the usual tip ({tip} face up).")
        gain = IN_100.size(self.gain_over_tip.value)
        return text.format(gain=gain, tip=spelt(self._swaps[TIP][0]))

    def _on_ties(self) -> str:
        ties = [option for option in self.ranking.ties if option.index != TIP]
        if not ties:
            return ""
        return ngettext(
            "Putting {face_up} face up ties with the best.",
            "{number} other swaps tie with the best, such as {face_up} face up.",
            len(ties),
        ).format(number=len(ties), face_up=spelt(self._swaps[ties[0].index][0]))

    def describe_json(self) -> dict[str, Any]:
        names = [
            {"face_up": list(map(card_name, up)), "hand": list(map(card_name, hand))}
            | {"usual_tip": index == TIP}
            for index, (up, hand) in enumerate(self._swaps)
        ]
        return self.race_json(names) | {
            "opponents": [list(map(card_name, each)) for each in self.record.settings["opponents"]],
            "gain_over_tip": self.gain_over_tip.to_json(),
            "gain_over_no_swap": self.gain_over_no_swap.to_json(),
        }

    def describe_tables(self) -> list[Table]:
        columns = [Column("face_up", _("Face up")), Column("hand", _("In hand"))]
        names = [[*map(spelt, swap), index == TIP] for index, swap in enumerate(self._swaps)]
        return [self.options_table([*columns, Column("usual_tip")], names)]

    def describe_charts(self) -> list[Chart]:
        return [self.options_chart(_("Which cards to put face up"), marked=TIP)]

    def option_phrase(self, index: int) -> Phrase:
        cards = [(rank, None) for rank in self._swaps[index][0]]
        return [*cards, _("the usual tip")] if index == TIP else cards

    def describe_notes(self) -> list[str]:
        notes = [_("The usual tip is to put the strongest cards face up. Your seat is random.")]
        if len(self._swaps) > 1:
            text = _("Over not swapping at all, the best swap gains {gain} games in 100.")
            notes.append(text.format(gain=IN_100(self.gain_over_no_swap)))
        if any(known := self.record.settings["opponents"]):
            text = _(
                "The opponents' face-up cards, from your left: {cards}. Known cards stay face "
                "up, and the hands behind them are dealt at random."
            )
            notes.append(text.format(cards="; ".join(spelt(e) or _("unknown") for e in known)))
        return notes + super().describe_notes()
