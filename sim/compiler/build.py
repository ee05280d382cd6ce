"""From a Python function of three words to a self-contained object file."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaWarning
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from vandsim.sim.compiler import lower_structs  # noqa: F401 (teaches numba as it is imported)
from vandsim.sim.compiler.cache import ENTRY, Built
from vandsim.sim.compiler.lower_functions import Unoptimised, hot_loops, teach_all, translate
from vandsim.sim.compiler.lower_primitives import I64
from vandsim.sim.compiler.machine import this_machine
from vandsim.sim.compiler.primitives import RAISED
from vandsim.sim.compiler.reachable import reachable


def start_runtime() -> None:
    """Make numba's allocator and helper functions available to machine code."""
    with global_compiler_lock:
        rtsys.initialize(cpu_target.target_context)


def build(function: FunctionType) -> Built:
    start_runtime()
    with global_compiler_lock:
        module, loops = translated(function), hot_loops()
        with _options_for(has_hot_loop=any(f.name in loops for f in module.functions)):
            module = _optimised(module)
            code = this_machine().target().emit_object(module)
    functions = list(module.functions)
    symbols = [*functions, *module.global_variables]
    return Built(
        code=code,
        needs_runtime=any(s.is_declaration and not s.name.startswith("llvm.") for s in symbols),
        loops={loops[f.name]: _is_vectorised(f) for f in functions if f.name in loops},
        portable=not any(s.name.startswith("numba.dynamic.globals") for s in symbols),
    )


def translated(function: FunctionType) -> Any:
    """The LLVM module of `function` and all that it calls, with `ENTRY` as its only symbol."""
    with warnings.catch_warnings(action="ignore", category=NumbaWarning):
        teach_all(reachable(function))
        module = _with_entry(translate(function, (types.int64,) * 3))
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = "internal"
    return module


@contextmanager
def _options_for(*, has_hot_loop: bool) -> Iterator[None]:
    """LLVM assumes that branches are predicted, but the fall of the cards cannot be. So have it
    compute both sides of an `if`, and vectorise a hot loop whatever it estimates that to cost.

    The options are shared with numba, so each is put back to LLVM's default afterwards.
    """
    reach = 200 if has_hot_loop else 12
    options = {
        "two-entry-phi-node-folding-threshold": (reach, 4),
        "phi-node-folding-threshold": (reach, 2),
        "force-vector-width": (this_machine().vector_words if has_hot_loop else 1, 0),
    }
    if has_hot_loop:
        options |= {"jump-threading-threshold": (0, 6), "max-speculation-depth": (50, 10)}
    if this_machine().is_x86:
        options["x86-cmov-converter"] = (0, 1)
    for name, (value, _) in options.items():
        llvm.set_option("vandsim", f"-{name}={value}")
    try:
        yield
    finally:
        for name, (_, default) in options.items():
            llvm.set_option("vandsim", f"-{name}={default}")


def _optimised(module: Any) -> Any:
    machine = this_machine()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.loop_interleaving = True, False
    tuning.slp_vectorization = False
    passes = llvm.create_pass_builder(machine.target(), tuning)
    passes.getModulePassManager().run(module, passes)
    return _without_masked_stores(module) if machine.vector_words == 4 else module


def _without_masked_stores(module: Any) -> Any:
    """LLVM turns "store the new value or else the old" into a masked store, which with AVX2 takes
    AMD's processors many times as long as choosing and storing. It leaves a volatile one alone."""
    return llvm.parse_assembly(
        str(module).replace("store <4 x i64> %", "store volatile <4 x i64> %")
    )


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
    library = Unoptimised(context.codegen(), "entry")
    library.add_ir_module(module)
    library.add_linking_library(translation.library)
    library.finalize()
    return llvm.parse_bitcode(library._final_module.as_bitcode())


def _is_vectorised(function: Any) -> bool:
    return any(block.name.startswith("vector.body") for block in function.blocks)
