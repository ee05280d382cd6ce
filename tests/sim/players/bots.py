"""Strategy files as users write them."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np

from vandsim.api.lineup import line_up
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game

WEAKEST = "return lay(view.weakest(view.playable))"
STRONGEST = "return lay(view.strongest(view.playable))"


def write_bot(body, name="bot.py", *, game="vandtia", head="view", rest=""):
    """A file in the current folder. `body`, that of its `play`, begins on line 3."""
    function = f"def play({head}):\n{textwrap.indent(body, '    ')}\n"
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(f"from vandsim.strategies.{game} import *\n{function}{rest}\n", "utf-8")
    return name


def match_of(strategy, game="vandtia", *, debug=False, **changes):
    chosen = find_game(game)
    players = line_up(chosen, [strategy, chosen.reference], debug=debug)
    return Match(chosen.rulebook.resolve(None, changes, players=2), players, seed=1)


def games_of(strategy, game="vandtia", *, deals=20, **options):
    """Every figure of some games against the reference: equal only if the play was."""
    return np.array(match_of(strategy, game, **options).play(range(deals)).rows).tolist()


def start_vandsim(*arguments, **environment):
    return subprocess.Popen(
        [sys.executable, "-m", "vandsim", *map(str, arguments)],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process, typed=""):
    """Its exit status, output and errors."""
    try:
        out, err = process.communicate(typed, timeout=240)
    finally:
        process.kill()
    return process.returncode, out, err
