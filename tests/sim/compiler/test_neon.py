"""ARM's vectors are used, although LLVM lists no features for them on every system."""

import pytest

from vandsim.sim.compiler.machine import Machine


@pytest.mark.parametrize("triple", ["arm64-apple-darwin24.1.0", "aarch64-unknown-linux-gnu"])
def test_two_lanes_are_worked_on_at_once(triple):
    assert Machine(triple, "generic", "", vectorise=True).vector_words == 2
    assert Machine(triple, "generic", "", vectorise=False).vector_words == 0
