"""A long job: its progress, cancelling it, and its report with the files that belong to it."""

from dataclasses import replace
from pathlib import PurePath

from flask import Blueprint, abort, redirect, render_template, request, send_from_directory, url_for
from flask.typing import ResponseReturnValue

import vandsim
from vandsim.api._inputs import read_games
from vandsim.reports.runs.result import Result
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.language import _, current_language, format_number
from vandsim.web import limits
from vandsim.web.guards import REPORT_POLICY
from vandsim.web.jobs import Job
from vandsim.web.our_table import as_mapping
from vandsim.web.site import site

pages = Blueprint("reports", __name__, url_prefix="/reports/<name>")

SERVED = (".html", ".pdf", ".csv", ".xlsx", ".toml", ".png", ".svg")


@pages.get("/")
def show(name: str) -> str:
    job = _job(name)
    result = result_of(job)
    report, designs = result and result.report(), getattr(result, "designs", [])
    return render_template("report.html", job=job, report=report, designs=designs)


@pages.post("/adopt/<int:number>")
def adopt(name: str, number: int) -> ResponseReturnValue:
    """Make a design's rules our table's. Head starts belong to players, and are left out."""
    designs, table = getattr(result_of(_job(name)), "designs", []), site().table
    if number >= len(designs):
        abort(404)
    rules = designs[number].rules.with_head_starts(())
    rules = rules.rulebook.resolve(as_mapping(rules), players=None)
    table.change(replace(rules, level=table.rules.level))
    return redirect(url_for("table.show", saved=1), 303)


@pages.get("/progress")
def progress(name: str) -> ResponseReturnValue:
    """It is empty once the job has ended."""
    job = _job(name)
    return render_template("progress.html", job=job) if job.is_active else ("", 204)


@pages.post("/cancel")
def cancel(name: str) -> ResponseReturnValue:
    site().jobs.cancel(_job(name))
    back = url_for("tips.show") if "tips" in request.form else url_for(".show", name=name)
    return redirect(back, 303)


@pages.get("/files/<path:file>")
def saved_file(name: str, file: str) -> ResponseReturnValue:
    job = _job(name)
    if job.state != "done" or PurePath(file).suffix not in SERVED:
        abort(404)
    response = send_from_directory(job.folder, file, as_attachment="save" in request.args)
    response.headers["Content-Security-Policy"] = REPORT_POLICY
    return response


def result_of(job: Job | None) -> Result | None:
    """In the reader's language. A job has none until it is done."""
    if job is None or job.state != "done":
        return None
    return vandsim.load(job.folder, lang=current_language())


def games_asked() -> int | None:
    """The number of games in a form. Without one a study keeps to its own budget."""
    typed = request.form.get("games", "").strip()
    if typed and read_games(typed) > limits.GAMES_IN_A_JOB:
        words = _("At most {most} games can be played here.")
        raise InputError(words.format(most=format_number(limits.GAMES_IN_A_JOB)))
    return read_games(typed) if typed else None


def _job(name: str) -> Job:
    return site().jobs.find(name) or abort(404, _("That report is no longer kept."))
