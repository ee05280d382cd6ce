"""With `--lang sv`, no English is left in what is handed round the table."""

import io
import json
import re
import shlex
from pathlib import Path

import pytest
from matplotlib.text import Text

import vandsim
from tests.docs.manual import ROOT, blocks
from tests.reports.legibility import assert_legible, english_in
from vandsim.reports.layout.pages import report_page
from vandsim.sim.games.registry import find_game, game_names
from vandsim.sim.options.questions import Interview
from vandsim.sim.studies import review
from vandsim.sim.text.language import in_language

SAVED = Path(__file__).parent / "saved_runs"
SAMPLES = sorted(SAVED.iterdir())
PRESETS = [(game, preset) for game in game_names() for preset in find_game(game).rulebook.presets]


def test_english_is_found():
    assert english_in("<p>Plats 1 lays Q, 5.5 %</p>") == {"lays", "Q", "5.5 %"}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_reports_and_their_charts(sample):
    result = vandsim.load(sample, lang="sv")
    with in_language("sv"):
        page = report_page(result.report(), dict.fromkeys(result.charts, b""), [])
    assert english_in(f"{result}\n{page}".replace("<wbr>", "")) == set()
    for figure in map(result.plot, result.charts):
        assert_legible(figure)
        assert english_in(" ".join(text.get_text() for text in figure.findobj(Text))) == set()


def test_the_phone_page(tmp_path):
    vandsim.load(SAVED / "keep_chart_format_1", lang="sv").save(tmp_path)
    page = (tmp_path / "chart.html").read_text("utf-8")
    texts_of_script = json.loads(re.search(r'"texts": ?(\{.*?"\})', page)[1])
    assert english_in(" ".join([page, *texts_of_script.values()])) == set()


@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_rule_sheets(cli, game, preset):
    sheet = cli("rules", game, "--rules", preset, "--players", 3, "--lang", "sv").out
    assert english_in(sheet) <= set(find_game(game).rulebook.presets)


@pytest.mark.parametrize("game", game_names())
def test_the_questions_about_rules(game):
    said = []

    def answer(prompt):
        said.append(prompt)
        return "alla" if "Enter avslutar" in prompt else ""

    rules = find_game(game).rulebook.resolve(players=3)
    with in_language("sv"):
        answered = list(Interview(rules, said.append, answer).run())
    assert len(answered) > 20
    assert english_in("\n".join(said)) == set()


@pytest.mark.parametrize("game", game_names())
def test_a_replay_keeps_its_language_but_not_in_json(game):
    english, swedish = (
        vandsim.replay(game, ["random"] * 2, seed=1, game=0, lang=lang) for lang in ("en", "sv")
    )
    assert english_in(str(swedish)) == set()
    with in_language("sv"):
        assert swedish.to_json() == english.to_json()


@pytest.mark.parametrize("game", game_names())
def test_a_game_with_a_hint_and_its_review(cli, game, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(review, "EFFORT", 10_000)
    typed = iter(["hjälp", "tips", "regler", "kanske"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed, "#1"))
    played = cli("play", game, "random", "--seed", 1, "--lang", "sv")
    assert "Genomgång" in played.out
    assert english_in(played.out) == set()


def test_the_readmes_commands_run_and_those_that_they_print_stay_in_swedish(
    cli, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("\n\n2\nnej\n"))
    _serving, block = blocks(ROOT / "README.sv.md")
    asking, comparing = (shlex.split(command)[2:] for command in block.commands)
    printed = re.findall(r"(?m)^  vandsim (.+)", cli(*asking).out)
    assert "* Den som inte kan lägga får i stället chansa" in cli(*shlex.split(printed[1])).out
    assert cli(*comparing, "lowest", "random", "--games", 40).status == 0
    assert 'lang="sv"' in Path("svar/report.html").read_text("utf-8")
