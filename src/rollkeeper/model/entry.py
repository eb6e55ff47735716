"""One line of the log: what was asked, what was rolled, what was said and what changed."""

from collections.abc import Sequence
from dataclasses import field
from typing import Any, Literal

from rollkeeper.frozen import frozen, frozen_kw
from rollkeeper.model.codec import Json
from rollkeeper.model.pictures import Headline, Picture, Tone

FORMAT = 3
"""The saved format's version. storage/migrations/ upgrades earlier ones."""

FURTHEST_BACK = 1000
"""How many entries an overruling reaches."""
NO_MOVES = ("title", "take")
"""Verbs that undo, redo and overrulings skip."""
UNDO, REDO, OVERRULE = REVISIONS = ("undo", "redo", "overrule")
"""Verbs whose entries target another entry."""
LABEL = "label-"
"""In a line's data, the key LABEL + outcome holds that outcome's display name."""

Audience = tuple[int, ...]
"""The combatants whose players may know. The game master always may."""
EVERYONE: Audience = (0,)
"""A sentinel: no combatant has id 0."""
LineKind = Literal[
    "plain", "roll", "attack", "damage", "stakes", "prompt", "ruling", "reveal", "heading",
    "speech", "emote", "description", "card", "clock",
]  # fmt: skip
TALK = ("speech", "emote")


@frozen
class Line:
    """One sentence of narration. Front ends style it by its kind, and never parse its words."""

    text: str
    kind: LineKind = "plain"
    """A prompt is for the table at that moment, and a heading marks the passing of time."""
    public: str | None = None
    """What players read in its place, if it holds a secret. Empty for nothing."""
    data: dict[str, str] = field(default_factory=dict)
    """For a roll: the `verdict` words within the text, or its `dice` and `purpose`.

    `of` names an outcome that is unfit to show. The LABEL keys then give display names.
    """
    audience: tuple[int, ...] | None = None
    """For a line about sheets: these combatants' players read `text`, and others `public`."""
    readers: Audience | None = None
    """Who may know that the line exists. Overrides the entry's audience."""
    headline: Headline | None = None
    picture: Picture | None = None
    """Only those who read the line whole get it."""

    @property
    def is_secret(self) -> bool:
        """Whether it holds something that no player may read."""
        return self.public is not None and self.audience is None


@frozen
class Throw:
    purpose: str
    sides: int
    faces: tuple[int, ...]
    by_hand: bool
    roller: str = field(default="", compare=False)
    """The roller's name at the time."""
    part: str = ""
    """Which of the action's several rolls it belongs to."""
    readers: Audience | None = field(default=None, compare=False)
    """As Line.readers."""


@frozen
class Change:
    """The fields of one record before and after. None is a record that does not exist."""

    kind: str
    id: int
    before: Json | None
    after: Json | None

    def reversed(self) -> "Change":
        return Change(self.kind, self.id, self.after, self.before)


@frozen_kw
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
    """For an overruling: the new versions of the roll and of each later entry that it alters."""
    taken_back: tuple[int, ...] = ()
    """For an overruling: the later entries that it cancels, as they needed the old result."""
    asker: str = ""
    """For an overruling: the seat that made the roll."""
    recalled: dict[str, list[Any]] = field(default_factory=dict)
    """The values that Scene.settle gave, and in a revised entry those of Scene.recall too."""
    tone: Tone = "plain"
    """How the result's outcome went for the party."""
    secret: bool = False
    """Players get no throws, and `public_result` in place of the result."""
    public_result: Json = field(default_factory=dict)
    private_keys: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """Keys of the result that tell of sheets, each with the combatants whose players get it."""
    audience: tuple[int, ...] | None = None
    """If set, only these and whoever acted see the entry. A line's own `readers` override it."""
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
    def is_talk(self) -> bool:
        """Words alone, which change nothing and so stand in the way of no undo."""
        spoken = any(line.kind in TALK for line in self.lines[:1])
        return spoken and not (self.throws or self.changes or self.target)

    @property
    def reveals(self) -> bool:
        """Whether undoing it takes its words back from the players."""
        return self.is_talk or any(line.kind == "reveal" for line in self.lines)

    @property
    def may_withdraw(self) -> bool:
        """Whether it may hide earlier entries from players, or restore them. See Standing."""
        note = any(c.kind == "note" and (c.before or self.target) for c in self.changes)
        return note or bool(self.target and self.reveals)

    def backwards(self) -> list[Change]:
        """The changes that take this entry back."""
        return [change.reversed() for change in reversed(self.changes)]


@frozen
class Standing:
    """An entry with what later entries did to it."""

    entry: Entry
    undone: bool = False
    overruled_by: int | None = None
    withdrawn: bool = False
    """Hidden from players: its note was changed or made secret, or its words were undone."""
    taken_back: bool = False
    """It followed from a result that has since been overruled."""
    revisions: Sequence[tuple[Entry, Entry]] = ()
    """An (overruling, new version) pair for each overruling that altered it, oldest first."""

    @property
    def revised(self) -> Entry | None:
        return self.revisions[-1][1] if self.revisions else None
