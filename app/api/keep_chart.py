"""The best swap for every starting hand of Vändtia."""

import re
from collections.abc import Sequence
from numbers import Integral
from typing import Any, Unpack

from vandsim.api._advice import seat, table_flags
from vandsim.api._inputs import Amount, read_games
from vandsim.api._keywords import StudyKeywords, takes
from vandsim.api._run import perform, read_settings
from vandsim.api.keep import read_swap_rules
from vandsim.api.lineup import StrategyLike
from vandsim.reports.keep_chart import KeepChartResult
from vandsim.reports.layout.wording import duration, roughly
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.swaps import GAME_NAME
from vandsim.sim.options.aims import WIN, read_aim
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies.keep_chart.hands import Hands, how_many
from vandsim.sim.studies.keep_chart.pooled import PooledStudy
from vandsim.sim.studies.keep_chart.study import ChartStudy, games_needed
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import shown

GAMES_PER_SWAP = 2000
NETWORK_GAMES, NETWORK_SEATS = 3_000_000, 12_000_000
"""Where a network plays, a run has by default at most so many games, and seats at their tables."""
MOST_SWAPS = 1_000_000
LONGEST_UNASKED = 6 * 3600
"""Seconds. A chart that would take longer is made only if its number of games was given."""
INSTEAD = "`vandsim keep` answers for one hand at a time"


@takes(StudyKeywords)
def keep_chart(
    *,
    players: int | str | Sequence[int] | None = None,
    aim: str = WIN,
    play_as: StrategyLike | None = None,
    against: Sequence[StrategyLike] | StrategyLike = (),
    games: Amount | None = None,
    **shared: Unpack[StudyKeywords],
) -> KeepChartResult:
    """Find the best swap for every starting hand of Vändtia. This takes minutes.

    Args:
        players: A table size, or several to put on one page, as "2-5" or [2, 4].
        games: How many to play in all, shared equally among the table sizes. By default as many
            as `master` plays in under ten minutes on two cores. Where no network plays, it is
            2,000 for each swap: 413M a table size with standard rules.
        out: A folder for the table, the cheat sheet, the look-up page and the report. It can
            then be given as any strategy's swap, as in "lowest:swap=results/chart".

    The other arguments, and the exceptions, are those of `keep`.
    """
    aim, asked = read_aim(aim), None if games is None else read_games(games)
    run = read_settings(shared)
    game = find_game(GAME_NAME)
    tables = [seat(game, play_as, against, size, run=run) for size in _read_sizes(players)]
    matches = [Match(read_swap_rules(len(each), shared), each, run.seed) for each in tables]
    seated, rule_set, sizes = tables[0], matches[0].rules, [len(each) for each in tables]
    hands, swaps = how_many(matches[-1].rules)  # the largest table may have a deck more
    if swaps > MOST_SWAPS:
        raise InputError(
            f"These rules are too large to chart: their {hands:,} hands have {swaps:,} swaps, and "
            f"the limit is {MOST_SWAPS:,}. {INSTEAD}."
        )
    is_pooled = any(player.has_network for player in seated)
    affordable = min(NETWORK_GAMES // len(sizes), NETWORK_SEATS // sum(sizes))
    budget = asked or (affordable if is_pooled else GAMES_PER_SWAP * swaps) * len(sizes)
    each = max(budget // len(sizes), 1)

    def play(runner: Runner) -> StudyOutput:
        def tell_time(speed: float) -> None:
            if len(studies) == 1:
                needed = max(budget, games_needed(each, hands) * len(sizes))
                unsaved = " Without --out, only its summary is shown." if run.folder is None else ""
                runner.progress.note(_forecast(hands, needed, speed, asked) + unsaved)

        plan = PooledStudy if is_pooled else ChartStudy
        studies: list[ChartStudy] = []
        for match in matches:
            if studies:
                runner.progress.note(f"Going on to {match.rules.players} players.")
            studies.append(study := plan(runner, match, aim, Hands(match.rules), tell_time))
            study.run(each)
            if runner.interrupted:
                break
        return _joined(studies) if len(sizes) > 1 else StudyOutput(study.counts, study.findings)

    arguments = table_flags(rule_set, seated, aim)
    arguments[arguments.index("--players") + 1] = ",".join(map(str, sizes))
    return perform(
        run,
        KeepChartResult,
        play,
        rules=rule_set,
        strategies=seated,
        settings={"aim": aim} | ({"players": sizes} if len(sizes) > 1 else {}),
        arguments=[*arguments, *flags({"games": budget})],
    )


def _read_sizes(players: object) -> list[Any]:
    """In rising order. Each is checked when its table is seated."""
    if players is None or isinstance(players, Integral):
        return [players]
    text = (
        ",".join(map(str, players)) if isinstance(players, list | tuple | range) else str(players)
    )
    sizes: set[int] = set()
    for part in re.split("[,;]", text):
        ends = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:[-–]\s*([0-9]{1,3})\s*)?", part)
        if not ends or int(ends[1]) > int(ends[2] or ends[1]):
            raise InputError(
                f"players takes a table size such as 3, or several such as 2-5 or 2,4, not "
                f"{shown(players)}."
            )
        sizes.update(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
    return sorted(sizes)


def _joined(studies: Sequence[ChartStudy]) -> StudyOutput:
    """Each study's counts, findings and rules, under its table size."""
    by_size = {str(study.match.rules.players): study for study in studies}
    return StudyOutput(
        {
            f"{size}/{name}": x
            for size, study in by_size.items()
            for name, x in study.counts.items()
        },
        {size: x.findings | {"rules": x.match.rules.to_json()} for size, x in by_size.items()},
    )


def _forecast(hands: int, games: int, speed: float, asked: int | None) -> str:
    size = f"{roughly(games)} games, which will take about {duration(games / speed)}"
    if games / speed > LONGEST_UNASKED and games != asked:
        raise InputError(
            f"This chart is too large: it needs {size}. {INSTEAD}. To make the chart all the "
            f"same, add --games {games}."
        )
    return f"Charting {hands:,} hands with {size}."
