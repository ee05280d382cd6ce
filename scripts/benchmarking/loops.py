"""Which hot loops LLVM vectorised for this CPU."""

from collections.abc import Iterator

from benchmarking.contest import tables
from benchmarking.sampling import Scale
from vandsim.api.lineup import line_up
from vandsim.sim.engine.kernels import compiled_lineup
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.games.registry import Game


def hot_loops(game: Game, players: int, strategy: str) -> dict[str, bool]:
    """Whether each was vectorised, with `strategy` in every seat."""
    rules, seated = game.rulebook.resolve(players=players), line_up(game, [strategy], players)
    lineup = compiled_lineup(rules, seated)
    play = lineup.cache.decision(seated[0], game.mechanics.decision(PLAY))
    return play.loops | lineup.cache.step(remembering=lineup.remembers).loops


def notes(_: Scale) -> Iterator[str]:
    yield "Hot loops on this CPU:\n"
    for game, players, name in tables():
        for strategy in (game.reference, "expert") if players == 2 else (game.reference,):
            loops = hot_loops(game, players, strategy)
            yes = "; ".join(loop for loop in loops if loops[loop]) or "none"
            no = "; ".join(loop for loop in loops if not loops[loop]) or "none"
            yield f"- {name}, `{strategy}`. Vectorised: {yes}. Not vectorised: {no}."
