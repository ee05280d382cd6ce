"""A digest of every game that a seed gives. It changes only when play does."""

import hashlib
import sys

import numpy as np

from tests.sim.engine.matches import match_of

SEED, DEALS = 2024, 2000


def results(outcomes):
    """A row for each game. An unfinished one has no scores or places."""
    players, finished = range(outcomes.layout.seats), outcomes.column("finished")
    whole = ("turns", "finished", "first_counter", "second_counter", "starter")
    return np.transpose(
        [
            *map(outcomes.column, whole),
            *map(outcomes.players_in, players),
            *(outcomes.column(f, p) * finished for f in ("score", "ahead") for p in players),
        ]
    ).tolist()


def signature(game, strategies, rules):
    outcomes = match_of(game, strategies, rules, seed=SEED).play(range(DEALS))
    return hashlib.sha256(repr(results(outcomes)).encode()).hexdigest()[:12]


if __name__ == "__main__":
    print(signature(*sys.argv[1:]))
