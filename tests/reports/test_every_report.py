"""What holds for the report of every kind of run, drawn from the saved samples."""

import gettext
import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

import vandsim
from tests.reports.legibility import drawn_texts, page_faults, smallest_pixels
from vandsim.sim.text import language

SAVED = Path(__file__).parents[1] / "app" / "saved_runs"
SAMPLES = sorted(path.name for path in SAVED.iterdir())
PHONE = {"width": 360, "height": 640}


@pytest.fixture(scope="module")
def phone(browser):
    """A small one, with scripts off as in a mail preview."""
    context = browser.new_context(viewport=PHONE, java_script_enabled=False, offline=True)
    yield context.new_page()
    context.close()


@pytest.mark.parametrize("lang", language.LANGUAGES)
@pytest.mark.parametrize("sample", SAMPLES)
def test_it_reads_on_a_phone_and_on_paper(sample, lang, phone, tmp_path):
    result = vandsim.load(SAVED / sample, lang=lang)
    phone.goto(result.save(tmp_path).as_uri())
    assert phone.inner_text("h1") == result.headline
    doubt = phone.locator(".doubt").bounding_box()
    assert doubt["y"] + doubt["height"] < PHONE["height"]
    assert page_faults(phone) == []
    width = min(image.bounding_box()["width"] for image in phone.locator("img").all())
    assert min(smallest_pixels(result.plot(name), width) for name in result.charts) >= 12
    commands = phone.locator("pre").all_inner_texts()
    assert len(set(commands)) == len(commands)
    assert "`" not in phone.inner_text("body") + str(result)

    phone.emulate_media(media="print")
    phone.set_viewport_size({"width": 680, "height": 1000})  # A4 within its margins
    try:
        assert page_faults(phone) == []
    finally:
        phone.emulate_media(media="screen")
        phone.set_viewport_size(PHONE)


def test_the_check_of_a_page_can_fail(phone):
    phone.set_content(
        '<p style="font-size: 11px">small</p><p style="margin-left: 350px">outside</p>'
        '<p style="width: 30px; overflow-wrap: anywhere">hyphenless</p>'
    )
    assert page_faults(phone) == ["small is 11 px", "outside is cut", "hyphenless is broken"]


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_answer_has_no_codes_or_intervals_and_points_are_only_scored(sample):
    report = vandsim.load(SAVED / sample).report()
    first_screen = f"{report.setting} {report.headline} {report.doubt}"
    assert not re.search(r"±|\d to [+-]?\d.*\)|\bpoints\b|\bpt\b", first_screen)
    assert not any(f"{option}=" in first_screen for option in report.record.rules)


def test_a_variants_sheet_marks_what_differs_from_the_base_of_the_run(phone, tmp_path):
    result = vandsim.load(SAVED / "compare_1")
    (variant,) = result.record.settings["variants"]
    settings = result.record.settings | {
        "variants": [variant | {"rules": variant["rules"] | {"swap": False}}]
    }
    record = replace(result.record, rules=result.record.rules | {"swap": False}, settings=settings)
    phone.goto(type(result)(record).save(tmp_path).as_uri())
    base, changed = (sheet.locator("dd:has(mark)") for sheet in phone.locator("dl").all())
    assert base.count() == changed.count() == 1
    assert "take a chance" in changed.inner_text()


def test_the_chart_of_swaps_has_no_bars_and_marks_the_usual_tip():
    result = vandsim.load(SAVED / "keep_format_1")
    figure = result.plot_options()
    (axes,) = figure.axes
    assert not axes.containers
    dots = [line for line in axes.lines if line.get_marker() == "o"]
    assert [dot.get_xdata()[0] for dot in dots] == result.options["win_rate"].tolist()
    (label,) = [box for text, box in drawn_texts(figure) if text == "the usual tip"]
    heights = [axes.transData.transform(dot.get_xydata())[0, 1] for dot in dots]
    assert sum(height > label.y0 for height in heights) == result.options["usual_tip"].argmax()


class Shouting(gettext.NullTranslations):
    """A catalogue in capitals, which leaves in lower case whatever was not marked for it."""

    def gettext(self, message):
        return re.sub(r"\{\w*\}|[a-z]", lambda x: x[0].upper() if len(x[0]) == 1 else x[0], message)

    def ngettext(self, singular, plural, number):
        return self.gettext(singular if number == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.mark.parametrize("sample", SAMPLES)
def test_words_follow_the_language_and_data_does_not(sample, monkeypatch):
    catalogues = {"en": gettext.NullTranslations(), "sv": Shouting()}
    monkeypatch.setattr(language, "_catalogue", catalogues.get)
    english, swedish = (vandsim.load(SAVED / sample) for _ in range(2))
    swedish.lang = "sv"
    text = str(swedish)
    assert not re.search(r"\d\.\d%", text)
    if english.kind not in ("advise", "keep-chart"):  # these also show what their studies worded
        words = re.findall(r"\b[a-z]{3,}\b", re.sub(r"(?m)^  vandsim .*", "", text))
        assert set(words) <= {"lowest", "random", "mistakes"}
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
