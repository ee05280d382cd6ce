"""What `vandsim.keep` returns."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from vandsim.reports.advice.race import RaceResult
from vandsim.reports.layout.report import Chart, Phrase
from vandsim.reports.layout.tables import Column, Table
from vandsim.reports.layout.wording import IN_100, sentences
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.statistics.ranking import PlayedRanking, RankedOption
from vandsim.sim.games.vandtia.swaps import strength_order
from vandsim.sim.positions.position import player_label
from vandsim.sim.studies.keep import TIP
from vandsim.sim.text.cards import Card, card_label, card_name
from vandsim.sim.text.language import _
from vandsim.sim.text.spelling import capitalised


def _spelt(ranks: Iterable[int]) -> str:
    return " ".join(map(card_label, ranks))


class KeepResult(RaceResult, kind="keep"):
    """Every way to swap one hand, best first."""

    ranking: PlayedRanking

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

    def option_phrase(self, index: int) -> Phrase:
        cards = [Card(rank) for rank in self._swaps[index][0]]
        return [*cards, _("the usual tip")] if index == TIP else cards

    def option_words(self, index: int) -> str:
        return _("put {cards} face up").format(cards=_spelt(self._swaps[index][0]))

    def describe_headline(self) -> str:
        face_up, hand = map(_spelt, self._swaps[self.ranking.best.index])
        text = _("Put {face_up} face up and hold {hand}: {outcome}.")
        advice = text.format(face_up=face_up, hand=hand, outcome=self.outcome())
        return sentences(self.on_the_aim(), advice, self._on_the_tip())

    def describe_cards(self) -> dict[str, Phrase]:
        face_up, hand = self._swaps[self.ranking.best.index]
        rows = {_("Face up"): face_up, _("In hand"): hand}
        for seat, ranks in enumerate(self.record.settings["opponents"], 1):
            rows[capitalised(player_label(seat, self.record.players))] = ranks
        return {name: [Card(rank) for rank in ranks] for name, ranks in rows.items() if ranks}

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
        names = [[*map(_spelt, swap), index == TIP] for index, swap in enumerate(self._swaps)]
        return [self.options_table([*columns, Column("usual_tip")], names)]

    def describe_charts(self) -> list[Chart]:
        return [self.options_chart(_("Which cards to put face up"), marked=TIP)]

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
            notes.append(text.format(cards="; ".join(_spelt(e) or _("unknown") for e in known)))
        return notes

    @cached_property
    def _swaps(self) -> list[tuple[list[int], list[int]]]:
        """The face-up cards and the hand of each option, weakest first."""
        order, cards = strength_order(self.rules).index, Counter(self.record.settings["cards"])
        return [
            (sorted(up, key=order), sorted((cards - Counter(up)).elements(), key=order))
            for up in self.record.findings["face_up"]
        ]

    def headline_rival(self) -> RankedOption:
        return self.ranking.option(TIP)

    def _on_the_tip(self) -> str:
        if len(self._swaps) == 1:
            return _("There is no other way to swap.")
        tip = self.ranking.option(TIP)
        if tip.gap is None:
            return _("That is the usual tip.")
        if not tip.tied:
            text = _("That is {gain} games in 100 better than the usual tip ({tip} face up).")
        elif self.seems_worse(tip):
            text = _(
                "The usual tip ({tip} face up) did {gain} games in 100 worse, which may be chance."
            )
        else:
            text = _("The usual tip ({tip} face up) did about as well.")
        return text.format(gain=self.lead_over(TIP), tip=_spelt(self._swaps[TIP][0]))
