"""A struct as numba sees it: a pointer to its words and one to its deck, with loads and stores."""

import functools
import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.extending import models, register_model, typeof_impl

from vandsim.sim.compiler.lower_primitives import I64
from vandsim.sim.compiler.structs import Across, Deck, Layout, PerSeat
from vandsim.sim.text.cards import MAX_SEATS

BYTE, ZERO = ir.IntType(8), I64(0)
POINTERS = ir.LiteralStructType([I64.as_pointer(), BYTE.as_pointer()])
WORDS, DECK = 0, 1
"""The two pointers."""
CONSTANT = "vandsim.constant."
"""With a field's name: a function of its stored word, which `build` may make return a constant."""


class KnownType(types.Dummy):  # type: ignore[misc]
    """A `Layout`, `Across` or `Dense`, which exists only while compiling."""

    def __init__(self, known: Any) -> None:
        self.known = known
        super().__init__(f"Known({known!r} {hash(getattr(known, 'key', None)):x})")


@functools.lru_cache(maxsize=1024)
def _at_largest_table(layout: Layout[Any]) -> Layout[Any]:
    return Layout(layout.struct, layout.seats and MAX_SEATS, layout.lanes, layout.functions)


class StructType(types.Type):  # type: ignore[misc]
    """It is the same at every table size, so that one translation of the rules serves them all."""

    def __init__(self, layout: Layout[Any], *, lent: bool = False) -> None:
        self.layout, self.lent = _at_largest_table(layout), lent
        super().__init__(f"{layout.struct.__name__}({hash((self.layout.key, lent)):x})")


class RowType(types.Type):  # type: ignore[misc]
    """A `PerSeat` or `Deck` field, carried as the struct that it belongs to."""

    def __init__(self, owner: StructType, field: str) -> None:
        self.owner, self.field = owner, field
        self.is_deck = owner.layout.fields[field][0] is Deck
        super().__init__(f"{owner}.{field}")


class _Pointers(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, POINTERS)


register_model(KnownType)(models.OpaqueModel)
register_model(StructType)(_Pointers)
register_model(RowType)(_Pointers)
lower_constant(KnownType)(lambda context, builder, kind, known: context.get_dummy_value())
for _known in (Layout, Across):
    typeof_impl.register(_known)(lambda known, _: KnownType(known))


def tagged(builder: Any, access: Any, name: str) -> Any:
    """Tell LLVM that `access` touches only the field `name`, so that it can reorder the rest."""
    module = builder.module
    field = module.add_metadata([name, module.add_metadata(["vandsim"]), I64(0)])
    access.set_metadata("tbaa", module.add_metadata([field, field, I64(0)]))
    return access


class Fields:
    """Emits the loads and stores of one struct."""

    def __init__(self, builder: Any, layout: Layout[Any], pointers: Any) -> None:
        self.builder, self.layout = builder, layout
        self.words = builder.extract_value(pointers, WORDS)

    @property
    def _stride(self) -> int:
        return self.layout.lanes

    def _place(self, name: str, seat: Any) -> Any:
        builder, stride = self.builder, self._stride
        first = builder.gep(self.words, [I64(self.layout.fields[name][1] * stride)], inbounds=True)
        return builder.gep(first, [builder.mul(seat, I64(stride))], inbounds=True)

    def _tag(self, access: Any, name: str) -> Any:
        return tagged(self.builder, access, f"{self.layout.struct.__name__}.{name}")

    def load(self, name: str, seat: Any = ZERO) -> Any:
        builder = self.builder
        word = self._tag(builder.load(self._place(name, seat)), name)
        if not self.layout.may_be_constant(name):
            return word
        kind = ir.FunctionType(I64, [I64])
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, CONSTANT + name), [word]
        )

    def store(self, name: str, word: Any, seat: Any = ZERO) -> None:
        self._tag(self.builder.store(word, self._place(name, seat)), name)

    def load_seat(self, name: str, seat: Any) -> Any:
        return self.load(name, seat)

    def store_seat(self, name: str, word: Any, seat: Any) -> None:
        self.store(name, word, seat)

    def seats(self) -> Any:
        return I64(self.layout.seats)

    def offset(self, name: str) -> Any:
        """In bytes, from the start of the memory to the first lane's field."""
        return I64(8 * self.layout.fields[name][1] * self.layout.lanes)

    def size(self) -> Any:
        return I64(self.layout.size)

    def decks_at(self) -> Any:
        return I64(self.layout.decks_at)

    def copy_words(self, source: "Fields", *names: str) -> None:
        for name in names:
            kind = self.layout.fields[name][0]
            if kind is int:
                self.store(name, source.load(name))
            for seat in map(I64, range(self.layout.seats if kind is PerSeat else 0)):
                self.store(name, source.load_seat(name, seat), seat)


