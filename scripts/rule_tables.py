"""Rewrites the tables of options and presets in docs/reference/rules.md from their declarations."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from vandsim.sim.games.registry import find_game
from vandsim.sim.options.rulebook import Rulebook

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference" / "rules.md"
BLOCK = re.compile(r"(<!-- scripts/rule_tables\.py: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def tables(book: Rulebook) -> str:
    options = [
        (f"`{name}`", f"`{option.default}`", option.kind.allowed(), option.explanation)
        for name, option in book.options.items()
    ]
    presets = [
        (f"`{name}`", preset.summary, ", ".join(f"`{pair}`" for pair in preset.changes.split()))
        for name, preset in book.presets.items()
    ]
    return (
        table(("Option", "Default", "Values", "Meaning"), options)
        + "\n"
        + table(("Preset", "What it is", "Differences from `standard`"), presets)
    )


def refreshed(page: str) -> str:
    return BLOCK.sub(lambda found: found[1] + tables(find_game(found[2]).rulebook) + found[3], page)


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
