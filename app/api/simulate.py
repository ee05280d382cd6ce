"""Playing strategies against each other."""

from collections.abc import Sequence

from vandsim.api._inputs import Amount, Folder, read_rules, read_size
from vandsim.api._run import Played, Run, Scheduler
from vandsim.api.lineup import StrategyLike, line_up
from vandsim.reports.simulate import SimulationResult
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.options.rulebook import Changes, RulesLike
from vandsim.sim.running.checkpoint import load_writer
from vandsim.sim.studies import simulate as study
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError

DEFAULT_GAMES = 1_000_000


def simulate(
    game: str,
    strategies: Sequence[StrategyLike] = (),
    *,
    players: int | None = None,
    games: Amount | None = None,
    precision: Amount | None = None,
    seed: int | None = None,
    rules: RulesLike = None,
    rule: Changes = (),
    fixed_seats: bool = False,
    threads: int | None = None,
    scheduler: Scheduler = None,
    out: Folder | None = None,
    resume: bool = False,
    force: bool = False,
    save_games: bool = False,
    debug: bool = False,
) -> SimulationResult:
    """Play strategies against each other, and measure how each of them does.

    Args:
        game: "vandtia" or "vandatta".
        strategies: One for each seat. By default, the game's reference strategy in every seat.
        players: The table size. The strategies are repeated to fill it.
        games: A number, or text such as "5M". One million by default.
        precision: Instead of `games`: enough for win rates within this many percentage points.
        seed: Repeats a run exactly. A fresh one by default.
        rules: A preset's name, a TOML file, or a mapping of options.
        rule: Changes on top of that, as "NAME=VALUE" texts or a mapping.
        fixed_seats: Keep each strategy in its seat, instead of replaying each deal in rotation.
        threads: All cores by default.
        scheduler: The address of a Dask scheduler, or a `Client`, to play on instead.
        out: A folder in which to save the run and its report.
        resume: Carry on, or extend, the run in `out`.
        force: Use `out` even if it holds something else.
        save_games: Also save one row for each game, as Parquet in the folder "games" of `out`.
        debug: Run your own strategies as plain Python, for print and breakpoints.

    Raises:
        InputError: Something given cannot be used. Nothing has been played or written.
        RunError: The run failed; a `StrategyError` if a strategy was at fault.
        Interrupted: Ctrl-C was pressed. Its `result` holds the games that were finished.
    """
    chosen = find_game(game)
    size = read_size(games, precision, DEFAULT_GAMES)
    if save_games and out is None:
        raise InputError("--save-games needs --out, to name the folder for the rows.")
    run = Run(
        seed=seed,
        threads=threads,
        scheduler=scheduler,
        out=out,
        resume=resume,
        force=force,
        debug=debug,
    )
    if not strategies:
        strategies, players = [chosen.reference], MIN_SEATS if players is None else players
    seated = line_up(chosen, strategies, players, debug=debug)
    rule_set = read_rules(chosen, rules, rule, len(seated))
    settings = {"fixed_seats": bool(fixed_seats), "save_games": bool(save_games)}
    task = study.Simulation(rule_set, seated, run.seed, **settings)
    if save_games:
        load_writer()
    options = flags(size._asdict() | {"fixed_seats": settings["fixed_seats"]})
    return run.perform(
        SimulationResult,
        lambda runner: Played(
            {"games": study.run(runner, task, games=size.games, precision=size.precision)}
        ),
        rules=rule_set,
        strategies=seated,
        settings=settings,
        arguments=[chosen.name, *(each.label for each in seated), *rule_flags(rule_set), *options],
    )
