"""Prepared encounters: naming, listing, starting, and bringing them in from a table."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from rollkeeper.engine.actions.action import Action, TakesFaces
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.fields import NAME_LIMIT, NOTE_LIMIT, choice, flag, named, text
from rollkeeper.engine.actions.game import added_by
from rollkeeper.engine.scene.answer import Grid, decimal
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, blaming
from rollkeeper.model import prepared
from rollkeeper.model.codec import Json
from rollkeeper.model.names import listed
from rollkeeper.model.prepared import Cast, PreparedEncounter
from rollkeeper.model.records import Combatant
from rollkeeper.model.sides import FOES_SIDES, side_of, stance_of
from rollkeeper.play.editing.editable import Editing, editable
from rollkeeper.play.editing.specs import NONE, muted, spec_of
from rollkeeper.play.encounters import preparing
from rollkeeper.play.foes.fighters import mean_damage
from rollkeeper.tables.limits import MAX_BYTES
from rollkeeper.text import counted, sentence
from rollkeeper.wording import if_typed

if TYPE_CHECKING:
    from rollkeeper.play.encounters.bestiaries import Bestiary

FORMATS = ("csv", "markdown")
_PREVIEWED = 10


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
            # Imported late: it loads the tables' code, which would slow other commands.
            from rollkeeper.play.tables.renaming import follow_rename

            follow_rename(state, encounter, self.name)
            encounter = state.update(encounter, name=self.name)
        if self.notes is not None:
            state.update(encounter, notes="" if self.notes.casefold() == NONE else self.notes)
        scene.keep_secret()
        scene.say(f"The prepared encounter {encounter.name} is saved.")
        scene.report(encounter=encounter.name)


class StartEncounter(TakesFaces):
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
    entered = preparing.enter(scene, encounter, rolling=True)
    scene.state.update(encounter, entered=tuple(who.id for who in entered))
    for hidden in (False, True):
        if some := [who for who in entered if who.hidden == hidden]:
            verb = "enter" if len(some) > 1 else "enters"
            line = f"{listed([who.name for who in some])} {verb}{' unseen' if hidden else ''}."
            # Players see who has come, however secret the cause.
            with scene.told_to("secret" if hidden else "open"):
                scene.say(line, about=some[0])
    foes = (who for who in entered if who.role == "foe" or side_of(who) in FOES_SIDES)
    if idle := [who.name for who in foes if stance_of(scene.state, who) == "neutral"]:
        scene.tell_referee(f"Neutral, as their side now is, and so with no turn: {listed(idle)}.")
    if encounter.notes:
        scene.say(encounter.notes, "prompt", public="")
    scene.report(names=[who.name for who in entered], ids=[who.id for who in entered])


def _view(encounter: PreparedEncounter, cast: Cast) -> Json:
    lines = [
        {
            "name": who.name,
            "count": cast.counts[who.id],
            **({"dice": dice} if (dice := cast.dice.get(who.id)) else {}),
            "hidden": who.hidden,
            "gear": [item.name for item in cast.state.items(who)],
        }
        for who in cast.members
    ]
    return {"name": encounter.name, "notes": encounter.notes, "lines": lines}


def _options(stage: Scene, who: Combatant, known: dict[str, list[str]]) -> list[str]:
    """Every option that is not its default, as a column such as Armour may mean another."""
    verb, parts = added_by(stage.game, who), editable(who, stage.game)
    fields = action_for(verb, stage.game).fields
    shown = {"hidden", "damage", who.health_word.lower()}
    shown |= {key for key in fields if fields[key].unless or fields[key].worked_out}

    def is_listed(key: str) -> bool:
        return key.removeprefix("max-") not in shown and "notes" not in key

    # Finding the defaults takes trial runs of the verb, so foes with like options share them.
    alike = repr([verb, *(part.now(who) for key, part in parts.items() if is_listed(key))])
    if alike not in known:
        usual = stage.game.part(Editing).foe_options
        known[alike] = [
            key if value is True else f"{key} {'no' if value is False else value}"
            for key, value in spec_of(stage, who).items()
            if is_listed(key) and usual.get(key) != value
        ]
    return known[alike]


def _grid(scene: Scene, cast: Cast, title: str = "") -> Grid:
    stage, known = muted(scene, cast.state), dict[str, list[str]]()
    rows = tuple(
        (
            cast.label(who),
            ", ".join([preparing.summary(cast, who), *_options(stage, who, known)]),
            "" if (mean := mean_damage(stage, who)) is None else decimal(mean),
            ", ".join(item.label for item in cast.state.items(who)),
            " ".join(who.gm_notes.split()),
        )
        for who in cast.members
    )
    return Grid(title, ("Who", "Sheet", "Mean damage", cast.state.game.labels.gear, "Notes"), rows)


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
            # Imported late: it loads every format's reader, which would slow other commands.
            from rollkeeper.play.encounters.spreadsheets import write_encounters

            scene.narration.document = write_encounters(scene, casts, self.format)
        elif self.encounter:
            ((encounter, cast),) = casts
            size = counted(sum(cast.counts.values()), "combatant")
            scene.say(f"{encounter.name} has {size}. {encounter.notes}".strip())
            scene.show(*([_grid(scene, cast)] if cast.members else []))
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
    examples = ('prepared-add "name,count,like; Twin,2,Ogre" --name Twins',)

    text_: str = text("The table, with its header.", MAX_BYTES, positional=True, rest=True)
    name: str = text("The encounter of rows that name none.", NAME_LIMIT, default="")
    overwrite: bool = flag("Replace encounters that have the same names.")
    check: bool = flag("Show how it would be read, and store nothing.")

    @property
    def saves(self) -> bool:
        return not self.check

    def _read(self, scene: Scene) -> "Bestiary":
        from rollkeeper.play.encounters.bestiaries import read_bestiary

        one_line = len(self.text_.strip().splitlines()) == 1
        text = self.text_.replace(";", "\n") if one_line else self.text_
        return read_bestiary(scene.game, text, self.name)

    def _clear_away(self, scene: Scene, names: Iterable[str]) -> None:
        olds = [old for each in names if (old := prepared.namesake(scene.state, each))]
        scene.report(replaced=[old.name for old in olds])
        if olds and not (self.overwrite or self.check):
            raise IllegalError(
                f"The campaign has {listed([old.name for old in olds])} already: give another "
                "name, or " + if_typed("add --overwrite", "choose to replace") + ".",
                field="overwrite",
            )
        for old in olds:
            preparing.remove_encounter(scene, old)

    def run(self, scene: Scene) -> None:
        from rollkeeper.play.encounters.spreadsheets import Importer, by_encounter

        scene.keep_secret()
        # Do not log the text: the entry's changes hold the rows already.
        scene.narration.pinned["text"] = ""
        with blaming("text"):
            bestiary, importer = self._read(scene), Importer(scene)
        self._clear_away(scene, encounters := by_encounter(bestiary.rows))
        with blaming("text"):
            added = [importer.fill(rows) for rows in encounters.values()]
        for place, encounter in enumerate(added):
            cast = prepared.cast_in(scene.state, encounter)
            who = listed([*map(cast.label, cast.members)]) or "nobody yet"
            scene.say(sentence(f"{'Found' if self.check else 'Prepared'} {encounter.name}: {who}"))
            if self.check and cast.members and place < _PREVIEWED:
                size = f"{'about ' * any(cast.dice.values())}{sum(cast.counts.values()):,} in all"
                scene.show(_grid(scene, cast, f"{encounter.name}, {size}"))
        for remark in (remarks := [*bestiary.remarks, *importer.remarks]):
            scene.say(remark)
        scene.report(names=[each.name for each in added], warnings=remarks)


class AddPreparedFile(AddPrepared):
    """The same for a file, which is read beforehand so that play does not wait for it."""

    def __init__(self, bestiary: "Bestiary", given: Mapping[str, object]) -> None:
        super().__init__({**given, "text": "a file"})
        self._found: Bestiary
        vars(self)["_found"] = bestiary

    def _read(self, scene: Scene) -> "Bestiary":
        return self._found
