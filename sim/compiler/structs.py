"""Records of 64-bit words that plain Python and machine code read and write alike.

A `Struct` subclass lists its fields as annotations. A `Layout` places them in memory for a table
size. With several lanes, each field is one array across the lanes, so that a loop over the lanes
can be vectorised while the rules are written for one game: `game.pile`, `game.hand[seat]`.
"""

import ctypes
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from vandsim.sim.compiler.primitives import Address

DECK_BYTES = 120
"""Room for two decks with jokers, and for `next_eight` to read past their end."""
CACHE_LINE = 64


class Value:
    """Base of frozen dataclasses whose methods and properties also work in compiled code."""

    __slots__ = ()


class PerSeat:
    """A field with one word for each seat."""

    def __init__(self, words: Any, places: range) -> None:
        self._words, self._places = words, places

    def __getitem__(self, seat: int) -> int:
        word: int = self._words[self._places[seat]]
        return word

    def __setitem__(self, seat: int, word: int) -> None:
        self._words[self._places[seat]] = word


class Deck:
    """A field with one byte for each card. A struct has one at most."""

    def __init__(self, address: int) -> None:
        self._bytes = (ctypes.c_uint8 * DECK_BYTES).from_address(address)

    def __getitem__(self, place: int) -> int:
        card: int = self._bytes[place]
        return card

    def __setitem__(self, place: int, card: int) -> None:
        self._bytes[place] = card


def next_eight(deck: Deck, place: int) -> int:
    """Eight cards in one word, the one at `place` in its lowest byte."""
    return int.from_bytes(bytes(deck._bytes[place : place + 8]), "little")


def copy_deck(target: Deck, source: Deck) -> None:
    ctypes.memmove(target._bytes, source._bytes, DECK_BYTES)


