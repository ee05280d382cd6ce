"""What users stored with the first release: a run of each kind, and the files that they name.

Running this file with that release installed makes `runs/`, and the rule file and tuned file in
`files/`. They must never be made again by a later version: the tests open them as they are.
"""

import os
import shutil
import signal
from functools import partial
from pathlib import Path

import vandsim
from vandsim.strategies.vandtia import count, lay

MOST = 2
SMALL_HANDS = {"hand_size": 2, "table_cards": 2}
LOWEST = {"players": 2, "play_as": "lowest", "against": ["lowest"]}


def frugal(view, spare=0):
    rank = view.weakest(view.playable)
    return lay(rank, min(MOST + spare, count(view.playable, rank)))


def simulate(*strategies, game="vandtia", games="2k", **options):
    return partial(vandsim.simulate, game, list(strategies), games=games, **options)


STUDIES = {
    "simulate": simulate("lowest", "random", games="100k"),
    "file": simulate("bot.py:high=9", "lowest:mistakes=0.1", games="100k"),
    "function": simulate(frugal, "lowest", games="100k"),
    "vandatta": simulate("greedy:forget=0.1", "random", game="vandatta", games=200),
    "play_outs": simulate("ponder.py", "lowest", games=20),
    "tune": partial(vandsim.tune, "vandtia", "hoarder", games="20k"),
    "tune_file": partial(vandsim.tune, "vandtia", "bot.py", games="20k"),
    "tuned": simulate("tuned.toml", "lowest:swap=hoarder", rules="rules.toml"),
    "chart": partial(vandsim.keep_chart, rule=SMALL_HANDS, games="100k", **LOWEST),
    "swap": simulate("lowest:swap=runs/chart", "lowest", rule=SMALL_HANDS),
    "keep": partial(vandsim.keep, "3 3 3 K K 10", precision=3, **LOWEST),
    "advise": partial(vandsim.advise, "vandtia", "position.toml", precision=3, **LOWEST),
    "advise_vandatta": partial(vandsim.advise, "vandatta", "position_vandatta.toml", games=200),
    "compare": partial(vandsim.compare, "vandtia", variants=["rules.toml"], games="2k"),
    "tournament": partial(vandsim.tournament, "vandtia", ["bot.py", "lowest", "random"], games=6e3),
    "batch": partial(vandsim.run, "batch.toml"),
}
"""Each takes `seed`, `out` and `resume`. They are run in a folder with `files/` and `runs/`."""
KILLED = {"simulate": 2, "file": 2, "function": 2, "tune": 15}
"""The studies that were also killed, and after how many saves."""


def kill_after(saves, study, out):
    from vandsim.sim.running import checkpoint, ledger

    def write_and_count(*arguments, write=checkpoint.write_record, written=[]):  # noqa: B006
        written.append(write(*arguments))
        if len(written) == saves:
            os.kill(os.getpid(), signal.SIGKILL)

    if not os.fork():
        ledger.SAVE_SECONDS = ledger.MAX_SAVE_SECONDS = 0
        checkpoint.write_record = write_and_count
        study(seed=1, threads=1, out=out)
        os._exit(0)
    assert os.wait()[1] == signal.SIGKILL


def make():
    from vandsim.cli import main

    os.chdir(Path(__file__).parent / "files")
    rules = ["rules", "vandtia", "--rule", "chance_card=when_stuck", "--rule", "no_finish=2,10"]
    try:
        main([*rules, "--write", "rules.toml"])
    except SystemExit:
        STUDIES["tune_file"](seed=1, threads=1, out="tuned.toml")
    for name, study in STUDIES.items():
        study(seed=1, threads=1, out=f"runs/{name}")
        if name in KILLED:
            kill_after(KILLED[name], study, f"runs/{name}_killed")
    for path in Path("runs").glob("*/*"):
        if path.name not in ("run.json", "swaps.json", "checkpoint"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    Path("runs/tune_file/run.json").unlink()  # it has the absolute path of bot.py
    Path("runs").rename("../runs")


if __name__ == "__main__":
    make()
