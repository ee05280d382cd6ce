"""The chart's advice on one printable page."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnnotationBbox
from matplotlib.patches import Rectangle

from vandsim.reports.charts import colour, style
from vandsim.reports.charts.cards import card_face
from vandsim.reports.keep_chart.advice import Advice
from vandsim.reports.wording import IN_100, PERCENT

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = 8.27, 11.69, 0.7
"""A4, in inches."""
ROOM = PAGE_WIDTH - 2 * MARGIN
FELT = "#14473A"
HOW_TO_ADD = (
    "Add up each face-up card's points, and those for pairs. The swap with the most is usually "
    "the best, and one point is worth about one game in a hundred."
)


def draw_points(axes: Axes, points: dict[int, float]) -> None:
    """A bar for each rank, with its card beneath it."""
    bars = axes.bar(range(len(points)), list(points.values()), 0.62, color=colour(0))
    axes.bar_label(bars, [IN_100(value) for value in points.values()], padding=3, rotation=90)
    for place, rank in enumerate(points):
        where = {"xycoords": ("data", "axes fraction"), "boxcoords": "offset points"}
        box = AnnotationBbox(card_face(rank), (place, 0), (0, -17), frameon=False, **where)  # type: ignore[arg-type]
        axes.add_artist(box)
    axes.set_xticks([])
    axes.use_sticky_edges = min(points.values()) >= 0
    axes.margins(x=0.02, y=0.25)
    axes.set_ylabel("Points face up")
    style.number_ticks(axes.yaxis, IN_100)


def points_chart(advice: Advice) -> Figure:
    figure = style.new_figure(3.0)
    axes = figure.subplots()
    draw_points(axes, advice.rank_points)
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
        wrapped = style.fitted(text, room * style.FONT_SIZE / size, lines=4)
        self.put(wrapped, across, size=size, **look)
        self.down += style.line_count([wrapped]) * size * 1.35 / 72 + 0.09

    def heading(self, text: str, gain: str = "") -> None:
        self.down += 0.2
        self.put(gain, ROOM, ha="right", color=FELT, size=13)
        self.write(text, size=13, weight="bold", color=FELT)
        rule = (MARGIN / PAGE_WIDTH, 1 - (self.down - 0.08) / PAGE_HEIGHT)
        self.figure.add_artist(Rectangle(rule, ROOM / PAGE_WIDTH, 0.001, color=FELT, linewidth=0))
        self.down += 0.03

    def axes(self, height: float) -> Axes:
        self.down += height
        box = (MARGIN + 0.6) / PAGE_WIDTH, 1 - self.down / PAGE_HEIGHT, (ROOM - 0.6) / PAGE_WIDTH
        self.down += 0.6
        return self.figure.add_axes((*box, height / PAGE_HEIGHT))


def cheat_sheet(advice: Advice, setting: str, source: str) -> Figure:
    with style.styled():
        page, gains = _Page(), {name: f"gain {IN_100(g)}" for name, g in advice.gains.items()}
        page.write("Which cards go face up?", size=21, weight="bold", color=FELT)
        page.write(setting, color=style.MUTED)
        page.heading("Rules of thumb", gains.get("The rules of thumb", ""))
        _write_rules(page, advice)
        page.heading("Or add up points", gains["Adding up points"])
        page.write(f"A card's points are for lying face up rather than in hand. {HOW_TO_ADD}")
        draw_points(page.axes(2.0), advice.rank_points)
        _write_sets(page, advice.set_points)
        page.heading("Or look the hand up", gains["The whole chart"])
        page.write("The page chart.html, saved with this sheet, has the answer for every hand.")
        note = "Gains are games in 100 over the usual tip, on fresh deals, with 95% intervals."
        for line in (note, source):
            page.write(line, size=8, color=style.MUTED)
    return page.figure


def _write_rules(page: _Page, advice: Advice) -> None:
    if not advice.rules_of_thumb:
        page.write("No simple rule was found to beat the usual tip: your best cards face up.")
        return
    page.write(advice.how_to_follow)
    for number, rule in enumerate(advice.rules_of_thumb, 1):
        top = page.down = page.down + 0.04
        page.put(f"{number}.", weight="bold", size=11)
        figures = f"{IN_100(rule.gain)}\nin {PERCENT(rule.share, 0)} of deals"
        page.put(figures, ROOM, ha="right", size=9, color=style.MUTED)
        page.write(rule.text, size=11, across=0.3, room=ROOM - 2.3)
        page.down = max(page.down, top + 0.42)


def _write_sets(page: _Page, points: dict[str, float]) -> None:
    for place, (name, worth) in enumerate(points.items()):
        text = f"{name}\n{IN_100(worth)}"
        page.put(text, ROOM * (place + 0.5) / len(points), ha="center", size=9.5)
    page.down += 0.4
