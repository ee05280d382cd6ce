"""The compiled form of each function in `primitives`."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.errors import TypingError
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

from vandsim.sim.compiler import primitives
from vandsim.sim.compiler.failure import NotAMoveError

I64 = ir.IntType(64)
Emit = Callable[..., Any]


def teach(function: Any, result: Callable[..., Any]) -> Callable[[Emit], Emit]:
    """Have numba call `emit(context, builder, signature, arguments)` in place of `function`.

    `result` maps the types of the arguments to that of the result. Integers arrive as int64.
    """

    def generic(_: Any, given: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if keywords:
            raise TypingError(f"{function.__name__} takes no keyword arguments")
        taken = [widened(kind) for kind in given]
        return signature(result(*taken), *taken)

    def register(emit: Emit) -> Emit:
        template = type("Taught", (AbstractTemplate,), {"key": function, "generic": generic})
        infer_global(function, types.Function(template))
        lower_builtin(function, types.VarArg(types.Any))(emit)
        return emit

    return register


def widened(kind: Any) -> Any:
    """Every integer as an int64, since mixing in an unsigned one would yield a float."""
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)


def _on_words(function: Any, emit: Emit, result: Any = types.int64) -> None:
    def checked(*kinds: Any) -> Any:
        if wrong := [kind for kind in kinds if kind != types.int64]:
            raise TypingError(f"a whole number is needed, not {wrong[0]}")
        return result

    def lower(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        value = emit(builder, *arguments)
        return context.get_dummy_value() if result == types.none else value

    teach(function, checked)(lower)


def _word_at(builder: Any, address: Any, index: Any) -> Any:
    return builder.gep(builder.inttoptr(address, I64.as_pointer()), [index])


def _call(builder: Any, address: Any, *arguments: Any) -> Any:
    kernel = builder.inttoptr(address, ir.FunctionType(I64, [I64] * 3).as_pointer())
    return builder.call(kernel, arguments)


def _exponent(builder: Any, word: Any) -> Any:
    padded = builder.bitcast(builder.or_(word, I64(0x433 << 52)), ir.DoubleType())  # 2**52 + word
    exact = builder.bitcast(builder.fsub(padded, ir.DoubleType()(2.0**52)), I64)
    return builder.sub(builder.lshr(exact, I64(52)), I64(1023))


DEFINED_AT_ZERO = ir.IntType(1)(0)
_on_words(primitives.wrapping_add, lambda b, x, y: b.add(x, y))
_on_words(primitives.wrapping_multiply, lambda b, x, y: b.mul(x, y))
_on_words(primitives.shift_up, lambda b, x, n: b.shl(x, b.and_(n, I64(63))))
_on_words(primitives.shift_down, lambda b, x, n: b.lshr(x, b.and_(n, I64(63))))
_on_words(primitives.count_bits, lambda b, x: b.ctpop(x))
_on_words(primitives.lowest_bit, lambda b, x: b.cttz(x, DEFINED_AT_ZERO))
_on_words(primitives.highest_bit, lambda b, x: b.sub(I64(63), b.ctlz(x, DEFINED_AT_ZERO)))
_on_words(primitives.highest_short_bit, _exponent)
_on_words(primitives.moved, lambda b, at, n: b.add(at, n))
for _read in (primitives.read_word, primitives.read_address, primitives.read_kernel):
    _on_words(_read, lambda b, at, i: b.load(_word_at(b, at, i)))
_on_words(primitives.write_word, lambda b, at, i, x: b.store(x, _word_at(b, at, i)), types.none)
_on_words(primitives.call_kernel, _call)
_on_words(primitives.is_compiled, lambda b: ir.IntType(1)(1), types.boolean)


@teach(primitives.address_of_array, lambda array: types.int64)
def _address_of_array(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    array = context.make_array(call.args[0])(context, builder, arguments[0])
    return builder.ptrtoint(array.data, I64)


@teach(primitives.read_like, lambda example, address: example)
def _read_like(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    values = []
    for index, kind in enumerate(call.return_type):
        word = builder.load(_word_at(builder, arguments[1], I64(index)))
        if kind == types.float64:
            values.append(builder.bitcast(word, ir.DoubleType()))
        else:
            values.append(context.cast(builder, word, types.int64, kind))
    return context.make_tuple(builder, call.return_type, values)


def type_in_words(kind: Any) -> str:
    words = {types.none: "nothing", types.float64: "a fraction", types.boolean: "True or False"}
    return words.get(kind, str(types.unliteral(kind)).partition("(")[0])


def _whole(answer: Any) -> Any:
    kind = answer.type if isinstance(answer, types.Optional) else answer
    if not isinstance(kind, types.Integer):
        raise NotAMoveError(type_in_words(kind))
    return types.int64


@teach(primitives.whole_number, _whole)
def _whole_number(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    return context.cast(builder, arguments[0], call.args[0], types.int64)
