"""Seating strategies at a table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral

from vandsim.api._inputs import read_rules, warn_of
from vandsim.api._keywords import RuleKeywords
from vandsim.sim.games.registry import Game
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.loading import Loader, StrategyLike
from vandsim.sim.players.player import Player
from vandsim.sim.text.cards import MAX_SEATS, MIN_SEATS
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import shown
from vandsim.strategies import built_in

__all__ = ["StrategyLike", "line_up", "load_players", "loader_for", "read_table"]


def loader_for(game: Game, *, debug: bool = False) -> Loader:
    return Loader(game, built_in(game.name), debug)


def load_players(
    game: Game, strategies: Sequence[StrategyLike] | StrategyLike, *, debug: bool = False
) -> list[Player]:
    """A player for each strategy. A name that is given twice is loaded once."""
    loader = loader_for(game, debug=debug)
    if isinstance(strategies, str | Mapping) or not isinstance(strategies, Iterable):
        strategies = [strategies]
    loaded: dict[object, Player] = {}
    players = []
    for strategy in list(strategies):  # kept, so that no two have one id
        key = strategy if isinstance(strategy, str) else id(strategy)
        if key not in loaded:
            loaded[key] = _told_apart(loader.load(strategy), list(loaded.values()))
        players.append(loaded[key])
    lenders = (lender for player in players for lender in (player, *player.borrowed.values()))
    warn_of(dict.fromkeys(warning for each in lenders for warning in each.warnings))
    return players


def _told_apart(player: Player, others: list[Player]) -> Player:
    """Reports pool the seats that share a label, but different functions may share a name."""
    label, number = player.label, 1
    while any(o.label == label and o.fingerprint != player.fingerprint for o in others):
        number += 1
        label = f"{player.label} ({number})"
    return replace(player, label=label) if number > 1 else player


def line_up(
    game: Game,
    strategies: Sequence[StrategyLike] | StrategyLike,
    players: int | None = None,
    *,
    debug: bool = False,
) -> list[Player]:
    """A player for each seat. The strategies repeat to fill a table of `players`."""
    given = load_players(game, strategies, debug=debug)
    seats = len(given) if players is None else players
    if not isinstance(seats, Integral) or not MIN_SEATS <= seats <= MAX_SEATS:
        hint = (
            " Name another strategy, or add --players 2." if players is None and seats < 2 else ""
        )
        raise InputError(
            f"A table seats {MIN_SEATS} to {MAX_SEATS} players, not {shown(seats)}.{hint}"
        )
    if not 0 < len(given) <= seats:
        raise InputError(f"{len(given)} strategies cannot sit at a table of {seats}.")
    return [given[seat % len(given)] for seat in range(seats)]


def read_table(
    game: Game,
    strategies: Sequence[StrategyLike] | StrategyLike,
    players: int | None,
    shared: RuleKeywords,
    *,
    debug: bool = False,
) -> tuple[RuleSet, list[Player]]:
    """The rules in force, with the line-up's head starts, and a player for each seat.

    The table has `players` seats, or else one for each of several strategies, or else as many as
    the rule file says.
    """
    given = load_players(game, strategies, debug=debug)
    seats = len(given) if players is None and len(given) > 1 else players
    head_starts = [each.head_start for each in given]
    rules = read_rules(game, seats, shared, head_starts=head_starts, debug=debug)
    return rules, line_up(game, given, rules.players if rules.is_seated else None, debug=debug)
