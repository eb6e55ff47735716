"""Building prepared encounters, bringing them into play, and copying combatants with their gear."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.fields import NAME_LIMIT, named
from rollkeeper.engine.actions.game import added_by, game_of
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, LimitError, UnknownError
from rollkeeper.model import prepared
from rollkeeper.model.names import fold, listed, matches, pick, split_number
from rollkeeper.model.prepared import Cast, PreparedEncounter, PreparedLine
from rollkeeper.model.records import Combatant
from rollkeeper.play.editing.specs import Spec, add_from, muted, spec_of
from rollkeeper.play.roster.adding import MOST_COMBATANTS, add_combatants, copied_fields
from rollkeeper.play.roster.naming import copy_name, mark_number_spare, name_on_entering
from rollkeeper.wording import option

MOST_ENCOUNTERS, MOST_ALIKE = 200, 100
_LONGEST_NAME = NAME_LIMIT - 4
"""Leaves room for a copy's number."""
GearSpecs = list[tuple[str, Spec]]
"""Each item's adding verb and spec."""


def new_encounter(scene: Scene, name: str) -> PreparedEncounter:
    if len(scene.state.all(PreparedEncounter)) >= MOST_ENCOUNTERS:
        raise LimitError(f"A campaign holds {MOST_ENCOUNTERS} prepared encounters: remove some.")
    if not 0 < len(name) <= NAME_LIMIT:
        raise LimitError(f"An encounter's name has 1 to {NAME_LIMIT} characters: give another.")
    return scene.state.add(PreparedEncounter, name=name)


def remove_encounter(scene: Scene, encounter: PreparedEncounter) -> None:
    for record in (*prepared.lines_of(scene.state, encounter), encounter):
        scene.state.remove(record)


def check_cast(cast: Cast) -> None:
    if cast.state.items(None):
        raise IllegalError("In a prepared encounter gear has an owner: name one of those in it.")
    if sum(cast.counts.get(who.id, 1) for who in cast.members) > MOST_COMBATANTS:
        raise LimitError(f"An encounter holds at most {MOST_COMBATANTS} combatants: split it.")
    if any(len(who.name) > _LONGEST_NAME for who in cast.members):
        raise LimitError(f"A prepared name is limited to {_LONGEST_NAME} characters: shorten it.")


@contextmanager
def editing(scene: Scene, encounter: PreparedEncounter) -> Iterator[tuple[Scene, Cast]]:
    """Yield a scene with only the encounter's combatants, then save its changes as lines."""
    state = scene.state
    old = {line.id: line for line in prepared.lines_of(state, encounter)}
    cast = prepared.cast_of(state, list(old.values()))
    yield muted(scene, cast.state), cast
    check_cast(cast)
    lines = []
    for who in cast.members:
        fields = {
            "combatant": prepared.saved(who),
            "gear": tuple(map(prepared.saved, cast.state.items(who))),
            "count": cast.counts.get(who.id, 1),
        }
        line = old.pop(who.id, None)
        lines.append(state.update(line, **fields) if line else state.add(PreparedLine, **fields))
    for line in old.values():
        state.remove(line)
    state.update(encounter, lines=tuple(line.id for line in lines))


def enter(scene: Scene, encounter: PreparedEncounter) -> list[Combatant]:
    """Add fresh copies of the encounter's combatants to the scene, real or simulated."""
    cast, entered = prepared.cast_in(scene.state, encounter), []
    if not cast.members:
        raise IllegalError(f"Nobody is in {encounter.name} yet: add someone to it first.")
    for who in cast.members:
        count = cast.counts[who.id]
        name = who.name if count > 1 else name_on_entering(scene, who.name, hidden=who.hidden)
        with scene.aside():
            copies = add_combatants(scene, type(who), name, count, **copied_fields(who))
        for copy in copies:
            entered.append(copy if name == who.name else mark_number_spare(scene, copy))
            for item in cast.state.items(who):
                scene.state.add(type(item), owner=copy.id, name=item.name, **copied_fields(item))
    return entered


