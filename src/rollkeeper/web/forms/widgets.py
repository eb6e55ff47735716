"""A form for any action, derived from its fields."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import NOTE_LIMIT, REQUIRED, Field
from rollkeeper.engine.actions.form_defaults import FormDefaults, HasFormDefaults
from rollkeeper.engine.actions.game_controls import Controls
from rollkeeper.engine.actions.permission import may_give
from rollkeeper.model.records import State
from rollkeeper.play.roster.adding import AddCombatant
from rollkeeper.referee import completion
from rollkeeper.seats.visibility import Seat
from rollkeeper.web.forms import captions

_SHORT_FORM = 6
# The page has its own ways to ask for these.
_ELSEWHERE = ("odds", "faces", "seed")
_HIDDEN_IF_GIVEN = ("call", "question", "replace", "in", "like", "was")
_ONLY_IF_GIVEN = ("in", "like", "was", "replace", "reveal", "rename", "remove")
"""Left out of a form unless the button or dialog that opened it gives a value."""


@dataclass(frozen=True)
class Widget:
    key: str
    label: str
    field: Field
    shape: str
    values: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    folded: bool = False
    idle: bool = False
    """It does nothing as things stand. The page keeps it out of sight, in case they change."""
    clears: bool = False
    """It is sent even when empty, since leaving it out could mean "as it was"."""
    words: tuple[tuple[str, str], ...] = ()

    def caption(self, option: str) -> str:
        """What to call one of its options. A name that someone gave stays as they wrote it."""
        if own := dict(self.words).get(option):
            return own[:1].upper() + own[1:]
        if self.field.names == "verb":
            return captions.command_title(option)
        keyed = self.field.choices or self.field.names in ("field", "rule", "setting")
        return captions.option(option) if keyed else option

    @property
    def hint(self) -> str:
        """The field's help, unless it adds nothing to the label or speaks of bare numbers."""
        words = self.field.help.casefold().rstrip(".").split()
        echoes = len(words) <= 3 and set(self.label.casefold().split()) <= set(words)
        return "" if self.field.bare or echoes else captions.for_page(self.field.help)

    def preset_words(self, name: str) -> str:
        """Describe what a preset fills in. A word, such as a damage type, needs no label."""
        if name in self.field.meanings:
            return self.field.meanings[name]
        words = []
        for key, value in self.field.presets[name].items():
            label = captions.option(key).lower()
            spoken = isinstance(value, str) and value.isalpha()
            words.append(label if value is True else f"{value}" if spoken else f"{label} {value}")
        return ", ".join(words)


def _shape(field: Field, options: tuple[str, ...]) -> str:
    if field.presets:
        return "presets"
    if field.kind in ("number", "flag", "picture"):
        return field.kind
    if field.names == "listener":
        return "several"
    if field.names == "voice" and not options:
        return "text"
    if options or field.names not in (None, "reply"):
        return "several" if field.many else "select"
    return "long" if field.high >= NOTE_LIMIT else "text"


def _as_words(value: object) -> tuple[str, ...]:
    values = value if isinstance(value, list | tuple) else [value]
    return tuple(str(each) for each in values if each not in (None, "") and each is not False)


def plain_widget(key: str, field: Field, label: str, value: object) -> Widget:
    """For a field that takes numbers or dice where a campaign's form would take a name."""
    shape = "text" if field.bare else _shape(field, field.choices)
    return Widget(key, label, field, shape, _as_words(value), field.choices)


def _first_words(given: Mapping[str, object]) -> dict[str, str]:
    return {key: words[0] for key, value in given.items() if (words := _as_words(value))}


def defaults_of(
    state: State, seat: Seat, kind: type[Action], given: Mapping[str, object]
) -> FormDefaults:
    if not issubclass(kind, HasFormDefaults):
        return FormDefaults()
    first = next(iter(kind.fields))
    options = completion.values(state, seat, kind, first, {})
    only = {first: options[0]} if len(options) == 1 and kind.fields[first].required else {}
    flags = {key for key, field in kind.fields.items() if field.kind == "flag"}
    filled = {k: v for k, v in _first_words(given).items() if not (k in flags and v == "off")}
    return kind.form_defaults(state, seat, only | filled)


def idle_when_editing(
    state: State, seat: Seat, adding: type[Action], values: Mapping[str, object]
) -> list[str]:
    """The fields that do nothing for a record that has these values."""
    by_rules = state.game.part(Controls).idle_options(state)
    return sorted({*by_rules, *defaults_of(state, seat, adding, values).idle})


def _laid_out(found: list[Widget], defaults: FormDefaults) -> list[Widget]:
    """Put the chips first, and fold the rest. A number that has no chip can be typed there."""
    by_key = {widget.key: widget for widget in found}
    chips, rest = [], []
    for key, usual in defaults.chips.items():
        widget = replace(by_key.pop(key), folded=False)
        if usual:
            typed = tuple(value for value in widget.values if value not in usual)
            label = f"Another {widget.label}"
            rest.append(replace(widget, label=label, values=typed, folded=not typed))
            widget = replace(widget, options=tuple(usual))
        chips.append(widget if widget.shape == "several" else replace(widget, shape="chips"))
    for widget in by_key.values():
        # Nobody would look under the fold for a field that only one of the chips brings.
        shown = widget.values or widget.shape == "hidden" or widget.key in defaults.idle
        rest.append(replace(widget, folded=not shown))
    return chips + rest


def widgets(
    state: State,
    seat: Seat,
    kind: type[Action],
    given: Mapping[str, object],
    defaults: FormDefaults,
) -> list[Widget]:
    given = {**defaults.values, **given}
    fields = {
        key: replace(field, default=REQUIRED) if key in defaults.needed else field
        for key, field in kind.fields.items()
        if (key in given or key not in _ONLY_IF_GIVEN)
        and key not in _ELSEWHERE
        and may_give(kind, key, seat, state.rules)
    }
    filled = _first_words(given)
    found: list[Widget] = []
    by_rules = state.game.part(Controls).idle_options(state)
    for key, field in fields.items():
        options = tuple(completion.values(state, seat, kind, key, filled))
        idle = key in defaults.idle or (key in by_rules and key not in filled)
        values = () if idle else _as_words(given.get(key))
        if field.group:
            options = tuple(dict.fromkeys([*options, *values]))
        if field.required and len(options) == 1 and not values:
            values, filled[key] = options, options[0]
        # A player who has one character need not be asked who acts.
        acts = not (found or seat.gm) and field.names == "combatant" and len(options) == 1
        settled = (acts and values == options) or (key in _HIDDEN_IF_GIVEN and values)
        shape = "hidden" if settled or key in defaults.settled else _shape(field, options)
        shape = "several" if key in defaults.several else shape
        shown = (
            len(fields.keys() - {"describe"}) <= _SHORT_FORM or field.required or field.positional
        )
        rare = not shown if field.fold is None else field.fold
        folded = rare and not (values or field.presets or shape == "hidden")
        secret = seat.gm and key == "notes" and issubclass(kind, AddCombatant)
        label = "Secret notes" if secret else captions.label(key, field)
        clears = field.kind == "text" and field.default in (None, "")
        found.append(
            Widget(
                key, label, field, shape, values, options, folded, idle,
                clears=clears and bool(values or "was" in given),
                words=tuple(defaults.words.get(key, {}).items()),
            )
        )  # fmt: skip
    return _laid_out(found, defaults) if defaults.chips else found
