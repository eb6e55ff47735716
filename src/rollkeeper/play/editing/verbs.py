"""Correcting, renaming and removing whatever a campaign holds."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rollkeeper.engine.actions.action import Action, TakesFaces
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.field_names import as_key, in_words
from rollkeeper.engine.actions.fields import (
    NAME_LIMIT,
    NOTE_LIMIT,
    RECORD,
    Field,
    flag,
    named,
    named_group,
    number,
    text,
)
from rollkeeper.engine.actions.form_defaults import FormDefaults, HasFormDefaults
from rollkeeper.engine.actions.groups import each_of, find_group, find_owners
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import ForbiddenError, UnreadableError, blaming
from rollkeeper.model.codec import Json
from rollkeeper.model.condition import clearable
from rollkeeper.model.names import fold, listed, matches, pick
from rollkeeper.model.prepared import Cast, find_encounter
from rollkeeper.model.records import Combatant, Effect, Item, State
from rollkeeper.play.editing.editable import Editable, Editing, editable
from rollkeeper.play.editing.specs import following
from rollkeeper.play.encounters.preparing import (
    Preparable,
    remove_encounter,
    set_amount,
)
from rollkeeper.play.items.piles import check_unasked
from rollkeeper.play.notes import find_note
from rollkeeper.play.roster.adding import find_owner, held_words, owner_of, tell_gear
from rollkeeper.play.roster.naming import check_free, claim_name, number_on_revealing
from rollkeeper.play.sheets import sheets
from rollkeeper.play.turns.rounds import leaving_order
from rollkeeper.play.waiting.answers import settle_hits
from rollkeeper.play.waiting.lapsing import tell_dropped
from rollkeeper.seats.visibility import Seat
from rollkeeper.text import sentence
from rollkeeper.wording import option

_Edited = Combatant | Item
_PLAYERS_SET = ("notes", "count", "description")


def _find_record(scene: Scene, name: str, item: str | None) -> _Edited:
    if item is None:
        return scene.find(name, Combatant, departed=True)
    return scene.find_item(find_owner(scene, name, departed=True), item, Item)


def _items_named(scene: Scene, name: str, item: str) -> Iterator[_Edited]:
    """The named item of each member of a group who has one."""
    if any(fold(who.name) == fold(name) for who in scene.state.departed()):
        yield _find_record(scene, name, item)
        return
    owners = find_owners(scene, name)
    holders = [who for who in owners if matches(item, scene.state.items(who), lambda i: i.name)]
    for owner in each_of(scene, holders or owners):
        yield scene.find_item(owner, item, Item)


def _words(scene: Scene, record: _Edited) -> str:
    return held_words(scene, record) if isinstance(record, Item) else record.name


def _in_view(scene: Scene, record: _Edited) -> Json:
    """What all players see on its sheet. Empty for an item or a foe, whose edits are private."""
    if isinstance(record, Item) or scene.has_secret_numbers(scene.state.now(record)):
        return {}
    return sheets.in_view(scene.state, record)


def _say_of(scene: Scene, record: _Edited, line: str, owner: Combatant | None = None) -> None:
    """Say a line, privately if the record is someone's item or `owner` is given."""
    if owner := owner_of(scene, record) if isinstance(record, Item) else owner:
        scene.say_privately(line, owner)
    else:
        scene.say(line)


def _is_players(scene: Scene, record: _Edited, key: str, field: Field) -> bool:
    """Whether a player may set this. On an item, that is any option open to them except wear."""
    if isinstance(record, Item):
        return not field.gm and key != fold(scene.game.labels.gear_gauge)
    return key in (*_PLAYERS_SET, *scene.game.part(Editing).players_set)


