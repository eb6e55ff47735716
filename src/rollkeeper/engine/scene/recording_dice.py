"""The dice of one action: faces given by hand, faces from an overruled roll, and fresh ones."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rollkeeper import patterns
from rollkeeper.dice import Dice, GivenDice
from rollkeeper.engine.actions.fields import whole
from rollkeeper.errors import IllegalError, NeedsDiceError, UnreadableError
from rollkeeper.model.entry import Throw

ASK = "ask"
_HAND = patterns.late(r"([0-9]{1,4})d([0-9]{1,9})")


def read_faces(typed: str) -> tuple[list[int], dict[int, int], bool]:
    """Parse typed faces. A word such as 2d6 says which dice the faces after it were rolled on.

    Also returns those dice's sides, by place, and whether the program is to roll the rest.
    """
    words = typed.strip().replace("…", "...").casefold()
    rest = words.endswith("...")
    faces, sizes = list[int](), dict[int, int]()
    end = sides = 0
    for word in re.findall(r"[^\s,;]+", words.removesuffix("...").removeprefix(ASK)):
        if hand := _HAND.fullmatch(word):
            end, sides = len(faces) + int(hand[1]), int(hand[2])
            continue
        # Percentile dice show 100 as 00.
        face = 100 if word == "00" else whole(word)
        if face is None:
            raise UnreadableError(
                f'"{word[:20]}" is not a face: give whole numbers such as 17,3, with ... only last.'
            )
        if len(faces) < end:
            sizes[len(faces)] = sides
        faces.append(face)
    if end and not (faces or rest):
        raise UnreadableError("Give the faces that the dice showed, such as 17,3.")
    return faces, sizes, rest


def with_hand(accepted: str, asked: NeedsDiceError, typed: str) -> str:
    """The faces so far, and then those that were typed for the dice that were asked for."""
    return f"{accepted},{asked.count}d{asked.sides},{typed}"


class _TypedDice(GivenDice):
    """Refuses a face that was rolled on another die, as when a wound lands between two prompts."""

    def __init__(self, faces: list[int], sizes: dict[int, int], rest: Dice | None) -> None:
        super().__init__(faces, rest)
        self._sizes = sizes

    def roll(self, count: int, sides: int, purpose: str) -> Sequence[int]:
        if any(self._sizes.get(n, sides) != sides for n in range(self.used, self.used + count)):
            raise IllegalError(
                f"Play has moved on, and the roll now takes {count}d{sides} for {purpose}: make "
                "it again.",
                field="anyway",
            )
        return super().roll(count, sides, purpose)


class RecordingDice:
    """A dice source that records each throw.

    Given faces always come before rolled ones, so the program has rolled nothing at the moment
    it asks for more, and cancelling then cannot be a free reroll.
    """

    def __init__(self, random: Dice, typed: str | None = None) -> None:
        faces, sizes, rest = ([], {}, True) if typed is None else read_faces(typed)
        self._faces, self._random = faces, random
        then = random if rest else None
        self._given = _TypedDice(faces, sizes, then) if sizes else GivenDice(faces, then)
        self._kept: list[Throw] = []
        self._later = False
        self.throws: list[Throw] = []
        self.fresh = False
        """Whether any face was new, and not reused through `keep`."""
        self.roller = ""
        """The name of the combatant who is rolling."""
        self.part = ""
        """Which of the action's several rolls is being made."""
        self._parts: dict[str, int] = {}
        self.rollers: dict[str, str] = {}
        """Overrides `roller` for dice with these purposes, such as a dodge."""
        self.unasked = ""
        """The purpose of dice whose size is a secret. From those on, nothing is asked for."""

    def name_part(self, name: str) -> str:
        """A unique name for a roll nested in the current part."""
        if not name:
            return self.part
        name = f"{self.part}, {name}" if self.part else name
        self._parts[name] = times = self._parts.get(name, 0) + 1
        return name if times == 1 else f"{name} ({times})"

    def keep(self, throws: Iterable[Throw]) -> None:
        """Reuse these throws wherever the same dice are asked for again."""
        self._kept += throws

    def resume(self, throws: Iterable[Throw]) -> None:
        """Reuse an earlier action's `unused` throws, unless faces were given for this one."""
        if not self._faces:
            self.keep(replace(throw, part=throw.part or self.part) for throw in throws)

    @property
    def unused(self) -> tuple[Throw, ...]:
        """The kept throws that have had no use. Those of the latest roll name no part."""
        latest = {throw.part for throw in self.throws[-1:] or self._kept[:1]}
        return tuple(replace(t, part="") if t.part in latest else t for t in self._kept)

    def beside(self, first: "RecordingDice") -> "RecordingDice":
        """Dice for replaying a later action after an overruling. New faces come from this source.

        The faces of `first` are reused if they fit, even where a wound has changed the die's size.
        """
        dice = RecordingDice(self._given)
        dice.keep([*first.throws, *first._kept])
        dice._later = True
        return dice

    def stop_asking(self, *, keep_given: bool = False) -> None:
        """From here on, roll the dice. Refusing a given face for one might tell a secret."""
        self._faces = self._faces[self._given.used :] if keep_given else []
        self._given = GivenDice(self._faces, self._random)

    def roll(self, count: int, sides: int, purpose: str) -> Sequence[int]:
        faces: tuple[int, ...] = ()
        for throw in list(self._kept):
            fits = len(faces) + len(throw.faces) <= count
            # A throw from format 1 names no part.
            ours = throw.part == self.part or not (throw.part or self._later)
            alike = throw.sides == sides or (self._later and max(throw.faces) <= sides)
            if fits and ours and alike and throw.purpose == purpose:
                self._kept.remove(throw)
                self.throws.append(replace(throw, sides=sides, part=self.part))
                faces += throw.faces
        if purpose == self.unasked:
            # Refusing a face that is too high would name the die.
            highest = max(self._faces[self._given.used :][:count], default=0)
            self.stop_asking(keep_given=highest <= sides)
        before = self._given.used
        fresh = tuple(self._given.roll(count - len(faces), sides, purpose))
        by_hand, self.fresh = self._given.used - before, self.fresh or bool(fresh)
        for part, given in ((fresh[:by_hand], True), (fresh[by_hand:], False)):
            if part:
                roller = self.rollers.get(purpose, self.roller)
                self.throws.append(Throw(purpose, sides, part, given, roller, self.part))
        return faces + fresh

    def finish(self) -> None:
        self._given.finish()
