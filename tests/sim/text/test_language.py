import subprocess
import sys

import pytest

from vandsim.sim.text import language
from vandsim.sim.text.cards import HEARTS, RANK_NAMES, Card, card_label, card_name, read_cards
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import format_number, format_percent, in_language, listed


def samples():
    numbers = [format_number(-1234.56, 1), format_number(-0.01, 1), format_number(2, signed=True)]
    return [*numbers, format_percent(0.125), listed("abc"), listed("ab", "or"), listed("a")]


def test_numbers_and_lists_follow_the_language():
    with in_language("sv"):
        assert samples() == [
            "−1\xa0234,6",
            "0,0",
            "+2",
            "12,5\xa0%",
            "a, b och c",
            "a eller b",
            "a",
        ]
    assert samples() == ["-1,234.6", "0.0", "+2", "12.5%", "a, b and c", "a or b", "a"]


def test_cards_are_shown_in_swedish_and_can_be_typed_as_shown():
    with in_language("sv"):
        assert [card_label(rank) for rank in range(10, 15)] == ["10", "Kn", "D", "K", "E"]
        assert card_name(12, HEARTS) == "Q♥"
        for rank in list(RANK_NAMES)[:-1]:
            assert read_cards(card_label(rank, HEARTS)) == [Card(rank, HEARTS)]


@pytest.mark.parametrize(
    ("variables", "system", "expected"),
    [
        ({"LANG": "sv_SE.UTF-8"}, "C.UTF-8", "sv"),
        ({"LANG": "sv_SE.UTF-8", "LC_ALL": "C"}, "C", "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "sv:en"}, "en_GB.UTF-8", "sv"),
        ({"LANGUAGE": "fi:sv"}, "C", "sv"),
        ({"LANGUAGE": "fi:en_GB:sv"}, "C", "en"),
        ({"LANG": "sw_KE"}, "C", "en"),
        ({}, "Swedish_Sweden.1252", "sv"),
        ({}, "sv-FI", "sv"),
        ({}, "C", "en"),
    ],
)
def test_the_default_is_the_locales_language(monkeypatch, variables, system, expected):
    for name in language._LOCALE_VARIABLES:
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr("locale.setlocale", lambda category: system)
    with in_language(None):
        assert language.current_language() == expected


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="Use en or sv"), in_language("de"):
        pass


def test_english_does_not_import_babel():
    program = (
        "import sys; from vandsim.sim.text.language import *\n"
        "with in_language('en'): format_percent(0.5), listed('ab')\n"
        "sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
