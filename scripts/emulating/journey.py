"""What a user would do on another machine, with each result held against this one's."""

import json
import os
import shutil
import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from emulating.computers import Computer
from emulating.programs import LONGEST_SECONDS, CheckError, expect, start

PROBE = Path(__file__).with_name("probe.py")
BOT = '''\
"""It needs the C library's mathematics, as no built-in strategy does."""
import math

from vandsim.strategies.vandtia import count, lay


def play(view):
    rank = view.weakest(view.playable)
    worth = math.log(1.5 + rank) ** 1.5 + math.sin(rank) * math.cos(rank) + math.exp(-rank) % 0.3
    return lay(rank, 1 if round(worth) > 3 else count(view.playable, rank))
'''
MORE_GAMES = 2000
INTERRUPTED = 130


def check(other: Computer, native: Computer, folder: Path) -> Iterator[str]:
    """Says what `other` has done, as it does it. `folder` must be empty."""
    home = folder / "här"
    (home / "mina spelare").mkdir(parents=True)
    (home / "mina spelare" / "snål.py").write_text(BOT, "utf-8")
    yield from _stop_and_resume(other, native, home)
    yield from _same_counts(other, native, home)
    for saver, opener, run in ((other, native, "broken"), (native, other, "whole")):
        home = _open_elsewhere(saver, opener, home, run)
        yield f"a run saved on {saver.name} is reported, replayed and extended on {opener.name}"
    _expect_same(home / "broken", home / "whole")
    yield "both extended runs have the same counts and rows"


def _stop_and_resume(other: Computer, native: Computer, home: Path) -> Iterator[str]:
    broken, endless = home / "broken", _simulate(other, "broken", 10**12)
    _stop(other, home, endless, signal.SIGKILL)
    expect(not (broken / "run.json").exists(), "The run outlived being killed.")
    yield f"compiles a strategy file, and is killed with {_saved_games(broken):,} games saved"
    status = _stop(other, home, endless, signal.SIGINT)
    expect(status == INTERRUPTED, f"Ctrl-C gave the exit status {status}.")
    expect(_record(broken)["partial"], "Ctrl-C left no partial result.")
    yield f"resumes, and stops at Ctrl-C with {_saved_games(broken):,} games saved"
    games = _saved_games(broken) + MORE_GAMES
    other.vandsim(home, *_simulate(other, "broken", games))
    native.vandsim(home, *_simulate(native, "whole", games))
    _expect_same(broken, home / "whole")
    yield f"resumes to {games:,} games, with the counts and rows of an unbroken native run"


def _same_counts(other: Computer, native: Computer, home: Path) -> Iterator[str]:
    shutil.copy(PROBE, home)
    outputs = (each.python(home, PROBE.name) for each in (native, other, other))
    ours, cold, warm = map(json.loads, outputs)
    yield f"is {cold['machine']}, under {other.emulator}; native is {ours['machine']}"
    for table, counts in ours["counts"].items():
        expect(cold["counts"][table] == counts, f"The counts of {table} differ.")
        yield f"gives the native counts for {table}"
    expect(not cold["scalar_loops"], f"These loops are not vectorised: {cold['scalar_loops']}")
    yield "vectorises the hot loops"
    expect(warm["counts"] == ours["counts"], "The cached machine code gives other counts.")
    expect(not warm["imported_numba"], "A warm run of hand-made players imports numba.")
    yield "gives them again from the cache, the hand-made players' without importing numba"


def _open_elsewhere(saver: Computer, opener: Computer, home: Path, run: str) -> Path:
    """Returns where `home` has moved to, so that no path in the record is still right."""
    replay = ("replay", run, "--game", 7, "--json")
    told = json.loads(saver.vandsim(home, *replay))
    home = home.rename(home.with_name(f"hos {opener.name}"))
    report = home / run / "report.html"
    report.unlink()
    opener.vandsim(home, "report", run)
    expect(report.is_file() and "snål" in report.read_text("utf-8"), "No report was made.")
    retold = json.loads(opener.vandsim(home, *replay))
    expect(retold == told and told["steps"], "The replay tells another game.")
    opener.vandsim(home, *_simulate(opener, run, _saved_games(home / run) + MORE_GAMES))
    return home


def _simulate(computer: Computer, run: str, games: int) -> list[object]:
    players = (f"mina spelare{computer.separator}snål.py", "random")
    saving = ("--out", run, "--save-games", "--resume")
    return ["simulate", "vandtia", *players, "--games", games, "--seed", 1, *saving]


def _stop(computer: Computer, home: Path, arguments: list[object], how: signal.Signals) -> int:
    """Send a signal as a terminal does, once the run has saved more games. Returns its status."""
    run = home / "broken"
    before, deadline = _saved_games(run), time.monotonic() + LONGEST_SECONDS
    process = start(*computer.starter, *arguments, cwd=home, variables=computer.variables)
    try:
        while _saved_games(run) < before + MORE_GAMES:
            if process.poll() is not None:
                raise CheckError(f"The run ended by itself:\n{process.communicate()[0]}")
            expect(time.monotonic() < deadline, "The run saves no games.")
            time.sleep(0.2)
        os.killpg(process.pid, how)
        return process.wait(LONGEST_SECONDS)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def _saved_games(run: Path) -> int:
    stretches = (json.loads(each.read_bytes()) for each in run.glob("checkpoint/[!.]*-*.json"))
    return 2 * sum(int(each["content"]["counts"]["deals"]) for each in stretches)


def _record(run: Path) -> Any:
    return json.loads((run / "run.json").read_bytes())


def _expect_same(first: Path, second: Path) -> None:
    expect(_record(first)["counts"] == _record(second)["counts"], "The runs' counts differ.")
    rows = [pd.read_parquet(run / "games") for run in (first, second)]
    expect(rows[0].equals(rows[1]), "The runs' rows differ.")
