"""The compiled form of `structs`: a struct is a pointer to its first word, and one to its deck."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant, lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
    signature,
)
from numba.extending import lower_builtin, models, register_model, typeof_impl

from vandsim.sim.compiler import structs
from vandsim.sim.compiler.lower_primitives import I64, teach
from vandsim.sim.compiler.structs import DECK_BYTES, Across, Assumptions, Deck, Layout, PerSeat

BYTE = ir.IntType(8)


class KnownType(types.Dummy):  # type: ignore[misc]
    """A `Layout`, `Across` or `Assumptions`, which exists only while compiling."""

    def __init__(self, known: Any) -> None:
        self.known = known
        super().__init__(f"Known({known!r})")


class StructType(types.Type):  # type: ignore[misc]
    def __init__(self, layout: Layout[Any], *, lent: bool = False) -> None:
        self.layout, self.lent = layout, lent
        self.stride = 1 if lent else layout.lanes
        super().__init__(f"{layout.struct.__name__}({hash((repr(layout), lent)):x})")


class RowType(types.Type):  # type: ignore[misc]
    """A `PerSeat` or `Deck` field, carried as the struct that it belongs to."""

    def __init__(self, owner: StructType, field: str) -> None:
        self.owner, self.field = owner, field
        self.is_deck = owner.layout.fields[field][0] is Deck
        super().__init__(f"{owner}.{field}")


class _Pointers(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, ir.LiteralStructType([I64.as_pointer(), BYTE.as_pointer()]))


register_model(KnownType)(models.OpaqueModel)
register_model(StructType)(_Pointers)
register_model(RowType)(_Pointers)
lower_constant(KnownType)(lambda context, builder, kind, known: context.get_dummy_value())
for _known in (Layout, Across, Assumptions):
    typeof_impl.register(_known)(lambda known, _: KnownType(known))


def _tagged(builder: Any, access: Any, name: str) -> Any:
    """Tell LLVM that `access` touches only the field `name`, so that it can reorder the rest."""
    module = builder.module
    field = module.add_metadata([name, module.add_metadata(["vandsim"]), I64(0)])
    access.set_metadata("tbaa", module.add_metadata([field, field, I64(0)]))
    return access


class _Fields:
    """Emits the loads and stores of one struct."""

    def __init__(self, builder: Any, kind: StructType, pointers: Any) -> None:
        self.builder, self.kind, self.layout = builder, kind, kind.layout
        self.words, self.deck = (builder.extract_value(pointers, k) for k in (0, 1))

    def _place(self, name: str, seat: Any) -> Any:
        builder, stride = self.builder, self.kind.stride
        first = builder.gep(self.words, [I64(self.layout.fields[name][1] * stride)], inbounds=True)
        return builder.gep(first, [builder.mul(seat, I64(stride))], inbounds=True)

    def _tag(self, access: Any, name: str) -> Any:
        return _tagged(self.builder, access, f"{self.layout.struct.__name__}.{name}")

    def load(self, name: str, seat: Any = I64(0)) -> Any:  # noqa: B008
        return self._tag(self.builder.load(self._place(name, seat)), name)

    def store(self, name: str, word: Any, seat: Any = I64(0)) -> None:  # noqa: B008
        self._tag(self.builder.store(word, self._place(name, seat)), name)

    def load_seat(self, name: str, seat: Any) -> Any:
        return self.load(name, seat)

    def store_seat(self, name: str, word: Any, seat: Any) -> None:
        self.store(name, word, seat)

    def card(self, place: Any) -> Any:
        return self.builder.gep(self.deck, [place], inbounds=True)

    def copy_field(self, source: "_Fields", name: str) -> None:
        kind = self.layout.fields[name][0]
        if kind is int:
            self.store(name, source.load(name))
        for seat in map(I64, range(self.layout.seats if kind is PerSeat else 0)):
            self.store(name, source.load_seat(name, seat), seat)

    def copy_words(self, source: "_Fields") -> None:
        for name in self.layout.fields:
            self.copy_field(source, name)

    def copy_deck(self, source: "_Fields") -> None:
        cgutils.raw_memcpy(self.builder, self.deck, source.deck, I64(DECK_BYTES), 1)


class _LentFields(_Fields):
    """A working copy. Registers cannot be indexed, so `[seat]` chooses among all the seats.

    Rules mostly touch the seat to move, so its words are kept apart from the moment of lending.
    Wherever LLVM sees that an index is that seat, the choosing folds away.

    After the struct's own words come that seat, and for each field a word to keep apart.
    """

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

    def borrow(self, source: _Fields) -> None:
        self.copy_words(source)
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


def _fields(builder: Any, kind: StructType, pointers: Any) -> _Fields:
    return (_LentFields if kind.lent else _Fields)(builder, kind, pointers)


@infer_getattr
class _StructAttributes(AttributeTemplate):  # type: ignore[misc]
    key = StructType

    def generic_resolve(self, struct: StructType, name: str) -> Any:
        if name == "seats":
            return types.int64
        if name not in struct.layout.fields:
            return None
        return types.int64 if struct.layout.fields[name][0] is int else RowType(struct, name)


@lower_getattr_generic(StructType)
def _get_field(context: Any, builder: Any, kind: StructType, struct: Any, name: str) -> Any:
    if name == "seats":
        return I64(kind.layout.seats)
    return (
        _fields(builder, kind, struct).load(name) if kind.layout.fields[name][0] is int else struct
    )


@lower_setattr_generic(StructType)
def _set_field(context: Any, builder: Any, call: Any, arguments: Any, name: str) -> None:
    if call.args[0].layout.struct.READ_ONLY:
        context.call_conv.return_user_exc(builder, AttributeError, (f"{name} cannot be changed",))
        builder.position_at_end(builder.append_basic_block("unreachable"))
    word = context.cast(builder, arguments[1], call.args[1], types.int64)
    _fields(builder, call.args[0], arguments[0]).store(name, word)
    context.active_code_library.assigned.append(name)


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):  # type: ignore[misc]
    def generic(self, given: Any, _: Any) -> Any:
        if isinstance(given[0], RowType) and isinstance(given[1], types.Integer):
            return signature(types.int64, given[0], types.int64)
        return None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):  # type: ignore[misc]
    def generic(self, given: Any, _: Any) -> Any:
        if isinstance(given[0], RowType) and not given[0].owner.layout.struct.READ_ONLY:
            return signature(types.none, given[0], types.int64, types.int64)
        return None


@lower_builtin(operator.getitem, RowType, types.int64)
def _get_item(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    row, fields = call.args[0], _fields(builder, call.args[0].owner, arguments[0])
    if row.is_deck:
        return builder.zext(_tagged(builder, builder.load(fields.card(arguments[1])), "deck"), I64)
    return fields.load_seat(row.field, arguments[1])


@lower_builtin(operator.setitem, RowType, types.int64, types.int64)
def _set_item(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    row, fields = call.args[0], _fields(builder, call.args[0].owner, arguments[0])
    _, index, word = arguments
    if row.is_deck:
        _tagged(builder, builder.store(builder.trunc(word, BYTE), fields.card(index)), "deck")
    else:
        fields.store_seat(row.field, word, index)
        context.active_code_library.assigned.append(row.field)
    return context.get_dummy_value()


@teach(structs.next_eight, lambda deck, place: types.int64)
def _next_eight(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    card = _fields(builder, call.args[0].owner, arguments[0]).card(arguments[1])
    return _tagged(builder, builder.load(builder.bitcast(card, I64.as_pointer()), align=1), "deck")


def _both(builder: Any, kinds: Any, arguments: Any) -> list[_Fields]:
    return [_fields(builder, kind, value) for kind, value in zip(kinds, arguments, strict=True)]


@teach(structs.copy_deck, lambda target, source: types.none)
def _copy_deck(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    target, source = _both(builder, [row.owner for row in call.args], arguments)
    target.copy_deck(source)
    return context.get_dummy_value()


@teach(structs.copy_struct, lambda target, source: types.none)
def _copy_struct(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    target, source = _both(builder, call.args, arguments)
    target.copy_words(source)
    if target.layout.has_deck:
        target.copy_deck(source)
    return context.get_dummy_value()


@teach(structs.write_back, lambda struct, working_copy: types.none)
def _write_back(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    target, source = _both(builder, call.args, arguments)
    # In the order in which they are finished, so that few wait in registers.
    for name in reversed(dict.fromkeys(reversed(context.active_code_library.assigned))):
        if name in target.layout.fields:
            target.copy_field(source, name)
    return context.get_dummy_value()


@teach(structs.struct_at, lambda layout, address, lane: StructType(layout.known))
def _struct_at(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    _, address, lane = arguments
    memory = builder.inttoptr(address, BYTE.as_pointer())
    words = builder.gep(builder.bitcast(memory, I64.as_pointer()), [lane], inbounds=True)
    deck_at = builder.add(I64(call.args[0].known.decks_at), builder.mul(lane, I64(DECK_BYTES)))
    return cgutils.make_anonymous_struct(builder, [words, builder.gep(memory, [deck_at])])


def _teach_comparison(function: Any, comparison: str) -> None:
    @teach(function, lambda across, address, value: types.int64)
    def compare(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        across, (_, address, value) = call.args[0].known, arguments
        vector = ir.VectorType(I64, across.lanes)
        offset = I64(8 * across.layout.fields[across.field][1] * across.layout.lanes)
        words = builder.load(
            builder.inttoptr(builder.add(address, offset), vector.as_pointer()), align=8
        )
        first = builder.insert_element(vector(None), value, I64(0))
        values = builder.shuffle_vector(
            first, first, ir.VectorType(ir.IntType(32), across.lanes)(None)
        )
        found = builder.icmp_signed(comparison, words, values)
        return builder.zext(builder.bitcast(found, ir.IntType(across.lanes)), I64)


_teach_comparison(structs.lanes_at, "==")
_teach_comparison(structs.lanes_above, ">")


@teach(structs.in_registers, lambda struct: StructType(struct.layout, lent=True))
@teach(structs.assuming, lambda struct, known: StructType(struct.layout, lent=True))
def _lend(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    source = _fields(builder, call.args[0], arguments[0])
    words = cgutils.alloca_once(builder, I64, size=_LentFields.words_needed(source.layout))
    pointers = cgutils.make_anonymous_struct(builder, [words, source.deck])
    copy = _LentFields(builder, call.return_type, pointers)
    copy.borrow(source)
    for assumptions in call.args[1:]:
        for name, word in assumptions.known.items():
            copy.store(name, I64(word))
    return pointers
