"""Whole journeys through the pages, in Chromium at the size of a small phone."""

import re
import tomllib
from pathlib import Path

import pytest

import vandsim
from tests.app.web.phone import FAMILY
from vandsim.sim.studies import review


def test_a_family_sets_its_table_and_asks_what_to_keep(serve, phone):
    served = serve()
    host, guest = phone(served, "en"), phone(served, "sv")
    host.open("/")
    host.page.check('[name=players][value="4"]')
    host.page.check('[name="rule.goal"][value=last_left]')
    host.page.check('[name="rule.chance_card"][value=when_stuck]')
    host.page.fill('[name="rule.no_finish"]', "2 10")
    host.press("Save our table")
    with host.page.expect_download() as download:
        host.page.get_by_text("Download the rule file").click()
    written = tomllib.loads(Path(download.value.path()).read_text("utf-8"))
    assert (written["players"], written["no_finish"]) == (4, ["2", "10"])
    host.press("Read the rule sheet")
    assert host.page.locator("mark").count() >= 3
    assert host.page.request.get(served.address + "/rules.pdf").body().startswith(b"%PDF")

    guest.open("/")
    guest.open("/keep")
    guest.tap("3 5 9 K A Q")
    guest.slot("cards").get_by_label("Ta bort D").click()
    guest.tap("10")
    guest.page.click("summary")
    guest.slot("opponent.2").locator(".space").first.click()
    guest.tap("2 2 7")
    guest.press("Find the best swap")
    same = {"rules": FAMILY, "players": 4, "games": 40, "seed": 1, "threads": 1, "lang": "sv"}
    answer = vandsim.keep("3 5 9 K A 10", opponents=[None, "2 2 7"], **same)
    assert guest.page.text_content(".answer h2") == answer.headline
    assert guest.page.text_content(".reason") == answer.reason
    assert guest.is_on_first_screen(".reason")
    assert guest.page.locator(".options tr").count() == 4


@pytest.mark.parametrize(
    ("game", "language", "hand", "top", "other"),
    [("vandtia", "en", "4 9 K", "8", "10"), ("vandatta", "sv", "8♥ 4♥ J♠", "4♠", "9♠")],
)
def test_a_position_is_tapped_in_changed_and_shared(serve, phone, game, language, hand, top, other):
    served = serve()
    asker, friend = phone(served, language), phone(served, language)
    asker.open("/")
    asker.submit(asker.page.locator(f".games [value={game}]"))
    asker.press("Advice")
    asker.tap(hand)
    asker.slot("top").locator(".space").click()
    asker.tap(top)
    asker.press("Ask")
    assert asker.is_on_first_screen(".answer h2")
    asker.slot("hand").locator("button").first.click()
    asker.tap(other)
    asker.press("Ask again")
    changed = {"hand": [*hand.split()[1:], other], "top": top}
    answer = vandsim.advise(game, changed, games=40, seed=1, threads=1, lang=language)
    assert asker.page.text_content(".answer h2") == answer.headline
    friend.page.goto(asker.page.url)
    assert friend.page.text_content(".answer h2") == answer.headline
    assert friend.slot("hand").locator(".card").count() == 3


def test_a_keyboard_is_enough_to_ask(serve, phone):
    user = phone(serve(), "en")
    user.open("/keep")
    keys = user.page.keyboard
    user.slot("cards").locator(".space").first.focus()
    keys.press("Enter")
    for _card in range(6):
        keys.press("Enter")
        keys.press("Tab")
    keys.press("Escape")
    keys.press("Tab")
    keys.press("Tab")
    with user.page.expect_navigation():
        keys.press("Enter")
    assert user.page.url.endswith("cards=2+3+4+5+6+7")
    assert user.page.locator(".answer").count() == 1


