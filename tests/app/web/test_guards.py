"""What the server refuses, what it never gives away, and what it never loses."""

import html
import json
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import quote

import pytest

import vandsim
from vandsim.web import jobs, limits, server
from vandsim.web.site import Site

TABLE = {"game": "vandtia", "players": 2, "level": "mixed"}
NEW_GAME = {"opponent": "casual"}
MARKUP = "<img src=x onerror=alert(1)>"


def moves_in(page):
    token = re.search(r'name="turn" value="(\w+)"', page)[1]
    return [{"turn": token, "move": move} for move in re.findall(r'"move" value="(\d+)"', page)]


def table_in(page):
    return page[page.index('<ul class="others">') : page.index("<form")]


def saved_games(folder):
    return [json.loads(file.read_text()) for file in folder.glob("web/games/*.json")]


def test_only_its_own_host_and_origin_are_served(serve):
    served = serve()
    ask = served.client()
    assert ask("/", Host=f"localhost:{served.port}").status == 200
    for path in ("/", "/static/site.css", "/nowhere"):
        refused = ask(path, Host="cards.example")
        assert refused.status == 400
        assert "Vändtia" not in refused.text
    change = TABLE | {"players": 5}
    for origin in ("http://cards.example", "null", "http://127.0.0.1:1"):
        assert ask("/", change, Origin=origin).status == 403
    unseen = {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "image"}
    assert ask("/keep?cards=2+3+4+5+6+7", **unseen).status == 403
    assert ask("/", **unseen | {"Sec_Fetch_Dest": "document"}).status == 200
    assert served.site.table.rules.players == 2
    assert ask("/", change, Origin=served.address).status == 303
    assert served.site.table.rules.players == 5


def test_with_a_key_every_request_needs_it(serve):
    served = serve(key="secret")
    ask = served.client()
    for path in ("/", "/rules.toml", "/static/site.css", "/ready", "/?key=secre", "/?key=%C3%A5"):
        assert ask(path).status == 403
    assert ask("/", TABLE).status == 403
    assert "HttpOnly" in ask("/?key=secret").headers["Set-Cookie"]
    assert ask("/rules.toml").status == 200
    assert served.client()("/rules.toml").status == 403


@pytest.mark.parametrize("lan", [False, True])
def test_only_lan_listens_beyond_loopback_and_then_with_a_fresh_key(lan, tmp_path, monkeypatch):
    made = []

    def create_server(app, host, **_):
        made.append((app, host))
        return SimpleNamespace(effective_port=8108)

    monkeypatch.setattr(server, "create_server", create_server)
    monkeypatch.setattr(server, "get_interface_ip", lambda _: "192.0.2.7")
    first, second = (server.Server(Site(tmp_path), 0, lan=lan, language=None) for _ in range(2))
    app, host = made[0]
    assert host == ("0.0.0.0" if lan else "127.0.0.1")
    assert app.test_client().get("http://192.0.2.7:8108/").status_code == (403 if lan else 400)
    if lan:
        assert re.fullmatch(r"http://192\.0\.2\.7:8108/\?key=[\w-]{22}", first.lan_address)
        assert app.test_client().get(first.lan_address).status_code == 200
        assert app.test_client().get(second.lan_address).status_code == 403


def test_a_browser_cannot_name_a_file(serve, tmp_path):
    mark, code, rules = tmp_path / "was_run", tmp_path / "bot.py", tmp_path / "rules.toml"
    code.write_text(f"open({str(mark)!r}, 'w')\ndef play(view): return 0\n")
    rules.write_text("hand_size = 5\n")
    served = serve()
    ask = served.client()
    for path, form in [
        ("/", TABLE | {"use_preset": "", "preset": rules}),
        ("/", TABLE | {"level": code}),
        ("/", TABLE | {"rule.hand_size": rules}),
        ("/game", {"game": rules}),
        ("/play/new", {"opponent": code}),
        ("/play/new", {"opponent": f"casual:swap={code}"}),
        ("/house-rules", {"variant": code}),
        ("/house-rules", {"variant": rules}),
        ("/house-rules/wishes", {"player": ["casual", code], "changes": 1}),
    ]:
        assert ask(path, form).status == 400, form
    extras = "".join(f"&{name}={quote(str(code))}" for name in ("against", "rule_code", "position"))
    assert ask(f"/advice?game=vandtia&hand=4+9+K&top=5{extras}").status == 200
    assert ask("/tips/simulate", {}).status == 404
    ask.cookies["vandsim-game"] = "../table"
    assert ask("/play/move", {}).status == 404
    assert served.site.table.rules["hand_size"] == 3
    assert not mark.exists()


