"""What holds for every game's rulebook."""

import json
import pickle
import tomllib
from dataclasses import replace

import pytest

from tests.reports.legibility import plainly_refused
from vandsim.sim.games.registry import all_games, find_game
from vandsim.sim.games.vandatta.options import RULEBOOK as VANDATTA
from vandsim.sim.games.vandtia.options import RULEBOOK as VANDTIA
from vandsim.sim.options.rule_file import rule_file_text
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import in_language

BOOKS = [game.rulebook for game in all_games()]
PRESETS = [(book, preset) for book in BOOKS for preset in book.presets]
USUAL = [
    (book, f"{name}={value}")
    for book in BOOKS
    for name, option in book.options.items()
    for value in option.usual[1:]
    if name != "starter_card"  # the standard opening contradicts it
]
MOST_PLAYERS = {"palace": 5}


def label(value):
    return getattr(value, "game", value)


@pytest.mark.parametrize(("book", "source"), PRESETS + USUAL, ids=label)
def test_rules_survive_every_way_of_storing_them(book, source):
    rules = book.resolve(source, players=3)
    copies = [
        pickle.loads(pickle.dumps(rules)),
        book.resolve(json.loads(json.dumps(rules.to_json())), players=3),
        book.resolve(tomllib.loads(rule_file_text(rules)), players=3),
        book.resolve(None, rules.differences(), players=3),
        book.resolve(rules, players=3),
    ]
    assert {rules, *copies} == {rules}
    assert all(copy.sheet() == rules.sheet() for copy in copies)
    assert list(rules.to_json()) == list(book.options)


@pytest.mark.parametrize(("book", "preset"), PRESETS, ids=label)
@pytest.mark.parametrize("players", range(2, 11))
def test_a_preset_suits_every_table_without_warnings(book, preset, players):
    if players > MOST_PLAYERS.get(preset, 10):
        with pytest.raises(InputError, match="Too few cards"):
            book.resolve(preset, players=players)
    else:
        assert book.resolve(preset, players=players).warnings == ()


@pytest.mark.parametrize(("book", "preset"), PRESETS, ids=label)
def test_a_full_listing_does_not_warn_of_defaults(book, preset):
    rules = book.resolve(preset, players=3)
    assert book.resolve(rules.to_json(), players=3).warnings == ()
    assert rules.changed(rules.to_json()).warnings == ()


@pytest.mark.parametrize(("book", "change"), USUAL, ids=label)
def test_a_change_is_marked_on_the_sheet_unless_it_is_idle(book, change):
    rules = book.resolve(None, change, players=3)
    assert list(rules.differences()) == [change.split("=")[0]]
    assert any(line.differs for line in rules.sheet()) != bool(rules.warnings)


@pytest.mark.parametrize("book", BOOKS, ids=label)
def test_the_standard_rules_have_no_marks(book):
    rules = book.resolve(players=10)
    assert rules.differences() == {}
    assert {line.differs for line in rules.sheet()} == {False}


@pytest.mark.parametrize("book", BOOKS, ids=label)
@pytest.mark.parametrize("players", [1, 11, 2.5, "many"])
def test_a_table_seats_two_to_ten(book, players):
    with pytest.raises(InputError, match="2 to 10 players"):
        book.resolve(players=players)


def test_one_game_refuses_the_rules_of_another():
    with pytest.raises(InputError, match="These rules are for"):
        BOOKS[0].resolve(BOOKS[1].resolve(players=2), players=2)


@pytest.mark.parametrize("game", ["vandtia", "vandatta"])
@pytest.mark.parametrize("code", ["en", "sv"])
def test_every_option_can_be_said_by_itself(game, code):
    """Reports quote single rules, whose wording may name other options' values."""
    rules = find_game(game).rulebook.resolve(players=2)
    for name, option in rules.rulebook.options.items():
        for value in set(option.usual) - {"auto"}:
            changed = replace(rules, values={**rules.values, name: option.read(value)})
            with in_language(code):
                assert "{" not in changed.sentence(name)


@pytest.mark.parametrize(("head_starts", "decks"), [([0], 2), ([1, 0, 0, 0, 0, 0], 2), ([1, 0], 1)])
def test_the_decks_follow_the_cards_that_are_really_dealt(head_starts, decks):
    rules = VANDTIA.resolve(players=6, head_starts=head_starts)
    reopened = VANDTIA.resolve(rules.to_json(), players=6)
    assert rules["decks"] == reopened["decks"] == rules.variant("swedish")["decks"] == decks
    assert reopened.head_starts == rules.head_starts
    assert not reopened.differences()
    assert reopened.with_head_starts([0] * 6)["decks"] == 2


@pytest.mark.parametrize(
    ("book", "changes", "head_starts", "complaint"),
    [
        (VANDTIA, "", [4, 0], "would leave -1 hidden cards"),
        (VANDTIA, "", [-4, 0], "use head_start=-3 to 3"),
        (VANDTIA, "decks=1 hand_size=6", [-3], "needs 60, but the pack has 52"),
        (VANDATTA, "", [7, 0], "at most 6"),
        (VANDATTA, "", [-100, 0], "head_start nearer to 0"),
    ],
)
def test_a_head_start_that_cannot_be_dealt_is_refused(book, changes, head_starts, complaint):
    assert complaint in plainly_refused(
        lambda: book.resolve(None, changes, players=4, head_starts=head_starts)
    )


def test_the_sheet_says_who_has_a_head_start():
    rules = VANDTIA.resolve(players=3).with_head_starts([-1, 0, 2])
    assert [line.text for line in rules.sheet(names=["Mum", "Dad", "Li"]) if line.differs] == [
        "As a handicap, Mum is dealt 4 cards face down.",
        "As a head start, Li is dealt only 1 card face down.",
    ]


def test_a_rule_file_remembers_the_table_if_it_was_told(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(rule_file_text(replace(VANDTIA.resolve(players=5), level="casual")), "utf-8")
    rules = VANDTIA.resolve(path, players=None)
    assert (rules.players, rules.level) == (5, "casual")
    assert VANDTIA.resolve(path, players=3).players == 3
    path.write_text(rule_file_text(VANDTIA.resolve(players=None)), "utf-8")
    rules = VANDTIA.resolve(path, players=None, usual_players=4)
    assert (rules.players, rules.level) == (4, None)


@pytest.mark.parametrize("book", BOOKS, ids=label)
def test_the_sheet_mentions_the_turn_limit_only_if_it_was_set(book):
    for preset in book.presets:
        assert not any(
            "unfinished" in line.text for line in book.resolve(preset, players=4).sheet()
        )
    limited = book.resolve(None, "turn_limit=77", players=4)
    assert ["77 turns" in line.text for line in limited.sheet() if line.differs] == [True]


@pytest.mark.parametrize("book", BOOKS, ids=label)
def test_a_rules_sentence_can_stand_alone_as_it_does_in_a_comparison(book):
    sentences = [each for option in book.options.values() for each in option.wording.values()]
    assert len(sentences) > len(book.options)
    assert [each for each in sentences if each.startswith(("But ", "And "))] == []


def test_the_ten_is_a_special_card_and_the_opening_explains_its_own_order():
    lines = VANDTIA.resolve("backpacker", players=4).sheet()
    special = [line.text for line in lines if line.heading == "Special cards"]
    assert special[1] == "A 10 goes on anything and burns the pile."
    assert special[3].startswith("A 7 is laid as usual")
    assert special[4].startswith("Not even a card that burns may go on")
    order = "For this, special cards count as the highest: a 3, then a 2, then a 10."
    assert order in [line.text for line in lines]