class Preparable(Action):
    """An action that can be done to a prepared encounter in place of those in play."""

    in_: str | None = named(
        "Do it in this prepared encounter, out of play.",
        "encounter",
        default=None,
        gm=True,
        label="Prepared encounter",
    )

    def carry_out(self, scene: Scene) -> None:
        if self.in_ is None:
            self.run(scene)
            return
        encounter = prepared.find_encounter(scene.state, self.in_)
        with editing(scene, encounter) as (stage, cast):
            self.run_prepared(stage, cast)
        scene.keep_secret()
        for place, line in enumerate(stage.narration.lines):
            scene.say(line.text if place else f"In {encounter.name}: {line.text}")
        result = {key: value for key, value in stage.narration.result.items() if key != "ids"}
        scene.report(**result, encounter=encounter.name)

    def run_prepared(self, stage: Scene, cast: Cast) -> None:
        self.run(stage)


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
    """Find whom to copy. Among exact matches, prefer the encounter `within`, then play."""
    every = prepared.models(scene.state)
    if unsaved:
        every |= {f"{who.name} in {within}": (unsaved, who) for who in unsaved.members}
    exact = {fold(label): label for label in every}
    nearest = exact.get(fold(f"{typed} in {within or ''}")) or exact.get(fold(typed))
    found = [nearest] if nearest else matches(typed, every, lambda label: every[label][1].name)
    first, *others = found or [pick(typed, list(every), str, "one to copy", "add someone first")]
    # Several matches, such as Imp 1 and Imp 2, are fine if their copies would be identical.
    copy = _copy_of(scene, *every[first]) if others else None
    if any(_copy_of(scene, *every[each]) != copy for each in others):
        raise UnknownError(f'"{typed}" could be {listed(found, "or")}: name one.', field="like")
    return every[first]


def with_model(
    scene: Scene, verb: str, given: Spec, within: str | None, unsaved: Cast | None = None
) -> tuple[Spec, GearSpecs]:
    """The spec and gear of the combatant that `like` names, overridden by the other options."""
    own = {key: value for key, value in given.items() if key != "like"}
    if "like" not in given:
        return own, []
    cast, model = _model(scene, given["like"], within, unsaved)
    (spec, gear), fields = _copy_of(scene, cast, model), action_for(verb, scene.game).fields
    if added_by(scene.game, model) != verb:
        # Another verb has other defaults, so give the health explicitly.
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


class Copyable(Preparable):
    """An action that adds combatants whom the game master plays.

    Its required options should be declared with `unless="like"`.
    """

    like: str | None = named(
        "Copy this one, from play or a prepared encounter, with their gear. Other options change "
        "the copy.",
        "model",
        default=None,
        gm=True,
        label="Copy of",
    )

    def _is_named_after_model(self, scene: Scene, name: str) -> bool:
        if self.like is None:
            return False
        _, model = _model(scene, self.like, self.in_, None)
        return fold(split_number(name)[0]) == fold(split_number(model.name)[0])

    def carry_out(self, scene: Scene) -> None:
        if self.like is None and self.in_ is None:
            self.run(scene)
            return
        given = {key: value for key, value in self.given.items() if key != "in"}
        spec, gear = with_model(scene, self.verb, given, self.in_)
        namesake = self._is_named_after_model(scene, spec["name"])
        if self.in_ is None:
            if namesake and spec.get("count", 1) == 1:
                hidden = spec.get("hidden") in (True, "on")
                spec["name"] = name_on_entering(scene, spec["name"], hidden=hidden)
            added = add_with_gear(scene, self.verb, spec, gear)
            for who in added if namesake else ():
                mark_number_spare(scene, who)
            return
        encounter = prepared.namesake(scene.state, self.in_)
        count, fresh = spec.pop("count", 1), encounter is None
        encounter = encounter or new_encounter(scene, self.in_)
        with editing(scene, encounter) as (stage, cast):
            if namesake:
                spec["name"] = copy_name(spec["name"], cast.members)
            (who,) = add_with_gear(stage, self.verb, spec, gear)
            cast.counts[who.id] = count
        scene.keep_secret()
        held = [item.label for item in cast.state.items(who)]
        words = summary(cast, who) + (f", with {listed(held)}" if held else "")
        scene.say(f"Prepared for {encounter.name}: {cast.label(who)}, {words}.")
        if fresh:
            scene.say("That is a new encounter. The players know nothing of it until it starts.")
        scene.report(names=[who.name], encounter=encounter.name)


def facts(cast: Cast, who: Combatant) -> list[str]:
    """A prepared combatant's rank and health, for lists."""
    rank = game_of(cast.state).sheet(cast.state, who).rank
    return list(filter(None, [rank, f"{who.max_health} {who.health_word}"]))


def summary(cast: Cast, who: Combatant) -> str:
    return ", ".join([*facts(cast, who), *(["hidden"] if who.hidden else [])])
