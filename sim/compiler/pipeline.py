"""numba's pipeline from one function to LLVM code, less the work that a kernel does not need.

numba would optimise every small function, link in all that it calls, and make machine code of it.
Here each is only translated, and `build` links and optimises the whole kernel once.
"""

import dis
from types import FunctionType
from typing import Any, Self

from numba import types
from numba.core import compiler, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target

from vandsim.sim.compiler.reachable import is_own

NEEDS_REWRITING = {"BUILD_LIST", "BUILD_SLICE", "MAKE_FUNCTION", "RAISE_VARARGS"}


class Unoptimised(JITCodeLibrary):  # type: ignore[misc]
    """One function's LLVM code, which is never run by itself."""

    def __init__(self, name: str) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)
        self.assigned: list[str] = []
        """The struct fields that its code so far, or what that calls, assigns to, in order."""
        self._callees: dict[Self, None] = {}

    def add_linking_library(self, library: Any) -> None:
        if isinstance(library, type(self)):
            self._callees[library] = None
        else:
            super().add_linking_library(library)

    def with_callees(self) -> Any:
        """A new module with all that the function calls."""
        libraries = [self]
        for library in libraries:  # grows as it goes
            library._ensure_finalized()
            libraries += [each for each in library._callees if each not in libraries]
        modules = [library._final_module.clone() for library in libraries]
        while len(modules) > 1:  # in pairs, since a link takes time for all that is already there
            for into, other in zip(modules[::2], modules[1::2], strict=False):
                into.link_in(other)
            modules = modules[::2]
        return modules[0]

    def _get_module_for_linking(self) -> Any:
        """For code that numba compiles by itself, such as a user's decorated function."""
        module = self.with_callees()
        for function in module.functions:
            if not function.is_declaration and function.linkage.name == "external":
                function.linkage = "linkonce_odr"
        return module

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def compile_function(function: FunctionType, kinds: tuple[Any, ...], flags: Any) -> Any:
    """numba's `CompileResult`, whose library is `Unoptimised`."""
    typing, target = cpu_target.typing_context, cpu_target.target_context
    pipeline = compiler.Compiler
    if _is_plain(function):
        typing, pipeline = _plain_typing, _PlainCompiler
    library = Unoptimised(function.__name__)
    return pipeline(typing, target, library, kinds, None, flags, {}).compile_extra(function)


def is_users_code(state: Any) -> bool:
    """Whether numba's pipeline is at work on a user's function for a kernel."""
    library = state.get("library")  # a function that numba inlines has none
    return isinstance(library, Unoptimised) and bool(state.flags.boundscheck)


def _is_plain(function: FunctionType) -> bool:
    """Whether it is vandsim's own and makes no list, array or exception, as nearly all rules."""
    operations = {instruction.opname for instruction in dis.get_instructions(function)}
    makes_arrays = "np" in function.__code__.co_names
    return is_own(function) and not makes_arrays and operations.isdisjoint(NEEDS_REWRITING)


class _PlainCompiler(compiler.CompilerBase):  # type: ignore[misc]
    """Leaves out twenty passes that would find nothing to do."""

    def define_pipelines(self) -> list[Any]:
        manager = PassManager("plain")
        for each in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.IRLegalization,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            manager.add_pass(each)
        manager.finalize()
        return [manager]


class _PlainTyping:
    """Remembers the type of each operation on numbers, for which numba tries dozens of rules."""

    def __init__(self, context: Any) -> None:
        self._context = context
        self._signatures: dict[Any, Any] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, kinds: Any, keywords: Any) -> Any:
        if keywords or not all(isinstance(kind, types.Number | types.Boolean) for kind in kinds):
            return self._context.resolve_function_type(function, kinds, keywords)
        key = (function, *map(types.unliteral, kinds))
        if key not in self._signatures:
            self._signatures[key] = self._context.resolve_function_type(function, key[1:], {})
        return self._signatures[key]


_plain_typing = _PlainTyping(cpu_target.typing_context)
