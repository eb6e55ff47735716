"""The log as one seat saw it, laid out as a story in a single pass."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import islice

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import meaning_of
from rollkeeper.errors import UnknownError
from rollkeeper.model.entry import REVISIONS, Line
from rollkeeper.model.notes import Note
from rollkeeper.model.records import State
from rollkeeper.play.log.recap import LONGEST_BREAK, day_words
from rollkeeper.play.notes import note_view
from rollkeeper.seats import visibility
from rollkeeper.seats.entry_views import EntryView, entry_view, revised_view
from rollkeeper.seats.visibility import GAME_MASTER, ONLOOKER, Seat
from rollkeeper.storage import images
from rollkeeper.storage.store import Store
from rollkeeper.story.passages import Aside, Card, Day, Heading, Journal, Passage, Prose
from rollkeeper.story.retelling import UNTOLD, marks_of, retell
from rollkeeper.text import one_line, printable

_RUN = 200
_LONGEST_ASIDE = 600


def _standing_views(
    store: Store, seat: Seat, last: int, adventure: int | None
) -> Iterator[tuple[EntryView, EntryView]]:
    """What stands of each action, and the action as first played. An overruling takes its place."""
    entries = (
        entry
        for entry in store.entries(1, last)
        if entry.verb not in REVISIONS and adventure in (None, entry.adventure)
    )
    while run := list(islice(entries, _RUN)):
        for standing in store.standings(run):
            # A note is told as it reads now, so its entry only gives it a place.
            reader = GAME_MASTER if "note" in standing.entry.result else seat
            if standing.undone or standing.taken_back:
                continue
            if (first := entry_view(reader, standing)) is None:
                continue
            view: EntryView | None = first
            if standing.revised:
                view = revised_view(reader, standing)
            # An overruling from format 2 revised nothing, and tells the roll itself.
            while standing.overruled_by and not standing.revised:
                standing = store.standing(store.entry(standing.overruled_by))
                view = entry_view(seat, standing)
            if view:
                yield view, first


def _by_round(view: EntryView) -> Iterator[EntryView]:
    """Split an entry where a round begins. Its dice go with the first attack, or else come last."""
    last, parts = view.result.get("round"), list[list[Line]]([[]])
    for line in view.told if last else ():
        if line.kind == "heading" and "turn" not in line.data:
            parts.append([])
        parts[-1].append(line)
    if not last or len(parts) == 1:
        yield view
        return
    attacking = (part for part in parts if any(line.kind == "attack" for line in part))
    told = [part for part in parts if any(line.kind not in UNTOLD for line in part)]
    rolling = next(attacking, (told or parts)[-1])
    for number, part in enumerate(parts, last + 1 - len(parts)):
        dice = part is rolling
        yield replace(
            view, told=part, text=" ".join(line.text for line in part),
            result=view.result | {"round": number}, throws=view.throws if dice else [],
            by_hand=view.by_hand and dice,
        )  # fmt: skip


class _Chronicler:
    """Keeps the place in the story. A heading waits until there is something to put under it."""

    def __init__(self, store: Store, state: State, seat: Seat) -> None:
        self._store = store
        self._state, self._seat, self._game = state, seat, state.game
        self._fight_level = 3 if state.play.adventure else 2
        self._waiting = [Heading("Prologue", 2)] if state.play.adventure else []
        self._before_fight: list[Heading] = []
        self._fights = self._round = self._newest_note = 0
        self._fighting = False
        self._time: datetime | None = None

    def _open(self, text: str, level: int) -> None:
        self._waiting = [each for each in self._waiting if each.level < level]
        self._waiting.append(Heading(text, level))

    def _follow_fight(self, action: type[Action], view: EntryView) -> None:
        number = view.result.get("round", 0)
        if (number or view.has_attack) and not self._fighting:
            self._fighting, self._round = True, 0
            self._fights += 1
            self._before_fight = self._waiting
            self._open(f"Fight {self._fights}", self._fight_level)
        if number > self._round:
            self._round = number
            self._open(f"Round {number}", self._fight_level + 1)
        if action.ends == "encounter" and self._fighting:
            self._fighting = False
            if any(each.level == self._fight_level for each in self._waiting):
                # Nothing came of it that this seat saw.
                self._fights -= 1
                self._waiting = self._before_fight
            else:
                self._open("After the fight", self._fight_level)

    def _day(self, view: EntryView) -> Iterator[Day]:
        before, self._time = self._time, datetime.fromisoformat(view.time)
        if before is None or self._time - before > LONGEST_BREAK:
            yield Day(day_words(self._time))

    def _note(self, view: EntryView) -> Prose | Card | None:
        """A note stands where the seat first read it, as it reads now and if it may be read now."""
        number = view.result.get("note", 0)
        is_new, self._newest_note = number > self._newest_note, max(number, self._newest_note)
        # One at a time, because all the notes of a long campaign would not leave memory flat.
        found = self._state.maybe(Note, number)
        for note in visibility.readable([found] if found else [], self._seat):
            shown = visibility.shown_at(self._seat, note)
            if shown == view.entry if shown else is_new and note.adventure == view.adventure:
                return self._as_passage(note, view)
        return None

    def _as_passage(self, note: Note, view: EntryView) -> Prose | Card:
        marks = marks_of(replace(view, secret=False))
        marks += filter(None, [note_view(self._state, self._seat, note).mark])
        told = tuple(map(one_line, marks))
        if not (note.title or note.picture or note.gm_notes):
            return Prose(printable(note.text), told)
        picture = partial(images.read, self._store, note.picture) if note.picture else None
        text, gm_notes = printable(note.text), printable(note.gm_notes)
        return Card(one_line(note.title), text, gm_notes, picture, told)

    def tell(self, view: EntryView, first: EntryView) -> Iterator[Passage]:
        action, result = meaning_of(first.verb, self._game), view.result
        if action.ends == "adventure":
            title = f": {one_line(result['title'])}" if result.get("title") else ""
            self._waiting, self._fights, self._fighting, self._time = [], 0, False, None
            yield Heading(f"Adventure {view.adventure}{title}", 2)
        self._follow_fight(action, view)
        if passage := self._note(view) if "note" in result else retell(view, first, action):
            headings, self._waiting = self._waiting, []
            yield from headings
            yield from self._day(first)
            yield passage


def _gathered(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Bookkeeping runs together into short paragraphs."""
    text = ""
    for passage in passages:
        if text and (not isinstance(passage, Aside) or len(text) > _LONGEST_ASIDE):
            yield Aside(text)
            text = ""
        if isinstance(passage, Aside):
            text = f"{text} {passage.text}".lstrip()
        else:
            yield passage
    if text:
        yield Aside(text)


def _passages(store: Store, state: State, seat: Seat, adventure: int | None) -> Iterator[Passage]:
    chronicler, empty = _Chronicler(store, state, seat), True
    for view, first in _standing_views(store, seat, state.number, adventure):
        for part in _by_round(view):
            for passage in chronicler.tell(part, first):
                empty = False
                yield passage
    if empty:
        yield Aside("There is nothing to tell yet.")


def chronicle(store: Store, seat: Seat, adventure: int | None = None) -> Journal:
    """Any refusal comes now, before a front end has begun to send the passages."""
    state = store.state()
    play = state.play
    if adventure is not None and not 0 <= adventure <= play.adventure:
        fix = f"choose one up to {play.adventure}" if play.adventure else "none has begun yet"
        raise UnknownError(f"There is no adventure {adventure}: {fix}.")
    if seat.gm:
        edition = f"{state.game.referee}'s edition, secrets included"
    else:
        edition = "the players' edition" if seat == ONLOOKER else f"as {seat.name} saw it"
    return Journal(
        one_line(play.title) or "Journal",
        one_line(f"{state.game.title}: {edition}"),
        _gathered(_passages(store, state, seat, adventure)),
    )
