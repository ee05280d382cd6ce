"""Spending the games of `design`: a search on deals of its own, and then fresh deals."""

from collections.abc import Sequence
from typing import Any

from vandsim.sim.running.checkpoint import fingerprint
from vandsim.sim.running.runner import Runner
from vandsim.sim.studies import StudyOutput, is_slow
from vandsim.sim.studies.compare.comparison import PILOT_GAMES, Comparison
from vandsim.sim.studies.design.evidence import Evidence, StoppedEarlyError
from vandsim.sim.studies.design.search import Search
from vandsim.sim.studies.design.space import Design, Space
from vandsim.sim.studies.design.wishes import Wishes

USUAL_SIZES = (100_000, 60_000, 40_000, 30_000, 20_000, 10_000, 5000, 2000)
"""Fresh games for each design that is shown. The whole run plays some forty times as many."""
BUDGET, NETWORK_COST, SLOW_COST = 25_000_000, 30, 1000
"""A usual size should cost at most this many turns, where slower players' turns count for more."""
ROUND_PART, TRADE_PART = 16, 4
"""A design plays one such part of the size in a round of the search, and for the chart."""
FEWEST_ROUND_GAMES = 40


def run(
    runner: Runner, space: Space, wishes: Wishes, *, aim: str, seed: int, games: int | None
) -> StudyOutput | None:
    """None if the user interrupted before any fresh deal was played."""
    try:
        games = games or _usual_games(runner, space, seed)
        searching = Evidence(
            runner, space, wishes, aim, int(fingerprint(["design", seed]), 16) >> 1
        )
        search = Search(searching, max(games // ROUND_PART, FEWEST_ROUND_GAMES))
        singles = search.screen()
        chosen = search.best() if wishes else _corners(searching, singles)
        fresh = Evidence(runner, space, wishes, aim, seed)
        tables = space.tables_for([space.now, *chosen])
        counts = fresh.play(tables, games, "Confirming on fresh deals")
    except StoppedEarlyError:
        return None
    findings = {
        "now": _described(fresh, space.now, tables),
        "designs": [_described(fresh, each, tables) for each in _proposed(fresh, chosen)],
        "yardstick": fresh.yardstick,
        "tried": len(search.tried),
        "search_games": searching.played,
        "trade": [],
    }
    output = StudyOutput({"games": counts}, findings)
    if not wishes and singles:
        _add_trade(output, fresh, singles, max(games // TRADE_PART, 1))
    return output


def _usual_games(runner: Runner, space: Space, seed: int) -> int:
    task = Comparison([space.base], space.players, seed)
    pilot = task.pilot(runner, PILOT_GAMES // space.base.players)
    if not pilot.deals:
        raise StoppedEarlyError
    costs = [
        SLOW_COST if is_slow(p) else NETWORK_COST if p.has_network else 1 for p in space.players
    ]
    cost = task.turns_a_game(pilot) * sum(costs) / len(costs)
    return next((size for size in USUAL_SIZES if size * cost <= BUDGET), USUAL_SIZES[-1])


def _corners(evidence: Evidence, singles: Sequence[Design]) -> list[Design]:
    """The single changes that give the shortest games, the most skill and the least."""
    if not singles:
        return [evidence.space.now]
    figures = {each: evidence.figures(each) for each in singles}
    by_skill = sorted(singles, key=lambda each: float(figures[each].skill))
    shortest = min(singles, key=lambda each: float(figures[each].turns))
    return list(dict.fromkeys([shortest, by_skill[-1], by_skill[0]]))


def _proposed(fresh: Evidence, chosen: Sequence[Design]) -> list[Design]:
    """Those that meet the wishes on fresh deals, with the fewest changes first, or the nearest."""
    sound = [each for each in chosen if fresh.finishes(each)] or [fresh.space.now]
    if not fresh.wishes:
        return sound

    def miss(design: Design) -> float:
        seats = fresh.space.base.players
        return float(fresh.wishes.miss(fresh.figures(design), fresh.skill_now, seats))

    meeting = [each for each in sound if miss(each) <= 0]
    return sorted(meeting, key=lambda each: (len(each.changes), miss(each))) or sorted(
        sound, key=miss
    )


def _add_trade(output: StudyOutput, fresh: Evidence, singles: Sequence[Design], games: int) -> None:
    tables = fresh.space.tables_for([fresh.space.now, *singles])
    try:
        counts = fresh.play(tables, games, "Measuring each change")
    except StoppedEarlyError:
        return
    output.counts["trade"] = counts
    output.findings["trade"] = [
        _placed(fresh.space, each, tables) for each in (fresh.space.now, *singles)
    ]


def _placed(space: Space, design: Design, tables: list[Design]) -> dict[str, Any]:
    """A design's changes, and the prefixes of its counts."""
    return {
        "changes": list(design.changes),
        "table": tables.index(design),
        "skill_table": tables.index(space.for_skill(design)),
    }


def _described(fresh: Evidence, design: Design, tables: list[Design]) -> dict[str, Any]:
    space, rules = fresh.space, fresh.space.rules(design)
    assert rules
    excesses = fresh.wishes.excesses(fresh.figures(design), fresh.skill_now, rules.players)
    return _placed(space, design, tables) | {
        "rules": rules.to_json(),
        "strategies": [each.to_json() for each in space.line_up(design)],
        "unmet": [wish for wish, excess in excesses.items() if fresh.wishes and excess > 0],
    }