class Struct:
    """Base of the records. Fields are `int`, addresses, `PerSeat` or `Deck`.

    A static method can be called in compiled code too, and a `Layout` may replace it.
    """

    READ_ONLY: typing.ClassVar[bool] = False
    """A kernel may then be specialised: compiled with the values of `constants_of` built in."""
    VARIABLE: typing.ClassVar[tuple[str, ...]] = ()
    """Fields that are read from memory even so, because knowing them would save no work."""
    seats: int
    """The table size, which is a constant in compiled code."""

    def __init__(self, layout: "Layout[Any]", address: int, lane: int) -> None:
        words = (ctypes.c_int64 * (layout.size // 8)).from_address(address)
        fields: dict[str, Any] = {"seats": layout.seats, "_layout": layout, "_words": words}
        fields["_places"] = places = {}
        for name, (kind, first) in layout.fields.items():
            place = first * layout.lanes + lane
            if kind is int:
                places[name] = place
            elif kind is PerSeat:
                end = place + layout.seats * layout.lanes
                fields[name] = PerSeat(words, range(place, end, layout.lanes))
            else:
                fields[name] = Deck(address + layout.decks_at + lane * DECK_BYTES)
        self.__dict__.update(fields, **layout.functions)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in self._places:
                raise AttributeError(f"{type(self).__name__} has no field called {name!r}")
            return self._words[self._places[name]]

        def __setattr__(self, name, word):
            if self.READ_ONLY:
                raise AttributeError(f"{type(self).__name__}.{name} cannot be changed")
            self._words[self._places[name]] = word


S = TypeVar("S", bound=Struct)


class Layout(Generic[S]):
    """Where the fields of `lanes` structs lie: all the words, field by field, then the decks.

    Args:
        struct: The class that lists the fields.
        seats: The length of each `PerSeat` field.
        lanes: How many structs lie side by side.
        functions: Plain functions to stand in for the class's static methods of those names.
    """

    def __init__(
        self,
        struct: type[S],
        seats: int,
        lanes: int = 1,
        functions: Mapping[str, Callable[..., Any]] | None = None,
    ) -> None:
        self.struct, self.seats, self.lanes = struct, seats, lanes
        own = {name: m.__func__ for name, m in vars(struct).items() if isinstance(m, staticmethod)}
        self.functions = own | dict(functions or {})
        self.fields: dict[str, tuple[type, int]] = {}
        """Each field's kind, and the number of its first word."""
        self.words = 0
        for name, hint in typing.get_type_hints(struct).items():
            if name not in Struct.__annotations__:
                kind = getattr(hint, "__supertype__", hint)
                self.fields[name] = (kind, self.words)
                self.words += {int: 1, PerSeat: seats, Deck: 0}[kind]
        self.has_deck = any(kind is Deck for kind, _ in self.fields.values())
        self.decks_at = 8 * self.words * lanes
        self.size = self.decks_at + self.has_deck * DECK_BYTES * lanes

    def __repr__(self) -> str:
        return self._description

    @cached_property
    def _description(self) -> str:
        """It leaves out the table size, which a translation does not depend on."""
        fields = " ".join(f"{name}:{kind.__name__}" for name, (kind, _) in self.fields.items())
        name = f"{self.struct.__module__}.{self.struct.__name__}"
        return f"{name}({bool(self.seats)} {self.lanes} {fields} {self.struct.VARIABLE})"

    @cached_property
    def key(self) -> tuple[Any, ...]:
        """Equal for layouts that can share a translation."""
        return repr(self), *self.functions.items()

    def may_be_constant(self, name: str) -> bool:
        is_word = self.fields[name][0] is int
        return self.struct.READ_ONLY and is_word and name not in self.struct.VARIABLE

    def new(self, **words: int) -> S:
        """The first lane of fresh, zeroed memory, which lives as long as the struct does."""
        memory = ctypes.create_string_buffer(self.size + 2 * CACHE_LINE)
        struct = self.struct(self, -(-ctypes.addressof(memory) // CACHE_LINE) * CACHE_LINE, 0)
        struct.__dict__["_memory"] = memory
        for name, word in words.items():
            struct._words[struct._places[name]] = word  # type: ignore[attr-defined]
        return struct


def layout_of(struct: S) -> Layout[S]:
    """For plain Python only."""
    layout: Layout[S] = vars(struct)["_layout"]
    return layout


def constants_of(struct: Struct) -> dict[str, int]:
    """The values that a kernel may be specialised for. For plain Python only."""
    layout = layout_of(struct)
    return {name: getattr(struct, name) for name in filter(layout.may_be_constant, layout.fields)}


def address_of(struct: Struct) -> Address:
    """Where the memory that holds `struct`, and the other lanes, begins. For plain Python only."""
    return Address(ctypes.addressof(vars(struct)["_words"]))


def snapshot(struct: S) -> S:
    """A copy in memory of its own. For plain Python only."""
    copy = Layout(type(struct), struct.seats).new()
    copy_struct(copy, struct)
    return copy


def struct_at(layout: Layout[S], address: Address, lane: int) -> S:
    return layout.struct(layout, address, lane)


def size_of(layout: Layout[Any]) -> int:
    """In bytes. A kernel that asks for it like this needs no new translation for a table size."""
    return layout.size


def copy_struct(target: S, source: S) -> None:
    """The target cannot be a working copy from `in_registers`, whose deck is only borrowed."""
    into, origin = vars(target), vars(source)
    for name, (kind, _) in origin["_layout"].fields.items():
        if kind is int:
            into["_words"][into["_places"][name]] = getattr(source, name)
        elif kind is PerSeat:
            for seat in range(source.seats):
                into[name][seat] = origin[name][seat]
        else:
            copy_deck(into[name], origin[name])


@dataclass(frozen=True)
class Across:
    """One field across the first `lanes` lanes, 63 at most."""

    layout: Layout[Any]
    field: str
    lanes: int

    def words(self, address: int) -> list[int]:
        first = address + 8 * self.layout.fields[self.field][1] * self.layout.lanes
        return list((ctypes.c_int64 * self.lanes).from_address(first))


def word_in_lane(across: Across, address: Address, lane: int) -> int:
    return across.words(address)[lane]


def lanes_at(across: Across, address: Address, value: int) -> int:
    """The set, one bit a lane, in which the field is `value`."""
    return sum(1 << lane for lane, word in enumerate(across.words(address)) if word == value)


def lanes_above(across: Across, address: Address, value: int) -> int:
    return sum(1 << lane for lane, word in enumerate(across.words(address)) if word > value)


def in_registers(struct: S) -> S:
    """A working copy that compiled code can change without branching; see `write_back`.

    Every `if` on it becomes a choice between values, and every `[seat]` a choice among the seats,
    which is what lets a loop over the lanes be vectorised. The deck is shared, not copied.
    """
    return struct


def write_back(struct: S, working_copy: S) -> None:
    """Store what `in_registers` lent. Plain Python has worked on the struct itself."""
