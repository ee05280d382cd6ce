"""Saying which strategy or rule code stopped a run, in what position, and how to see it again."""

import bdb
import re
import traceback
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any

from vandsim.sim.compiler.failure import NO_IN, NOT_A_LIST
from vandsim.sim.compiler.kernels import Interpreted, Kernel
from vandsim.sim.compiler.primitives import RAISED, Address, whole_number
from vandsim.sim.compiler.structs import Across, snapshot
from vandsim.sim.engine.buffers import JobBuffers
from vandsim.sim.engine.job import DEALT, ILLEGAL, OFFENDER
from vandsim.sim.engine.kernels import CompiledLineup, KernelFactory
from vandsim.sim.engine.lane import EMPTY, IDLE, OVER, PLAY, READY, player_to_move
from vandsim.sim.players.player import Player
from vandsim.sim.text.errors import InputError, RunError, StrategyError

MOST_MOVES_SHOWN = 8
USED_AS_LIST = (
    r"'(int|Cards)' (object )?(is not (a container or )?iterable|is not subscr|has no len)"
)
"""Finds Python's complaints about a set of cards that is taken for a list."""


class FaultError(StrategyError):
    """A strategy's fault in a game, with the parts of its message and the table as it stood."""

    def __init__(self, culprit: str, deed: str, table: Any, position: str, game: str) -> None:
        self.culprit, self.deed, self.table, self.position = culprit, deed, table, position
        super().__init__(self.told_of(game))

    def told_of(self, game: str) -> str:
        place = f"{game}, turn {self.table.turns + 1}, seat {self.table.seat}"
        return f"{self.culprit} {self.deed}.\nPosition: {place}: {self.position}."

    def __reduce__(self) -> tuple[Any, ...]:
        """The table is raw memory, and stays on the worker."""
        return StrategyError, self.args, {"command": self.command}


