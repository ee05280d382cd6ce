"""Saying which strategy stopped a run, in what position, and how to see it happen again."""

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
from vandsim.sim.errors import RunError, StrategyError
from vandsim.sim.players.origins import Functions

if TYPE_CHECKING:
    from vandsim.sim.engine.match import Match

MOST_MOVES_SHOWN = 8


class Faults:
    def __init__(self, match: "Match", bench: Bench, first_game: int, *, replayable: bool) -> None:
        self._match, self._bench, self._first_game = match, bench, first_game
        self._mechanics = bench.shop.mechanics
        self._replayable = replayable and not any(
            isinstance(player.origin, Functions) for player in match.players
        )

    def progress(self) -> int:
        return hash((self._bench.job.started, self._bench.job.asked, self._waiting_lane()))

    def stall(self) -> RunError:
        lane = self._waiting_lane()
        if lane is None:
            return RunError("The engine stopped making progress. This is a fault in vandsim.")
        return self._blame(lane, "never answered, and seems to be in an endless loop")

    def explain(self, status: int) -> BaseException:
        errors = [
            k.take_error() for k in self._bench.kernels.values() if isinstance(k, Interpreted)
        ]
        error, lane = next(filter(None, errors), None), self._waiting_lane(status)
        if lane is None or (error and not isinstance(error, Exception)):
            return error or RunError("The engine failed. This is a fault in vandsim.")
        if status == ILLEGAL:
            return self._blame(lane, self._illegal_move(lane))
        error = error or self._exception_in_python(lane)
        blame = self._blame(lane, _raised(error))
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
        game = self._bench.table(lane)
        choice = self._bench.players[game.decider].choice(self._mechanics.decision(game.phase).name)
        try:
            whole_number(choice.function(self._view(lane), *choice.arguments))
        except Exception as error:
            return error
        return None

    def _blame(self, lane: int, deed: str) -> StrategyError:
        game, match = self._bench.table(lane), self._match
        player, number = match.players[player_to_move(game)], self._first_game + game.number
        error = StrategyError(
            f"The {self._mechanics.decision(game.phase).name} function of {player.label} {deed}.\n"
            f"Position: game {number} of seed {match.seed}, turn {game.turns + 1}, "
            f"seat {game.seat}: {self._mechanics.describe_view(self._view(lane))}."
        )
        if not self._replayable:
            return error
        options = {"fixed_seats": match.fixed_seats, "seed": match.seed, "game": number}
        words = [
            match.rules.game,
            *(each.label for each in match.players),
            *rule_flags(match.rules),
        ]
        return error.reproduced_by(command_line(["vandsim", "replay", *words, *flags(options)]))


def _raised(error: BaseException | None) -> str:
    if error is None:
        return "failed when compiled, though not as plain Python: is a number too large for 64 bits"
    frames = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(("vandsim.", "numpy."))
    ]
    if not frames:
        return f"failed: {error}"
    return f"raised {type(error).__name__} in {frames[-1][0]}, line {frames[-1][1]}: {error}"
