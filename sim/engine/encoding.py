"""Games as arrays: an observation and a mask for each decision, and a number for each move.

Each game defines its own in `observation.py`. The environments, `decide` strategies and saved moves
all get them from an `Encoder`, and so from the same machine code.
"""

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vandsim.sim.compiler.kernels import KernelFunction
from vandsim.sim.compiler.primitives import (
    Address,
    address_of_array,
    moved,
    read_word,
    separate,
    shift_down,
    write_word,
)
from vandsim.sim.compiler.structs import (
    Layout,
    Struct,
    Value,
    address_of,
    in_registers,
    size_of,
    struct_at,
)
from vandsim.sim.compiler.vectors import read_short, write_short
from vandsim.sim.engine.faults import MOST_MOVES_SHOWN, call_outside_play
from vandsim.sim.engine.job import DONE
from vandsim.sim.engine.kernels import CompiledLineup, KernelFactory, OnCompile, quietly
from vandsim.sim.engine.lane import DECISIONS_END, NO_MOVE, OVER, PLAY, seat_stream
from vandsim.sim.engine.mechanics import Layouts, Mechanics
from vandsim.sim.engine.outcomes import Column
from vandsim.sim.engine.seating import seat_of
from vandsim.sim.engine.step_kernels import row_layout, seat_for_game
from vandsim.sim.engine.streams import CERTAIN, roll
from vandsim.sim.games.registry import part_of
from vandsim.sim.text.errors import InputError

Observations = NDArray[np.int16]
Masks = NDArray[np.bool_]
LARGEST = 2**15 - 1
MOST_DEALT = 16
"""Room for the cards of one part of a seat's deal, before any head start."""


class Field(NamedTuple):
    """Some columns of an observation, each with a number from 0 to `high`."""

    name: str
    size: int
    high: int


