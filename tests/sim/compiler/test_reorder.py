from vandsim.sim.compiler.reorder import reordered


def loop(*lines):
    return "\n".join(["vector.body:", *(f"  {line}" for line in (*lines, "br label %next")), ""])


def load(name, pointer):
    return f"{name} = load <4 x i64>, ptr {pointer}, align 8"


def store(name, pointer):
    return f"store <4 x i64> {name}, ptr {pointer}, align 8"


SECOND = "%second = getelementptr inbounds i8, ptr %first, i64 576"


def accesses(text):
    """Each load and store, in order, with its address."""
    found = [line.split(", ptr ") for line in text.splitlines() if ", align" in line]
    return [("store" if "store" in what else "load", at.split(",")[0]) for what, at in found]


def test_a_field_is_read_only_when_it_is_needed():
    fields = SECOND, load("%a", "%first"), load("%b", "%second")
    text = loop(*fields, store("%a", "%first"), store("%b", "%second"))
    assert accesses(reordered(text)).index(("load", "%second")) > accesses(reordered(text)).index(
        ("store", "%first")
    )


def test_a_field_is_read_before_it_is_overwritten():
    fields = SECOND, load("%a", "%first"), load("%b", "%second")
    text = reordered(loop(*fields, store("%b", "%first"), store("%a", "%second")))
    order = accesses(text)
    assert ("load", "%first") not in order[order.index(("store", "%first")) :]
    assert store("%a", "%second") in text


def test_addresses_that_cannot_be_compared_are_taken_to_overlap():
    fields = load("%a", "%here"), load("%b", "%there")
    order = accesses(reordered(loop(*fields, store("%a", "%here"), store("%b", "%there"))))
    assert [what for what, _ in order[-2:]] == ["store", "store"]


def test_a_loop_with_other_effects_is_left_alone():
    text = loop(load("%a", "%first"), "call void @effect()", store("%a", "%first"))
    assert reordered(text) == text


def test_wide_vectors_overlap_where_narrow_ones_would_not():
    near = "%near = getelementptr inbounds i8, ptr %first, i64 32"
    fields = near, load("%a", "%first"), load("%b", "%near")
    narrow = loop(*fields, store("%a", "%first"), store("%b", "%near"))
    for text, is_read_first in ((narrow, False), (narrow.replace("<4 x", "<8 x"), True)):
        order = accesses(reordered(text))
        assert (order.index(("load", "%near")) < order.index(("store", "%first"))) == is_read_first
