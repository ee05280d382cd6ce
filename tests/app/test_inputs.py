import numpy as np
import pytest

from vandsim.api._inputs import read_folder, read_games, read_seed, read_size
from vandsim.sim.text.errors import InputError


@pytest.mark.parametrize(
    "typed",
    [
        *("1500000", "1_500_000", "1.5e6", "1.5M", "1,5M", "1500k", "1500 K", " 1.5m "),
        *("1,500,000", "1 500 000", "1\u00a0500\u00a0000", "0.0015B"),
        *(1_500_000, 1.5e6, np.int32(1_500_000)),
    ],
)
def test_games_as_people_type_them(typed):
    assert read_games(typed) == 1_500_000


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "at least 1") for typed in ("0", 0, "-5", "2.5", "1e-3", "0k")),
        *(
            (typed, "limit is 10,000,000,000,000")
            for typed in ("1e30", "1e99999", 1e30, "9" * 5000)
        ),
        *((typed, "like 1000000") for typed in ("", "many", "nan", "inf", "1MM", True)),
        *((typed, "could mean") for typed in ("5.000", "1,500k", "1.500M")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_games_that_are_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_games(typed)


def test_a_size_is_games_or_precision():
    assert read_size(None, None, 7) == (7, None)
    assert read_size("1k", None, 7) == (1000, None)
    assert read_size(None, "±0,5%", 7) == (None, 0.5)
    with pytest.raises(InputError, match="not both"):
        read_size(1, 1)


@pytest.mark.parametrize("typed", [0, -1, "nan", "inf", "fine", 1e-9, 51, True])
def test_precisions_that_are_refused(typed):
    with pytest.raises(InputError, match="percentage points"):
        read_size(None, typed)


def test_seeds():
    assert [read_seed(seed) for seed in (0, "12", np.int64(3), 2**63 - 1)] == [0, 12, 3, 2**63 - 1]
    for seed in (-1, 2**63, 1.5, "x", "", True):
        with pytest.raises(InputError, match="from 0 to"):
            read_seed(seed)


@pytest.mark.parametrize("name", ["", " ", "a\0b", 5])
def test_folders_that_are_refused(name):
    with pytest.raises(InputError, match="not the name of a folder"):
        read_folder(name)
