"""Frozen dataclasses that are quick to define and to change."""

from dataclasses import MISSING, dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, cast, dataclass_transform

T = TypeVar("T")
_new, _set = object.__new__, object.__setattr__


class _LateInit:
    """An `__init__` that is compiled when it is first used, which most never are in one command.

    It fills the instance's dict directly, where the standard one makes a call for each field.
    """

    def __init__(self, kind: Any) -> None:
        self._kind = kind

    def __get__(self, value: object, owner: type) -> Any:
        kind = self._kind
        scope: dict[str, Any] = {"_missing": MISSING}
        placed, named, body = ["self"], list[str](), ["_own = self.__dict__"]
        for each in fields(kind):
            name = given = parameter = each.name
            if each.default is not MISSING:
                scope[f"_{name}"], parameter = each.default, f"{name}=_{name}"
            elif each.default_factory is not MISSING:
                scope[f"_{name}"], parameter = each.default_factory, f"{name}=_missing"
                given = f"_{name}() if {name} is _missing else {name}"
            (named if each.kw_only else placed).append(parameter)
            body.append(f"_own[{name!r}] = {given}")
        body += ["self.__post_init__()"] * hasattr(kind, "__post_init__")
        parameters = ", ".join([*placed, "*", *named] if named else placed)
        exec(f"def __init__({parameters}): {'; '.join(body)}", scope)
        kind.__init__ = made = scope["__init__"]
        made.__qualname__ = f"{kind.__qualname__}.__init__"
        return made.__get__(value, owner)


def _define(kind: Any, *, kw_only: bool) -> Any:
    """Compiling these methods for each class took an eighth of a command's time."""
    # With no docstring, `dataclass` would make one from the signature.
    kind.__doc__ = kind.__doc__ or kind.__name__
    kind = dataclass(frozen=True, kw_only=kw_only, init=False, eq=False, repr=False)(kind)
    key = attrgetter("__class__", *(each.name for each in fields(kind) if each.compare))
    methods = {
        "__init__": _LateInit(kind),
        "__eq__": lambda self, other: type(other) is type(self) and key(self) == key(other),
        "__hash__": lambda self: hash(key(self)),
        "__repr__": _shown,
    }
    for name in methods.keys() - vars(kind).keys():
        setattr(kind, name, methods[name])
    return kind


def _shown(value: Any) -> str:
    parts = (f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__qualname__}({', '.join(parts)})"


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: T) -> T:
    """As `@dataclass(frozen=True)`."""
    return cast(T, _define(kind, kw_only=False))


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def frozen_kw(kind: T) -> T:
    """As `@dataclass(frozen=True, kw_only=True)`."""
    return cast(T, _define(kind, kw_only=True))


def changed(value: T, /, **changes: Any) -> T:
    """As `dataclasses.replace`, which took a tenth of a simulated fight's time."""
    kind: Any = type(value)
    for name in changes:
        if name not in kind.__dataclass_fields__:
            raise TypeError(f"{kind.__name__} has no {name}")
    copy: T = _new(kind)
    _set(copy, "__dict__", value.__dict__ | changes)
    return copy
