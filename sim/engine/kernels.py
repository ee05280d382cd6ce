"""Loading the machine code for a game, a table size, some rules and a line-up."""

import functools
import struct
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from vandsim.sim.compiler.failure import CompileError, NotAMoveError
from vandsim.sim.compiler.kernels import Interpreted, Kernel, KernelFunction, load_kernel
from vandsim.sim.compiler.primitives import Address, address_of_array, word_format
from vandsim.sim.compiler.structs import Layout, address_of, constants_of, layout_of
from vandsim.sim.engine.consulting import network_kernel, scoring_kernel
from vandsim.sim.engine.job import ALL_LANES, DECIDERS, MISTAKE_PLAYER, decider_entry
from vandsim.sim.engine.loop import engine_kernel
from vandsim.sim.engine.mechanics import HEAD_START, Decision, Layouts, Mechanics
from vandsim.sim.engine.outcomes import Outcome
from vandsim.sim.engine.streams import CERTAIN
from vandsim.sim.engine.vector_loops import decision_kernel, mistakes_kernel, step_kernel
from vandsim.sim.engine.way_out import hopes_kernel, way_out_kernel
from vandsim.sim.games.registry import find_game
from vandsim.sim.learning.network import Network
from vandsim.sim.options.aims import NOT_LAST
from vandsim.sim.options.rulebook import RuleSet
from vandsim.sim.players.batched import is_batched
from vandsim.sim.players.checks import DEBUG_HINT
from vandsim.sim.players.player import MISTAKES, Player
from vandsim.sim.text.errors import InputError

OnCompile = Callable[[str], None]
"""Is told the name of whatever is about to be compiled."""
KernelFactory = Callable[[Mechanics, Layouts], KernelFunction]
"""Makes a kernel's function for a game and table size."""

LONG_RUN = 5_000_000
"""Games times seats. A run of this size repays compiling kernels for its own rules."""


def quietly(name: str) -> None:
    """An `OnCompile` for when nobody is watching."""


class KernelCache:
    """The kernels for one game and table size, each loaded when it is first needed.

    Args:
        game: The game's name.
        seats: The table size.
        constants: Fields of the game's `Rules` to build in. With none, any rules can be played.
        functions: A table's own rule code, by the name of the `Rules` method that it replaces.
        debug: Compile nothing, so that the rule code runs as plain Python.
    """

    def __init__(
        self,
        game: str,
        seats: int,
        constants: tuple[tuple[str, int], ...] = (),
        functions: tuple[tuple[str, Callable[..., Any]], ...] = (),
        debug: bool = False,
    ) -> None:
        self.debug = debug
        self.game, self.seats, self.constants = find_game(game), seats, dict(constants)
        self.mechanics = self.game.mechanics
        self.layouts = _layouts(self.mechanics, seats, functions)
        self._kernels: dict[Hashable, Kernel] = {}

    def kernel(self, make: KernelFactory, on_compile: OnCompile = quietly) -> Kernel:
        """A part of the engine, or of a study."""
        if make not in self._kernels:
            name = f"{self.game.title} for {self.seats} players"
            function = _made_once(make, self.mechanics, self.layouts)
            kernel = self._load(function, lambda: on_compile(name))
            self._kernels.setdefault(make, kernel)
        return self._kernels[make]

    def step(self, on_compile: OnCompile = quietly, *, remembering: bool) -> Kernel:
        return self.kernel(_remembering_step if remembering else _plain_step, on_compile)

    def decision(
        self,
        player: Player,
        decision: Decision,
        on_compile: OnCompile = quietly,
        for_mistakes: bool = False,
    ) -> Kernel:
        """Asks `player` for one kind of decision, and checks the answer."""
        decider = player.decider(decision.name)
        key = (decision, decider.function, decider.is_interpreted, for_mistakes)
        if key in self._kernels:
            return self._kernels[key]
        choose, like = decider.function, tuple(type(value)() for value in decider.arguments)
        asked = decision, choose, like, for_mistakes
        function = _made_once(decision_kernel, self.mechanics, self.layouts, *asked)
        if decider.is_interpreted:
            return self._kernels.setdefault(key, Interpreted(function))
        try:
            kernel = self._load(function, lambda: on_compile(player.name), DEBUG_HINT)
        except NotAMoveError as error:
            reason = f"{choose.__name__} returns {error}, where a move is needed"
            raise InputError(f"{CompileError.at(choose, reason)}.") from None
        return self._kernels.setdefault(key, kernel)

    @property
    def loaded(self) -> list[Kernel]:
        return list(self._kernels.values())

    def _load(
        self, function: KernelFunction, on_compile: Callable[[], None], hint: str = ""
    ) -> Kernel:
        if self.debug:
            return _Debugged(function)
        try:
            return load_kernel(function, on_compile, self.constants)
        except CompileError as error:
            hint = hint if error.runs_in_python else ""
            raise InputError(f"Cannot compile {error}. {hint}".strip()) from error


