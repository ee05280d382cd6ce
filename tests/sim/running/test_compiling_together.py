"""What side processes are sent."""

import pickle

import pytest

from vandsim.api._inputs import with_code
from vandsim.api.lineup import line_up
from vandsim.sim.compiler import side_process
from vandsim.sim.engine.match import Match
from vandsim.sim.games.registry import find_game
from vandsim.sim.running import compiling

GAME = find_game("vandtia")


@pytest.fixture
def sent(monkeypatch):
    """The matches that side processes would prepare, if a kernel of this one were missing."""

    def offered(match):
        monkeypatch.setattr(compiling, "usable_cores", lambda: 2)
        with compiling.compiling_together([match]):
            pickled_work, _ = side_process._offer.get()
        return [work.func.__self__ for work in pickle.loads(pickled_work())]

    return offered


def test_a_users_strategy_is_never_run_in_a_side_process(sent, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("def play(view):\n    return view.legal_moves()[0]\n")
    players = line_up(GAME, [str(bot), f"master:play={bot}"])
    (match,) = sent(Match(GAME.rulebook.resolve(players=2), players, seed=1))
    assert [player.name for player in match.players] == ["random", "master"]
    assert match.players[1].borrowed["play"].name == "random"


def test_rule_code_is_compiled_in_the_runs_own_process(sent, tmp_path):
    (tmp_path / "ours.py").write_text("def fits(table, rank, usual):\n    return usual\n")
    rules = with_code(GAME.rulebook.resolve(players=2), tmp_path / "ours.py")
    with pytest.raises(pickle.PicklingError):
        sent(Match(rules, line_up(GAME, "lowest", 2), seed=1))
