"""What holds for the report of every kind of run, drawn from the saved samples."""

import re
import shlex
from pathlib import Path

import pytest
from matplotlib.text import Text

import vandsim
from tests.app.test_swedish import english_in, words_in  # noqa: F401
from tests.reports.legibility import page_faults, smallest_pixels
from vandsim.reports.charts import picture
from vandsim.reports.runs.loading import HOMES
from vandsim.reports.runs.record import Record
from vandsim.sim.games.registry import game_names
from vandsim.sim.text import language
from vandsim.strategies import built_in

SAVED = Path(__file__).parents[1] / "app" / "saved_runs"
FOLDERS = SAVED, SAVED.with_name("saved_advice"), Path(__file__).with_name("samples")
SAMPLES = {path.name: path for folder in FOLDERS for path in sorted(folder.iterdir())}
PHONE = {"width": 390, "height": 664}
CODES = re.compile(
    r"\w=\S|\b[a-z]+_[a-z]\w*|(?<!\w)--\w+|#\d|\bvandsim [a-z]|\b(?:[Ss]eat|[Pp]lats|[Ss]eed) \d|`"
)
"""Options, parameters, flags, commands, numbered seats and seeds."""
OUTSIDE_THE_FOLD = """() => {
  document.querySelectorAll("details").forEach((each) => (each.open = each.id !== "method"));
  const pictures = [...document.images].map((each) => each.alt);
  return [document.title, document.body.innerText, ...pictures].join("\\n");
}"""
BOTS = {name for game in game_names() for name in built_in(game)}


@pytest.fixture(scope="module")
def phone(browser):
    context = browser.new_context(viewport=PHONE, offline=True)
    yield context.new_page()
    context.close()


def test_there_is_a_sample_of_every_kind_of_run():
    assert {Record.read(path).kind for path in SAMPLES.values()} == set(HOMES)


def test_codes_are_found():
    text = "lowest:mistakes=0.2, chance_card, Seat 0, greedy #2, --seed, a casual player"
    assert CODES.findall(text) == ["s=0", "chance_card", "Seat 0", "#2", "--seed"]


@pytest.mark.parametrize("lang", language.LANGUAGES)
@pytest.mark.parametrize("sample", SAMPLES)
def test_it_reads_on_a_phone_and_on_paper(sample, lang, phone, english_in, tmp_path, monkeypatch):  # noqa: F811
    result, figures = vandsim.load(SAMPLES[sample], lang=lang), {}

    def keep_the_figure(figure, file_format):
        figures[id(figure)] = figure
        return picture(figure, file_format) if file_format == "svg" else b""

    monkeypatch.setattr("vandsim.reports.runs.result.picture", keep_the_figure)
    page = result.save(tmp_path)
    words = [text.get_text() for each in figures.values() for text in each.findobj(Text)]
    for each in sorted(tmp_path.glob("*.html"), key=lambda each: each == page):
        phone.goto(each.as_uri())
        header = phone.locator("header").bounding_box()
        assert header["y"] + header["height"] <= PHONE["height"], each.name
        words.append(phone.evaluate(OUTSIDE_THE_FOLD))
    assert phone.inner_text("header h1") == result.headline
    assert result.game.title in phone.inner_text("header .setting")
    assert CODES.findall("\n".join(words)) == []
    if lang == "sv":
        assert english_in("\n".join(words)) | (BOTS & words_in(" ".join(words))) == set()

    for figure in phone.locator("figure").all():
        assert figure.locator("table").count()
    for link in phone.eval_on_selector_all("a", "all => all.map((a) => a.getAttribute('href'))"):
        assert phone.locator(link).count() if link[0] == "#" else (tmp_path / link).is_file(), link
    phone.click("#method summary")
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
