"""How an action's form opens, where its fields alone do not say."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rollkeeper.model.records import State
from rollkeeper.seats.visibility import Seat


@dataclass(frozen=True)
class FormDefaults:
    values: Mapping[str, object] = field(default_factory=dict)
    """What the fields hold until something else is given."""
    settled: tuple[str, ...] = ()
    """The fields that are not asked. They keep a value if they have one."""
    lead: str = ""
    """In place of the form's first line."""
    several: tuple[str, ...] = ()
    """The fields that take a group, and are to be ticked from a list for now."""


class HasFormDefaults:
    """For an action whose form starts from how things stand."""

    @classmethod
    def form_defaults(cls, state: State, seat: Seat, given: Mapping[str, str]) -> FormDefaults:
        raise NotImplementedError
