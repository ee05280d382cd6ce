"""Whether a chart or a page can be read."""

import functools
import re
from itertools import combinations
from unittest.mock import patch

import pytest
from matplotlib.text import Text

from scripts.translations import read_catalogue
from vandsim.cli import group
from vandsim.sim.games.registry import game_names
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import LANGUAGES, in_language
from vandsim.strategies import built_in

PHONE = {"width": 390, "height": 664}
COMMANDS = "|".join(group.list_commands(None))
CODES = re.compile(
    rf"\w=\S|\b[a-z]+_[a-z]\w*|(?<!\w)--\w+|#\d|\bvandsim (?:{COMMANDS})\b|`"
    r"|\b(?:[Ss]eat|[Pp]lats|[Ss]eed) \d"
)
"""Options, parameters, flags, commands, numbered seats and seeds."""
BOTS = {name for game in game_names() for name in built_in(game)}
NAMES = ("vandsim", "lowest", "random", "greedy", "master", "mistakes", "off")
"""Of the program, and of strategies and settings, which the details show as they are typed."""
NOT_WORDS = re.compile(
    r"<(style|script|pre)>.*?</\1>|<[^>]*>|\{\w*\}|(?<=\s)vandsim [^\n]*|--[a-z-]+"
    r"|[^\s<>]*[=/][^\s<>]*|\w+\.[a-z]{3,}",
    re.DOTALL,
)
"""Markup, places, commands, flags, parameters and the names of files."""
OUTSIDE_THE_FOLD = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const folds = all("details").map((each) => [each, each.open]);
  folds.forEach(([each]) => (each.open = each.id !== "method"));
  const spoken = all("img, [aria-label]").map((each) => each.alt ?? each.ariaLabel);
  const reasons = all("[data-refusal]").map((each) => each.dataset.refusal);
  const words = [document.title, document.body.innerText, ...spoken, ...reasons];
  folds.forEach(([each, open]) => (each.open = open));
  return words.join("\\n");
}"""
OFF_THE_SCREEN = """([selector, bar]) => {
  const bottom = (bar && document.querySelector(bar)?.getBoundingClientRect().top) || innerHeight;
  const found = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const isOff = (box) => box.top < -1.5 || box.bottom > bottom + 0.5;
  const off = found.filter((each) => isOff(each.getBoundingClientRect()));
  return found.length ? off.map((each) => each.innerText) : [`no ${selector}`];
}"""


def words_in(text):
    return set(re.findall(r"\w{2,}", NOT_WORDS.sub(" ", text).lower()))


@functools.cache
def _only_english():
    english, swedish = set(), set(NAMES)
    for message in filter(lambda message: message.id, read_catalogue("sv")):
        english |= words_in(" ".join(message.id) if message.pluralizable else message.id)
        swedish |= words_in(" ".join(message.string) if message.pluralizable else message.string)
    return {word for word in english - swedish if word.isalpha()}


def english_in(text):
    """The words of the English messages that no Swedish one has, and English cards and numbers."""
    rest = re.findall(r"\b[JQA]\b(?!/)|\d\.\d+ ?%|±\d+\.\d", NOT_WORDS.sub(" ", text))
    return (words_in(text) & _only_english()) | set(rest)


def jargon_in(text, language):
    """What has no place among the everyday words of `language`."""
    foreign = english_in(text) | (BOTS & words_in(text)) if language == "sv" else set()
    return set(CODES.findall(text)) | foreign


def words_on(page):
    """All that a person can read or be told, outside the method's fold."""
    return page.evaluate(OUTSIDE_THE_FOLD)


def off_the_screen(page, selector, bar=None):
    """The text of all that `selector` finds, and that is not whole in view, above any `bar`."""
    return page.evaluate(OFF_THE_SCREEN, [selector, bar])


def plainly_refused(attempt):
    """The whole English message with which `attempt` fails. Its cause must suit any web page."""
    messages = {}
    for language in LANGUAGES:
        with in_language(language), pytest.raises(InputError) as refusal:
            attempt()
        messages[language], cause = str(refusal.value), refusal.value.plain
        assert cause, messages[language]
        assert jargon_in(cause, language) == set(), cause
    return messages["en"]


def drawn_texts(figure):
    """Each piece of text that is really drawn, with its box in pixels."""
    drawn, draw = {}, Text.draw

    def recording(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            drawn[id(text)] = (text.get_text(), Text.get_window_extent(text, renderer).frozen())

    figure.draw_without_rendering()
    with patch.object(Text, "draw", recording):
        figure.canvas.draw()
    return list(drawn.values())


def assert_legible(figure):
    """No text runs off the picture or into other text."""
    texts = [(text, box.padded(-1.5)) for text, box in drawn_texts(figure)]
    assert texts
    for text, box in texts:
        assert figure.bbox.contains(*box.min), f"{text!r} is clipped"
        assert figure.bbox.contains(*box.max), f"{text!r} is clipped"
    for (one, first), (other, second) in combinations(texts, 2):
        assert not first.overlaps(second), f"{one!r} overlaps {other!r}"


PAGE_FAULTS = r"""() => {
  const faults = [], width = document.documentElement.clientWidth;
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    const size = parseFloat(getComputedStyle(node.parentElement).fontSize);
    // A word of over 24 letters may have to break, since nothing else would fit it on the page.
    for (const word of node.data.matchAll(/[\p{L}\p{N}]+([.,]\p{N}+)*/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      if (boxes.length && size < 12) faults.push(`${word[0]} is ${size} px`);
      if (boxes.length > 1 && word[0].length <= 24) faults.push(`${word[0]} is broken`);
      if (boxes.some((box) => box.left < 0 || box.right > width)) faults.push(`${word[0]} is cut`);
    }
  }
  for (const box of document.querySelectorAll("section, figure, td, pre"))
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`${box.innerText} overflows`);
  return faults;
}"""


def page_faults(page):
    """Text that is under 12 pixels, broken in mid-word, cut off or outside its box."""
    return page.evaluate(PAGE_FAULTS)


def smallest_pixels(figure, shown_width):
    """The size of a chart's smallest text, when the chart is shown so many pixels wide."""
    sizes = [text.get_fontsize() for text in figure.findobj(Text) if text.get_text().strip()]
    return min(sizes) / 72 * shown_width / figure.get_figwidth()
