"""The page on which one taps some cards and sees the chart's answer."""

from collections.abc import Sequence

from vandsim.reports.keep_chart.entries import VERBS, Entry
from vandsim.reports.pages import render
from vandsim.reports.wording import IN_100, PERCENT
from vandsim.sim.games.vandtia.swaps import strength_order
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.studies.keep_chart.hands import supply
from vandsim.sim.text.cards import RANK_NAMES


def look_up_page(entries: Sequence[Entry], rules: RuleSet, aim: str, setting: str) -> str:
    """In the page's data a card is one letter: a for the weakest rank, and so on."""
    order = strength_order(rules)

    def letters(ranks: Sequence[int]) -> str:
        return "".join(chr(ord("a") + order.index(rank)) for rank in ranks)

    def answer(entry: Entry) -> str:
        gain = "" if entry.face_up == entry.tip else IN_100(entry.gain, 1)
        ties = " ".join(map(letters, entry.ties))
        return "|".join([letters(entry.face_up), PERCENT(entry.rate, 0), gain, ties])

    return render(
        "keep_chart.html",
        setting=setting,
        verb=VERBS[aim],
        size=rules["hand_size"] + rules["table_cards"],
        keys=[(letters([rank]), RANK_NAMES[rank]) for rank in sorted(order)],
        supply=dict(zip(letters(order), supply(rules), strict=True)),
        answers={letters(entry.cards): answer(entry) for entry in entries},
    )
