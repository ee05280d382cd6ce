"""Digests of a user's code, which tell whether it is still the code that a saved run played.

They depend on the source and on the values that it uses: never on comments, layout, memory
addresses or the version of Python. Each is kept under a key such as "file:helpers.py",
"function:play", "value:WEIGHTS" or "built-in:expert", so that a mismatch can be named.

Saved runs hold these digests, so the way that they are made must not change.
"""

import ast
import dis
import enum
import functools
import hashlib
import inspect
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from vandsim.sim.compiler import reachable
from vandsim.sim.compiler.reachable import LIBRARIES, code_within, is_own, is_source, names_in
from vandsim.sim.players.revisions import later_revisions
from vandsim.sim.text.spelling import listed

Digests = dict[str, str]
INSTALLED = LIBRARIES | {"vandsim"}
"""The packages that are the same wherever vandsim runs."""
FILE_MARK = "__source__"
"""A global of each module that is run from a user's file: its path within the file's folder."""
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


def file_digests(texts: Mapping[str, str]) -> Digests:
    """Of some Python files. The first is the main one, whose name does not count."""
    names = ["", *list(texts)[1:]]
    return {
        f"file:{name}": syntax_digest(ast.parse(text))
        for name, text in zip(names, texts.values(), strict=True)
    }


def changed_keys(before: Digests, after: Digests) -> list[str]:
    """Where two sets of digests differ. After an edit to a file, its values are not listed."""
    keys = [key for key in before | after if before.get(key) != after.get(key)]
    return [key for key in keys if key.startswith("file:")] or keys


def describe_keys(keys: list[str], main: str) -> str:
    """What the keys stand for, in words. `main` is the name of the main file."""
    words = {
        "file": "the code in {}",
        "data": "the data file {}",
        "function": "the code of {}",
        "value": "the value of {}",
        "built-in": "the play of the built-in strategy {}",
    }
    parts = (key.partition(":") for key in keys)
    return listed([words.get(kind, "{}").format(name or main) for kind, _, name in parts])


def syntax_digest(tree: ast.AST) -> str:
    """Unlike `ast.dump` and `ast.unparse`, this is the same in every version of Python."""
    words: list[str] = []
    waiting: list[Any] = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.JoinedStr):
            node = ["f", *(part for value in node.values for part in _f_string_parts(value))]
        if isinstance(node, list):
            node = [each for each in node if not _is_docstring(each)]
            words.append(f"[{len(node)}")
            waiting += node
        elif isinstance(node, ast.AST):
            # Newer versions add fields, which are empty in code that older ones can read.
            fields = {k: v for k, v in sorted(ast.iter_fields(node)) if v not in (None, [])}
            fields.pop("kind", None)
            if not fields.get("is_lazy"):  # from Python 3.15, a plain import has 0 here
                fields.pop("is_lazy", None)
            words.append(f"{type(node).__name__}{list(fields)}")
            waiting += fields.values()
        else:
            words.append(_literal(node))
    return digest(" ".join(words))


def _f_string_parts(value: ast.expr) -> list[Any]:
    """Versions cut the plain text of an f-string in different places, so take it by the letter."""
    return list(str(value.value)) if isinstance(value, ast.Constant) else [value]


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _literal(value: Any) -> str:
    return hex(value) if type(value) is int else ascii(value)


def reached_digests(roots: Mapping[str, Any]) -> Digests:
    """Of the functions and values that `roots` use, each under the name by which it is used."""
    digests: Digests = {}
    found, serials = sorted(roots.items()), dict[int, int]()
    for name, thing in found:  # grows as it goes
        kind = "function" if callable(thing) else "value"
        if id(thing) in serials:
            description = f"again {serials[id(thing)]}"
        else:
            used = list(_used_by(name, thing))
            if used and not isinstance(thing, tuple):  # whether equal tuples are one is luck
                serials[id(thing)] = len(serials)
            description = f"{_describe(thing)} {len(used)}"
            found += used
        key = f"{kind}:{name}"
        digests[key] = digest(digests.get(key, "") + description)
        if isinstance(thing, FunctionType):
            digests |= later_revisions([str(thing.__module__)])
    return digests


def _used_by(name: str, thing: Any) -> Iterator[tuple[str, Any]]:
    if _is_users(thing):
        yield from sorted(_names_used(thing).items())
    elif isinstance(thing, tuple | list | dict):
        yield from ((name, each) for each in (thing.items() if isinstance(thing, dict) else thing))
    elif isinstance(thing, np.ndarray) and thing.dtype == object:
        yield from ((name, each) for each in thing.flat)
    elif callable(thing) and str(type(thing).__module__).startswith("numba."):
        inside = filter(_is_users, reachable.reachable(thing))
        yield from sorted({each.__name__: each for each in inside}.items())
    elif not (callable(thing) or isinstance(thing, enum.Enum) or _is_from_library(type(thing))):
        yield from ((name, each) for each in sorted(getattr(thing, "__dict__", {}).items()))


