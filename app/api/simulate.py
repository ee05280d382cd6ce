"""Playing strategies against each other."""

from collections.abc import Sequence
from typing import Unpack

from vandsim.api._inputs import Amount, read_size
from vandsim.api._keywords import StudyKeywords, takes
from vandsim.api._run import perform, read_settings, resumed_identity
from vandsim.api._seating import choose_aim, seat_table
from vandsim.api.lineup import StrategyLike
from vandsim.reports.simulate.result import SimulationResult
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.running.row_files import load_writer
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies import simulate as study
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError

DEFAULT_GAMES = 1_000_000


@takes(StudyKeywords)
def simulate(
    game: str,
    strategies: Sequence[StrategyLike] = (),
    *,
    players: int | None = None,
    aim: str | None = None,
    games: Amount | None = None,
    precision: Amount | None = None,
    fixed_seats: bool = False,
    save_games: bool = False,
    save_moves: bool = False,
    **shared: Unpack[StudyKeywords],
) -> SimulationResult:
    """Play strategies against each other, and measure how each of them does.

    Args:
        game: "vandtia" or "vandatta".
        strategies: One for each seat. By default all are at the rule file's level, or else the
            game's reference strategy.
        players: The table size. The strategies are repeated to fill it. By default there is a
            seat for each of several strategies, or else as many as the rule file says.
        aim: "win" or "not-last", which is played for and leads the report. By default it is
            "not-last" if three or more play until one is left.
        games: A number, or text such as "5M". One million by default.
        precision: Instead of `games`: enough for win rates within this many percentage points.
        fixed_seats: Keep each strategy in its seat, instead of replaying each deal in rotation.
        save_games: Also save one row for each game, as Parquet in the folder "games" of `out`.
        save_moves: Also save one row for each decision, likewise in the folder "moves".

    `rules` and `rule` may also be mappings of options, and `scheduler` a Dask `Client`.

    Raises:
        InputError: Something given cannot be used. Nothing has been played or written.
        RunError: The run failed; a `StrategyError` if a strategy was at fault.
        Interrupted: Ctrl-C was pressed. Its `result` holds the games that were finished.
    """
    chosen = find_game(game)
    size = read_size(games, precision, DEFAULT_GAMES)
    run = read_settings(shared)
    for flag in flags({"save_games": save_games, "save_moves": save_moves}):
        if run.folder is None:
            raise InputError(f"{flag} needs --out, to name the folder for the rows.")
        load_writer()
    rule_set, seated = seat_table(chosen, strategies, players, shared, debug=run.debug)
    goal = choose_aim(rule_set, aim, resumed_identity(run))
    seated = goal.given_to(seated)
    switches = {"fixed_seats": fixed_seats, "save_games": save_games, "save_moves": save_moves}
    task = study.Simulation(rule_set, seated, run.seed, aim=goal.name, **switches)
    options = [*goal.flags, *flags(size._asdict() | {"fixed_seats": fixed_seats})]
    return perform(
        run,
        SimulationResult,
        lambda runner: StudyOutput(
            {"games": study.run(runner, task, games=size.games, precision=size.precision)}
        ),
        rules=rule_set,
        strategies=seated,
        settings=switches | {"aim": goal.name},
        arguments=[chosen.name, *(each.label for each in seated), *rule_flags(rule_set), *options],
    )