class Set(Preparable):
    """Change one thing on a sheet or an item. It corrects a number, and triggers no rule.
    The fields are named as the options that added it. A pool's name, such as luck, is its present
    value, and max-luck is the full one. Players may set the words on their own sheet, and
    correct their own gear. What was worked out from the number, such as full health, follows,
    except for a foe in play.
    Your notes are your own: the game master writes for a player with player-notes.
    """

    verb, group, who = "set", "Roster", "owner"
    corrects = True
    examples = (
        "set Kaylia armor 2",
        "set Kaylia damage 1d8 --item pistol",
        "set Fhet notes Owes the guild",
    )

    name: str = named_group("Whose sheet, or party.", positional=True)
    field: str = named("What to change.", "field", positional=True)
    value: str = text("The new value; none clears it.", NOTE_LIMIT, positional=True, rest=True)
    item: str | None = named("Change this item of theirs.", "item", default=None)

    def run(self, scene: Scene) -> None:
        typed = as_key(self.field)

        def has_field(who: Combatant) -> list[str]:
            return matches(typed, editable(who, scene.game), str)

        if self.item:
            for item in _items_named(scene, self.name, self.item):
                self._set(scene, item, typed)
            return
        group = find_group(scene, self.name, Combatant, has_field, departed=True)
        if self._reveals(scene, group[0], typed):
            group = number_on_revealing(scene, group)
        for who in each_of(scene, group):
            self._set(scene, who, typed)

    def _reveals(self, scene: Scene, who: Combatant, typed: str) -> bool:
        fields = editable(who, scene.game)
        hiding = scene.seat.gm and matches(typed, fields, str) == ["hidden"]
        return hiding and not (self.in_ or fields["hidden"].read(scene, who, "hidden", self.value))

    def run_prepared(self, stage: Scene, cast: Cast) -> None:
        if self.item or as_key(self.field) != "count":
            self.run(stage)
            return
        for who in find_group(stage, self.name, Combatant):
            set_amount(stage, cast, who, self.value)
            stage.say(f"{who.name}: count is now {cast.amount(who)}.")
            stage.report(field="count", value=cast.amount(who))

    def _set(self, scene: Scene, record: _Edited, typed: str) -> None:
        fields = editable(record, scene.game, gm=scene.seat.gm)
        key = pick(typed, list(fields), str, f"field of {_words(scene, record)}'s")
        if not scene.seat.gm and not _is_players(scene, record, key, fields[key].field):
            raise ForbiddenError(
                "Players cannot set " + option(key, key) + f": ask {scene.referee}.", field="field"
            )
        # Copies enter fresh, so a prepared pool has only its full value.
        key = f"max-{key}" if self.in_ and f"max-{key}" in fields else key
        value = fields[key].read(scene, record, key, self.value)
        if fields[key].field.kind == "text":
            # Someone else may have written there since a form was opened.
            scene.rely_on(f"{key} of {record.id}", fields[key].now(record))
        owner = self._change(scene, record, key, fields[key], value)
        scene.report(field=key)
        scene.report_privately(
            *([] if fields[key].attribute == "gm_notes" else [owner]), value=value
        )
        # Update derived values, but not for a foe in play, whose health players have seen.
        is_pool = f"max-{key}" in fields
        if isinstance(record, Combatant) and (self.in_ or record.is_playable) and not is_pool:
            self._follow(scene, record, following(scene, record, key, value))

    def _follow(self, scene: Scene, before: Combatant, values: Json) -> None:
        fields = editable(before, scene.game)
        for key, value in values.items():
            key, who = f"max-{key}" if f"max-{key}" in fields else key, scene.state.now(before)
            scene.state.update(who, **fields[key].changes(who, value))
            # Tell only the owner, since a derived value would reveal the number behind it.
            self._tell(scene, who, key, value, fields[key].now(who), who)

    def _change(
        self, scene: Scene, record: _Edited, key: str, field: Editable, value: Any
    ) -> Combatant | None:
        """Make and announce the change. If it is private, return the sheet's owner."""
        seen = _in_view(scene, record)
        scene.state.update(record, **field.changes(record, value))
        if key == "hidden" and value != field.now(record) and not self.in_:
            scene.state.update(record, numbering="known" if value else "")
        # The change is private unless other players can see it on the sheet.
        private = key != "hidden" and _in_view(scene, record) in (seen, {})
        owner = owner_of(scene, record) if private else None
        self._tell(scene, record, key, value, field.now(record), owner)
        return owner

    def _tell(
        self, scene: Scene, record: _Edited, key: str, value: Any, old: Any, owner: Combatant | None
    ) -> None:
        name = _words(scene, record)
        if key == "hidden" and value == old:
            scene.say(f"{name} is {'hidden' if value else 'in view'} already.", public="")
            return
        if key == "hidden":
            line = f"{name} {'is hidden from the players' if value else 'comes into view'}."
            scene.say(line, "plain" if value else "reveal", public="" if value else line)
            return
        shown = ("on" if value else "off") if isinstance(value, bool) else value
        secret = key == "notes" and scene.seat.gm and isinstance(record, Combatant)
        what = "secret notes" if secret else in_words(key, scene.game.labels.terms)
        line = f"{name}: {what} {'are' if key.endswith('notes') else 'is'} now "
        line += "none" if shown in (None, "") else str(shown)
        was = f" (it was {old})" if type(old) is int and old != value else ""
        if secret:
            scene.say_privately(sentence(line))
        else:
            _say_of(scene, record, sentence(line + was), owner)


