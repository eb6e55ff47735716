"""Moving a character between campaigns, as a file."""

import json
from collections.abc import Iterator, Set
from dataclasses import MISSING, fields, replace
from typing import Any, TypeVar

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import NAME_LIMIT, NOTE_LIMIT, named, text
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import (
    ForbiddenError,
    IllegalError,
    LimitError,
    RollkeeperError,
    UnreadableError,
)
from rollkeeper.model.codec import DamagedError, Json, decode, encode
from rollkeeper.model.entry import FORMAT
from rollkeeper.model.names import listed
from rollkeeper.model.records import Combatant, Effect, Item, Record, State
from rollkeeper.model.sides import party_side, stance_of
from rollkeeper.play.editing.editable import editable
from rollkeeper.play.roster.adding import MOST_ITEMS, MOST_POINTS, add_combatants, equip
from rollkeeper.play.sheets import sheets
from rollkeeper.play.turns.rounds import TIMED
from rollkeeper.seats import visibility
from rollkeeper.storage.migrations import upgraded_fields
from rollkeeper.text import one_line, printable

LARGEST_FILE = 1_000_000
_MARK = "rollkeeper-character"
Kept = TypeVar("Kept", Combatant, Item, Effect)


class _EveryId(Set[int]):
    """A set that contains every id, to strip a record's references to this campaign."""

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int)

    def __iter__(self) -> Iterator[int]:
        return iter(())

    def __len__(self) -> int:
        return 1


def _portable(record: Kept) -> Json:
    """Its fields, without those that tie it to this campaign or have their defaults."""
    own: tuple[str, ...] = ("owner",)
    if isinstance(record, Combatant):
        own, record = record.of_this_campaign, record.without(_EveryId()) or record
    return {
        field.name: getattr(record, field.name)
        for field in fields(record)
        if field.name not in ("id", *own)
        and (field.default is MISSING or field.default != getattr(record, field.name))
    }


def _lasting(state: State, who: Combatant) -> Iterator[Json]:
    """Effects that outlast a fight. An item's id is replaced by its index in the gear."""
    places = {item.id: place for place, item in enumerate(state.items(who))}
    others = state.loaded.keys() - {who.id, *places}
    for effect in state.effects(who):
        if effect.kind != "dead" and effect.until not in TIMED and effect.without(others):
            saved = _portable(effect)
            yield saved | ({"item": places[saved["item"]]} if "item" in saved else {})


class SaveCharacter(Action):
    """Give a character as a file for another campaign, with their gear and lasting wounds."""

    verb, group, who, writes = "character-file", "Roster", "anyone", False
    caption, button = "A character's file", "Show"
    examples = ("character-file Kaylia",)

    name: str = named("Who.", "combatant", positional=True, rest=True, also=("departed",))

    def run(self, scene: Scene) -> None:
        who = scene.find(self.name, Combatant, departed=True)
        if not visibility.controls(scene.seat, who):
            raise ForbiddenError(f"You do not play {who.name}: name your own character.")
        file = {
            _MARK: FORMAT,
            "game": scene.game.id,
            "kind": who.saved_as,
            "sheet": _portable(who),
            "gear": [_portable(item) for item in scene.state.items(who)],
            "effects": list(_lasting(scene.state, who)),
            "foe": stance_of(scene.state, who) == "foes",
        }
        scene.narration.document = json.dumps(encode(file), ensure_ascii=False) + "\n"
        scene.report(name=who.name)


def _is_plain(value: Any) -> bool:
    """Whether it is all text that is safe to show, and numbers of a sane size."""
    if isinstance(value, dict | list):
        return all(map(_is_plain, [*value, *value.values()] if isinstance(value, dict) else value))
    if isinstance(value, str):
        return len(value) <= NOTE_LIMIT and printable(value) == value
    return not isinstance(value, int) or abs(value) <= 1000 * MOST_POINTS


def _check_sizes(file: Json) -> None:
    """Refuse a long list at once, as the work for some grows with the square of their length."""
    for key, value in {
        **file["sheet"],
        "items": file["gear"],
        "effects": file.get("effects"),
    }.items():
        if isinstance(value, list | dict) and len(value) > MOST_ITEMS:
            what = one_line(key[:40]).replace("_", " ")
            raise LimitError(
                f"That file has {len(value):,} {what}, and the limit is {MOST_ITEMS}: cut some.",
                field="text",
            )


