"""The processor to compile for. numba's own environment variables choose another."""

import functools
import os
from dataclasses import dataclass
from typing import Any

from llvmlite import binding as llvm


@dataclass(frozen=True)
class Machine:
    triple: str
    cpu: str
    features: str
    vectorise: bool

    @property
    def is_x86(self) -> bool:
        return self.triple.startswith("x86")

    @property
    def is_amd(self) -> bool:
        return "+sse4a" in self.features  # which Intel's processors never had

    @property
    def vector_words(self) -> int:
        """How many lanes to work on at once; 0 leaves other vector units to LLVM's judgement."""
        if not self.vectorise:
            return 0
        if self.triple.startswith(("aarch64", "arm64")):
            return 2  # all have NEON, though LLVM cannot list their features on every system
        return 8 if "+avx512f" in self.features else 4 if "+avx2" in self.features else 0

    def target(self) -> Any:
        return llvm.Target.from_triple(self.triple).create_target_machine(
            cpu=self.cpu,
            # Left to itself, LLVM uses only half of each AVX-512 register on Intel processors.
            features=f"{self.features},-prefer-256-bit".lstrip(",")
            if self.is_x86
            else self.features,
            opt=3,
            reloc="static" if self.is_x86 else "default",
            codemodel="jitdefault",
            jit=True,
        )


@functools.cache
def this_machine() -> Machine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES", "" if cpu == "generic" else _host_features())
    vectorise = os.environ.get("NUMBA_LOOP_VECTORIZE") != "0"
    return Machine(llvm.get_process_triple(), cpu, features, vectorise)


def _host_features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot list them on every platform
        return ""
