"""One entry's view, retold for someone who reads it after the game."""

from collections.abc import Sequence

from rollkeeper.engine.actions.action import Action
from rollkeeper.model.entry import TALK, Line
from rollkeeper.seats.entry_views import EntryView, ThrowView, secrecy_mark
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.story.passages import Aside, Event, Passage, Speech, ThrownDice
from rollkeeper.text import counted, one_line, sentence

UNTOLD = ("prompt", "heading", "stakes", "ruling", "description")
"""Kinds of line that were for the table, or that the journal shows in its own way."""
_MOST_FACES, _MOST_THROWS = 20, 20


def marks_of(view: EntryView) -> list[str]:
    by = [] if view.by == GAME_MASTER.name else [view.by]
    return [*by, secrecy_mark(view)] if view.secret else by


def _dice(throws: Sequence[ThrowView], *, bare: bool) -> tuple[ThrownDice, ...]:
    return tuple(
        ThrownDice(
            f"{len(throw.faces) if len(throw.faces) > 1 else ''}d{throw.sides}",
            "" if bare else one_line(throw.purpose),
            tuple(throw.faces[:_MOST_FACES]),
            max(0, len(throw.faces) - _MOST_FACES),
        )
        for throw in throws[:_MOST_THROWS]
    )


def _stakes(lines: Sequence[Line]) -> str:
    """What the roll was for."""
    for line in lines:
        if line.kind == "stakes":
            return one_line(line.text)
        if "purpose" in line.data:
            return sentence(f"Rolled for: {one_line(line.data['purpose'])}")
    return ""


def _overruling(view: EntryView, first: EntryView) -> str:
    for key in ("outcome", "total", "severity", "damage"):
        if (was := first.result.get(key)) not in (None, view.result.get(key)):
            return f"overruled: the {key} was {was}"
    return "overruled"


def _speech(view: EntryView, line: Line, marks: list[str]) -> Speech:
    speaker, words = line.data["speaker"], line.data["words"]
    marks += [f"whispered to {line.data['to']}"] if "to" in line.data else []
    marks += ["by hand"] if view.by_hand else []
    if line.kind == "emote":
        speaker, words = "", line.data["deed"]
    return Speech("" if speaker == GAME_MASTER.name else speaker, words, tuple(marks))


def retell(view: EntryView, first: EntryView, kind: type[Action]) -> Passage | None:
    """`first` is the entry as it was first played, and `view` what stands after any overruling."""
    result = view.result
    # A removal can settle a hit that waits, or begin a round in which wounds bleed.
    eventful = any(line.kind in ("roll", "damage") for line in view.told)
    untold = kind.journal == "untold" and not eventful
    if untold or result.get("field") in ("notes", "player-notes"):
        return None
    if spoken := next((line for line in view.told if line.kind in TALK), None):
        return _speech(view, spoken, [_overruling(view, first)] if first.overruled else [])
    if any(line.kind == "reveal" for line in view.told):
        return Event("", one_line(view.text), "plain", (), ())
    marks, stakes = marks_of(first), _stakes(view.told)
    if first.overruled:
        marks.append(_overruling(view, first))
    told = (line.data.get("dice", line.text) for line in view.told if line.kind not in UNTOLD)
    text = " ".join(sentence(one_line(words)) for words in told)
    if not text:
        return None
    throws, outcome = view.throws, result.get("outcome")
    described = " ".join(line.text for line in view.told if line.kind == "description")
    if not (throws or outcome or stakes or described or kind.journal == "event"):
        return Aside(f"{text} ({secrecy_mark(view).capitalize()}.)" if view.secret else text)
    if len(throws) > _MOST_THROWS:
        marks.append(counted(len(throws) - _MOST_THROWS, "more throw"))
    if view.by_hand:
        marks.append("by hand" if all(throw.by_hand for throw in throws) else "partly by hand")
    return Event(
        stakes,
        text,
        view.tone,
        _dice(throws, bare="reading" in result),
        tuple(map(one_line, marks)),
        described,
    )
