"""A table whose moves a test makes itself, on the engine's rules run as plain Python."""

from tests.sim.engine.matches import rules_of
from vandsim.sim.engine.kernels import kernel_cache
from vandsim.sim.engine.lane import DECISIONS_END, OVER, PLAY, READY, give_key
from vandsim.sim.engine.seating import IN_ORDER


class ByHand:
    def __init__(self, game, rules, players, key=1, error_rates=None):
        cache = kernel_cache(game, players)
        self.mechanics, self.table = cache.mechanics, cache.layouts.tables.new()
        self.rules = self.mechanics.encode(rules_of(game, rules, players), error_rates or {})
        self.seats = range(players)
        give_key(self.table, key)
        self.table.players = IN_ORDER
        self.mechanics.deal(self.table, self.rules)
        self.view = self.mechanics.view(self.table, self.rules, 0, 0)

    @property
    def legal(self):
        return set(self.view.legal_moves())

    @property
    def is_asking(self):
        return PLAY <= self.table.phase < DECISIONS_END

    @property
    def result(self):
        """The scores and places, "unfinished", or None while the game goes on."""
        if self.table.phase != OVER:
            return None
        if not self.table.finished:
            return "unfinished"
        standings = [self.table.standing[seat] for seat in self.seats]
        places = [1 + sum(other < standing for other in standings) for standing in standings]
        return [self.table.score[seat] for seat in self.seats], places

    def play(self, *moves):
        """Make these moves, and whatever the rules force before, between and after them."""
        self._make_forced_moves()
        for move in moves:
            assert self.is_asking
            assert move in self.legal
            assert self.mechanics.decision(self.table.phase).is_legal(self.table, self.rules, move)
            self.table.move = move
            self._advance()
            self._make_forced_moves()
        return self

    def _make_forced_moves(self):
        while not self.is_asking and self.table.phase != OVER:
            self._advance()

    def _advance(self):
        if self.table.phase in (PLAY, READY):
            self.table.phase = READY
            self.mechanics.step_and_remember(self.table, self.rules)
        else:
            self.mechanics.scalar_step(self.table, self.rules)