@dataclass(frozen=True, slots=True)
class Cursor(Value):
    """A place in an observation. Each method writes there, and returns the place that follows."""

    address: Address

    def number(self, value: int) -> "Cursor":
        write_short(self.address, 0, min(value, LARGEST))
        return self.skip(1)

    def flag(self, is_on: bool) -> "Cursor":
        return self.number(int(is_on))

    def one_hot(self, index: int, size: int) -> "Cursor":
        """All `size` columns stay 0 if `index` is not one of them."""
        if 0 <= index < size:
            write_short(self.address, index, 1)
        return self.skip(size)

    def nibbles(self, word: int, size: int) -> "Cursor":
        """Four bits of `word` in each column. They are written four at a time, so zeros may land in
        up to three of the columns that follow."""
        for first in range(0, size, 4):
            four = shift_down(word, 4 * first) & 0xFFFF
            four = (four | four << 24) & 0x000000FF000000FF
            write_word(self.address, first // 4, (four | four << 12) & 0x000F000F000F000F)
        return self.skip(size)

    def bits(self, word: int, size: int) -> "Cursor":
        """One bit of `word` is added to each column. `size` is a multiple of 4."""
        for index in range(size // 4):
            four = (shift_down(word, 4 * index) & 15) * 0x0000200040008001 & 0x0001000100010001
            write_word(self.address, index, read_word(self.address, index) + four)
        return self.skip(size)

    def skip(self, size: int) -> "Cursor":
        return Cursor(moved(self.address, 2 * size))


def allow(mask: Address, action: int) -> None:
    """Set one byte of a mask."""
    write_short(mask, action >> 1, read_short(mask, action >> 1) | (256 if action & 1 else 1))


@dataclass(frozen=True, eq=False, kw_only=True)
class Encoding:
    """A game's arrays. People train models on them, so no column or number may ever change."""

    fields: tuple[Field, ...]
    seat_fields: tuple[Field, ...]
    """They follow `fields` once for each seat: the observer's, then on round the table."""
    observe: Callable[[Any, Cursor], Cursor]
    """Writes `fields` from a view, over zeros. Between decisions a view shows nothing of a turn."""
    observe_seat: Callable[[Any, int, Cursor], Cursor]

    actions: int
    """How many there are. It must be even, as masks are written two bytes at a time."""
    action_of: Callable[[Any, int], int]
    """The number of a move that is legal in a view."""
    write_plays: Callable[[Any, Any, Address], int]
    """In the phase `PLAY`, writes the `legal_moves` of a table and its rules, and counts them."""

    dealt_parts: tuple[str, ...]
    """What each seat is dealt, such as "hand"."""
    list_dealt: Callable[[Any, Any, int, int, Cursor], None]
    """Writes a number for each card, given a fresh table, its rules, a seat and a part's index."""
    card_names: dict[int, str]

    def table_fields(self, seats: int) -> list[Field]:
        """All of an observation. In "known_1", the 1 is how far the seat is from the observer."""
        return [*self.fields] + [
            field._replace(name=f"{field.name}_{distance}")
            for distance in range(seats)
            for field in self.seat_fields
        ]

    def columns(self, seats: int) -> dict[str, slice]:
        fields = self.table_fields(seats)
        ends = itertools.accumulate(field.size for field in fields)
        return {f.name: slice(end - f.size, end) for f, end in zip(fields, ends, strict=True)}

    def highs(self, seats: int) -> Observations:
        fields = self.table_fields(seats)
        return np.repeat([f.high for f in fields], [f.size for f in fields]).astype(np.int16)


def encoding_of(game: str, needed_by: str = "An observation") -> Encoding:
    encoding: Encoding = part_of(game, "observation", needed_by=needed_by).ENCODING
    return encoding


class Request(Struct):
    """What one call of a kernel works on."""

    rules: Address
    count: int
    rows: Address
    which: Address
    """The numbers of `count` rows, or of games."""
    first: Address
    second: Address
    """Arrays with an entry for each of them."""
    scratch: Address
    """Room for the moves of one decision."""


REQUEST = Layout(Request, seats=0)


class Encoder:
    """Reads the `rows` of some `Tables` of this line-up. `which` says which rows."""

    def __init__(self, lineup: CompiledLineup, on_compile: OnCompile = quietly) -> None:
        self.encoding = encoding_of(lineup.cache.game.name)
        self._lineup, self._width = lineup, len(self.encoding.highs(lineup.cache.seats))
        self._make = _bound(_encoding_kernel, self.encoding)
        lineup.cache.kernel(self._make, on_compile)

    def observe(self, rows: Column, which: Column) -> tuple[Observations, Masks]:
        """What the seat to move knows, and may do. Where nobody is to move, nothing is allowed."""
        observations = np.zeros((len(which), self._width), np.int16)
        masks = np.zeros((len(which), self.encoding.actions), np.bool_)
        self._call(OBSERVE, rows, which, observations, masks)
        return observations, masks

    def observe_idle(self, rows: Column, which: Column, player: int) -> Observations:
        """What a player knows who is not being asked: during another's turn, or after the game."""
        observations = np.zeros((len(which), self._width), np.int16)
        self._call(OBSERVE_IDLE, rows, which, observations, observations, player=player)
        return observations

    def moves(self, rows: Column, which: Column, actions: ArrayLike) -> Column:
        """The move for each action, or `NO_MOVE` if it is not legal.

        Raises:
            InputError: `actions` are not one whole number for each row. It says what they are.
        """
        try:
            given = np.asarray(actions)
        except (TypeError, ValueError, RuntimeError):  # such as a tensor on another device
            given = np.asarray(None)
        if given.shape != which.shape:
            shape = f"an array of shape {given.shape}" if given.ndim else repr(actions)[:40]
            raise InputError(f"{shape}, where {len(which)} action(s) in a flat array were needed")
        if given.dtype.kind not in "iu":
            raise InputError(f"actions of type {given.dtype}, where whole numbers were needed")
        return self._words(TO_MOVES, rows, which, given)

    def legal_actions(self, view: Any) -> dict[int, str]:
        """Each with its words, in rising order."""
        describe, phase = self._lineup.cache.mechanics.describe_move, view._game.phase
        legal = sorted((self.encoding.action_of(view, move), move) for move in view.legal_moves())
        return {action: describe(phase, move) for action, move in legal}

    def refusal(self, view: Any, action: int) -> str:
        """Words for an illegal action, to follow "chose", and a line with the legal ones."""
        legal = list(self.legal_actions(view).items())
        listed = [f"{each} ({words})" for each, words in legal[:MOST_MOVES_SHOWN]]
        more = "; …" if len(legal) > MOST_MOVES_SHOWN else ""
        return f"action {action}, which its mask does not allow.\nLegal: {'; '.join(listed)}{more}"

    def actions(self, rows: Column, which: Column, moves: Column) -> Column:
        """The numbers of legal moves."""
        return self._words(TO_ACTIONS, rows, which, moves)

    def randoms(self, rows: Column, which: Column) -> NDArray[np.float64]:
        """A number from 0 up to 1 from the stream of each seat to move, which this steps on."""
        return self._words(ROLL, rows, which, which) / CERTAIN

    def _words(self, work: int, rows: Column, which: Column, given: ArrayLike) -> Column:
        words = np.empty(len(which), np.int64)
        self._call(work, rows, which, np.ascontiguousarray(given, np.int64), words)
        return words

    def _call(
        self, work: int, rows: Column, which: Column, *arrays: NDArray[Any], player: int = 0
    ) -> None:
        which, scratch = np.ascontiguousarray(which, np.int64), np.empty(self.encoding.actions + 1)
        request = _request(self._lineup, rows, which, *arrays, scratch)
        call_outside_play(self._lineup, self._make, address_of_array(request), work, player)


def _request(lineup: CompiledLineup, rows: Column, which: Column, *arrays: NDArray[Any]) -> Column:
    """The words of a `Request`. An array is made much sooner than a struct."""
    addresses = map(address_of_array, (rows, which, *arrays))
    return np.array([address_of(lineup.rules), len(which), *addresses], np.int64)


def dealt_cards(
    lineup: CompiledLineup,
    seed: int,
    deals: range,
    on_compile: OnCompile = quietly,
    copies: int = 1,
) -> NDArray[np.int16]:
    """The cards by game, seat and part of the deal. Each list of cards is filled up with zeros.

    Without head starts, all the `copies` of a deal have the same cards, and so share an entry.
    """
    cache, copies = lineup.cache, copies if any(lineup.head_starts) else 1
    encoding, numbers = encoding_of(cache.game.name), np.arange(len(deals) * copies)
    room = MOST_DEALT - min(0, *lineup.head_starts)
    cards = np.zeros((len(numbers), cache.seats, len(encoding.dealt_parts), room), np.int16)
    table = np.zeros(row_layout(cache.layouts).size // 8, np.int64)
    numbers += deals.start * copies
    settings = np.array([seed, copies, room], np.int64)
    request = _request(lineup, table, numbers, cards, settings, settings)
    cache.kernel(_bound(_dealing_kernel, encoding), on_compile)(address_of_array(request))
    return cards


@functools.cache
def _bound(make: Callable[..., KernelFunction], encoding: Encoding) -> KernelFactory:
    """The same object every time, since a `KernelCache` knows a kernel by its factory."""
    return functools.partial(make, encoding)


OBSERVE, OBSERVE_IDLE, TO_MOVES, TO_ACTIONS, ROLL = range(5)


def _encoding_kernel(encoding: Encoding, mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    layout, rules_layout, view_of = row_layout(layouts), layouts.rules, mechanics.view
    shared_bytes = encoding.highs(0).nbytes
    seat_bytes = encoding.highs(1).nbytes - shared_bytes
    observe, observe_seat = encoding.observe, encoding.observe_seat
    actions, action_of, write_plays = encoding.actions, encoding.action_of, encoding.write_plays

    @separate
    def write_observation(game: Any, rules: Any, address: Address) -> None:
        view = view_of(in_registers(game), in_registers(rules), 0, 0)
        cursor = observe(view, Cursor(address))
        for distance in range(view.seats):
            cursor = observe_seat(view, view.seat + distance, cursor)

    def write_idle(game: Any, rules: Any, address: Address, player: int) -> None:
        seat, phase = game.seat, game.phase
        game.seat, game.phase = seat_of(game.players, player), OVER
        write_observation(game, rules, address)
        game.seat, game.phase = seat, phase

    @separate
    def list_moves(view: Any, scratch: Address) -> int:
        """Write the legal moves, and count them."""
        if view._game.phase == PLAY:
            return write_plays(view._game, view._rules, scratch)
        moves = view.legal_moves()
        for index in range(len(moves)):
            write_word(scratch, index, moves[index])
        return len(moves)

    def move_of(view: Any, scratch: Address, action: int) -> int:
        for index in range(list_moves(view, scratch)):
            if action_of(view, read_word(scratch, index)) == action:
                return read_word(scratch, index)
        return NO_MOVE

    def run(address: Address, work: int, player: int) -> int:
        request = in_registers(struct_at(REQUEST, address, 0))
        rules, scratch = struct_at(rules_layout, request.rules, 0), request.scratch
        first, second = request.first, request.second
        observation_bytes = shared_bytes + seat_bytes * rules.seats
        for place in range(request.count):
            row = moved(request.rows, read_word(request.which, place) * size_of(layout))
            game = struct_at(layout, row, 0)
            view, is_waiting = view_of(game, rules, 0, 0), PLAY <= game.phase < DECISIONS_END
            if work == OBSERVE:
                write_observation(game, rules, moved(first, place * observation_bytes))
                for index in range(list_moves(view, scratch) if is_waiting else 0):
                    action = action_of(view, read_word(scratch, index))
                    allow(moved(second, place * actions), action)
            elif work == OBSERVE_IDLE:
                write_idle(game, rules, moved(first, place * observation_bytes), player)
            elif not is_waiting:
                write_word(second, place, NO_MOVE)
            elif work == TO_MOVES:
                write_word(second, place, move_of(view, scratch, read_word(first, place)))
            elif work == TO_ACTIONS:
                write_word(second, place, action_of(view, read_word(first, place)))
            else:
                write_word(second, place, roll(seat_stream(game)))
        return DONE

    return run


def _dealing_kernel(encoding: Encoding, mechanics: Mechanics, layouts: Layouts) -> KernelFunction:
    layout, rules_layout, deal = row_layout(layouts), layouts.rules, mechanics.deal
    parts, list_dealt = len(encoding.dealt_parts), encoding.list_dealt

    def run(address: Address, _: int, __: int) -> int:
        request = struct_at(REQUEST, address, 0)
        game, rules = struct_at(layout, request.rows, 0), struct_at(rules_layout, request.rules, 0)
        cursor, settings = Cursor(request.first), request.second
        seed, copies, room = read_word(settings, 0), read_word(settings, 1), read_word(settings, 2)
        for place in range(request.count):
            number = read_word(request.which, place)
            seat_for_game(game, seed, number, copies, int(copies > 2))
            deal(game, rules)
            for seat in range(game.seats):
                for part in range(parts):
                    list_dealt(game, rules, seat, part, cursor)
                    cursor = cursor.skip(room)
        return DONE

    return run
