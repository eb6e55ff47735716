"""Building prepared encounters, bringing them into play, and copying combatants with their gear."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rollkeeper.dice import parse
from rollkeeper.dice.damage import with_ranges_as_dice
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.fields import NAME_LIMIT, named, number, whole
from rollkeeper.engine.actions.game import added_by, game_of
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, LimitError, UnknownError, UnreadableError
from rollkeeper.model import prepared
from rollkeeper.model.names import fold, listed, matches, pick, split_number
from rollkeeper.model.prepared import Cast, PreparedEncounter, PreparedLine
from rollkeeper.model.records import Combatant, Item
from rollkeeper.play.editing.specs import Spec, add_from, muted, scratch, spec_of
from rollkeeper.play.roster.adding import MOST_COMBATANTS, add_combatants, copied_fields
from rollkeeper.play.roster.naming import copy_name, mark_number_spare, name_on_entering
from rollkeeper.tables.model import plain_dashes
from rollkeeper.wording import option

MOST_ENCOUNTERS, MOST_ALIKE = 200, 100
_LONGEST_NAME = NAME_LIMIT - 4
"""Leaves room for a copy's number."""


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
            "dice": cast.dice.get(who.id, ""),
        }
        line = old.pop(who.id, None)
        lines.append(state.update(line, **fields) if line else state.add(PreparedLine, **fields))
    for line in old.values():
        state.remove(line)
    state.update(encounter, lines=tuple(line.id for line in lines))


def set_amount(scene: Scene, cast: Cast, who: Combatant, typed: str) -> None:
    """How many of them enter: a number, or dice or a range that is rolled at each start."""
    if whole(typed) is not None or not any(map(str.isdigit, typed)):
        cast.counts[who.id] = number("", 1, MOST_ALIKE).read("count", typed)
        cast.dice.pop(who.id, None)
        return
    dice = with_ranges_as_dice(plain_dashes(typed))
    odds = scene.odds_of(dice)
    if parse(dice).comment or not 0 <= odds.lowest < odds.highest <= MOST_ALIKE:
        raise UnreadableError(
            f'"{typed[:40]}" will not do for a count: give a number, or dice such as 1d4 that '
            f"come to between 0 and {MOST_ALIKE}."
        )
    cast.counts[who.id], cast.dice[who.id] = max(1, int(2 * odds.mean + 1) // 2), dice


def give_copies(scene: Scene, who: Combatant, gear: Iterable[Item]) -> None:
    for item in gear:
        scene.state.add(type(item), owner=who.id, name=item.name, **copied_fields(item))


def _how_many(scene: Scene, cast: Cast, who: Combatant, *, rolling: bool) -> int:
    if not (dice := cast.dice.get(who.id)):
        return cast.counts[who.id]
    if not rolling:
        scene.say(f"The {dice} of {who.name} are taken to be {cast.counts[who.id]}.", "prompt")
        return cast.counts[who.id]
    with scene.part(who.name):
        count, how = scene.amount(dice, f"the number of {who.name}")
    scene.say(f"{who.name}: {count}{how}.")
    return count


def enter(scene: Scene, encounter: PreparedEncounter, *, rolling: bool = False) -> list[Combatant]:
    """Add fresh copies of its combatants. Unless `rolling`, dice for a count give their mean."""
    cast, entered = prepared.cast_in(scene.state, encounter), []
    if not cast.members:
        raise IllegalError(f"Nobody is in {encounter.name} yet: add someone to it first.")
    for who in cast.members:
        if not (count := _how_many(scene, cast, who, rolling=rolling)):
            continue
        name = who.name if count > 1 else name_on_entering(scene, who.name, hidden=who.hidden)
        with scene.aside():
            copies = add_combatants(scene, type(who), name, count, **copied_fields(who))
        for copy in copies:
            entered.append(copy if name == who.name else mark_number_spare(scene, copy))
            give_copies(scene, copy, cast.state.items(who))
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


def _copy_of(scene: Scene, cast: Cast | None, who: Combatant) -> tuple[Spec, list[Item]]:
    """Their spec, and their gear as new. That has no id and no owner yet."""
    home, gear = muted(scene, cast.state if cast else None), []
    for item in home.state.items(who):
        spec = spec_of(home, item) | {"name": item.name, "owner": who.name}
        fresh = add_from(scratch(home, who), added_by(scene.game, item), spec)[0]
        gear.append(replace(fresh, id=0, owner=None))
    return spec_of(home, who), gear


def _model(
    scene: Scene, typed: str, within: str | None, unsaved: Cast | None
) -> tuple[Cast | None, Combatant]:
    """Find whom to copy. Among exact matches, prefer the encounter `within`, then play."""
    own = {fold(who.name): who for who in unsaved.members} if unsaved else {}
    if fold(typed) in own:
        return unsaved, own[fold(typed)]
    saved = prepared.models(scene.state)
    exact = scene.state.derived(_model, lambda: {fold(label): label for label in saved})
    nearest = exact.get(fold(f"{typed} in {within or ''}")) or exact.get(fold(typed))
    every = saved | {f"{who.name} in {within}": (unsaved, who) for who in own.values()}
    found = [nearest] if nearest else matches(typed, every, lambda label: every[label][1].name)
    first, *others = found or [pick(typed, list(every), str, "one to copy", "add someone first")]
    # Several matches, such as Imp 1 and Imp 2, are fine if their copies would be identical.
    copy = _copy_of(scene, *every[first]) if others else None
    if any(_copy_of(scene, *every[each]) != copy for each in others):
        raise UnknownError(f'"{typed}" could be {listed(found, "or")}: name one.', field="like")
    return every[first]


def model_for(
    scene: Scene, verb: str, like: str, within: str | None, unsaved: Cast | None = None
) -> tuple[Spec, list[Item]]:
    """The spec and gear of the combatant that `like` names, for this verb to add."""
    cast, model = _model(scene, like, within, unsaved)
    (spec, gear), fields = _copy_of(scene, cast, model), action_for(verb, scene.game).fields
    if added_by(scene.game, model) != verb:
        # Another verb has other defaults, so give the health explicitly.
        spec[model.health_word.lower()] = model.max_health
        spec = {key: value for key, value in spec.items() if key in fields and key != "side"}
    return spec, gear


def add_with_gear(scene: Scene, verb: str, spec: Spec, gear: list[Item]) -> list[Combatant]:
    added: list[Combatant] = add_from(scene, verb, spec)
    for who in added:
        give_copies(scene, who, gear)
    if gear:
        holder = "Each" if len(added) > 1 else added[0].name
        scene.say_privately(f"{holder} has {listed([item.name for item in gear])}.", *added)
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
        given = {key: value for key, value in self.given.items() if key not in ("in", "like")}
        spec, gear = model_for(scene, self.verb, self.like, self.in_) if self.like else ({}, [])
        spec |= given
        for key in (
            key for key, field in self.fields.items() if field.required and key not in spec
        ):
            cause = f"{self.like} has no " + option(key, key)
            raise IllegalError(cause + " to copy: give " + option(key) + " too.")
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
        words += (
            f", damage {dice}"
            if "damage" in given and (dice := spec_of(stage, who).get("damage"))
            else ""
        )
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