def test_a_bad_entry_is_kept_as_text_and_its_cause_is_named(serve):
    ask = serve().client()
    for reply in (
        ask(f"/keep?cards={quote(MARKUP)}"),
        ask(f"/advice?game=vandtia&hand={quote(MARKUP)}"),
        ask("/", TABLE | {"rule.hand_size": MARKUP}),
        ask("/house-rules/wishes", {"player": ["casual"] * 2, "changes": 1, "turns": MARKUP}),
    ):
        assert reply.status == 400
        assert f'value="{html.escape(MARKUP)}"' in reply.text
        assert MARKUP not in reply.text
        assert "script-src 'self'" in reply.headers["Content-Security-Policy"]
    too_many = ask("/advice?game=vandtia&hand=4+4+4&face_up=4+4+K&stock=7").text
    assert re.search(r'role="alert">[^<]*\b5\b[^<]*\b4\b', too_many)
    assert 'name="stock" value="7"' in too_many


def test_a_page_does_not_change_with_the_cards_that_its_player_cannot_see(serve):
    served = serve(players=4)
    ask, other = served.client(), served.client()
    ask("/play/new", NEW_GAME)
    ask("/play/move", moves_in(ask("/play").text)[0])
    game = served.site.games.find(ask.cookies["vandsim-game"]).game
    page, mechanics = ask("/play").text, game._tables.cache.mechanics
    hidden = [game._table.hidden[seat] for seat in range(4)]
    mechanics.redeal_unseen(game._table, game._tables.rules)
    assert [game._table.hidden[seat] for seat in range(4)] != hidden
    redealt = ask("/play").text
    assert re.sub("<li>.*?</li>", "", redealt) == re.sub("<li>.*?</li>", "", page)
    assert str(game.seed) not in page
    assert ask("/play/review").status == 404
    assert "Deal the cards" in other("/play").text


def test_a_second_tap_makes_no_second_move_and_an_illegal_move_none(serve, tmp_path):
    ask = serve().client()
    ask("/play/new", NEW_GAME)
    move = moves_in(ask("/play").text)[0]
    assert ask("/play/move", move | {"move": 10**30}).status == 400
    assert [ask("/play/move", move).status for _ in range(2)] == [303, 303]
    assert [len(game["moves"]) for game in saved_games(tmp_path)] == [1]


def test_ten_phones_at_once_get_their_own_answers_and_games(serve, tmp_path):
    served = serve()
    hands = [f"2 3 4 K A {rank}" for rank in (*range(5, 11), *"JQKA")]

    def phone(hand):
        ask = served.client()
        ask("/play/new", NEW_GAME)
        ask("/play/move", moves_in(ask("/play").text)[0])
        return html.unescape(ask(f"/keep?cards={quote(hand)}").text)

    with ThreadPoolExecutor(len(hands)) as phones:
        pages = list(phones.map(phone, hands))
    for hand, page in zip(hands, pages, strict=True):
        assert vandsim.keep(hand, games=40, seed=1, threads=1).headline in page
    assert [len(game["moves"]) for game in saved_games(tmp_path)] == [1] * len(hands)


