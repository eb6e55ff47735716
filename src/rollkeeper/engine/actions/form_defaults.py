"""The initial values and layout of a form that depends on the state."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import field

from rollkeeper.frozen import frozen
from rollkeeper.model.records import State
from rollkeeper.seats.visibility import Seat


@frozen
class FormDefaults:
    values: Mapping[str, object] = field(default_factory=dict)
    """The fields' initial values."""
    settled: tuple[str, ...] = ()
    """Fields to hide. Any value that they have is still sent."""
    lead: str = ""
    """Replaces the form's first line."""
    several: tuple[str, ...] = ()
    """Group fields to show as a list of checkboxes."""
    idle: Collection[str] = ()
    """Fields that would do nothing as the others stand. They are neither shown nor sent."""
    needed: tuple[str, ...] = ()
    """Optional fields that open with a present value, which cannot be cleared."""
    chips: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Fields to ask first, in this order, at one tap each. All others are folded away.

    A number lists its usual values. Any other field lists none, and has its own choices.
    """
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By field, what to call the choices whose keys would not be understood."""
    title: str = ""
    button: str = ""


class HasFormDefaults:
    """Mixin for an action whose form depends on the state.

    The page asks again whenever a field changes. `given` has the fields that are filled in, and no
    flag that is off. A record's editor asks the action that adds such records which are idle.
    """

    @classmethod
    def form_defaults(cls, state: State, seat: Seat, given: Mapping[str, str]) -> FormDefaults:
        raise NotImplementedError
