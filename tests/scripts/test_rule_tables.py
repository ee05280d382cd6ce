from scripts.rule_tables import BLOCK, PAGE, refreshed
from vandsim.sim.games.registry import game_names


def test_the_tables_in_the_docs_are_fresh():
    page = PAGE.read_text(encoding="utf-8")
    assert page == refreshed(page), "Run scripts/rule_tables.py"
    assert sorted(found[2] for found in BLOCK.finditer(page)) == list(game_names())


def test_a_stale_table_is_rewritten():
    page = PAGE.read_text(encoding="utf-8")
    stale = page.replace("| `hand_size` | `7` |", "| `hand_size` | `6` |")
    assert stale != page
    assert refreshed(stale) == page