def test_past_a_limit_the_server_refuses_and_games_go_on(serve, monkeypatch):
    def never_ends(job, order):
        while job.state == "running":
            time.sleep(0.01)

    monkeypatch.setattr(jobs, "_follow", never_ends)
    monkeypatch.setattr(limits, "GAMES_KEPT", 1)
    served = serve()
    ask, ticked = served.client(), {"variant": "swap=false"}
    assert ask("/", {"padding": "x" * limits.REQUEST_BYTES}).status == 413
    assert "1 to 2,000,000 games" in ask("/house-rules", ticked | {"games": "1e12"}).text
    every_tick = re.findall(r'name="variant" value="(.+?)"', ask("/house-rules").text)
    assert "Tick 1 to 8 rules" in ask("/house-rules", {"variant": every_tick[:9]}).text
    started = [ask("/house-rules", ticked | {"games": games}) for games in (1, 2, 3, 4, 5, 1)]
    assert [each.status for each in started] == [303, 303, 303, 303, 503, 303]
    assert started[0].headers["Location"] == started[-1].headers["Location"]
    with ExitStack() as waiting:
        for _ in range(limits.QUESTIONS_AT_ONCE):
            waiting.enter_context(served.site._asking.taken())
        assert "Too many questions" in ask("/keep?cards=2+3+4+5+6+7").text
        ask("/play/new", NEW_GAME)
        assert ask("/play/move", moves_in(ask("/play").text)[0]).status == 303
    assert served.client()("/play/new", NEW_GAME).status == 503
    assert ask("/play/new", NEW_GAME).status == 303
    ask(started[0].headers["Location"] + "cancel", {})
    assert ask("/house-rules", ticked | {"games": 5}).status == 303


def test_only_the_latest_reports_are_kept_and_nothing_beside_them_is_served(
    serve, tmp_path, monkeypatch
):
    def finish(job, order):
        job.folder.mkdir()
        for name in ("report.html", "run.json", "../../private.html"):
            (job.folder / name).touch()
        job.state = "done"

    monkeypatch.setattr(jobs, "_follow", finish)
    monkeypatch.setattr(limits, "REPORTS_KEPT", 2)
    queue, names = serve().site.jobs, []
    for games in range(4):
        job = queue.start(jobs.Order("compare", {"games": games, "lang": "en"}))
        while job.is_active:
            time.sleep(0.01)
        names.append(job.name)
    assert {folder.name for folder in tmp_path.glob("web/reports/*")} == set(names[2:])
    ask, files = serve().client(), f"/reports/{names[-1]}/files/"
    asked = ["report.html", "run.json", "../../private.html", "..%2F..%2Fprivate.html"]
    assert [ask(files + name).status for name in asked] == [200, 404, 404, 404]


def test_flags_set_the_table_without_overwriting_the_remembered_one(serve):
    serve().client()("/", TABLE | {"players": 5, "level": "beginner", "rule.hand_size": "4"})
    for_tonight = serve("mau-mau", 3).site.table.rules
    assert (for_tonight.game, for_tonight.players, for_tonight.level) == ("vandatta", 3, "beginner")
    rules = serve().site.table.rules
    assert (rules.game, rules.players, rules["hand_size"]) == ("vandtia", 5, 4)


@pytest.mark.skipif(sys.platform == "win32", reason="A test cannot press Ctrl-C there.")
def test_the_command_serves_until_ctrl_c_and_a_restart_goes_on(cli, serve, client_for, tmp_path):
    command = ["web", "--no-browser", "--data", tmp_path / "web", "--lang", "sv", "--port"]
    with subprocess.Popen(
        [sys.executable, "-m", "vandsim", *command, "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/$", process.stdout.readline())[1]
            ask = client_for(int(port))
            assert "Vårt bord" in ask("/", Accept_Language="en").text
            ask("/play/new", NEW_GAME)
            ask("/play/move", moves_in(ask("/play").text)[0])
            before = ask("/play?lang=en").text
            assert ask("/", {}, Content_Length=str(10**9)).status == 413
            assert "Choose another with --port" in cli(*command, port).refusal
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()
    ask.port = serve().port
    assert table_in(ask("/play").text) == table_in(before)
