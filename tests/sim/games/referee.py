"""Following the engine's games move by move on the plain oracle."""

import random
from collections import Counter

import numpy as np

from tests.plain.players import STRATEGIES
from tests.sim.games.bridge import bridge_of
from vandsim.sim.compiler.kernels import is_jit_disabled
from vandsim.sim.compiler.primitives import read_word, write_word
from vandsim.sim.compiler.structs import address_of, struct_at
from vandsim.sim.engine.kernels import kernel_cache
from vandsim.sim.engine.lane import OVER
from vandsim.sim.engine.play_outs import any_decision

ROOM = 8192
"""For the moves that the examiner is given, and for those that it returns."""
LISTED, ALLOWED = ROOM, 2 * ROOM
PLAIN_PROBES = 12
VIEW_EVERY = 8


def examiner(mechanics, layouts):
    """A kernel that writes out the view's legal moves, and those of the given moves that the
    engine would allow. Each list begins with its length."""
    tables, rules_layout, view = layouts.tables, layouts.rules, mechanics.view
    is_legal = any_decision(mechanics.decisions)

    def append(lists, start, move):
        length = read_word(lists, start) + 1
        write_word(lists, start, length)
        write_word(lists, start + length, move)

    def examine(table_at, rules_at, lists):
        game, rules = struct_at(tables, table_at, 0), struct_at(rules_layout, rules_at, 0)
        for move in view(game, rules, 0, 0).legal_moves():
            append(lists, LISTED, move)
        for index in range(read_word(lists, 0)):
            if is_legal(game, rules, read_word(lists, index + 1)):
                append(lists, ALLOWED, read_word(lists, index + 1))
        return 0

    return examine


class Nth:
    """Stands in for a random generator, and makes the nth of whatever choices there are."""

    def __init__(self, index):
        self.index, self.choices = index, 1

    def choice(self, options):
        self.choices = len(options)
        return options[self.index]


class Referee:
    """With the chance `whims`, it replaces a strategy's move by any legal one.

    A player's `forget` must be 0 or 1.
    """

    def __init__(self, match, whims=0.2):
        self.match, self.whims, self.rng = match, whims, random.Random(match.seed)
        self.cache = kernel_cache(match.rules.game, match.rules.players)
        self.examine = self.cache.kernel(examiner)
        self.lists, self.given = np.zeros(3 * ROOM, np.int64), None
        self.bridge, self.endings, self.decisions = None, [], 0
        self.kinds = Counter()
        self.picks = Counter()
        """How often a strategy made the nth of so many equally likely choices."""

    def follow(self, deals):
        outcomes = self.match.watch(deals, self.see)
        assert len(self.endings) == len(deals) * self.match.games_per_deal
        for number, (seating, oracle) in enumerate(self.endings):
            self.compare_outcome(outcomes, number, seating, oracle)
        return self

    def see(self, table, rules):
        if self.bridge is None:
            self.begin(table)
        if table.phase == OVER:
            assert self.catch_up(table) == set()
            self.endings.append((self.seating, self.bridge.oracle))
            self.bridge = None
        elif phase := self.bridge.phase_answered(table):
            legal = self.catch_up(table)
            assert table.seat == self.bridge.oracle.seat
            moves = {self.bridge.encoded(move): move for move in sorted(legal)}
            shown_phase, table.phase = table.phase, phase
            self.compare_legal_moves(table, rules, sorted(moves))
            self.compare_view(table, rules)
            table.phase = shown_phase
            self.compare_strategy(moves[self.bridge.taken_as(table.move)], legal)
            if self.rng.random() < self.whims:
                table.move = self.rng.choice(list(moves))
            self.apply(moves[self.bridge.taken_as(table.move)], legal)

    def begin(self, table):
        self.seating = [table.players >> 4 * seat & 15 for seat in range(table.seats)]
        seated = [self.match.players[player] for player in self.seating]
        forgetful = [seat for seat, each in enumerate(seated) if each.parameters.get("forget")]
        self.strategies = [STRATEGIES[each.game][each.name] for each in seated]
        bridge, head_starts = bridge_of(self.match.rules.game), [each.head_start for each in seated]
        self.bridge = bridge(table, self.match.rules, forgetful, head_starts)

    def catch_up(self, table):
        """Make the moves that the engine did not ask about, and return the legal ones after."""
        while self.bridge.is_forced(legal := self.bridge.oracle.legal_moves()):
            self.apply(min(legal), legal)
        on_engine, on_oracle = self.bridge.lying(table)
        assert on_engine == on_oracle
        return legal

    def apply(self, move, legal):
        self.kinds.update(self.bridge.kinds_of(move, legal))
        self.bridge.oracle.apply(move)

    def compare_legal_moves(self, table, rules, legal):
        probes = self.bridge.near_misses()
        if is_jit_disabled():
            neighbours = [move ^ 1 << self.rng.choice((0, 1, 2, 16, 17)) for move in legal[:4]]
            probes = [*legal, *neighbours, *self.rng.sample(probes, PLAIN_PROBES)]
        if probes is not self.given:
            self.lists[: len(probes) + 1], self.given = [len(probes), *probes], probes
        self.lists[LISTED] = self.lists[ALLOWED] = 0
        assert self.examine(address_of(table), address_of(rules), self.lists.ctypes.data) == 0
        assert sorted(self.list_at(LISTED)) == legal
        assert sorted(set(map(self.bridge.taken_as, self.list_at(ALLOWED)))) == legal

    def list_at(self, start):
        return self.lists[start + 1 :][: self.lists[start]].tolist()

    def compare_view(self, table, rules):
        self.decisions += 1
        if self.decisions % VIEW_EVERY == 0:
            in_view, on_oracle = self.bridge.shown(self.cache.mechanics.view(table, rules, 0, 0))
            assert in_view == on_oracle

    def compare_strategy(self, move, legal):
        oracle, rng = self.bridge.oracle, Nth(0)
        oracle.legal_moves = lambda: legal  # rather than work them out again for each try
        while self.strategies[oracle.seat](oracle, rng) != move:
            rng.index += 1
            assert rng.index < rng.choices, f"{self.strategies[oracle.seat]} would not play {move}"
        del oracle.legal_moves
        self.picks[rng.choices, rng.index] += 1

    @staticmethod
    def compare_outcome(outcomes, number, seating, oracle):
        def field(name, player=0):
            return outcomes.column(name, player)[number]

        assert [outcomes.players_in(seat)[number] for seat in range(len(seating))] == seating
        assert (field("turns"), field("finished")) == (oracle.turns, oracle.finished)
        assert field("starter") == oracle.starter
        if oracle.finished:
            ties = [oracle.places.count(place) for place in oracle.places]
            assert [field("score", player) for player in seating] == oracle.scores
            assert [field("ahead", player) + 1 for player in seating] == oracle.places
            assert [field("level", player) for player in seating] == ties