def _edit_order(key: str, value: str) -> int:
    """A sort key. Hide first and reveal last, so that players see none of the other changes.

    Set a pool's maximum before its value, since the maximum may move the value.
    """
    if key == "hidden":
        return 0 if fold(value) != "none" and flag("").read(key, value) else 4
    return 1 if key.startswith("max-") else 3 if key == "name" else 2


class Edit(Preparable):
    """Change several things on a sheet or an item at once. If one is refused, none is changed.

    The fields are those of set, and name. One undo takes them all back.
    """

    verb, group, who = "edit", "Roster", "owner"
    corrects = True
    caption, button = "Edit a sheet", "Save"
    examples = ("edit Kaylia armor=2 notes=limps", "edit Kaylia --item pistol name=blaster")

    name: str = named("Whose sheet, or party.", "combatant", positional=True)
    changes: tuple[str, ...] = text(
        "Each field with its new value, as in notes=limps.", NOTE_LIMIT, positional=True, many=True
    )
    item: str | None = named("Change this item of theirs.", "item", default=None)

    def _read(self, keys: list[str]) -> dict[str, str]:
        found = {}
        for change in self.changes:
            typed, equals, value = change.partition("=")
            if not equals:
                raise UnreadableError(
                    f'"{change[:40]}" has no value: write each change as field=value.',
                    field="changes",
                )
            key = pick(as_key(typed), keys, str, "field")
            found[key] = value.strip()
        return found

    def run(self, scene: Scene) -> None:
        record = _find_record(scene, self.name, self.item)
        fields = editable(record, scene.game, gm=scene.seat.gm)
        changes = self._read([*fields, "name"])
        for key in [key for key, value in changes.items() if not value]:
            if key == "name" or not fields[key].clears(record):
                raise UnreadableError(
                    "The " + option(key, key) + " cannot be empty: give one.", field=key
                )
            changes[key] = "none"
        subject = {"name": self.name, "item": self.item, "in": self.in_}
        for key, value in sorted(changes.items(), key=lambda change: _edit_order(*change)):
            verb, given = "set", {"field": key, "value": value}
            if key == "name":
                verb, given = "rename", {"new": value}
            with blaming(key), scene.aside():
                action_for(verb, scene.game)(subject | given).run(scene)
            if key == "name":
                subject["item" if self.item else "name"] = value


class Rename(Preparable):
    """Rename a combatant or an item."""

    verb, group, who = "rename", "Roster", "owner"
    examples = ("rename Kaylia blaster --item pistol", 'rename Fhet "Fhet the Quick"')

    name: str = named("Who, or whose item.", "combatant", positional=True)
    new: str = text("The new name.", NAME_LIMIT, positional=True, rest=True, label="New name")
    item: str | None = named("Rename this item of theirs.", "item", default=None)

    def run(self, scene: Scene) -> None:
        record = _find_record(scene, self.name, self.item)
        if isinstance(record, Item):
            held = scene.state.items(scene.state.maybe(Combatant, record.owner))
            check_free(self.new, [other for other in held if other != record])
        else:
            claim_name(scene, self.new, record)
        _say_of(scene, record, sentence(f"{_words(scene, record)} is now {self.new}"))
        if isinstance(record, Combatant):
            scene.state.update(record, name=self.new, numbering="")
            return
        renamed = scene.state.update(record, **record.renamed(self.new))
        if renamed.counts_as and replace(renamed, name=record.name) != record:
            tell_gear(scene, renamed, new=True)
        # An effect that disables the item has a name that ends with the item's: rename it too.
        for effect in scene.state.all(Effect):
            if effect.name.endswith(record.name) and effect.without({record.id}) is None:
                scene.state.update(effect, name=effect.name.removesuffix(record.name) + self.new)


