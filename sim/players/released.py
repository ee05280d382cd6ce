"""Strategies as the first release recorded them: with their texts and one fingerprint.

That fingerprint hashed `ast.unparse` of the files, and the bytecode of functions together with
vandsim's own. It is made again here where that can be done, from the texts in the record.
"""

import ast
import functools
import hashlib
import textwrap
from collections.abc import Mapping
from dataclasses import replace
from types import FunctionType
from typing import Any

import numpy as np

from vandsim.sim.compiler.reachable import fingerprint, is_own, referred_to
from vandsim.sim.players.files import FileSource
from vandsim.sim.players.fingerprints import FILE_MARK, changed_keys, file_digests, syntax_digest
from vandsim.sim.players.loading import FIRST_DECISIONS
from vandsim.sim.players.player import Player
from vandsim.sim.players.sources import FunctionSource, plain, reached

Record = Mapping[str, Any]
DATA = (int, float, tuple, np.ndarray, np.generic)
BUILT_IN = {
    "vandtia.attacker": "2d9a195c21d6bfca7af39276267e1351",
    "vandtia.distracted": "d2634cb7861ae0a99bd7279a48bf9922",
    "vandtia.expert": "ba45fa4a9676e705b894f66b106ff967",
    "vandtia.hoarder": "9aa89eeec19a86e0430fed939d109c7c",
    "vandtia.lowest": "c31e00b82fec8764de5cf53fdce647c5",
    "vandtia.random": "b4adf6c68edf2c2fe47a6d8fe38a796e",
    "vandtia.search": "41aa483ca0fc69d85dc1f9bba482428a",
    "vandtia.spender": "ecc0e3ce3947b22ba8f93f1c34e303c4",
    "vandatta.attacker": "9bdf4d545ebb51a1d9ee410d4b3bf920",
    "vandatta.collector": "f6a145d7ead9d2c5ddad6a5f68b49aff",
    "vandatta.dumper": "b97252fab5ab3a553352f45f18c75314",
    "vandatta.expert": "5b4650da2af5150626a6043309a1b89b",
    "vandatta.greedy": "9315f04486450652c8d06de2e0e6d5ba",
    "vandatta.hoarder": "3f386d1419e8fa2698dc1c57907012a3",
    "vandatta.random": "2cd7a420f1074f4376238c1c3461d83c",
    "vandatta.search": "0a9e85efb38882af19b9b4bb1903a8d1",
    "vandatta.spender": "f39c61d1011500c387220b7634ad5667",
}
"""Their fingerprints in play-outs, at default parameters. A record lacks the texts of those."""


def released_fingerprint(record: Record, player: Player) -> str:
    """What the release would give `player`, which is the recorded one at any parameters."""
    lenders = record.get("borrowed", {})
    others = [each["fingerprint"] for each in lenders.values()]
    others += [BUILT_IN.get(f"{p.game}.{p.label}", p.fingerprint) for p in _rollouts(player)]
    known = record["parameters"]
    parameters = [
        (k, v) for k, v in player.parameters.items() if k in known or v != player.defaults[k]
    ]
    parts = (_code(record, player), sorted(parameters), list(lenders), others)
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def changed_since_release(record: Record, player: Player) -> list[str]:
    """The keys, as in `Player.digests`, of what can be seen to differ from the record."""
    source, texts = player.source, record["sources"]
    revised = [k for k, v in player.digests.items() if k.startswith("built-in:") and v != "1"]
    if record["builtin"] or source.is_built_in:
        is_same = record["builtin"] == source.is_built_in and record["name"] == player.name
        return revised if is_same else ["file:"]
    if isinstance(source, FunctionSource):
        edited = changed_keys(_function_digests(texts), _function_digests(source.texts()))
    elif bool(texts) != bool(source.texts()):
        edited = ["file:"]
    else:
        edited = changed_keys(file_digests(texts), file_digests(source.texts())) if texts else []
    if edited or revised or is_confirmed(record, player) or not _is_repeatable(record, player):
        return edited or revised
    return ["value:something that it loads or uses"]


def is_confirmed(record: Record, player: Player) -> bool:
    """Whether the values that its code uses, and not only the code, are known to be the same."""
    if record["builtin"] or released_fingerprint(record, player) == record["fingerprint"]:
        return True
    values = {key for key in player.digests if key.startswith("value:")}
    return bool(record["sources"]) and values <= {f"value:{name}" for name in player.parameters}


def _is_repeatable(record: Record, player: Player) -> bool:
    """Whether a fingerprint that does not match must mean that something has changed."""
    if not record["sources"]:
        return True  # there is nothing else to go by
    if isinstance(player.source, FunctionSource):
        return False
    trees = map(ast.parse, record["sources"].values())
    fields = [n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.FormattedValue)]
    return not (
        any("'" in ast.unparse(field.value) for field in fields)  # versions quote it differently
        or any(callable(each) for each in _outside_values(player))
        or any(each.label != each.name for each in _rollouts(player))
    )


def _rollouts(player: Player) -> tuple[Player, ...]:
    is_own_search = player.searches and replace(player, borrowed={}).searches
    return player.play_out or () if is_own_search else ()


def _code(record: Record, player: Player) -> object:
    source = player.source
    if source.is_built_in:
        return _unparsed(record["sources"])
    if isinstance(source, FileSource):
        return _unparsed(record["sources"]), [fingerprint(_outside_values(player))]
    if isinstance(source, FunctionSource):
        functions = sorted(source.namespace().items())
        return [(name, fingerprint(f)) for name, f in functions if isinstance(f, FunctionType)]
    chart = source.digests()
    return ast.literal_eval(chart["value:its deal"]), chart["value:its swaps"]


def _outside_values(player: Player) -> tuple[Any, ...]:
    """The data that a file's functions use, and the functions that they import from elsewhere."""
    namespace, found = player.source.namespace(), list[Any]()
    for function in reached(plain(namespace[n]) for n in player.decisions if n in FIRST_DECISIONS):
        if FILE_MARK in function.__globals__:
            found += [each for each in referred_to(function) if isinstance(each, DATA)]
        elif not is_own(function):
            found.append(function)
    return tuple(found)


def _unparsed(texts: Mapping[str, str]) -> list[str]:
    first, *others = texts
    return [_unparse(texts[first]), *(f"{name}: {_unparse(texts[name])}" for name in others)]


@functools.lru_cache(maxsize=64)
def _unparse(text: str) -> str:
    tree = ast.parse(text)
    for node in ast.walk(tree):
        has_body = isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef)
        if has_body and ast.get_docstring(node) is not None:  # type: ignore[arg-type]
            del node.body[0]  # type: ignore[attr-defined]
    return ast.unparse(tree)


def _function_digests(texts: Mapping[str, str]) -> dict[str, str]:
    return {f"function:{name}": _fragment_digest(text) for name, text in texts.items()}


def _fragment_digest(text: str) -> str:
    try:
        return syntax_digest(ast.parse(textwrap.dedent(text)))
    except SyntaxError:  # a lambda's line may be part of a longer statement
        return text.strip()
