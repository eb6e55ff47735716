"""What a page offers at one touch: whom to attack, and corrections."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from rollkeeper.campaign import condition, visibility
from rollkeeper.campaign.codec import Json
from rollkeeper.campaign.entry import Standing
from rollkeeper.campaign.names import fold
from rollkeeper.campaign.records import Combatant
from rollkeeper.campaign.sides import is_of_party
from rollkeeper.campaign.state import State
from rollkeeper.campaign.visibility import Seat
from rollkeeper.engine.permission import may_undo
from rollkeeper.engine.rehearsal import Rehearsal
from rollkeeper.errors import ForbiddenError


class Aim(NamedTuple):
    """Someone who might be attacked. With no name, nobody has been picked."""

    id: int = 0
    name: str = ""
    mark: str = ""
    """Why they are never the target unless someone picks them."""
    rival: bool = False
    """They are in a match with the attacker."""

    @property
    def words(self) -> str:
        return f"{self.name} ({self.mark})" if self.mark else self.name


def are_allies(who: Combatant, other: Combatant, played: Container[int]) -> bool:
    same_side = bool(who.side) and fold(other.side) == fold(who.side)
    friendly = (is_of_party(c) or c.id in played or c.role == "shared" for c in (who, other))
    return same_side or all(friendly)


def targets(state: State, seat: Seat, who: Combatant, played: Container[int]) -> list[Aim]:
    """Whom a combatant might attack, the likeliest first. Those whom players play are allies."""
    boards = (board for kind in state.game.scoreboards(state).values() for board in kind)
    matches = (board for board in boards if who.id in board.scores and not board.decided)
    rivals = {each for board in matches for each in board.scores}
    inside = {each for other in condition.standing_in_view(state) for each in other.aboard}

    def mark(other: Combatant) -> str:
        if other.id in rivals and not other.hidden:
            return ""
        if condition.is_down(state, other):
            return "down"
        if are_allies(who, other, played):
            return "ally"
        return "hidden" if other.hidden else "aboard" if other.id in inside else ""

    others = (each for each in visibility.combatants(state, seat) if each.id != who.id)
    aims = (Aim(each.id, each.name, mark(each), each.id in rivals) for each in others)
    marks = ("", "aboard", "hidden", "ally", "down")
    return sorted(aims, key=lambda aim: (marks.index(aim.mark), not aim.rival))


def usual_target(aims: Sequence[Aim], last: int | None) -> Aim:
    """With none picked. It stays as it was for as long as it can, so that no tap goes astray."""
    fair = (aim for aim in aims if not aim.mark)
    return min(fair, key=lambda aim: (not aim.rival, aim.id != last), default=Aim())


def undoable(state: State, seat: Seat, recent: Sequence[Standing]) -> int:
    """The entry that a seat's Undo names, or 0.

    A player's is their own latest even if others follow it, as those may be secret.
    """
    if not (recent and may_undo(seat, state.rules)):
        return 0
    if seat.gm:
        return recent[-1].entry.undo_top
    standing = (each.entry for each in reversed(recent) if not each.undone)
    return next((e.number for e in standing if e.seat == seat.id and e.verb != "undo"), 0)


def settable(rehearsal: Rehearsal, subject: Json, keys: Iterable[str]) -> list[str]:
    """Those of a record's fields that a seat may set."""
    tries = {key: subject | {"field": key, "value": "none"} for key in keys}
    return [
        key
        for key, given in tries.items()
        if not isinstance(rehearsal.refusal("set", given), ForbiddenError)
    ]
