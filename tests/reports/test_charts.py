import subprocess
import sys

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure

from tests.reports.legibility import assert_legible, drawn_texts
from tests.reports.made_up import AWKWARD_NAMES, made_up_result
from vandsim.reports.charts import Chart, drawn, picture
from vandsim.reports.charts.distributions import Series, distribution_plot
from vandsim.reports.charts.rows import Panel, forest_plot, heat_map
from vandsim.reports.layout.wording import CHANGE, IN_100
from vandsim.reports.statistics.intervals import Estimate
from vandsim.sim.text.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")

VARIANTS = AWKWARD_NAMES * 3
GAPS = [Estimate(n / 1e5, (n - 4) / 1e5, (n + 4) / 1e5) for n in range(-10, 19)] + [None]
HAND = ["up", (10, 2), (14, 3), (15, None), "hold", *[(rank, None) for rank in range(2, 9)]]
PIECES = {
    "one panel": lambda: forest_plot(VARIANTS, Panel("Gain (points)", IN_100, GAPS, 0, "base")),
    "three panels": lambda: forest_plot(
        VARIANTS, *[Panel("A rather long axis label, with units (turns)", CHANGE, GAPS, 0)] * 3
    ),
    "cards": lambda: forest_plot([HAND, HAND[:2], "Pick up"], Panel("Gain", IN_100, GAPS[:3])),
    "overlaid": lambda: distribution_plot(
        [Series(name, {1: 5, 9000: 2}) for name in AWKWARD_NAMES[3:7]], "Turns"
    ),
    "stacked": lambda: distribution_plot([Series(name, {3: 1}) for name in VARIANTS], "Turns"),
    "matchups": lambda: heat_map(
        AWKWARD_NAMES,
        [str(rank) for rank in range(1, 11)],
        [[None if a == b else a / 9 for a in range(10)] for b in range(10)],
        "Games won against each rank, in %",
        centre=0.5,
    ),
}


@pytest.mark.parametrize("piece", PIECES)
def test_crowded_charts_are_legible(piece):
    assert_legible(drawn(Chart("crowded", "A long title, WITH CAPITALS, " * 4, PIECES[piece])))


@pytest.mark.parametrize(
    "options",
    [{}, {"names": AWKWARD_NAMES, "deals": 300}, {"deals": 1}, {"deals": 5, "stuck": 1}],
    ids=["two players", "ten long names", "one deal", "none finished"],
)
def test_a_simulations_charts_are_legible_and_labelled(options):
    result = made_up_result(**options)
    for name in result.charts:
        figure = result.plot(name)
        assert_legible(figure)
        assert figure.axes[0].get_title("left")


def test_names_are_drawn_as_typed():
    names = ["$x_1$", "$\\oops$", "_björn ♠♥♦♣"]
    result = made_up_result(names, deals=50)
    for figure in (result.plot_win_rates(), result.plot_scores(), result.plot_places()):
        assert set(names) <= {text.strip() for text, _ in drawn_texts(figure)}


def test_a_letter_that_the_font_lacks_is_no_cause_for_a_warning():
    assert picture(made_up_result(["猫", "lowest"], deals=50).plot(), "png").startswith(b"\x89PNG")


def test_the_dots_and_lines_are_the_tables_numbers():
    result = made_up_result(["a", "b", "c"])
    lines = [list(line.get_xdata()) for line in result.plot_win_rates().axes[0].lines]
    assert lines[0:6:2] == result.players[["win_rate_low", "win_rate_high"]].to_numpy().tolist()
    assert lines[1:6:2] == result.players[["win_rate"]].to_numpy().tolist()
    assert result.plot_win_rates().axes[0].collections[0].get_segments()[0][0, 0] == 1 / 3
    shaded = [row.get_array()[0].tolist() for row in result.plot_places().axes[0].collections]
    assert shaded == result.places.filter(like="place_").to_numpy().tolist()


def test_the_histogram_is_the_tables_numbers():
    result = made_up_result()
    heights, edges, _ = result.plot_lengths().axes[0].patches[0].get_data()
    expected, _ = np.histogram(result.lengths["turns"], edges, weights=result.lengths["share"])
    assert heights == pytest.approx(expected)
    assert heights.sum() >= 0.99


def test_a_strategy_has_one_colour_throughout():
    result = made_up_result(["a", "b", "a", "c"], deals=50)
    dots = [line.get_color() for line in result.plot_win_rates().axes[0].lines[1:8:2]]
    outlines = [patch.get_edgecolor() for patch in result.plot_scores().axes[0].patches[1::2]]
    assert dots[0] == dots[2]
    assert len(set(dots)) == 3
    assert outlines == [matplotlib.colors.to_rgba(dots[player]) for player in (0, 1, 3)]


def test_the_users_settings_neither_matter_nor_change():
    result = made_up_result(deals=50)
    plain = picture(result.plot(), "svg")
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30, "axes.facecolor": "k"}):
        assert picture(result.plot(), "svg") == plain
        assert matplotlib.rcParams["font.size"] == 30


def test_pyplot_is_never_loaded():
    code = (
        "import sys; from tests.reports.made_up import made_up_result;"
        "made_up_result().plot()._repr_png_(); sys.exit('matplotlib.pyplot' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_printing_a_large_simulation_needs_neither_matplotlib_nor_scipys_distributions():
    code = (
        "import sys; from tests.reports.made_up import made_up_result; str(made_up_result());"
        "sys.exit(bool({'matplotlib', 'scipy.special', 'scipy.stats'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_unknown_chart_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean lengths"):
        made_up_result(deals=5).plot("length")


@pytest.mark.parametrize("name", ["win_rates", "scores", "places", "lengths", "seats"])
def test_a_chart_is_drawn_on_the_users_axes_or_at_a_notebooks_size(name):
    result, figure = made_up_result(deals=50), Figure(figsize=(10, 4))
    own, other = figure.subplots(1, 2)
    assert getattr(result, f"plot_{name}")(ax=own) is figure
    assert (own.has_data(), other.has_data(), figure.legends) == (True, False, [])
    assert tuple(figure.get_size_inches()) == (10, 4)
    width, height = result.plot(name).get_size_inches()
    assert 6 <= width <= 8
    assert height < width


def test_the_winners_zeros_do_not_flatten_the_scores():
    heights, edges, _ = made_up_result().plot_scores().axes[0].patches[0].get_data()
    assert edges[0] > 0
    assert max(heights) < 0.2


def test_long_names_that_differ_in_the_middle_do_not_look_alike():
    names = [f"{'early ' * 30}{middle} {'late ' * 30}" for middle in ("one", "other")]
    chart = Chart("long", "", lambda: forest_plot(names, Panel("Gain", IN_100, GAPS[:2])))
    assert {"one", "other"} <= {
        word for text, _ in drawn_texts(drawn(chart)) for word in text.split()
    }