def _check(scene: Scene, record: Combatant | Item) -> None:
    """A file may have been edited, so it is held to the bounds that `set` has."""
    for key, part in editable(record, scene.game).items():
        value = part.now(record)
        if value is None or value == getattr(type(record), part.attribute, MISSING):
            continue
        if isinstance(value, str | int):
            try:
                read = part.read(scene, record, key, str(value))
            except RollkeeperError as refusal:
                raise UnreadableError(f"In the file, {record.name}: {refusal}") from None
            if part.field.damage and read != value:
                scene.state.update(record, **part.changes(record, read))
                scene.tell_referee(f"{record.name}: damage {value} is read as {read or 'none'}.")


class ImportCharacter(Action):
    """Bring in a character from another campaign of this game, given the text of their file."""

    verb, group = "character-add", "Roster"
    caption, button = "A character from a file", "Bring them in"
    examples = ("character-add TEXT --name Mira",)

    text_: str = text("The file's text.", LARGEST_FILE, positional=True, rest=True)
    name: str = text("Their name here, if not their own.", NAME_LIMIT, default="")

    def _read(self, scene: Scene) -> tuple[Combatant, list[Item], list[Effect], bool]:
        def restored(base: type[Kept], saved_as: str, saved: Json) -> Kept:
            kind: type[Record] = scene.game.kinds[saved_as]
            saved = upgraded_fields(saved_as, saved, file[_MARK]) | {"id": 0, "owner": 0}
            record = decode(kind, saved)
            if not (isinstance(record, base) and _is_plain(saved) and one_line(record.name)):
                raise ValueError(saved_as)
            return replace(record, name=one_line(record.name))

        try:
            file = json.loads(self.text_.lstrip("\ufeff"))
            if file[_MARK] > FORMAT:
                raise IllegalError("That file is from a newer Rollkeeper: upgrade this one.")
            if file["game"] != scene.game.id:
                raise IllegalError(
                    f"That character is of another game: choose one of {scene.game.title}."
                )
            _check_sizes(file)
            gear = [restored(Item, Item.saved_as, each) for each in file["gear"]]
            effects = [restored(Effect, Effect.saved_as, each) for each in file.get("effects", ())]
            places = (getattr(effect, "item", None) for effect in effects)
            if not {*places} <= {None, *range(len(gear))}:
                raise ValueError("effects")
            who = restored(Combatant, file["kind"], file["sheet"])
            return who, gear, effects, file.get("foe") is True
        except (ValueError, LookupError, TypeError, RecursionError, DamagedError):
            raise UnreadableError(
                "That is not a character's file, or not all of it: save it afresh from the sheet.",
                field="text",
            ) from None

    def run(self, scene: Scene) -> None:
        # Do not log the text: the entry's changes hold the sheet already.
        scene.narration.pinned["text"] = ""
        saved, gear, effects, foe = self._read(scene)
        sheet = {"gm_notes": ""} | _portable(saved)
        # Join this campaign's party, whatever their side was called in the other.
        if saved.is_playable and not foe and (side := party_side(scene.state)):
            sheet["side"] = side
        name = sheet.pop("name")
        (who,) = add_combatants(scene, type(saved), self.name or name, 1, **sheet)
        items = [equip(scene, who, each.pop("name"), **each) for each in map(_portable, gear)]
        _check(scene, who)
        for record in items:
            _check(scene, record)
        for effect in effects:
            kept = _portable(effect.checked(scene.checked_damage))
            kept |= {"item": items[kept["item"]].id} if "item" in kept else {}
            scene.state.add(Effect, owner=who.id, **kept)
        rank = sheets.sheet(scene.state, scene.seat, who).parts.rank
        joins = f"{who.name} joins from another campaign"
        scene.say_numbers(f"{joins}{f': {rank}' if rank else ''}.", who, public=f"{joins}.")
        if names := [effect.name for effect in effects if not effect.secret]:
            scene.say_numbers(f"{who.name} still has: {listed(names)}.", who)
        if items:
            scene.say_privately(f"{who.name} has {listed([item.label for item in items])}.", who)
