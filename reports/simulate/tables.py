"""The tables of a simulation."""

from vandsim.reports.intervals import quantile
from vandsim.reports.tables import Column, Table
from vandsim.reports.tally import Tally
from vandsim.reports.wording import COUNT, NUMBER, PERCENT, POINTS, Unit, ordinal
from vandsim.sim.games.registry import Game

PLAYER = [Column("player", None, COUNT), Column("strategy", "Strategy")]
SHARES = [Column("games", "Games", COUNT), Column("share", "Share", PERCENT)]


def players_table(tally: Tally, game: Game) -> Table:
    columns = [
        *PLAYER,
        Column("win_rate", "Wins", PERCENT),
        Column("last_rate", "Comes last", PERCENT),
        Column("mean_score", f"Mean {game.score_unit}", Unit(decimals=2)),
    ]
    figures = tally.strategies, tally.rates("wins"), tally.rates("lasts"), tally.mean_scores
    rows = [(number, *row) for number, row in enumerate(zip(*figures, strict=True))]
    caption = f"In brackets are 95% intervals. A fair share is {PERCENT(tally.fair_share)}."
    return Table("players", "Players", columns, rows, caption)


def seats_table(tally: Tally) -> Table:
    columns = [
        Column("seat", "Seat", COUNT),
        Column("win_rate", "Wins", PERCENT),
        Column("advantage", "Advantage (points)", POINTS),
    ]
    rows = [
        (number, wins, wins.scaled(1, plus=-tally.even_share))
        for number, wins in enumerate(tally.rates("seat_wins"))
    ]
    starter, even = PERCENT(tally.rate("starter_wins")), PERCENT(tally.even_share)
    caption = f"Whoever starts wins {starter}. The average seat wins {even}."
    seat_0_starts = tally.rate("starter_wins") == tally.rate("seat_wins", 0)
    if len(set(tally.strategies)) > 1 and not seat_0_starts:
        caption += " A strategy can affect who starts."
    if tally.fixed_seats and len(set(tally.strategies)) > 1:
        caption += " Seats were fixed, so these figures mix the seat with its strategy."
    return Table("seats", "Advantage by seat", columns, rows, caption)


def summary_table(tally: Tally, game: Game) -> Table:
    cells = {
        Column("games", None, COUNT): tally.games,
        Column("mean_turns", "Mean turns", NUMBER): tally.mean("turns"),
        Column("median_turns", "Median", COUNT): quantile(tally.lengths, 50),
        Column("p95_turns", "95% within", COUNT): quantile(tally.lengths, 95),
        Column("unfinished", "Unfinished games", COUNT): tally.unfinished,
    }
    for index, event in enumerate(game.events):
        cells[Column(f"mean_{event}", None, NUMBER)] = tally.mean("events", index)
    events = [
        f"{NUMBER.value(tally.mean('events', index))} {event.replace('_', '-')}"
        for index, event in enumerate(game.events)
    ]
    caption = f"A game has {' and '.join(events)} on average."
    return Table("summary", "Game length", list(cells), [list(cells.values())], caption)


def places_table(tally: Tally) -> Table:
    numbers = range(1, len(tally.strategies) + 1)
    columns = [*PLAYER, *(Column(f"place_{n}", ordinal(n), PERCENT) for n in numbers)]
    rows = [(n, strategy, *tally.places[n]) for n, strategy in enumerate(tally.strategies)]
    return Table("places", "Finishing places", columns, rows, in_terminal=False, in_report=False)


def scores_table(tally: Tally) -> Table:
    finished = tally.games - tally.unfinished
    rows = [
        (player, strategy, score, games, games / finished)
        for player, strategy in enumerate(tally.strategies)
        for score, games in sorted(tally.scores(player).items())
    ]
    columns = [*PLAYER, Column("score", "Score", COUNT), *SHARES]
    return Table("scores", "Scores", columns, rows, in_terminal=False, in_report=False)


def lengths_table(tally: Tally) -> Table:
    rows = [(turns, games, games / tally.games) for turns, games in sorted(tally.lengths.items())]
    columns = [Column("turns", "Turns", COUNT), *SHARES]
    return Table("lengths", "Lengths", columns, rows, in_terminal=False, in_report=False)
