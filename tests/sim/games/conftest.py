import pytest

pytest.register_assert_rewrite("tests.sim.games.referee")