class Faults:
    """Finds out what stopped a job.

    Args:
        buffers: The job.
        number_of: Gives the number, in the run, of one of the job's games.
        replay: Gives the command that shows a numbered game again, if there is such a command.
    """

    def __init__(
        self,
        buffers: JobBuffers,
        number_of: Callable[[int], int],
        replay: Callable[[int], str] | None,
    ) -> None:
        self._buffers, self._number_of, self._replay = buffers, number_of, replay
        self._mechanics = buffers.cache.mechanics

    def progress(self) -> int:
        return hash((self._buffers.job.started, self._buffers.job.asked, self._waiting_lane()))

    def stall(self) -> RunError:
        lane, code = self._waiting_lane(), self._buffers.lineup.code
        where = "" if lane is None else self._definition(lane)
        deed = "never answered, and seems to be in an endless loop"
        if code and not where:
            return StrategyError(f"The rule code {code.name} {deed}.")
        if lane is None:
            return RunError("The engine stopped making progress. This is a fault in vandsim.")
        return self._blame(lane, where + deed + (f", unless {code.name} is" if code else ""))

    def explain(self, status: int, observers: Iterable[Kernel]) -> BaseException:
        kernels = [*observers, *self._buffers.cache.loaded]
        errors = [k.take_error() for k in kernels if isinstance(k, Interpreted)]
        error, lane = next(filter(None, errors), None), self._waiting_lane(status)
        if isinstance(error, bdb.BdbQuit):
            return RunError("The run was stopped from the debugger.")
        if status != ILLEGAL and (fault := self._fault_of_rule_code(error, lane)):
            return fault
        if lane is None or isinstance(error, KeyboardInterrupt):
            return error or RunError("The engine failed. This is a fault in vandsim.")
        if status == ILLEGAL and not error:
            return self._blame(lane, self._definition(lane) + self._illegal_move(lane))
        error = error or self._exception_in_python(lane)
        if isinstance(error, InputError):  # the strategy says that it does not suit these rules
            return error
        blame = self._blame(lane, describe_error(error, self._definition(lane)))
        blame.__cause__ = error
        return blame

    def _fault_of_rule_code(
        self, error: BaseException | None, waiting: int | None
    ) -> StrategyError | None:
        """Machine code keeps no traceback, so what each lane was doing is done again in Python."""
        if not (code := self._buffers.lineup.code) or isinstance(error, KeyboardInterrupt):
            return None
        culprit, codes = f"The rule code {code.name}", {f.__code__ for f in code.functions.values()}
        for lane, raised in [(waiting or 0, error)] if error else self._errors_in_python(waiting):
            if any(frame.f_code in codes for frame, _ in traceback.walk_tb(raised.__traceback__)):
                fault = StrategyError(f"{culprit} {describe_error(raised, '')}, in a deal.")
                if self._buffers.table(lane).phase != EMPTY and lane != DEALT:
                    fault = self._blame(lane, describe_error(raised, ""), culprit)
                fault.__cause__ = raised
                return fault
        if error or (waiting is not None and self._definition(waiting)):
            return None
        return StrategyError(f"{culprit} {describe_error(None, '')}. Add --debug to find the line.")

    def _errors_in_python(self, waiting: int | None) -> Iterator[tuple[int, Exception]]:
        """Each lane whose next step raises, on a copy of its table. The likeliest come first."""
        if waiting is not None:
            yield from ((waiting, each) for each in [self._exception_in_python(waiting)] if each)
            return
        buffers, mechanics = self._buffers, self._mechanics
        phases = {lane: buffers.table(lane).phase for lane in range(buffers.job.width)}
        others = (IDLE, EMPTY, OVER, PLAY, READY)
        steps = [(lane, mechanics.step) for lane, phase in phases.items() if phase == READY]
        steps += [(n, mechanics.scalar_step) for n, phase in phases.items() if phase not in others]
        for lane, step in [*steps, (DEALT, mechanics.deal)]:
            try:
                step(snapshot(buffers.table(lane)), buffers.lineup.rules)
            except Exception as error:
                yield lane, error

    def _waiting_lane(self, status: int = 0) -> int | None:
        """The lane whose decision was being made. Plays are asked for in the order of the lanes."""
        job = self._buffers.job
        if not job.asked:
            return None
        if job.asked_lane >= 0:
            return job.asked_lane
        deciders = 1 << OFFENDER if status == ILLEGAL else job.asked_group
        phases, players = (
            Across(self._buffers.cache.layouts.tables, field, job.width).words(job.batch)
            for field in ("phase", "decider")
        )
        waiting = (n for n in range(job.width) if phases[n] == PLAY and deciders >> players[n] & 1)
        return next(waiting, None)

    def _player(self, lane: int) -> Player:
        return self._buffers.lineup.players[player_to_move(self._buffers.table(lane))]

    def _decision(self, lane: int) -> str:
        return self._mechanics.decision(self._buffers.table(lane).phase).name

    def _definition(self, lane: int) -> str:
        """Where the function begins, in brackets, if it is one of the user's."""
        player, decision = self._player(lane), self._decision(lane)
        if player.source_of(decision).is_trusted:
            return ""
        code = player.decider(decision).function.__code__
        file = "" if code.co_filename == player.name else f"{code.co_filename}, "
        return f"({file}line {code.co_firstlineno}) "

    def _view(self, lane: int) -> Any:
        buffers = self._buffers
        return self._mechanics.view(
            snapshot(buffers.table(lane)), buffers.lineup.rules, buffers.address, lane
        )

    def _illegal_move(self, lane: int) -> str:
        game, describe = self._buffers.table(lane), self._mechanics.describe_move
        legal = [describe(game.phase, move) for move in self._view(lane).legal_moves()]
        more = "; …" if len(legal) > MOST_MOVES_SHOWN else ""
        shown = "; ".join(legal[:MOST_MOVES_SHOWN]) + more
        return f"chose an illegal move: {describe(game.phase, game.move)}.\nLegal: {shown}"

    def _exception_in_python(self, lane: int) -> Exception | None:
        """Machine code keeps no traceback, so make the same decision again in plain Python."""
        decider = self._player(lane).decider(self._decision(lane))
        try:
            whole_number(decider.function(self._view(lane), *decider.arguments))
            self._view(lane).legal_moves()  # as checking the move asks the rule code
        except Exception as error:
            return error
        return None

    def _blame(self, lane: int, deed: str, culprit: str = "") -> StrategyError:
        culprit = culprit or f"The {self._decision(lane)} function of {self._player(lane).label}"
        return self.blame(self._buffers.table(lane), culprit, deed)

    def blame(self, game: Any, culprit: str, deed: str) -> StrategyError:
        """The error for something that was done in `game`, with its position and how to see it."""
        number, seed = self._number_of(game.number), self._buffers.job.seed
        table = snapshot(game)
        position = self._mechanics.describe_view(
            self._mechanics.view(table, self._buffers.lineup.rules)
        )
        error = FaultError(culprit, deed, table, position, f"game {number} of seed {seed}")
        return error.reproduced_by(self._replay(number)) if self._replay else error


def call_outside_play(
    lineup: CompiledLineup, make: KernelFactory, address: Address, first: int, second: int = 0
) -> int:
    """Call a kernel that asks no strategy. Only rule code can fail it, and Python shows where."""
    cache = lineup.cache
    if (answer := cache.kernel(make)(address, first, second)) != RAISED:
        return answer
    error = None
    try:
        make(cache.mechanics, cache.layouts)(address, first, second)
    except Exception as raised:
        error = raised
    name = lineup.code and lineup.code.name
    raise StrategyError(f"The rule code {name} {describe_error(error, '')}.") from error


def describe_error(
    error: BaseException | None, definition: str, within: Container[str] = ()
) -> str:
    """What a function did, with the user's last line. `within` has the user's files, if known."""
    if error is None:
        return (
            f"{definition}failed when compiled, though not as plain Python. "
            "A number may have grown too large for 64 bits, or a whole number was raised to a "
            "negative power: write 2.0 ** n for that"
        )
    frames = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith(("vandsim.", "numpy."))
    ]
    frames = [frame for frame in frames if frame[0] in within] or frames
    reason = f": {error}".rstrip(":. ")
    if isinstance(error, TypeError) and re.search(USED_AS_LIST, reason):
        reason += f". Note that {NO_IN if 'argument of type' in reason else NOT_A_LIST}"
    if not frames:
        return f"{definition}failed{reason}"
    return f"raised {type(error).__name__} in {frames[-1][0]}, line {frames[-1][1]}{reason}"
