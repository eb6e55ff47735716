"""One line of the log: what was asked, what was rolled, what was said and what changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from rollkeeper.model.codec import Json

FORMAT = 3
"""Of entries, records and the file around them. migrations/ leads here from earlier ones."""

FURTHEST_BACK = 1000
"""How many entries an overruling reaches."""
NO_MOVES = ("title", "take")
"""Verbs that are no move in play: undo, redo and overrulings pass them by."""
UNDO, REDO, OVERRULE = REVISIONS = ("undo", "redo", "overrule")
"""The log's own verbs, whose entries have another entry for a target."""
LABEL = "label-"
"""With an outcome after it, a key of a line's data."""

Audience = tuple[int, ...]
"""The combatants whose players may know. The game master always may."""
EVERYONE: Audience = (0,)
"""No combatant has that id."""
Tone = Literal["good", "mixed", "bad", "plain"]
LineKind = Literal[
    "plain", "roll", "attack", "damage", "stakes", "prompt", "ruling", "reveal", "heading"
]


@dataclass(frozen=True)
class Line:
    """One sentence of narration. Whatever shows it goes by its kind, never by its words."""

    text: str
    kind: LineKind = "plain"
    """A prompt is for the table at that moment, and a heading marks the passing of time."""
    public: str | None = None
    """What players read in its place, if it holds a secret. Empty for nothing."""
    data: dict[str, str] = field(default_factory=dict)
    """Of a roll: the `verdict` that the text holds, or its `dice` and their `purpose` apart.

    One that tells `of` an outcome that is no word for people has each such outcome's LABEL.
    """
    audience: tuple[int, ...] | None = None
    """Set if it tells of sheets: these combatants' players read the text, and not `public`."""
    readers: Audience | None = None
    """Who may know of it at all, where that is not the entry's audience."""

    @property
    def is_secret(self) -> bool:
        """Whether it holds something that no player may read."""
        return self.public is not None and self.audience is None


@dataclass(frozen=True)
class Throw:
    purpose: str
    sides: int
    faces: tuple[int, ...]
    by_hand: bool
    roller: str = field(default="", compare=False)
    """The combatant whom it was thrown for, as they were named."""
    part: str = ""
    """Which of the action's several rolls it belongs to."""
    readers: Audience | None = field(default=None, compare=False)
    """As for a line."""


@dataclass(frozen=True)
class Change:
    """The fields of one record before and after. None is a record that does not exist."""

    kind: str
    id: int
    before: Json | None
    after: Json | None

    def reversed(self) -> "Change":
        return Change(self.kind, self.id, self.after, self.before)


@dataclass(frozen=True, kw_only=True)
class Entry:
    format: int = FORMAT
    """The log is never rewritten, so each entry says how it is to be read."""
    number: int
    time: str
    verb: str
    arguments: Json
    seat: str
    by: str
    request: str | None = None
    adventure: int
    lines: tuple[Line, ...]
    result: Json
    throws: tuple[Throw, ...] = ()
    changes: tuple[Change, ...] = ()
    revised: tuple["Entry", ...] = ()
    """Of an overruling: the roll, and each later entry that it alters, as they now stand."""
    taken_back: tuple[int, ...] = ()
    """Of an overruling: the later entries that followed from the old result, and go with it."""
    asker: str = ""
    """Of an overruling: the seat that made the roll."""
    recalled: dict[str, list[Any]] = field(default_factory=dict)
    """Of a revised entry: the choices that it keeps from its first playing."""
    tone: Tone = "plain"
    """Of the result's outcome."""
    secret: bool = False
    """Players get no throws, and `public_result` in place of the result."""
    public_result: Json = field(default_factory=dict)
    private_keys: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """Keys of the result that tell of sheets, each with the combatants whose players get it."""
    audience: tuple[int, ...] | None = None
    """If set, only these and whoever acted see anything, but lines with readers of their own."""
    target: int | None = None
    """The entry that this one undoes, redoes or overrules."""
    # Each entry carries the tops of both stacks, so that no step has to read the whole log.
    undo_top: int
    redo_top: int
    last_id: int

    @property
    def overrules(self) -> bool:
        return self.verb == OVERRULE

    @property
    def is_move(self) -> bool:
        """Whether undo can take it back."""
        return self.verb not in (UNDO, REDO, *NO_MOVES)

    @property
    def reveals(self) -> bool:
        return any(line.kind == "reveal" for line in self.lines)

    @property
    def may_withdraw(self) -> bool:
        """Whether earlier entries may be withdrawn by it, or come back."""
        note = any(c.kind == "note" and (c.before or self.target) for c in self.changes)
        return note or bool(self.target and self.reveals)

    def backwards(self) -> list[Change]:
        """The changes that take this entry back."""
        return [change.reversed() for change in reversed(self.changes)]


@dataclass(frozen=True)
class Standing:
    """An entry with what later entries did to it."""

    entry: Entry
    undone: bool = False
    overruled_by: int | None = None
    withdrawn: bool = False
    """Players read it no more: its note was removed or made secret, or its reveal was undone."""
    taken_back: bool = False
    """It followed from a result that has since been overruled."""
    revisions: Sequence[tuple[Entry, Entry]] = ()
    """Each overruling of it or of an earlier roll that altered it, and it as that left it."""

    @property
    def revised(self) -> Entry | None:
        return self.revisions[-1][1] if self.revisions else None
