"""Frozen dataclasses that are quick to define and to change."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, cast, dataclass_transform

T = TypeVar("T")


def _define(kind: Any, *, kw_only: bool) -> Any:
    """Compiling these three methods for each class took an eighth of a command's time."""
    kind = dataclass(frozen=True, kw_only=kw_only, eq=False, repr=False)(kind)
    key = attrgetter("__class__", *(each.name for each in fields(kind) if each.compare))
    methods = {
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
    if unknown := changes.keys() - kind.__dataclass_fields__.keys():
        raise TypeError(f"{kind.__name__} has no {unknown.pop()}")
    copy: T = object.__new__(kind)
    vars(copy).update(vars(value), **changes)
    return copy
