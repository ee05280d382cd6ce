"""The tables of a batch."""

from collections.abc import Sequence
from typing import NamedTuple

from vandsim.reports.intervals import Estimate, average, quantile
from vandsim.reports.tables import Column, Table
from vandsim.reports.tally import Tally
from vandsim.reports.wording import COUNT, NUMBER, PERCENT
from vandsim.sim.games.registry import Game
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.studies.compare import teams

SIMULATION = Column("simulation", "Simulation")


class Simulated(NamedTuple):
    name: str
    rules_label: str
    line_up: str
    rules: RuleSet
    tally: Tally

    @property
    def win_rates(self) -> dict[str, Estimate]:
        """By strategy, for one of its players. Empty where one strategy has every seat."""
        rates, seated = self.tally.rates("wins"), teams(self.tally.strategies)
        by_strategy = {name: average([rates[i] for i in team]) for name, team in seated.items()}
        return by_strategy if len(seated) > 1 else {}


def simulations_table(simulations: Sequence[Simulated]) -> Table:
    same_size = len({each.tally.games for each in simulations}) == 1
    columns = [
        SIMULATION,
        Column("games", None if same_size else "Games", COUNT),
        Column("mean_turns", "Mean turns", NUMBER),
        Column("starter_win_rate", "Starter wins", PERCENT),
        Column("unfinished", "Unfinished", COUNT),
    ]
    rows = [
        [name, tally.games, tally.mean("turns"), tally.rate("starter_wins"), tally.unfinished]
        for name, *_, tally in simulations
    ]
    return Table("simulations", "Simulations", columns, rows, "In brackets are 95% intervals.")


def win_rates_table(simulations: Sequence[Simulated]) -> Table:
    columns = [SIMULATION, Column("strategy", "Strategy"), Column("win_rate", "Wins", PERCENT)]
    columns.append(Column("fair_share", "Fair share", PERCENT))
    rows = [
        [each.name, strategy, rate, each.tally.fair_share]
        for each in simulations
        for strategy, rate in each.win_rates.items()
    ]
    caption = "A strategy with several seats is shown by their average."
    return Table("win_rates", "Who wins", columns, rows, caption, bool(rows), bool(rows))


def combined_table(simulations: Sequence[Simulated], game: Game) -> Table:
    """Everything in one table, with a row for each player of each simulation."""
    texts = ("simulation", "rules", "line_up", "strategy")
    rows = [
        _combined_row(each, player, game)
        for each in simulations
        for player in range(each.rules.players)
    ]
    columns = [Column(key, None, None if key in texts else NUMBER) for key in rows[0]]
    cells = [list(row.values()) for row in rows]
    return Table("combined", "Combined", columns, cells, in_terminal=False, in_report=False)


def _combined_row(simulated: Simulated, player: int, game: Game) -> dict[str, object]:
    tally = simulated.tally
    return {
        "simulation": simulated.name,
        "rules": simulated.rules_label,
        "players": simulated.rules.players,
        "line_up": simulated.line_up,
        "player": player,
        "strategy": tally.strategies[player],
        "win_rate": tally.rate("wins", player),
        "last_rate": tally.rate("lasts", player),
        "mean_score": tally.mean_scores[player],
        "games": tally.games,
        "unfinished": tally.unfinished,
        "mean_turns": tally.mean("turns"),
        "median_turns": quantile(tally.lengths, 50),
        "p95_turns": quantile(tally.lengths, 95),
        "starter_win_rate": tally.rate("starter_wins"),
        **{f"mean_{event}": tally.mean("events", index) for index, event in enumerate(game.events)},
    }


def rules_table(simulations: Sequence[Simulated]) -> Table:
    columns = [Column("rules", "Rules"), Column("option", "Option"), Column("rule", "The rule")]
    rows = dict.fromkeys(
        (each.rules_label, f"{option}={text}", each.rules.sentence(option) or None)
        for each in simulations
        for option, text in each.rules.differences().items()
    )
    title = "Where the rules are not standard"
    return Table("rules", title, columns, list(rows), in_terminal=False, in_report=bool(rows))
