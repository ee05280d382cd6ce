from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vandsim.sim.games.vandatta.options import RULEBOOK as VANDATTA
from vandsim.sim.games.vandtia.options import RULEBOOK as VANDTIA
from vandsim.sim.text.errors import InputError

FILES = Path(__file__).parent / "files"
CLEAN = {"chance_card": "when_stuck", "no_finish": "2,10,A", "quads_burn": "false"}
POINTS = dict.fromkeys(range(2, 15), 5) | {8: 25, 13: 10, 14: 10}


@pytest.mark.parametrize(
    "name", ["clean", "notepad-bom", "windows-1252", "powershell-utf16", "loose-spelling"]
)
def test_files_as_people_save_them(name):
    assert VANDTIA.resolve(FILES / f"{name}.toml", players=2).differences() == CLEAN


def test_unquoted_words_are_read_as_meant():
    rules = VANDTIA.resolve(str(FILES / "unquoted.toml"), players=2)
    assert rules.differences() == {"chance_card": "when_stuck", "quads_burn": "false"}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("misspelt", "misspelt.toml: .*Did you mean chance_card"),
        ("two-powers", "a 10 cannot have both.*burn=none"),
        ("other-game", "max_draws is a Vändåtta option"),
    ],
)
def test_faulty_files_are_refused(name, message):
    with pytest.raises(InputError, match=message):
        VANDTIA.resolve(FILES / f"{name}.toml", players=2)


@pytest.mark.parametrize("heading", ["", "[rules]", "[vandtia]", "game = Vändtia"])
def test_a_file_builds_on_its_preset_and_changes_on_the_file(tmp_path, heading):
    path = tmp_path / "ours.toml"
    path.write_text(f"{heading}\nno_finish = []\njokers = 1\nPreset = Swedish", encoding="utf-8")
    assert VANDTIA.resolve(path, ["jokers=2"], players=2).differences() == {
        "jokers": "2",
        "swap_stacking": "own",
        "chance_card": "when_stuck",
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("turn_limit = 1.000", "'1.000' could mean 1 or 1000"),
        ("no_finish = 2.10", "'2.10' is not a card"),
        ("skip = [11]", "write J"),
        ("swap = true\nSWAP = false", "swap is set twice"),
        ("players = 30", "2 to 10 players"),
        ("level = 'master'", "no level called"),
        ("preset = 'swedis'", "Did you mean swedish"),
        ("[vandatta]\nhand_size = 4", "for Vändåtta, not Vändtia"),
    ],
)
def test_an_ambiguous_or_misplaced_entry_is_refused(tmp_path, text, message):
    path = tmp_path / "ours.toml"
    path.write_text(text)
    with pytest.raises(InputError, match=message):
        VANDTIA.resolve(path, players=2)


@pytest.mark.parametrize(
    ("book", "name", "value", "spellings"),
    [
        (VANDTIA, "swap", False, ["no", "NEJ", "off", "False", "0", "\u201cfalse\u201d", False, 0]),
        (VANDTIA, "voluntary_pickup", True, ["yes", "Ja", "on", "TRUE", "på", True, 1]),
        (VANDTIA, "chance_card", "any_time", ["Any time", "any-time", "anytime", "'any_time'"]),
        (VANDATTA, "stacking", "off", ["no", "none", False]),
        (VANDTIA, "turn_limit", 5000, ["5,000", "5 000", "5_000", "5e3", "5k", 5000, 5000.0]),
        (VANDTIA, "no_finish", (2, 14), ["A,2", "2 ess 2", '["2", "A"]', [2, "a"], {"2", "E"}]),
        (VANDTIA, "reset", (), ["none", "inga", "[]", [], None, False]),
        (VANDTIA, "skip", (8,), [8]),
        (VANDATTA, "max_draws", "unlimited", ["Unlimited"]),
        (VANDATTA, "out_at", 0, ["off"]),
        (VANDATTA, "points", POINTS, ["8:25,K:10,A:10,other:5", "Other: 5; 8: 25; kung ess: 10"]),
        (VANDATTA, "points", POINTS, ["8=25, K=10, A=10, other=5", ["8:25", "K,A:10", "other:5"]]),
        (VANDATTA, "points", POINTS, [{8: 25, "K": 10, "ess": "10", "other": 5}]),
        (VANDATTA, "points", dict.fromkeys(range(2, 15), 1) | {8: 1000}, ["8:1,000"]),
    ],
)
def test_values_as_people_type_them(book, name, value, spellings):
    for spelling in spellings:
        assert book.resolve({name: spelling}, players=3)[name] == value
        assert book.resolve(None, [f"{name.upper()} = {spelling}"], players=3)[name] == value


