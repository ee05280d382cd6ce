"""The page on which one taps some cards and sees the chart's answer."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from vandsim.reports.keep_chart.entries import Entry, SizeChart
from vandsim.reports.layout.pages import render
from vandsim.reports.layout.report import Report
from vandsim.reports.layout.wording import MARGINS, WHOLE_PERCENT, players_text
from vandsim.reports.statistics.intervals import Estimate
from vandsim.reports.tips.card import GAMES_IN_100
from vandsim.sim.games.vandtia.swaps import strength_order
from vandsim.sim.options.aims import WIN
from vandsim.sim.studies.keep_chart.hands import supply
from vandsim.sim.text.cards import card_label
from vandsim.sim.text.language import _

WIDEST = 0.05
"""A figure with a wider margin says too little to be shown."""
MUCH = 0.04
MOST_TIES = 2
USUAL_TABLE = 4


def look_up_page(charts: Sequence[SizeChart], report: Report, table: str) -> str:
    """`table` says what the chart is for, besides the number of players.

    The script finds a hand's place in `Hands` by listing the hands in the same order.
    """
    rules, order = charts[0].rules, strength_order(charts[0].rules)
    data = {
        "size": rules["hand_size"] + rules["table_cards"],
        "faceUp": rules["table_cards"],
        "names": list(map(card_label, order)),
        "texts": _script_texts(charts[0].aim),
        "charts": {chart.players: _answers(chart) for chart in charts},
    }
    return render(
        "keep_chart.html",
        report=report,
        table=table,
        charts=charts,
        first=min(charts, key=lambda chart: abs(chart.players - USUAL_TABLE)),
        data=data,
        keys=[(order.index(rank), card_label(rank)) for rank in sorted(order)],
        margins=_(MARGINS),
    )


def _script_texts(aim: str) -> dict[str, str]:
    if aim == WIN:
        rate = _("You then win {figure} of games.")
        gain = _("That wins {figure} more games in 100 than the usual tip, {tip} face up.")
    else:
        rate = _("You then come last in {figure} of games.")
        gain = _("That saves {figure} last places in 100 over the usual tip, {tip} face up.")
    return {
        "empty": _("No card yet"),
        "undo": _("Take back {card}"),
        "rate": rate,
        "gain": gain,
        "much": _("That is much better than the usual tip, {tip} face up."),
        "better": _("That is better than the usual tip, {tip} face up."),
        "even": _("The usual tip, {tip} face up, is about as good."),
        "tip": _("This is the usual tip: your best cards face up."),
        "ties": _("Perhaps as good face up: {swaps}."),
    }


def _answers(chart: SizeChart) -> dict[str, Any]:
    """A figure is shown only if it is the hand's own, and close enough to be of use."""

    def is_shown(figure: Estimate) -> bool:
        return chart.findings["are_own_figures"] and figure.margin < WIDEST

    def swaps(entry: Entry) -> tuple[int, ...]:
        """The one to make, and then its ties. The verdict alone speaks of the usual tip."""
        advised = entry.face_up if entry.gain.value > 0 else entry.tip
        ties = [each for each in entry.ties if each != entry.tip][:MOST_TIES]
        return tuple(_places(entry.cards, each) for each in (advised, *ties))

    def verdict(gain: Estimate) -> tuple[str, ...]:
        if gain.low <= 0:
            return ("even" if gain.value > 0 else "tip",)
        if is_shown(gain):
            return "gain", GAMES_IN_100(gain, 1)
        return ("much" if gain.value > MUCH else "better",)

    def rate(figure: Estimate) -> str | None:
        """In whole per cent, with a margin that also covers the rounding."""
        value = round(figure.value, 2)
        margin = math.ceil(100 * max(value - figure.low, figure.high - value))
        percent = WHOLE_PERCENT(value if chart.aim == WIN else 1 - value)
        return f"{percent} ±{margin}" if is_shown(figure) else None

    return {
        "supply": supply(chart.rules),
        "players": players_text(chart.players),
        "swaps": _packed(map(swaps, chart.entries)),
        "verdicts": _packed(verdict(entry.gain) for entry in chart.entries),
        "rates": _packed(rate(entry.rate) for entry in chart.entries),
    }


def _places(cards: Sequence[int], face_up: Sequence[int]) -> int:
    """A bit for each of the `cards` that goes face up."""
    return sum(
        1 << place
        for place, card in enumerate(cards)
        if cards[place:].count(card) <= face_up.count(card)
    )


def _packed(values: Iterable[object]) -> dict[str, Any]:
    """The different values, and each hand's place among them as `width` digits in base 36."""
    known: dict[object, int] = {}
    places = [known.setdefault(value, len(known)) for value in values]
    digits = [np.base_repr(place, 36) for place in range(len(known))]
    width = len(digits[-1])
    text = "".join(digits[place].zfill(width) for place in places)
    return {"values": list(known), "width": width, "digits": text}
