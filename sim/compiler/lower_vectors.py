"""The compiled form of each function in `vectors`."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import typeof_impl

from vandsim.sim.compiler import vectors
from vandsim.sim.compiler.lower_primitives import I64, teach
from vandsim.sim.compiler.machine import this_machine
from vandsim.sim.compiler.struct_access import KnownType

I16, I32 = ir.IntType(16), ir.IntType(32)
FLOATS, VECTOR_BYTES = ir.VectorType(ir.FloatType(), 8), 32
"""Rows are cut into vectors, since LLVM is clumsy with one as long as a whole row."""
MULTIPLY_PAIRS = {
    16: ("+avx2", "llvm.x86.avx2.pmadd.wd"),
    32: ("+avx512bw", "llvm.x86.avx512.pmaddw.d.512"),
}
"""By the length of the vectors: a processor's feature, and the instruction that it has."""

typeof_impl.register(vectors.Dense)(lambda known, _: KnownType(known))


def _at(builder: Any, address: Any, kind: Any, offset: Any = 0) -> Any:
    """A pointer to a `kind` that lies `offset` bytes past `address`."""
    distance = I64(offset) if isinstance(offset, int) else offset
    return builder.inttoptr(builder.add(address, distance), kind.as_pointer())


def _load(builder: Any, address: Any, kind: Any, offset: Any = 0) -> Any:
    return builder.load(_at(builder, address, kind, offset), align=2)


def _short(builder: Any, address: Any, index: Any) -> Any:
    return builder.sext(_load(builder, address, I16, builder.shl(index, I64(1))), I64)


def _shorts_for(length: int) -> Any:
    """The longest vector of this processor into which so many shorts can be cut."""
    is_wide = length % 32 == 0 and MULTIPLY_PAIRS[32][0] in this_machine().features
    return ir.VectorType(I16, 32 if is_wide else 16)


def _picked(builder: Any, vector: Any, places: Any) -> Any:
    order = list(places)
    return builder.shuffle_vector(vector, vector, ir.VectorType(I32, len(order))(order))


def _bounded(builder: Any, comparison: str, vector: Any, bound: int) -> Any:
    bounds = vector.type([bound] * vector.type.count)
    return builder.select(builder.icmp_signed(comparison, vector, bounds), vector, bounds)


