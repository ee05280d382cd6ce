"""The compiled form of `structs`: its fields, and each of its functions."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
    signature,
)
from numba.extending import lower_builtin

from vandsim.sim.compiler import structs
from vandsim.sim.compiler.lower_primitives import I64, teach
from vandsim.sim.compiler.struct_access import (
    BYTE,
    DECK,
    LentFields,
    RowType,
    StructType,
    access,
    constant,
    tagged,
)
from vandsim.sim.compiler.structs import DECK_BYTES


@infer_getattr
class _StructAttributes(AttributeTemplate):  # type: ignore[misc]
    key = StructType

    def generic_resolve(self, struct: StructType, name: str) -> Any:
        if name == "seats":
            return types.int64
        if name in struct.layout.functions:
            return self.context.resolve_value_type(struct.layout.functions[name])
        if name not in struct.layout.fields:
            return None
        return types.int64 if struct.layout.fields[name][0] is int else RowType(struct, name)


@lower_getattr_generic(StructType)
def _get_field(context: Any, builder: Any, kind: StructType, struct: Any, name: str) -> Any:
    if name == "seats":
        return access(builder, "seats", [kind], [struct])
    if name in kind.layout.functions:
        return context.get_dummy_value()
    is_word = kind.layout.fields[name][0] is int
    return access(builder, "load", [kind], [struct], name) if is_word else struct


@lower_setattr_generic(StructType)
def _set_field(context: Any, builder: Any, call: Any, arguments: Any, name: str) -> None:
    if call.args[0].layout.struct.READ_ONLY:
        context.call_conv.return_user_exc(builder, AttributeError, (f"{name} cannot be changed",))
        builder.position_at_end(builder.append_basic_block("unreachable"))
    word = context.cast(builder, arguments[1], call.args[1], types.int64)
    access(builder, "store", call.args[:1], [arguments[0], word], name)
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


def _card(builder: Any, struct: Any, place: Any) -> Any:
    return builder.gep(builder.extract_value(struct, DECK), [place], inbounds=True)


@lower_builtin(operator.getitem, RowType, types.int64)
def _get_item(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    row = call.args[0]
    if row.is_deck:
        return builder.zext(tagged(builder, builder.load(_card(builder, *arguments)), "deck"), I64)
    return access(builder, "load_seat", [row.owner], arguments, row.field)


@lower_builtin(operator.setitem, RowType, types.int64, types.int64)
def _set_item(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    row, (struct, index, word) = call.args[0], arguments
    if row.is_deck:
        tagged(
            builder, builder.store(builder.trunc(word, BYTE), _card(builder, struct, index)), "deck"
        )
    else:
        access(builder, "store_seat", [row.owner], [struct, word, index], row.field)
        context.active_code_library.assigned.append(row.field)
    return context.get_dummy_value()


@teach(structs.next_eight, lambda deck, place: types.int64)
def _next_eight(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    card = _card(builder, *arguments)
    return tagged(builder, builder.load(builder.bitcast(card, I64.as_pointer()), align=1), "deck")


@teach(structs.copy_deck, lambda target, source: types.none)
def _copy_deck(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    target, source = (builder.extract_value(struct, DECK) for struct in arguments)
    cgutils.raw_memcpy(builder, target, source, I64(DECK_BYTES), 1)
    return context.get_dummy_value()


def _into_memory(target: StructType, source: StructType) -> Any:
    if target.lent:
        raise TypingError("a whole struct cannot be copied into a working copy from in_registers")
    return types.none


@teach(structs.copy_struct, _into_memory)
def _copy_struct(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    access(builder, "copy_words", call.args, arguments, *call.args[0].layout.fields)
    if call.args[0].layout.has_deck:
        _copy_deck(context, builder, call, arguments)
    return context.get_dummy_value()


@teach(structs.write_back, _into_memory)
def _write_back(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    # In the order in which they are finished, so that few wait in registers.
    assigned = reversed(dict.fromkeys(reversed(context.active_code_library.assigned)))
    names = (name for name in assigned if name in call.args[0].layout.fields)
    access(builder, "copy_words", call.args, arguments, *names)
    return context.get_dummy_value()


@teach(structs.struct_at, lambda layout, address, lane: StructType(layout.known))
def _struct_at(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    _, address, lane = arguments
    memory = builder.inttoptr(address, BYTE.as_pointer())
    words = builder.gep(builder.bitcast(memory, I64.as_pointer()), [lane], inbounds=True)
    decks_at = constant(builder, "decks_at", call.args[0].known)
    deck_at = builder.add(decks_at, builder.mul(lane, I64(DECK_BYTES)))
    return cgutils.make_anonymous_struct(builder, [words, builder.gep(memory, [deck_at])])


@teach(structs.size_of, lambda layout: types.int64)
def _size_of(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    return constant(builder, "size", call.args[0].known)


@teach(structs.word_in_lane, lambda across, address, lane: types.int64)
def _word_in_lane(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    across, (_, address, lane) = call.args[0].known, arguments
    first = builder.add(address, constant(builder, "offset", across.layout, across.field))
    return builder.load(builder.gep(builder.inttoptr(first, I64.as_pointer()), [lane]))


def _teach_comparison(function: Any, comparison: str) -> None:
    @teach(function, lambda across, address, value: types.int64)
    def compare(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        across, (_, address, value) = call.args[0].known, arguments
        vector = ir.VectorType(I64, across.lanes)
        offset = constant(builder, "offset", across.layout, across.field)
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
def _lend(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    (kind,), (source,) = call.args, arguments
    words = cgutils.alloca_once(builder, I64, size=LentFields.words_needed(kind.layout))
    pointers = cgutils.make_anonymous_struct(builder, [words, builder.extract_value(source, DECK)])
    access(builder, "borrow", [call.return_type, kind], [pointers, source])
    return pointers
