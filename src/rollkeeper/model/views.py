"""Typed values that programs get as JSON. The manual and the OpenAPI document list their keys."""

from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, field, fields
from functools import cache
from typing import Any, get_type_hints

from rollkeeper.model.codec import Json

Keys = Mapping[str, tuple[Any, str]]
"""Each key of a JSON object, with its type and what it means."""


def key(means: str, *, optional: bool = False) -> Any:
    """A field that is in the JSON. An optional one is left out while it is None."""
    metadata = {"means": means}
    return field(default=None, metadata=metadata) if optional else field(metadata=metadata)


def _marked(kind: Any) -> list[Field[Any]]:
    return [each for each in fields(kind) if each.metadata]


_json_fields: Callable[[type], list[Field[Any]]] = cache(_marked)


@dataclass(kw_only=True)
class View:
    """Something as one seat may know it. Fields that are not made by `key` are for our pages."""

    @classmethod
    def json_keys(cls) -> Keys:
        types = get_type_hints(cls)
        return {each.name: (types[each.name], each.metadata["means"]) for each in _json_fields(cls)}

    def numbers(self) -> Json:
        """Extra JSON keys that the game defines."""
        return {}

    def as_json(self) -> Json:
        found = {}
        for each in _json_fields(type(self)):
            value = getattr(self, each.name)
            if type(value) is list and value and isinstance(value[0], View):
                found[each.name] = [view.as_json() for view in value]
            elif value is not None or each.default is not None:
                found[each.name] = value
        return found | self.numbers()