class Remove(Preparable, TakesFaces):
    """Remove a combatant with all that is theirs, an item, or a note.

    If it was their turn, it passes on. After the last a new round begins, and wounds bleed.
    Here fallen means the foes who are down or dead, and none of the party.
    Naming only a prepared encounter removes the whole of it.
    """

    verb, group, runs_the_table = "remove", "Roster", True
    journal = "untold"
    examples = ("remove Fhet", "remove Kaylia --item pistol")

    name: str | None = named_group("Who, or whose item.", positional=True, rest=True, default=None)
    item: str | None = named("Remove only this item of theirs.", "item", default=None, gm=True)
    note: int | None = number("Remove the note of this number.", *RECORD, default=None, gm=True)

    def carry_out(self, scene: Scene) -> None:
        if list(self.given) != ["in"]:
            super().carry_out(scene)
            return
        encounter = find_encounter(scene.state, self["in"])
        remove_encounter(scene, encounter)
        scene.keep_secret()
        scene.say(f"The prepared encounter {encounter.name} is removed.")

    def run(self, scene: Scene) -> None:
        if (self.name is None) == (self.note is None):
            raise UnreadableError(
                "Say what to remove: a name, or " + option("note") + " with its number."
            )
        if self.name is None:
            scene.state.remove(note := find_note(scene, self.note))
            if note.secret:
                scene.keep_secret()
            scene.say(f"Note {self.note} is removed.")
            return
        gone = []
        for record in self._named(scene, self.name):
            if isinstance(record, Combatant):
                scene.rely_on("removed", (record.health, record.temporary, record.departed))
            else:
                check_unasked(scene, record)
            _say_of(scene, record, f"{_words(scene, record)} is removed.")
            if things := [item.label for item in scene.state.items(record) if item.is_object]:
                # With no game master, the players have nobody to ask what the fallen carried.
                tell = scene.tell_referee if scene.seat.gm else scene.say
                tell(f"With {record.name}: {listed(things)}.")
            gone.append(record)
        with leaving_order(scene, ids := {record.id for record in gone}):
            tell_dropped(scene, ids)
            for record in gone:
                scene.state.remove(record)
            scene.state.forget(ids)

    def _named(self, scene: Scene, name: str) -> Iterator[_Edited]:
        if self.item:
            return _items_named(scene, name, self.item)
        fallen = [who for who in clearable(scene.state) if scene.seat.gm or not who.hidden]
        found = find_group(scene, name, Combatant, departed=True, fallen=fallen)
        if not scene.seat.gm and {who.id for who in found} - {who.id for who in fallen}:
            raise ForbiddenError("Players remove only fallen foes: name no one else.", field="name")
        settle_hits(scene, {who.id for who in found})
        return each_of(scene, list(map(scene.state.now, found)))


class Title(HasFormDefaults, Action):
    """Give the campaign a title. It is no move in play, so undo and redo pass it by."""

    verb, group = "title", "Campaign"
    caption, button = "The campaign's title", "Save"
    journal = "untold"
    examples = ("title The Long Dark",)

    title: str = text("The title.", NAME_LIMIT, positional=True, rest=True)

    @classmethod
    def form_defaults(cls, state: State, seat: Seat, given: Mapping[str, str]) -> FormDefaults:
        return FormDefaults({"title": state.play.title})

    def run(self, scene: Scene) -> None:
        scene.state.update(scene.state.play, title=self.title)
        scene.say(sentence(f"The campaign is called {self.title}"))
