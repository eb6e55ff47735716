"""Specs: a combatant or an item as the options that would add it, for copies and spreadsheets.

They rely only on a game's own actions and editable fields, so they work for any game.
"""

from dataclasses import replace
from typing import Any

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.game import added_by
from rollkeeper.engine.scene.narration import Narration
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.draft import Draft
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, Item, Record
from rollkeeper.play.editing.editable import editable

Spec = dict[str, Any]
NONE = "none"


class Verbatim(str):
    """Someone's own words, which mean themselves even if they are "none"."""


def _clears(value: object) -> bool:
    return not isinstance(value, Verbatim) and fold(str(value)) == NONE


def muted(scene: Scene, state: Draft | None = None) -> Scene:
    """A scene whose narration nobody reads."""
    return replace(scene, state=state or scene.state, narration=Narration())


def scratch(scene: Scene, *records: Record) -> Scene:
    """A muted scene to try things out in. It holds only the play state and `records`."""
    kept = {each.id: each for each in (scene.state.play, *records)}
    return muted(scene, Draft(scene.state.with_records(kept)))


def add_from(scene: Scene, verb: str, spec: Spec, others: Spec | None = None) -> list[Any]:
    """Run an adding verb and return the new records. Keys that it lacks are set afterwards.

    Any that cannot be set either go into `others`.
    """
    kind, before = action_for(verb, scene.game), scene.state.touches
    given = {
        key: value
        for key, value in spec.items()
        if key in kind.fields and (kind.fields[key].positional or not _clears(value))
    }
    action = kind(given)
    action.run(scene)
    made = scene.state.made(Record, since=before)
    added = [record for record in made if isinstance(record, scene.game.adds[verb])]
    # Set false flags again: the verb may have guessed them from a name such as "pistol".
    rest = {k: v for k, v in spec.items() if k not in given or action[k] is False}
    return [_amended(scene, record, rest, verb, others) for record in added]


def _amended(scene: Scene, record: Any, values: Spec, verb: str, others: Spec | None) -> Any:
    parts = editable(record, scene.game) if values else {}
    for key, typed in values.items():
        if part := parts.get(f"max-{key}") or parts.get(key):
            own = isinstance(typed, Verbatim) and part.field.kind == "text"
            value = str(typed) if own else part.read(scene, record, key, str(typed))
            record = scene.state.update(record, **part.changes(record, value))
        elif others is not None and key not in action_for(verb, scene.game).fields:
            others[key] = typed
    return record


def _described(scene: Scene, record: Combatant | Item) -> Spec:
    """The record's full spec, with each pool at its maximum."""
    parts = editable(record, scene.game)
    found = {
        key: parts.get(f"max-{key}", part).now(record)
        for key, part in parts.items()
        if part.copied and not key.startswith("max-") and key != "temporary"
    }
    for key, field in action_for(added_by(scene.game, record), scene.game).fields.items():
        if field.kind == "flag" and key not in found and hasattr(record, key):
            found[key] = bool(getattr(record, key))
    return {key: _as_value(value) for key, value in found.items()}


def _as_value(value: object) -> object:
    return NONE if value in (None, "") else Verbatim(value) if _clears(value) else value


def _same(one: object, other: object) -> bool:
    return one == other and (one is NONE) == (other is NONE)


def spec_of(scene: Scene, record: Combatant | Item) -> Spec:
    """The spec for a fresh copy, without the options whose defaults are already right."""
    verb, wanted = added_by(scene.game, record), _described(scene, record)
    fields = action_for(verb, scene.game).fields
    spec = {k: v for k, v in wanted.items() if k in fields and fields[k].required}
    names, owners = {"name": record.name}, []
    if isinstance(record, Item) and (owner := scene.state.maybe(Combatant, record.owner)):
        names["owner"], owners = owner.name, [owner]
    while True:
        trial = scratch(scene, *owners)
        made = _described(trial, add_from(trial, verb, spec | names)[0])
        differing = {k: v for k, v in wanted.items() if k not in spec and not _same(made.get(k), v)}
        if not differing:
            return spec
        spec |= differing


def following(scene: Scene, who: Combatant, key: str, value: Any) -> Spec:
    """New values for the options derived from `key`, except any that were set explicitly."""
    verb = added_by(scene.game, who)
    fields = action_for(verb, scene.game).fields
    if key not in fields or fields[key].kind in ("text", "flag"):
        return {}
    now = _described(scene, who)
    worked_out = [k for k in now if k != key and k in fields and fields[k].worked_out]
    if not worked_out:
        return {}
    spec = {k: v for k, v in spec_of(scene, who).items() if k not in worked_out}

    def remade(change: Spec) -> Spec:
        trial = scratch(scene)
        return _described(trial, add_from(trial, verb, spec | change | {"name": who.name})[0])

    old, new = remade({}), remade({key: NONE if value in (None, "") else value})
    return {k: new[k] for k in worked_out if now[k] == old.get(k) != new.get(k)}
