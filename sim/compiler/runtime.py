"""numba's own functions, which some machine code calls."""

import importlib.machinery
import importlib.util
from pathlib import Path

from llvmlite import binding as llvm

ALLOCATOR = "numba.core.runtime._nrt_python"


def start_allocator() -> None:
    """Enough for code that makes lists and arrays. Importing all of numba would take 0.2 s."""
    package = importlib.util.find_spec("numba")
    folder = Path(str(package and package.origin)).parent / "core" / "runtime"
    spec = importlib.machinery.PathFinder.find_spec(ALLOCATOR, [str(folder)])
    assert spec
    for name, address in importlib.util.module_from_spec(spec).c_helpers.items():
        llvm.add_symbol(name if name.startswith("_") else f"NRT_{name}", address)


def start_runtime() -> None:
    """The allocator and all the helper functions."""
    from numba.core.compiler_lock import global_compiler_lock
    from numba.core.registry import cpu_target
    from numba.core.runtime import rtsys

    with global_compiler_lock:
        cpu_target.target_context.refresh()  # some symbols are registered as their module loads
        rtsys.initialize(cpu_target.target_context)
