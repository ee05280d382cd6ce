"""A table's own rules: a Python file whose functions stand in for some of a game's rules.

A game offers each such rule as a static method of its `Rules`, whose first argument is annotated
with the class of what the function may see.
"""

import ast
import functools
import inspect
import os
import re
from collections.abc import Callable, Mapping
from numbers import Integral
from pathlib import Path
from types import FunctionType
from typing import Any, Self, TypeGuard, get_type_hints

import numpy as np

from vandsim.sim.compiler.primitives import yes_or_no
from vandsim.sim.compiler.reachable import names_in
from vandsim.sim.games.registry import Game, all_games
from vandsim.sim.options.code import Code
from vandsim.sim.players.checks import Checker, near_misses
from vandsim.sim.players.files import FileSource
from vandsim.sim.players.fingerprints import digest
from vandsim.sim.players.sources import plain, reached
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.files import expanded
from vandsim.sim.text.spelling import listed, shown


def is_code_file(name: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(name, str | os.PathLike) and os.fspath(name).strip().lower().endswith(".py")


def replaceable_rules(game: Game) -> dict[str, Any]:
    """The game's own version of each function that rule code may define."""
    members = vars(game.mechanics.rules).items()
    return {name: each.__func__ for name, each in members if isinstance(each, staticmethod)}


class RuleCode(Code):
    """Rule code that has been run and checked. It can be pickled, and sent to a worker.

    Args:
        name: The file's path, as it was given.
        debug: Play with it as plain Python.
    """

    def __init__(self, game: Game, name: str, source: FileSource, *, debug: bool = False) -> None:
        usual, namespace = replaceable_rules(game), source.namespace()
        _check_game(game, name, source)
        self.source, self.debug = source, debug
        self.warnings = tuple(near_misses(name, namespace, list(usual)))
        defined = {rule: plain(namespace[rule]) for rule in usual if rule in namespace}
        if not defined:
            needed = f"it needs a function called {listed(usual, 'or')}"
            fault = f"{name} changes no rule of {game.title}: {needed}."
            raise InputError(" ".join([fault, *self.warnings]))
        for rule, function in defined.items():
            _check_signature(function, usual[rule], name)
            table = next(iter(get_type_hints(usual[rule]).values()))
            Checker(game, f"vandsim.strategies.{game.name}", table, "table", debug).check(function)
        digests = source.digests()
        super().__init__(
            {
                "name": name,
                "path": str(expanded(name).absolute()),
                "summaries": {rule: _summary(function) for rule, function in defined.items()},
                "sources": source.texts(),
                "digests": digests,
                "fingerprint": digest(ascii(sorted(digests.items()))),
            }
        )

    @classmethod
    def read(cls, game: Game, file: str | os.PathLike[str], *, debug: bool = False) -> Self:
        name, rules = os.fspath(file).strip(), list(replaceable_rules(game))
        if not rules:
            raise InputError(f"{game.title} has no rule that code can replace.")
        if not is_code_file(name):
            raise InputError(
                f"Rule code is a file whose name ends in .py, not {shown(name)}. "
                "A preset or a TOML file goes after --rules."
            )
        return cls(game, name, FileSource.read(Path(name), rules), debug=debug)

    @property
    def functions(self) -> Mapping[str, Callable[..., Any]]:
        namespace = self.source.namespace()
        check = _checking if self.debug else yes_or_no
        return {rule: check(plain(namespace[rule])) for rule in self._summaries}


@functools.lru_cache(maxsize=256)
def _checking(function: FunctionType) -> Callable[[Any, int, bool], Any]:
    """The function for plain Python, where no compiler checks what it returns."""

    def checked(table: Any, card: int, usual: bool) -> Any:
        answer = function(table, card, usual)
        if not isinstance(answer, Integral | np.bool_):
            name = f"{function.__name__} (line {function.__code__.co_firstlineno})"
            raise TypeError(f"{name} returned {answer!r}, where True or False is needed")
        return answer

    return checked


def _check_game(game: Game, file: str, source: FileSource) -> None:
    """Refuse code for another game, in which the same numbers would stand for other cards."""
    namespace, usual = source.namespace(), replaceable_rules(game)
    imported = _toolkits_imported(source)
    own = [plain(namespace[rule]) for rule in usual if rule in namespace]
    called = {name for function in reached(own) for name in names_in(function)}
    for other in (each for each in all_games() if each is not game):
        signs = []
        if other.name in imported and game.name not in imported:
            signs.append(f"it imports vandsim.strategies.{other.name}")
        for rule, theirs in replaceable_rules(other).items():
            if not isinstance(function := plain(namespace.get(rule)), FunctionType):
                continue
            if rule not in usual and rule not in called:
                signs.append(f"it defines {rule}, which only {other.title} has")
            card, our_card = _arguments(function)[1:2], _arguments(usual.get(rule, theirs))[1:2]
            if game.name not in imported and card == _arguments(theirs)[1:2] != our_card:
                signs.append(f"its {rule} takes a {card[0]}")
        if signs:
            wanted = listed([f"{rule}({', '.join(_arguments(f))})" for rule, f in usual.items()])
            raise InputError(
                f"{file} is rule code for {other.title}, not for {game.title}: {signs[0]}. "
                f"Use it with {other.name}, or write {wanted} for {game.title}."
            )


def _toolkits_imported(source: FileSource) -> set[str]:
    """The names of the games whose toolkits the files import."""
    nodes = (node for text in source.files.values() for node in ast.walk(ast.parse(text)))
    dotted = (
        f"{getattr(node, 'module', '')}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    )
    return {game for name in dotted for game in re.findall(r"vandsim\.strategies\.(\w+)", name)}


def _arguments(function: FunctionType) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def _check_signature(function: object, usual: FunctionType, file: str) -> None:
    arguments = list(inspect.signature(usual).parameters)
    wanted = f"def {usual.__name__}({', '.join(arguments)})"
    if not isinstance(function, FunctionType):
        raise InputError(f"{usual.__name__} in {file} must be a function: {wanted}.")
    code = function.__code__
    given = inspect.signature(function, follow_wrapped=False).parameters
    if code.co_argcount != len(arguments) or len(given) != len(arguments):
        where = f"{code.co_filename}, line {code.co_firstlineno}"
        raise InputError(f"{where}: {usual.__name__} takes the wrong arguments. Write {wanted}.")


def _summary(function: FunctionType) -> str:
    return " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())
