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
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm

from vandsim.sim.compiler import cache, runtime, side_process
from vandsim.sim.compiler.failure import CompileError
from vandsim.sim.compiler.machine import this_machine
from vandsim.sim.compiler.primitives import KERNEL_TYPE, RAISED, Address, KernelAddress, call_kernel
from vandsim.sim.compiler.reachable import Survey, survey

KernelFunction = Callable[[Address, Any, Any], int]
"""Its first word is the address of its work. The others are numbers or further addresses."""
_lock = threading.RLock()
_loaded: dict[str, "Compiled"] = {}


class Kernel:
    address: KernelAddress
    loops: dict[str, bool]
    """Whether each hot loop was vectorised."""

    def __call__(self, a: Address, b: int = 0, c: int = 0) -> int:
        return call_kernel(self.address, a, b, c)  # ctypes releases the GIL meanwhile


class Compiled(Kernel):
    """An object file, linked into this process.

    Raises:
        LookupError: It needs a symbol that the process lacks. LLVM would leave a null pointer.
    """

    def __init__(self, built: cache.Built) -> None:
        linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), this_machine().target())
        if _missing(built):
            runtime.start_allocator()
        if _missing(built):
            runtime.start_runtime()
        if missing := _missing(built):
            raise LookupError(missing[0])
        linker.add_object_file(llvm.ObjectFileRef.from_data(built.code))
        linker.finalize_object()
        self.address, self.loops = linker.get_function_address(cache.ENTRY), built.loops
        linker.detach()  # never freed: an abandoned thread may run the code until the very end


def _missing(built: cache.Built) -> list[str]:
    return [name for name in built.imports if not llvm.address_of_symbol(name)]


class Interpreted(Kernel):
    """A kernel in plain Python, which machine code can call all the same."""

    def __init__(self, function: KernelFunction) -> None:
        self._function = function
        self._raised = threading.local()
        self._callback = KERNEL_TYPE(self._guarded)
        self.address = KernelAddress(ctypes.cast(self._callback, ctypes.c_void_p).value or 0)
        self.loops = {}

    def __call__(self, a: Address, b: int = 0, c: int = 0) -> int:
        return self._function(a, b, c)

    def _guarded(self, a: Address, b: int, c: int) -> int:
        try:
            return self._function(a, b, c)
        except BaseException as error:  # ctypes would print it and carry on
            self._raised.error = error
            return RAISED

    def take_error(self) -> BaseException | None:
        """What last made this kernel return `RAISED` on this thread."""
        error: BaseException | None = vars(self._raised).pop("error", None)
        return error


class _Absent(Kernel):
    """What a side process gets for a kernel, since it only builds them."""

    def __init__(self) -> None:
        self.address, self.loops = KernelAddress(0), {}

    def __call__(self, a: Address, b: int = 0, c: int = 0) -> int:
        raise RuntimeError("A side process runs no kernel.")


def is_jit_disabled() -> bool:
    return os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")


def load_kernel(
    function: Any,
    on_compile: Callable[[], None] = lambda: None,
    constants: Mapping[str, int] | None = None,
) -> Kernel:
    """`function` as machine code: from memory, from the cache, or freshly compiled.

    Args:
        function: A `KernelFunction`.
        on_compile: Called first, if the compiler is needed.
        constants: Values of read-only fields to build in. The caller must see that they hold.
    """
    if is_jit_disabled():
        return Interpreted(function)
    reach = survey(function)
    used = {name: value for name, value in (constants or {}).items() if name in reach.names}
    key = _key(reach.digest, reach.seats, used)
    if side_process.is_side_process():
        if not cache.fetch(key) and side_process.claim(key):
            _build(function, reach, used, key)
        return _Absent()
    with _lock:
        if not (kernel := _loaded.get(key) or _from_cache(key)):
            on_compile()
            if reach.is_own:
                side_process.take_help()
            kernel = _from_cache(key) or _linked(_build(function, reach, used, key))
        return _loaded.setdefault(key, kernel)


def _key(*parts: object) -> str:
    return hashlib.sha256(f"{_toolchain()}{parts}".encode()).hexdigest()[:40]


def _from_cache(key: str) -> Compiled | None:
    """Some symbols are registered only while the code that needs them is being compiled."""
    with suppress(LookupError):
        if built := cache.fetch(key):
            return Compiled(built)
    return None


def _build(function: Any, reach: Survey, constants: Mapping[str, int], key: str) -> cache.Built:
    """A user's code is always translated afresh, which registers any symbols that it needs."""
    from vandsim.sim.compiler.build import build

    built = build(function, constants, _key(reach.digest) if reach.is_own else None)
    if built.portable:
        cache.store(key, built)
    return built


def _linked(built: cache.Built) -> Compiled:
    try:
        return Compiled(built)
    except LookupError as error:
        raise CompileError(f"the code needs the symbol {error}, which is not loaded") from None


@functools.cache
def _toolchain() -> str:
    """Everything besides a kernel's own code that shapes its machine code."""
    sources = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    versions = [importlib.metadata.version(name) for name in ("numba", "llvmlite", "numpy")]
    return f"{hashlib.sha256(sources).hexdigest()}{versions}{sys.hexversion}{this_machine()}"
