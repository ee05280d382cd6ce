from decimal import Decimal

import numpy as np
import pytest

from vandsim.sim.text.errors import InputError
from vandsim.sim.text.numbers import read_amount, read_whole_number


@pytest.mark.parametrize(
    ("number", "spellings"),
    [
        (1_500_000, ["1,500,000", "1.500.000", "1 500 000", "1_500_000", "1 500k", "1500 K"]),
        (1_500_000, ["1.5M", "1,5M", "1,50M", "1.5e6", "1,5e6", "1.500e6", "0.0015B", "+1.5m"]),
        (1_500_000, [1_500_000, 1.5e6, np.int32(1_500_000), np.float64(1.5e6)]),
        (5_000, ["5,000", "5 000", "5k", "5,000.0", "5.000,0", "5000.", "5000.000"]),
        (500, ["0.500k", "0,500k", ".5k"]),
        (Decimal("1.125"), [1.125]),
        (None, ["", ".", "k", "1,,5", "1, 500", "15 00", "1MM", "nan", float("inf"), True, None]),
    ],
)
def test_what_has_one_meaning_is_read(number, spellings):
    assert [read_amount(each) for each in spellings] == [number] * len(spellings)


@pytest.mark.parametrize(
    ("typed", "both"),
    [
        ("1,500k", "1500 or 1500000"),
        ("1.500k", "1500 or 1500000"),
        ("2,000 M", "2000000 or 2000000000"),
        ("1,500e3", "1500 or 1500000"),
        ("5.000", "5 or 5000"),
        ("1.500", "1.5 or 1500"),
    ],
)
def test_what_could_mean_two_numbers_is_refused_naming_both(typed, both):
    with pytest.raises(InputError, match=f"could mean {both}\\."):
        read_amount(typed)


def test_a_whole_number_lies_within_its_bounds():
    typed = ["1", "2", "2.5", "5", "6", "1e99999", "9" * 5000]
    assert [read_whole_number(each, 2, 5) for each in typed] == [None, 2, None, 5, None, None, None]
