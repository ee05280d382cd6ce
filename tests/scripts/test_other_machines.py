"""The check of Mach-O objects fails when it should. The emulators are too slow to test here."""

import importlib
from pathlib import Path

import pytest
from llvmlite import binding as llvm

CALL = "declare void @{0}() define void @f() {{ call void @{0}() ret void }}"
THREAD_LOCAL = "@x = thread_local global i64 0 define i64 @f() { %x = load i64, ptr @x ret i64 %x }"


@pytest.fixture
def inspected(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).resolve().parents[2] / "scripts")
    mach_o = importlib.import_module("emulating.mach_o")
    monkeypatch.setattr(mach_o, "SYSTEM", {"_known", "__tlv_bootstrap"})
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()

    def inspect(text, codemodel="large", triple=mach_o.TRIPLE):
        target = llvm.Target.from_triple(triple).create_target_machine(codemodel=codemodel)
        module = llvm.parse_assembly(text)
        module.triple, module.data_layout = triple, str(target.target_data)
        return mach_o.inspect(target.emit_object(module))

    return inspect


def test_a_call_by_way_of_a_table_passes(inspected):
    kinds, needed = inspected(CALL.format("known"))
    assert {"GOT_LOAD_PAGE21", "GOT_LOAD_PAGEOFF12"} <= set(kinds)
    assert needed == {"_known"}


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (CALL.format("known"), {"codemodel": "small"}, "BRANCH26 may not reach _known"),
        (CALL.format("unknown"), {}, "needs .*_unknown"),
        (THREAD_LOCAL, {}, "cannot apply relocation"),
        (CALL.format("known"), {"triple": "aarch64-unknown-linux-gnu"}, "not arm64 Mach-O"),
    ],
)
def test_what_the_loader_could_not_link_fails(inspected, text, options, words):
    with pytest.raises(importlib.import_module("emulating.programs").CheckError, match=words):
        inspected(text, **options)
