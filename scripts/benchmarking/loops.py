"""Which hot loops LLVM vectorised for this CPU."""

from collections.abc import Iterator

from benchmarking.contest import tables
from benchmarking.sampling import Scale
from vandsim.api.lineup import line_up
from vandsim.sim.engine.bench import Bench
from vandsim.sim.game import Game
from vandsim.sim.task import Control


def hot_loops(game: Game, players: int, strategy: str) -> dict[str, bool]:
    """Whether each was vectorised, with `strategy` in every seat."""
    rules, seated = game.rulebook.resolve(players=players), line_up(game, [strategy], players)
    bench = Bench(rules, seated, players, Control())
    kernels = bench.engine, bench.step, *bench.kernels.values()
    return dict(sorted(loop for kernel in kernels for loop in kernel.loops.items()))


def notes(_: Scale) -> Iterator[str]:
    yield "Hot loops on this CPU:\n"
    for game, players, name in tables():
        for strategy in (game.reference, "expert") if players == 2 else (game.reference,):
            loops = hot_loops(game, players, strategy)
            yes = "; ".join(loop for loop in loops if loops[loop]) or "none"
            no = "; ".join(loop for loop in loops if not loops[loop]) or "none"
            yield f"- {name}, `{strategy}`. Vectorised: {yes}. Not vectorised: {no}."
