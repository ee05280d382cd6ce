"""A long job: its progress, cancelling it, and its report with the files that belong to it."""

from dataclasses import replace
from pathlib import PurePath

from flask import Blueprint, abort, redirect, render_template, request, send_from_directory, url_for
from flask.typing import ResponseReturnValue

import vandsim
from vandsim.reports.runs.result import Result
from vandsim.sim.text.errors import refusal
from vandsim.sim.text.language import _, current_language, format_number
from vandsim.sim.text.numbers import read_whole_number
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


def number_asked(name: str, most: int, words: str) -> int | None:
    """The number in a form's field, unless it is empty. `words` refuse it, and name the {most}."""
    typed = request.form.get(name, "").strip()
    number = read_whole_number(typed, 1, most)
    if typed and number is None:
        raise refusal(words.format(most=format_number(most)))
    return number


def _job(name: str) -> Job:
    return site().jobs.find(name) or abort(404, _("That report is no longer kept."))
