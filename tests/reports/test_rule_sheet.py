import re

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from tests.reports.legibility import PHONE, jargon_in, off_the_screen, words_on
from vandsim.reports.charts.paper import MARGIN, PAGE_WIDTH
from vandsim.reports.rule_sheet import RuleSheet
from vandsim.sim.games.registry import find_game
from vandsim.sim.text.language import LANGUAGES, in_language

LONGEST = {
    "vandtia": "goal=last_left opening=lowest_holder jokers=2 burn=10,X transparent=3 lower=7 "
    "lower_blocks_burn=true skip=8 effects_per=card voluntary_pickup=true refill_follows=true "
    "hand_with_face_up=true cut_in=true",
    "vandatta": "hand_size=5 lowest_rank=7 wild=J skip=8 draw_two=7 after_debt=play "
    "after_draw=pass stacking=off ace_draws=0 ace_plays_again=false eight_on_ace=true "
    "ace_on_eight=true last_special=allowed missed_call_penalty=0 rounds=1 "
    "points=7:1,8:2,9:3,10:4,Q:5,K:6,A:11,J:20",
}


@pytest.fixture(scope="module", params=[(g, each) for g in LONGEST for each in LANGUAGES], ids=str)
def sheet(request):
    game, language = request.param
    with in_language(language):
        return RuleSheet(find_game(game).rulebook.resolve(LONGEST[game], players=4))


def pages_in(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def test_the_pdf_has_every_word_within_the_margins_of_one_page(sheet):
    figure = sheet.figure()
    figure.set_dpi(288)
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [text.get_window_extent(renderer) for text in figure.texts]
    assert max(box.x1 for box in boxes) / 4 < PAGE_WIDTH - MARGIN + 5
    assert min(box.y0 for box in boxes) / 4 > MARGIN
    drawn = " ".join(text.get_text() for text in figure.texts)
    assert all(line.text in drawn for lines in sheet.sections.values() for line in lines)
    assert sheet.font_size >= 7.5
    assert pages_in(sheet.pdf()) == 1


def test_the_page_reads_on_a_phone_and_prints_on_one_sheet(sheet, browser):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.set_content(sheet.html())
    sizes = page.evaluate(
        "[...document.querySelectorAll('body *')]"
        ".map(each => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert min(sizes) >= 12
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert [pages_in(page.pdf(format=paper)) for paper in ("A4", "Letter")] == [1, 1]
    page.close()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", LONGEST)
def test_the_page_says_whose_rules_it_has_at_once_and_in_everyday_words(game, language, browser):
    page, book = browser.new_page(viewport=PHONE), find_game(game).rulebook
    for rules in (*book.presets, LONGEST[game]):
        with in_language(language):
            page.set_content(RuleSheet(book.resolve(rules, players=4)).html())
        assert off_the_screen(page, "header, main ul:first-of-type li:first-child") == []
        assert re.match(rf"{book.title}: .+\n+F.r 4 ", page.inner_text("header"))
        assert jargon_in(words_on(page), language) <= set(book.presets)
    page.close()
