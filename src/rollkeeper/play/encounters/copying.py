"""Fresh copies, with gear, of anyone in play or prepared."""

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.game import added_by
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, UnknownError
from rollkeeper.model import prepared
from rollkeeper.model.names import fold, listed, matches, pick
from rollkeeper.model.prepared import Cast
from rollkeeper.model.records import Combatant
from rollkeeper.play.editing.specs import Spec, add_from, muted, spec_of
from rollkeeper.wording import option

GearSpecs = list[tuple[str, Spec]]
"""Each with the verb that adds it."""


def _copy_of(scene: Scene, cast: Cast | None, who: Combatant) -> tuple[Spec, GearSpecs]:
    home = muted(scene, cast.state if cast else None)
    gear = [
        (added_by(scene.game, item), spec_of(home, item) | {"name": item.name})
        for item in home.state.items(who)
    ]
    return spec_of(home, who), gear


def _model(
    scene: Scene, typed: str, within: str | None, unsaved: Cast | None
) -> tuple[Cast | None, Combatant]:
    """Of several with that very name, the one in the same encounter, and then the one in play."""
    every = prepared.models(scene.state)
    if unsaved:
        every |= {f"{who.name} in {within}": (unsaved, who) for who in unsaved.members}
    exact = {fold(label): label for label in every}
    nearest = exact.get(fold(f"{typed} in {within or ''}")) or exact.get(fold(typed))
    found = [nearest] if nearest else matches(typed, every, lambda label: every[label][1].name)
    first, *others = found or [pick(typed, list(every), str, "one to copy", "add someone first")]
    # Of Imp 1 and Imp 2 either will do, if they are alike.
    copy = _copy_of(scene, *every[first]) if others else None
    if any(_copy_of(scene, *every[each]) != copy for each in others):
        raise UnknownError(f'"{typed}" could be {listed(found, "or")}: name one.', field="like")
    return every[first]


def with_model(
    scene: Scene, verb: str, given: Spec, within: str | None, unsaved: Cast | None = None
) -> tuple[Spec, GearSpecs]:
    """The given options, over those of whoever their `like` names, and that one's gear."""
    own = {key: value for key, value in given.items() if key != "like"}
    if "like" not in given:
        return own, []
    cast, model = _model(scene, given["like"], within, unsaved)
    (spec, gear), fields = _copy_of(scene, cast, model), action_for(verb, scene.game).fields
    if added_by(scene.game, model) != verb:
        # Another kind has other defaults, so its health has to be spelt out.
        spec[model.health_word.lower()] = model.max_health
        spec = {key: value for key, value in spec.items() if key in fields and key != "side"}
    for key, field in fields.items():
        if field.required and key not in spec | own:
            cause = f"{model.name} has no " + option(key, key)
            raise IllegalError(cause + " to copy: give " + option(key) + " too.")
    return spec | own, gear


def add_with_gear(scene: Scene, verb: str, spec: Spec, gear: GearSpecs) -> list[Combatant]:
    added: list[Combatant] = add_from(scene, verb, spec)
    for who in added:
        for adding, item in gear:
            add_from(muted(scene), adding, item | {"owner": who.name})
    if gear:
        holder = "Each" if len(added) > 1 else added[0].name
        scene.say_privately(f"{holder} has {listed([item['name'] for _, item in gear])}.", *added)
    return added
