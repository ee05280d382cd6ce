"""From what a user names, or hands over, to a checked `Player`."""

import functools
import os
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from numbers import Real
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeAlias

from vandsim.sim.compiler.reachable import is_source, names_in
from vandsim.sim.games.registry import Game, has_part, part_of
from vandsim.sim.learning.network import Network
from vandsim.sim.options.aims import read_aim
from vandsim.sim.players.batched import DECIDE, BatchedSource, needs_arguments
from vandsim.sim.players.checks import Checker, near_misses, nearest_name
from vandsim.sim.players.coaching import TIPS, catalogue_of, is_situation
from vandsim.sim.players.files import FileSource
from vandsim.sim.players.parameters import Parameter, declared, split_label
from vandsim.sim.players.player import AIM, HEAD_START, MISTAKES, Player
from vandsim.sim.players.revisions import REVISION, REVISIONS, latest_revision
from vandsim.sim.players.sources import BuiltInSource, FunctionSource, Source, plain, reached
from vandsim.sim.players.trained import ENDING, MASTER, TrainedSource, read_network
from vandsim.sim.players.tuned import read_tuned
from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.files import expanded
from vandsim.sim.text.numbers import read_whole_number
from vandsim.sim.text.spelling import listed, match, shown

StrategyLike: TypeAlias = (
    str | os.PathLike[str] | Callable[..., int] | Mapping[str, Any] | ModuleType | Player
)
MISTAKE_STRATEGY = "random"
SETTINGS = ("RANGES", "PLAY_OUT")
"""What a strategy may define besides its decisions."""
revisions_in_force: ContextVar[Mapping[str, int]] = ContextVar("revisions", default=REVISIONS)
"""Those that plain names stand for: the latest, except in a stored run that is taken up again."""


