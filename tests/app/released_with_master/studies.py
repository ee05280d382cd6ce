"""What users stored with d3a57f5, the release that brought `master` and `grandmaster`.

Running this file with that release installed makes `runs/`. They must never be made again by a
later version: the tests open them as they are.
"""

import os
import shutil
from functools import partial
from pathlib import Path

import vandsim


def simulate(*strategies, game="vandtia", games=200, **options):
    return partial(vandsim.simulate, game, list(strategies), games=games, **options)


STUDIES = {
    "master": simulate("master:mistakes=0.1", "lowest:swap=master", rules="swedish"),
    "grandmaster": simulate("grandmaster", "lowest", games=2),
    "vandatta": simulate("master", "greedy", game="vandatta", games=20),
    "out_at": simulate(*["greedy", "random"] * 2, game="vandatta", rules="swedish", games=40),
    "compare": partial(vandsim.compare, "vandtia", variants=["swap=false"], games=200),
    "tournament": partial(vandsim.tournament, "vandtia", ["master", "lowest"], games=200),
    "tune": partial(vandsim.tune, "vandtia", "hoarder", against="master", games=4000),
}
"""Each takes `seed`, `out` and `resume`."""


def make():
    os.chdir(Path(__file__).parent)
    for name, study in STUDIES.items():
        study(seed=1, threads=1, out=f"runs/{name}")
    for path in Path("runs").glob("*/*"):
        if path.name not in ("run.json", "checkpoint"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


if __name__ == "__main__":
    make()
