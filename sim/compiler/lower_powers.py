"""Refusing, in users' code, a whole number to a negative power.

Python makes `2 ** -1` a half, and numba makes it 0. The type of a result cannot depend on a value,
so the two cannot be made to agree.
"""

import operator
from typing import Any

from numba import types
from numba.core import ir
from numba.core.ir_utils import find_const, get_definition, guard
from numba.core.rewrites import Rewrite, register_rewrite
from numba.extending import overload

from vandsim.sim.compiler.pipeline import is_users_code

POWERS = (operator.pow, operator.ipow, pow)


def checked_power(base: Any, exponent: Any) -> Any:
    return base**exponent


@overload(checked_power)
def _checked_power(base: Any, exponent: Any) -> Any:
    def of_whole_numbers(base: Any, exponent: Any) -> Any:
        if exponent < 0:
            raise ArithmeticError
        return base**exponent

    is_whole = all(isinstance(each, types.Integer | types.Boolean) for each in (base, exponent))
    return of_whole_numbers if is_whole else checked_power


@register_rewrite("before-inference")
class CheckPowers(Rewrite):  # type: ignore[misc]
    """Calls `checked_power` for each power whose exponent is not plainly 0 or more."""

    def __init__(self, state: Any) -> None:
        self._is_users = is_users_code(state)

    def match(self, function: Any, block: Any, *_: Any) -> bool:
        self._block = block
        self._found: list[tuple[Any, list[Any]]] = []
        for assignment in block.find_insts(ir.Assign) if self._is_users else ():
            if operands := _operands(function, assignment.value):
                exponent = guard(find_const, function, operands[1])
                if not isinstance(exponent, int | float) or exponent < 0:
                    self._found.append((assignment, operands))
        return bool(self._found)

    def apply(self) -> Any:
        for assignment, operands in self._found:
            place = assignment.loc
            callee = self._block.scope.redefine("$checked_power", place)
            lookup = ir.Assign(ir.Global("checked_power", checked_power, place), callee, place)
            self._block.body.insert(self._block.body.index(assignment), lookup)
            assignment.value = ir.Expr.call(callee, operands, (), place)
        return self._block


def _operands(function: Any, value: Any) -> list[Any]:
    """The base and the exponent, if `value` is a power."""
    operation = getattr(value, "op", None)
    if operation in ("binop", "inplace_binop") and value.fn in POWERS:
        return [value.lhs, value.rhs]
    if operation == "call" and len(value.args) == 2:
        callee = getattr(guard(get_definition, function, value.func), "value", None)
        return list(value.args) if any(callee is each for each in POWERS) else []
    return []
