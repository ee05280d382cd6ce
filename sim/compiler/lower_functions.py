"""Teaching numba to call plain, undecorated functions and to use `Value` classes."""

import dataclasses
import inspect
import operator
from collections.abc import Callable
from types import FunctionType
from typing import Any

from numba import typeof, types
from numba.core import cgutils, compiler
from numba.core.errors import TypingError
from numba.core.imputils import impl_ret_borrowed, lower_getattr_generic
from numba.core.registry import cpu_target
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
    signature,
)
from numba.extending import lower_builtin, models, register_model

from vandsim.sim.compiler.failure import CompileError, NotAMoveError, explain
from vandsim.sim.compiler.lower_primitives import teach, type_in_words, widened
from vandsim.sim.compiler.pipeline import Unoptimised, compile_function
from vandsim.sim.compiler.reachable import OPERATORS, is_own, is_source, is_value_class, members

_taught: set[Any] = set()
_translations: dict[tuple[FunctionType, tuple[Any, ...]], Any] = {}
_in_progress: list[FunctionType] = []


def translate(function: FunctionType, kinds: tuple[Any, ...]) -> Any:
    """numba's translation of `function` for arguments of these types."""
    if (function, kinds) not in _translations:
        if function in _in_progress:
            raise CompileError.at(function, f"{function.__name__} calls itself")
        _in_progress.append(function)
        try:
            _translations[function, kinds] = _translate(function, kinds)
        finally:
            _in_progress.pop()
    return _translations[function, kinds]


def _translate(function: FunctionType, kinds: tuple[Any, ...]) -> Any:
    flags = compiler.Flags()
    flags.nrt = flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.boundscheck = not is_own(function)
    flags.error_model = "numpy" if is_own(function) else "python"
    try:
        result = compile_function(function, kinds, flags)
    except (CompileError, NotAMoveError):
        raise
    except Exception as error:  # numba turns code down with exceptions of many kinds
        if is_own(function) and not all(map(is_own, _in_progress)):
            raise TypingError(f"{function.__name__} cannot work on what it is given") from error
        raise explain(function, error) from error
    if "yes_or_no" in vars(function):
        _check_yes_or_no(function, result.signature.return_type)
    return result


def _check_yes_or_no(function: FunctionType, kind: Any) -> None:
    if not isinstance(kind, types.Boolean | types.Integer):
        is_optional = isinstance(kind, types.Optional)
        answer = "nothing on some path" if is_optional else NotAMoveError(type_in_words(kind))
        reason = f"{function.__name__} returns {answer}, where True or False is needed"
        raise CompileError.at(function, reason)


def originals() -> dict[str, FunctionType]:
    """The function behind each LLVM symbol that `translate` has made."""
    return {result.fndesc.llvm_func_name: made for (made, _), result in _translations.items()}


def _signature(function: FunctionType, given: Any, keywords: Any) -> Any:
    declared = inspect.signature(function, follow_wrapped=False)
    try:
        bound = declared.bind(*given, **keywords).arguments
    except TypeError as error:
        raise TypingError(f"{function.__name__}: {error}") from None
    kinds = tuple(
        widened(bound[name] if name in bound else typeof(parameter.default))
        for name, parameter in declared.parameters.items()
    )
    result = translate(function, kinds).signature.return_type
    return signature(result, *kinds).replace(pysig=declared)


def _emit_call(function: FunctionType) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        result = translate(function, tuple(call.args))
        context.add_linking_libs([result.library])
        if isinstance(context.active_code_library, Unoptimised):
            context.active_code_library.assigned += result.library.assigned
        return context.call_internal(builder, result.fndesc, result.signature, arguments)

    return emit


def _template(key: Any, generic: Callable[..., Any]) -> Any:
    return type("Plain", (AbstractTemplate,), {"key": key, "generic": generic})


def _teach_function(function: FunctionType) -> None:
    template = _template(function, lambda _, given, keywords: _signature(function, given, keywords))
    infer_global(function, types.Function(template))
    lower_builtin(function, types.VarArg(types.Any))(_emit_call(function))


class ValueType(types.Type):  # type: ignore[misc]
    def __init__(self, value_class: Any, kinds: tuple[Any, ...]) -> None:
        self.value_class, self.members = value_class, members(value_class)
        names = [field.name for field in dataclasses.fields(value_class)]
        self.fields = dict(zip(names, kinds, strict=True))
        super().__init__(f"{value_class.__name__}({hash((value_class, kinds)):x})")


@register_model(ValueType)
class _ValueModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: ValueType) -> None:
        super().__init__(manager, kind, list(kind.fields.items()))


@infer_getattr
class _ValueAttributes(AttributeTemplate):  # type: ignore[misc]
    key = ValueType

    def generic_resolve(self, value: ValueType, name: str) -> Any:
        member = value.members.get(name)
        if member is None:
            return value.fields.get(name)
        if isinstance(member, property):
            return _signature(member.fget, [value], {}).return_type  # type: ignore[arg-type]

        def generic(_: Any, given: Any, keywords: Any) -> Any:
            return _signature(member, [value, *given], keywords).as_method()

        return types.BoundFunction(_template(member, generic), value)


@lower_getattr_generic(ValueType)
def _get_attribute(context: Any, builder: Any, kind: ValueType, value: Any, name: str) -> Any:
    if name in kind.fields:
        field = builder.extract_value(value, list(kind.fields).index(name))
        return impl_ret_borrowed(context, builder, kind.fields[name], field)
    return _emit_call(kind.members[name].fget)(context, builder, signature(None, kind), [value])


def _teach_value_class(value_class: type) -> None:
    def construct(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        value = cgutils.make_anonymous_struct(builder, arguments)
        return impl_ret_borrowed(context, builder, call.return_type, value)

    teach(value_class, lambda *kinds: ValueType(value_class, kinds))(construct)


def _teach_operator(name: str, symbol: Any) -> None:
    def generic(_: Any, given: Any, keywords: Any) -> Any:
        if given and isinstance(given[0], ValueType) and name in given[0].members:
            return _signature(given[0].members[name], given, keywords)
        return None

    def emit(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        return _emit_call(call.args[0].members[name])(context, builder, call, arguments)

    infer_global(symbol)(_template(symbol, generic))
    lower_builtin(symbol, ValueType, types.VarArg(types.Any))(emit)


_SYMBOLS = [(operator.add, operator.iadd), (operator.sub, operator.isub), (bool,)]
for _name, _symbols in zip(OPERATORS, _SYMBOLS, strict=True):
    for _symbol in _symbols:
        _teach_operator(_name, _symbol)


@infer_global(operator.not_)
class _IsEmpty(AbstractTemplate):  # type: ignore[misc]
    def generic(self, given: Any, _: Any) -> Any:
        if isinstance(given[0], ValueType) and "__bool__" in given[0].members:
            return _signature(given[0].members["__bool__"], given, {})
        return None


@lower_builtin(operator.not_, ValueType)
def _is_empty(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
    truth = _emit_call(call.args[0].members["__bool__"])
    return builder.not_(truth(context, builder, call, arguments))


def teach_all(things: list[Any]) -> None:
    """Make the plain functions and `Value` classes among `things` usable in compiled code."""
    for thing in things:
        if (is_source(thing) or is_value_class(thing)) and thing not in _taught:
            _taught.add(thing)
            (_teach_function if is_source(thing) else _teach_value_class)(thing)
    cpu_target.target_context.refresh()
    cpu_target.typing_context.refresh()
