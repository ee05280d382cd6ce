"""Running LLVM over a whole kernel, set up for code whose branches cannot be predicted."""

import graphlib
import os
import re
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from llvmlite import binding as llvm

from vandsim.sim.compiler.machine import this_machine

DEFAULTS = {
    "force-vector-width": 0,
    "jump-threading-threshold": 6,
    "max-speculation-depth": 10,
    "phi-node-folding-threshold": 2,
    "two-entry-phi-node-folding-threshold": 4,
    "x86-cmov-converter": 1,
}
# LLVM assumes that a branch is predicted, but the fall of the cards cannot be. These have it
# compute both sides of an `if`: short ones in scalar code, and all of them in a hot loop.
SCALAR = {"phi-node-folding-threshold": 12, "two-entry-phi-node-folding-threshold": 12}
HOT = dict.fromkeys(SCALAR, 200) | {"jump-threading-threshold": 0, "max-speculation-depth": 50}


def machine_code(source: Any, hot_loops: Collection[str]) -> tuple[Any, bytes]:
    """The optimised module and its object file. The caller must hold numba's compiler lock."""
    machine = this_machine()
    is_hot = any(function.name in hot_loops for function in source.functions)
    with _options(
        (HOT if is_hot else SCALAR) | ({"x86-cmov-converter": 0} if machine.is_x86 else {})
    ):
        module = _optimised(source, vectorise=is_hot and machine.vectorise)
        declined = [f for f in module.functions if f.name in hot_loops and not is_vectorised(f)]
        # For the same reason it turns down loops that would gain.
        if declined and machine.vector_words and all(map(_is_straight, declined)):
            with _options({"force-vector-width": machine.vector_words}), _without_remarks():
                module = _optimised(source, vectorise=True)
        if is_hot and machine.vector_words:
            text = _with_aligned_stack(str(module))
            module = llvm.parse_assembly(_for_amd(text) if machine.is_amd else text)
        module.verify()
        return module, machine.target().emit_object(module)


def is_vectorised(function: Any) -> bool:
    return any(block.name.startswith("vector.body") for block in function.blocks)


@contextmanager
def _options(options: Mapping[str, int]) -> Iterator[None]:
    """LLVM's options are shared with numba, so each is put back afterwards."""
    for name, value in options.items():
        llvm.set_option("vandsim", f"-{name}={value}")
    try:
        yield
    finally:
        for name in options:
            llvm.set_option("vandsim", f"-{name}={DEFAULTS[name]}")


@contextmanager
def _without_remarks() -> Iterator[None]:
    """LLVM complains on standard error of each loop that it is made to vectorise but cannot.

    It has no switch for that. Whatever other threads write meanwhile is passed on afterwards.
    """
    with tempfile.TemporaryFile() as caught, os.fdopen(os.dup(2), "wb") as stderr:
        os.dup2(caught.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(stderr.fileno(), 2)
            caught.seek(0)
            stderr.writelines(line for line in caught if not line.startswith(b"remark: "))


def _optimised(source: Any, *, vectorise: bool) -> Any:
    module = source.clone()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = vectorise
    tuning.loop_interleaving = tuning.slp_vectorization = False
    passes = llvm.create_pass_builder(this_machine().target(), tuning)
    passes.getModulePassManager().run(module, passes)
    return module


def _is_straight(function: Any) -> bool:
    """Whether a function is one loop, which calls nothing, has no loop inside and cannot raise."""
    if re.search(r"\bcall\b(?!.*@llvm\.(?!mem))|\b(alloca|unreachable)\b", str(function)):
        return False
    onward = {
        block.name: [
            name.strip('"') for name in re.findall(r'label %("[^"]*"|[\w.$-]+)', str(block))
        ]
        for block in function.blocks
    }
    ways_out = [name for name, targets in onward.items() for to in targets if not onward[to]]
    head = next(iter(onward.values()))[:1]  # the block that the entry leads to
    ends_at_latch = len(ways_out) == 1 and head[0] in onward[ways_out[0]]
    return ends_at_latch and _has_no_loop(onward | {head[0]: []})


def _has_no_loop(onward: Mapping[str, list[str]]) -> bool:
    try:
        graphlib.TopologicalSorter(onward).prepare()
    except graphlib.CycleError:
        return False
    return True


def _with_aligned_stack(module: str) -> str:
    """Without a frame pointer LLVM cannot align the stack, and a vector that waits there lies
    across two cache lines, or not, as the depth of Python's calls happens to have it."""
    attributes = re.compile(r"^attributes #\d+ = \{.* noinline ", re.MULTILINE)
    return attributes.sub(r'\g<0>"frame-pointer"="all" ', module)


def _for_amd(module: str) -> str:
    """LLVM turns "store the new value or else the old" into a masked store, which with AVX2 takes
    AMD's processors many times as long as choosing and storing. It leaves a volatile one alone.

    A field that is stored as it was loaded is not marked, so that LLVM still drops that store.
    """
    return re.sub(r"store (?=<4 x i64> %(?!wide\.load))", "store volatile ", module)
