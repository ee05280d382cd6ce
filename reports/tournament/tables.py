"""The tables of a tournament."""

import itertools

from vandsim.reports.tables import Column, Table
from vandsim.reports.tournament.standings import Standings
from vandsim.reports.wording import COUNT, NUMBER, PERCENT, POINTS, Unit

CLEAR = {"ahead": "yes", "tied": "no", "withheld": "no verdict"}
WHOLE_PERCENT = Unit(100, "%", decimals=0)
MOST_IN_A_TERMINAL = 10


def ranking_table(standings: Standings) -> Table:
    columns = [
        Column("rank", "Rank", COUNT),
        Column("strategy", "Strategy"),
        Column("win_rate", "Wins", PERCENT),
        Column("lead", "Lead on next (points)", POINTS),
        Column("clear", "Clear"),
        Column("unfinished", "Unfinished" if standings.unfinished else None, COUNT),
    ]
    leads = [standings.leads[pair] for pair in standings.neighbours]
    gaps = [*((lead.size, CLEAR[lead.verdict]) for lead in leads), (None, None)]
    rows = [
        (rank, standings.names[one], standings.win_rate(one), *gap, standings.unfinished_of(one))
        for rank, (one, gap) in enumerate(zip(standings.order, gaps, strict=True), 1)
    ]
    seats = standings.schedule.seats
    caption = (
        f"In brackets are 95% intervals. Wins are{' per seat,' * (seats > 2)} against all the "
        f"others, and a fair share is {PERCENT(1 / seats)}. A lead is clear if it stands after "
        "allowing for the number of comparisons."
    )
    return Table("ranking", "Ranking", columns, rows, caption)


def matrix(standings: Standings) -> list[list[float | None]]:
    """Each strategy's win rate against each other, in the order of the ranking."""
    return [
        [None if one == other else standings.matchup(one, other).value for other in standings.order]
        for one in standings.order
    ]


def matrix_table(standings: Standings) -> Table:
    ranks = range(1, len(standings.names) + 1)
    unit = PERCENT if len(ranks) < 7 else WHOLE_PERCENT
    columns = [Column("rank", "Rank", COUNT), Column("strategy", "Strategy")]
    columns += [Column(f"against_{rank}", f"v {rank}", unit) for rank in ranks]
    rows = [
        (rank, standings.names[one], *rates)
        for rank, one, rates in zip(ranks, standings.order, matrix(standings), strict=True)
    ]
    caption = f"The row's wins against the strategy of each rank. {matchup_caption(standings)}"
    fits = len(ranks) <= MOST_IN_A_TERMINAL
    return Table("matrix", "Matchups", columns, rows, caption, in_terminal=fits, in_report=False)


def matchup_caption(standings: Standings) -> str:
    pairs = itertools.permutations(standings.order, 2)
    margin = NUMBER(100 * max(standings.matchup(*pair).margin for pair in pairs), 2)
    each = "They are per seat, with half the seats each. " * (standings.schedule.seats > 2)
    return f"{each}The widest 95% interval is ±{margin} points."


def matchups_table(standings: Standings) -> Table:
    columns = [
        Column("strategy", "Strategy"),
        Column("opponent", "Against"),
        Column("win_rate", "Wins", PERCENT),
        Column("games", "Games", COUNT),
        Column("unfinished", "Unfinished", COUNT),
    ]
    rows = [
        (
            *(standings.names[one] for one in pair),
            standings.matchup(*pair),
            standings.pair_games,
            standings.unfinished_between(*pair),
        )
        for pair in itertools.permutations(standings.order, 2)
    ]
    return Table("matchups", "Every matchup", columns, rows, in_terminal=False, in_report=False)
