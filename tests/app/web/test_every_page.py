"""Every kind of page, in both games and both languages. `Phone.check` says what must hold."""

import html
import random
import re
import threading
from pathlib import Path
from urllib.parse import urlencode

import pytest
from flask import template_rendered

import vandsim
from tests.app.web.phone import FAMILY, FIRST_SCREEN
from tests.reports.legibility import jargon_in, off_the_screen, words_on
from vandsim.reports.runs.saving import write_record
from vandsim.sim.options.questions import questions
from vandsim.sim.positions.fields import Whose, fields_of
from vandsim.sim.studies import review
from vandsim.sim.text.errors import RunError, refusal
from vandsim.sim.text.language import LANGUAGES
from vandsim.web import jobs, server
from vandsim.web.pages.play import GAME_COOKIE

TEMPLATES = Path(server.__file__).with_name("templates")
TABLES = {
    "vandtia": (FAMILY, 4, "hand=4+9+10&top=8&face_up=K+A+2", "swap=false"),
    "vandatta": ({"game": "vandatta", "rounds": 1}, 2, "hand=8h+4h+Js&top=4s", "stacking=off"),
}
"""The rules, the players, a position and a rule to compare."""
SLIPS = ("11", "Ks", "8h 8h", "X", "Xh", "K", "d", "hjärter", "Kn-2", "E..3", "0", "1", "2", "7")
SLIPS += ("4 4 4 4 4", "2 10", "99", "1.000", "-1", "ö", "KD", "1 1", "100 0", "2..E", "3h")


@pytest.fixture
def studies(monkeypatch):
    """Jobs run in this process, once for all languages, and only while the event is set."""
    results, may_run = {}, threading.Event()

    def follow(job, order):
        job.step, job.share = 1, 0.5
        may_run.wait()
        if order.study not in results:
            few = {"games": min(order.keywords["games"], 100_000)}
            results[order.study] = getattr(vandsim, order.study)(**order.keywords | few)
        job.folder.mkdir()
        write_record(results[order.study].record, job.folder)
        job.state = "done"

    monkeypatch.setattr(jobs, "_follow", follow)
    yield may_run
    may_run.set()


@pytest.mark.parametrize("game", TABLES)
def test_the_first_screen_has_the_answer_and_all_is_in_everyday_words(
    game, serve, phone, deals, studies, monkeypatch
):
    rules, players, position, variant = TABLES[game]
    served, rendered = serve(rules, players), set()
    ask, readers = served.client(), [phone(served, language) for language in LANGUAGES]

    def look(path, at="main"):
        for reader in readers:
            reader.page.goto(served.address + path)
            reader.wait_for(at)

    def note(_app, template, **_):
        rendered.add(template.name)

    with template_rendered.connected_to(note):
        for path in ("/", "/rules", "/keep", "/advice", "/play", "/house-rules/wishes", "/none"):
            look(path)
        look("/keep?cards=3+5+9+K+A+10")
        look(f"/advice?game={game}&{position}", ".answer")
        look(f"/advice?game={game}&{position}&stock=99", ".fault")
        look(f"/advice?game={next(other for other in TABLES if other != game)}")

        monkeypatch.setattr(review, "EFFORT", 1_000_000)
        ask("/play/new", {"opponent": "casual", "coach": "yes"})
        cookie = {"name": GAME_COOKIE, "value": ask.cookies[GAME_COOKIE], "url": served.address}
        for reader in readers:
            reader.page.context.add_cookies([cookie])
        sitting = served.site.games.find(cookie["value"])
        look("/play", ".turn")
        while sitting.doubt is None:
            moves = [answer.move for answer in sitting.game.dialogue().answers()]
            worst = max(moves, key=sitting.game.rating().seeming_cost) if moves[1:] else moves[0]
            ask("/play/move", {"turn": sitting.turn_token, "move": worst})
        look("/play", ".coach")
        ask("/play/move", {"turn": sitting.turn_token, "hint": ""})
        look("/play", ".hint")
        monkeypatch.setattr(review, "EFFORT", 100_000)
        while not sitting.game.is_over:
            sitting.move(sitting.game.dialogue().answers()[0].move)
        look("/play", "[data-content]")
        look("/play/review")

        look("/house-rules")
        compared = ask("/house-rules", {"variant": variant, "games": 400}).headers["Location"]
        look(compared, "progress")
        studies.set()
        wishes = {"player": ["casual"] * players, "changes": 1, "turns": 20, "games": 100}
        look(compared, ".answer h2")
        look(ask("/house-rules/wishes", wishes).headers["Location"], ".answer h2")
        look("/tips")
        for language in LANGUAGES:
            ask("/tips/tips", {}, Accept_Language=language)
        look("/tips", ".tips")

        locked = serve(key="secret")
        for language in LANGUAGES:
            page = phone(locked, language).page
            page.goto(locked.address)
            assert jargon_in(words_on(page), language) == set()
            assert off_the_screen(page, "p") == []

    pages = {
        f.name for f in TEMPLATES.iterdir() if re.search("extends|<html", f.read_text("utf-8"))
    }
    absent = {"base.html", "house_rules.html", "no_swap.html" if game == "vandtia" else "keep.html"}
    assert pages - rendered == absent
    assert [reader.seen for reader in readers] == [set(FIRST_SCREEN) - {":target"}] * len(readers)


