"""Numbers and names as a reader should meet them, the same in sentences, tables and charts.

A difference between two rates is told as games in 100, since "points" are what players score.
"""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from vandsim.reports.statistics.intervals import Estimate
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.naming import (
    changed_options,
    dropped_part,
    preset_of,
    rules_title,
    variant_title,
)
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.language import N_, _, format_number, format_percent, ngettext
from vandsim.sim.text.spelling import match

NOTHING = "–"
NOTICEABLE = 0.01
"""A share of the games that differs by less than this is called about the same."""
MARGINS = N_("After ± or in brackets is how far chance may have moved a figure (a 95% interval).")
LINES = N_(
    "A line through a dot shows how far chance may have moved it (a 95% interval). "
    "A dot without one is surer than the chart can show."
)

_COUNTED = {
    "cards left": N_("Cards left"),
    "points": N_("Points"),
    "pick_ups": N_("Pick-ups"),
    "burns": N_("Burns"),
    "draws": N_("Draws"),
    "reshuffles": N_("Reshuffles"),
}
_LINE_BREAKS = re.compile("[\t-\r\x1c-\x1f\x85\u2028\u2029]")
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
"""Control characters, overrides of the writing direction, and what no file can hold."""


@dataclass(frozen=True)
class Unit:
    """How to show a number. Data, in DataFrames, CSV and JSON, is never scaled or rounded."""

    factor: int = 1
    percent: bool = False
    signed: bool = False
    decimals: int = 1
    """The fewest to show. An estimate gets more if its interval needs them."""

    def decimals_for(self, values: Iterable[Any]) -> int:
        """Enough decimals to tell the ends of each interval from its middle."""
        margins = (each.margin for each in values if isinstance(each, Estimate))
        return max(map(self.decimals_to_see, margins), default=self.decimals)

    def decimals_to_see(self, size: float) -> int:
        """Enough decimals, up to four, for `size` not to be shown as nothing."""
        size = abs(size) * self.factor
        needed = -math.floor(math.log10(size)) if 0 < size < math.inf else 0
        return max(self.decimals, min(needed, 4))

    def value(self, value: float | Estimate, decimals: int | None = None) -> str:
        """Without any interval: 52.1%"""
        decimals = self.decimals_for([value]) if decimals is None else decimals
        number = value.value if isinstance(value, Estimate) else value
        signed = self.signed and bool(round(number * self.factor, decimals))
        if self.percent:
            return format_percent(number, decimals, signed=signed)
        return format_number(number * self.factor, decimals, signed=signed)

    def interval(self, estimate: Estimate, decimals: int | None = None) -> str:
        """±0.1, or (0.0 to 3.7) if it is much longer on one side."""
        decimals = self.decimals_for([estimate]) if decimals is None else decimals
        if not math.isfinite(estimate.margin):
            return _("(too few deals)")
        shorter, longer = sorted((estimate.value - estimate.low, estimate.high - estimate.value))
        if shorter >= 0.6 * longer:
            return f"±{format_number(longer * self.factor, decimals)}"
        ends = Unit(self.factor, signed=self.signed)
        low, high = (ends.value(end, decimals) for end in (estimate.low, estimate.high))
        return _("({low} to {high})").format(low=low, high=high)

    def apart(self, one: float, other: float) -> tuple[str, str]:
        """Two values for one sentence, with enough decimals to tell them apart."""
        decimals = self.decimals_to_see(one - other)
        return self.value(one, decimals), self.value(other, decimals)

    def parts(self, values: Sequence[float | Estimate], decimals: int | None = None) -> list[str]:
        """The parts of a whole, rounded so that they add up to the rounded whole.

        Those that lose most by being rounded down are rounded up instead.
        """
        decimals = self.decimals_for(values) if decimals is None else decimals
        scale = self.factor * 10**decimals
        exact = [scale * (each.value if isinstance(each, Estimate) else each) for each in values]
        steps = [math.floor(each) for each in exact]
        by_loss = sorted(range(len(exact)), key=lambda index: steps[index] - exact[index])
        for index in by_loss[: round(math.fsum(exact)) - sum(steps)]:
            steps[index] += 1
        return [self.value(each / scale, decimals) for each in steps]

    def gap(self, before: float, after: float, decimals: int | None = None) -> float:
        """`after` less `before`, as a reader would work it out from the two rounded figures."""
        decimals = self.decimals if decimals is None else decimals
        first, second = (round(each * self.factor, decimals) for each in (before, after))
        return (second - first) / self.factor

    def size(self, value: float) -> str:
        """For a sentence that says the direction in words: no sign, and never rounded to zero."""
        return Unit(self.factor, self.percent).value(abs(value), self.decimals_to_see(value))

    def __call__(self, value: float | Estimate, decimals: int | None = None) -> str:
        """With its interval, if it has one: 52.1% ±0.1"""
        text = self.value(value, decimals)
        return f"{text} {self.interval(value, decimals)}" if isinstance(value, Estimate) else text


