"""Saying which strategy stopped a run, in what position, and how to see it happen again."""

import bdb
import traceback
from typing import TYPE_CHECKING, Any

from vandsim.sim.commands import command_line, flags, rule_flags
from vandsim.sim.compiler.kernels import Interpreted
from vandsim.sim.compiler.primitives import whole_number
from vandsim.sim.compiler.structs import snapshot
from vandsim.sim.engine.bench import Bench
from vandsim.sim.engine.job import ILLEGAL, OFFENDER
from vandsim.sim.engine.lane import PLAY, player_to_move
from vandsim.sim.engine.seating import is_among
from vandsim.sim.errors import InputError, RunError, StrategyError
from vandsim.sim.players.origins import Functions
from vandsim.sim.players.player import Player

if TYPE_CHECKING:
    from vandsim.sim.engine.match import Match

MOST_MOVES_SHOWN = 8
DRAWS_LOTS = frozenset({"random", "random_below", "play_out"})
"""A decision that used one of these has moved its stream on, and cannot be made over again."""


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
    def __init__(self, match: "Match", bench: Bench, first_game: int, *, replayable: bool) -> None:
        self._match, self._bench, self._first_game = match, bench, first_game
        self._mechanics, self._replayable = bench.shop.mechanics, replayable

    def progress(self) -> int:
        return hash((self._bench.job.started, self._bench.job.asked, self._waiting_lane()))

    def stall(self) -> RunError:
        lane = self._waiting_lane()
        if lane is None:
            return RunError("The engine stopped making progress. This is a fault in vandsim.")
        where = self._definition(lane)
        return self._blame(lane, f"{where}never answered, and seems to be in an endless loop")

    def explain(self, status: int) -> BaseException:
        errors = [
            k.take_error() for k in self._bench.kernels.values() if isinstance(k, Interpreted)
        ]
        error, lane = next(filter(None, errors), None), self._waiting_lane(status)
        if isinstance(error, bdb.BdbQuit):
            return RunError("The run was stopped from the debugger.")
        if lane is None or isinstance(error, KeyboardInterrupt):
            return error or RunError("The engine failed. This is a fault in vandsim.")
        # Compiled code reads an unset variable as 0, so an illegal move may hide a plainer error.
        if not error and (status != ILLEGAL or not self._player(lane).mentions(DRAWS_LOTS)):
            error = self._exception_in_python(lane)
        if isinstance(error, InputError):  # the strategy says that it does not suit these rules
            return error
        if status == ILLEGAL and not error:
            return self._blame(lane, self._definition(lane) + self._illegal_move(lane))
        blame = self._blame(lane, _raised(error, self._definition(lane)))
        blame.__cause__ = error
        return blame

    def _waiting_lane(self, status: int = 0) -> int | None:
        """The lane whose decision was being made. Plays are asked for in the order of the lanes."""
        job = self._bench.job
        if not job.asked:
            return None
        if job.asked_lane >= 0:
            return job.asked_lane
        deciders = 1 << OFFENDER if status == ILLEGAL else job.asked_group
        tables = enumerate(map(self._bench.table, range(job.width)))
        waiting = (
            n for n, game in tables if game.phase == PLAY and is_among(deciders, game.decider)
        )
        return next(waiting, None)

    def _player(self, lane: int) -> Player:
        return self._match.players[player_to_move(self._bench.table(lane))]

    def _decision(self, lane: int) -> str:
        return self._mechanics.decision(self._bench.table(lane).phase).name

    def _definition(self, lane: int) -> str:
        """Where the function begins, in brackets, if it is one of the user's."""
        player, decision = self._player(lane), self._decision(lane)
        if player.maker_of(decision).is_trusted:
            return ""
        code = player.choice(decision).function.__code__
        file = "" if code.co_filename == player.name else f"{code.co_filename}, "
        return f"({file}line {code.co_firstlineno}) "

    def _view(self, lane: int) -> Any:
        bench = self._bench
        return self._mechanics.view(snapshot(bench.table(lane)), bench.rules, bench.address, lane)

    def _illegal_move(self, lane: int) -> str:
        game, describe = self._bench.table(lane), self._mechanics.describe_move
        legal = [describe(game.phase, move) for move in self._view(lane).legal_moves()]
        more = "; …" if len(legal) > MOST_MOVES_SHOWN else ""
        shown = "; ".join(legal[:MOST_MOVES_SHOWN]) + more
        return f"chose an illegal move: {describe(game.phase, game.move)}.\nLegal: {shown}"

    def _exception_in_python(self, lane: int) -> Exception | None:
        """Machine code keeps no traceback, so make the same decision again in plain Python."""
        choice = self._player(lane).choice(self._decision(lane))
        try:
            whole_number(choice.function(self._view(lane), *choice.arguments))
        except Exception as error:
            return error
        return None

    def _blame(self, lane: int, deed: str) -> StrategyError:
        table = snapshot(self._bench.table(lane))
        number = self._first_game + table.number
        error = FaultError(
            f"The {self._decision(lane)} function of {self._player(lane).label}",
            deed,
            table,
            self._mechanics.describe_view(self._view(lane)),
            f"game {number} of seed {self._match.seed}",
        )
        return error.reproduced_by(_replay(self._match, number)) if self._replayable else error


def _replay(match: "Match", number: int) -> str:
    """The command that replays a game, or the call if a strategy came from Python."""
    debug = any(player.debug for player in match.players)
    options = {"fixed_seats": match.fixed_seats, "seed": match.seed, "game": number, "debug": debug}
    if not any(isinstance(player.origin, Functions) for player in match.players):
        words = [*(each.label for each in match.players), *rule_flags(match.rules), *flags(options)]
        return command_line(["vandsim", "replay", match.rules.game, *words])
    names = [p.label if isinstance(p.origin, Functions) else repr(p.label) for p in match.players]
    if not all(name.isidentifier() or name.endswith(("'", '"')) for name in names):
        names = ["*the_same_strategies"]
    keywords = {"rule": match.rules.differences() or False} | options
    given = ", ".join(f"{key}={value!r}" for key, value in keywords.items() if value is not False)
    return f"print(vandsim.replay({match.rules.game!r}, [{', '.join(names)}], {given}))"


def _raised(error: BaseException | None, definition: str) -> str:
    if error is None:
        return (
            f"{definition}failed when compiled, though not as plain Python. "
            "A number may have grown too large for 64 bits"
        )
    frames = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith(("vandsim.", "numpy."))
    ]
    reason = f": {error}".rstrip(":. ")
    if not frames:
        return f"{definition}failed{reason}"
    return f"raised {type(error).__name__} in {frames[-1][0]}, line {frames[-1][1]}{reason}"
