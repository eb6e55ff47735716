"""Prepared encounters: naming, listing, starting, and bringing them in from a table."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import NAME_LIMIT, NOTE_LIMIT, choice, flag, named, text
from rollkeeper.engine.scene.answer import Grid
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, blaming
from rollkeeper.model import prepared
from rollkeeper.model.codec import Json
from rollkeeper.model.names import listed
from rollkeeper.model.prepared import Cast, PreparedEncounter
from rollkeeper.play.editing.specs import NONE
from rollkeeper.play.encounters import preparing
from rollkeeper.play.encounters.spreadsheets import add_encounters, write_encounters
from rollkeeper.tables.limits import MAX_BYTES
from rollkeeper.text import counted, sentence

if TYPE_CHECKING:
    from rollkeeper.tables.grids import NamedGrid

FORMATS = ("csv", "markdown")


class Prepare(Action):
    """Begin a prepared encounter, or change its notes or name. Players see none of it.

    Fill it by adding combatants and gear as usual, with --in and its name.
    """

    verb, group = "prepare", "Roster"
    caption, button = "Prepared encounter", "Save"
    lead = "The players see none of it until you start it."
    journal = "untold"
    examples = ('prepare Ambush --notes "They wait behind the dune."',)

    name: str = text("The encounter's name.", NAME_LIMIT, positional=True, rest=True)
    notes: str | None = text(
        "What you want to be reminded of when it starts; none clears it.", NOTE_LIMIT, default=None
    )
    was: str | None = named("Rename this encounter to that.", "encounter", default=None, fold=True)

    def run(self, scene: Scene) -> None:
        state, found = scene.state, prepared.namesake(scene.state, self.name)
        old = prepared.find_encounter(state, self.was) if self.was else found
        if found and (found != old or not (self.was or self.notes is not None)):
            raise IllegalError(
                f"{found.name} is prepared already: give another name.", field="name"
            )
        encounter = old or preparing.new_encounter(scene, self.name)
        if self.was:
            encounter = state.update(encounter, name=self.name)
        if self.notes is not None:
            state.update(encounter, notes="" if self.notes.casefold() == NONE else self.notes)
        scene.keep_secret()
        scene.say(f"The prepared encounter {encounter.name} is saved.")
        scene.report(encounter=encounter.name)


class StartEncounter(Action):
    """Start a prepared encounter: fresh copies of all in it enter, and it stays prepared."""

    verb, group = "start", "Play"
    caption, button = "Start an encounter", "Start it"
    journal = "event"
    examples = ("start Ambush",)

    encounter: str = named("Which.", "encounter", positional=True, rest=True)

    def run(self, scene: Scene) -> None:
        start(scene, prepared.find_encounter(scene.state, self.encounter))


def start(scene: Scene, encounter: PreparedEncounter) -> None:
    """Players see who enters, but not the name or notes, which may give the plot away."""
    scene.keep_secret()
    scene.say(f"{encounter.name} starts.")
    entered = preparing.enter(scene, encounter)
    for hidden in (False, True):
        if some := [who for who in entered if who.hidden == hidden]:
            verb = "enter" if len(some) > 1 else "enters"
            line = f"{listed([who.name for who in some])} {verb}{' unseen' if hidden else ''}."
            scene.say(line, about=some[0])
    if encounter.notes:
        scene.say(encounter.notes, "prompt", public="")
    scene.report(names=[who.name for who in entered], ids=[who.id for who in entered])


def _view(encounter: PreparedEncounter, cast: Cast) -> Json:
    lines = [
        {
            "name": who.name,
            "count": cast.counts[who.id],
            "hidden": who.hidden,
            "gear": [item.name for item in cast.state.items(who)],
        }
        for who in cast.members
    ]
    return {"name": encounter.name, "notes": encounter.notes, "lines": lines}


def _grid(cast: Cast) -> Grid:
    rows = tuple(
        (
            cast.label(who),
            preparing.summary(cast, who),
            ", ".join(item.label for item in cast.state.items(who)),
            " ".join(who.gm_notes.split()),
        )
        for who in cast.members
    )
    return Grid("", ("Who", "Sheet", cast.state.game.labels.gear, "Notes"), rows)


class ListPrepared(Action):
    """List the prepared encounters, or show one. With a format, give them as a table to keep."""

    verb, group, writes = "prepared", "Roster", False
    caption, button = "Prepared encounters", "Show"
    examples = ("prepared", "prepared Ambush --format markdown")

    encounter: str | None = named(
        "Which. Default: all.", "encounter", positional=True, rest=True, default=None
    )
    format: str | None = choice("Give a table that can be brought in again.", FORMATS, default=None)

    def run(self, scene: Scene) -> None:
        state, every = scene.state, scene.state.all(PreparedEncounter)
        chosen = [prepared.find_encounter(state, self.encounter)] if self.encounter else every
        casts = [(each, prepared.cast_in(state, each)) for each in chosen]
        scene.report(encounters=[_view(*each) for each in casts])
        if not chosen and self.format:
            raise IllegalError("No encounter is prepared, so there is nothing to write: add one.")
        if not chosen:
            scene.say("No encounter is prepared yet.")
        elif self.format:
            scene.narration.document = write_encounters(scene, casts, self.format)
        elif self.encounter:
            ((encounter, cast),) = casts
            size = counted(sum(cast.counts.values()), "combatant")
            scene.say(f"{encounter.name} has {size}. {encounter.notes}".strip())
            scene.show(*([_grid(cast)] if cast.members else []))
        else:
            rows = ((e.name, listed([*map(cast.label, cast.members)])) for e, cast in casts)
            scene.say(f"{counted(len(casts), 'encounter')} prepared.")
            scene.show(Grid("", ("Encounter", "Who"), tuple(rows)))


class AddPrepared(Action):
    """Add the prepared encounters in a pasted table, or none of them if a row is bad.

    Its columns are the options' names. Each row is a combatant, or with an owner a piece of gear.
    """

    verb, group = "prepared-add", "Roster"
    caption, button = "Import encounters", "Import"
    journal = "untold"
    examples = ('prepared-add "name,count,like; Twin,2,Kaylia" --name Mirrors',)

    text_: str = text("The table, with its header.", MAX_BYTES, positional=True, rest=True)
    name: str = text("The encounter of rows that name none.", NAME_LIMIT, default="")
    overwrite: bool = flag("Replace encounters that have the same names.")

    def _read(self) -> "tuple[list[NamedGrid], str]":
        from rollkeeper.tables.grids import read_grids

        one_line = len(self.text_.strip().splitlines()) == 1
        return read_grids(self.text_.replace(";", "\n") if one_line else self.text_), ""

    def run(self, scene: Scene) -> None:
        scene.keep_secret()
        # Do not log the text: the entry's changes hold the rows already.
        scene.narration.pinned["text"] = ""
        with blaming("text"):
            grids, file = self._read()
            added = add_encounters(scene, grids, self.name, file, overwrite=self.overwrite)
        for encounter in added:
            cast = prepared.cast_in(scene.state, encounter)
            who = listed([*map(cast.label, cast.members)]) or "nobody yet"
            scene.say(sentence(f"Prepared {encounter.name}: {who}"))
        scene.report(names=[each.name for each in added])


class AddPreparedFile(AddPrepared):
    """The same for a file, which is read beforehand so that play does not wait for it."""

    def __init__(self, grids: "list[NamedGrid]", file: str, given: Mapping[str, object]) -> None:
        super().__init__({**given, "text": "a file"})
        self._found: tuple[list[NamedGrid], str]
        vars(self)["_found"] = grids, file

    def _read(self) -> "tuple[list[NamedGrid], str]":
        return self._found
