"""The live table's one-tap controls: target choice, undo and editable fields."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from rollkeeper.engine.actions.game_controls import Controls
from rollkeeper.engine.actions.permission import may_undo
from rollkeeper.errors import ForbiddenError
from rollkeeper.model import condition
from rollkeeper.model.codec import Json
from rollkeeper.model.entry import UNDO, Entry, Standing
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sides import are_allies, stance_of
from rollkeeper.play.log.undo import knows_of, may_reverse
from rollkeeper.referee.rehearsal import Rehearsal
from rollkeeper.seats import visibility
from rollkeeper.seats.entry_views import entry_view
from rollkeeper.seats.visibility import Seat


class Aim(NamedTuple):
    """Someone who might be attacked. With no name, nobody has been picked."""

    id: int = 0
    name: str = ""
    mark: str = ""
    """Why they are not a default target, such as "ally" or "down". Empty if they can be."""
    rank: int = 0
    """Lower is likelier: 0 for an opponent in a match, 1 for vehicle against vehicle, else 2."""

    @property
    def words(self) -> str:
        return f"{self.name} ({self.mark})" if self.mark else self.name


def targets(state: State, seat: Seat, who: Combatant) -> list[Aim]:
    """Whom a combatant might attack, the likeliest first."""
    boards = chain(*state.game.part(Controls).scoreboards(state).values())
    matches = (board for board in boards if who.id in board.scores and not board.decided)
    known = {each.id for each in visibility.combatants(state, seat)}
    rivals = {each for board in matches if known >= board.scores.keys() for each in board.scores}
    inside = {each for other in condition.standing_in_view(state) for each in other.aboard}
    mounted = who.is_vehicle or who.id in inside

    def mark(other: Combatant) -> str:
        if other.id in rivals and not other.hidden:
            return ""
        if condition.is_down(state, other):
            return "down"
        if are_allies(state, who, other):
            return "ally"
        if stance_of(state, other) == "neutral":
            return "neutral"
        if other.hidden or other.id in inside:
            return "hidden" if other.hidden else "aboard"
        return "for real" if rivals else ""

    def rank(other: Combatant) -> int:
        return 0 if other.id in rivals else 1 if mounted and other.is_vehicle else 2

    others = (each for each in visibility.combatants(state, seat) if each.id != who.id)
    aims = (Aim(each.id, each.name, mark(each), rank(each)) for each in others)
    marks = ("", "for real", "aboard", "hidden", "neutral", "ally", "down")
    return sorted(aims, key=lambda aim: (marks.index(aim.mark), aim.rank))


def usual_target(aims: Sequence[Aim], last: int | None) -> Aim:
    """The default target. It prefers the `last` one, so that a tap does not hit someone else."""
    fair = (aim for aim in aims if not aim.mark)
    return min(fair, key=lambda aim: (aim.rank, aim.id != last), default=Aim())


def _spends_a_pick(entry: Entry, who: Combatant) -> bool:
    """Whether an entry expires a pick: `who` attacked, a fight began or ended, or someone came."""
    if any(line.kind == "attack" for line in entry.lines):
        return any(fold(throw.roller) == fold(who.name) for throw in entry.throws)
    fields = (key for change in entry.changes if change.id == 0 for key in change.after or ())
    entered = "ids" in entry.result or any(line.kind == "reveal" for line in entry.lines)
    return entered or entry.result.get("round") == 1 or "ended" in fields


def pick_holds(
    seat: Seat, who: Combatant, aim: Aim, picked: int | None, recent: Sequence[Standing]
) -> bool:
    """Whether a picked target is still selected. `picked` is the latest entry when it was picked.

    A foe stays selected. A marked target, such as an ally, has to be picked while marked, and
    stays for one attack.
    """
    if not aim.mark:
        return True
    if picked is None or (recent and recent[0].entry.number > picked + 1):
        return False
    since = (each for each in recent if each.entry.number > picked and not each.undone)
    return not any(_spends_a_pick(s.entry, who) and entry_view(seat, s) for s in since)


def undoable(state: State, seat: Seat, recent: Sequence[Standing]) -> int:
    """The entry that a seat's Undo names, or 0.

    For a player it is their own latest entry even if others follow, as those may be secret.
    With no game master it is likewise the latest that they know of, whoever made it. What others
    have said is passed over, or a remark would turn the button on itself.
    """
    if not (recent and may_undo(seat, state.rules)):
        return 0
    if seat.gm:
        top, by_number = recent[-1].entry.undo_top, {s.entry.number: s.entry for s in recent}
        while (talk := by_number.get(top)) and talk.is_talk and talk.seat != seat.id:
            top = by_number[top - 1].undo_top if top - 1 in by_number else 0
        return top
    standing = (
        each.entry
        for each in reversed(recent)
        if not (each.undone or (each.entry.is_talk and each.entry.seat != seat.id))
    )
    if state.rules.no_game_master:
        latest = next((e for e in standing if e.is_move and knows_of(seat, e)), None)
        return latest.number if latest and may_reverse(seat, latest) else 0
    return next((e.number for e in standing if e.seat == seat.id and e.verb != UNDO), 0)


def settable(rehearsal: Rehearsal, subject: Json, keys: Iterable[str]) -> list[str]:
    """Those of a record's fields that a seat may set."""
    tries = {key: subject | {"field": key, "value": "none"} for key in keys}
    return [
        key
        for key, given in tries.items()
        if not isinstance(rehearsal.refusal("set", given), ForbiddenError)
    ]
