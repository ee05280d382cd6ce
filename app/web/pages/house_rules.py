"""House rules: comparing rules that are ticked, and searching for rules that meet some wishes."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vandsim.sim.options.levels import CASUAL, strategies_of
from vandsim.sim.options.naming import variant_title
from vandsim.sim.studies.compare.variants import single_changes
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import _
from vandsim.sim.text.numbers import read_whole_number
from vandsim.web import limits
from vandsim.web.pages.play import PLAYED_LEVELS
from vandsim.web.pages.reports import games_asked
from vandsim.web.site import site

pages = Blueprint("house_rules", __name__, url_prefix="/house-rules")

SKILL_WISHES = (None, "more", "same", "less")
CHANGES = range(1, 5)
MOST_TURNS = 10_000


@pages.get("")
def show(fault: str = "") -> str:
    rules = site().table.rules
    titles = {change: variant_title(each, rules) for change, each in single_changes(rules)}
    common = {c: t for c, t in titles.items() if c.partition("=")[0] in rules.rulebook.commonest}
    others = {change: title for change, title in titles.items() if change not in common}
    return render_template("compare.html", commonest=common, others=others, fault=fault)


@pages.post("")
def compare() -> ResponseReturnValue:
    rules, ticked = site().table.rules, set(request.form.getlist("variant"))
    variants = [change for change, _rules in single_changes(rules) if change in ticked]
    try:
        if len(variants) < len(ticked):
            raise InputError(_("Our table's rules have changed. Look over the ticks."))
        if not 0 < len(variants) <= limits.RULES_COMPARED:
            raise InputError(_("Tick 1 to {most} rules.").format(most=limits.RULES_COMPARED))
        return _started("compare", game=rules.game, variants=variants, games=games_asked())
    except InputError as error:
        return show(str(error)), 400


@pages.get("/wishes")
def wishes(fault: str = "") -> str:
    rules = site().table.rules
    usual = strategies_of(rules.level or CASUAL)
    people = request.form.getlist("player")
    if len(people) != rules.players:
        people = [usual[number % len(usual)] for number in range(rules.players)]
    choices = {"levels": PLAYED_LEVELS, "changes": CHANGES}
    return render_template("wishes.html", people=people, fault=fault, **choices)


@pages.post("/wishes")
def design() -> ResponseReturnValue:
    form = request.form
    people, skill = form.getlist("player"), form.get("skill") or None
    changes = form.get("changes", type=int)
    if not {*people} <= {*PLAYED_LEVELS} or skill not in SKILL_WISHES or changes not in CHANGES:
        abort(400)
    try:
        return _started(
            "design",
            game=site().table.rules.game,
            strategies=people,
            even="even" in form,
            turns=_turns(form.get("turns", "").strip()),
            skill=skill,
            changes=changes,
            games=games_asked(),
        )
    except InputError as error:
        return wishes(str(error)), 400


def _turns(typed: str) -> int | None:
    turns = read_whole_number(typed, 1, MOST_TURNS) if typed else None
    if typed and turns is None:
        raise InputError(_("Give the number of turns in figures, such as 80."))
    return turns


def _started(study: str, **keywords: object) -> ResponseReturnValue:
    job = site().jobs.start(site().order(study, **keywords))
    return redirect(url_for("reports.show", name=job.name), 303)
