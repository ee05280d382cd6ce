"""Which hot loops LLVM vectorised for this CPU."""

from collections.abc import Iterator

from benchmarking.contest import tables
from benchmarking.sampling import Scale
from vandsim.api.lineup import line_up
from vandsim.sim.engine.lane import PLAY
from vandsim.sim.engine.setting import setting_for
from vandsim.sim.engine.workshop import quietly, workshop
from vandsim.sim.game import Game


def hot_loops(game: Game, players: int, strategy: str) -> dict[str, bool]:
    """Whether each was vectorised, with `strategy` in every seat."""
    rules, seated = game.rulebook.resolve(players=players), line_up(game, [strategy], players)
    shop = workshop(game.name, players)
    loops: dict[str, bool] = {}
    remembers = setting_for(rules, seated, quietly).remembers
    play = shop.decision(seated[0], shop.mechanics.decision(PLAY))
    for kernel in (play, shop.step(remembering=remembers)):
        for label, version in (("any rules", kernel), ("usual rules", kernel.usual or kernel)):
            loops |= {f"{name}, {label}": done for name, done in version.loops.items()}
    return loops


def notes(_: Scale) -> Iterator[str]:
    yield "Hot loops on this CPU:\n"
    for game, players, name in tables():
        for strategy in (game.reference, "expert") if players == 2 else (game.reference,):
            loops = hot_loops(game, players, strategy)
            yes = "; ".join(loop for loop in loops if loops[loop]) or "none"
            no = "; ".join(loop for loop in loops if not loops[loop]) or "none"
            yield f"- {name}, `{strategy}`. Vectorised: {yes}. Not vectorised: {no}."
