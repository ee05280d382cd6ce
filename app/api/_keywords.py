"""The keywords that several public functions share. Each is declared here, and nowhere else.

A declaration gives type checkers their type, `takes` its signature and help, and the command line
its flag. `vandsim --help` imports this file, so it must import nothing that is slow to load.
"""

import contextvars
import functools
import inspect
import os
import re
from collections.abc import Callable, Iterator, Set, ValuesView
from typing import Annotated, Any, NamedTuple, TypedDict, TypeVar, cast, get_args

from vandsim.sim.options.kinds import read_switch
from vandsim.sim.options.rulebook import Changes, RulesLike
from vandsim.sim.running.settings import Scheduler
from vandsim.sim.text.errors import InputError
from vandsim.sim.text.spelling import shown

Folder = str | os.PathLike[str]
Function = TypeVar("Function", bound=Callable[..., Any])


class Keyword(NamedTuple):
    """A `default` of False makes a switch, and one of () a flag that can be repeated."""

    help: str
    metavar: str | None = None
    default: object = None


class RuleKeywords(TypedDict, total=False):
    """What `read_rules` turns into the rules in force."""

    rules: Annotated[
        RulesLike,
        Keyword("A preset, or a TOML file of options. By default the standard.", "PRESET|FILE"),
    ]
    rule: Annotated[Changes, Keyword("One or more options on top of --rules.", "NAME=VALUE", ())]
    rule_code: Annotated[
        str | os.PathLike[str] | None,
        Keyword("A .py file with your own rule for what fits or burns. It is run.", "FILE"),
    ]


class LanguageKeyword(TypedDict, total=False):
    lang: Annotated[
        str | None,
        Keyword("The language to read in. By default the locale's. Never of JSON or CSV.", "en|sv"),
    ]


class RunKeywords(LanguageKeyword, total=False):
    """What `read_settings` turns into `RunSettings`."""

    seed: Annotated[int | None, Keyword("Repeats a run exactly. By default a fresh one.", "S")]
    threads: Annotated[int | None, Keyword("Local threads. By default all cores.", "N")]
    scheduler: Annotated[Scheduler, Keyword("Play on this Dask cluster instead.", "ADDRESS")]
    out: Annotated[
        Folder | None, Keyword("Save the run here, with its report, charts and tables.", "DIR")
    ]
    resume: Annotated[bool, Keyword("Carry on, or extend, the run in that folder.", None, False)]
    force: Annotated[bool, Keyword("Use that folder even if it holds other things.", None, False)]
    debug: Annotated[
        bool, Keyword("Run your strategy as plain Python, for print and breakpoints.", None, False)
    ]


class StudyKeywords(RuleKeywords, RunKeywords, total=False):
    """Those of a study that is told its rules."""


class ReplayKeywords(RuleKeywords, LanguageKeyword, total=False):
    """Those of a function that shows a game."""


def declared(keywords: type) -> dict[str, tuple[Any, Keyword]]:
    """The type and the declaration of each keyword in one of the classes above."""
    return {name: get_args(each) for name, each in keywords.__annotations__.items()}


def takes(keywords: type | None = None) -> Callable[[Function], Function]:
    """Decorates a public function, whose `**shared` stands for the class `keywords`.

    They are spelt out in its signature and docstring, and reach it with their defaults filled in.
    Other keywords are refused, unless it calls them `**details`. Every argument, shared or not, is
    first put through `checked`.
    """
    shared = declared(keywords) if keywords else {}
    parameters = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=k.default, annotation=kind)
        for name, (kind, k) in shared.items()
    ]

    def decorate(function: Function) -> Function:
        written = inspect.signature(function)
        own = [each for each in written.parameters.values() if each.name != "shared"]
        signature = written.replace(parameters=sorted(own + parameters, key=lambda p: p.kind))

        @functools.wraps(function)
        def call(*arguments: Any, **named: Any) -> Any:
            try:
                bound = signature.bind(*arguments, **named)
            except TypeError as error:
                raise TypeError(f"{function.__qualname__}() {error}") from None
            bound.apply_defaults()
            for name, value in bound.arguments.items():
                bound.arguments[name] = checked(value, signature.parameters[name])
            # What it sets for its own run, as `read_settings` may, ends with the call.
            return contextvars.copy_context().run(function, *bound.args, **bound.kwargs)

        lines = "".join(f"\n    {name}: {k.help}" for name, (_, k) in shared.items())
        if shared and function.__doc__:
            call.__doc__ = f"{inspect.cleandoc(function.__doc__)}\n\nKeyword Args:{lines}"
        call.__signature__ = signature  # type: ignore[attr-defined]
        return cast(Function, call)

    return decorate


def checked(value: Any, parameter: inspect.Parameter) -> Any:
    """`value` in plain Python, if it is of the parameter's type. None means the default.

    Text passes as any type, since the command line sends little else. Whether the value makes
    sense is for its own reader to say.
    """
    if parameter.kind is parameter.VAR_KEYWORD:
        return {name: _plain(each) for name, each in value.items()}
    if (value := _plain(value)) is None and parameter.default is not parameter.empty:
        return parameter.default
    if parameter.annotation is bool:
        return read_switch(value, parameter.name)
    if parameter.annotation is not parameter.empty and not _is_as_typed(value, parameter):
        import typeguard

        every_item = typeguard.CollectionCheckStrategy.ALL_ITEMS
        try:
            typeguard.check_type(
                value,
                parameter.annotation,
                collection_check_strategy=every_item,
                forward_ref_policy=typeguard.ForwardRefPolicy.IGNORE,  # Dask may not be installed
            )
        except typeguard.TypeCheckError:
            kind = inspect.formatannotation(parameter.annotation)
            wanted = re.sub(r"\w+\.(?=\w)", "", kind)
            raise InputError(f"{parameter.name} takes {wanted}, not {shown(value)}.") from None
    return value


def _is_as_typed(value: Any, parameter: inspect.Parameter) -> bool:
    """Whether it is what a command passes on, which should not wait for typeguard to load."""
    if type(value) is int:
        return int in (parameter.annotation, *get_args(parameter.annotation))
    texts = value if type(value) is tuple else [value]
    return value is parameter.default or all(isinstance(each, str) for each in texts)


def _plain(value: Any) -> Any:
    """numpy's and pandas's numbers and arrays, and lazy or unordered lists, as plain ones."""
    value = value.__array__().tolist() if hasattr(type(value), "__array__") else value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return list(value) if isinstance(value, Iterator | Set | ValuesView) else value
