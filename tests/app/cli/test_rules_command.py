import json
import re

import pytest

from vandsim.cli import main
from vandsim.sim.games.registry import all_games


@pytest.fixture
def rules(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(arguments):
        with pytest.raises(SystemExit) as ending:
            main(["rules", *arguments.split()])
        return ending.value.code, *capsys.readouterr()

    return run


def test_the_sheet_marks_house_rules_and_lists_the_presets(rules):
    status, out, err = rules("Vändtia --rule skip=8 --players 4")
    assert (status, err) == (0, "")
    assert out.startswith("Vändtia for 4 players\nHouse rules\n* marks what differs")
    assert "  * An 8 makes the next player miss a turn" in out
    assert "  - A 10 goes on anything and burns the pile." in out
    assert "backpacker" in out


def test_the_sheet_of_a_preset_names_it(rules):
    assert "\nSwedish rules\n" in rules("vandtia --rules swedish")[1]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_every_option_is_listed_with_its_default(rules, game):
    lines = rules(f"{game.name} --options")[1].splitlines()
    assert {f"{o.name}={o.default}" for o in game.rulebook.options.values()} <= set(lines)


def test_json_stands_alone_on_standard_output(rules):
    _, out, err = rules("vandatta --rules swedish --rule rounds=2 --json --write ours.toml")
    data = json.loads(out)
    assert (data["game"], data["rules"]["out_at"]) == ("vandatta", 100)
    assert f"Warning: {data['warnings'][0]}\nWrote ours.toml" in err


def test_two_players_are_warned_of_only_when_asked_for(rules):
    assert rules("vandtia --rule reverse=9")[2] == ""
    assert "reverse=9 has no effect" in rules("vandtia --rule reverse=9 --players 2")[2]


def test_a_written_file_gives_the_same_rules_at_any_table(rules):
    assert rules("vandatta --rules swedish --write ours.toml")[0] == 0
    from_file = rules("vandatta --rules ours.toml --players 9 --json")
    assert from_file == rules("vandatta --rules swedish --players 9 --json")


def test_a_file_is_replaced_only_by_force(rules, tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text("skip = 8")
    status, _, err = rules("vandtia --write ours.toml")
    assert (status, path.read_text()) == (2, "skip = 8")
    assert "--force" in err
    assert rules("vandtia --rules ours.toml --write ours.toml --force")[0] == 0
    assert '\nskip = ["8"]\n' in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("vandtia --write . --force", "is not a file"),
        ("vandtia --write absent/ours.toml", "there is no folder absent"),
        ("vandtia --players 0", "2 to 10 players"),
        ("vandtia --rule lower=10 --write ours.toml", "Clear that with burn=none"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(rules, tmp_path, arguments, message):
    status, out, err = rules(arguments)
    assert (status, out, len(err.splitlines()), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert message in err


@pytest.fixture
def typing(monkeypatch):
    """Types the answers, and then ends the input or presses Ctrl-C."""

    def type_in(*answers, then=EOFError):
        left = list(answers)

        def answer():
            if not left:
                raise then
            return left.pop(0)

        monkeypatch.setattr("builtins.input", answer)

    return type_in


def saved(rules, file):
    return json.loads(rules(f"vandtia --rules {file} --json")[1])["differences"]


@pytest.mark.parametrize(("ending", "status"), [(EOFError, 0), (KeyboardInterrupt, 130)])
def test_stopping_keeps_the_answers_and_says_how_to_go_on(rules, typing, ending, status):
    typing("5", "2", "2", then=ending)
    ended, out, _ = rules("vandtia --ask")
    assert (ended, saved(rules, "our-vandtia.toml")) == (status, {"chance_card": "when_stuck"})
    (again,) = re.findall(r"vandsim rules (.*--ask.*)", out)
    typing("", "", "", "ja", *[""] * 20)
    assert "To go on" not in rules(again)[1]
    assert set(saved(rules, "our-vandtia.toml")) == {"chance_card", "voluntary_pickup"}
    table = json.loads(rules("vandtia --rules our-vandtia.toml --json")[1])
    assert (table["players"], table["level"]) == (5, "casual")


def test_flags_override_the_table_that_a_file_remembers(rules, tmp_path):
    rules("vandtia --players 5 --level skilled --write ours.toml")
    assert rules("vandtia --rules ours.toml")[1].startswith("Vändtia for 5 players")
    table = json.loads(rules("vandtia --rules ours.toml --players 3 --level casual --json")[1])
    assert (table["players"], table["level"]) == (3, "casual")


def test_asking_never_replaces_a_file_unasked(rules, typing, tmp_path):
    ours = tmp_path / "our-vandtia.toml"
    ours.write_text("skip = 8")
    typing("", "", "3")
    status, out, err = rules("vandtia --ask --write our-vandtia.toml")
    assert (status, out, "--force" in err) == (2, "", True)
    assert json.loads(rules("vandtia --ask --force --json")[1])["differences"]
    assert saved(rules, "our-vandtia-2.toml") == {"chance_card": "any_time"}
    assert "nothing was saved" in rules("vandtia --ask --write our-vandtia.toml --force")[1]
    assert ours.read_text() == "skip = 8"


def test_a_sheet_is_written_as_a_page_and_a_pdf(rules, tmp_path):
    assert rules("vandatta --rules swedish --out new/sheet")[0] == 0
    page, pdf = tmp_path / "new/sheet/rules.html", tmp_path / "new/sheet/rules.pdf"
    assert "<h1>Vändåtta: Swedish rules</h1>" in page.read_text(encoding="utf-8")
    assert pdf.read_bytes().startswith(b"%PDF")
    page.unlink()
    assert "rules.pdf exists already" in rules("vandatta --out new/sheet")[2]
    assert rules("vandatta --out ours.html")[0] == 0
    assert {path.name for path in tmp_path.rglob("*.*")} == {"rules.pdf", "ours.html"}
