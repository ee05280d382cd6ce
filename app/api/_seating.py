"""The rules, the line-up and the aim of a study that plays whole games."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from vandsim.api._inputs import read_rules
from vandsim.api._keywords import StudyKeywords
from vandsim.api.lineup import StrategyLike, line_up, read_table
from vandsim.sim.games.registry import Game
from vandsim.sim.options.aims import aim_for
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.player import Player
from vandsim.sim.text.commands import flags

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


def seat_table(
    game: Game,
    named: Sequence[StrategyLike],
    usual: Sequence[str],
    players: int | None,
    shared: StudyKeywords,
) -> tuple[RuleSet, list[Player]]:
    """The `named` strategies, or else the `usual` ones, which have no say in the table's size."""
    if named:
        return read_table(game, named, players, shared, debug=shared["debug"])
    rules = read_rules(game, players, shared)
    return rules, line_up(game, usual[: rules.players], rules.players)


def built_in_labels(resumed: Identity) -> list[str]:
    """The built-in strategies of a run that is carried on, which stand in for today's defaults.

    No others are offered, since a folder must not decide which of the user's files is run.
    """
    stored = resumed.get("strategies", ())
    return [each["label"] for each in stored if each["builtin"] and not each.get("borrowed")]
