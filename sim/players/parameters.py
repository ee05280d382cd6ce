"""A strategy's parameters, and labels such as `my_bot.py:caution=2` that set them.

The parameters are the arguments, after the view, of its decision functions.
"""

import functools
import inspect
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from numbers import Real
from types import FunctionType
from typing import Any

import numpy as np

from vandsim.sim.text.errors import InputError, suggestion
from vandsim.sim.text.spelling import match, shown

Parameter = bool | int | float
LARGEST = 2**53


@functools.lru_cache(maxsize=1024)
def declared(function: FunctionType) -> dict[str, Parameter]:
    """The parameters of a decision function, with their defaults, which also give their types."""
    where = f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}"
    arguments = list(inspect.signature(function, follow_wrapped=False).parameters.values())
    if not arguments or arguments[0].kind > inspect.Parameter.POSITIONAL_OR_KEYWORD:
        raise InputError(f"{where}: {function.__name__} must take the view as its first argument.")
    defaults = {each.name: _in_python(each.default) for each in arguments[1:]}
    for name, default in defaults.items():
        if not isinstance(default, Parameter) or not abs(default) <= LARGEST:
            raise InputError(
                f"{where}: the parameter {name} needs a number, True or False as its "
                f"default, as in {name}=1.0."
            )
    return defaults


def _in_python(number: Any) -> Any:
    return number.item() if isinstance(number, np.generic) else number


@functools.lru_cache(maxsize=1024)
def positional(function: FunctionType) -> FunctionType:
    """The same function, taking all its parameters in order, keyword-only ones too."""
    code = function.__code__
    if not code.co_kwonlyargcount:
        return function
    code = code.replace(co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0)
    return FunctionType(code, function.__globals__, None, None, function.__closure__)


def split_label(label: str) -> tuple[str, dict[str, str]]:
    """A strategy's name, and the settings after its colon. A path may have colons of its own."""
    parts = re.fullmatch(
        r"([^=]*?\.(?:py|toml|npz)|(?:[A-Za-z]:[\\/])?[^:]*)(?::(.*))?", label, re.I | re.S
    )
    name, settings = (parts[1], parts[2] or "") if parts else (label, "")
    return name.strip(), _read_settings(settings, name)


def join_label(name: str, settings: Mapping[str, object]) -> str:
    pairs = ",".join(f"{key}={value}" for key, value in settings.items())
    return f"{name}:{pairs}" if pairs else name


def _read_settings(text: str, strategy: str) -> dict[str, str]:
    """`name=value,name=value`."""
    settings: dict[str, str] = {}
    for pair in filter(str.strip, text.split(",")):
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (name and equals and value):
            raise InputError(
                f"{shown(pair)} after {strategy} is not NAME=VALUE. Write it like "
                f"{strategy}:mistakes=0.1, with a decimal point and commas between parameters."
            )
        if settings.setdefault(name, value) != value:
            raise InputError(f"{name} is given twice for {strategy}.")
    return settings


def applied(
    current: Mapping[str, Parameter], changes: Mapping[str, Any], strategy: str
) -> dict[str, Parameter]:
    """`current` with `changes` made, which may be typed text. `strategy` is named in errors."""
    values = dict(current)
    for given, value in changes.items():
        name = given if given in current else match(given, current)
        if name is None:
            hint = suggestion(given, current)
            raise InputError(f"{strategy} has no parameter called {shown(given)}. {hint}")
        values[name] = _like(current[name], value, f"{name} of {strategy}")
    return values


def _like(example: Parameter, value: Any, what: str) -> Parameter:
    if isinstance(example, bool):
        if not (word := match(str(value), ("true", "yes", "on", "1", "false", "no", "off", "0"))):
            raise InputError(f"{what} must be true or false, not {shown(value)}.")
        return word in ("true", "yes", "on", "1")
    number = math.nan
    if isinstance(value, str | Real) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            number = float(value)
    if not abs(number) <= LARGEST:
        raise InputError(f"{what} must be a number within ±9e15, not {shown(value)}.")
    if isinstance(example, float):
        return number
    if not number.is_integer():
        raise InputError(f"{what} must be a whole number like its default, not {shown(value)}.")
    return int(number)