@functools.lru_cache(maxsize=256)
def _layouts(
    mechanics: Mechanics, seats: int, functions: tuple[tuple[str, Callable[..., Any]], ...]
) -> Layouts:
    return Layouts(
        Layout(mechanics.table, seats, ALL_LANES),
        Layout(mechanics.rules, seats, functions=dict(functions)),
        Layout(Outcome, seats),
    )


@functools.lru_cache(maxsize=4096)
def _made_once(make: Callable[..., KernelFunction], *arguments: Hashable) -> KernelFunction:
    """The same function whatever the constants, so that it is translated once for them all."""
    return make(*arguments)


class _Debugged(Interpreted):
    """Returns `RAISED` to a caller in Python too, as machine code would."""

    def __call__(self, a: Address, b: int = 0, c: int = 0) -> int:
        return self._guarded(a, b, c)


kernel_cache = functools.lru_cache(maxsize=256)(KernelCache)


def _plain_step(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    return step_kernel(layouts, mechanics.step)


def _remembering_step(mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    return step_kernel(layouts, mechanics.step_and_remember or mechanics.step)


def kernels_for(options: RuleSet, rules: Any, games: int = 0) -> KernelCache:
    """The kernels that suit a run of so many games. `rules` are `options` as the game encodes them.

    A kernel does no work for an option that is built into it, but then serves only that value. So
    runs share kernels, which read the game's `rule_tiers` from memory, as far as the last tier that
    the run changes, and have the rest built in. A long run has all of its rules built in.
    """
    constants, functions = constants_of(rules), tuple(layout_of(rules).functions.items())
    if games * options.players < LONG_RUN:
        shared = _shared_constants(options)
        constants = next((each for each in shared if each.items() <= constants.items()), {})
    debug = bool(options.code and options.code.debug)
    return kernel_cache(options.game, options.players, tuple(constants.items()), functions, debug)


def _shared_constants(options: RuleSet) -> list[dict[str, int]]:
    """The standard rules, then the same without one tier, without two, and so on."""
    game = find_game(options.game)
    standard = replace(game.rulebook.resolve(players=options.players), code=options.code)
    found = [constants_of(game.mechanics.encode(standard, {}))]
    for tier in game.mechanics.rule_tiers:
        found.append({field: word for field, word in found[-1].items() if field not in tier})
    return found


class KeptAlive(list[object]):
    """Holds whatever machine code has the address of."""

    def hold(self, words: Any) -> Address:
        """Keep a copy of these words, and return its address."""
        array = np.array(words, np.int64)
        self.append(array)
        return address_of_array(array)


class CompiledLineup:
    """What all jobs of one line-up under one set of rules share. Nothing in it ever changes.

    Making one loads every kernel that the players need. The arguments are `compiled_lineup`'s.
    """

    def __init__(
        self, options: RuleSet, players: Sequence[Player], on_compile: OnCompile, games: int
    ) -> None:
        mechanics = find_game(options.game).mechanics
        self.head_starts = [player.head_start for player in players]
        error_rates = {name: _chances(players, name) for name in mechanics.error_rates}
        self.rules = mechanics.encode(options, error_rates | {HEAD_START: self.head_starts})
        self.code, self._memory = options.code, KeptAlive()
        self.is_debugged = any(each.debug for each in (*players, options.code) if each)
        self.batched = [place for place, player in enumerate(players) if is_batched(player)]
        """The places in the line-up of the players who have a `decide`."""
        self.cache = cache = kernels_for(options, self.rules, games)
        solves = options.players == 2 and any(each.calls("solve_endgame") for each in set(players))
        self.remembers = solves or any(
            each.has_network or is_batched(each) or each.mentions(mechanics.memories)
            for each in set(players)
        )
        self.engine = cache.kernel(engine_kernel, on_compile)
        self.kernels: dict[int, Kernel] = {}
        """The players' kernels, by address."""
        self.networks: dict[int, Network] = {}
        """Those that the players consult, by entry in `Job.deciders`."""
        self.players = dict(enumerate(players))
        mistakes = _chances(players, MISTAKES)
        self.fields: dict[str, int] = {}
        """Its part of a `Job`."""
        if any(mistakes) and players[0].mistake_player:
            self.players[MISTAKE_PLAYER] = players[0].mistake_player
            self.fields = {
                "mistakes": self._memory.hold(mistakes),
                "mistakes_kernel": cache.kernel(mistakes_kernel, on_compile).address,
            }
        self.fields |= {
            "rules": address_of(self.rules),
            "engine": self.engine.address,
            "deciders": self._deciders(on_compile),
            **self._groups(),
        }
        self.fields["not_to_lose"] = _set_of(p.aim_under(options) == NOT_LAST for p in players)
        if seekers := _set_of(each.takes_ways_out for each in players):
            self.fields |= {
                "seekers": seekers,
                "hopes_kernel": cache.kernel(hopes_kernel, on_compile).address,
                "way_out_kernel": cache.kernel(way_out_kernel, on_compile).address,
            }
        if self.networks:
            entries = [self.networks.get(entry) for entry in range(2 * DECIDERS)]
            self.fields |= {
                "networks": self._memory.hold([each.address if each else 0 for each in entries]),
                "network_kernel": cache.kernel(network_kernel, on_compile).address,
                "scoring_kernel": cache.kernel(scoring_kernel, on_compile).address,
            }
        if solves and mechanics.solver:
            self.fields["solver_kernel"] = cache.kernel(mechanics.solver, on_compile).address
        self.rollouts = [_rollout_lineup(options, each, on_compile, games) for each in players]
        """For each player: who plays its play-outs, if it makes any."""

    def _deciders(self, on_compile: OnCompile) -> Address:
        deciders, decisions = [0] * 2 * DECIDERS, self.cache.mechanics.decisions
        for index, player in self.players.items():
            for decision in decisions[:1] if index == MISTAKE_PLAYER else decisions:
                if decision.arises(self.rules):
                    kernel = self.cache.decision(
                        player, decision, on_compile, index == MISTAKE_PLAYER
                    )
                    self.kernels[kernel.address] = kernel
                    entry = decider_entry(index, decision.phase)
                    deciders[entry : entry + 2] = kernel.address, self._arguments(player, decision)
                    if network := player.decider(decision.name).network:
                        self.networks[entry] = network
        return self._memory.hold(deciders)

    def _arguments(self, player: Player, decision: Decision) -> Address:
        values = player.decider(decision.name).arguments
        return self._memory.hold(np.frombuffer(struct.pack(word_format(values), *values), np.int64))

    def _groups(self) -> dict[str, int]:
        """Players who play alike are asked together, through the first of them."""
        groups = [0] * (MISTAKE_PLAYER + 1)
        leaders: dict[object, int] = {}
        for index, player in self.players.items():
            way_of_playing = player.decider("play"), index == MISTAKE_PLAYER
            groups[leaders.setdefault(way_of_playing, index)] |= 1 << index
        playing = sum(1 << leader for leader in leaders.values())
        return {"groups": self._memory.hold(groups), "playing": playing}


MOST_LINEUPS = 512
_lineups: dict[object, CompiledLineup] = {}


def compiled_lineup(
    options: RuleSet, players: Sequence[Player], on_compile: OnCompile = quietly, games: int = 0
) -> CompiledLineup:
    """The line-up for a run of so many games in all. It is kept for the run's later jobs."""
    key = (kernel_cache(options.game, options.players), options, games, *players)
    if (lineup := _lineups.get(key)) is None:
        if len(_lineups) >= MOST_LINEUPS:
            _lineups.clear()
        lineup = _lineups[key] = CompiledLineup(options, players, on_compile, games)
    return lineup


def _rollout_lineup(
    options: RuleSet, player: Player, on_compile: OnCompile, games: int
) -> CompiledLineup | None:
    for each in (player, *player.borrowed.values()):
        if each.rollout_players:
            own, other = each.rollout_players
            own = own.for_aim(player.aim_under(options))
            return compiled_lineup(
                options, [own, *[other] * (options.players - 1)], on_compile, games
            )
    return None


def _set_of(are_members: Iterable[object]) -> int:
    return sum(1 << player for player, is_member in enumerate(are_members) if is_member)


def _chances(players: Sequence[Player], name: str) -> list[int]:
    return [round(player.parameters[name] * CERTAIN) for player in players]
