"""Setting up matches for tests, compiled or as plain Python."""

import contextlib
import os
from unittest import mock

from vandsim.api.lineup import line_up
from vandsim.sim.engine.kernels import kernel_cache
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import all_games, find_game

PRESETS = [(game.name, preset) for game in all_games() for preset in game.rulebook.presets]


def match_of(game, strategies, rules="", *, players=None, seed=1, fixed_seats=False):
    seated = line_up(find_game(game), strategies.split(), players)
    return Match(rules_of(game, rules, len(seated)), seated, seed, fixed_seats)


def rules_of(game, rules, players):
    """`rules` is a mapping, or words: perhaps a preset, and then any NAME=VALUE."""
    preset = None
    if isinstance(rules, str):
        rules = rules.split()
        preset = rules.pop(0) if rules and "=" not in rules[0] else None
    return find_game(game).rulebook.resolve(preset, rules, players=players)


def mixed_table(game, players, *, forgetful=False):
    """The game's reference strategy, with `random` as the second player."""
    found = find_game(game)
    names = [found.reference, "random", *[found.reference] * players][:players]
    if forgetful and "forget" in found.mechanics.error_rates:
        names[-1] += ":forget=1"
    return " ".join(names)


@contextlib.contextmanager
def plain_python():
    """Within this, nothing is compiled, so any size of table is cheap to set up."""
    kernel_cache.cache_clear()
    try:
        with mock.patch.dict(os.environ, NUMBA_DISABLE_JIT="1"):
            yield
    finally:
        kernel_cache.cache_clear()


@contextlib.contextmanager
def without_memory(match):
    """Have `match.watch` step as a run does when no strategy asks what has been seen."""
    cache = match.lineup().cache
    step = cache.step

    def forgetting(*given, **named):
        return step(*given, **named | {"remembering": False})

    with mock.patch.object(cache, "step", forgetting):
        yield
