"""All that the strategy reference allows works: compiled, from the cache and as plain Python."""

import json
from pathlib import Path

import pytest

import vandsim
from tests.sim.players.bots import STRONGEST, WEAKEST, finish, games_of, start_vandsim, write_bot
from vandsim.sim.text.errors import StrategyError

EVERYTHING = """\
import math

import numpy as np
from beside import twice

from vandsim.strategies.vandtia import RANKS, count, lay, ranks_of

LIMITS, NAMES = (3, 9), ("low", "high")
W = np.arange(6.0).reshape(2, 3)


def numbers(n):
    total = 0.5
    while n > 0:
        total, n = total + n % 3 + n // 2 + 2**n % 5 + 2.0**-n, n - 1
    assert total > 0
    if total < 0:
        raise ValueError("never")
    total += math.sqrt(total) + math.log(total) + math.exp(-total) + math.tanh(total)
    return int(total + math.floor(total) + math.gamma(3.0) + round(total) + twice(LIMITS[0]))


def containers(ranks):
    squares = [rank * rank for rank in ranks]
    squares.append(len(ranks))
    total = sum(squares) + min(squares) + max(squares) + abs(-ranks[0]) + sorted(squares)[1]
    by_rank = {rank: place for place, rank in enumerate(ranks)}
    by_text = {"low": 1, "high": 2}
    by_text[f"rank {ranks[0]}"] = 3
    first, second = (by_rank[ranks[0]], by_text[NAMES[ranks[0] % 2]])
    return total + first + second + len(by_text)


def arrays(n):
    x = np.zeros(3)
    x[n % 3] = n
    y = W @ x
    total = np.dot(y, y) + (W @ W.T).sum() + np.maximum(y, 1.0).sum()
    return int(total + np.arange(n).max() + y.argmax() + y.mean())


def play(view):
    ranks = [rank for rank in RANKS if count(view.playable, rank)]
    chance = view.random_below(5) + int(3 * view.random())
    total = numbers(ranks[0]) + containers(ranks_of(view.playable)) + arrays(ranks[-1]) + chance
    return lay(ranks[(total + len(view.legal_moves())) % len(ranks)])
"""


def test_every_construct_plays_the_same_from_the_cache_in_a_new_process():
    Path("bot.py").write_text(EVERYTHING)
    Path("beside.py").write_text("def twice(n):\n    return 2 * n\n")
    options = {"games": 4, "seed": 1, "rule": "turn_limit=200"}
    here = vandsim.simulate("vandtia", ["bot.py", "lowest"], **options)
    in_python = vandsim.simulate("vandtia", ["bot.py", "lowest"], **options, debug=True)
    assert here.record.counts == in_python.record.counts
    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    status, out, err = finish(
        start_vandsim("simulate", "vandtia", "bot.py", "lowest", *flags, "--json")
    )
    assert (status, "Compiling" in err) == (0, False), err
    assert json.loads(out)["events"] == here.to_json()["events"]


@pytest.mark.parametrize("decorator", ["numba.vectorize", "numba.njit"])
def test_an_edit_to_a_decorated_helper_takes_effect(decorator):
    body = "return lay(choose(view.weakest(view.playable), view.strongest(view.playable)))"
    helper = "import numba\n@{}\ndef choose(weak, strong):\n    return {}"
    for choice, plain in (("weak", WEAKEST), ("strong", STRONGEST)):
        decorated = games_of(write_bot(body, rest=helper.format(decorator, choice)))
        assert decorated == games_of(write_bot(plain, "plain.py"))


def test_a_whole_number_to_a_negative_power_is_refused():
    bot = write_bot(f"if 2 ** (view.top - 5) > 9999: return 0\n{WEAKEST}")
    with pytest.raises(StrategyError, match=r"negative power: write 2\.0 \*\* n"):
        games_of(bot)
