"""The README and the pages under docs/, as text and as fenced blocks."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    line: int
    language: str
    text: str

    @property
    def file_name(self):
        """The file that the block shows, if its first line is a comment with such a name."""
        found = re.match(r"# ([\w./-]+\.\w+)\n", self.text)
        return found and found[1]

    @property
    def commands(self):
        """The lines after a prompt. Any others are output."""
        joined = self.text.replace("\\\n", " ") if self.language == "console" else ""
        return re.findall(r"^\$ (.+)", joined, re.MULTILINE)


def blocks(page):
    text = page.read_text("utf-8")
    return [
        Block(text.count("\n", 0, found.start()) + 1, found[1], textwrap.dedent(found[2]))
        for found in FENCE.finditer(text)
    ]


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))
