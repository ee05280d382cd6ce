"""What the compiler refuses, and what it builds in."""

import dataclasses
import os
import pickle
import subprocess
import sys
from unittest import mock

import pytest
from llvmlite import binding as llvm

from vandsim.sim.compiler import build, cache, kernels, optimise, side_process
from vandsim.sim.compiler.failure import CompileError
from vandsim.sim.compiler.kernels import load_kernel
from vandsim.sim.compiler.lower_functions import originals
from vandsim.sim.compiler.primitives import RAISED
from vandsim.sim.compiler.structs import (
    Layout,
    PerSeat,
    Struct,
    address_of,
    constants_of,
    copy_struct,
    in_registers,
    struct_at,
    write_back,
)


class Pair(Struct):
    seat: int
    held: PerSeat


class Limits(Struct):
    READ_ONLY = True
    VARIABLE = ("low",)
    low: int
    high: int

    @staticmethod
    def combine(low, high):
        return low + high


PAIR = Layout(Pair, seats=2)


@pytest.mark.parametrize("copy", [copy_struct, write_back])
def test_nothing_is_copied_into_a_working_copy(copy):
    def kernel(address, other, _):
        copy(in_registers(struct_at(PAIR, address, 0)), struct_at(PAIR, other, 0))
        return 0

    with pytest.raises(CompileError):
        load_kernel(kernel)


def combining(layout):
    def kernel(address, _, __):
        limits = struct_at(layout, address, 0)
        return limits.combine(limits.low, limits.high)

    return kernel


def test_constants_stand_in_for_fields_and_functions_for_methods():
    layout = Layout(Limits, seats=0)
    limits, built_for = layout.new(low=3, high=5), constants_of(layout.new(low=1, high=100))
    assert load_kernel(combining(layout))(address_of(limits)) == 8
    assert load_kernel(combining(layout), constants=built_for)(address_of(limits)) == 103
    times = combining(Layout(Limits, seats=0, functions={"combine": lambda a, b: a * b}))
    assert load_kernel(times)(address_of(limits)) == times(address_of(limits), 0, 0) == 15


def test_every_module_is_verified_before_and_after_it_is_optimised():
    with mock.patch.object(llvm.ModuleRef, "verify", autospec=True) as verify:
        build.build(lambda a, b, c: a + b, {})
    verified = [str(call.args[0]) for call in verify.call_args_list[-2:]]
    assert all(cache.ENTRY in text for text in verified)
    assert len(verified[1]) < len(verified[0])


def test_code_that_lacks_a_symbol_is_never_linked():
    def kernel(a, b, c):
        return a * 41 + b

    lacking = dataclasses.replace(build.build(kernel, {}), imports=["no_such_symbol"], code=b"")
    with pytest.raises(LookupError, match="no_such_symbol"):
        kernels.Compiled(lacking)
    with mock.patch.object(cache, "fetch", return_value=lacking):
        assert load_kernel(kernel)(2, 3) == 85


def sum_held(pair):
    total = 0
    for seat in range(pair.seats):
        total += pair.held[seat]
    return total


@pytest.mark.parametrize("lent", [False, True])
def test_one_translation_serves_every_table_size(lent):
    def summing(layout):
        def in_memory(address, _, __):
            return sum_held(struct_at(layout, address, 0))

        def borrowed(address, _, __):
            return sum_held(in_registers(struct_at(layout, address, 0)))

        return borrowed if lent else in_memory

    before = list(originals().values()).count(sum_held)
    for seats in (2, 3, 10):
        pair = (layout := Layout(Pair, seats)).new()
        for seat in range(seats):
            pair.held[seat] = 1 << seat
        assert kernels.Compiled(build.build(summing(layout), {}))(address_of(pair)) == 2**seats - 1
    assert list(originals().values()).count(sum_held) == before + 1


def test_a_cached_translation_serves_another_table_size(tmp_path, monkeypatch):
    monkeypatch.setenv("VANDSIM_CACHE", str(tmp_path))

    def last_held(seats):
        layout = Layout(Pair, seats)

        def kernel(address, _, __):
            pair = struct_at(layout, address, 0)
            return pair.held[pair.seats - 1]

        pair = layout.new()
        pair.held[seats - 1] = 10 * seats
        return kernels.Compiled(build.build(kernel, {}, "key"))(address_of(pair))

    assert last_held(2) == 20
    monkeypatch.delattr(build, "translate")
    assert last_held(5) == 50


def test_side_processes_help_only_a_process_that_has_compiled_nothing(tmp_path, monkeypatch):
    def ask_for_help(name):
        work = [(tmp_path / "no such folder" / "fails").touch, (tmp_path / name).touch]
        with side_process.offering_help(lambda: pickle.dumps(work), 2):
            side_process.take_help()

    ask_for_help("late")
    monkeypatch.delitem(sys.modules, build.__name__)
    ask_for_help("first")
    assert [file.name for file in tmp_path.iterdir()] == ["first"]


def test_llvms_remarks_are_dropped_and_other_messages_kept(capfd):
    with optimise._without_remarks():
        os.write(2, b"remark: <unknown>:0:0: loop not vectorized\nCompiling.\n")
    assert capfd.readouterr().err == "Compiling.\n"


def set_in_one_branch(a, b, _):
    if a:
        found = 7
    for last in range(b):  # noqa: B007
        pass
    return found + last if a or b else 0


@pytest.mark.parametrize(
    ("a", "b", "answer"), [(1, 3, 9), (0, 0, 0), (0, 3, RAISED), (1, 0, RAISED)]
)
def test_reading_a_variable_that_was_not_set_raises_as_in_python(a, b, answer):
    assert load_kernel(set_in_one_branch)(a, b) == answer


def test_for_amd_only_stores_that_change_something_are_kept_from_llvm():
    stores = [f"store <4 x i64> %{value}, ptr %field" for value in ("chosen", "wide.load3")]
    marked = optimise._for_amd("\n".join(stores)).splitlines()
    assert marked == [stores[0].replace("store", "store volatile"), stores[1]]


def test_cached_code_that_makes_lists_is_run_without_importing_numba(tmp_path):
    program = tmp_path / "lists.py"
    program.write_text(
        "import sys\n"
        "from vandsim.sim.compiler.kernels import load_kernel\n"
        "length = load_kernel(lambda a, b, c: len([1 for _ in range(a) if a] + [b]))(40)\n"
        "print(length, 'numba' in sys.modules)\n"
    )
    variables = os.environ | {"VANDSIM_CACHE": str(tmp_path)}
    printed = [subprocess.check_output([sys.executable, program], env=variables) for _ in range(2)]
    assert [each.split() for each in printed] == [[b"41", b"True"], [b"41", b"False"]]
