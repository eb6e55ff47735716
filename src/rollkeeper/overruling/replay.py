"""Replaying everything since a roll, with that roll's result replaced.

Each later action is replayed twice with its original dice, on the old state and on the new. It
stands if both runs rely on the same facts. One that only followed up the old result (`carries_on`)
is taken back, as is a roll whose call is gone. Any other depends on the old result, so the
overruling is refused.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from rollkeeper.dice import Dice, RandomDice
from rollkeeper.engine.actions.action import Action, TakesFaces
from rollkeeper.engine.actions.catalog import find_action, meaning_of
from rollkeeper.engine.scene.modes import Mode, T
from rollkeeper.engine.scene.narration import Narration
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, LimitError, NeedsDiceError, RollkeeperError
from rollkeeper.frozen import frozen
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import FURTHEST_BACK, Change, Entry, Throw
from rollkeeper.model.names import fold
from rollkeeper.model.notes import NOTE_VERBS
from rollkeeper.model.records import Combatant, Item, R, Record, State
from rollkeeper.model.waiting import Call
from rollkeeper.play.waiting.calls import Called
from rollkeeper.referee.entries import entry_of, roller_of, wind_up
from rollkeeper.seats.entry_views import lines_for
from rollkeeper.seats.visibility import GAME_MASTER, Seat
from rollkeeper.storage.timeline import Move, Timeline, timeline
from rollkeeper.wording import if_typed

NO_RESULT = ("entry", "roll", "faces")
"""The arguments of `overrule` that are not replacement results."""
Where = tuple[str, str]
"""(roll name, result name). A roll name of "" means the first roll that has that result."""
Facts = dict[str, list[Any]]


@dataclass
class ReplayMode(Mode):
    """Substitutes rulings for results, and sets `differs` if a `rely_on` fact has changed.

    Facts are matched by key, and then by their order within that key.
    """

    unused: dict[Where, Any]
    """Rulings not applied yet. Each is applied once."""
    earlier: Facts
    """The facts of the earlier run, to compare with."""
    asked: dict[Where, None] = field(default_factory=dict)
    """Every result that could have been overruled, in order."""
    relied_on: Facts = field(default_factory=dict)
    recalled: Facts = field(default_factory=dict)
    acted_while_down: set[int] = field(default_factory=set)
    answered: set[int] = field(default_factory=set)
    """The calls that the roll answered."""
    differs: bool = False

    def judge(self, dice: RecordingDice, rule: Callable[[Dice], T], outcomes: Sequence[str]) -> T:
        thrown = len(dice.throws)
        judged: Any = rule(dice)
        outcome = self.ruled_outcome(dice.part, outcomes)
        self.overruled = outcome not in (None, judged.outcome)
        if self.overruled:
            judged = replace(judged, outcome=outcome)
        faces = [face for throw in dice.throws[thrown:] for face in throw.faces]
        self.rely_on(f"{dice.part}: roll", (judged.outcome, faces))
        result: T = judged
        return result

    def ruling(self, part: str, name: str, *, peek: bool = False) -> Any:
        self.asked[part, name] = None
        for where in ((part, name), ("", name)):
            if where in self.unused:
                return self.unused[where] if peek else self.unused.pop(where)
        return None

    def _as_before(self, key: str, place: int, value: T) -> T:
        before = self.earlier.get(key, ())
        found: T = before[place] if place < len(before) else value
        return found

    def rely_on(self, key: str, value: object) -> None:
        seen = self.relied_on.setdefault(key, [])
        self.differs |= self._as_before(key, len(seen), value) != value
        seen.append(value)

    def recall(self, key: str, value: T) -> T:
        seen = self.recalled.setdefault(key, [])
        seen.append(kept := self._as_before(key, len(seen), value))
        return kept

    def acts_while_down(self, who: Combatant) -> None:
        self.acted_while_down.add(who.id)


class _SecondDraft(Draft):
    """Gives a re-created record the id it had before, so that references to it still work."""

    def __init__(self, state: State, made: Sequence[Record]) -> None:
        super().__init__(state)
        self._earlier = list(made)

    def _numbered(self, record: R) -> R:
        for earlier in self._earlier:
            if (earlier.saved_as, earlier.identity) == (record.saved_as, record.identity):
                self._earlier.remove(earlier)
                return replace(record, id=earlier.id)
        return record


def _holds(whole: Any, part: Any) -> bool:
    """Whether the values agree on the keys that both have. An older entry lacks newer fields."""
    if isinstance(whole, dict) and isinstance(part, dict):
        return all(_holds(whole[key], value) for key, value in part.items() if key in whole)
    return bool(whole == part)


def _repeats(played: Sequence[Change], saved: Sequence[Change]) -> bool:
    found = {change.id: change.after for change in played}
    return all(
        change.id in found
        and _holds(after := found[change.id], change.after)
        and (change.before is None or (change.after or {}).keys() <= (after or {}).keys())
        for change in saved
    )


def _throws(move: Move) -> Iterator[Throw]:
    """Every throw of every version, once each and latest first, so that nothing is rerolled."""
    seen = Counter[Throw]()
    for entry in reversed([*move.versions[:1], *move.overrulings, *move.versions[1:]]):
        here = Counter[Throw]()
        for throw in entry.throws:
            here[throw] += 1
            if here[throw] > seen[throw]:
                yield throw
        seen |= here


def rulings_on(move: Move) -> dict[Where, Any]:
    return {
        (entry.arguments.get("roll", ""), key): value
        for entry in move.overrulings
        for key, value in entry.arguments.items()
        if key not in NO_RESULT
    }


def _shares_a_name(state: State) -> bool:
    named = (r for r in state.loaded.values() if isinstance(r, Combatant | Item))
    names = Counter((getattr(record, "owner", 0), fold(record.name)) for record in named)
    return max(names.values(), default=0) > 1


@dataclass
class Outcome:
    scene: Scene
    """The scene of the replayed roll, with the state just after it."""
    revised: list[Entry]
    """The roll, then each later action whose result changed."""
    later: list[Entry] = field(default_factory=list)
    """Every later action that stands."""
    taken_back: list[Entry] = field(default_factory=list)
    rolled_more: list[Entry] = field(default_factory=list)
    """Revised entries that needed new dice, such as a round in which a new wound bleeds."""


@frozen
class _Played:
    """A logged move, the state before it, and the records that it created."""

    move: Move
    state: State
    made: Sequence[Record]


@dataclass
class Replay:
    scene: Scene
    """The scene of the overrule command."""
    number: int
    """The roll's entry number."""

    @classmethod
    def of(cls, scene: Scene, entry: Entry) -> Self:
        asked = entry.number
        while entry.overrules:
            entry = scene.store.entry(entry.target or 0)
        if scene.state.number - entry.number > FURTHEST_BACK:
            raise LimitError(
                f"An overruling reaches {FURTHEST_BACK:,} entries back: correct the sheet by hand."
            )
        kind = find_action(entry.verb, scene.game)
        if kind is None or not issubclass(kind, TakesFaces):
            other = if_typed(", or name one with --entry")
            raise IllegalError(f"Entry {asked} is no roll: undo it" + other + ".")
        return cls(scene, entry.number)

    @cached_property
    def _past(self) -> list[_Played]:
        """The roll and all later moves. Cached, as a dialog tries many rulings on one roll."""
        present = self.scene.store.state()
        known = present.derived(Replay, dict[int, list[_Played]])
        if (found := known.get(self.number)) is None:
            found = list(self._walk(timeline(self.scene.store, present, self.number)))
            known.clear()
            known[self.number] = found
        if not found or found[0].move.entry.number != self.number:
            raise IllegalError(f"Entry {self.number} was taken back: there is nothing to overrule.")
        return found

    def _walk(self, past: Timeline) -> Iterator[_Played]:
        state = past.start
        for move in past.moves:
            after = Draft(state)
            after.apply(move.entry.changes)
            if move.entry.number >= self.number:
                yield _Played(move, state, after.made(Record))
            state = after.frozen(move.entry.number)

    def _play(
        self, played: _Played, state: State, dice: RecordingDice, mode: ReplayMode
    ) -> tuple[Scene, Entry]:
        entry, seat = played.move.entry, GAME_MASTER
        if (kind := find_action(entry.verb, self.scene.game)) is None or played.move.amends:
            raise IllegalError("It cannot be played again.")
        action: Action = kind({k: v for k, v in entry.arguments.items() if k != "faces"})
        if entry.seat != seat.id:
            # Permission was checked at the time. The seat only affects how names are resolved.
            seat = Seat(entry.seat, entry.by, frozenset(who.id for who in state.all(Combatant)))
        draft = _SecondDraft(state, played.made)
        draft.number, draft.last_id = entry.number - 1, max(state.last_id, self.scene.state.last_id)
        scene = replace(
            self.scene, state=draft, seat=seat, dice=dice, mode=mode, narration=Narration()
        )
        dice.roller = roller_of(action)
        scene.limit_audience(action.secrecy)
        action.carry_out(scene)
        if isinstance(action, Called):
            mode.answered = {call.id for call in state.all(Call)} - draft.loaded.keys()
        wind_up(action, scene, state)
        revised = entry_of(action, scene, entry.time, None, (entry.undo_top, entry.redo_top))
        return scene, replace(revised, arguments=entry.arguments, recalled=mode.recalled)

    def survey(self) -> list[Where]:
        """What can be overruled, with the earlier rulings standing."""
        self.roll_again(mode := self.mode_with({}), RecordingDice(RandomDice(0)))
        return list(mode.asked)

    def mode_with(self, rulings: dict[Where, Any]) -> ReplayMode:
        """The mode for replaying the roll, with these rulings added to the earlier ones."""
        return ReplayMode(rulings_on(self._past[0].move) | rulings, self._choices)

    @cached_property
    def _choices(self) -> Facts:
        """What stays of the roll's own choices. Whose turn came next does, once play went on."""
        roll, *later = self._past
        passed = any(
            meaning_of(entry.verb, self.scene.game).passes_time
            or any(change.id == 0 and "acted" in (change.after or ()) for change in entry.changes)
            for entry in (each.move.entry for each in later)
        )
        was = self._as_it_was(roll, RecordingDice(RandomDice(0))) if passed else None
        return was.recalled if was else roll.move.entry.recalled

    def _as_it_was(self, played: _Played, dice: RecordingDice) -> ReplayMode | None:
        """Replay a move on its old state. None if that fails or no longer matches the log."""
        move = played.move
        mode = ReplayMode(rulings_on(move), move.entry.recalled)
        dice.keep(_throws(move))
        try:
            _, entry = self._play(played, played.state, dice, mode)
        except RollkeeperError:
            return None
        return mode if _repeats(entry.changes, move.entry.changes) else None

    def roll_again(self, mode: ReplayMode, dice: RecordingDice) -> Outcome:
        roll = self._past[0]
        dice.keep(_throws(roll.move))
        scene, entry = self._play(roll, roll.state, dice, mode)
        return Outcome(scene, [entry])

    def play_on(self, outcome: Outcome) -> None:
        """Replay the later actions, and make the result the current state."""
        world = Draft(self._past[0].state)
        world.become(outcome.scene.state)
        for played in self._past[1:]:
            if played.move.amends == self.number:
                outcome.taken_back.append(played.move.entry)
            elif world.same_as(played.state):
                world.apply(played.move.entry.changes)
                outcome.later.append(played.move.entry)
            else:
                self._follow(played, world, outcome)
        self.scene.state.become(world)

    def _follow(self, played: _Played, world: Draft, outcome: Outcome) -> None:
        move, state, old = played.move, world.frozen(0), played.move.entry
        # No roll changes what was said or written, or who was told of it.
        words, first = old.is_talk or old.verb in NOTE_VERBS, RecordingDice(RandomDice(0))
        if words or (was := self._as_it_was(played, first)) is None:
            self._repeat(played, world)
            outcome.later.append(old)
            return
        if was.answered - state.loaded.keys():
            outcome.taken_back.append(old)
            return
        mode = ReplayMode(rulings_on(move), was.relied_on | was.recalled)
        dice = self.scene.dice.beside(first)
        try:
            scene, entry = self._play(played, state, dice, mode)
        except NeedsDiceError:
            raise
        except RollkeeperError:
            kind = find_action(old.verb, self.scene.game)
            if not (kind and kind.carries_on):
                raise _depends(old) from None
            outcome.taken_back.append(old)
            return
        if mode.differs or mode.acted_while_down - was.acted_while_down:
            raise _depends(old)
        world.become(scene.state)
        outcome.later.append(entry)
        if (entry.changes, entry.lines) != (old.changes, old.lines):
            outcome.revised.append(entry)
        if dice.fresh:
            outcome.rolled_more.append(entry)

    def _repeat(self, played: _Played, world: Draft) -> None:
        """Apply a move's saved changes without replaying it. Refuses if they no longer fit."""
        entry = played.move.entry
        for change in entry.changes:
            if not world.fits(change):
                raise _depends(entry)
            world.apply([change])
        gone = played.state.loaded.keys() - world.loaded.keys()
        gone |= {change.id for change in entry.changes if change.after is None}
        if _shares_a_name(world) or any(r.without(gone) is not r for r in world.loaded.values()):
            raise _depends(entry)


def _depends(entry: Entry) -> IllegalError:
    # A heading such as whose turn it is would hide what really depends on the roll.
    lines = sorted(lines_for(GAME_MASTER, entry), key=lambda line: line.kind == "heading")
    told = "".join(f" ({line.text.rstrip('.')})" for line in lines[:1])
    return IllegalError(
        f"Entry {entry.number}{told} depends on that result: undo back to it, or correct the "
        "sheets by hand."
    )
