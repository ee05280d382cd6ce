"""Apple silicon's machine code, which is compiled and linked here but cannot be run."""

import os
import struct
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any
from unittest import mock

from llvmlite import binding as llvm

from emulating import probe
from emulating.programs import expect
from vandsim.sim.compiler import build, cache, kernels
from vandsim.sim.compiler.machine import this_machine

TRIPLE, CPU = "arm64-apple-darwin", "apple-m1"
SYSTEM = {"_bzero", "_memcpy", "_memmove", "_memset", "_memset_pattern16", "___chkstk_darwin"}
"""In libSystem, which every process has."""
SUPPORTED = {
    0: "UNSIGNED",
    1: "SUBTRACTOR",
    2: "BRANCH26",
    3: "PAGE21",
    4: "PAGEOFF12",
    5: "GOT_LOAD_PAGE21",
    6: "GOT_LOAD_PAGEOFF12",
    7: "POINTER_TO_GOT",
    10: "ADDEND",
}
"""The relocations that llvmlite's loader, LLVM's RuntimeDyldMachOAArch64, can apply."""
NEAR = {"BRANCH26", "PAGE21", "PAGEOFF12"}
"""It makes no stubs for these, so they may fall short of a symbol outside the object."""
MAGIC, ARM64, SEGMENT, SYMBOLS = 0xFEEDFACF, 0x0100000C, 0x19, 0x2


def check() -> Iterator[str]:
    """Leaves this process's compiler set for Apple's processors."""
    objects, scalar_loops = _compile()
    yield f"compiles {len(objects)} kernels for {TRIPLE}, {CPU}"
    expect(not scalar_loops, f"These loops are not vectorised: {scalar_loops}")
    yield "vectorises the hot loops"
    kinds, needed = Counter[str](), set[str]()
    for built in objects:
        own_kinds, own_needs = inspect(built.code, built.imports)
        kinds.update(own_kinds)
        needed |= own_needs
    yield f"has only relocations that the loader supports: {dict(sorted(kinds.items()))}"
    yield f"needs only the system's and numba's symbols: {', '.join(sorted(needed))}"
    for name in needed:
        llvm.add_symbol(name, 1 << 40)  # any address will do, since nothing is called
    for built in objects:  # the loader goes by an object's format, not by the machine
        expect(kernels.Compiled(built).address, "The loader cannot find a kernel's entry.")
    yield "is linked by llvmlite's loader"


def inspect(code: bytes, imports: Collection[str] = ()) -> tuple[list[str], set[str]]:
    """An object's relocations and undefined symbols. It fails if the loader could not meet one.

    numba's symbols are loaded only for a kernel that lists them in `imports`.
    """
    expect(struct.unpack_from("<2I", code) == (MAGIC, ARM64), "An object is not arm64 Mach-O.")
    undefined, kinds = _undefined(code), []
    needed = set(undefined.values())
    known = SYSTEM | {f"_{name}" for name in imports if name.startswith(("NRT_", "numba_"))}
    expect(needed <= known, f"A kernel needs {sorted(needed - known)}.")
    for word in _relocations(code):
        number, is_symbol, index = word >> 28, word >> 27 & 1, word & 0xFFFFFF
        expect(number in SUPPORTED, f"The loader cannot apply relocation {number}.")
        kinds.append(SUPPORTED[number])
        if is_symbol and index in undefined:
            expect(kinds[-1] not in NEAR, f"{kinds[-1]} may not reach {undefined[index]}.")
    return kinds, needed


def _compile() -> tuple[list[cache.Built], list[str]]:
    """numba translates for this machine as usual, and LLVM takes it from there for Apple's."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    this_machine.cache_clear()
    with (
        mock.patch.object(llvm, "get_process_triple", return_value=TRIPLE),
        mock.patch.dict(os.environ, NUMBA_CPU_NAME=CPU, NUMBA_CPU_FEATURES=""),
    ):
        layout = str(this_machine().target().target_data)
    objects, emit = [], vars(build)["machine_code"]

    def for_apple(source: Any, loops: Collection[str]) -> Any:
        source.triple, source.data_layout = TRIPLE, layout
        return emit(source, loops)

    def unlinked(built: cache.Built) -> Any:
        objects.append(built)
        return mock.Mock(address=len(objects), loops=built.loops)

    with (
        mock.patch.object(build, "machine_code", for_apple),
        mock.patch.object(kernels, "Compiled", unlinked),
        mock.patch.multiple(cache, fetch=lambda _: None, store=lambda *_: None),
    ):
        return objects, [loop for table in probe.TABLES for loop in probe.scalar_loops(table)]


def _commands(code: bytes, wanted: int) -> Iterator[int]:
    """Where each load command of one kind begins."""
    at = 32
    for _ in range(struct.unpack_from("<I", code, 16)[0]):
        kind, size = struct.unpack_from("<2I", code, at)
        if kind == wanted:
            yield at
        at += size


def _relocations(code: bytes) -> Iterator[int]:
    """The second word of each, which has its kind and its symbol."""
    for segment in _commands(code, SEGMENT):
        for section in range(struct.unpack_from("<I", code, segment + 64)[0]):
            first, count = struct.unpack_from("<2I", code, segment + 72 + 80 * section + 56)
            yield from struct.unpack_from(f"<{2 * count}I", code, first)[1::2]


def _undefined(code: bytes) -> dict[int, str]:
    """By their places in the symbol table."""
    found = {}
    for command in _commands(code, SYMBOLS):
        first, count, names = struct.unpack_from("<3I", code, command + 8)
        for index in range(count):
            name, kind = struct.unpack_from("<IB", code, first + 16 * index)
            if not kind & 0x0E:
                found[index] = code[names + name : code.index(0, names + name)].decode()
    return found