@teach(vectors.read_short, lambda *_: types.int64)
def _read_short(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    return _short(builder, *arguments)


@teach(vectors.write_short, lambda *_: types.none)
def _write_short(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    address, index, value = arguments
    builder.store(builder.trunc(value, I16), _at(builder, address, I16, builder.shl(index, I64(1))))
    return context.get_dummy_value()


@teach(vectors.sum_rows, lambda *_: types.none)
def _sum_rows(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    size, (_, total, start, rows, listed, count) = 2 * call.args[0].known.outputs, arguments
    shorts = _shorts_for(size // 2)
    running = {
        at: cgutils.alloca_once_value(builder, _load(builder, start, shorts, at))
        for at in range(0, size, 2 * shorts.count)
    }
    with cgutils.for_range(builder, count) as loop:
        row = builder.add(rows, builder.mul(_short(builder, listed, loop.index), I64(size)))
        for at, part in running.items():
            builder.store(builder.add(builder.load(part), _load(builder, row, shorts, at)), part)
    for at, part in running.items():
        builder.store(builder.load(part), _at(builder, total, shorts, at), align=2)
    return context.get_dummy_value()


@teach(vectors.add_to_rows, lambda *_: types.none)
def _add_to_rows(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    size, (_, rows, added, listed, count) = 4 * call.args[0].known.outputs, arguments
    gains = {at: _load(builder, added, FLOATS, at) for at in range(0, size, VECTOR_BYTES)}
    with cgutils.for_range(builder, count) as loop:
        row = builder.add(rows, builder.mul(_short(builder, listed, loop.index), I64(size)))
        for at, gain in gains.items():
            total = builder.fadd(_load(builder, row, FLOATS, at), gain)
            builder.store(total, _at(builder, row, FLOATS, at), align=4)
    return context.get_dummy_value()


def _multiply_pairs(builder: Any, first: Any, second: Any) -> Any:
    """The products of two 16-bit vectors, with neighbours added. LLVM seldom finds x86's way."""
    length = first.type.count
    feature, name = MULTIPLY_PAIRS[length]
    if feature in this_machine().features:
        kind = ir.FunctionType(ir.VectorType(I32, length // 2), [first.type] * 2)
        function = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(function, [first, second])
    wide = ir.VectorType(I32, length)
    products = builder.mul(builder.sext(first, wide), builder.sext(second, wide))
    return builder.add(*(_picked(builder, products, range(k, length, 2)) for k in (0, 1)))


def _positive_pairs(builder: Any, source: Any, length: int) -> Any:
    """The positive part of so many shorts, as an array with two in each element."""
    shorts = _shorts_for(length)
    active = cgutils.alloca_once(builder, shorts, length // shorts.count)
    for index in range(length // shorts.count):
        part = _load(builder, source, shorts, 2 * shorts.count * index)
        builder.store(_bounded(builder, ">", part, 0), builder.gep(active, [I64(index)]))
    return builder.bitcast(active, I32.as_pointer())


@teach(vectors.apply_dense, lambda *_: types.none)
def _apply_dense(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    layer, (_, result, source, parameters) = call.args[0].known, arguments
    shorts = _shorts_for(2 * layer.outputs)
    sums = ir.VectorType(I32, group := shorts.count // 2)
    active = _positive_pairs(builder, source, layer.inputs)
    totals = {
        first: cgutils.alloca_once_value(builder, _load(builder, parameters, sums, 4 * first))
        for first in range(0, layer.outputs, group)
    }
    with cgutils.for_range(builder, I64(layer.inputs // 2)) as loop:
        pair = builder.load(builder.gep(active, [loop.index]))
        spread = _picked(builder, builder.insert_element(sums(None), pair, I64(0)), [0] * group)
        weights = builder.add(parameters, builder.mul(loop.index, I64(4 * layer.outputs)))
        for first, total in totals.items():
            row = _load(builder, weights, shorts, 4 * (layer.outputs + first))
            products = _multiply_pairs(builder, builder.bitcast(spread, shorts), row)
            builder.store(builder.add(builder.load(total), products), total)
    for first, total in totals.items():
        scaled = builder.ashr(builder.load(total), sums([layer.shift] * group))
        clipped = _bounded(builder, "<", _bounded(builder, ">", scaled, -(2**15)), 2**15 - 1)
        narrow = builder.trunc(clipped, ir.VectorType(I16, group))
        builder.store(narrow, _at(builder, result, narrow.type, 2 * first), align=2)
    return context.get_dummy_value()


@teach(vectors.reverse_dense, lambda *_: types.none)
def _reverse_dense(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    layer, (_, earlier, errors, source, weights, slopes) = call.args[0].known, arguments
    size, one, zeros = 4 * layer.inputs, FLOATS.element, FLOATS(None)
    parts, shorts = range(0, size, VECTOR_BYTES), ir.VectorType(I16, FLOATS.count)
    active = {
        at: builder.sitofp(
            _bounded(builder, ">", _load(builder, source, shorts, at // 2), 0), FLOATS
        )
        for at in parts
    }
    totals = {at: cgutils.alloca_once_value(builder, zeros) for at in parts}

    def add_to(place: Any, amount: Any) -> None:
        builder.store(builder.fadd(builder.load(place, align=4), amount), place, align=4)

    with cgutils.for_range(builder, I64(layer.outputs)) as loop:
        word, row = (builder.mul(loop.index, I64(step)) for step in (4, size))
        error = _load(builder, errors, one, word)
        with builder.if_then(builder.fcmp_ordered("!=", error, one(0))):
            add_to(_at(builder, builder.add(slopes, word), one, size * layer.outputs), error)
            spread = _picked(
                builder, builder.insert_element(zeros, error, I64(0)), [0] * FLOATS.count
            )
            for at in parts:
                weight = _load(builder, builder.add(weights, row), FLOATS, at)
                add_to(totals[at], builder.fmul(spread, weight))
                slope = _at(builder, builder.add(slopes, row), FLOATS, at)
                add_to(slope, builder.fmul(spread, active[at]))
    for at in parts:
        is_active = builder.fcmp_ordered(">", active[at], zeros)
        passed = builder.select(is_active, builder.load(totals[at]), zeros)
        builder.store(passed, _at(builder, earlier, FLOATS, at), align=4)
    return context.get_dummy_value()
