"""What holds for the report of every kind of run, drawn from the saved samples."""

import re
import shlex
from pathlib import Path

import pytest
from matplotlib.text import Text

import vandsim
from tests.reports.legibility import (
    PHONE,
    jargon_in,
    off_the_screen,
    page_faults,
    smallest_pixels,
    words_on,
)
from vandsim.reports.charts import picture
from vandsim.reports.runs.loading import HOMES
from vandsim.reports.runs.record import Record
from vandsim.sim.text import language

SAVED = Path(__file__).parents[1] / "app" / "saved_runs"
FOLDERS = SAVED, SAVED.with_name("saved_advice"), Path(__file__).with_name("samples")
SAMPLES = {path.name: path for folder in FOLDERS for path in sorted(folder.iterdir())}


@pytest.fixture(scope="module")
def phone(browser):
    context = browser.new_context(viewport=PHONE, offline=True)
    yield context.new_page()
    context.close()


def test_there_is_a_sample_of_every_kind_of_run():
    assert {Record.read(path).kind for path in SAMPLES.values()} == set(HOMES)


def test_codes_are_found():
    text = "lowest:mistakes=0.2, chance_card, Seat 0, greedy #2, --seed, a casual player"
    codes = {"s=0", "chance_card", "Seat 0", "#2", "--seed"}
    assert jargon_in(text, "en") == codes
    assert jargon_in("en greedy spelare lays D", "sv") == {"greedy", "lays"}


@pytest.mark.parametrize("lang", language.LANGUAGES)
@pytest.mark.parametrize("sample", SAMPLES)
def test_it_reads_on_a_phone_and_on_paper(sample, lang, phone, tmp_path, monkeypatch):
    result, figures = vandsim.load(SAMPLES[sample], lang=lang), {}

    def keep_the_figure(figure, file_format):
        figures[id(figure)] = figure
        return picture(figure, file_format) if file_format == "svg" else b""

    monkeypatch.setattr("vandsim.reports.runs.result.picture", keep_the_figure)
    page = result.save(tmp_path)
    words = [text.get_text() for each in figures.values() for text in each.findobj(Text)]
    for each in sorted(tmp_path.glob("*.html"), key=lambda each: each == page):
        phone.goto(each.as_uri())
        assert off_the_screen(phone, "header") == [], each.name
        words.append(words_on(phone))
    assert phone.inner_text("header h1") == result.headline
    assert result.game.title in phone.inner_text("header .setting")
    assert jargon_in("\n".join(words), lang) == set()

    phone.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    for figure in phone.locator("figure").all():
        assert figure.locator("table").count()
    for link in phone.eval_on_selector_all("a", "all => all.map((a) => a.getAttribute('href'))"):
        assert phone.locator(link).count() if link[0] == "#" else (tmp_path / link).is_file(), link
    assert page_faults(phone) == []
    for image in phone.locator("img").all():
        width = image.bounding_box()["width"]
        assert min(smallest_pixels(each, width) for each in figures.values()) >= 12
    commands = phone.locator("pre").all_inner_texts()
    assert len(set(commands)) == len(commands)

    phone.emulate_media(media="print")
    phone.set_viewport_size({"width": 680, "height": 1000})  # A4 within its margins
    try:
        assert page_faults(phone) == []
    finally:
        phone.emulate_media(media="screen")
        phone.set_viewport_size(PHONE)


def test_the_check_of_a_page_can_fail(phone):
    phone.set_content(
        '<p style="font-size: 11px">small</p><p style="margin-left: 380px">outside</p>'
        '<p style="width: 30px; overflow-wrap: anywhere">hyphenless</p>'
    )
    assert page_faults(phone) == ["small is 11 px", "outside is cut", "hyphenless is broken"]
    phone.set_content(
        '<p>high</p><p style="margin-top: 590px">low</p><p>lower</p><details><p>folded</details>'
        '<details id="method"><p>method</details><nav style="position: fixed; top: 600px"></nav>'
    )
    assert off_the_screen(phone, "p") == ["lower"]
    assert off_the_screen(phone, "p", bar="nav") == ["low", "lower"]
    assert off_the_screen(phone, "h1") == ["no h1"]
    assert {"folded", "method"} & set(words_on(phone).split()) == {"folded"}


def test_a_comparison_has_a_line_for_each_rule_on_the_first_screen_and_the_rules_once(
    phone, tmp_path
):
    result = vandsim.load(SAMPLES["compare"])
    phone.goto(result.save(tmp_path).as_uri())
    assert phone.locator("header li a").count() == len(result.verdicts) == 4
    assert phone.locator("dl").count() == 1
    meaning, casual, skilled = phone.locator("#section-1 > p").all_inner_texts()
    assert meaning == result.variants.listing[0].rules.sentence("swap")
    assert (casual[:15], skilled[:16]) == ("Casual players:", "Skilled players:")


@pytest.mark.parametrize("sample", SAMPLES)
def test_words_follow_the_language_and_data_does_not(sample):
    english, swedish = (vandsim.load(SAMPLES[sample], lang=lang) for lang in ("en", "sv"))
    assert swedish.headline != english.headline
    assert not re.search(r"\d\.\d%", str(swedish))
    assert swedish.to_json() == english.to_json()
    assert all(frame.equals(english.tables[name]) for name, frame in swedish.tables.items())


def test_the_commands_of_a_page_run_in_another_folder(cli, tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    Path("bot.py").write_text("def play(view):\n    return view.legal_moves()[0]\n")
    runs = [(["bot.py", "lowest"], "-y"), (["bot.py", "lowest"], None), (["lowest"] * 2, "sent")]
    results = [
        vandsim.simulate("vandtia", players, games=4, seed=1, out=out and Path(out))
        for players, out in runs
    ]
    Path("sent").rename("moved")
    monkeypatch.chdir(tmp_path)
    for result in results:
        report, longest = result.report(to_send=True), result.to_json()["longest_game"]
        replay = shlex.split(next(iter(report.commands.values())))
        assert cli(*replay[1:], "--json").json["row"]["turns"] == longest["turns"]
        assert cli(*shlex.split(report.command)[1:], "--json").json["longest_game"] == longest


def test_no_command_is_offered_for_a_function_that_it_could_not_name():
    report = vandsim.load(SAVED.parent / "released" / "runs" / "function").report()
    assert (report.commands, report.command) == ({}, "")