def fault_in(reply):
    """The words of a refusal, which must have needed no technical details."""
    assert 'id="method"' not in reply.text, re.search('lang="en">(.*)</p></details', reply.text)[1]
    return html.unescape(re.search(r'role="alert">(.*?)</p>', reply.text)[1])


@pytest.mark.parametrize("game", TABLES)
def test_whatever_is_typed_in_a_form_is_refused_in_everyday_words(game, serve, monkeypatch):
    def stop(*_arguments, **_keywords):
        raise refusal("…")

    for step in ("advise.perform", "advise.study.try_to_solve", "keep.perform"):
        monkeypatch.setattr(f"vandsim.api.{step}", stop)
    monkeypatch.setattr(jobs.Jobs, "start", stop)
    served, rng = serve({"game": game}, 3), random.Random(1)
    ask, start = served.client(), served.site.table.rules
    monkeypatch.setattr(served.site.table, "change", stop)
    fields = [
        name + ".1" * (field.whose is Whose.EACH_OPPONENT)
        for name, field in fields_of(game).items()
    ]
    asked = questions(start)

    def slips(names):
        return {name: rng.choice(SLIPS) for name in rng.sample(names, rng.randint(1, 2))}

    def advice():
        position = {"game": game, "hand": "4h 9s Kd", "top": "9h"} | slips(fields)
        return ask(f"/advice?{urlencode(position)}")

    def keep():
        return ask(f"/keep?{urlencode({'cards': '2 3 4 5 6 7'} | slips(['cards', 'opponent.1']))}")

    def table():
        answers = {
            f"rule.{each.option.name}": rng.choice([*each.choices, rng.choice(SLIPS)])
            for each in rng.sample(asked, 6)
        }
        return ask("/", {"game": game, "players": rng.randint(2, 10), "level": "mixed"} | answers)

    def wishes():
        people = {"player": ["casual"] * rng.randint(3, 4), "changes": 1}
        return ask("/house-rules/wishes", people | slips(["turns", "games"]))

    forms = [advice] * 150 + [table] * 30 + [wishes] * 10 + [keep] * 30 * (game == "vandtia")
    ask.cookies[server.LANGUAGE_COOKIE] = "sv"
    faults = {fault_in(form()) for form in forms}
    assert len(faults) > 50
    for fault in faults:
        assert jargon_in(fault, "sv") == set(), fault


def test_a_message_for_a_terminal_is_folded_away_and_a_job_fails_in_any_language(
    serve, phone, monkeypatch
):
    endings = iter([("failed", RunError("Give the --threads that you have.")), ("overdue", None)])

    def fail(job, order):
        job.state, job.fault = next(endings)

    monkeypatch.setattr(jobs, "_follow", fail)
    served = serve()
    reader = phone(served, "sv")
    reader.open("/advice?game=poker")
    assert reader.page.inner_text(".fault") == reader.words("That cannot be used.")
    assert "no game called 'poker'" in reader.page.text_content("#method")
    for games in (1, 2):
        started = served.client()("/house-rules", {"variant": "swap=false", "games": games})
        reader.open(started.headers["Location"])
        reader.wait_for(".fault")
