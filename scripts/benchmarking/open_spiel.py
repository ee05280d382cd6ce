"""Crazy Eights against OpenSpiel's loop, which is all C++, by decisions a second."""

import importlib.util
import time
from collections.abc import Iterator

from benchmarking.contest import Simulate, compared
from benchmarking.sampling import Scale, Speed, interleaved
from benchmarking.table import CannotMeasureError, Row

PLAYERS = 4
SETTINGS = {"players": PLAYERS, "max_draw_cards": 3, "reshuffle": True, "max_turns": 5000}
STRATEGIES = ("random", "greedy")


def random_bots(games: int) -> Speed:
    """Every action of a player is a decision. The clock stands still while they are counted."""
    import pyspiel

    game = pyspiel.load_game("crazy_eights", SETTINGS)
    bots = [pyspiel.make_uniform_random_bot(player, player + 1) for player in range(PLAYERS)]
    seconds, made = 0.0, 0
    for seed in range(games):
        state = game.new_initial_state()
        began = time.perf_counter()
        pyspiel.evaluate_bots(state, bots, seed)
        seconds += time.perf_counter() - began
        made += sum(action.player >= 0 for action in state.full_history())
    return Speed(games / seconds, decisions=made / seconds)


def decisions(scale: Scale) -> Iterator[Row]:
    if not importlib.util.find_spec("pyspiel"):
        raise CannotMeasureError("OpenSpiel is not installed")
    runs = [Simulate("vandatta", PLAYERS, (name,), "crazy-eights") for name in STRATEGIES]
    theirs, *ours = interleaved(scale, random_bots, *runs)
    for name, speeds in zip(STRATEGIES, ours, strict=True):
        measure = f"`crazy-eights`, {PLAYERS} players, `{name}`: against OpenSpiel"
        yield compared(measure, speeds, theirs, 30, unit="decisions")
