"""The benchmark's logic at a tiny size. Nothing here depends on how fast anything is."""

import importlib
import re
from pathlib import Path

import pytest

from vandsim.sim.games.registry import find_game

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def part(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return lambda name: importlib.import_module(f"benchmarking.{name}")


@pytest.fixture
def benchmark_rows(part, capsys):
    def run(*sections):
        part("__main__").main(["--quick", "--markdown", *sections])
        out = capsys.readouterr().out
        assert out.startswith("CPU: ")
        return [line[2:-2].split(" | ") for line in out.splitlines() if line.startswith("|")][2:]

    return run


def test_contestants_take_turns_in_alternating_order(part):
    sampling, calls = part("sampling"), []

    def steady(speed):
        return lambda games: calls.append((speed, games)) or sampling.Speed(speed)

    fast, slow = sampling.interleaved(sampling.Scale(3, 2, 1), steady(3000), steady(1000))
    there = [(3000, 6000), (1000, 2000)]
    assert calls[-6:] == there + there[::-1] + there
    assert sampling.ratios(fast, slow) == [3, 3, 3]


def test_a_ratio_is_the_median_of_the_rounds_ratios(part):
    sampling = part("sampling")
    ours, theirs = ([sampling.Speed(x) for x in xs] for xs in ([2, 30, 8], [1, 10, 80]))
    _, result, middle_half, *_ = part("contest").compared("", ours, theirs).cells(judging=True)
    assert (result[:5], middle_half) == ("2.00×", "1.05 to 2.50")


def test_more_rounds_show_the_spread(benchmark_rows):
    assert {row[2] for row in benchmark_rows("growth")} == {""}
    assert all(" to " in row[2] for row in benchmark_rows("growth", "--rounds", "2"))


def test_verdicts(part):
    table = part("table")

    def verdict(target, instead="", judging=True):
        return table.Row("", "", target, instead).cells(judging=judging)[-1]

    assert verdict(table.at_least(2, 2)) == verdict(table.at_most(2, 2, " s")) == "met"
    assert verdict(table.at_least(1.999, 2)) == verdict(table.at_most(3, 2, " s")) == "missed"
    assert verdict(table.at_least(3, 2), judging=False) == "not judged"
    assert verdict(table.at_least(3, 2), "not measurable") == "not measurable"
    assert verdict(table.at_least(3, None)) == ""


def test_sections_fill_the_table(benchmark_rows):
    pytest.importorskip("pyspiel")
    rows = benchmark_rows("presets", "growth", "openspiel")
    assert len(rows) == 2 * (5 + 4) + 4 + 2
    assert all(float(result.split("×")[0]) > 0 for _, result, *_ in rows)
    assert {verdict for *_, verdict in rows} == {"not judged", ""}


def test_avx512_targets_are_not_judged_without_it(part, benchmark_rows, monkeypatch):
    monkeypatch.setattr(part("hardware"), "has", lambda feature: False)
    rows = benchmark_rows("baseline")
    if rows[0][-1] == "skipped":
        pytest.skip(rows[0][0])
    assert [verdict for *_, verdict in rows] == ["", "not measurable: no AVX-512"] * 4


def test_a_missing_compiler_skips_its_rows(benchmark_rows, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    ((reason, *_, verdict),) = benchmark_rows("baseline")
    assert "no C compiler" in reason
    assert verdict == "skipped"


@pytest.mark.parametrize("game", ["vandtia", "vandatta"])
def test_the_baseline_plays_games_of_the_same_length(part, game):
    try:
        with part("baseline").built_for("native") as program:
            theirs = part("baseline").Baseline(program, game, 4)(40_000)
    except part("table").CannotMeasureError as reason:
        pytest.skip(str(reason))
    ours = part("contest").Simulate(game, 4)(40_000)
    assert ours.turns / ours.games == pytest.approx(theirs.turns / theirs.games, rel=0.02)


def test_compiling_is_noticed(part, tmp_path):
    processes, bot = part("processes"), tmp_path / "bot.py"
    source = Path(part("plug_in").__file__).read_text("utf-8")
    bot.write_text(source.replace("> 0", f"> {hash(tmp_path) % 10**9}"), "utf-8")
    arguments = processes.simulation(find_game("vandtia"), 10, str(bot))
    assert processes.run(arguments).compiled > 0
    assert processes.run(arguments).compiled == 0


def test_the_hot_loops_are_found(part):
    loops = part("loops").hot_loops(find_game("vandtia"), 2, "lowest")
    assert set(loops) == {"step", "play"}


def test_an_unknown_section_is_refused(part, capsys):
    with pytest.raises(SystemExit, match="2"):
        part("__main__").main(["thread"])
    assert "no section 'thread'" in capsys.readouterr().err


def test_the_docs_explain_every_section(part):
    page = (ROOT / "docs" / "explanation" / "speed.md").read_text("utf-8")
    assert re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE) == list(part("__main__").SECTIONS)
