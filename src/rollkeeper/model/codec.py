"""Records and entries to and from JSON values, checked on the way in."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from rollkeeper.errors import StorageError

T = TypeVar("T")
Json = dict[str, Any]


class DamagedError(StorageError):
    """Saved data is not what Rollkeeper wrote."""


# msgspec is imported late, because a command that needs no campaign has no use for it.


def encode(value: object) -> Json:
    import msgspec

    encoded: Json = msgspec.json.decode(msgspec.json.encode(value))
    return encoded


def decode(kind: type[T], encoded: object) -> T:
    import msgspec

    try:
        value: Any = msgspec.convert(encoded, kind, str_keys=True)
    except (msgspec.ValidationError, ValueError) as error:
        raise DamagedError(f"a saved {kind.__name__.lower()} cannot be read") from error
    # msgspec leaves a default that was not saved on the class, and would then not encode it.
    lacking = is_dataclass(kind) and len(vars(value)) < len(fields(kind))
    whole: T = replace(value) if lacking else value
    return whole
