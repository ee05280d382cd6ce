"""The chart's advice on one printable page."""

import io
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnnotationBbox
from matplotlib.patches import Rectangle

from vandsim.reports.charts import colour, style
from vandsim.reports.charts.cards import card_face
from vandsim.reports.keep_chart.advice import HOW_TO_ADD, NO_RULES, NO_VALUES, Advice
from vandsim.reports.layout.wording import IN_100, MARGINS, PERCENT, sentences
from vandsim.reports.statistics.intervals import Estimate
from vandsim.sim.text.language import _

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = 8.27, 11.69, 0.7
"""A4, in inches."""
ROOM = PAGE_WIDTH - 2 * MARGIN
FELT, WARNING = "#14473A", "#9A4A00"


def draw_values(axes: Axes, values: dict[int, float]) -> None:
    """A bar for each rank, with its card beneath it."""
    bars = axes.bar(range(len(values)), list(values.values()), 0.62, color=colour(0))
    axes.bar_label(bars, [IN_100(value) for value in values.values()], padding=3, rotation=90)
    for place, rank in enumerate(values):
        where = {"xycoords": ("data", "axes fraction"), "boxcoords": "offset points"}
        box = AnnotationBbox(card_face(rank), (place, 0), (0, -17), frameon=False, **where)  # type: ignore[arg-type]
        axes.add_artist(box)
    axes.set_xticks([])
    axes.use_sticky_edges = min(values.values()) >= 0
    axes.margins(x=0.02, y=0.25)
    axes.set_ylabel(_("Value face up"))
    style.number_ticks(axes.yaxis, IN_100)


def values_chart(advice: Advice) -> Figure:
    figure = style.new_figure(3.0)
    axes = figure.subplots()
    draw_values(axes, advice.rank_values)
    axes.yaxis.set_visible(False)
    axes.spines["left"].set_visible(False)
    return figure


class _Page:
    """Writes from the top down. Lengths are in inches."""

    def __init__(self) -> None:
        self.figure = style.new_figure(PAGE_HEIGHT, PAGE_WIDTH)
        self.figure.set_layout_engine("none")
        self.down = MARGIN

    def put(self, text: str, across: float = 0, **look: object) -> None:
        place = (MARGIN + across) / PAGE_WIDTH, 1 - self.down / PAGE_HEIGHT
        self.figure.text(*place, text, va="top", linespacing=1.35, **look)  # type: ignore[arg-type]

    def write(
        self, text: str, *, size: float = 10, across: float = 0, room: float = ROOM, **look: object
    ) -> None:
        wrapped = style.fitted(text, room * style.FONT_SIZE / size, lines=6)
        self.put(wrapped, across, size=size, **look)
        self.down += style.line_count([wrapped]) * size * 1.35 / 72 + 0.09

    def heading(self, text: str, gain: Estimate | None) -> None:
        self.down += 0.15
        if gain:
            self.put(
                _("gain {gain}").format(gain=IN_100(gain)), ROOM, ha="right", color=FELT, size=13
            )
        self.write(text, size=13, weight="bold", color=FELT)
        rule = (MARGIN / PAGE_WIDTH, 1 - (self.down - 0.08) / PAGE_HEIGHT)
        self.figure.add_artist(Rectangle(rule, ROOM / PAGE_WIDTH, 0.001, color=FELT, linewidth=0))
        self.down += 0.03

    def axes(self, height: float) -> Axes:
        self.down += height + 0.2
        box = (MARGIN + 0.6) / PAGE_WIDTH, 1 - self.down / PAGE_HEIGHT, (ROOM - 0.6) / PAGE_WIDTH
        self.down += 0.6
        return self.figure.add_axes((*box, height / PAGE_HEIGHT))


def cheat_sheet(advice: Advice, setting: str, warnings: Sequence[str], source: str) -> Figure:
    with style.styled():
        page = _Page()
        page.write(_("Which cards go face up?"), size=21, weight="bold", color=FELT)
        page.write(setting, color=style.MUTED)
        for warning in warnings:
            page.write(_("Warning: {warning}").format(warning=warning), color=WARNING)
        page.heading(_("Rules of thumb"), advice.rules_gain if advice.rules_of_thumb else None)
        _write_rules(page, advice)
        page.heading(_("Or add up values"), advice.values_gain)
        page.write(_(HOW_TO_ADD if advice.values_hold else NO_VALUES))
        if advice.values_hold:
            draw_values(page.axes(1.7), advice.rank_values)
            _write_sets(page, advice.set_values)
        page.heading(_("Or look the hand up"), advice.chart_gain)
        page.write(_("The phone page that goes with this sheet has the answer for every hand."))
        note = _("Gains are games in 100 over the usual tip, measured on fresh deals.")
        page.write(sentences(note, _(MARGINS), source), size=8, color=style.MUTED)
    return page.figure


def as_pdf(sheets: Sequence[Figure]) -> bytes:
    content = io.BytesIO()
    with style.styled(), PdfPages(content, metadata={"CreationDate": None}) as pages:
        for sheet in sheets:
            pages.savefig(sheet)
    return content.getvalue()


def _write_rules(page: _Page, advice: Advice) -> None:
    if not advice.rules_of_thumb:
        page.write(_(NO_RULES))
        return
    page.write(advice.how_to_follow)
    for number, rule in enumerate(advice.rules_of_thumb, 1):
        top = page.down = page.down + 0.04
        page.put(f"{number}.", weight="bold", size=11)
        share = _("changes {share} of deals").format(share=PERCENT(rule.share, 0))
        figures = f"{IN_100(rule.gain)}\n{share}"
        page.put(figures, ROOM, ha="right", size=9, color=style.MUTED)
        page.write(rule.text, size=11, across=0.3, room=ROOM - 2.4)
        page.down = max(page.down, top + 0.42)


def _write_sets(page: _Page, values: dict[str, float]) -> None:
    for place, (name, worth) in enumerate(values.items()):
        text = f"{name}\n{IN_100(worth)}"
        page.put(text, ROOM * (place + 0.5) / len(values), ha="center", size=9.5)
    page.down += 0.4
