"""One game, stepped a decision at a time."""

import secrets
import time
from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any, NamedTuple, Self, Unpack

from vandsim.api._inputs import read_rules, read_seed
from vandsim.api._keywords import RuleKeywords, takes
from vandsim.api._run import FRESH_SEEDS, current_listener
from vandsim.api.lineup import StrategyLike, line_up, load_players
from vandsim.sim.engine.job import Control
from vandsim.sim.engine.match import Match
from vandsim.sim.engine.outcomes import SHARE
from vandsim.sim.engine.seating import entry
from vandsim.sim.engine.stepping import Tables
from vandsim.sim.games.registry import find_game
from vandsim.sim.players.player import HEAD_START
from vandsim.sim.running.settings import MAX_GAMES, patience
from vandsim.sim.running.threads import call_with_watchdog
from vandsim.sim.text.errors import InputError, RunError
from vandsim.sim.text.spelling import shown


class GameResult(NamedTuple):
    """How a game ended. The lists go by seat."""

    finished: bool
    """False if it was stopped at the turn limit. Then nobody has won."""
    turns: int
    wins: list[float]
    """1 for the winner, or an equal share for each of several."""
    scores: list[int]


class GameState:
    """A game in progress, which waits at each decision of a seat that you play.

    A copy or a pickle of it goes on by itself.

    Args:
        game: "vandtia" or "vandatta".
        strategies: For each seat a strategy, or None if you play it. They repeat to fill a table
            of `players`. By default you play every seat.
        head_starts: A head start for each of `strategies`, as in `[2, 0]`. This is how to give one
            to a seat that you play.
        seed: A fresh one if absent.
        number: Which game of that seed to deal.
        fixed_seats: If false, the players are seated as in that game of a rotating run.

    The other arguments are those of `simulate`.

    Raises:
        InputError: Something given cannot be used.
        StrategyError: A strategy failed, here or in `apply`.
    """

    @takes(RuleKeywords)
    def __init__(
        self,
        game: str,
        strategies: Sequence[StrategyLike | None] = (None,),
        *,
        players: int | None = None,
        head_starts: Sequence[int] = (),
        seed: int | None = None,
        number: int = 0,
        fixed_seats: bool = True,
        debug: bool = False,
        **shared: Unpack[RuleKeywords],
    ) -> None:
        chosen = find_game(game)
        given = [strategies] if isinstance(strategies, str) else list(strategies)
        if not isinstance(number, Integral) or not 0 <= number < MAX_GAMES:
            raise InputError(
                f"The game's number must be from 0 to {MAX_GAMES - 1:,}, not {shown(number)}."
            )
        if len(head_starts) not in (0, len(given)):
            raise InputError(f"Give a head start for each of the {len(given)} strategies.")
        named = [chosen.reference if each is None else each for each in given]
        loaded = load_players(chosen, named, debug=debug)
        for place, cards in enumerate(head_starts):
            loaded[place] = loaded[place].with_parameters({HEAD_START: cards} if cards else {})
        seats = len(given) if players is None and len(given) > 1 else players
        ahead = [each.head_start for each in loaded]
        rules = read_rules(chosen, seats, shared, head_starts=ahead, debug=debug)
        self.seed: int = secrets.randbelow(FRESH_SEEDS) if seed is None else read_seed(seed)
        match = Match(rules, line_up(chosen, loaded, rules.players), self.seed, fixed_seats)
        outside = [player for player in range(rules.players) if given[player % len(given)] is None]
        self._tables: Tables = Tables(match, 1, outside, current_listener().compiling)
        self._advance(self._tables.deal, number)

    @property
    def seat(self) -> int | None:
        """The seat that is to decide; None when the game is over."""
        return None if self._tables.over[0] else int(self._tables.column("seat")[0])

    @property
    def decision(self) -> str | None:
        """What is asked, named as a strategy's function is, such as "play" or "swap"."""
        mechanics, phase = self._tables.cache.mechanics, int(self._tables.column("phase")[0])
        return None if self.seat is None else mechanics.decision(phase).name

    def view(self) -> Any:
        """What the seat that is to decide knows: the view that a strategy would be given."""
        if self.seat is None:
            raise InputError("The game is over, so nobody is to move.")
        return self._tables.view(0)

    def legal_moves(self) -> dict[int, str]:
        """Every legal move, with its words. There are none when the game is over."""
        describe, phase = self._tables.cache.mechanics.describe_move, self._tables.table(0).phase
        moves = [] if self.seat is None else self.view().legal_moves()
        return {move: describe(phase, move) for move in moves}

    def apply(self, move: int) -> None:
        """Make one of `legal_moves`, and play on until you must decide again or the game is over.

        Raises:
            InputError: The move is not legal. The game is as it was.
        """
        if move not in self.view().legal_moves() or not isinstance(move, Integral):
            legal = "; ".join(f"{each} ({words})" for each, words in self.legal_moves().items())
            raise InputError(f"{shown(move)} is not a legal move. Legal: {legal}.")
        self._advance(self._tables.apply, move)

    def copy(self) -> Self:
        """The same game, hidden cards and all, to be played on without changing this one."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._tables = self._tables.copy()
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def result(self) -> GameResult | None:
        """How the game ended; None until it has."""
        if self.seat is not None:
            return None
        outcomes, table = self._tables.outcomes, self._tables.table(0)
        players = [entry(table.players, seat) for seat in range(table.seats)]
        return GameResult(
            bool(table.finished),
            table.turns,
            [int(outcomes.wins(player)[0]) / SHARE for player in players],
            [table.score[seat] for seat in range(table.seats)],
        )

    def places(self) -> list[int] | None:
        """Each seat's place, from 1, with ties sharing the better one. None unless finished."""
        outcomes, table = self._tables.outcomes, self._tables.table(0)
        if not table.finished:
            return None
        players = (entry(table.players, seat) for seat in range(table.seats))
        return [int(outcomes.column("ahead", player)[0]) + 1 for player in players]

    def _advance(self, step: Callable[..., object], word: int) -> None:
        """Deal or apply."""
        under_watchdog(self._tables, lambda: step([word]))


def under_watchdog(tables: Tables, step: Callable[[], object]) -> None:
    """Step `tables`. A user's strategy may never answer, so with one this waits on a thread."""
    own, players = tables.control, tables.match.players

    def work(control: Control) -> None:
        control.fine_progress = lambda: own.progress if own.explain_stall else time.monotonic_ns()
        control.explain_stall = lambda: (own.explain_stall or RunError)()
        step()

    if all(each.source.is_built_in or each.debug for each in players):
        step()
    else:
        call_with_watchdog(work, patience())
