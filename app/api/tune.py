"""Fitting a strategy's parameters to some rules and opponents."""

import importlib.metadata
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from vandsim.api._forecast import Forecast
from vandsim.api._inputs import Amount, check_inputs_survive, read_folder, read_games, read_rules
from vandsim.api._keywords import Folder, StudyKeywords, takes
from vandsim.api._run import UnsavedError, perform, read_settings, resumed_identity
from vandsim.api._seating import choose_aim, usual_strategies
from vandsim.api.lineup import StrategyLike, load_players
from vandsim.reports.tune import TUNED_FILE, TuningResult, tuned_file
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.player import Player
from vandsim.sim.players.tuned import file_label, seen_from
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies import StudyOutput, is_slow
from vandsim.sim.studies.tune import study as tuning
from vandsim.sim.studies.tune.search import choose_parameters
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import write_atomically


@takes(StudyKeywords)
def tune(
    game: str,
    strategy: StrategyLike,
    *,
    against: Sequence[StrategyLike] | StrategyLike = (),
    parameters: Sequence[str] | str = (),
    players: int | None = None,
    aim: str | None = None,
    games: Amount | None = None,
    **shared: Unpack[StudyKeywords],
) -> TuningResult:
    """Search for the parameters with which a strategy does best, and confirm them on fresh deals.

    Args:
        game: "vandtia" or "vandatta".
        strategy: The one to tune. The search starts from the parameters that it is given.
        against: Its opponents, met equally often. By default those of the rule file's level, or
            else the game's reference strategy.
        parameters: The names of those to tune. By default all that it declares, but "playouts".
        players: The table size. By default what the rule file says, or else two.
        aim: "win" or "not-last", which is what to be best at. By default it is "not-last" if three
            or more play until one is left.
        games: The whole budget. Ten million by default, or 50,000 if anyone searches by play-outs.
        out: A ".toml" file for the tuned strategy, or a folder for it, the run and its report.

    Raises:
        InputError: Something given cannot be used. Nothing has been played or written.
        RunError: The run failed; a `StrategyError` if a strategy was at fault.
        Interrupted: Ctrl-C was pressed. Its `result` holds the parameters reached so far.
    """
    chosen = find_game(game)
    out = shared["out"]
    file = read_folder(out) if out and names_a_file(out) else None
    if file and shared["resume"]:
        raise InputError("Only a run saved in a folder can be resumed, not one with a .toml --out.")
    run = read_settings(shared | {"out": None if file else out})
    rule_set = read_rules(chosen, players, shared)
    goal = choose_aim(rule_set, aim, resumed_identity(run))
    (player,) = goal.given_to(load_players(chosen, [strategy], debug=run.debug))
    others = against or usual_strategies(chosen, rule_set)
    opponents = goal.given_to(load_players(chosen, others, debug=run.debug))
    named = _names(parameters)
    tuned = choose_parameters(player, named)
    slow = any(map(is_slow, (player, *opponents)))
    usual = tuning.USUAL_SLOW_GAMES if slow else tuning.USUAL_GAMES
    budget = usual if games is None else read_games(games)
    sizes = tuning.plan(budget, len(tuned), len(opponents), rule_set.players)
    if file and not file_label(player):
        raise InputError(
            f"A .toml file cannot name {player.label}: it can hold only built-in strategies and "
            ".py files."
        )
    if file:  # It may be the strategy's own file, to carry on from where that was tuned to.
        check_inputs_survive(file, [shared["rules"], *opponents], [file])
        check_writable(file, force=run.force)
    elif run.folder:
        inputs = [shared["rules"], player, *opponents]
        check_inputs_survive(run.folder, inputs, [run.folder / TUNED_FILE])

    def play(runner: Runner) -> StudyOutput | None:
        forecast = Forecast(runner, budget, sizes.games_per_deal, slow=slow)
        found = tuning.run(
            runner,
            rule_set,
            player,
            opponents,
            tuned=tuned,
            sizes=sizes,
            seed=run.seed,
            aim=goal.name,
            after_generation=forecast,
        )
        return _output(found, player, run.folder) if found.generations else None

    options = {
        "against": [each.label for each in opponents],
        "parameter": named,
        "players": rule_set.players,
        "games": budget,
    }
    result = perform(
        run,
        TuningResult,
        play,
        rules=rule_set,
        strategies=[player, *opponents],
        settings={"parameters": [parameter.name for parameter in tuned], "aim": goal.name},
        arguments=[chosen.name, player.label, *flags(options), *goal.flags, *rule_flags(rule_set)],
        libraries={"cma": importlib.metadata.version("cma")},
    )
    if file:
        write_tuned(result, file, force=run.force)
    return result


def _names(parameters: Sequence[str] | str) -> list[str]:
    texts = [parameters] if isinstance(parameters, str) else parameters
    return [name for text in texts for name in str(text).replace(",", " ").split()]


def _output(found: tuning.SearchResult, player: Player, folder: Path | None) -> StudyOutput:
    counts = {f"generation_{number}": each for number, each in enumerate(found.generations, 1)}
    label = file_label(player)
    findings = {
        "strategy": label,
        "strategy_from_folder": seen_from(folder, label) if folder and label else None,
        "tuned": player.with_parameters(found.parameters).to_json(),
        "parameters": found.parameters,
        "cma_version": importlib.metadata.version("cma"),
        "centres": found.centres,
        "idle": [name for name in player.chances if not player.parameters[name]],
    }
    return StudyOutput(counts | {"confirmation": found.confirmation}, findings)


def names_a_file(out: Folder | None) -> bool:
    return str(out).lower().endswith(".toml")


def check_writable(file: Path, *, force: bool) -> None:
    """Before the run. Nothing is left behind, and missing folders are made only afterwards."""
    try:
        if file.is_dir():
            raise InputError(f"{file} is a folder. Choose another name for the tuned strategy.")
        if file.exists() and not force:
            raise InputError(f"{file} exists. Add --force to replace it, or choose another name.")
        nearest = next(folder for folder in file.absolute().parents if folder.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise InputError(f"Cannot write to {file}: {error.strerror or error}.") from None


def write_tuned(result: TuningResult, file: Path, *, force: bool) -> None:
    try:
        check_writable(file, force=force)
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, tuned_file(result, file.parent))
    except InputError as error:
        raise UnsavedError(str(error), result) from None
    except OSError as error:
        raise UnsavedError(f"Could not save {file}: {error.strerror or error}.", result) from None
