"""Amounts as people type them: 1500000, 1,500,000, 1 500 000, 1.5e6, 1.5M or 1,5M."""

import math
import re
from decimal import Decimal
from numbers import Integral

from vandsim.sim.text.errors import refusal
from vandsim.sim.text.language import _, format_number
from vandsim.sim.text.spelling import shown, tidy

_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}
_AMOUNT = re.compile(r"([+-]?)([\d., ]*[\d.,])(e[+-]?\d{1,5})? ?([kmbg]?)")


def read_amount(given: object) -> Decimal | None:
    """The number that `given` stands for, or None if it is no number.

    A comma or a point may mark either the decimals or the thousands. Where it could be both, as in
    1,500k or 5.000, an InputError names the two numbers. A plain 5,000 is five thousand.
    """
    if isinstance(given, Integral) and not isinstance(given, bool):
        return Decimal(int(given))
    if isinstance(given, float):
        return Decimal(str(given)) if math.isfinite(given) else None
    found = _AMOUNT.fullmatch(tidy(str(given)).lower().replace("_", ""))
    if not found:
        return None
    sign, digits, exponent, suffix = found.groups("")
    english, swedish = _plain(digits, ",", "."), _plain(digits, ".", ",")
    if english and (exponent if "," not in digits else not exponent + suffix):
        swedish = None  # Nobody means anything else by 1.125e6, or by 5,000.
    readings = {
        Decimal(sign + plain + exponent) * _SUFFIXES[suffix]
        for plain in (english, swedish)
        if plain
    }
    if len(readings) > 1:
        low, high = (_ungrouped(reading) for reading in sorted(readings))
        words = _("{given} could mean {low} or {high}. Write the one that you mean.")
        raise refusal(words.format(given=shown(given), low=low, high=high))
    return next(iter(readings), None)


def _ungrouped(number: Decimal) -> str:
    return f"{float(number):.15g}".replace(".", format_number(0, 1).strip("0"))


def read_whole_number(given: object, low: int, high: int) -> int | None:
    """As `read_amount`, but None also for a fraction, or a number outside `low` to `high`."""
    number = read_amount(given)
    if number is None or not low <= number <= high or number != int(number):
        return None
    return int(number)


def _plain(digits: str, thousands: str, decimals: str) -> str | None:
    """`digits` as Python writes them, if they make sense with these two marks."""
    whole, _mark, fraction = digits.partition(decimals)
    is_whole = re.fullmatch(rf"\d*|[1-9]\d{{0,2}}([ {thousands}]\d{{3}})+", whole)
    if not (is_whole and re.fullmatch(r"\d*", fraction) and whole + fraction):
        return None
    return re.sub(r"\D", "", whole) + "." + fraction
