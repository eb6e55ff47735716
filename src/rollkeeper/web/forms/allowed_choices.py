"""Dry runs of a form, to remove choices that would be refused and to show any refusal."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import NOTE_LIMIT
from rollkeeper.errors import RollkeeperError
from rollkeeper.model.codec import Json
from rollkeeper.referee.rehearsal import Rehearsal
from rollkeeper.web.forms.widgets import Widget

_MOST_TRIED = 40
"""Longer lists are not filtered: each choice costs a dry run, at every keystroke."""


def filled(widgets: Sequence[Widget]) -> Json:
    return {
        w.key: w.values if w.field.many or w.shape == "several" else w.values[0]
        for w in widgets
        if w.values
    }


def _is_quick(kind: type[Action]) -> bool:
    """Reading a pasted file or the whole log is too much to do at every keystroke."""
    if kind.writes:
        return all(
            field.kind != "text" or field.high <= NOTE_LIMIT for field in kind.fields.values()
        )
    return any(field.positional and field.names for field in kind.fields.values())


def _narrow(rehearsal: Rehearsal, verb: str, widget: Widget, given: Json) -> Widget:
    key = widget.key
    others = {other: value for other, value in given.items() if other != key}
    fine_without = not widget.field.required and rehearsal.allows(verb, others)

    def fits(option: str) -> bool:
        refusal = rehearsal.refusal(verb, others | {key: option})
        # Keep a choice that another field could make valid, or the form would have dead ends.
        return refusal is None or (refusal.field != key if refusal.field else not fine_without)

    options = tuple(each for each in widget.options if each in widget.values or fits(each))
    if not (options or fine_without):
        # None is valid. Keep them all, so that choosing one shows why.
        return widget
    only = options if len(options) == 1 and widget.field.required else ()
    return replace(widget, options=options, values=widget.values or only)


def _is_barred(rehearsal: Rehearsal, kind: type[Action], flag: Widget, given: Json) -> bool:
    """Whether ticking it is all that would get the form refused, with nothing else to blame."""
    refusal = rehearsal.refusal(kind.verb, given | {flag.key: True})
    return bool(refusal and refusal.field == flag.key and rehearsal.allows(kind.verb, given))


def with_allowed_choices(
    rehearsal: Rehearsal, kind: type[Action], widgets: Sequence[Widget]
) -> list[Widget]:
    found = list(widgets)
    for place, widget in enumerate(found if _is_quick(kind) else ()):
        if widget.idle:
            continue
        if widget.shape == "flag" and not widget.values:
            found[place] = replace(widget, idle=_is_barred(rehearsal, kind, widget, filled(found)))
        ticked_group = widget.shape == "several" and not widget.field.many
        if (widget.shape == "select" or ticked_group) and 0 < len(widget.options) <= _MOST_TRIED:
            found[place] = _narrow(rehearsal, kind.verb, widget, filled(found))
    return found


def objection(
    rehearsal: Rehearsal, kind: type[Action], widgets: Sequence[Widget]
) -> RollkeeperError | None:
    """Why a form would be refused, once the fields that the browser validates are filled."""
    blank = (w for w in widgets if w.field.required and not w.values)
    asked = any(w.shape != "several" and (w.options or w.shape != "select") for w in blank)
    return rehearsal.refusal(kind.verb, filled(widgets)) if _is_quick(kind) and not asked else None
