"""An entry of the log as one seat may read it. It is built up from what is allowed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile, pairwise

from rollkeeper.model.codec import Json
from rollkeeper.model.entry import EVERYONE, LABEL, Audience, Entry, Line, LineKind, Standing, Throw
from rollkeeper.model.pictures import Headline, Tone
from rollkeeper.model.views import View, key
from rollkeeper.seats.visibility import GAME_MASTER, ONLOOKER, Seat


@dataclass(kw_only=True)
class ThrowView(View):
    """Some dice that were thrown together."""

    purpose: str = key("What they were for.")
    sides: int = key("Of each die.")
    faces: list[int] = key("What they showed.")
    by_hand: bool = key("The faces were given.")


@dataclass(kw_only=True)
class EntryView(View):
    """An entry of the log."""

    entry: int = key("Its number.")
    time: str = key("In ISO 8601.")
    adventure: int = key("The adventure's number, or 0 before the first.")
    verb: str = key("Its command.")
    by: str = key("Who gave the command.")
    text: str = key("The lines as one text.")
    lines: list[str] = key("What it tells.")
    result: Json = key("The keys that its command answered with.")
    throws: list[ThrowView] = key("Its dice.")
    by_hand: bool = key("Any face was given.")
    secret: bool = key("Not every player reads all of it.")
    cover: list[str] | None = key("For the game master: what the players read in its place.")
    target: int | None = key("The entry that it undoes, redoes or overrules.")
    undone: bool = key("It has been undone.")
    overruled: bool = key("It has been overruled, or taken back with a roll that was.")
    told: list[Line]
    """Its lines, each with the words that this seat reads."""
    tone: Tone
    has_attack: bool
    revised: "EntryView | None" = None
    """Its new version, if an overruling altered it."""

    def label(self, outcome: str) -> str:
        """What to call an outcome that it has, or might have had."""
        labels = (line.data.get(LABEL + outcome) for line in self.told)
        return next(filter(None, labels), outcome.capitalize())

    @property
    def badges(self) -> list[tuple[str, Tone]]:
        """What came of it, in a word or two each."""
        tones: dict[str, Tone] = {}
        if isinstance(outcome := self.result.get("outcome"), str):
            tones[outcome] = self.tone
        for line in self.told:
            if "of" in line.data:
                tones.setdefault(line.data["of"], "plain")
        # A volley's outcome is only its first attack's.
        shots = [b.data.get("verdict") for a, b in pairwise(self.told) if a.kind == "attack"]
        for verdict in filter(None, shots if shots[:1] == [outcome] else ()):
            tones.setdefault(verdict, "plain")
        return [(self.label(each), tone) for each, tone in tones.items()]


def _reads(seat: Seat, audience: Audience | None) -> bool:
    return seat.gm or audience == EVERYONE or not seat.plays.isdisjoint(audience or ())


def _knows_of(seat: Seat, entry: Entry, readers: Audience | None = None) -> bool:
    """Whether the seat may know of the entry, or with `readers`, of one line or throw."""
    if readers is not None:
        return _reads(seat, readers)
    asker = entry.asker or entry.seat
    return (
        entry.audience is None or asker in (seat.id, *seat.former) or _reads(seat, entry.audience)
    )


def _reads_whole(seat: Seat, line: Line) -> bool:
    return line.public is None or _reads(seat, line.audience)


def _public_form(line: Line) -> Line:
    headline = None if line.headline and line.headline.secret else line.headline
    return Line(line.public or "", line.kind, readers=line.readers, headline=headline)


def lines_for(seat: Seat, entry: Entry) -> list[Line]:
    lines = (
        line if _reads_whole(seat, line) else _public_form(line)
        for line in entry.lines
        if _knows_of(seat, entry, line.readers)
    )
    return [line for line in lines if line.text]


def witnessed(seat: Seat, entry: Entry) -> bool:
    """Whether the seat saw the action, and not only a public clock that it moved."""
    lines = lines_for(seat, entry)
    return any(line.kind != "clock" or len(lines) == len(entry.lines) for line in lines)


def audience_of(entry: Entry, line: Line) -> Audience:
    readers = entry.audience if line.readers is None else line.readers
    return EVERYONE if readers is None else readers


def retold(entry: Entry, line: Line) -> Line:
    """Copy a line for use in another entry, keeping its original audience."""
    return replace(line, readers=entry.audience) if line.readers is None else line


def _is_a_preamble(line: Line) -> bool:
    """Such as whose turn it is, or the die that picks a foe's target."""
    folded = line.headline == Headline() and "answers" not in line.data
    return (folded and line.kind in ("heading", "plain")) or "preamble" in line.data


