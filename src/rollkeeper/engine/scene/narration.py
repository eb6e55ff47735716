"""Narrating an action, and who may read each part."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from rollkeeper.engine.scene.answer import Answer, Block
from rollkeeper.engine.scene.drawing import for_the_party
from rollkeeper.engine.scene.modes import Mode
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.model.codec import Json
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import EVERYONE, Audience, Entry, Line, LineKind
from rollkeeper.model.pictures import Headline, Picture
from rollkeeper.model.records import Combatant, Secrecy
from rollkeeper.model.sides import side_of
from rollkeeper.seats import knowledge, visibility

_MOMENTS = {"critical": "critical", "fumble": "fumble"}
"""The outcomes that get a moment on the page in any game."""


@dataclass
class Narration:
    """The narration of one action, and the part of it that players may read."""

    lines: list[Line] = field(default_factory=list)
    latest: int = 0
    """The index of the line last said. Remarks may follow it."""
    waiting: list[Line] = field(default_factory=list)
    """Remarks that are to follow the opening line."""
    result: Json = field(default_factory=dict)
    public_result: Json = field(default_factory=dict)
    """The keys that players get even when a secret is in play."""
    private_keys: dict[str, tuple[int, ...]] = field(default_factory=dict)
    pinned: Json = field(default_factory=dict)
    """Arguments that were left to a default, so that an overruling replays the same thing."""
    settled: dict[str, list[Any]] = field(default_factory=dict)
    """The values that `Scene.settle` has given, by key."""
    blocks: list[Block] = field(default_factory=list)
    document: str | None = None
    secret: bool = False
    """From here on, lines are for the game master only, unless they have a public text."""
    secrecy: Secrecy = "open"
    audience: Audience | None = None
    parted: bool = False
    """Some part has an audience of its own."""
    secret_sides: dict[str | int, bool] = field(default_factory=dict)
    """Whether each side's numbers are secret. Working that out reads the whole roster."""
    met_unknowns: bool = False
    """The odds involve someone whose numbers the seat does not know."""
    target: int | None = None
    revised: tuple[Entry, ...] = ()
    taken_back: tuple[int, ...] = ()
    asker: str = ""
    healed: bool = False
    """Someone was healed. A simulation cannot cache that, as healing stops at full health."""


