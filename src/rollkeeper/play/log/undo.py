"""Taking actions back, and doing them again."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import RECORD, number
from rollkeeper.engine.actions.permission import may_undo
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import ForbiddenError, IllegalError
from rollkeeper.model.entry import NO_MOVES, Change, Entry, Line
from rollkeeper.seats.entry_views import cited, retold, witnessed
from rollkeeper.seats.visibility import GAME_MASTER, Seat

if TYPE_CHECKING:
    from rollkeeper.storage.store import Store

_MOST_TALK = 1000


def knows_of(seat: Seat, entry: Entry) -> bool:
    return entry.seat == seat.id or witnessed(seat, entry)


def latest_move(store: "Store", top: int, wanted: Callable[[Entry], bool]) -> Entry | None:
    """The move that undo reaches from `top`, passing over talk that is not `wanted`."""
    for _ in range(_MOST_TALK):
        if not top or not (entry := store.entry(top)).is_talk or wanted(entry):
            break
        top = store.tops(top - 1)[0]
    return store.entry(top) if top else None


def _conceals(entry: Entry) -> bool:
    """Whether the game master changed by it what players may see."""
    hides = any(c.before and "hidden" in (c.after or ()) for c in entry.changes)
    return entry.seat == GAME_MASTER.id and (entry.may_withdraw or hides)


def _is_a_ruling(entry: Entry) -> bool:
    sets_rules = any(c.id == 0 and "rules" in (c.after or ()) for c in entry.changes)
    return entry.overrules or sets_rules


def may_reverse(seat: Seat, entry: Entry) -> bool:
    """Whether a player with no game master may undo an entry, or redo what it undid."""
    return knows_of(seat, entry) and not (_conceals(entry) or _is_a_ruling(entry))


def _cite(scene: Scene, lead: str, entry: Entry) -> None:
    """Quote an entry, to the same audience that it had."""
    scene.narration.target, scene.narration.audience = entry.number, entry.audience
    lines = cited(lead, entry, "reveal" if entry.reveals else "plain")
    if not scene.seat.gm and entry.seat != scene.seat.id:
        # Whoever acts reads their own entry, which must not open another's secret to them.
        lines = (retold(entry, line) for line in lines)
    scene.narration.lines += list(lines) or [Line(lead, public="")]
    scene.report(target=entry.number, verb=entry.verb)


def _apply(scene: Scene, entry: Entry, changes: Sequence[Change]) -> None:
    """Skip a change of title that a later one replaced. Only older logs can undo titles."""
    scene.state.apply(c for c in changes if entry.verb not in NO_MOVES or scene.state.fits(c))


class Undo(Action):
    """Take back the latest action, with all that it caused. Repeat it to go further back.

    What others have said since is no obstacle, and stands. The game master can undo anyone's
    words, and passes over them by naming an entry. Undone words leave the players' feeds.
    """

    verb, group, who = "undo", "Campaign", "anyone"
    examples = ("undo",)
    reports = {"target": (int, "The entry that was undone.")}

    entry: int | None = number("Only if this entry is the latest.", *RECORD, default=None)

    def _means(self, seat: Seat, talk: Entry) -> bool:
        return (seat.gm or talk.seat == seat.id) and self.entry in (None, talk.number)

    def run(self, scene: Scene) -> None:
        if not may_undo(scene.seat, scene.rules):
            raise ForbiddenError(f"Players cannot undo here: ask {scene.referee}.")
        top, _ = scene.store.tops(scene.state.number)
        entry = latest_move(scene.store, top, lambda talk: self._means(scene.seat, talk))
        top = entry.number if entry else 0
        if not scene.seat.gm and scene.rules.no_game_master:
            # One refusal for every cause, so that it tells of no secret action.
            if not (entry and self.entry in (None, top) and may_reverse(scene.seat, entry)):
                raise IllegalError("There is nothing that you can undo now: play on from here.")
        elif not scene.seat.gm and (entry is None or entry.seat != scene.seat.id):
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


def _may_redo(scene: Scene, undo: Entry) -> bool:
    return all(may_reverse(scene.seat, e) for e in (undo, scene.store.entry(undo.target or 0)))


class Redo(Action):
    """Bring back what was last undone, with the same dice."""

    verb, group, runs_the_table = "redo", "Campaign", True
    examples = ("redo",)

    def run(self, scene: Scene) -> None:
        _, undo = scene.store.tops(scene.state.number)
        if not (undo and (scene.seat.gm or _may_redo(scene, scene.store.entry(undo)))):
            raise IllegalError("There is nothing to redo: it works only straight after undo.")
        entry = scene.store.entry(scene.store.entry(undo).target or 0)
        _apply(scene, entry, entry.changes)
        _cite(scene, "Redone:", entry)

    def stacks_after(self, scene: Scene) -> tuple[int, int]:
        _, undo = scene.store.tops(scene.state.number)
        return scene.narration.target or 0, scene.store.tops(undo - 1)[1]
