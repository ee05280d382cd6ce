"""A player: a strategy with all its parameters set, ready to take a seat."""

import functools
import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from types import FunctionType
from typing import Any

from vandsim.sim.compiler.reachable import is_source, names_in, reachable
from vandsim.sim.games.registry import find_game
from vandsim.sim.players.parameters import Parameter, applied, declared, positional, read_settings
from vandsim.sim.players.sources import Source, plain
from vandsim.sim.text.errors import InputError

MISTAKES = "mistakes"


@dataclass(frozen=True)
class Decider:
    """How a player makes one kind of decision."""

    function: FunctionType
    arguments: tuple[Parameter, ...]
    is_interpreted: bool


@dataclass(frozen=True, eq=False)
class Player:
    game: str
    name: str
    """A built-in name, a file's path or a function's name."""
    label: str
    """The name with the parameters that were given: what one would type to get this player."""
    source: Source
    reference: Source
    """Makes the decisions that `source` leaves out."""
    parameters: Mapping[str, Parameter]
    debug: bool = False
    borrowed: Mapping[str, "Player"] = field(default_factory=dict)
    """Other strategies that make some of its decisions, as in `lowest:swap=expert`."""
    mistake_player: "Player | None" = None
    """Plays in its place when it makes a mistake."""
    rollout_players: "tuple[Player, Player] | None" = None
    """Who plays its own seat, and the other seats, in its play-outs."""

    def source_of(self, decision: str) -> Source:
        if decision in self.borrowed:
            return self.borrowed[decision].source_of(decision)
        return self.source if decision in self.source.namespace() else self.reference

    def decider(self, decision: str) -> Decider:
        if decision in self.borrowed:
            return self.borrowed[decision].decider(decision)
        source = self.source_of(decision)
        function = plain(source.namespace()[decision])
        values = tuple(self.parameters[name] for name in declared(function))
        return Decider(positional(function), values, self.debug and not source.is_trusted)

    def mentions(self, names: frozenset[str]) -> bool:
        """Whether its code may use any of these names of the view."""
        return any(c.is_interpreted or names & _names_reached(c.function) for c in self._choices())

    def _choices(self) -> list[Decider]:
        return [self.decider(each.name) for each in find_game(self.game).mechanics.decisions]

    @property
    def chances(self) -> tuple[str, ...]:
        """The parameters that every strategy of the game has."""
        return (MISTAKES, *find_game(self.game).mechanics.error_rates)

    @property
    def ranges(self) -> dict[str, tuple[float, float]]:
        """The limits that the strategy declares for its parameters, in `RANGES`."""
        return dict(self.source.namespace().get("RANGES", {}))

    def with_parameters(self, changes: Mapping[str, Any]) -> "Player":
        """This player with some parameters changed, and a label that says so."""
        parameters = applied(self.parameters, changes, self.name)
        for name, (low, high) in (self.ranges | dict.fromkeys(self.chances, (0, 1))).items():
            if not low <= parameters[name] <= high:
                raise InputError(
                    f"{name} of {self.name} must be from {low:g} to {high:g}, "
                    f"not {parameters[name]:g}."
                )
        base, given = split_label(self.label)
        changed = {name: v for name, v in parameters.items() if v != self.parameters[name]}
        pairs = ",".join(f"{name}={value}" for name, value in (given | changed).items())
        return replace(self, parameters=parameters, label=f"{base}:{pairs}" if pairs else base)

    @functools.cached_property
    def fingerprint(self) -> str:
        """Changes with its code and parameters, but not with its name, comments or --debug."""
        searches = any("play_out" in _names_reached(each.function) for each in self._choices())
        others = [*self.borrowed.values(), *(self.rollout_players or () if searches else ())]
        parts = (
            self.source.substance(),
            sorted(self.parameters.items()),
            list(self.borrowed),
            [other.fingerprint for other in others],
        )
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]

    def to_json(self) -> dict[str, Any]:
        described = {
            "label": self.label,
            "name": self.name,
            "builtin": self.source.is_built_in,
            "parameters": dict(self.parameters),
            "sources": self.source.sources(),
            "fingerprint": self.fingerprint,
        }
        if self.borrowed:
            described["borrowed"] = {name: each.to_json() for name, each in self.borrowed.items()}
        return described


def split_label(label: str) -> tuple[str, dict[str, str]]:
    """A strategy's name, and the settings after its colon. A path may have colons of its own."""
    parts = re.fullmatch(
        r"([^=]*?\.(?:py|toml)|(?:[A-Za-z]:[\\/])?[^:]*)(?::(.*))?", label, re.I | re.S
    )
    name, settings = (parts[1], parts[2] or "") if parts else (label, "")
    return name.strip(), read_settings(settings, name)


@functools.lru_cache(maxsize=1024)
def _names_reached(function: FunctionType) -> frozenset[str]:
    return frozenset(name for f in filter(is_source, reachable(function)) for name in names_in(f))
