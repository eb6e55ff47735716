"""How each call for a roll has been answered so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from rollkeeper.engine.actions.catalog import meaning_of
from rollkeeper.model.codec import Json
from rollkeeper.model.entry import LABEL, Change, Entry, Line, Standing
from rollkeeper.model.pictures import Tone
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.waiting import Call
from rollkeeper.seats.visibility import Seat


class Answering(TypedDict, total=False):
    call: str
    outcome: str


def answering(call: int | None, outcome: str = "") -> Answering:
    """Data for a line that tells how a call was answered. The latest such line counts."""
    return {} if call is None else {"call": str(call), "outcome": outcome}


@dataclass
class RollCall:
    """The calls that one action made for the same stakes."""

    key: str
    roll: str
    stakes: str
    waiting: list[int] = field(default_factory=list)
    answers: dict[int, tuple[str, str, Tone]] = field(default_factory=dict)
    """For each call, who answered and with what outcome."""
    verdict: str = ""
    """What the answers come to together, such as who wins."""


def _made(entry: Entry) -> list[list[Call]]:
    """Its calls, grouped by their stakes."""
    found: dict[str, list[Call]] = {}
    for change in entry.changes:
        if change.kind == Call.saved_as and change.after and not (change.before or entry.target):
            terms = {key: change.after[key] for key in ("character", "roll", "stakes")}
            found.setdefault(terms["stakes"], []).append(Call(id=change.id, **terms))
    return list(found.values())


def told_of_calls(
    lines: Iterable[Line], changes: Iterable[Change], result: Json
) -> list[dict[str, str]]:
    """Where no line names a call, one that the action closed was answered by its outcome."""
    closed = (c.id for c in changes if c.kind == Call.saved_as and c.after is None)
    outcome = result.get("outcome", "")
    named = [line.data for line in lines if "call" in line.data]
    return named or [{"call": str(key), "outcome": outcome} for key in closed if outcome]


def _told_of_calls(entry: Entry) -> list[dict[str, str]]:
    return told_of_calls(entry.lines, entry.changes, entry.result)


def _gather(state: State, calls: Sequence[Call], later: Sequence[Entry]) -> RollCall:
    rolls = " and ".join(dict.fromkeys(call.title for call in calls))
    found = RollCall(f"calls.{calls[0].id}", rolls, calls[0].stakes)
    found.waiting = [call.id for call in calls if state.maybe(Call, call.id)]
    rollers = {call.id: call.character for call in calls}
    # A call may be handed on, as with a vehicle's controls.
    for change in (each for entry in later for each in entry.changes if each.id in rollers):
        rollers[change.id] = (change.after or {}).get("character", rollers[change.id])
    called = {key: state.maybe(Combatant, who) for key, who in rollers.items()}
    for data in (each for entry in later for each in _told_of_calls(entry)):
        key = int(data["call"])
        if (who := called.get(key)) and key not in found.waiting:
            found.verdict = data[LABEL + data["of"]] if "of" in data else found.verdict
            if outcome := data["outcome"]:
                found.answers[key] = who.name, outcome, state.game.outcomes.get(outcome, "plain")
    return found


def roll_calls(state: State, seat: Seat, recent: Sequence[Standing]) -> list[RollCall]:
    """Only the game master gets these summaries.

    One ends when nobody is waited for, and play has moved on or another call is made.
    """
    if not seat.gm:
        return []
    struck = {e.entry.number for e in recent if e.undone or e.overruled_by or e.taken_back}
    standing = [each.revised or each.entry for each in recent if each.entry.number not in struck]
    found = []
    for place, calls in ((n, each) for n, entry in enumerate(standing) for each in _made(entry)):
        later = standing[place + 1 :]
        each = _gather(state, calls, later)
        answered = (n for n, e in enumerate(later) if _answers(e, each))
        since = later[max(answered, default=0) :]
        moved_on = any(meaning_of(e.verb, state.game).passes_time or _made(e) for e in since)
        if each.waiting or (each.answers and not moved_on):
            found.append(each)
    # Those made too long ago for their entry to be at hand.
    listed = {key for each in found for key in each.waiting}
    older: dict[tuple[str, str], list[Call]] = {}
    for call in state.all(Call):
        if call.id not in listed:
            older.setdefault((call.roll, call.stakes), []).append(call)
    return [*(_gather(state, calls, standing) for calls in older.values()), *found]


def _answers(entry: Entry, roll_call: RollCall) -> bool:
    return any(int(data["call"]) in roll_call.answers for data in _told_of_calls(entry))
