"""Taking actions back, and doing them again."""

from collections.abc import Sequence

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import RECORD, number
from rollkeeper.engine.actions.permission import may_undo
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import ForbiddenError, IllegalError
from rollkeeper.model.entry import NO_MOVES, Change, Entry, Line
from rollkeeper.seats.entry_views import cited


def _cite(scene: Scene, lead: str, entry: Entry) -> None:
    """Quote an entry, to the same audience that it had."""
    scene.narration.target, scene.narration.audience = entry.number, entry.audience
    lines = cited(lead, entry, "reveal" if entry.reveals else "plain")
    scene.narration.lines += list(lines) or [Line(lead, public="")]
    scene.report(target=entry.number, verb=entry.verb)


def _apply(scene: Scene, entry: Entry, changes: Sequence[Change]) -> None:
    """Skip a change of title that a later one replaced. Only older logs can undo titles."""
    scene.state.apply(c for c in changes if entry.verb not in NO_MOVES or scene.state.fits(c))


class Undo(Action):
    """Take back the latest action, with all that it caused. Repeat it to go further back."""

    verb, group, who = "undo", "Campaign", "anyone"
    examples = ("undo",)
    reports = {"target": (int, "The entry that was undone.")}

    entry: int | None = number("Only if this entry is the latest.", *RECORD, default=None)

    def run(self, scene: Scene) -> None:
        if not may_undo(scene.seat, scene.rules):
            raise ForbiddenError(f"Players cannot undo here: ask {scene.referee}.")
        top, _ = scene.store.tops(scene.state.number)
        entry = scene.store.entry(top) if top else None
        if not scene.seat.gm and (entry is None or entry.seat != scene.seat.id):
            raise ForbiddenError(f"The latest action is not yours: ask {scene.referee}.")
        if entry is None:
            raise IllegalError("There is nothing to undo.")
        if self.entry not in (None, top):
            raise IllegalError(
                f"Entry {self.entry} is not the latest action: it was undone already, or others "
                "must be undone first."
            )
        _apply(scene, entry, entry.backwards())
        _cite(scene, "Undone:", entry)

    def stacks_after(self, scene: Scene) -> tuple[int, int]:
        return scene.store.tops((scene.narration.target or 0) - 1)[0], scene.state.number + 1


class Redo(Action):
    """Bring back what was last undone, with the same dice."""

    verb, group = "redo", "Campaign"
    examples = ("redo",)

    def run(self, scene: Scene) -> None:
        _, undo = scene.store.tops(scene.state.number)
        if not undo:
            raise IllegalError("There is nothing to redo: it works only straight after undo.")
        entry = scene.store.entry(scene.store.entry(undo).target or 0)
        _apply(scene, entry, entry.changes)
        _cite(scene, "Redone:", entry)

    def stacks_after(self, scene: Scene) -> tuple[int, int]:
        _, undo = scene.store.tops(scene.state.number)
        return scene.narration.target or 0, scene.store.tops(undo - 1)[1]
