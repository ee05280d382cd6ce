"""The self-taught players: against the trial network in C++, and by the clock."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarking.contest import Simulate, compared
from benchmarking.sampling import Scale, Speed, interleaved, rate
from benchmarking.table import CannotMeasureError, Row, at_least
from vandsim.sim.games.registry import all_games

SOURCE = Path(__file__).with_name("learn_trial.cpp")
TRAINING_GAMES = 20_000
"""The trial learns from so many first, so that its games are like a player's."""


def against_trial(scale: Scale) -> Iterator[Row]:
    if not shutil.which("c++"):
        raise CannotMeasureError("there is no C++ compiler called c++")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "learn")
        flags = ["-O3", "-march=native", "-funroll-loops", "-ffast-math"]
        if subprocess.call(["c++", *flags, "-o", str(program), str(SOURCE)]):
            raise CannotMeasureError("c++ could not build learn_trial.cpp")
        ours, theirs = [], []
        for _ in range(min(scale.rounds, 3)):
            games = max(round(TRAINING_GAMES * scale.share), 10)
            said = subprocess.check_output(
                [program, "2", str(games), Path(folder, "net")], text=True
            )
            turns, whole_games = map(float, re.findall(r"(\d+) \w+/s", said))
            theirs.append(Speed(whole_games, turns))
            ours.append(Simulate("vandtia", 2, ("master",))(games))
    measure = "Vändtia, 2 players: `master` in both seats, against the trial in C++"
    yield compared(measure, ours, theirs, 3, unit="turns")


def players(scale: Scale) -> Iterator[Row]:
    for game in all_games():
        line_ups = [("master",), ("grandmaster", "master")]
        runs = [Simulate(game.name, 2, line_up) for line_up in line_ups]
        masters, grandmaster = map(rate, interleaved(scale, *runs, longer=4))
        name, target = f"{game.title}, 2 players", at_least(grandmaster, 20, " games/s")
        yield Row(f"{name}: `master` in both seats", f"{masters:,.0f} games/s")
        yield Row(f"{name}: `grandmaster` against `master`", f"{grandmaster:,.0f} games/s", target)