COUNT = Unit(decimals=0)
NUMBER = Unit()
SCORE = Unit(decimals=2)
CHANGE = Unit(signed=True)
PERCENT = Unit(100, percent=True)
WHOLE_PERCENT = Unit(100, percent=True, decimals=0)
PERCENT_CHANGE = Unit(100, percent=True, signed=True)
IN_100 = Unit(100, signed=True)
"""A difference between two rates, as games in 100."""


def printable(text: object) -> str:
    """A user's text without the characters that would steer a terminal or break a file."""
    return _UNSAFE.sub("?", _LINE_BREAKS.sub(" ", str(text)))


def pieces(name: str) -> list[str]:
    """A text cut wherever a line may break: at spaces, and between the parts of a long label."""
    return re.split(r"(?<= )|(?<=[/\\:,=_])(?=[^\W\d])", name)


def sentences(*parts: str) -> str:
    """Whole sentences as one paragraph. Empty ones are left out."""
    return " ".join(filter(None, parts))


def ordinal(place: int) -> str:
    """A place at the table, so at most the 10th."""
    first = {1: _("1st"), 2: _("2nd"), 3: _("3rd")}
    return first.get(place) or _("{place}th").format(place=place)


def roughly(number: float) -> str:
    """To two figures, as `--games` reads it: 12M, 4.5k"""
    rounded = float(f"{number:.2g}")
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if rounded >= size:
            return f"{rounded / size:,.10g}{letter}"
    return f"{rounded:g}"


def round_number(number: float) -> str:
    """To two figures, for a sentence: 12,000,000"""
    return format_number(float(f"{number:.2g}"))


def games_text(games: int) -> str:
    return ngettext("{games} game", "{games} games", games).format(games=format_number(games))


def players_text(players: int) -> str:
    return _("{players} players").format(players=players)


def duration(seconds: float) -> str:
    if seconds >= 2 * 86_400:
        return _("{days} days").format(days=format_number(seconds / 86_400))
    if seconds >= 2 * 3600:
        return _("{hours} hours").format(hours=round(seconds / 3600))
    if seconds >= 2 * 60:
        return _("{minutes} minutes").format(minutes=round(seconds / 60))
    whole = max(round(seconds), 1)
    return ngettext("{seconds} second", "{seconds} seconds", whole).format(seconds=whole)


def chance_doubt(*rates: Estimate) -> str:
    """How far the number of games leaves these rates, or differences between rates, in doubt."""
    margin = max(max(each.value - each.low, each.high - each.value) for each in rates)
    text = _("By chance, this may be off by up to {margin} games in 100.")
    return text.format(margin=IN_100.size(margin))


def rules_in_words(rules: RuleSet) -> str:
    """A preset's title, or else what is not standard."""
    if preset_of(rules):
        return rules_title(rules)
    return variant_title(rules, rules.rulebook.resolve(players=rules.players))


def meaning_of_change(rules: RuleSet, base: RuleSet) -> list[str]:
    """For each rule that is not as in `base`: what it says, or else that it is dropped."""
    meanings = []
    for name in changed_options(rules, base):
        part = dropped_part(rules, base, name)
        gone = _("The rule “{rule}” is dropped.").format(rule=part or base.label(name))
        meanings.append(gone if part else rules.sentence(name) or gone)
    return meanings + (rules.code.sentences() if rules.code and rules.code != base.code else [])


def is_code(name: str, rules: RuleSet) -> bool:
    """Whether a name for `rules` is a preset's or NAME=VALUE pairs, and not the user's own."""
    option, equals, _value = name.partition("=")
    return bool(match(option, rules.rulebook.options if equals else rules.rulebook.presets))


def counted_name(key: str) -> str:
    """The heading for one of a game's events, or for its unit of score."""
    return _(_COUNTED.get(key, "")) or key.replace("_", " ").capitalize()


def score_name(rules: RuleSet) -> str:
    unit = find_game(rules.game).score_unit
    counts_places = unit == "points" and rules.values.get("goal") == "last_left"
    return _("Players out earlier") if counts_places else counted_name(unit)
