"""HTML, from the templates beside this file. Whatever a template inserts is escaped."""

import base64
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import jinja2

from vandsim.reports.report import Report
from vandsim.reports.wording import printable
from vandsim.sim.text.commands import command_line


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("vandsim.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    templates.filters["command_line"] = command_line
    return templates


def render(template: str, **values: Any) -> str:
    """A page that extends `page.html` gets the shared look, and cannot reach the network."""
    return _templates().get_template(template).render(values)


def report_page(report: Report, drawings: Mapping[str, bytes], files: Sequence[str]) -> str:
    """`drawings` are the result's charts as SVG, by name, and `files` are saved beside the page."""
    images = {name: base64.b64encode(svg).decode() for name, svg in drawings.items()}
    return render("report.html", result=report, images=images, files=files)
