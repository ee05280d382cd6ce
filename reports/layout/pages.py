"""HTML, from the templates beside this file. Whatever a template inserts is escaped."""

import base64
import math
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup

from vandsim.reports.layout.names import head_start_names, strategy_names
from vandsim.reports.layout.report import Report, Section
from vandsim.reports.layout.tables import ShownColumn
from vandsim.reports.layout.wording import pieces, printable
from vandsim.sim.text.cards import DIAMONDS, HEARTS, card_label
from vandsim.sim.text.language import _, current_language, ngettext

PHONE_LETTERS = 40
"""How many letters of a table fit across a screen 360 pixels wide."""
LONG_WORD = 20
FIRST_SCREEN_LINES, LINE_LETTERS, HEADLINE_LETTERS = 29, 42, 29
"""Roughly what a phone's first screen holds: lines of small text, and the letters across it."""
_CARD = r"(?:10|Kn|[2-9JQKADEX])[♠♥♦♣]?"
KEPT_TOGETHER = re.compile(rf"(?<![^ (])(--[a-z-]{{1,24}}|(?:{_CARD} ){{1,3}}{_CARD})(?![^ :,)])")
"""A flag, or a few cards in a row."""


def render(template: str, **values: Any) -> str:
    """A page that extends `page.html` gets the shared look, and cannot reach the network."""
    return _templates().get_template(template).render(values, language=current_language())


def report_page(report: Report, drawings: Mapping[str, bytes], files: Sequence[str]) -> str:
    """`drawings` are the report's charts as SVG, by name, and `files` are saved beside the page."""
    images = {name: base64.b64encode(svg).decode() for name, svg in drawings.items()}
    strategies = {each["label"]: each for each in report.strategies}
    return render(
        "report.html",
        seated=head_start_names([each["label"] for each in report.strategies]),
        report=report,
        images=images,
        files=[*files, *(table.file for table in report.tables)],
        briefs=_briefs(report),
        strategies=zip(strategy_names(list(strategies)).values(), strategies.values(), strict=True),
    )


def _briefs(report: Report) -> list[Section]:
    """The sections whose briefs have room under the headline. The contents list the others."""
    lines = 1.25 * math.ceil(len(report.headline) / HEADLINE_LETTERS)
    lines += math.ceil(len(report.setting) / LINE_LETTERS) + 3 * bool(report.links)
    briefs = []
    for section in (each for each in report.sections if each.brief):
        lines += math.ceil(len(f"{section.subject}: {section.brief}") / LINE_LETTERS) + 0.75
        if lines > FIRST_SCREEN_LINES:
            break
        briefs.append(section)
    return briefs


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("vandsim.reports"),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    templates.install_gettext_callables(_, ngettext)  # type: ignore[attr-defined]
    templates.filters["breakable"] = _breakable
    templates.globals |= {"card_label": card_label, "red_suits": (DIAMONDS, HEARTS)}
    templates.tests["too_wide_for_a_phone"] = _is_too_wide
    return templates


def _parts(text: str) -> list[str]:
    """The words of a text, and the parts of a long one such as a path or a label."""
    words = re.split("(?<= )", text)
    return [part for word in words for part in (pieces(word) if len(word) > LONG_WORD else [word])]


def _breakable(text: str) -> Markup:
    """`text`, marked up to break between the parts of a long name, and never in a flag or hand."""
    html = Markup()
    for index, run in enumerate(KEPT_TOGETHER.split(printable(text))):
        if index % 2:
            html += Markup('<span class="whole">{}</span>').format(run)
            continue
        *parts, last = _parts(run)
        html += Markup().join(p if p.endswith(" ") else p + Markup("<wbr>") for p in parts) + last
    return html


def _is_too_wide(columns: Sequence[ShownColumn]) -> bool:
    def least_width(column: ShownColumn) -> int:
        texts = [column.heading, *(text for cell in column.cells for text in cell)]
        return max(len(part.strip()) for text in texts for part in _parts(text))

    return sum(least_width(column) + 1 for column in columns) > PHONE_LETTERS
