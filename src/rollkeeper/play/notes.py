"""Writing and listing a campaign's notes."""

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import NOTE_LIMIT, RECORD, number, switch, text
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import ForbiddenError, UnknownError
from rollkeeper.model.records import Note
from rollkeeper.seats import visibility
from rollkeeper.wording import command


def find_note(scene: Scene, wanted: int | None) -> Note:
    note = scene.state.maybe(Note, wanted)
    if note is None or (note.secret and not scene.seat.gm):
        raise UnknownError(
            f"There is no note {wanted}: " + command("notes") + " lists their numbers."
        )
    if not visibility.may_rewrite(scene.seat, note):
        raise ForbiddenError(f"Note {note.id} is not yours: ask {scene.referee}.")
    return note


class AddNote(Action):
    """Write a note into the campaign."""

    verb, group, who = "note", "Campaign", "anyone"
    caption, button = "Note", "Save"
    examples = ("note The captain owes us a favour", "note The captain is a spy --secret")
    reports = {"note": (int, "Its number.")}

    text: str = text("The note.", NOTE_LIMIT, positional=True, rest=True)
    secret: bool | None = switch("Players do not see it.", gm=True)
    replace: int | None = number(
        "Rewrite the note of this number. Unless you say, a secret one stays secret.",
        *RECORD,
        default=None,
    )

    def run(self, scene: Scene) -> None:
        if self.replace is None:
            note = scene.state.add(
                Note, text=self.text, adventure=scene.state.play.adventure,
                secret=bool(self.secret), author=scene.seat.id,
            )  # fmt: skip
        else:
            note = find_note(scene, self.replace)
            secret = note.secret if self.secret is None else self.secret
            note = scene.state.update(note, text=self.text, secret=secret)
        if note.secret:
            scene.keep_secret()
        scene.say(f"{'Secret note' if note.secret else 'Note'} {note.id}: {note.text}")
        scene.report(note=note.id)


class Notes(Action):
    """List the notes."""

    verb, group, who, writes = "notes", "Campaign", "anyone", False
    examples = ("notes",)

    def run(self, scene: Scene) -> None:
        notes = visibility.notes(scene.state, scene.seat)
        for note in notes:
            scene.say(f"{note.id}{' (secret)' if note.secret else ''}: {note.text}")
        if not notes:
            scene.say("There are no notes: write one with " + command("note") + ".")
        scene.report(
            notes=[
                {"number": n.id, "text": n.text, "adventure": n.adventure, "secret": n.secret}
                for n in notes
            ]
        )
