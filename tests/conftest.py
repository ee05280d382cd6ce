"""Fixtures that the tests of every command and report share."""

import gc
import json
import os
import shutil
import signal
from typing import NamedTuple

import pytest

from vandsim.cli import main

os.environ["LANGUAGE"] = "en"  # whatever the machine's locale, here and in child processes
gc.set_threshold(100_000)  # compiling makes many objects, and the tests compile a great deal
# A shell's background job starts with Ctrl-C ignored, which its child processes would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
SCREENS = {"desktop": {"width": 1280, "height": 900}, "phone": {"width": 360, "height": 740}}


class Ended(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one line with which bad input was turned down."""
        assert (self.status, self.out) == (2, ""), self.err
        (line,) = self.err.splitlines()
        return line


@pytest.fixture
def cli(capsys):
    """Runs `vandsim` in this process: `cli("simulate", "vandtia", "--json").json`."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Ended(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def browser():
    """Not for the session, since Playwright holds the thread's event loop, which Dask needs too."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium was found on PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()


@pytest.fixture(params=SCREENS)
def open_page(request, browser):
    """Opens an HTML file and returns Playwright's page. A test that uses it runs once a screen.

    The test fails if a page logs an error, opens a dialog, asks for any other file, has a broken
    picture, or is wider than the screen, whether at once or after what the test does to it.
    """
    context = browser.new_context(viewport=SCREENS[request.param], offline=True)
    faults = []

    def check():
        for page in context.pages:
            assert page.evaluate("document.documentElement.scrollWidth") <= page.evaluate(
                "document.documentElement.clientWidth"
            ), "The page is wider than the screen."
            assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
        assert not faults

    def opened(path):
        address = path.resolve().as_uri()
        page = context.new_page()
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda asked: asked.url != address and faults.append(asked.url))
        page.goto(address)
        check()
        return page

    yield opened
    try:
        check()
    finally:
        context.close()
