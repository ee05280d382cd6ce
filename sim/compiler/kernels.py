"""Kernels: functions from three words to one, which call each other by address.

A kernel that is in the cache is loaded without importing numba.
"""

import ctypes
import functools
import hashlib
import importlib.metadata
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm

from vandsim.sim.compiler import cache
from vandsim.sim.compiler.machine import this_machine
from vandsim.sim.compiler.primitives import KERNEL_TYPE, RAISED
from vandsim.sim.compiler.reachable import fingerprint

KernelFunction = Callable[[int, int, int], int]
_lock = threading.RLock()
_loaded: dict[str, "Compiled"] = {}


class Kernel:
    address: int
    loops: dict[str, bool]
    """Whether each hot loop was vectorised."""
    usual: "Kernel | None" = None
    """A faster version for the usual values of a layout's fields; see `Layout`."""

    def __call__(self, a: int, b: int = 0, c: int = 0) -> int:
        result: int = KERNEL_TYPE(self.address)(a, b, c)  # ctypes releases the GIL meanwhile
        return result


class Compiled(Kernel):
    def __init__(self, built: cache.Built) -> None:
        if built.needs_runtime:
            from vandsim.sim.compiler.build import start_runtime

            start_runtime()
        linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), this_machine().target())
        linker.add_object_file(llvm.ObjectFileRef.from_data(built.code))
        linker.finalize_object()
        self.address, self.loops = linker.get_function_address(cache.ENTRY), built.loops
        linker.detach()  # never freed: an abandoned thread may run the code until the very end
        self.usual = Compiled(built.usual) if built.usual else None


class Interpreted(Kernel):
    """A kernel in plain Python, which machine code can call all the same."""

    def __init__(self, function: KernelFunction) -> None:
        self._function = function
        self._raised = threading.local()
        self._callback = KERNEL_TYPE(self._guarded)
        self.address = ctypes.cast(self._callback, ctypes.c_void_p).value or 0
        self.loops = {}

    def __call__(self, a: int, b: int = 0, c: int = 0) -> int:
        return self._function(a, b, c)

    def _guarded(self, a: int, b: int, c: int) -> int:
        try:
            return self._function(a, b, c)
        except BaseException as error:  # ctypes would print it and carry on
            self._raised.error = error
            return RAISED

    def take_error(self) -> BaseException | None:
        """What last made this kernel return `RAISED` on this thread."""
        error: BaseException | None = vars(self._raised).pop("error", None)
        return error


def is_jit_disabled() -> bool:
    return os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")


def load_kernel(function: Any, on_compile: Callable[[], None] = lambda: None) -> Kernel:
    """`function` as machine code: from memory, from the cache, or compiled after `on_compile`."""
    if is_jit_disabled():
        return Interpreted(function)
    key = hashlib.sha256(f"{_toolchain()}{fingerprint(function)}".encode()).hexdigest()[:40]
    with _lock:
        if key not in _loaded:
            _loaded[key] = Compiled(cache.fetch(key) or _compile(function, key, on_compile))
        return _loaded[key]


def _compile(function: Any, key: str, on_compile: Callable[[], None]) -> cache.Built:
    on_compile()
    from vandsim.sim.compiler.build import build

    built = build(function)
    if built.portable:
        cache.store(key, built)
    return built


@functools.cache
def _toolchain() -> str:
    """Everything besides a kernel's own code that shapes its machine code."""
    sources = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    versions = [importlib.metadata.version(name) for name in ("numba", "llvmlite", "numpy")]
    return f"{hashlib.sha256(sources).hexdigest()}{versions}{sys.hexversion}{this_machine()}"
