"""Run on each machine: plays the same tables, and prints what came of it as JSON."""

import json
import platform
import sys
from importlib.metadata import version

import vandsim
from vandsim.api.lineup import line_up
from vandsim.sim.compiler.machine import this_machine
from vandsim.sim.engine.kernels import CompiledLineup, compiled_lineup
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.games.registry import find_game

HAND_MADE = {"vandtia lowest random": 20_000, "vandatta greedy random": 20_000}
TAUGHT = {"vandtia master lowest": 400, "vandatta master greedy": 400}
TABLES = HAND_MADE | TAUGHT
"""The games to play at each."""


def compiled(table: str) -> CompiledLineup:
    name, *strategies = table.split()
    game, seats = find_game(name), len(strategies)
    return compiled_lineup(game.rulebook.resolve(players=seats), line_up(game, strategies, seats))


def scalar_loops(table: str) -> list[str]:
    """The hot loops that were not vectorised. A network plays one lane at a time by design."""
    lineup = compiled(table)
    loops = dict(lineup.cache.step(remembering=lineup.remembers).loops)
    for player in lineup.players.values():
        if player.name == lineup.cache.game.reference:
            loops |= lineup.cache.decision(player, lineup.cache.mechanics.decision(PLAY)).loops
    return [f"{table}: {name}" for name in ("step", "play") if not loops.get(name)]


def counts(table: str) -> object:
    game, *strategies = table.split()
    result = vandsim.simulate(game, strategies, games=TABLES[table], seed=1)
    return result.record.counts["games"].to_json()


if __name__ == "__main__":
    target = f"{this_machine().triple}, {this_machine().cpu}"
    played = {table: counts(table) for table in HAND_MADE}
    found = {
        "imported_numba": "numba" in sys.modules,
        "machine": f"Python {platform.python_version()}, numba {version('numba')}, {target}",
        "counts": played | {table: counts(table) for table in TAUGHT},
        "scalar_loops": [loop for table in TABLES for loop in scalar_loops(table)],
    }
    print(json.dumps(found))
