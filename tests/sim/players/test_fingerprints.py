"""A fingerprint depends on the source and its values, and on nothing else."""

import ast
import importlib
import sys
from pathlib import Path

import pytest

from vandsim.sim.players.fingerprints import digest, reached_digests, syntax_digest

SOURCE = '''\
"""Syntax that versions of Python parse, print or compile differently."""
import numpy as np
D, W, PAIRS = {"a": 1}, np.arange(3, dtype="<i8"), ((1, 2.5), frozenset({"x", "y"}))
low, high = lambda n: n - 1, lambda n: n + 1

def scaled(by):
    def scale(n, *, plus=np.float64(2)):
        return [by * n + plus for _ in W]
    return scale

triple = scaled(3)

def play(view, bold=False):
    text = f"{D['a']!r:>{view}} å\\N{BLACK HEART SUIT} {view=}" "{}" u"x"
    match view:
        case [first, *_] if (n := np.abs(first)):
            return n
    return sum(low(n) + high(n) for n in triple(len(text))) + PAIRS[0][0]
'''
PINNED = "51a1686f112ee1ab402655f9e969abac", "85bee03abf32227b3f1806be1e906cc7"
"""The same on every version of Python. Saved runs hold such digests, so they must not change."""


def imported(text, name="sample"):
    Path(f"{name}.py").write_text(text, "utf-8")
    sys.modules.pop(name, None)
    importlib.invalidate_caches()
    return importlib.import_module(name)


def digests(text):
    return reached_digests({"play": imported(text).play})


@pytest.fixture(autouse=True)
def _importable(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)


def test_digests_are_those_of_every_version():
    assert (
        syntax_digest(ast.parse(SOURCE)),
        digest(repr(sorted(digests(SOURCE).items()))),
    ) == PINNED


@pytest.mark.parametrize("is_lazy", [0, 1])
def test_only_a_lazy_import_differs_from_those_of_earlier_versions(is_lazy):
    tree = ast.parse("import numpy")
    tree.body[0]._fields, tree.body[0].is_lazy = ("names", "is_lazy"), is_lazy
    assert (syntax_digest(tree) != syntax_digest(ast.parse("import numpy"))) == is_lazy


def test_comments_docstrings_and_layout_do_not_count():
    tidied = SOURCE.replace("    match", "    '''Why.'''\n\n    # How.\n    match").replace(
        " + ", "+"
    )
    assert syntax_digest(ast.parse(tidied)) == syntax_digest(ast.parse(SOURCE))
    assert digests(tidied) == digests(SOURCE)


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("return n\n", "return -n\n", "function:play"),
        ("by * n", "by * n * n", "function:triple"),
        ("scaled(3)", "scaled(4)", "value:by"),
        ("arange(3", "arange(4", "value:W"),
        ("2.5", "2", "value:PAIRS"),
        ('{"a": 1}', '{"a": 2}', "value:D"),
        ("low, high =", "high, low =", "function:low"),
    ],
)
def test_a_change_is_found_where_it_was_made(old, new, key):
    before, after = digests(SOURCE), digests(SOURCE.replace(old, new))
    assert before[key] != after[key]
    assert before["value:plus"] == after["value:plus"]


def test_a_function_is_not_taken_for_the_one_that_has_replaced_it_in_its_file():
    stale = imported("def play(view):\n    return view < 1\n").play
    fresh = imported("def play(view):\n    return view >  1\n").play
    assert reached_digests({"play": stale}) != reached_digests({"play": fresh})
