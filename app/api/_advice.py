"""The table of a study that advises one player."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice

from vandsim.api._run import resumed_identity
from vandsim.api.lineup import StrategyLike, line_up, load_players
from vandsim.sim.games.registry import Game, find_game
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.levels import MIXED, read_level, strategies_of
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.players.trained import MASTER
from vandsim.sim.running.settings import RunSettings
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.commands import flags
from vandsim.strategies import built_in

RELEASED_DEFAULT = "expert"
NAMED = "named"


def default_strategy(game: Game) -> str:
    """The best of a game's strategies that is quick enough to play games out."""
    names = built_in(game.name)
    return next((name for name in (MASTER, RELEASED_DEFAULT) if name in names), game.reference)


def seat(
    game: Game,
    play_as: StrategyLike | None,
    against: Sequence[StrategyLike] | StrategyLike,
    players: int | None,
    *,
    fewest: int = MIN_SEATS,
    run: RunSettings,
) -> list[Player]:
    """The player who is advised, and then the opponents from the left.

    A run that was begun under the first release's default is resumed with that.
    """

    def default(stored: list[str]) -> str:
        return RELEASED_DEFAULT if set(stored) == {RELEASED_DEFAULT} else default_strategy(game)

    labels = [each["label"] for each in resumed_identity(run).get("strategies", ())]
    own = load_players(game, [play_as or default(labels[:1])], debug=run.debug)
    others = load_players(game, against or default(labels[1:]), debug=run.debug)
    seats = max(fewest, len(others) + 1) if players is None else players
    line_up(game, own + others, seats)
    return own + [others[index % len(others)] for index in range(seats - 1)]


def seat_tables(
    rules: RuleSet,
    *,
    aim: str,
    level: str | None = None,
    play_as: StrategyLike | None = None,
    against: Sequence[StrategyLike] | StrategyLike = (),
    debug: bool = False,
) -> dict[str, tuple[Player, ...]]:
    """The line-up of each table that plays the options out, with the advised player first.

    The tables are named after their levels. Opponents who are named make one table, `NAMED`, at
    which `master` plays for the advised player unless a strategy or a level says otherwise.
    """
    game, levels = find_game(rules.game), strategies_of(level_for(rules, level))
    tables = {each: (each, [each]) for each in levels}
    if named := load_players(game, against, debug=debug):
        tables = {NAMED: (levels[0] if len(levels) == 1 else MASTER, named)}

    def line_up_of(own: StrategyLike, others: Sequence[StrategyLike]) -> tuple[Player, ...]:
        given = load_players(game, [own], debug=debug) + load_players(game, others, debug=debug)
        line_up(game, given, rules.players)
        first, *rest = map({each: each.for_aim(aim) for each in given}.get, given)
        return first, *islice(cycle(rest), rules.players - 1)

    return {name: line_up_of(play_as or own, others) for name, (own, others) in tables.items()}


def level_for(rules: RuleSet, level: str | None) -> str:
    """The level that was asked for, or else the rule file's, or else `MIXED`."""
    return (rules.level or MIXED) if level is None else read_level(level)


def question_flags(rules: RuleSet, tables: Mapping[str, Sequence[Player]], aim: str) -> list[str]:
    """The flags that seat these `tables` again, for this aim. With no table, nobody is named."""
    options: dict[str, object] = {"players": rules.players, "aim": aim}
    if NAMED in tables:
        own, *others = (player.label for player in tables[NAMED])
        options |= {"as": own, "against": others if len(set(others)) > 1 else others[0]}
    elif tables:
        name, (own_player, *_) = next(iter(tables.items()))
        options["level"] = name if len(tables) == 1 else MIXED
        options["as"] = None if own_player.label == name else own_player.label
    return [*rule_flags(rules), *flags(options)]


def table_flags(rules: RuleSet, seated: Sequence[Player], aim: str) -> list[str]:
    """With nobody `seated`, no strategy is named."""
    labels: list[str | None] = [player.label for player in seated]
    own, *others = labels or [None, None]
    options = {
        "players": rules.players,
        "as": own,
        "against": others if len(set(others)) > 1 else others[0],
        "aim": None if aim == WIN else aim,
    }
    return [*rule_flags(rules), *flags(options)]