@dataclass(frozen=True)
class Loader:
    """Makes the players of one game.

    Attributes:
        built_in: The module of each built-in strategy, by name.
        debug: Whether users' strategies are to run as plain Python.
        revisions: As in `revisions_in_force`.
    """

    game: Game
    built_in: Mapping[str, str]
    debug: bool = False
    revisions: Mapping[str, int] = field(default_factory=revisions_in_force.get)

    @property
    def decisions(self) -> list[str]:
        return [decision.name for decision in self.game.mechanics.decisions]

    @property
    def toolkit(self) -> str:
        """The package of the built-in strategies, which also has the helpers for writing them."""
        return self.built_in[self.game.reference].rpartition(".")[0]

    def load(self, strategy: StrategyLike) -> Player:
        if isinstance(strategy, Player):
            if strategy.game != self.game.name:
                raise InputError(f"{strategy.label} does not play {self.game.title}.")
            return strategy
        if isinstance(strategy, str | os.PathLike):
            return self._named(os.fspath(strategy))
        if isinstance(strategy, functools.partial) and not strategy.args:
            return self.load(strategy.func).with_parameters(strategy.keywords)
        return self._from_python(strategy)

    def _named(self, label: str) -> Player:
        name, settings = split_label(label)
        if name.lower().endswith(".toml"):
            tuned = read_tuned(Path(name), self.game)
            player = self._named(tuned.strategy).with_parameters(tuned.parameters)
            player = replace(player, tuned_path=str(expanded(name).absolute()))
        elif name.lower().endswith(".py"):
            player = self.from_file(name, FileSource.read(Path(name), self.decisions))
        elif name.lower().endswith(ENDING):
            player = self.from_trained(name)
        elif os.path.isdir(name) and not match(name, self.built_in):  # noqa: PTH112
            player = self.from_folder(name)
        else:
            player = self.from_built_in(name, settings.pop(REVISION, None))
        foreign = [each for each in settings if each not in player.parameters]
        if TIPS in foreign:
            player = replace(player, tips=catalogue_of(player.game).read_tips(settings.pop(TIPS)))
        lendable = (k for k in foreign if k in self.decisions or is_situation(player.game, k))
        lenders = {each: settings.pop(each) for each in lendable if each in settings}
        borrowed = {decision: self._named(lender) for decision, lender in lenders.items()}
        player = replace(player, borrowed={**player.borrowed, **borrowed})
        if AIM in settings and AIM not in player.parameters and player.has_network:
            player = replace(player, aim=read_aim(settings.pop(AIM)))
        return replace(player.with_parameters(settings), label=label.strip())

    def from_file(self, name: str, source: FileSource) -> Player:
        namespace = source.namespace()
        if self._is_batched(namespace):
            player = self._batched(name, source)
        else:
            warnings = near_misses(name, namespace, [*self.decisions, *SETTINGS])
            player = self._player(name, source, warnings + self._idle_decide(name, namespace))
        return replace(player, path=str(expanded(name).absolute()))

    def _is_batched(self, namespace: Mapping[str, Any]) -> bool:
        """Beside a function for one of the decisions, `decide` is only a helper."""
        functions = (plain(namespace.get(decision)) for decision in self.decisions)
        return DECIDE in namespace and not any(map(is_source, functions))

    def _idle_decide(self, name: str, namespace: Mapping[str, Any]) -> list[str]:
        made = [each for each in self.decisions if each in namespace]
        called = reached(plain(namespace[each]) for each in made)
        if not needs_arguments(namespace.get(DECIDE), 2, 3) or any(
            DECIDE in names_in(f) for f in called
        ):
            return []
        return [f"decide in {name} is never used, as the file also defines {listed(made)}."]

    def _batched(self, name: str, code: Source) -> Player:
        if not needs_arguments(code.namespace()[DECIDE], 2, 3):
            raise InputError(f"decide in {name} must be a function of (observations, masks).")
        part_of(self.game.name, "observation", needed_by=name)
        return self._player(name, BatchedSource(code, self.decisions))

    def from_folder(self, name: str) -> Player:
        """Data that a study has left. A game that has such strategies reads them in `stored`."""
        if not has_part(self.game.name, "stored"):
            raise InputError(f"{name} is a folder, not a {self.game.title} strategy.")
        source = part_of(self.game.name, "stored", needed_by=name).read(Path(name))
        return replace(self._player(name, source), path=str(Path(name).absolute()))

    def from_trained(self, name: str) -> Player:
        player = self.from_network(name, read_network(Path(name), self.game))
        return replace(player, path=str(expanded(name).absolute()))

    def from_network(self, name: str, network: Network, strategy: str = MASTER) -> Player:
        """A built-in strategy that consults a network, with other weights."""
        return self._player(name, TrainedSource(self.built_in[strategy], network))

    def from_built_in(self, name: str, revision: str | None = None) -> Player:
        if known := match(name, self.built_in):
            return self._player(known, self._built_in_source(known, revision))
        hint = suggestion(name, self.built_in)
        if os.path.isfile(f"{name}.py"):  # noqa: PTH113 (Path refuses some names)
            hint = f"Did you mean {name}.py?"
        elif os.path.isfile(name):  # noqa: PTH113
            hint = "The name of a strategy file must end in .py."
        raise InputError(f"{self.game.title} has no strategy called {shown(name)}. {hint}")

    def _built_in_source(self, name: str, revision: str | None) -> BuiltInSource:
        latest = latest_revision(self.built_in[name])
        wanted = revision or self.revisions.get(f"{self.game.name}.{name}", 1)
        if (number := read_whole_number(wanted, 1, latest)) is None:
            raise InputError(f"{name} has no revision {shown(wanted)}. Its latest is {latest}.")
        if number < latest and "earlier" not in BuiltInSource(self.built_in[name]).namespace():
            raise InputError(
                f"The play of the built-in strategy {name} has changed since revision {number}. "
                "Use the vandsim that had that revision."
            )
        return BuiltInSource(self.built_in[name], number if number < latest else None)

    def _from_python(self, strategy: Any) -> Player:
        """A function is `play`, unless it is named after another decision."""
        known, warnings = [*self.decisions, *SETTINGS], []
        if isinstance(function := plain(strategy), FunctionType):
            name = function.__name__
            if name == DECIDE and needs_arguments(function, 2, 3):
                return self._batched(name, FunctionSource({DECIDE: strategy}, live=True))
            namespace = {name if name in self.decisions else "play": function}
            if (meant := nearest_name(name, self.decisions)) not in (None, name, "play"):
                warnings = [f"The function {name} is taken as play. Did you mean {meant}?"]
        elif isinstance(strategy, ModuleType) and self._is_batched(vars(strategy)):
            code = FunctionSource({DECIDE: vars(strategy)[DECIDE]}, live=True)
            return self._batched(strategy.__name__, code)
        elif isinstance(strategy, ModuleType):
            name, warnings = (
                strategy.__name__,
                near_misses(strategy.__name__, vars(strategy), known),
            )
            namespace = {key: value for key, value in vars(strategy).items() if key in known}
        else:
            name, namespace = self._read_mapping(strategy)
        return self._player(name, FunctionSource(namespace, live=self.debug), warnings)

    def _read_mapping(self, strategy: Any) -> tuple[str, dict[str, Any]]:
        if not isinstance(strategy, Mapping):
            raise InputError(
                f"{shown(strategy)} is not a strategy. Give a name, a file, a function, or a "
                "mapping from decisions to functions."
            )
        namespace = {key: plain(value) for key, value in strategy.items() if key != "name"}
        for key in namespace.keys() - {*self.decisions, *SETTINGS}:
            hint = suggestion(str(key), self.decisions)
            raise InputError(f"{self.game.title} has no decision called {shown(key)}. {hint}")
        first = next(iter(namespace.values()), None)
        return str(strategy.get("name", getattr(first, "__name__", "strategy"))), namespace

    def _player(self, name: str, source: Source, warnings: Sequence[str] = ()) -> Player:
        """With the built-in strategies that play for it: in its mistakes and its play-outs."""
        decisions = self._decisions_made(source)
        if not decisions:
            needed = f"it needs a function called {listed(self.decisions, 'or')}, or else decide"
            fault = f"{name} makes no decision in {self.game.title}: {needed}."
            raise InputError(" ".join([fault, *warnings]))
        player = self._bare_player(name, source, decisions)
        player = replace(
            player, mistake_player=self._stand_in(MISTAKE_STRATEGY), warnings=tuple(warnings)
        )
        if not player.mentions(frozenset({"play_out"})):
            return player
        names = source.namespace().get("PLAY_OUT", (self.game.reference,) * 2)
        if not isinstance(names, tuple | list) or len(names) != 2:
            raise InputError(f"PLAY_OUT in {name} must name two built-in strategies.")
        return replace(player, play_out=(self._stand_in(names[0]), self._stand_in(names[1])))

    def _stand_in(self, label: object) -> Player:
        name, settings = split_label(str(label))
        if name not in self.built_in:
            hint = suggestion(name, self.built_in)
            raise InputError(f"PLAY_OUT names {shown(name)}, which is not built in. {hint}")
        source = self._built_in_source(name, settings.pop(REVISION, None))
        player = self._bare_player(name, source, self._decisions_made(source))
        return player.with_parameters(settings)

    def _decisions_made(self, source: Source) -> tuple[str, ...]:
        return tuple(each for each in self.decisions if each in source.namespace())

    def _bare_player(self, name: str, source: Source, decisions: tuple[str, ...]) -> Player:
        reference = BuiltInSource(self.built_in[self.game.reference])
        chances = dict.fromkeys((MISTAKES, *self.game.mechanics.error_rates), 0.0)
        defaults = self._parameters(name, source, decisions) | chances | {HEAD_START: 0}
        if source.is_trusted:
            defaults |= source.namespace().get("DEFAULTS", {})
        _check_ranges(name, source.namespace().get("RANGES", {}), defaults)
        return Player(
            self.game.name, name, name, source, decisions, reference, defaults, defaults, self.debug
        )

    def _parameters(
        self, name: str, source: Source, decisions: Sequence[str]
    ) -> dict[str, Parameter]:
        """Check the decision functions, and gather their parameters."""
        namespace, mechanics = source.namespace(), self.game.mechanics
        reserved = {MISTAKES, HEAD_START, *mechanics.error_rates}
        checker = Checker(self.game, self.toolkit, mechanics.view, "view", self.debug)
        parameters: dict[str, Parameter] = {}
        for decision in decisions:
            function = _decision_function(plain(namespace[decision]), decision, name)
            if not source.is_trusted:
                checker.check(function)
            for parameter, default in declared(function).items():
                if parameter in reserved:
                    raise InputError(f"{name} cannot call a parameter {parameter}: that is taken.")
                if repr(parameters.setdefault(parameter, default)) != repr(default):
                    raise InputError(f"{name} gives the parameter {parameter} two defaults.")
        return parameters


def _decision_function(thing: object, decision: str, strategy: str) -> FunctionType:
    hint = f" {decision} is the name of a decision: give anything else another name."
    hint *= decision != "play"
    if not isinstance(thing, FunctionType):
        raise InputError(f"{decision} in {strategy} must be a function of the view.{hint}")
    try:
        declared(thing)
    except InputError as error:
        raise InputError(f"{error}{hint}") from None
    return thing


def _check_ranges(name: str, ranges: object, parameters: Mapping[str, Parameter]) -> None:
    def is_range(parameter: Any, limits: object) -> bool:
        match limits:
            case [Real() as low, Real() as high] if parameter in parameters:
                return float(low) <= parameters[parameter] <= float(high)
        return False

    if not isinstance(ranges, Mapping) or not all(is_range(*entry) for entry in ranges.items()):
        raise InputError(
            f"RANGES in {name} must give some of its parameters limits that include their "
            'defaults, as in {"caution": (0, 5)}.'
        )
