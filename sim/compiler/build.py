"""From a Python function of three words to a self-contained object file."""

import warnings
from collections.abc import Mapping
from types import FunctionType
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaWarning
from numba.core.registry import cpu_target

from vandsim.sim.compiler import (  # noqa: F401 (they teach numba)
    cache,
    lower_powers,
    lower_structs,
    lower_unset,
    lower_vectors,
)
from vandsim.sim.compiler.cache import ENTRY, Built, Translation
from vandsim.sim.compiler.lower_functions import originals, teach_all, translate
from vandsim.sim.compiler.lower_primitives import I64
from vandsim.sim.compiler.optimise import is_vectorised, machine_code
from vandsim.sim.compiler.pipeline import Unoptimised
from vandsim.sim.compiler.primitives import RAISED
from vandsim.sim.compiler.reachable import reachable
from vandsim.sim.compiler.runtime import start_runtime
from vandsim.sim.compiler.struct_access import CONSTANT, link_accesses, orders_in
from vandsim.sim.compiler.structs import Layout, in_registers

MARKS = ("separate", "hot_loop")
DYNAMIC = "numba.dynamic.globals"
"""How numba names what holds an address in this process."""
REFERENCE_COUNTS = """
declare void @NRT_MemInfo_call_dtor(ptr)

define void @NRT_incref(ptr %count) alwaysinline {
  %is_constant = icmp eq ptr %count, null
  br i1 %is_constant, label %done, label %counted
counted:
  %before = load i64, ptr %count
  %after = add i64 %before, 1
  store i64 %after, ptr %count
  br label %done
done:
  ret void
}

define void @NRT_decref(ptr %count) alwaysinline {
  %is_constant = icmp eq ptr %count, null
  br i1 %is_constant, label %done, label %counted
counted:
  %before = load i64, ptr %count
  %after = sub i64 %before, 1
  store i64 %after, ptr %count
  %is_last = icmp eq i64 %after, 0
  br i1 %is_last, label %free, label %done
free:
  call void @NRT_MemInfo_call_dtor(ptr %count)
  br label %done
done:
  ret void
}
"""


def build(function: FunctionType, constants: Mapping[str, int], key: str | None = None) -> Built:
    """Compile a kernel, taking the read-only fields named in `constants` to have those values.

    With a `key` its translation is cached, and then serves other table sizes and constants.
    """
    with global_compiler_lock:
        if not (translation := cache.fetch_translation(key) if key else None):
            translation = _translate(function)
            if key and DYNAMIC.encode() not in translation.bitcode:
                cache.store_translation(key, translation)
        source = _specialised(translation, reachable(function), constants)
        source.verify()
        marks = translation.marks
        loops = {symbol: mark["hot_loop"] for symbol, mark in marks.items() if "hot_loop" in mark}
        module, code = machine_code(source, loops)
        functions = list(module.functions)
        symbols = [*functions, *module.global_variables]
        return Built(
            code=code,
            imports=[
                s.name for s in symbols if s.is_declaration and not s.name.startswith("llvm.")
            ],
            loops={loops[f.name]: is_vectorised(f) for f in functions if f.name in loops},
            portable=not any(s.name.startswith(DYNAMIC) for s in symbols),
        )


def _build_in(module: Any, constants: Mapping[str, int]) -> None:
    names = [each.name for each in module.functions if each.name.startswith(CONSTANT)]
    definitions = [
        f"define i64 @{name}(i64 %stored) alwaysinline "
        f"{{ ret i64 {constants.get(name.removeprefix(CONSTANT), '%stored')} }}"
        for name in names
    ]
    module.link_in(llvm.parse_assembly("\n".join(definitions)))


def _translate(function: FunctionType) -> Translation:
    """The LLVM code of `function` and all that it calls, behind `ENTRY`."""
    start_runtime()
    with warnings.catch_warnings(action="ignore", category=NumbaWarning):
        teach_all(reachable(function))
        module = _with_entry(translate(function, (types.int64,) * 3))
    made = originals()
    marks = {
        each.name: {name: mark for name, mark in vars(made[each.name]).items() if name in MARKS}
        for each in module.functions
        if each.name in made
    }
    return Translation(module.as_bitcode(), marks, orders_in(module))


def _specialised(translation: Translation, things: list[Any], constants: Mapping[str, int]) -> Any:
    """An LLVM module with `ENTRY` as its only symbol. `things` are within the kernel's reach."""
    module = llvm.parse_bitcode(translation.bitcode)
    link_accesses(module, translation.orders, (each for each in things if isinstance(each, Layout)))
    # With every option's code left in, inlining it all would double LLVM's work. But a struct
    # stays `in_registers` only if no call is left.
    lends = any(thing is in_registers for thing in things)
    usual = "alwaysinline" if lends or constants else "inlinehint"
    for symbol, marks in translation.marks.items():
        module.get_function(symbol).add_function_attribute("noinline" if marks else usual)
    _build_in(module, constants)
    _use_plain_reference_counts(module)
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = "internal"
    return module


def _use_plain_reference_counts(module: Any) -> None:
    """numba's are atomic and never inlined, which costs more than most work on a small array.

    A kernel's arrays and lists never leave its thread, and those outside a function have no count.
    """
    counters = [each for each in module.functions if each.name in ("NRT_incref", "NRT_decref")]
    for counter in counters:
        if not counter.is_declaration:
            counter.linkage = "weak_any"
    if counters:
        module.link_in(llvm.parse_assembly(REFERENCE_COUNTS))


def _with_entry(translation: Any) -> Any:
    """Add a C function that calls the translation, and returns `RAISED` if that raises."""
    context = cpu_target.target_context
    module = context.create_module("entry")
    entry = ir.Function(module, ir.FunctionType(I64, [I64] * 3), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    status, result = context.call_internal_no_propagate(
        builder, translation.fndesc, translation.signature, entry.args
    )
    builder.ret(builder.select(status.is_error, I64(RAISED), result))
    library = Unoptimised("entry")
    library.add_ir_module(module)
    library.add_linking_library(translation.library)
    return library.with_callees()
