"""Ranking strategies by letting each meet all the others."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from vandsim.api._forecast import Forecast, is_slow
from vandsim.api._inputs import Amount, Size, read_rules, read_size
from vandsim.api._keywords import StudyKeywords, takes
from vandsim.api._run import perform, read_settings, resumed_identity
from vandsim.api.lineup import StrategyLike, line_up, load_players
from vandsim.reports.tournament import TournamentResult
from vandsim.sim.engine.counts import Counts
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.games.registry import Game, find_game
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.player import Player
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import RunSettings, check_games
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies import tournament as study
from vandsim.sim.studies.simulate import deals_after_pilot, pilot_deals, pilot_seed, variance
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError
from vandsim.strategies import built_in

MAX_STRATEGIES = 30
DEFAULT_PAIR_GAMES = 100_000
DEFAULT_SLOW_HANDS = 10_000
"""For all the slow strategies together, at two seats. A hand takes longer at a larger table."""
DEFAULT_NETWORK_HANDS = 100_000
DEFAULT_LOOK_AHEAD_HANDS = {"vandtia": 3000, "vandatta": 400}
"""The same for those that have a network, and for those that also search with it."""
TOO_SLOW = "grandmaster"
"""It takes part only if it is named, since it would leave everybody few deals."""
FEWEST_DEALS = 20
SLOW_PILOT_DEALS = 100


@takes(StudyKeywords)
def tournament(
    game: str,
    strategies: Sequence[StrategyLike] = (),
    *,
    players: int | None = None,
    games: Amount | None = None,
    precision: Amount | None = None,
    **shared: Unpack[StudyKeywords],
) -> TournamentResult:
    """Let each strategy meet all the others on the same deals, and rank them.

    Args:
        game: "vandtia" or "vandatta".
        strategies: By default the built-in ones but `grandmaster`. A single strategy joins those.
        players: The table size. Two by default.
        games: In all. By default 100,000 for each pair, or fewer if anyone searches by play-outs
            or has a network.
        precision: Instead of `games`: enough for the ranking within this many percentage points.

    Raises:
        InputError: Something given cannot be used. Nothing has been played or written.
        RunError: The run failed; a `StrategyError` if a strategy was at fault.
        Interrupted: Ctrl-C was pressed. Its `result` holds the deals that all had finished.
    """
    chosen = find_game(game)
    size = read_size(games, precision)
    run = read_settings(shared)
    seats = len(line_up(chosen, chosen.reference, MIN_SEATS if players is None else players))
    entrants = _entrants(chosen, strategies, run)
    rule_set = read_rules(chosen, seats, shared)
    task = study.Tournament(rule_set, tuple(entrants), run.seed)
    if size == Size(None, None):
        size = Size(_default_deals(task) * task.games_per_deal, None)
    options = [*rule_flags(rule_set), *flags({"players": seats} | size._asdict())]
    return perform(
        run,
        TournamentResult,
        lambda runner: StudyOutput({"games": _play(runner, task, _deals(runner, task, size))}),
        rules=rule_set,
        strategies=entrants,
        settings={},
        arguments=[chosen.name, *(each.label for each in entrants), *options],
    )


def _entrants(game: Game, strategies: Sequence[StrategyLike], run: RunSettings) -> list[Player]:
    """A run that is resumed is not joined by the strategies that were built in after it began."""
    entrants = load_players(game, strategies, debug=run.debug)
    if len(entrants) < 2:
        stored = [each["label"] for each in resumed_identity(run).get("strategies", ())]
        names = [name for name in built_in(game.name) if not stored or name in stored]
        names = [name for name in names if not entrants or entrants[0].label != name]
        entrants += load_players(game, [name for name in names if name != TOO_SLOW])
    if len(entrants) > MAX_STRATEGIES:
        raise InputError(f"Too many strategies: the limit for a tournament is {MAX_STRATEGIES}.")
    label, times = Counter(each.label for each in entrants).most_common(1)[0]
    if times > 1:
        raise InputError(
            f"Two strategies are called {label}. Name each once, and set the table size with "
            "--players."
        )
    return entrants


def _default_deals(task: study.Tournament) -> int:
    schedule, networks = task.schedule, [each for each in task.players if each.has_network]
    slow = sum(map(is_slow, task.players))
    budgets = [
        (DEFAULT_SLOW_HANDS, slow),
        (DEFAULT_NETWORK_HANDS, len(networks)),
        (DEFAULT_LOOK_AHEAD_HANDS.get(task.rules.game, 0), sum(each.searches for each in networks)),
    ]
    limits = [
        max(hands * MIN_SEATS // schedule.seats // (sharing * schedule.hands), FEWEST_DEALS)
        for hands, sharing in budgets
        if sharing
    ]
    return min([math.ceil(DEFAULT_PAIR_GAMES / schedule.pair_games), *limits])


def _deals(runner: Runner, task: study.Tournament, size: Size) -> int:
    if size.precision is None:
        return -(-(size.games or 0) // task.games_per_deal)
    deals, slow = pilot_deals(size.precision), any(map(is_slow, task.players))
    trial = replace(task, seed=pilot_seed(task.seed))
    sample = range(min(deals, SLOW_PILOT_DEALS) if slow else deals)
    pilot = runner.sweep(trial, sample, "Sizing the run")
    if runner.interrupted:
        return 0
    spread = variance(pilot, "wins", SHARE * task.schedule.hands)
    return deals_after_pilot(size.precision, spread, pilot.deals)


def _play(runner: Runner, task: study.Tournament, deals: int) -> Counts:
    games, slow = deals * task.games_per_deal, any(map(is_slow, task.players))
    check_games(games)
    forecast = Forecast(runner, games, task.games_per_deal, slow=slow)
    return study.run(runner, task, deals, forecast, slow=slow)
