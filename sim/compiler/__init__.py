"""Turning plain Python functions into cached machine code.

1. `reachable` fingerprints everything that a kernel reaches, so the cache notices an edit in any
   file and ignores comments.
2. numba translates each function to LLVM, through the `lower_` modules. Users' code gets checks of
   bounds, division and unset variables. A translation is cached and serves every table size, so a
   kernel must ask `size_of` instead of capturing a layout's size.
3. `build` fills in the table size and any constants, and `optimise` optimises the whole once.
4. `cache` keeps the object file, and `kernels` links it without importing numba.

This leans on numba's compiler interfaces, which is why pyproject.toml holds numba to one minor
version. So each extra must buy at least a tenth. In CPU time on an AMD EPYC with AVX2, with the
extra switched on and off by hand, they buy this:

- Forcing the vectoriser on loops that it declines: 4 to 47% more games a second, by game.
- Keeping LLVM from masked stores on AMD: 11 to 38% more games a second.
- Aligning the hot loops' stack: up to 30% more, by how deep the caller's stack is.
- Reference counts without atomics: 38% for a strategy that calls `legal_moves()`.
- A short numba pipeline for vandsim's own functions: a quarter of the time to translate.
- Remembering the types of arithmetic: a tenth of the time to translate.
- Caching translations: over half of the time to compile for a new table size.
- Loading only numba's allocator: a quarter of a warm start.
- Compiling in side processes: two fifths of the first wait, on two cores.

NUMBA_CPU_NAME and NUMBA_CPU_FEATURES compile for another processor, NUMBA_LOOP_VECTORIZE=0
vectorises nothing, and NUMBA_DISABLE_JIT=1 runs everything as plain Python with the same results.
"""
