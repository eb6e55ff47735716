"""The initial values and layout of a form that depends on the state."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rollkeeper.model.records import State
from rollkeeper.seats.visibility import Seat


@dataclass(frozen=True)
class FormDefaults:
    values: Mapping[str, object] = field(default_factory=dict)
    """The fields' initial values."""
    settled: tuple[str, ...] = ()
    """Fields to hide. Any value that they have is still sent."""
    lead: str = ""
    """Replaces the form's first line."""
    several: tuple[str, ...] = ()
    """Group fields to show as a list of checkboxes."""


class HasFormDefaults:
    """Mixin for an action whose form depends on the state."""

    @classmethod
    def form_defaults(cls, state: State, seat: Seat, given: Mapping[str, str]) -> FormDefaults:
        raise NotImplementedError
