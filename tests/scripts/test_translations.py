import io

import pytest
from babel.messages import Catalog

from scripts import translations
from scripts.translations import TRANSLATED, faults, marked_messages, read_catalogue


@pytest.fixture(scope="module")
def marked():
    return marked_messages()


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated(language, marked):
    assert list(faults(read_catalogue(language), marked)) == [], "Run scripts/translations.py"


def test_messages_are_found_in_code_in_declarations_and_in_templates(marked):
    assert {"{first} and {last}", "Chancing a card", "Method and data"} <= {m.id for m in marked}


def test_a_text_is_found_within_another_marker():
    source = io.BytesIO(b'_(WORDS.get(phase, N_("lay")))')
    found = translations.extract_python(source, ["_", "N_"], (), {})
    assert [texts for _line, _marker, texts, _comments in found] == [(None,), ("lay",)]


def catalogue(messages):
    made = Catalog("sv")
    for english, swedish in messages.items():
        made.add(english, swedish)
    return made


def test_each_kind_of_fault_is_found():
    cards = "One card", "{number} cards"
    template = catalogue(dict.fromkeys(["New", "Empty", "Unsure", "Seat {seat}", "{}", cards], ""))
    swedish = catalogue(
        {"Empty": "", "Unsure": "Osäker", "Seat {seat}": "Plats {plats}", "{}": "{}", "Old": "Förr"}
    )
    swedish.add(cards, ("Ett kort", "Flera kort"))
    swedish["Unsure"].flags.add("fuzzy")
    assert list(faults(swedish, template)) == [
        "Missing: 'New'",
        "Missing: 'Empty'",
        "Fuzzy: 'Unsure'",
        "Other places: 'Seat {seat}'",
        f"Other places: {cards!r}",
        "Stale: 'Old'",
    ]


def test_an_update_keeps_what_is_translated_and_flags_what_was_reworded(monkeypatch, tmp_path):
    monkeypatch.setattr(translations, "catalogue_path", lambda language: tmp_path / language)
    before = {"Lay a card.": "Lägg ett kort.", "Pick up the pile.": "Ta upp högen.", "Go": "Gå"}
    translations.update_catalogue("sv", catalogue(before))
    text = (tmp_path / "sv").read_text("utf-8")
    for english, swedish in before.items():
        text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{swedish}"')
    (tmp_path / "sv").write_text(text, "utf-8")

    now = catalogue(dict.fromkeys(["Lay a card.", "Pick up the whole pile.", "Stock"], ""))
    translations.update_catalogue("sv", now)
    updated = read_catalogue("sv")
    assert updated["Lay a card."].string == "Lägg ett kort."
    assert list(faults(updated, now)) == ["Fuzzy: 'Pick up the whole pile.'", "Missing: 'Stock'"]


def test_a_reworded_text_that_saved_runs_may_have_keeps_its_translation(monkeypatch, tmp_path):
    monkeypatch.setattr(translations, "catalogue_path", lambda language: tmp_path / language)
    (tmp_path / "sv").write_text(
        '#: sim/games/vandtia/tips.py\nmsgid "Lay a 2."\nmsgstr "Lägg en 2."\n\n'
        '#: reports/tips/card.py\nmsgid "Stock"\nmsgstr "Talong"\n',
        "utf-8",
    )
    now = catalogue({"Lay a 2 first.": ""})
    for _ in range(2):
        translations.update_catalogue("sv", now)
    updated = read_catalogue("sv")
    assert (updated["Lay a 2."].string, updated.get("Stock")) == ("Lägg en 2.", None)
    assert list(faults(updated, now)) == ["Fuzzy: 'Lay a 2 first.'"]
