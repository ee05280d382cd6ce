"""The two tables that play a comparison when no strategies are named: casual and skilled."""

from collections.abc import Sequence
from dataclasses import replace

from vandsim.sim.options.levels import CASUAL, SKILLED
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.loading import Loader
from vandsim.sim.players.player import MISTAKES, Player
from vandsim.sim.players.trained import ENDING
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import RunSettings
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies.compare.comparison import Comparison
from vandsim.sim.studies.train.study import Plan, Training
from vandsim.sim.text.errors import RunError
from vandsim.sim.text.files import write_atomically

WEAKER_MISTAKES = {CASUAL: 0.25, SKILLED: 0.15}
"""Each level meets a copy of itself that slips so often, against which skill is measured."""

USUAL_GAMES, TURN_BUDGET = 40_000, 16_000_000
"""The skilled table plays so many games, unless all rule sets together would take more turns."""
PILOT_GAMES, FEWEST_GAMES = 20, 100
SKILLED_PART = 100
"""Where a size was asked for, the skilled table plays at least one such part of the games."""
LEARNER = "learner"
MOST_LEARNING_GAMES = 1_000_000


def stronger_and_weaker(strategy: str, level: str) -> list[str]:
    """The two strategies that share the table of a level, at which `strategy` is the stronger."""
    return [strategy, f"{strategy}:{MISTAKES}={WEAKER_MISTAKES[level]}"]


def with_line_ups(casual: Comparison, line_ups: Sequence[Sequence[Player]]) -> Comparison:
    """The same comparison for other players: one line-up, or else one for each set of rules."""
    base, rule_sets = casual.base, [match.rules for match in casual.matches]
    each_its_own = line_ups if len(line_ups) > 1 else ()
    return Comparison(rule_sets, line_ups[0], base.seed, base.fixed_seats, each_its_own, casual.aim)


def play_skilled(
    runner: Runner,
    casual: Comparison,
    line_ups: Sequence[Sequence[Player]],
    games: int,
    *,
    was_asked_for: bool,
    training_games: int = 0,
) -> StudyOutput:
    """Play the comparison `casual` again, for at most the `games` that it played."""
    base, task = casual.base, with_line_ups(casual, line_ups)
    if games > FEWEST_GAMES:
        pilot = task.pilot(
            runner, -(-PILOT_GAMES // base.games_per_deal), "Sizing the skilled table"
        )
        if runner.interrupted:
            return StudyOutput({})
        affordable = int(TURN_BUDGET / task.turns_a_game(pilot))
        affordable -= affordable % 10 ** (len(str(affordable)) - 1)  # a round number
        usual = affordable if was_asked_for else min(affordable, USUAL_GAMES)
        games = min(games, max(usual, FEWEST_GAMES, games // SKILLED_PART * was_asked_for))
    counts = task.sweep(runner, games, "Playing the skilled table")
    if not counts.deals:
        return StudyOutput({})
    described = [[player.to_json() for player in each] for each in line_ups]
    findings = {"line_ups": described, "training_games": training_games}
    return StudyOutput({SKILLED: counts}, {SKILLED: findings})


def trained_line_ups(
    runner: Runner,
    run: RunSettings,
    loader: Loader,
    rule_sets: Sequence[RuleSet],
    line_up: Sequence[Player],
    games: int,
    aim: str | None,
) -> tuple[list[list[Player]], int]:
    """`line_up` as it plays after training on about `games` under each set of rules.

    `aim` is None to follow each set of rules. Also returns the games that each training took.
    After Ctrl-C there are too few line-ups.
    """
    line_ups, played, budget = [], 0, min(games, MOST_LEARNING_GAMES)
    start = line_up[0].with_parameters({MISTAKES: 0})
    for number, rules in enumerate(rule_sets):
        runner.progress.note(f"Training for rule set {number + 1} of {len(rule_sets)}.")
        state = run.folder and run.folder / "checkpoint" / f"training-{number}.json"
        plan = Plan(loader=loader, rules=rules, start=start, games=budget, asked_aim=aim)
        training = Training(runner, run, plan, state)
        training.run(with_curve=False)
        if runner.interrupted:
            break
        learner, played = _learner(training, loader, run, number), training.games
        slips = [{MISTAKES: each.parameters[MISTAKES]} for each in line_up]
        line_ups.append([learner.with_parameters(each) for each in slips])
    return line_ups, played


def _learner(training: Training, loader: Loader, run: RunSettings, number: int) -> Player:
    """A saved run keeps its file, so that its games can be replayed."""
    if run.folder is None:
        return training.player(LEARNER)
    file = run.folder / f"{LEARNER}-{number}{ENDING}"
    try:
        write_atomically(file, training.network().to_bytes())
    except OSError as error:
        raise RunError(f"Could not save {file}: {error.strerror or error}.") from None
    return replace(loader.from_trained(str(file)), label=LEARNER)