class LentFields(Fields):
    """A working copy. Registers cannot be indexed, so `[seat]` chooses among all the seats.

    Rules mostly touch the seat to move, so its words are kept apart from the moment of lending.
    Wherever LLVM sees that an index is that seat, the choosing folds away.

    After the struct's own words come that seat, and for each field a word to keep apart.
    """

    _stride = 1

    @staticmethod
    def words_needed(layout: Layout[Any]) -> int:
        return layout.words + 1 + len(layout.fields)

    def _apart(self, name: str | None) -> Any:
        place = self.layout.words + [None, *self.layout.fields].index(name)
        return self.builder.gep(self.words, [I64(place)], inbounds=True)

    def _choose(self, name: str, seat: Any) -> Any:
        word = self.load(name)
        for other in map(I64, range(1, self.layout.seats)):
            chosen = self.builder.icmp_signed("==", seat, other)
            word = self.builder.select(chosen, self.load(name, other), word)
        return word

    def _is_apart(self, seat: Any) -> Any:
        return self.builder.icmp_signed("==", seat, self.builder.load(self._apart(None)))

    def borrow(self, source: Fields) -> None:
        self.copy_words(source, *self.layout.fields)
        seat = self.load("seat") if "seat" in self.layout.fields else I64(0)
        self.builder.store(seat, self._apart(None))
        for name, (kind, _) in self.layout.fields.items():
            if kind is PerSeat:
                self.builder.store(self._choose(name, seat), self._apart(name))

    def load_seat(self, name: str, seat: Any) -> Any:
        apart = self.builder.load(self._apart(name))
        return self.builder.select(self._is_apart(seat), apart, self._choose(name, seat))

    def store_seat(self, name: str, word: Any, seat: Any) -> None:
        builder, is_apart, apart = self.builder, self._is_apart(seat), self._apart(name)
        builder.store(builder.select(is_apart, word, builder.load(apart)), apart)
        for other in map(I64, range(self.layout.seats)):
            chosen = builder.and_(builder.icmp_signed("==", seat, other), builder.not_(is_apart))
            self.store(name, builder.select(chosen, word, self.load(name, other)), other)


Order = tuple[str, Sequence[tuple[str, bool]], Sequence[str], int]
"""What an `access` must do: the method; each struct's layout by its `repr`, and whether it is lent;
the names; and the number of words. It is plain data, which is cached with a translation."""
_orders: dict[str, Order] = {}
"""By symbol."""


def access(
    builder: Any, method: str, kinds: Sequence[StructType], arguments: Sequence[Any], *names: str
) -> Any:
    """Call a method of `Fields`, which is emitted only when `link_accesses` knows the table size.

    `arguments` are a struct of each of the `kinds`, then any words. The method is called on the
    first struct, and given the others, the `names` and the words.
    """
    structs = [(repr(kind.layout), kind.lent) for kind in kinds]
    order = (method, structs, names, len(arguments) - len(kinds))
    symbol = f"vandsim.access.{hashlib.sha256(repr(order).encode()).hexdigest()[:16]}"
    _orders[symbol] = order
    function = cgutils.get_or_insert_function(builder.module, _signature(order), symbol)
    return builder.call(function, arguments)


def constant(builder: Any, method: str, layout: Layout[Any], *names: str) -> Any:
    """An `access` that touches no memory, and gives a number that depends on the table size."""
    return access(builder, method, [StructType(layout)], [POINTERS(None)], *names)


def orders_in(module: Any) -> dict[str, Order]:
    return {each.name: _orders[each.name] for each in module.functions if each.name in _orders}


def link_accesses(module: Any, orders: Mapping[str, Order], layouts: Iterable[Layout[Any]]) -> None:
    """Put in `module` the code of every `access`, for the table size of these layouts."""
    definitions, by_name = ir.Module(), {repr(layout): layout for layout in layouts}
    for symbol, order in orders.items():
        method, structs, names, _ = order
        function = ir.Function(definitions, _signature(order), symbol)
        function.attributes.add("alwaysinline")
        builder = ir.IRBuilder(function.append_basic_block())
        struct, *others = (
            (LentFields if lent else Fields)(builder, by_name[layout], pointers)
            for (layout, lent), pointers in zip(structs, function.args, strict=False)
        )
        words = function.args[len(structs) :]
        builder.ret(getattr(struct, method)(*others, *names, *words) or ZERO)
    module.link_in(llvm.parse_assembly(str(definitions)))


def _signature(order: Order) -> Any:
    _, structs, _, words = order
    return ir.FunctionType(I64, [POINTERS] * len(structs) + [I64] * words)
