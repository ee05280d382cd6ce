"""What stands out in a run that played several tables: games to replay, and unfinished ones."""

from collections.abc import Mapping

from vandsim.reports.result import Result
from vandsim.reports.statistics.tally import TOO_MANY_UNFINISHED, Tally
from vandsim.reports.wording import small_share
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.text.commands import flags
from vandsim.sim.text.spelling import listed

MOST_NAMED = 6


def unfinished_warnings(tallies: Mapping[str, Tally]) -> list[str]:
    """One warning that names the tables with too many unfinished games, the worst first."""
    shares = {name: tally.unfinished / tally.games for name, tally in tallies.items()}
    where = [
        f"{small_share(share)} under {name!r}"
        for name, share in sorted(shares.items(), key=lambda pair: -pair[1])
        if share > TOO_MANY_UNFINISHED
    ]
    if not where:
        return []
    if len(where) > MOST_NAMED:
        where[MOST_NAMED - 1 :] = [f"over 1% under {len(where) - MOST_NAMED + 1} more"]
    return [
        f"Games were stopped unfinished, as happens when bots repeat themselves: {listed(where)}. "
        "Nobody wins those, and they count only up to the turn limit."
    ]


def notable_replays(result: Result, tallies: Mapping[str, Tally]) -> dict[str, list[str]]:
    """The longest game of all, and the first unfinished one at the table that has most of them.

    `tallies` go by the names of `result.describe_matches()`.
    """
    name = max(tallies, key=lambda each: tallies[each].counts.peaks["longest"][0])
    (purpose, number), *_ = tallies[name].notable_games().items()
    commands = _replay(result, name, purpose, number)
    name = max(tallies, key=lambda each: tallies[each].unfinished / tallies[each].games)
    if tallies[name].unfinished:
        *_, (purpose, number) = tallies[name].notable_games().items()
        commands |= _replay(result, name, purpose, number)
    return commands


def _replay(result: Result, table: str, purpose: str, number: int) -> dict[str, list[str]]:
    match = result.describe_matches()[table]
    run = [match.rules.game, *(each["label"] for each in match.strategies)]
    run += [
        *rule_flags(match.rules),
        *flags({"fixed_seats": match.fixed_seats, "seed": match.seed}),
    ]
    return result.replays({f"{purpose}, under {table!r}": number}, run, table)
