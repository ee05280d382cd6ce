"""The best swap for every starting hand of Vändtia."""

import re
from collections.abc import Sequence
from contextlib import suppress
from numbers import Integral
from typing import Any, Unpack

from vandsim.api._advice import Company, level_of, question_flags
from vandsim.api._inputs import Amount, read_games
from vandsim.api._keywords import StudyKeywords, takes
from vandsim.api._run import perform, read_settings
from vandsim.api.lineup import StrategyLike
from vandsim.reports.keep_chart import KeepChartResult
from vandsim.reports.runs.record import Record
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game
from vandsim.sim.games.vandtia.swaps import GAME_NAME, check_swap
from vandsim.sim.options.aims import aim_for
from vandsim.sim.running.settings import RunSettings
from vandsim.sim.studies import StudyOutput
from vandsim.sim.studies.keep_chart import study
from vandsim.sim.studies.keep_chart.hands import how_many
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.commands import flags
from vandsim.sim.text.errors import InputError, refusal
from vandsim.sim.text.language import _, format_number
from vandsim.sim.text.spelling import shown

MOST_SWAPS = 1_000_000


@takes(StudyKeywords)
def keep_chart(
    *,
    players: int | str | Sequence[int] | None = None,
    aim: str | None = None,
    level: str | None = None,
    play_as: StrategyLike | None = None,
    against: Sequence[StrategyLike] | StrategyLike = (),
    games: Amount | None = None,
    **shared: Unpack[StudyKeywords],
) -> KeepChartResult:
    """Find the best swap for every starting hand of Vändtia, in about a minute a table size.

    Args:
        players: A table size, or several to put on one page, as "2-5" or [2, 4]. By default the
            rule file's, or two.
        games: About how many to play in all, shared equally among the table sizes. A slow table,
            such as the skilled one, gets the smaller part of a size's share.
        out: A folder for the table, the cheat sheet, the look-up page and the report. It can
            then be given as any strategy's swap, as in "casual:swap=results/chart".

    The other arguments, and the exceptions, are those of `keep`.
    """
    asked, run = None if games is None else read_games(games), read_settings(shared)
    company, game = Company(aim, level, play_as, against).resuming(run), find_game(GAME_NAME)
    by_size = [
        company.read_rules(game, size, shared, described=MIN_SEATS) for size in _read_sizes(players)
    ]
    check_swap(by_size[0])
    hands, swaps = how_many(by_size[-1])  # the largest table may have a deck more
    if swaps > MOST_SWAPS:
        words = _(
            "These rules are too large to chart: their {hands} hands have {swaps} swaps, and the "
            "limit is {most}. Ask about one hand at a time."
        )
        numbers = {"hands": hands, "swaps": swaps, "most": MOST_SWAPS}
        raise refusal(
            words.format_map({name: format_number(each) for name, each in numbers.items()}),
            _("`{command}` does that.").format(command="vandsim keep"),
        )
    chosen = aim_for(by_size[-1], company.aim)  # between two players, the aims are the same
    seated = [company.seat(rules, chosen, debug=run.debug) for rules in by_size]
    sizes = {
        rules.players: {name: Match(rules, lineup, run.seed) for name, lineup in tables.items()}
        for rules, tables in zip(by_size, seated, strict=True)
    }
    arguments = question_flags(by_size[0], seated[0], chosen)
    arguments[arguments.index("--players") + 1] = ",".join(map(str, sizes))
    return perform(
        run,
        KeepChartResult,
        lambda runner: _finished(run, asked) or study.run(runner, sizes, chosen, asked),
        rules=by_size[0],
        strategies=[player for lineup in seated[0].values() for player in lineup],
        settings={"aim": chosen, "level": level_of(seated[0]), "players": list(sizes)},
        arguments=[*arguments, *flags({"games": asked})],
    )


def _finished(run: RunSettings, games: int | None) -> StudyOutput | None:
    """A whole chart that is resumed stays as it is, unless another number of games is asked for."""
    with suppress(InputError):  # resuming also mends a record that is missing or damaged
        if run.resume and run.folder and not run.force:
            saved = Record.read(run.folder)
            if not saved.partial and " ".join(flags({"games": games})) + " " in " ".join(
                saved.command
            ):
                return StudyOutput(saved.counts, saved.findings)
    return None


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