def cited(lead: str, entry: Entry, kind: LineKind = "plain") -> Iterator[Line]:
    """Quote an entry's first line for each of its audiences, visible only to that audience."""
    parts: dict[Audience | None, list[Line]] = {}
    for line in entry.lines:
        parts.setdefault(line.readers, []).append(line)
    for readers, lines in parts.items():
        first, *rest = [*dropwhile(_is_a_preamble, lines)] or lines
        in_public = (each.text if each.public is None else each.public for each in (first, *rest))
        opening = next(filter(None, in_public), "")
        public = None if opening == first.text else opening and f"{lead} {opening}"
        yield Line(f"{lead} {first.text}", kind, public, audience=first.audience, readers=readers)


def _result_for(seat: Seat, entry: Entry) -> Json:
    if not _knows_of(seat, entry):
        return {}
    if entry.secret and not seat.gm:
        return entry.public_result
    private = entry.private_keys
    return {k: v for k, v in entry.result.items() if k not in private or _reads(seat, private[k])}


def throws_for(seat: Seat, entry: Entry) -> tuple[Throw, ...]:
    rolls = (n for n in entry.lines if n.kind == "roll" and _knows_of(seat, entry, n.readers))
    sees = seat.gm or (not entry.secret and all(_reads_whole(seat, line) for line in rolls))
    return tuple(t for t in entry.throws if _knows_of(seat, entry, t.readers)) if sees else ()


def _credit(seat: Seat, entry: Entry) -> tuple[str, str]:
    """Its author and verb. Where a secret roll moves a public clock, both are secrets too."""
    if _knows_of(seat, entry):
        return entry.by, entry.verb
    return GAME_MASTER.name, entry.verb if entry.target or witnessed(seat, entry) else "tick"


def entry_view(seat: Seat, standing: Standing) -> EntryView | None:
    """A log entry as the seat may read it, or None if they may not know of it."""
    entry = standing.entry
    told = lines_for(seat, entry)
    if not told or (standing.withdrawn and not seat.gm):
        return None
    lines, throws = [line.text for line in told], throws_for(seat, entry)
    own_lines = any(line.public == "" and line.audience == () for line in entry.lines)
    secret = seat.gm and (entry.secret or own_lines)
    secret = secret or any(audience_of(entry, n) != EVERYONE for n in told)
    public = [line.text for line in lines_for(ONLOOKER, entry)] if secret and seat.gm else []
    result, (by, verb) = _result_for(seat, entry), _credit(seat, entry)
    attacks = (line for line in entry.lines if line.kind == "attack")
    view = EntryView(
        entry=entry.number, time=entry.time, adventure=entry.adventure, verb=verb,
        by=by, text=" ".join(lines), lines=lines, result=result, target=entry.target,
        throws=[
            ThrowView(purpose=t.purpose, sides=t.sides, faces=list(t.faces), by_hand=t.by_hand)
            for t in throws
        ],
        by_hand=any(throw.by_hand for throw in throws), secret=secret, cover=public or None,
        undone=standing.undone, overruled=standing.taken_back or standing.overruled_by is not None,
        told=told, tone=entry.tone if "outcome" in result else "plain",
        has_attack=any(_knows_of(seat, entry, line.readers) for line in attacks),
    )  # fmt: skip
    stands = standing.revisions and not (standing.undone or view.overruled)
    view.revised = revised_view(seat, standing) if stands else None
    # If the seat may read none of how it now goes, it is still told that the old words are void.
    view.overruled |= bool(stands) and view.revised is None
    return view


def revised_view(seat: Seat, standing: Standing) -> EntryView | None:
    """The entry as revised by the latest overruling that the seat knows of."""
    known = (v for ruling, v in reversed(standing.revisions) if entry_view(seat, Standing(ruling)))
    return entry_view(seat, replace(standing, entry=next(known, standing.entry), revisions=()))


def secrecy_mark(view: EntryView) -> str:
    """The tag for an entry that players cannot read in full, or else ""."""
    return "partly secret" if view.cover else "secret" if view.secret else ""


def entry_marks(view: EntryView) -> list[str]:
    marks = {"undone": view.undone, "overruled": view.overruled, "by hand": view.by_hand}
    marks["revised"] = bool(view.revised and view.revised.lines != view.lines)
    return list(filter(None, [*filter(marks.get, marks), secrecy_mark(view)]))
