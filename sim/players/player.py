"""A player: a strategy with all its parameters set, ready to take a seat."""

import functools
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import FunctionType
from typing import Any

from vandsim.sim.compiler.reachable import names_in
from vandsim.sim.games.registry import find_game
from vandsim.sim.learning.network import Network
from vandsim.sim.options.aims import aim_for
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players import coaching
from vandsim.sim.players.fingerprints import Digests, digest
from vandsim.sim.players.parameters import (
    Parameter,
    applied,
    declared,
    join_label,
    positional,
    split_label,
)
from vandsim.sim.players.revisions import REVISION, later_revisions
from vandsim.sim.players.sources import BuiltInSource, FunctionSource, Source, plain, reached
from vandsim.sim.players.trained import TrainedSource
from vandsim.sim.text.errors import InputError

MISTAKES, HEAD_START, AIM = "mistakes", "head_start", "aim"


@dataclass(frozen=True)
class Decider:
    """How a player makes one kind of decision: `function(view, *arguments)`."""

    function: FunctionType
    arguments: tuple[Parameter, ...]
    is_interpreted: bool
    network: Network | None = None
    """What the function consults, if anything."""


@dataclass(frozen=True, eq=False)
class Player:
    """Made by a `Loader`.

    Attributes:
        name: A built-in name, a file's path or a function's name.
        label: The name with the parameters that were given: what one would type to get it.
        decisions: Those that `source` makes.
        reference: Makes the others.
        debug: Whether a user's code in it runs as plain Python.
        borrowed: Other strategies that make some of its decisions, as in `lowest:swap=expert`,
            or its plays in some situation, as in `lowest:with_stock=expert`.
        tips: The names of the tips that it follows, as in `lowest:tips=make_four`.
        mistake_player: Plays in its place when it makes a mistake.
        play_out: The two players that its own `PLAY_OUT` names, if it may need them.
        path: The absolute path of its file or folder, if it has one.
        tuned_path: That of the tuned file that named it, if one did.
        aim: What it was told to play for, as in `master:aim=win`.
        table_aim: What the command plays for, which counts if it was told nothing.
        warnings: Sentences about names in its code that seem to be misspelt.
    """

    game: str
    name: str
    label: str
    source: Source
    decisions: tuple[str, ...]
    reference: BuiltInSource
    defaults: Mapping[str, Parameter]
    parameters: Mapping[str, Parameter]
    debug: bool = False
    borrowed: Mapping[str, "Player"] = field(default_factory=dict)
    tips: frozenset[str] = frozenset()
    mistake_player: "Player | None" = None
    play_out: "tuple[Player, Player] | None" = None
    path: str | None = None
    tuned_path: str | None = None
    aim: str | None = None
    table_aim: str | None = None
    warnings: tuple[str, ...] = ()

    def source_of(self, decision: str) -> Source:
        if decision in self.borrowed:
            return self.borrowed[decision].source_of(decision)
        return self.source if decision in self.decisions else self.reference

    def decider(self, decision: str) -> Decider:
        decider = self._own_decider(decision)
        for situation in self._lent_situations if decision == coaching.PLAY else ():
            lender = self.borrowed[situation].decider(decision)
            decider = coaching.handing_over(self.game, situation, decider, lender)
        return coaching.following(self.game, self.tips, decision, decider) if self.tips else decider

    @property
    def _lent_situations(self) -> list[str]:
        decisions = {each.name for each in find_game(self.game).mechanics.decisions}
        return sorted(self.borrowed.keys() - decisions)

    def _own_decider(self, decision: str) -> Decider:
        if decision in self.borrowed:
            return self.borrowed[decision].decider(decision)
        source = self.source_of(decision)
        function = plain(source.namespace()[decision])
        values = tuple(self.parameters.get(*default) for default in declared(function).items())
        function = positional(function)
        network = source.namespace().get("NETWORK") if source.is_trusted else None
        if network is None and "network_kernel" in _names_used(function):  # it calls master's code
            network = BuiltInSource(f"vandsim.strategies.{self.game}.master").namespace()["NETWORK"]
        return Decider(function, values, self.debug and not source.is_trusted, network)

    def mentions(self, names: frozenset[str]) -> bool:
        """Whether its code may use any of these names of the view. Plain Python may use all."""
        deciders = self._deciders()
        return any(each.is_interpreted or names & _names_used(each.function) for each in deciders)

    def calls(self, name: str) -> bool:
        """Whether its code, as it is written, has this name in it."""
        return any(name in _names_used(each.function) for each in self._deciders())

    def _deciders(self) -> list[Decider]:
        return [self.decider(each.name) for each in find_game(self.game).mechanics.decisions]

    @property
    def can_be_named(self) -> bool:
        """Whether a command could seat it. A network that is being trained has no file yet."""
        return self.path is not None or not isinstance(self.source, TrainedSource)

    @property
    def has_network(self) -> bool:
        return any(each.network for each in self._deciders())

    @functools.cached_property
    def takes_ways_out(self) -> bool:
        """Whether the engine takes any sure way out for it."""
        source, network = self.source_of("play"), self._own_decider("play").network
        if network:
            return network.takes_ways_out
        return source.is_trusted and bool(source.namespace().get("TAKES_WAYS_OUT"))

    @property
    def plays_out_shrewdly(self) -> bool:
        """Whether its play-outs count by its aim, on deals weighted by how the others played."""
        source = self.source_of("play")
        return source.is_trusted and bool(source.namespace().get("PLAYS_OUT_SHREWDLY"))

    @property
    def searches(self) -> bool:
        """Whether its code names `play_out`. Unlike `mentions`, this is the same under --debug."""
        return any("play_out" in _names_used(each.function) for each in self._deciders())

    @functools.cached_property
    def rollout_players(self) -> "tuple[Player, Player] | None":
        """Who plays its own seat, and the other seats, in its play-outs.

        They are those of the first strategy that searches: its own, or else a lender.
        """
        strategies = [replace(self, borrowed={}), *self.borrowed.values()]
        first = next((each for each in strategies if each.searches), None)
        if first is None:
            return next(filter(None, (each.play_out for each in strategies)), None)
        return first.rollout_players if first.borrowed else first.play_out

    @property
    def chances(self) -> tuple[str, ...]:
        """The chances of a slip, which every strategy of the game has as parameters."""
        return (MISTAKES, *find_game(self.game).mechanics.error_rates)

    @property
    def head_start(self) -> int:
        """How many cards fewer it is dealt. A negative number is a burden."""
        return int(self.parameters[HEAD_START])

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
        return replace(self, parameters=parameters, label=join_label(base, given | changed))

    def for_aim(self, aim: str) -> "Player":
        """This player, playing for `aim` if it can play for either and was not told which."""
        return _for_aim(self, aim) if self.has_network and self.table_aim != aim else self

    def aim_under(self, rules: RuleSet) -> str:
        lenders = (each.aim for each in self.borrowed.values() if each.aim)
        return aim_for(rules, self.aim or next(lenders, self.table_aim))

    def label_under(self, rules: RuleSet) -> str:
        """The label that gives this play in a command which is told no aim."""
        if self.aim or self.aim_under(rules) == aim_for(rules) or self.source.is_from_python:
            return self.label
        name, settings = split_label(self.label)
        return join_label(name, settings | {AIM: self.aim_under(rules)})

    @functools.cached_property
    def digests(self) -> Digests:
        """Of its code, and of the built-in strategies that play for it. Lenders have their own."""
        rollouts = list(self.rollout_players or ()) if self.searches else []
        mistaken = [self.mistake_player] if self.parameters[MISTAKES] else []
        helpers = [self.reference, *(each.source for each in (*rollouts, *mistaken) if each)]
        built_in = [each for each in helpers if isinstance(each, BuiltInSource)]
        modules = [each.module for each in built_in if each.revision is None]
        digests = self.source.digests() | later_revisions(modules)
        if self.aim:
            digests[f"value:{AIM}"] = self.aim
        if self.tips or self._lent_situations:
            revision = coaching.catalogue_of(self.game).revision
            digests["built-in:tips"] = " ".join([str(revision), *sorted(self.tips)])
        if rollouts:
            digests["value:PLAY_OUT"] = digest(" ".join(each.fingerprint for each in rollouts))
        return digests

    @functools.cached_property
    def fingerprint(self) -> str:
        """Changes with its code and parameters, but not with its name, comments or --debug.

        Parameters at their defaults are left out, so that a later version may add more.
        """
        changed = {name: v for name, v in self.parameters.items() if v != self.defaults[name]}
        lenders = {decision: each.fingerprint for decision, each in self.borrowed.items()}
        return digest(ascii([sorted(part.items()) for part in (self.digests, changed, lenders)]))

    @property
    def paths(self) -> list[Path]:
        """Every file and folder that it was loaded from, its lenders' too."""
        found = [Path(self.path)] if self.path else []
        found += [path.parent / name for path in found for name in self.source.texts()]
        found += self.source.data_files.values()
        if self.tuned_path:
            found.append(Path(self.tuned_path))
        return [*dict.fromkeys(found), *(p for each in self.borrowed.values() for p in each.paths)]

    @property
    def portable_label(self) -> str:
        """The label with absolute paths, so that it names this player in any working folder."""
        if isinstance(self.source, FunctionSource):
            return self.label
        name, settings = split_label(self.label)
        name = self.tuned_path or self.path or name
        if isinstance(self.source, BuiltInSource) and self.source.revision and not self.tuned_path:
            settings = {REVISION: str(self.source.revision)} | settings
        settings |= {k: each.portable_label for k, each in self.borrowed.items() if k in settings}
        with suppress(InputError):  # a folder's name may have a comma or colon, which labels use
            if split_label(label := join_label(name, settings)) == (name, settings):
                return label
        return self.label

    def to_json(self) -> dict[str, Any]:
        """What a saved run keeps of it."""
        described = {
            "label": self.label,
            "name": self.name,
            "builtin": self.source.is_built_in,
            "parameters": dict(self.parameters),
            "sources": self.source.texts(),
            "fingerprint": self.fingerprint,
            "digests": self.digests,
            "portable_label": self.portable_label,
            "path": self.path,
        }
        if self.tips:
            described[coaching.TIPS] = sorted(self.tips)
        if self.borrowed:
            described["borrowed"] = {name: each.to_json() for name, each in self.borrowed.items()}
        return described


@functools.lru_cache(maxsize=256)
def _for_aim(player: Player, aim: str) -> Player:
    """The same object each time, since line-ups and their groups go by identity."""
    return replace(player, table_aim=aim)


@functools.lru_cache(maxsize=1024)
def _names_used(function: FunctionType) -> frozenset[str]:
    return frozenset(name for each in reached([function]) for name in names_in(each))
