"""Refusing, in users' code, to read a variable that has not been set.

Python raises UnboundLocalError where numba would read a 0. So a variable that only some paths set
gets a flag beside it, which is checked wherever it is read.
"""

import dis
from collections.abc import Iterator
from typing import Any

from numba.core import ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.rewrites import Rewrite, register_rewrite
from numba.extending import register_jitable

from vandsim.sim.compiler.pipeline import is_users_code


@register_jitable
def check_set(is_set: bool) -> None:
    if not is_set:
        raise UnboundLocalError


@register_rewrite("before-inference")
class CheckUnset(Rewrite):  # type: ignore[misc]
    """Changes all the blocks of a function when it is shown the first."""

    def __init__(self, state: Any) -> None:
        self._is_due = is_users_code(state)

    def match(self, function: Any, block: Any, *_: Any) -> bool:
        self._function, self._block = function, block
        self._reads = list(_doubtful_reads(function)) if self._is_due else []
        self._is_due = False
        return bool(self._reads)

    def apply(self) -> Any:
        blocks = self._function.blocks
        entry = blocks[min(blocks)]
        flags = {name: entry.scope.redefine("$is_set", entry.loc) for *_, name in self._reads}
        for block, statement, name in self._reads:
            place = statement.loc
            callee, result = (block.scope.redefine("$check_set", place) for _ in range(2))
            lookup = ir.Assign(ir.Global("check_set", check_set, place), callee, place)
            call = ir.Assign(ir.Expr.call(callee, [flags[name]], (), place), result, place)
            _insert(block, statement, 0, [lookup, call])
        for block in blocks.values():
            for setting in list(block.find_insts(ir.Assign)):
                if flag := flags.get(setting.target.name):
                    _insert(block, setting, 1, [_set_to(flag, True, setting.loc)])
        entry.body[:0] = [_set_to(flag, False, entry.loc) for flag in flags.values()]
        return self._block


def _doubtful_reads(function: Any) -> Iterator[tuple[Any, Any, str]]:
    """The block, the statement and the variable of each read that a path may reach unset."""
    blocks = function.blocks
    set_in = {
        label: {each.target.name for each in block.find_insts(ir.Assign)}
        for label, block in blocks.items()
    }
    # From Python 3.12 a comprehension reads its own variable, set or not, to put it back later.
    steps = dis.get_instructions(function.func_id.code)
    exempt = {step.argval for step in steps if step.opname == "LOAD_FAST_AND_CLEAR"}
    for label, dominators in compute_cfg_from_blocks(blocks).dominators().items():
        certain = set().union(*(set_in[each] for each in dominators - {label}))
        for statement in blocks[label].body:
            for variable in _variables_read(statement):
                is_named = not variable.is_temp and variable.unversioned_name not in exempt
                if is_named and variable.name not in certain:
                    yield blocks[label], statement, variable.name
            if isinstance(statement, ir.Assign):
                certain.add(statement.target.name)


def _variables_read(statement: Any) -> list[Any]:
    read = statement.value if isinstance(statement, ir.Assign) else statement
    if isinstance(read, ir.Var):
        return [read]
    return list(read.list_vars()) if isinstance(read, ir.Inst) else []


def _set_to(flag: Any, value: bool, place: Any) -> Any:
    return ir.Assign(ir.Const(value, place, use_literal_type=False), flag, place)


def _insert(block: Any, beside: Any, offset: int, statements: list[Any]) -> None:
    """numba's statements are equal when they look alike, so `index` could find another."""
    place = next(index for index, each in enumerate(block.body) if each is beside) + offset
    block.body[place:place] = statements
