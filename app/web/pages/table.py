"""Our table: the game, the people and the rules, with the rule sheet and the rule file."""

import threading
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vandsim.sim.games.registry import all_games
from vandsim.sim.options.levels import LEVELS, MIXED, read_level, table_title
from vandsim.sim.options.naming import preset_of, preset_title
from vandsim.sim.options.questions import Question, questions
from vandsim.sim.options.reading import read_table_size
from vandsim.sim.options.rule_file import rule_file_text
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.text.cards import MAX_SEATS, MIN_SEATS
from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import _
from vandsim.web.faults import in_field
from vandsim.web.site import site

pages = Blueprint("table", __name__)
_drawing = threading.Lock()
"""matplotlib draws one thing at a time."""


@pages.get("/")
def show(fault: InputError | None = None) -> str:
    rules = site().table.rules
    asked, commonest = questions(_with_company(rules)), rules.rulebook.commonest
    return render_template(
        "table.html",
        games=sorted(all_games(), key=lambda game: game.name, reverse=True),
        sizes=range(MIN_SEATS, MAX_SEATS + 1),
        levels={level: table_title(level) for level in LEVELS},
        level=rules.level or MIXED,
        presets={name: preset_title(name) for name in rules.rulebook.presets},
        preset=preset_of(rules),
        commonest=[each for each in asked if each.option.name in commonest],
        others=[each for each in asked if each.option.name not in commonest],
        fault=fault,
    )


@pages.post("/game")
def change_game() -> ResponseReturnValue:
    site().table.change_game(request.form["game"])
    return redirect(url_for(".show"), 303)


@pages.post("/")
def save() -> ResponseReturnValue:
    try:
        site().table.change(_answered(site().table.rules))
    except InputError as error:
        return show(error), 400
    return redirect(url_for(".show", saved=1), 303)


@pages.get("/ready")
def readiness() -> ResponseReturnValue:
    return "", 204 if site().table.is_ready else 202


@pages.get("/rules")
def sheet() -> str:
    lines = site().table.rules.sheet()
    sections = {_(heading): list(own) for heading, own in groupby(lines, lambda line: line.heading)}
    return render_template("sheet.html", sections=sections)


@pages.get("/rules.pdf")
def sheet_to_print() -> Response:
    from vandsim.reports.rule_sheet import RuleSheet

    with site().coaching.taken(), _drawing:
        return Response(RuleSheet(site().table.rules).pdf(), mimetype="application/pdf")


@pages.get("/rules.toml")
def rule_file() -> Response:
    rules = site().table.rules
    headers = {"Content-Disposition": f"attachment; filename=our-{rules.game}.toml"}
    return Response(rule_file_text(rules), mimetype="text/plain", headers=headers)


def _with_company(rules: RuleSet) -> RuleSet:
    """The same form may raise the number of players, so it asks also what two need not be asked."""
    with suppress(InputError):
        return rules.changed(players=max(rules.players, MIN_SEATS + 1))
    return rules


def _answered(rules: RuleSet) -> RuleSet:
    """The rules that the form gives. Only mappings are passed on, since text could name a file."""
    form = request.form
    if form["game"] != rules.game:
        raise refusal(_("Somebody has changed the game. Look over the answers, and save again."))
    players = read_table_size(form["players"])
    if "use_preset" in form:
        changed = rules.rulebook.resolve({"preset": form["preset"]}, players=players)
    else:
        answers = {
            name: _read(Question(rules, option), form[f"rule.{name}"])
            for name, option in rules.rulebook.options.items()
            if f"rule.{name}" in form
        }
        changed = rules.changed(answers, players=players)
    level = read_level(form["level"])
    return replace(changed, level=rules.level if level == (rules.level or MIXED) else level)


def _read(question: Question, answer: str) -> str:
    with in_field(question.title):
        return answer if answer in question.choices else question.read(answer)
