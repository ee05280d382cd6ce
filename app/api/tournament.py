"""Ranking strategies by letting each meet all the others."""

from collections import Counter
from collections.abc import Sequence
from typing import Unpack

from vandsim.api._forecast import Forecast
from vandsim.api._inputs import Amount, read_rules, read_size
from vandsim.api._keywords import StudyKeywords, takes
from vandsim.api._run import perform, read_settings, resumed_identity
from vandsim.api._seating import Identity, built_in_labels, choose_aim
from vandsim.api.lineup import StrategyLike, load_players
from vandsim.reports.tournament import TournamentResult
from vandsim.sim.games.registry import Game, find_game
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.player import Player
from vandsim.sim.running.runner import Runner
from vandsim.sim.running.settings import check_games
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies import tournament as study
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError
from vandsim.strategies import built_in

MAX_STRATEGIES = 30
TOO_SLOW = "grandmaster"
"""It takes part only if it is named, since it would leave everybody few deals."""


@takes(StudyKeywords)
def tournament(
    game: str,
    strategies: Sequence[StrategyLike] = (),
    *,
    players: int | None = None,
    aim: str | None = None,
    games: Amount | None = None,
    precision: Amount | None = None,
    **shared: Unpack[StudyKeywords],
) -> TournamentResult:
    """Let each strategy meet all the others on the same deals, and rank them.

    Args:
        game: "vandtia" or "vandatta".
        strategies: By default the built-in ones but `grandmaster`. A single strategy joins those.
        players: The table size. By default what the rule file says, or else two.
        aim: "win" or "not-last", which is played for and ranked by. By default it is "not-last" if
            three or more play until one is left.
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
    resumed, rule_set = resumed_identity(run), read_rules(chosen, players, shared)
    goal = choose_aim(rule_set, aim, resumed)
    entrants = goal.given_to(_entrants(chosen, strategies, resumed, debug=run.debug))
    usual = study.measures_for(goal.name, rule_set.players)
    measures = resumed.get("settings", {}).get("measures", usual)
    task = study.Tournament(rule_set, tuple(entrants), run.seed, goal.name, measures)
    for table in task.schedule.tables:  # refuses the head starts that cannot be dealt
        rule_set.with_head_starts(entrants[one].head_start for one in table)
    size = size if any(size) else size._replace(games=study.usual_games(task))

    def play(runner: Runner) -> StudyOutput:
        deals = -(-(size.games or 0) // task.games_per_deal)
        if size.precision:
            deals = study.deals_for_precision(runner, task, size.precision)
        check_games(total := deals * task.games_per_deal)
        forecast = Forecast(runner, total, task.games_per_deal, slow=task.is_slow)
        return StudyOutput({"games": study.run(runner, task, deals, forecast)})

    options = [*goal.flags, *flags({"players": rule_set.players} | size._asdict())]
    return perform(
        run,
        TournamentResult,
        play,
        rules=rule_set,
        strategies=entrants,
        settings={"aim": goal.name, "measures": measures},
        arguments=[chosen.name, *(e.label for e in entrants), *rule_flags(rule_set), *options],
    )


def _entrants(
    game: Game, strategies: Sequence[StrategyLike], resumed: Identity, *, debug: bool
) -> list[Player]:
    entrants = load_players(game, strategies, debug=debug)
    if len(entrants) < 2:
        labels = built_in_labels(resumed) or [
            name for name in built_in(game.name) if name != TOO_SLOW
        ]
        named = [each.label for each in entrants]
        entrants += load_players(game, [label for label in labels if label not in named])
    if len(entrants) > MAX_STRATEGIES:
        raise InputError(f"Too many strategies: the limit for a tournament is {MAX_STRATEGIES}.")
    label, times = Counter(each.label for each in entrants).most_common(1)[0]
    if times > 1:
        raise InputError(
            f"Two strategies are called {label}. Name each once, and set the table size with "
            "--players."
        )
    return entrants