def _is_users(thing: Any) -> bool:
    return is_source(thing) and not is_own(thing)


def _is_from_library(kind: type) -> bool:
    return kind.__module__.partition(".")[0] in LIBRARIES


def _names_used(function: FunctionType) -> dict[str, Any]:
    """Its defaults, enclosed variables and globals, and what it takes from a user's modules."""
    code, defaults = function.__code__, function.__defaults__ or ()
    steps = (step for each in code_within(code) for step in dis.get_instructions(each))
    loaded = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    used = {name: function.__globals__[name] for name in loaded if name in function.__globals__}
    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    used |= {name: cell.cell_contents for name, cell in cells}
    used |= dict(zip(code.co_varnames[: code.co_argcount][::-1], defaults[::-1], strict=False))
    used |= function.__kwdefaults__ or {}
    found, followed = sorted(used.items()), set[ModuleType]()
    for name, module in found:  # grows as it goes, so that `a.b.c` is followed
        is_new = isinstance(module, ModuleType) and module not in followed
        if is_new and module.__name__.partition(".")[0] not in LIBRARIES:
            followed.add(module)
            members = sorted(vars(module).keys() & names_in(function))
            found += [(f"{name}.{member}", vars(module)[member]) for member in members]
    return {
        name: thing
        for name, thing in found
        if not isinstance(thing, ModuleType) and not name.endswith("__")
    }


def _describe(thing: Any) -> str:
    if _is_users(thing):
        return "in a file" if FILE_MARK in thing.__globals__ else _function_digest(thing)
    if isinstance(thing, np.ndarray):
        content = b"" if thing.dtype == object else thing.tobytes()
        return f"{thing.dtype}{thing.shape}{hashlib.sha256(content).hexdigest()}"
    if isinstance(thing, enum.Enum | np.generic):
        return _describe(thing.value if isinstance(thing, enum.Enum) else thing.item())
    if isinstance(thing, int | float | complex | str | bytes | range | None):
        return _literal(thing)
    if isinstance(thing, set | frozenset):
        return repr(sorted(map(_describe_member, thing)))
    if isinstance(thing, enum.EnumType):
        return repr([(name, _describe(getattr(thing, name))) for name in thing.__members__])
    name = str(getattr(thing, "__name__", type(thing).__name__))
    *package, module = str(getattr(thing, "__module__", "")).split(".")
    # Every built-in strategy has a `play`. The toolkit's functions may move between modules.
    is_built_in = package[:2] == ["vandsim", "strategies"] and not module.startswith("_")
    return f"{module}.{name}" if is_built_in else name


def _describe_member(member: Any) -> str:
    return repr([*map(_describe_member, member)]) if type(member) is tuple else _describe(member)


def _function_digest(function: FunctionType) -> str:
    """Of its source. Only the bytecode is left if that is lost, or has been edited since."""
    try:
        text = "".join(inspect.findsource(function)[0])
    except (OSError, TypeError):
        text = ""
    return _source_digest(text, function.__code__) or _bytecode_digest(function.__code__)


def _bytecode_digest(code: CodeType) -> str:
    return reachable.survey(code).digest


@functools.lru_cache(maxsize=1024)
def _source_digest(text: str, code: CodeType) -> str | None:
    """Of the definition in `text` that compiles to `code`, if there is one."""
    line, wanted = code.co_firstlineno, _bytecode_digest(code)
    try:
        tree = ast.parse(text)
        statements = [each for each in tree.body if _first_line(each) <= line <= _last_line(each)]
        # A notebook compiles each statement alone, which can give other bytecode.
        units = (tree, ast.Module(statements, []))
        modules = [compile(unit, "", "exec", dont_inherit=True) for unit in units]
    except (SyntaxError, ValueError):
        return None
    nodes = [n for n in ast.walk(tree) if isinstance(n, DEFINITIONS) and _first_line(n) == line]
    for module in modules:
        there = [each for each in list(code_within(module))[1:] if each.co_firstlineno == line]
        alike = [_bytecode_digest(each) for each in there if each.co_name == code.co_name]
        if wanted in alike:  # one line may have several lambdas
            return digest(f"{[syntax_digest(node) for node in nodes]}{alike.index(wanted)}")
    return None


def _first_line(node: Any) -> int:
    return int(min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))))


def _last_line(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno
