"""The benchmark's logic at a tiny size. Nothing here depends on how fast anything is."""

import importlib
import re
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs" / "explanation" / "speed.md"


@pytest.fixture
def part(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return lambda name: importlib.import_module(f"benchmarking.{name}")


@pytest.fixture
def bench(part):
    side = part("sides").Side(sys.executable)
    return part("sampling").Bench(side, side, rounds=3, seconds=2, is_short=True)


def test_contestants_take_turns_in_alternating_order(part, bench):
    calls = []

    def steady(speed):
        return lambda games: calls.append((speed, games)) or {"games": speed}

    row = part("sampling").race(bench, "A race", "games", [steady(3000), steady(1000)])
    there = [(3000, 6000), (1000, 2000)]
    assert calls[-6:] == there + there[::-1] + there
    assert row.cells() == ("A race", "3k games/s", "1k games/s", "3.00× (3.00 to 3.00)", "")


def test_a_ratio_is_the_median_of_the_rounds_and_memory_is_the_peak(part):
    ours, theirs = (
        [part("sides").Finished(seconds, 10 * seconds, "", False) for seconds in runs]
        for runs in ([1, 10, 80], [2, 30, 8])
    )
    cells = part("sampling").timed("", ours, theirs).cells()
    assert cells[1:] == ("10.0 s", "8.0 s", "2.00× (0.10 to 3.00)", "800 and 300 MB")


def test_a_command_is_run_and_its_compiling_is_noticed(part, bench, tmp_path):
    source, bot = (part("sides").HERE / "plug_in.py").read_text("utf-8"), tmp_path / "bot.py"
    bot.write_text(source.replace("> 0", f"> {hash(tmp_path) % 10**9}"), "utf-8")
    arguments = part("commands").words(f"simulate vandtia '{bot}' lowest --games 10")
    first, second = bench.now.run(arguments), bench.now.run(arguments)
    assert (first.has_compiled, second.has_compiled) == (True, False)
    assert "10 games" in second.output
    with pytest.raises(part("sides").CannotMeasureError, match="no game called"):
        bench.now.run(["simulate", "bridge", "lowest", "lowest"])


def test_a_section_fills_the_table_and_one_that_cannot_run_says_why(part, capsys, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(part("speeds"), "SHORT_RUN", 100)
    part("__main__").main(["c", "rules", "--rounds", "1", "--release", sys.executable])
    out, err = capsys.readouterr()
    assert "no C compiler" in err
    assert out.startswith("Measured on ")
    assert len(re.findall(r"^\| 100 games under .* turns/s \| \d+\.\d\d× ", out, re.M)) == 1


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
def test_the_baseline_plays_games_of_the_same_length(part, bench, tmp_path):
    speeds = part("speeds")
    program = speeds.built_for("native", tmp_path)
    with bench.now.probe() as probe:
        for game, reference in speeds.REFERENCES.items():
            theirs = speeds.run_baseline(program, game, 4, 40_000)
            ours = speeds.playing(probe, game, reference, 4)(40_000)
            lengths = [each["turns"] / each["games"] for each in (ours, theirs)]
            assert lengths[0] == pytest.approx(lengths[1], rel=0.02)


def test_an_unknown_section_is_refused(part, capsys):
    with pytest.raises(SystemExit, match="2"):
        part("__main__").main(["master", "thread"])
    assert "no section 'thread'" in capsys.readouterr().err


def test_the_help_explains_every_section(part, capsys):
    main = part("__main__")
    with pytest.raises(SystemExit, match="0"):
        main.main(["--help"])
    explained = re.findall(r"^(\w+): \S+ ", capsys.readouterr().out, re.MULTILINE)
    assert explained == ["usage", *main.SECTIONS]


def test_the_page_takes_new_figures(part, tmp_path):
    main, text = part("__main__"), PAGE.read_text("utf-8")
    main.write("New figures\n", copy := Path(shutil.copy(PAGE, tmp_path)))
    before, after = copy.read_text("utf-8").split("New figures\n")
    assert text.startswith(before)
    assert text.endswith(after)
