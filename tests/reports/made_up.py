"""Simulations made of random numbers, for tables of any size without compiling anything."""

from collections import Counter

import numpy as np

from vandsim.reports.runs.record import Record
from vandsim.reports.simulate.result import SimulationResult
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.games.registry import find_game

AWKWARD_NAMES = [
    "<script>alert(1)</script>",
    "=1+1",
    "$x_1$ and $\\oops",
    "_mormors_björn_på_ön ♠♥♦♣",
    "[bold red]x[/] :smile: \x1b[31m",
    "W" * 70,
    "strategies/experiments/a_very_long_name_indeed.py:patience=0.25,forget=0.1,mistakes=0.05",
    "strategies/experiments/a_very_long_name_indeed.py:patience=0.25,forget=0.1,mistakes=0.06",
    "lowest",
    "lowest",
]


def made_up_counts(strengths, deals, stuck=0.0, seed=0):
    """Whoever is stronger tends to finish earlier. A share `stuck` of the games never ends."""
    random, seats = np.random.default_rng(seed), len(strengths)
    shape = (deals, seats)
    finished = random.random(shape) >= stuck
    places = (-random.gumbel(np.log(strengths), size=(*shape, seats))).argsort().argsort()
    ended = finished[..., None]
    scores = places * random.integers(1, 9, places.shape) * ended
    turns = np.where(finished, 20 + random.negative_binomial(4, 0.1, shape), 1000)
    wins = (places == 0) * ended * SHARE
    seat_wins = np.stack([np.roll(wins[:, turn], turn, axis=1) for turn in range(seats)], axis=1)
    measures = {
        "wins": wins,
        "lasts": (places == seats - 1) * ended * SHARE,
        "scores": scores,
        "seat_wins": seat_wins,
        "starter_wins": seat_wins[..., 0],
        "turns": turns,
        "unfinished": ~finished,
        "events": random.poisson([7, 4], (*shape, 2)),
    }
    counts = Counts(deals)
    for name, values in measures.items():
        counts.add_sum(name, values.sum((0, 1)))
        counts.add_sum(f"{name}_squared", (values.sum(1) ** 2).sum(0))
    counts.add_sum("places", (places[finished][..., None] == np.arange(seats)).sum(0) * SHARE)
    counts.add_histogram("turns", Counter(turns.ravel().tolist()))
    for player in range(seats):
        counts.add_histogram(f"score_{player}", Counter(scores[finished][:, player].tolist()))
    counts.add_peak("longest", (int(turns.max()), -int(turns.argmax())))
    if not finished.all():
        counts.add_peak("first_unfinished", (-int(finished.argmin()),))
    return counts


def made_up_result(names=("lowest", "random"), strengths=None, deals=2000, rule=(), **options):
    strengths = strengths or range(2 * len(names), 0, -2)
    rules = find_game("vandtia").rulebook.resolve(None, rule, players=len(names))
    record = Record(
        version="0.1.0",
        kind="simulate",
        game="vandtia",
        players=len(names),
        rules=rules.to_json(),
        strategies=[
            {"label": name, "name": name, "builtin": True, "parameters": {"mistakes": 0.0}}
            | {"portable_label": name, "path": None}
            for name in names
        ],
        seed=7,
        settings={"fixed_seats": False, "save_games": False, "save_moves": False, "aim": "win"},
        partial=False,
        command=["vandsim", "simulate", "vandtia", *names, "--seed", "7"],
        timing={"games_per_second": 2.5e6, "compile_seconds": 0.0},
        findings={},
        counts={"games": made_up_counts(list(strengths), deals, **options)},
    )
    return SimulationResult(record)
