"""A server on loopback in this process, whose studies play few games."""

import http.client
import threading
from typing import NamedTuple
from urllib.parse import urlencode

import pytest
from werkzeug.serving import WSGIRequestHandler, make_server

from tests.app.web.phone import PATIENCE, SCREEN, Phone
from vandsim.sim.studies import review
from vandsim.web import jobs
from vandsim.web.pages import play
from vandsim.web.server import LOOPBACK, create_app
from vandsim.web.site import Site

FEW_GAMES = {"keep": 40, "advise": 40, "tips": 1_000_000, "keep_chart": 20_000}


class Reply(NamedTuple):
    status: int
    text: str
    headers: http.client.HTTPMessage


class Client:
    """Plain HTTP, with a browser's cookies and nothing else of it."""

    def __init__(self, port):
        self.port, self.cookies = port, {}

    def __call__(self, path, form=None, **headers):
        sent = {name.replace("_", "-"): value for name, value in headers.items()}
        sent["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        sent["Content-Type"] = "application/x-www-form-urlencoded"
        connection = http.client.HTTPConnection(LOOPBACK, self.port, timeout=300)
        try:
            body = None if form is None else urlencode(form, doseq=True)
            connection.request("GET" if form is None else "POST", path, body, sent)
            answer = connection.getresponse()
            for cookie in answer.headers.get_all("Set-Cookie", ()):
                self.cookies.update([cookie.split(";")[0].split("=")])
            return Reply(answer.status, answer.read().decode(errors="replace"), answer.headers)
        finally:
            connection.close()


class Served(NamedTuple):
    site: Site
    port: int

    @property
    def address(self):
        return f"http://{LOOPBACK}:{self.port}"

    def client(self):
        return Client(self.port)


class Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@pytest.fixture
def client_for():
    return Client


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """`serve(rules, players)` starts a server. All that one test starts share their folder."""
    order, started = Site.order, []

    def small_order(self, study, **keywords):
        few = {"games": FEW_GAMES[study]} if study in FEW_GAMES else {}
        return order(self, study, **keywords | few, threads=1)

    monkeypatch.setattr(Site, "order", small_order)
    monkeypatch.setattr(jobs, "NICENESS", 0)  # or other tests would starve a job
    monkeypatch.setattr(review, "EFFORT", 100_000)
    monkeypatch.setattr(review, "MOST_DECISIONS", 8)

    def start(rules=None, players=None, key=None):
        site = Site(tmp_path / "web", rules, players)
        app = create_app(site, [LOOPBACK, "localhost"], key, None)
        server = make_server(LOOPBACK, 0, app, threaded=True, request_handler=Quiet)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        started.append((server, site))
        return Served(site, server.server_port)

    yield start
    for server, site in started:
        server.shutdown()
        site.close()


@pytest.fixture
def phone(browser):
    """Opens a browser. The test fails on a script's error, or a request to anywhere else."""
    contexts, faults = [], []

    def opened(served, language):
        scheme = "dark" if language == "sv" else "light"
        context = browser.new_context(
            viewport=SCREEN, locale=language, color_scheme=scheme, reduced_motion="reduce"
        )
        contexts.append(context)
        context.set_default_navigation_timeout(PATIENCE)
        own = served.address
        context.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        context.on("weberror", lambda error: faults.append(error.error.message))
        context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        return Phone(context.new_page(), own, language)

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def deals(monkeypatch):
    """The games of Play come from seed 3, and the player has the first seat."""
    monkeypatch.setattr(play.secrets, "randbelow", lambda bound: 3 if bound > 10 else 0)
