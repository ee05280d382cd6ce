"""The table of a study that advises one player."""

from collections.abc import Sequence

from vandsim.api._run import resumed_identity
from vandsim.api.lineup import StrategyLike, line_up, load_players
from vandsim.sim.games.registry import Game
from vandsim.sim.options.aims import WIN
from vandsim.sim.options.naming import rule_flags
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.players.trained import MASTER
from vandsim.sim.running.settings import RunSettings
from vandsim.sim.text.cards import MIN_SEATS
from vandsim.sim.text.commands import flags
from vandsim.strategies import built_in

RELEASED_DEFAULT = "expert"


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
