"""Serves the web pages on loopback, and photographs four of them for the README.

It needs the `dev` extra, and Chromium on the PATH.
"""

import base64
import shutil
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from vandsim.api.play import HumanGame
from vandsim.web.pages.play import GAME_COOKIE
from vandsim.web.server import Server
from vandsim.web.site import Site

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "web.png"
FAMILY = "chance_card=when_stuck goal=last_left no_finish=2,10"
PLAYERS, SEED, MOVES = 4, 3, 3
SCREENS = [
    ("play", "en", "light"),
    ("keep?cards=4+4+5+6+7+A", "en", "light"),
    ("advice?game=vandtia&hand=4+9+10&top=8&face_up=K+A+2", "sv", "dark"),
    ("", "sv", "dark"),
]
FRAME = """<body style="margin: 0"><div style="display: inline-flex; gap: 20px; padding: 10px">
<style>img { width: 360px; border: 8px solid #1c1c1e; border-radius: 28px }</style>"""


def game_in_progress(site: Site) -> str:
    game = HumanGame("vandtia", rules=site.table.rules, players=PLAYERS, seed=SEED)
    for _move in range(MOVES):
        game.apply(game.hint().moves[0].move)
    return site.games.begin(game, None)


def photograph(browser: Browser, address: str, game: str, language: str, scheme: str) -> bytes:
    page = browser.new_page(
        viewport={"width": 360, "height": 700},
        device_scale_factor=2,
        locale=language,
        color_scheme="dark" if scheme == "dark" else "light",
        reduced_motion="reduce",
    )
    page.set_default_timeout(0)
    page.context.add_cookies([{"name": GAME_COOKIE, "value": game, "url": address}])
    page.goto(address)
    page.wait_for_selector("[data-until]", state="detached")
    return page.screenshot()


def main(folder: Path) -> None:
    site = Site(folder, FAMILY, PLAYERS)
    server, game = Server(site, 0, lan=False, language=None), game_in_progress(site)
    threading.Thread(target=server.run, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        shots = [photograph(browser, server.address + path, game, *how) for path, *how in SCREENS]
        images = (
            f'<img src="data:image/png;base64,{base64.b64encode(s).decode()}">' for s in shots
        )
        page = browser.new_page(viewport={"width": 1600, "height": 800})
        page.set_content(FRAME + "".join(images))
        page.locator("div").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
