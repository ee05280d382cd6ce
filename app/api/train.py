"""Teaching the network a table's rules, or an opponent."""

import base64
import os
from collections.abc import Sequence
from filecmp import cmp
from pathlib import Path
from typing import Unpack

from vandsim.api._inputs import Amount, check_inputs_survive, read_folder, read_games, read_rules
from vandsim.api._keywords import StudyKeywords, takes
from vandsim.api._run import UnsavedError, perform, read_settings, resumed_identity
from vandsim.api._seating import choose_aim
from vandsim.api.lineup import StrategyLike, load_players, loader_for
from vandsim.reports.train import TRAINED_FILE, TrainingResult
from vandsim.sim.games.registry import find_game
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.loading import Loader
from vandsim.sim.players.player import Player
from vandsim.sim.players.trained import ENDING, MASTER
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import RunSettings
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies.train.study import Plan, Training
from vandsim.sim.studies.train.trainer import untrained
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import check_new_file, write_atomically
from vandsim.sim.text.numbers import read_amount
from vandsim.sim.text.spelling import match, shown

SCRATCH = "scratch"
DEFAULT_MINUTES, MOST_MINUTES = 3, 7 * 24 * 60


@takes(StudyKeywords)
def train(
    game: str,
    *,
    start: str | os.PathLike[str] = MASTER,
    against: Sequence[StrategyLike] | StrategyLike = (),
    players: int | None = None,
    aim: str | None = None,
    games: Amount | None = None,
    minutes: Amount | None = None,
    **shared: Unpack[StudyKeywords],
) -> TrainingResult:
    """Train a player by letting it play, and confirm its gain on fresh deals.

    Args:
        game: "vandtia" or "vandatta".
        start: "master", "scratch" to start from nothing, or a file from an earlier training.
        against: Learn to beat just these. By default it meets itself and a mixed field.
        players: The table size. By default what the rule file says, or else two.
        aim: "win" or "not-last", which is what to learn and measure. By default it is "not-last"
            if three or more play until one is left.
        games: How many to learn from. With a seed, this makes the training repeatable.
        minutes: Instead of `games`: about how long to train. Three by default.
        out: A folder for the trained file, the run and its report. Or the name of a ".npz" file,
            and the folder is made beside it. Without one, the result's `save` writes them later.

    Raises:
        InputError: Something given cannot be used. Nothing has been played or written.
        RunError: The run failed; a `StrategyError` if a strategy was at fault.
        Interrupted: Ctrl-C was pressed. Its `result` holds the player as it was by then.
    """
    chosen, out = find_game(game), shared["out"]
    if games is not None and minutes is not None:
        raise InputError("Give --games or --minutes, not both.")
    if shared["scheduler"] is not None:
        raise InputError("Training runs on this machine: leave out --scheduler.")
    file = read_folder(out) if out and str(out).lower().endswith(ENDING) else None
    run = read_settings(shared | {"out": file.with_name(f"{file.stem}-training") if file else out})
    loader, rules = loader_for(chosen, debug=run.debug), read_rules(chosen, players, shared)
    goal = choose_aim(rules, aim, resumed_identity(run))
    first = _starting_player(loader, os.fspath(start), run.seed)
    plan = Plan(
        loader=loader,
        rules=rules,
        asked_aim=goal.name,
        start=first,
        is_beginner=first.name == SCRATCH,
        against=load_players(chosen, against, debug=run.debug),
        games=None if games is None else read_games(games),
        minutes=0
        if games is not None
        else _read_minutes(DEFAULT_MINUTES if minutes is None else minutes),
    )
    if file:
        check_inputs_survive(file, [first, *plan.against], [file])
        _check_replaceable(file, run)
    options = {
        "from": first.label,
        "against": [each.label for each in plan.against],
        "players": rules.players,
    }

    def play(runner: Runner) -> StudyOutput:
        state_file = run.folder and run.folder / "checkpoint" / "training.json"
        training = Training(runner, run, plan, state_file)
        training.run()
        trained = training.player(TRAINED_FILE)
        counts = {f"curve_{steps}": each for steps, each in training.progress.curve.items()}
        findings = {
            "games": training.games,
            "network": base64.b64encode(training.network().to_bytes()).decode(),
            "file": file and str(file.absolute()),
        }
        return StudyOutput(counts | {"confirmation": training.confirm(trained)}, findings)

    result = perform(
        run,
        TrainingResult,
        play,
        rules=plan.rules,
        strategies=[first, *plan.opponents],
        settings={"against": bool(plan.against), "aim": goal.name},
        arguments=[chosen.name, *flags(options), *goal.flags, *rule_flags(rules)],
    )
    if file:
        try:
            write_atomically(file, result.trained_file())
        except OSError as error:
            raise UnsavedError(f"Could not save {file}: {error.strerror}.", result) from None
    return result


def _check_replaceable(file: Path, run: RunSettings) -> None:
    """Without --force, the only file to be replaced is one that the resumed run itself wrote."""
    own = run.folder / TRAINED_FILE if run.resume and run.folder else None
    is_own = own is not None and own.is_file() and file.is_file() and cmp(own, file, shallow=False)
    if file.is_file() and not (is_own or run.force):
        whose = ", and is not this training's own result" * run.resume
        raise InputError(
            f"{file} exists already{whose}. To train on from it, give --from {file} and another "
            "--out. To replace it, add --force."
        )
    check_new_file(file, example=TRAINED_FILE, force=is_own or run.force)


def _starting_player(loader: Loader, start: str, seed: int) -> Player:
    features = loader.game.mechanics.features
    if features is None:
        raise InputError(f"{loader.game.title} has no network to train.")
    if match(start, [SCRATCH]):
        return loader.from_network(SCRATCH, untrained(loader.game.name, features.size, seed))
    if not (match(start, [MASTER]) or start.lower().endswith(ENDING)):
        raise InputError(
            f"Training cannot start from {shown(start)}. Give {MASTER}, {SCRATCH}, or a "
            f"{ENDING} file from an earlier training."
        )
    return loader.load(start)


def _read_minutes(given: Amount) -> float:
    minutes = read_amount(given)
    if minutes is None or not 0 < minutes <= MOST_MINUTES:
        raise InputError(
            f"The minutes must be above 0 and at most {MOST_MINUTES:,}, not {shown(given)}."
        )
    return float(minutes)
