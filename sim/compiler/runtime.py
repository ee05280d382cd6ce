"""numba's own functions, which some machine code calls."""

from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys


def start_allocator() -> None:
    """Enough for code that makes lists and arrays, in a third of the time of `start_runtime`."""
    rtsys.initialize(cpu_target.target_context)


def start_runtime() -> None:
    """The allocator and all the helper functions."""
    with global_compiler_lock:
        cpu_target.target_context.refresh()  # some symbols are registered as their module loads
        start_allocator()
