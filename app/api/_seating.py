"""The rules, the line-up and the aim of a study that plays whole games."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from vandsim.api._inputs import read_rules
from vandsim.api._keywords import RuleKeywords
from vandsim.api.lineup import StrategyLike, line_up, read_table
from vandsim.sim.games.registry import Game
from vandsim.sim.options.aims import aim_for
from vandsim.sim.options.levels import CASUAL, strategies_of
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.text.commands import flags
from vandsim.strategies import built_in

Identity = Mapping[str, Any]
"""That of the stored run which a study carries on. It is empty for a new run."""


class Aim(NamedTuple):
    name: str
    is_implied: bool
    """Whether it is the one that the rules imply."""

    @property
    def flags(self) -> list[str]:
        return flags({"aim": None if self.is_implied else self.name})

    def given_to(self, players: Iterable[Player]) -> list[Player]:
        """The players, playing for this aim. An implied one leaves them to follow any rules."""
        return [each if self.is_implied else each.for_aim(self.name) for each in players]


def choose_aim(rules: RuleSet, asked: str | None, resumed: Identity) -> Aim:
    """A run that is carried on keeps its aim, as it keeps its seed, unless another is asked for."""
    name = aim_for(rules, resumed.get("settings", {}).get("aim") if asked is None else asked)
    return Aim(name, name == aim_for(rules))


def usual_strategies(game: Game, rules: RuleSet, otherwise: str | None = None) -> Sequence[str]:
    """Who plays if nobody is named: the rule file's level, `otherwise`, or the reference."""
    level = rules.level or otherwise
    return strategies_of(level) if level and CASUAL in built_in(game.name) else [game.reference]


def seat_table(
    game: Game,
    named: Sequence[StrategyLike],
    players: int | None,
    shared: RuleKeywords,
    *,
    usual: Callable[[Game, RuleSet], Sequence[str]] = usual_strategies,
    debug: bool,
) -> tuple[RuleSet, list[Player]]:
    """The `named` strategies, or else the `usual` ones, which have no say in the table's size."""
    if named:
        return read_table(game, named, players, shared, debug=debug)
    rules = read_rules(game, players, shared, debug=debug)
    return rules, line_up(game, usual(game, rules)[: rules.players], rules.players)


def built_in_labels(resumed: Identity) -> list[str]:
    """The built-in strategies of a run that is carried on, which stand in for today's defaults.

    No others are offered, since a folder must not decide which of the user's files is run.
    """
    stored = resumed.get("strategies", ())
    return [each["label"] for each in stored if each["builtin"] and not each.get("borrowed")]
