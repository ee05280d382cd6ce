"""The Flask application, and serving it with waitress."""

import secrets
import socket
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, cast
from urllib.parse import urlencode

import jinja2
from flask import Flask, g, render_template, request
from waitress.server import create_server
from werkzeug.exceptions import HTTPException
from werkzeug.serving import get_interface_ip

from vandsim.reports.layout.aims import FIGURES
from vandsim.reports.layout.wording import duration, players_text, printable
from vandsim.sim.options.levels import level_title
from vandsim.sim.options.naming import rules_title
from vandsim.sim.text.cards import card_label, card_name, read_cards, suit_label
from vandsim.sim.text.errors import InputError, RunError
from vandsim.sim.text.language import (
    LANGUAGES,
    N_,
    _,
    current_language,
    format_percent,
    in_language,
    ngettext,
    pgettext,
    users_language,
)
from vandsim.web import limits
from vandsim.web.faults import fault_of
from vandsim.web.guards import KEY, guard, remember
from vandsim.web.pages import advice, house_rules, keep_cards, play, reports, table, table_tips
from vandsim.web.site import Site

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
LANGUAGE_COOKIE = "vandsim-lang"
LANGUAGE_NAMES = {"en": "English", "sv": "Svenska"}
USUAL_FAULTS = {
    400: N_("That request could not be understood."),
    404: N_("There is no such page."),
    405: N_("There is no such page."),
    413: N_("That request is too large."),
    500: N_("Something went wrong. The cause is shown where vandsim was started."),
}
"""In place of Flask's own sentences, which are not translated."""


class Server:
    """It listens from the moment that it is made.

    Attributes:
        address: Of the first page, for a browser on this computer.
        lan_address: The same for a phone, if phones are let in and there is a network.
    """

    def __init__(self, site: Site, port: int, *, lan: bool, language: str | None) -> None:
        key = secrets.token_urlsafe(16) if lan else None
        own_host = get_interface_ip(socket.AF_INET) if lan else LOOPBACK
        self._site = site
        try:
            self._server = create_server(
                create_app(site, ["localhost", LOOPBACK, own_host], key, language),
                host=EVERY_INTERFACE if lan else LOOPBACK,
                port=port,
                threads=limits.THREADS,
                max_request_header_size=2 * limits.REQUEST_BYTES,
                max_request_body_size=4 * limits.REQUEST_BYTES,
                ident="vandsim",
            )
        except OSError as error:
            raise InputError(
                f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
            ) from None
        rest = f":{cast(Any, self._server).effective_port}/" + (f"?{KEY}={key}" if key else "")
        self.address = f"http://{LOOPBACK}{rest}"
        self.lan_address = f"http://{own_host}{rest}" if own_host != LOOPBACK else None

    def run(self) -> None:
        """Serve until Ctrl-C."""
        self._site.table.start_compiling()
        try:
            self._server.run()
        finally:
            self._site.close()


def create_app(site: Site, hosts: list[str], key: str | None, language: str | None) -> Flask:
    """Without `language`, a browser gets the one that it asks for."""
    app = Flask(__package__)
    app.extensions["vandsim"] = site
    app.config["MAX_CONTENT_LENGTH"] = limits.REQUEST_BYTES
    _prepare_templates(app, site)
    _speak(app, language)
    guard(app, hosts, key)
    for module in (table, keep_cards, advice, play, house_rules, table_tips, reports):
        app.register_blueprint(module.pages)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(InputError, lambda error: _fault_page(error, 400))
    app.register_error_handler(RunError, lambda error: _fault_page(error, 500))
    return app


def _prepare_templates(app: Flask, site: Site) -> None:
    app.jinja_options = {
        "extensions": ["jinja2.ext.i18n"],
        "undefined": jinja2.StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "finalize": lambda value: printable(value) if type(value) is str else value,
    }
    templates = app.jinja_env
    templates.install_gettext_callables(_, ngettext, pgettext=pgettext)  # type: ignore[attr-defined]
    functions: list[Callable[..., object]] = [card_label, card_name, read_cards, suit_label]
    functions += [duration, level_title, format_percent, players_text, rules_title]
    functions += [current_language, fault_of, _in_other_languages]
    templates.globals |= {each.__name__.lstrip("_"): each for each in functions}
    templates.globals |= {
        "table": site.table,
        "FIGURES": FIGURES,
        "JOB_SECONDS": limits.JOB_SECONDS,
    }


def _speak(app: Flask, language: str | None) -> None:
    """Answer each request in the language that its reader has chosen."""

    @app.before_request
    def choose() -> None:
        if (chosen := request.args.get("lang", "")) in LANGUAGES:
            remember(LANGUAGE_COOKIE, chosen)
        asked = request.accept_languages.best_match(LANGUAGES)
        wishes = (chosen, request.cookies.get(LANGUAGE_COOKIE), language, asked, users_language())
        g.contexts = ExitStack()
        g.contexts.enter_context(in_language(next(each for each in wishes if each in LANGUAGES)))

    @app.teardown_request
    def leave(_error: BaseException | None) -> None:
        g.pop("contexts", ExitStack()).close()


def _in_other_languages() -> dict[str, tuple[str, str]]:
    """Each other language's name, and the query that shows this page in it."""
    return {
        code: (name, urlencode(request.args.to_dict() | {"lang": code}))
        for code, name in LANGUAGE_NAMES.items()
        if code != current_language()
    }


def _refusal(error: HTTPException) -> Any:
    """One who is not let in learns nothing of the table, and is sent nothing that needs the key."""
    status, words = error.code or 500, error.description or ""
    if words == type(error).description or status == 400:
        words = _(USUAL_FAULTS.get(status, USUAL_FAULTS[400]))
    if status in (400, 403):
        return render_template("shut_out.html", words=words), status
    return *_fault_page(words, status), error.get_headers()


def _fault_page(fault: Exception | str, status: int) -> tuple[str, int]:
    return render_template("fault.html", fault=fault), status
