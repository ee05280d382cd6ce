"""The skilled table of a comparison: `master`, or a copy trained for each set of rules."""

from dataclasses import replace

from vandsim.api.lineup import line_up, loader_for
from vandsim.reports.compare import SKILLED
from vandsim.sim.games.registry import find_game
from vandsim.sim.players.loading import Loader
from vandsim.sim.players.player import MISTAKES, Player
from vandsim.sim.players.trained import ENDING, MASTER
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import RunSettings
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies.compare import Comparison, run_skilled
from vandsim.sim.studies.train.study import Plan, Training
from vandsim.sim.text.errors import RunError
from vandsim.sim.text.files import write_atomically

SKILLED_MISTAKES = 0.1
"""Enough for skill to be measured, and few enough for the games to be those of skilled players."""
LEARNER = "learner"
LEARNING_PART, MOST_LEARNING_GAMES = 5, 1_000_000
"""Each training is on one such part of the games that the casual line-up plays at a table."""


def play_skilled(
    runner: Runner,
    run: RunSettings,
    casual: Comparison,
    deals: int,
    learn: bool,
    has_size: bool,
) -> StudyOutput:
    """Play the comparison `casual` again with skilled players. It has played so many `deals`."""
    base, games = casual.base, deals * casual.base.games_per_deal
    game, tables = find_game(base.rules.game), [match.rules for match in casual.matches]
    loader = loader_for(game)
    players, learnt_from = [loader.load(MASTER)], 0
    if learn:
        start, players = players[0], []
        budget = max(min(games // LEARNING_PART, MOST_LEARNING_GAMES), 1)
        for number, rules in enumerate(tables):
            runner.progress.note(f"Training for rule set {number + 1} of {len(tables)}.")
            state = run.folder and run.folder / "checkpoint" / f"training-{number}.json"
            plan = Plan(loader=loader, rules=rules, start=start, games=budget)
            training = Training(runner, run, plan, state)
            training.run(with_curve=False)
            if runner.interrupted:
                return StudyOutput({})
            players.append(_learner(training, loader, run, number))
            learnt_from = training.games
    line_ups = [
        line_up(game, [each, each.with_parameters({MISTAKES: SKILLED_MISTAKES})], len(base.players))
        for each in players
    ]
    task = Comparison(tables, line_ups[0], base.seed, base.fixed_seats, line_ups if learn else ())
    counts = run_skilled(runner, task, games, was_asked_for=has_size)
    if not counts.deals:
        return StudyOutput({})
    described = [[player.to_json() for player in each] for each in line_ups]
    findings = {"line_ups": described, "training_games": learnt_from}
    return StudyOutput({SKILLED: counts}, {SKILLED: findings})


def _learner(training: Training, loader: Loader, run: RunSettings, table: int) -> Player:
    """A saved run keeps its file, so that its games can be replayed."""
    if run.folder is None:
        return training.player(LEARNER)
    file = run.folder / f"{LEARNER}-{table}{ENDING}"
    try:
        write_atomically(file, training.network().to_bytes())
    except OSError as error:
        raise RunError(f"Could not save {file}: {error.strerror or error}.") from None
    return replace(loader.from_trained(str(file)), label=LEARNER)