class Narrator:
    """The narration methods of a Scene. CONTRIBUTING.md says which call suits which readers."""

    state: Draft
    seat: visibility.Seat
    dice: RecordingDice
    narration: Narration
    mode: Mode

    def keep_secret(self) -> None:
        self.narration.secret = True

    def limit_audience(self, secrecy: Secrecy, *insiders: Combatant) -> None:
        """Keep this action from all players, or all but the insiders'."""
        if secrecy == "open" or self.narration.secrecy == "blind":
            return
        self.narration.secrecy = secrecy
        if secrecy == "blind" and not self.seat.gm:
            # A player who threw the die would know the result.
            self.dice.stop_asking()
        self.narration.audience = (*(self.narration.audience or ()), *visibility.keepers(*insiders))

    @contextmanager
    def own_audience(self) -> Iterator[None]:
        """Confine any limit_audience to this block, such as one roll of a group's."""
        told, throws = self.narration, self.dice.throws
        outer, said, thrown = (told.secrecy, told.audience), len(told.lines), len(throws)
        yield
        if (readers := () if told.secrecy == "blind" else told.audience) is not None:
            self.address(said, readers)
            throws[thrown:] = (replace(each, readers=readers) for each in throws[thrown:])
            told.parted = True
        told.secrecy, told.audience = outer

    @contextmanager
    def told_to(self, secrecy: Secrecy, *insiders: Combatant) -> Iterator[None]:
        """What is said in here has this audience, even if the action's own is narrower."""
        said = len(self.narration.lines)
        yield
        if self.narration.secrecy != "open":
            self.address(said, EVERYONE if secrecy == "open" else visibility.keepers(*insiders))

    @contextmanager
    def unnoticed(self) -> Iterator[None]:
        """Keep the secrets of this block so that players cannot tell that there were any."""
        told, throws = self.narration, self.dice.throws
        secret, result, said, thrown = told.secret, dict(told.result), len(told.lines), len(throws)
        yield
        told.lines[said:] = (
            replace(line, audience=()) if line.is_secret else line for line in told.lines[said:]
        )
        throws[thrown:] = (replace(each, readers=()) for each in throws[thrown:])
        told.private_keys |= {k: () for k, v in told.result.items() if result.get(k) != v}
        told.secret = secret

    def address(self, first: int, readers: Audience) -> None:
        """Set the readers of the lines from index `first` on, unless they already have some."""
        lines = self.narration.lines
        lines[first:] = (
            replace(line, readers=readers) if line.readers is None else line
            for line in lines[first:]
        )

    def say(
        self,
        text: str,
        kind: LineKind = "plain",
        *,
        about: Combatant | None = None,
        public: str | None = None,
        **data: str,
    ) -> None:
        """Narrate. A line `about` one combatant names no other, and is as secret as they are.

        `public` is what players read in place of a line that holds a secret.
        """
        if self.mode.simulated:
            return
        if public is None and (about.hidden if about else self.narration.secret):
            public = ""
        self._narrate(Line(text, kind, None if public == text else public, data))

    def headline(
        self, text: str = "", who: Combatant | None = None, outcome: str = "", **more: Any
    ) -> None:
        """Have the page lead with these words for the line just said, and fold that line away.

        The outcome is that of `who`'s roll. `more` are a Headline's other fields.
        """
        if not self.mode.simulated:
            tone = more.pop("tone", None) or self.state.game.outcomes.get(outcome, "plain")
            usual: Json = {"secret": self.narration.secret, "moment": _MOMENTS.get(outcome, "")}
            tone = for_the_party(self.state, who, tone)
            self._amend(headline=Headline(text, tone, **usual | more))

    def draw(self, picture: Callable[[], Picture]) -> None:
        """Add a picture to the line just said, unless an overruling has made it untrue."""
        if not (self.mode.simulated or self.mode.overruled):
            self._amend(picture=picture())

    def _amend(self, **fields: Any) -> None:
        lines, place = self.narration.lines, self.narration.latest
        lines[place] = replace(lines[place], **fields)

    def say_privately(
        self,
        text: str,
        *owners: Combatant | None,
        public: str = "",
        kind: LineKind = "plain",
        **data: str,
    ) -> None:
        """Narrate from the owners' sheets, for their players and the game master.

        Other players read `public`, and get no dice if the kind is "roll". The line names no one
        but the owners. None is the party, whose things are open to all.
        """
        if self.mode.simulated:
            return
        if any(who and who.hidden for who in owners):
            self._narrate(Line(text, kind, "", data))
        elif None in owners or public == text:
            self._narrate(Line(text, kind, None, data))
        else:
            self._narrate(Line(text, kind, public, data, visibility.keepers(*owners)))

    def has_secret_numbers(self, who: Combatant) -> bool:
        if self.mode.simulated:
            return False
        sides, side = self.narration.secret_sides, side_of(who)
        if side not in sides:
            sides[side] = knowledge.has_secret_numbers(self.state, who)
        return sides[side]

    def say_numbers(
        self, text: str, *whose: Combatant, public: str = "", kind: LineKind = "plain"
    ) -> None:
        """Narrate numbers that are open within the party. Of a foe, players read `public`."""
        if self.has_secret_numbers(whose[0]):
            self.say_privately(text, *whose, public=public, kind=kind)
        else:
            self.say(text, kind, about=whose[0])

    def use_numbers(self, who: Combatant, **fields: int) -> bool:
        """Note that a roll shows these fields. After an open roll, players' odds may use them.

        Returns False if the roll is secret and its player must not learn them.
        """
        told, shown = self.narration, self.state.now(who).shown
        if not self.has_secret_numbers(who) or shown | fields == shown:
            return True
        if told.secrecy == "open" and not (told.secret or who.hidden):
            self.state.update(who, shown=shown | fields)
        return told.secrecy == "open"

    def _narrate(self, line: Line) -> None:
        self.narration.latest = len(self.narration.lines)
        self.narration.lines += [line, *self.narration.waiting]
        self.narration.waiting = []

    def remark(self, line: str, *, about: Combatant) -> None:
        """Narrate a circumstance. It never comes first, since undo quotes the opening line."""
        if not self.mode.simulated:
            self._follow(Line(line, public="" if about.hidden else None))

    def tell_referee(self, text: str, **data: str) -> None:
        """Remark to the game master alone. Players cannot tell that anything was left out."""
        self._follow(Line(text, "prompt", "", data, ()))

    def _follow(self, line: Line) -> None:
        (self.narration.lines or self.narration.waiting).append(line)

    def report(self, **result: Any) -> None:
        """Set keys of the JSON answer. The first value wins, so a later roll cannot change it."""
        told = self.narration
        told.result = told.result | result | told.result

    def report_openly(self, **result: Any) -> None:
        """Report keys that give no secret away."""
        self.report(**result)
        self.narration.public_result = {**result, **self.narration.public_result}

    def report_privately(self, *owners: Combatant | None, **result: Any) -> None:
        """Report keys from the owners' sheets. With no owner, only the game master gets them."""
        if None not in owners:
            fresh = [key for key in result if key not in self.narration.result]
            audience = visibility.keepers(*owners)
            self.narration.private_keys |= dict.fromkeys(fresh, audience)
        self.report(**result)

    def report_numbers(self, who: Combatant, **result: Any) -> None:
        """Report keys that are public for a party member, and private for anyone else."""
        self.report_privately(who if self.has_secret_numbers(who) else None, **result)

    def show(self, *blocks: Block) -> None:
        self.narration.blocks += blocks

    def tell(self, answer: Answer) -> None:
        for line in answer.lines:
            self.say(line)
        self.report(**answer.result)
        self.show(*answer.blocks)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """What happens in here is narrated, and adds no keys to the answer."""
        told = self.narration
        before = told.result, told.public_result, dict(told.private_keys)
        yield
        told.result, told.public_result, told.private_keys = before
