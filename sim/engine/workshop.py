"""The kernels for one game and table size, each loaded when it is first needed."""

import functools
from collections.abc import Callable, Hashable

from vandsim.sim.compiler.failure import CompileError, NotAMoveError
from vandsim.sim.compiler.kernels import Interpreted, Kernel, KernelFunction, load_kernel
from vandsim.sim.engine.lane_loops import decision_kernel, step_kernel
from vandsim.sim.engine.main_loop import engine_kernel
from vandsim.sim.engine.mechanics import Decision, Mechanics, Shapes
from vandsim.sim.errors import InputError
from vandsim.sim.games import find_game
from vandsim.sim.players.player import Choice, Player
from vandsim.sim.players.vetting import DEBUG_HINT

OnCompile = Callable[[str], None]
Maker = Callable[[Mechanics, Shapes], KernelFunction]
"""Makes a kernel's function for a game and table size."""


def quietly(name: str) -> None:
    """An `OnCompile` for when nobody is watching."""


class Workshop:
    def __init__(self, game: str, seats: int) -> None:
        self.game, self.seats = find_game(game), seats
        self.mechanics = self.game.mechanics
        self.shapes = Shapes.of(self.mechanics, self.game.rulebook.resolve(players=seats))
        self._kernels: dict[Hashable, Kernel] = {}

    def kernel(self, make: Maker, on_compile: OnCompile = quietly) -> Kernel:
        """A part of the engine, or of a study."""
        if make not in self._kernels:
            name = f"{self.game.title} for {self.seats} players"
            function = make(self.mechanics, self.shapes)
            self._kernels.setdefault(make, load_kernel(function, lambda: on_compile(name)))
        return self._kernels[make]

    def engine(self, on_compile: OnCompile = quietly) -> Kernel:
        return self.kernel(engine_kernel, on_compile)

    def step(self, on_compile: OnCompile = quietly, *, remembering: bool) -> Kernel:
        return self.kernel(_remembering_step if remembering else _plain_step, on_compile)

    def decision(
        self, player: Player, decision: Decision, on_compile: OnCompile = quietly
    ) -> Kernel:
        choice = player.choice(decision.name)
        key = (decision, choice.function, choice.is_interpreted)
        if key not in self._kernels:
            kernel = self._load(decision, choice, lambda: on_compile(player.name))
            self._kernels.setdefault(key, kernel)
        return self._kernels[key]

    def _load(self, decision: Decision, choice: Choice, on_compile: Callable[[], None]) -> Kernel:
        choose, like = choice.function, tuple(type(value)() for value in choice.arguments)
        function = decision_kernel(self.mechanics, self.shapes, decision, choose, like)
        try:
            return (
                Interpreted(function)
                if choice.is_interpreted
                else load_kernel(function, on_compile)
            )
        except NotAMoveError as error:
            reason = f"{choose.__name__} returns {error}, where a move is needed"
            raise InputError(f"{CompileError.at(choose, reason)}.") from None
        except CompileError as error:
            raise InputError(f"Cannot compile {error}. {DEBUG_HINT}") from error


def _plain_step(mechanics: Mechanics, shapes: Shapes) -> KernelFunction:
    return step_kernel(shapes, mechanics.step)


def _remembering_step(mechanics: Mechanics, shapes: Shapes) -> KernelFunction:
    return step_kernel(shapes, mechanics.step_and_remember)


@functools.cache
def workshop(game: str, seats: int) -> Workshop:
    return Workshop(game, seats)
