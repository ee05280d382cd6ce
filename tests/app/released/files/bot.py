"""A user's strategy, with a module beside it and weights from a data file."""

from pathlib import Path

import numpy as np
from helpers import is_high

from vandsim.strategies.vandtia import count, lay

NAMES = {"a": "weights"}
MOST = np.loadtxt(Path(__file__).with_name(f"{NAMES['a']}.txt"), np.int64)
RANGES = {"high": (3, 15)}


def play(view, high=11):
    rank = view.weakest(view.playable)
    most = MOST[1] if is_high(rank, high) else MOST[0]
    return lay(rank, min(most, count(view.playable, rank)))
