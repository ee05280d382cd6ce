"""The few habits that gain most at one table, and where a strategy loses."""

from collections.abc import Sequence
from typing import Unpack

from vandsim.api._advice import level_for, seat_tables
from vandsim.api._inputs import Amount, read_games, read_rules
from vandsim.api._keywords import StudyKeywords, takes
from vandsim.api._run import perform, read_settings, resumed_identity
from vandsim.api._seating import choose_aim
from vandsim.api.lineup import StrategyLike, load_players
from vandsim.reports.tips.result import TipsResult
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game, part_of
from vandsim.sim.options.levels import CASUAL, strategies_of
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.players.trained import MASTER
from vandsim.sim.studies import tips as study
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.commands import flags


@takes(StudyKeywords)
def tips(
    game: str,
    *,
    players: int | None = None,
    level: str | None = None,
    aim: str | None = None,
    play_as: StrategyLike | None = None,
    against: Sequence[StrategyLike] | StrategyLike = (),
    games: Amount | None = None,
    **shared: Unpack[StudyKeywords],
) -> TipsResult:
    """Find up to five tips that gain most under these rules, and confirm them on fresh deals.

    Args:
        game: "vandtia" or "vandatta".
        players: The table size. By default the rule file's, or two, or as `against` needs.
        level: How well everybody plays. By default the rule file's, or else "casual". With
            "mixed" the tips are for a casual player, against casual and skilled ones alike.
        aim: "win" or "not-last". By default what the rules imply.
        play_as: The strategy that is to get the tips. Naming one also finds where it loses: each
            kind of situation is handed over to `master` in turn.
        against: The opponents' strategies, repeated to fill the table.
        games: About how many to play in all. By default as many as take about a minute.
        out: A folder for the card to print, the phone page and the report.

    The other arguments, and the exceptions, are those of `simulate`.
    """
    found, asked = find_game(game), None if games is None else read_games(games)
    part_of(found.name, "tips", needed_by="tips")
    run = read_settings(shared)
    others = load_players(found, against, debug=run.debug)
    rules = read_rules(found, players, shared, usual_players=max(len(others) + 1, MIN_SEATS))
    aim = choose_aim(rules, aim, resumed_identity(run)).name
    level = level_for(rules, level or rules.level or CASUAL)
    (own,) = load_players(found, [play_as or strategies_of(level)[0]], debug=run.debug)
    seated = seat_tables(rules, aim=aim, level=level, play_as=own, against=others, debug=run.debug)
    tables = {name: Match(rules, lineup, run.seed) for name, lineup in seated.items()}
    master = load_players(found, MASTER)[0] if play_as else None
    first, *more = seated.values()
    baseline = first[0].portable_label if play_as else first[0].label_under(rules)
    options = {"players": rules.players, "aim": aim, "level": level, "games": asked}
    named = {"as": own.label if play_as else None, "against": [each.label for each in others]}
    return perform(
        run,
        TipsResult,
        lambda runner: study.run(runner, tables, aim, asked, master),
        rules=rules,
        strategies=[*first, *(lineup[1] for lineup in more)],
        settings={"aim": aim, "tables": list(seated), "baseline": baseline},
        arguments=[found.name, *rule_flags(rules), *flags(options | named)],
    )