def test_the_coach_stops_a_costly_move_which_can_be_taken_back(serve, phone, deals, monkeypatch):
    monkeypatch.setattr(review, "EFFORT", 1_000_000)
    player = phone(serve(), "en")
    page = player.page
    player.open("/play")
    page.check("[name=coach]")
    player.press("Deal the cards")

    def put_face_up(cards):
        for card in cards.split():
            page.locator(f'.mine [data-card="{card}"][aria-pressed=false]').first.click()
        player.submit(page.locator(".moves button").filter(visible=True))

    put_face_up("2 4 4")
    assert re.search(r"costs about \d+ games in 100. Better: put", page.inner_text(".coach h2"))
    assert page.inner_text(".coach p")
    player.press("Take it back")
    assert page.locator(".coach").count() == 0
    put_face_up("2 4 4")
    player.press("Play it anyway")
    assert "You put 2 4 4 face up. Fox puts" in " ".join(page.inner_text(".news").split())
    page.click('.own [data-card="4"]')
    assert "must wait until your hand is empty" in page.inner_text(".why")


@pytest.mark.parametrize(
    ("game", "language", "rules", "players"),
    [("vandtia", "sv", FAMILY, 4), ("vandatta", "en", {"game": "vandatta", "rounds": 1}, 2)],
)
def test_a_game_is_played_to_its_places_and_its_review(
    serve, phone, deals, game, language, rules, players
):
    player = phone(serve(rules, players), language)
    page = player.page
    player.open("/play")
    page.locator("[name=opponent]").first.select_option("beginner")
    player.press("Deal the cards")
    before = page.inner_text(".mine"), page.inner_text(".others")
    page.reload()
    assert (page.inner_text(".mine"), page.inner_text(".others")) == before
    player.press("Hint")
    player.submit(page.locator(".hint button").last)
    while page.locator(".turn").count():
        for card in page.locator(".moves button").first.get_attribute("data-cards").split():
            page.locator(f'.mine [data-card="{card}"][aria-pressed=false]').last.click()
        player.submit(page.locator(".moves button").filter(visible=True).first)
    assert page.locator(".places li").count() == players
    assert page.inner_text(".places .own b") == player.words("You")
    player.wait_for("[data-content]")
    assert page.locator(".mistake .hand").count() == page.locator(".mistake").count()


def test_house_rules_are_compared_after_a_job_is_cancelled(serve, phone):
    user = phone(serve(), "sv")
    page = user.page

    def compare(games):
        user.open("/house-rules")
        page.check('[value="chance_card=when_stuck"]')
        page.locator("summary").last.click()
        page.fill("[name=games]", games)
        user.press("Compare")

    compare("2M")
    assert page.locator("progress").count() == 1
    user.press("Cancel")
    assert user.words("The work was cancelled.") in page.inner_text("main")
    compare("400")
    user.wait_for(".answer h2")
    headline = page.text_content(".answer h2")
    page.get_by_text(user.words("The whole report, with charts")).click()
    assert page.text_content("h1") == headline


def test_wishes_give_rules_that_can_become_the_table(serve, phone):
    served = serve(FAMILY, 4)
    user = phone(served, "en")
    user.open("/house-rules/wishes")
    user.page.fill("[name=turns]", "80")
    user.page.select_option("[name=changes]", "1")
    user.page.locator("summary").last.click()
    user.page.fill("[name=games]", "400")
    user.press("Find rules for us")
    user.wait_for(".answer h2")
    before = served.site.table.rules
    user.page.locator("summary").first.click()
    user.press("Play by these rules")
    assert served.site.table.rules != before


def test_tips_and_the_chart_are_made_for_the_table(serve, phone):
    user = phone(serve({"level": "casual", "hand_size": 2, "table_cards": 2}), "sv")
    page = user.page
    user.open("/tips")
    user.press("Find our tips")
    user.wait_for("a[href$='tips.pdf']")
    assert 1 <= page.locator(".tips li").count() <= 5
    user.press("Make our chart")
    user.wait_for("#keep_chart a")
    with page.expect_download() as download:
        page.locator("#keep_chart a").first.click()
    assert '<html lang="sv">' in Path(download.value.path()).read_text("utf-8")
