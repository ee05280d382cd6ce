"""House rules: comparing rules that are ticked, and searching for rules that meet some wishes."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vandsim.sim.options.levels import CASUAL, strategies_of
from vandsim.sim.options.naming import variant_title
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.studies.compare.variants import single_changes
from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import _
from vandsim.web import limits
from vandsim.web.pages.play import PLAYED_LEVELS
from vandsim.web.pages.reports import number_asked
from vandsim.web.site import site

pages = Blueprint("house_rules", __name__, url_prefix="/house-rules")

SKILL_WISHES = (None, "more", "same", "less")
CHANGES = range(1, 5)
MOST_TURNS = 10_000


@pages.get("")
def show(fault: InputError | None = None) -> str:
    rules = site().table.rules
    titles = {change: variant_title(each, rules) for change, each in _offered(rules).items()}
    common = {c: t for c, t in titles.items() if c.partition("=")[0] in rules.rulebook.commonest}
    others = {change: title for change, title in titles.items() if change not in common}
    return render_template("compare.html", commonest=common, others=others, fault=fault)


@pages.post("")
def compare() -> ResponseReturnValue:
    rules, ticked = site().table.rules, set(request.form.getlist("variant"))
    variants = [change for change in _offered(rules) if change in ticked]
    try:
        if len(variants) < len(ticked):
            raise refusal(_("Our table's rules have changed. Look over the ticks."))
        if not 0 < len(variants) <= limits.RULES_COMPARED:
            raise refusal(_("Tick 1 to {most} rules.").format(most=limits.RULES_COMPARED))
        return _started("compare", game=rules.game, variants=variants, games=_games())
    except InputError as error:
        return show(error), 400


@pages.get("/wishes")
def wishes(fault: InputError | None = None) -> str:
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
        site().table.check_seats(len(people))
        return _started(
            "design",
            game=site().table.rules.game,
            strategies=people,
            even="even" in form,
            turns=number_asked("turns", MOST_TURNS, _("Give 1 to {most} turns, in figures.")),
            skill=skill,
            changes=changes,
            games=_games(),
        )
    except InputError as error:
        return wishes(error), 400


def _offered(rules: RuleSet) -> dict[str, RuleSet]:
    """The changes that the page lists, which are also the only ones that it accepts."""
    return dict(single_changes(rules, dropping=True))


def _games() -> int | None:
    """Without a number a study keeps to its own budget."""
    return number_asked("games", limits.GAMES_IN_A_JOB, _("Give 1 to {most} games, in figures."))


def _started(study: str, **keywords: object) -> ResponseReturnValue:
    job = site().jobs.start(site().order(study, **keywords))
    return redirect(url_for("reports.show", name=job.name), 303)
