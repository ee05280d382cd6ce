"""Playing strategies against each other."""

from collections.abc import Sequence
from typing import Unpack

from vandsim.api._inputs import Amount, read_rules, read_size
from vandsim.api._keywords import StudyKeywords, takes
from vandsim.api._run import perform, read_settings
from vandsim.api.lineup import StrategyLike, line_up
from vandsim.reports.simulate.result import SimulationResult
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.running.row_files import load_writer
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies import simulate as study
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError

DEFAULT_GAMES = 1_000_000


@takes(StudyKeywords)
def simulate(
    game: str,
    strategies: Sequence[StrategyLike] = (),
    *,
    players: int | None = None,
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
        strategies: One for each seat. By default, the game's reference strategy in every seat.
        players: The table size. The strategies are repeated to fill it.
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
    if not strategies:
        strategies, players = [chosen.reference], MIN_SEATS if players is None else players
    seated = line_up(chosen, strategies, players, debug=run.debug)
    rule_set = read_rules(chosen, len(seated), shared)
    task = study.Simulation(rule_set, seated, run.seed, fixed_seats, save_games, save_moves)
    options = flags(size._asdict() | {"fixed_seats": fixed_seats})
    return perform(
        run,
        SimulationResult,
        lambda runner: StudyOutput(
            {"games": study.run(runner, task, games=size.games, precision=size.precision)}
        ),
        rules=rule_set,
        strategies=seated,
        settings={"fixed_seats": fixed_seats} | task.saving,
        arguments=[chosen.name, *(each.label for each in seated), *rule_flags(rule_set), *options],
    )
