"""The table of a study that advises one player."""

from collections.abc import Sequence

from vandsim.api.lineup import StrategyLike, line_up, load_players
from vandsim.sim.games.registry import Game
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.studies.race import WIN
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.commands import flags

DEFAULT_STRATEGY = "expert"


def seat(
    game: Game,
    play_as: StrategyLike | None,
    against: Sequence[StrategyLike] | StrategyLike,
    players: int | None,
    *,
    fewest: int = MIN_SEATS,
    debug: bool,
) -> list[Player]:
    """The player who is advised, and then the opponents from the left."""
    own = load_players(game, [play_as or DEFAULT_STRATEGY], debug=debug)
    others = load_players(game, against or DEFAULT_STRATEGY, debug=debug)
    seats = max(fewest, len(others) + 1) if players is None else players
    line_up(game, own + others, seats)
    return own + [others[index % len(others)] for index in range(seats - 1)]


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