@pytest.mark.parametrize(
    ("book", "change", "message"),
    [
        (VANDTIA, "hand_size=7", "hand_size: '7' is not allowed. Use 2 to 6."),
        (VANDTIA, "hand_size=2.5", "Use 2 to 6"),
        (VANDTIA, "jokers=true", "Use 0 to 4"),
        (VANDTIA, "turn_limit=0", "1 to 1,000,000"),
        (VANDTIA, "swap=maybe", "true or false"),
        (VANDTIA, "chance_card=when_stuk", "Did you mean when_stuck"),
        (VANDTIA, "chance_card=yes", "Choose from off, when_stuck, any_time"),
        (VANDTIA, "burn=", "burn has no value. Use any ranks, or none"),
        (VANDTIA, "skip=8h", "whole rank .* Write 8"),
        (VANDTIA, "swap", "Write swap=VALUE"),
        (VANDTIA, "swap:false", "Write swap=VALUE"),
        (VANDTIA, "swedish", "Use --rules swedish"),
        (VANDTIA, "preset=swedish", "--rules"),
        (VANDTIA, "jokers=1 jokers=2", "set twice, to 1 and to 2"),
        (VANDTIA, "skip=8 revers=9", "Did you mean reverse"),
        (VANDATTA, "jokers=2", "jokers is a Vändtia option"),
        (VANDATTA, "max_draws=0", "or unlimited"),
        (VANDATTA, "points=8", "RANK:POINTS"),
        (VANDATTA, "points=8:10,A", "RANK:POINTS"),
        (VANDATTA, "points=8:1001", "0 to 1,000"),
        (VANDATTA, "points=8:-1", "0 to 1,000"),
        (VANDATTA, "points=8:5,8:6", "8 is given both 5 and 6"),
        (VANDATTA, "points=X:5", "no jokers"),
    ],
)
def test_a_bad_change_is_refused_with_the_fix(book, change, message):
    with pytest.raises(InputError, match=message):
        book.resolve(None, [change], players=3)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("shitead", "Did you mean shithead"),
        ("Crazy Eights", "crazy-eights is a Vändåtta preset"),
        ("swap", "an option, not a preset"),
        ("absent.toml", "There is no file absent.toml"),
        (".", "is a folder"),
        ("", "Choose from standard"),
        (3, "a preset's name, a file or a mapping"),
    ],
)
def test_bad_rules_are_refused_with_the_fix(rules, message):
    with pytest.raises(InputError, match=message):
        VANDTIA.resolve(rules, players=3)


@pytest.mark.parametrize(
    ("variant", "differences"),
    [
        ("standard", {}),
        (str(FILES / "clean.toml"), CLEAN),
        (FILES / "clean.toml", CLEAN),
        ({"preset": "standard", "skip": 8}, {"skip": "8"}),
        ({"skip": 8}, {"jokers": "2", "skip": "8"}),
        ("no_finish=2, 10", {"jokers": "2", "no_finish": "2,10"}),
        ("no_finish=2, 10, ess chance card = when stuck quads_burn=no", {"jokers": "2"} | CLEAN),
        ("skip=8,jokers=0;", {"skip": "8"}),
    ],
)
def test_a_variant_replaces_or_changes_the_base(variant, differences):
    rules = VANDTIA.resolve({"jokers": 2}, players=4).variant(variant)
    assert (rules.differences(), rules.players) == (differences, 4)


def test_an_empty_file_gets_a_warning(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text("# skip = 8")
    warnings = VANDTIA.resolve(path, players=2).warnings
    assert warnings == (f"{path} has no effect: it sets no options.",)


def test_a_file_may_have_an_equals_sign_in_its_name(tmp_path):
    (tmp_path / "skip=8").write_text("skip = 9")
    assert VANDTIA.resolve(players=2).variant(str(tmp_path / "skip=8"))["skip"] == (9,)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.data(), st.text('0129.,:=- eAXkh♥\n"[²٣', max_size=8))
def test_any_text_is_read_or_refused_in_one_line(data, text):
    book = data.draw(st.sampled_from([VANDTIA, VANDATTA]))
    name = data.draw(st.sampled_from(list(book.options)))
    try:
        lines = book.resolve(None, [f"{name}={text}"], players=3).text(name).splitlines()
    except InputError as error:
        lines = str(error).splitlines()
    assert len(lines) == 1


@pytest.mark.parametrize("spelling", ["J..K", "kn .. kung", "J...K", "J…K", "J..Q,K..K", ["J..K"]])
def test_two_dots_make_a_range(spelling):
    rules = VANDTIA.resolve({"no_finish": spelling}, players=3)
    assert (rules.text("no_finish"), rules.warnings) == ("J,Q,K", ())


@pytest.mark.parametrize(
    "line",
    ["points = 8:25, J..K:10, 2..7:3", 'points = {8 = 25, "J..K" = 10, 2..7 = 3}'],
)
def test_points_may_be_given_to_a_range(tmp_path, line):
    (tmp_path / "ours.toml").write_text(line)
    points = VANDATTA.resolve(tmp_path / "ours.toml", players=3)["points"]
    assert list(points.values()) == [3, 3, 3, 3, 3, 3, 25, 1, 1, 10, 10, 10, 1]


@pytest.mark.parametrize(
    "change", ["skip=J-K", "skip=2, kn – kung", "skip=K-J", "points=8:25, J-K:10, 2-7:3"]
)
def test_a_hyphen_that_may_be_a_range_is_refused_with_both_spellings(change):
    with pytest.raises(InputError, match=r"Write (J,K|K,J) for the two, or J\.\.K for the range"):
        VANDATTA.resolve(None, change, players=3)


@pytest.mark.parametrize(("ranks", "meant"), [("K-A", "K,A"), ("3-5-9", "3,5,9")])
def test_ranks_that_have_one_reading_are_read(ranks, meant):
    assert VANDTIA.resolve(None, f"no_finish={ranks}", players=3).text("no_finish") == meant


@pytest.mark.parametrize(
    ("change", "message"),
    [
        *((each, "NAME=VALUE") for each in (5, True, b"skip=8", [5], Path("ours.toml"))),
        ("skip=A..5", "runs downwards.*Write 5..A"),
        ("skip=5h..9h", "whole rank"),
        ("skip=5..", "not a card"),
    ],
)
def test_what_is_no_rule_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        VANDTIA.resolve(None, change, players=3)
