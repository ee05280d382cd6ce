"""Every line of the manual's table of rule sets can be played, and sets nothing to no effect."""

import pytest

from tests.docs.manual import ROOT
from tests.sim.engine.matches import match_of
from vandsim.sim.games.registry import find_game

PAGE = (ROOT / "docs" / "reference" / "rule-sets.md").read_text("utf-8")
LINES = [
    [cell.strip() for cell in line.split("|")[1:5]]
    for line in PAGE.splitlines()
    if line.startswith("| Vänd")
]


def test_the_table_is_read_whole():
    assert len(LINES) == PAGE.count("\n| ") - 1 > 0


@pytest.mark.parametrize(("title", "source", "preset", "options"), LINES)
def test_each_line_runs(title, source, preset, options):
    game, players = find_game(title), 2 if "two players" in source else 3
    rules = f"{preset} {options}".replace("`", "")
    match = match_of(game.name, game.reference, rules, players=players)
    assert match.rules.warnings == ()
    assert match.rules.differences()
    assert match.play(range(100)).column("finished").mean() > 0.5
