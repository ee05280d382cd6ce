"""The best swap for every starting hand of Vändtia."""

from collections.abc import Sequence
from typing import Unpack

from vandsim.api._advice import seat, table_flags
from vandsim.api._inputs import Amount, read_games
from vandsim.api._keywords import StudyKeywords, takes
from vandsim.api._run import perform, read_settings
from vandsim.api.keep import read_swap_rules
from vandsim.api.lineup import StrategyLike
from vandsim.reports.keep_chart import KeepChartResult
from vandsim.reports.wording import duration, roughly
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.swaps import GAME_NAME
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies.keep_chart.hands import Hands, how_many
from vandsim.sim.studies.keep_chart.study import ChartStudy, games_needed
from vandsim.sim.studies.race import WIN, read_aim
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError

GAMES_PER_SWAP = 2000
MOST_SWAPS = 1_000_000
LONGEST_UNASKED = 6 * 3600
"""Seconds. A chart that would take longer is made only if its number of games was given."""
INSTEAD = "`vandsim keep` answers for one hand at a time"


@takes(StudyKeywords)
def keep_chart(
    *,
    players: int | None = None,
    aim: str = WIN,
    play_as: StrategyLike | None = None,
    against: Sequence[StrategyLike] | StrategyLike = (),
    games: Amount | None = None,
    **shared: Unpack[StudyKeywords],
) -> KeepChartResult:
    """Find the best swap for every starting hand of Vändtia. This takes minutes.

    Args:
        games: How many to play in all. By default 2,000 for each swap: 413M with standard rules.
        out: A folder for the table, the cheat sheet, the look-up page and the report. It can
            then be given as any strategy's swap, as in "lowest:swap=results/chart".

    The other arguments, and the exceptions, are those of `keep`.
    """
    aim, asked = read_aim(aim), None if games is None else read_games(games)
    run = read_settings(shared)
    seated = seat(find_game(GAME_NAME), play_as, against, players, run=run)
    rule_set = read_swap_rules(len(seated), shared)
    hands, swaps = how_many(rule_set)
    if swaps > MOST_SWAPS:
        raise InputError(
            f"These rules are too large to chart: their {hands:,} hands have {swaps:,} swaps, and "
            f"the limit is {MOST_SWAPS:,}. {INSTEAD}."
        )
    budget = asked or GAMES_PER_SWAP * swaps

    def play(runner: Runner) -> StudyOutput:
        def tell_time(speed: float) -> None:
            sentence = _forecast(hands, games_needed(budget, hands), speed, asked)
            unsaved = " Without --out, only its summary is shown." if run.folder is None else ""
            runner.progress.note(sentence + unsaved)

        match = Match(rule_set, seated, run.seed)
        study = ChartStudy(runner, match, aim, Hands(rule_set), tell_time)
        study.run(budget)
        return StudyOutput(study.counts, study.findings)

    return perform(
        run,
        KeepChartResult,
        play,
        rules=rule_set,
        strategies=seated,
        settings={"aim": aim},
        arguments=[*table_flags(rule_set, seated, aim), *flags({"games": budget})],
    )


def _forecast(hands: int, games: int, speed: float, asked: int | None) -> str:
    size = f"{roughly(games)} games, which will take about {duration(games / speed)}"
    if games / speed > LONGEST_UNASKED and games != asked:
        raise InputError(
            f"This chart is too large: it needs {size}. {INSTEAD}. To make the chart all the "
            f"same, add --games {games}."
        )
    return f"Charting {hands:,} hands with {size}."
