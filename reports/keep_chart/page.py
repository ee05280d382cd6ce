"""The page on which one taps some cards and sees the chart's answer."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from vandsim.reports.keep_chart.advice import HOW_TO_ADD, NO_RULES
from vandsim.reports.keep_chart.entries import Entry, SizeChart
from vandsim.reports.keep_chart.summary import notes
from vandsim.reports.layout.pages import render
from vandsim.reports.layout.report import Report
from vandsim.reports.layout.wording import IN_100, MARGINS, PERCENT
from vandsim.sim.games.vandtia.swaps import strength_order
from vandsim.sim.options.aims import WIN
from vandsim.sim.studies.keep_chart.hands import supply
from vandsim.sim.text.cards import card_label
from vandsim.sim.text.language import _

WIDEST_RATE = 0.05
"""A rate with a wider margin says too little to be shown."""
MOST_TIES = 3
"""More ties than this say only that the games were too few, and are not shown."""


def look_up_page(charts: Sequence[SizeChart], report: Report, source: str) -> str:
    """The script finds a hand's place in `Hands` by listing the hands in the same order."""
    rules, order = charts[0].rules, strength_order(charts[0].rules)
    data = {
        "size": rules["hand_size"] + rules["table_cards"],
        "faceUp": rules["table_cards"],
        "names": list(map(card_label, order)),
        "texts": _script_texts(charts[0].aim),
        "charts": {c.players: {"supply": supply(c.rules)} | _answers(c.entries) for c in charts},
    }
    return render(
        "keep_chart.html",
        report=report,
        source=source,
        notes=notes(charts),
        charts=charts,
        data=data,
        keys=[(order.index(rank), card_label(rank)) for rank in sorted(order)],
        texts={"margins": _(MARGINS), "no_rules": _(NO_RULES), "how_to_add": _(HOW_TO_ADD)},
        in_100=IN_100,
        percent=PERCENT,
        card_label=card_label,
    )


def _script_texts(aim: str) -> dict[str, str]:
    wins = _("With cards like these you win {rate} of games.")
    not_last = _("With cards like these you avoid last place in {rate} of games.")
    return {
        "empty": _("No card yet"),
        "undo": _("Take back {card}"),
        "rate": wins if aim == WIN else not_last,
        "tip": _("This is the usual tip. No other swap was shown to beat it."),
        "gain": _("That gains {gain} games in 100 over the usual tip, {tip} face up."),
        "alike": _(
            "On average, changes like this gain {gain} games in 100 over the usual tip, which "
            "here is {tip} face up."
        ),
        "ties": _("Perhaps as good face up: {swaps}."),
    }


def _answers(entries: Sequence[Entry]) -> dict[str, Any]:
    def swaps(entry: Entry) -> tuple[int, ...]:
        """The one to make, and then its ties."""
        advised = entry.face_up if entry.beats_the_tip else entry.tip
        ties = [each for each in (entry.face_up, *entry.ties) if each != advised]
        shown = [advised, *ties] if len(ties) <= MOST_TIES else [advised]
        return tuple(_places(entry.cards, each) for each in shown)

    gains = {e.gain: (IN_100(e.gain, 1), e.alike > 1) for e in entries if e.beats_the_tip}
    rates = {r: PERCENT(r, 0) for r in {e.rate for e in entries} if r.margin < WIDEST_RATE}
    return {
        "swaps": _packed(map(swaps, entries)),
        "gains": _packed(gains.get(entry.gain) for entry in entries),
        "rates": _packed(rates.get(entry.rate) for entry in entries),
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
