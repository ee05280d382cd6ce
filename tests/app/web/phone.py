"""Chromium at the size of a small phone, which checks every page that it comes to."""

from tests.reports.legibility import jargon_in, off_the_screen, words_on
from vandsim.sim.text.language import _, in_language

FAMILY = {"chance_card": "when_stuck", "goal": "last_left", "no_finish": "2,10"}
SCREEN = {"width": 360, "height": 664}
"""Narrower than most, so that what fits its first screen fits theirs."""
PATIENCE = 600_000
"""Milliseconds for an answer, which may have to be compiled for."""
FIRST_SCREEN = {
    "main:not(.game, :has(:target))": [".setting", "h1"],
    ":target": [":target"],
    "main > .fault": ["main > .fault"],
    ".games": [".games", ".sizes"],
    ".sheet": [".sheet ul:first-of-type li:first-child"],
    ".position": [".answer h2", ".position"],
    ".game": [".middle", ".mine", ".turn"],
    ".hint": [".hint"],
    ".coach": [".coach"],
    ".places": [".places"],
    "main > [data-content]": ["[data-content] > :first-child"],
    "progress": [".progress"],
    ".answer > details small": [".answer h2", ".answer summary"],
    "main:not(:has(:target)) .tips": [".lead", ".tips li:first-child h2"],
}
"""By what marks a kind of page: its answer, and what that is an answer to."""
SMALL_OR_NAMELESS = """
[...document.querySelectorAll("button, summary, select, input, nav a, .button")]
  .filter((each) => each.checkVisibility())
  .filter((each) => {
    const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
    const name = each.ariaLabel || each.textContent.trim() || each.closest("label")?.textContent;
    return Math.min(width, height) < 43.5 || !name;
  })
  .map((each) => each.outerHTML.slice(0, 120))
"""


class Phone:
    def __init__(self, page, address, language):
        self.page, self.address, self.language = page, address, language
        self.seen = set()

    def words(self, english):
        with in_language(self.language):
            return _(english)

    def open(self, path):
        self.page.goto(self.address + path)
        self.check()

    def press(self, english):
        """A button or a link that leads to another page."""
        found = self.page.locator("button, a").filter(visible=True)
        self.submit(found.get_by_text(self.words(english), exact=True).first)

    def submit(self, button):
        with self.page.expect_navigation():
            button.click(no_wait_after=True)
        self.check()

    def wait_for(self, selector):
        self.page.wait_for_selector(f"{selector}, .fault[role=alert]", timeout=PATIENCE)
        assert self.page.locator(selector).count(), self.page.inner_text("main")
        self.check()

    def tap(self, cards):
        for card in cards.split():
            if card[-1] in "♣♦♥♠":
                self.page.click(f'[data-suit="{"♣♦♥♠".index(card[-1])}"]')
            self.page.click(f'.keypad [data-card="{card}"]')

    def slot(self, name):
        return self.page.locator(f'.slot:has([name="{name}"])')

    def is_on_first_screen(self, selector):
        return not off_the_screen(self.page, selector, bar=".tabs")

    def check(self):
        """What must hold of every page."""
        page = self.page
        assert page.evaluate("document.documentElement.scrollWidth") <= SCREEN["width"]
        assert not (small := page.evaluate(SMALL_OR_NAMELESS)), small
        assert page.locator("html").get_attribute("lang") == self.language
        words = words_on(page).replace("English", "", 1)  # the link to that language
        assert not (jargon := jargon_in(words, self.language)), (page.url, jargon)
        marks = page.evaluate(
            "all => all.filter((s) => document.querySelector(s))", [*FIRST_SCREEN]
        )
        for selector in (each for mark in marks for each in FIRST_SCREEN[mark]):
            assert not (low := off_the_screen(page, selector, bar=".tabs")), (page.url, low)
        self.seen.update(marks)
