"""An evening's play in a few lines, as far as one seat saw it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import chain, islice
from typing import TYPE_CHECKING

from rollkeeper.campaign import sheets, visibility
from rollkeeper.campaign.entry import Change, Entry, Standing
from rollkeeper.campaign.names import listed
from rollkeeper.campaign.records import Combatant, Item, Note, Record
from rollkeeper.campaign.state import Draft, State
from rollkeeper.campaign.visibility import ONLOOKER, EntryView, Seat, entry_view
from rollkeeper.text import counted, sentence

if TYPE_CHECKING:
    from rollkeeper.campaign.store import Store

LONGEST_BREAK = timedelta(hours=6)
"""Play that runs past midnight is still one evening."""
_FURTHEST_BACK, _MOST_LINES, _RUN = 5000, 12, 200
_EXTREMES = ("critical", "fumble")


@dataclass(frozen=True)
class Recap:
    day: str
    first: int
    """The number of the evening's first entry."""
    sections: dict[str, list[str]]


def day_words(time: datetime) -> str:
    day = time.astimezone()
    return f"{day:%A} {day.day} {day:%B %Y}"


def _time(entry: Entry) -> datetime:
    return datetime.fromisoformat(entry.time)


def _evenings(store: "Store", latest: int) -> Iterator[list[Entry]]:
    """Newest first, and the entries of each too."""
    evening: list[Entry] = []
    for entry in store.entries(max(1, latest - _FURTHEST_BACK + 1), latest, newest_first=True):
        if evening and _time(evening[-1]) - _time(entry) > LONGEST_BREAK:
            yield evening
            evening = []
        evening.append(entry)
    if evening:
        yield evening


def _was_played(evening: list[Entry]) -> bool:
    """An evening of preparation has no roll that the players saw."""
    return any(e.throws and entry_view(ONLOOKER, Standing(e)) for e in evening)


@dataclass
class _Fight:
    rounds: int = 0
    fighters: dict[str, None] = field(default_factory=dict)
    fallen: dict[str, None] = field(default_factory=dict)
    matches: dict[int, str] = field(default_factory=dict)
    """The latest score of each that was played in it."""
    rivals: set[int] = field(default_factory=set)
    """Those in a match, whose bruises make no fight."""

    def words(self, number: int) -> str:
        length = f", of {counted(self.rounds, 'round')}" if self.rounds else ""
        hurt = [name for name in self.fighters if name not in self.fallen]
        fates = {"fell": [*self.fallen], "took damage": hurt}
        told = [f"{listed(names)} {fate}" for fate, names in fates.items() if names]
        return f"Fight {number}{length}: {'; '.join(told) or 'nobody was hurt'}."


class _Summary:
    """Follows an evening's entries in order, with the records as they then stood."""

    def __init__(self, state: Draft, seat: Seat) -> None:
        self._state, self._seat = state, seat
        self._fights: list[_Fight] = []
        self._fight: _Fight | None = None
        self._story: list[str] = []
        self._extremes: list[str] = []
        self._lost = {word: Counter[str]() for word in state.game.recapped_pools.values()}
        self._worn: dict[int, tuple[str, int, int]] = {}
        self.notes: list[int] = []

    def follow(self, standing: Standing) -> None:
        entry, state = standing.entry, self._state
        changes = _loaded_changes(state, entry)
        before = [state.maybe(Record, change.id) for change in changes]
        state.apply(changes)
        if standing.undone or entry.verb in ("undo", "redo"):
            return
        self.notes += [c.id for c in entry.changes if c.kind == Note.saved_as and not c.before]
        if (view := entry_view(self._seat, standing)) is None:
            return
        self._follow_story(view)
        self._follow_matches()
        # A correction is no loss. An overruling saves how it differs, so it adds to its roll.
        for old in before if entry.verb not in ("set", "edit") else ():
            new = old and state.maybe(Record, old.id)
            if isinstance(old, Combatant) and isinstance(new, Combatant):
                self._follow_combatant(entry, old, new)
            elif isinstance(old, Item) and isinstance(new, Item):
                self._follow_item(entry, old, new)

    def _follow_story(self, view: EntryView) -> None:
        verb, result = view["verb"], view["result"]
        number = result.get("round", 0) if verb in ("round", "turn") else 0
        if verb in ("encounter", "adventure"):
            self._fight = None
        elif number or view.has_attack:
            if self._fight is None:
                self._fights.append(fight := _Fight())
                self._fight = fight
            self._fight.rounds = max(self._fight.rounds, number)
        if verb in ("adventure", "retire"):
            self._story.append(view["lines"][0])
        if view["overruled"]:
            return
        if (outcome := result.get("outcome")) in _EXTREMES:
            told = [line.text for line in view.told if line.kind in ("attack", "roll")]
            self._extremes.append(f"A {outcome}: {' '.join(told[:2] or view['lines'][:1])}")
        else:
            rolls = (line for line in view.told if line.data.get("verdict") in _EXTREMES)
            self._extremes += [f"A {line.data['verdict']}: {line.text}" for line in rolls]

    def _follow_matches(self) -> None:
        if self._fight is None:
            return
        for board in chain(*sheets.scoreboards(self._state, self._seat).values()):
            self._fight.matches[board.id] = sheets.score_words(self._state, board)
            self._fight.rivals.update(board.scores)

    def _saw(self, entry: Entry, who: Combatant | None) -> bool:
        own = self._seat.gm or (who is not None and visibility.controls(self._seat, who))
        return own or not (entry.secret or (who and who.hidden))

    def _follow_combatant(self, entry: Entry, old: Combatant, new: Combatant) -> None:
        if (fight := self._fight) and (self._seat.gm or not new.hidden):
            left, had = new.health - new.temporary, old.health - old.temporary
            if new.id in fight.rivals:
                had = left if new.health == old.health else old.health
            if left < had:
                fight.fighters[new.name] = None
            if left <= 0 < had:
                fight.fallen[new.name] = None
            elif entry.verb == "overrule" and left > 0:
                fight.fallen.pop(new.name, None)
                if left == new.max_health:
                    fight.fighters.pop(new.name, None)
        for pool, word in self._state.game.recapped_pools.items():
            was, now = old.pool(pool), new.pool(pool)
            if was and now and entry.verb != "adventure" and self._saw(entry, new):
                lost = was[0] - now[0]
                revises = entry.verb in ("overrule", *self._state.game.second_chances)
                self._lost[word][new.name] += lost if revises else max(0, lost)

    def _follow_item(self, entry: Entry, old: Item, new: Item) -> None:
        was, now = (item.gauge.value if item.gauge else None for item in (old, new))
        owner = self._state.maybe(Combatant, new.owner)
        if not (isinstance(was, int) and isinstance(now, int) and self._saw(entry, owner)):
            return
        private = owner and any(owner.id in (line.audience or ()) for line in entry.lines)
        if owner and private and not visibility.controls(self._seat, owner):
            return
        if now < was or (entry.verb == "overrule" and new.id in self._worn):
            name = f"{owner.name if owner else 'The party'}'s {new.name}"
            self._worn[new.id] = name, self._worn.get(new.id, ("", was))[1], now

    def sections(self) -> dict[str, list[str]]:
        gauge = self._state.game.gear_gauge
        fights = (fight for fight in self._fights if fight.fighters or not fight.matches)
        return {
            "The story": self._story,
            "Fights": [fight.words(n) for n, fight in enumerate(fights, 1)],
            "Matches": [words for fight in self._fights for words in fight.matches.values()],
            "Criticals and fumbles": self._extremes,
            **{
                f"{word} lost": [f"{name} lost {n}." for name, n in lost.items() if n > 0]
                for word, lost in self._lost.items()
            },
            "Gear worn": [
                f"{name} went from {gauge} {was} to {now}."
                for name, was, now in self._worn.values()
                if now < was
            ],
        }


def _loaded_changes(state: State, entry: Entry) -> list[Change]:
    return [change for change in entry.changes if not state.game.kinds[change.kind].on_demand]


def _cut(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], f"The journal has {more:,} more."] if more > 1 else lines


def recap(
    store: "Store", state: State, seat: Seat, *, earlier: int = 0, now: datetime | None = None
) -> Recap | None:
    """Of the latest evening of play, or so many before it. With `now`, only one that is over."""
    played = (
        evening
        for evening in _evenings(store, state.number)
        if (now is None or now - _time(evening[0]) > LONGEST_BREAK) and _was_played(evening)
    )
    if (evening := next(islice(played, earlier, None), None)) is None:
        return None
    evening.reverse()
    then = Draft(state)
    for entry in store.entries(evening[0].number, state.number, newest_first=True):
        then.apply(change.reversed() for change in reversed(_loaded_changes(state, entry)))
    summary = _Summary(then, seat)
    for start in range(0, len(evening), _RUN):
        for standing in store.standings(evening[start : start + _RUN]):
            summary.follow(standing)
    written = {number: note for number in summary.notes if (note := state.maybe(Note, number))}
    notes = [
        sentence(note.text) + (" (Secret.)" if note.secret else "")
        for note in visibility.notes(State(written), seat)
    ]
    sections = summary.sections() | {"Notes": notes}
    return Recap(
        day_words(_time(evening[0])),
        evening[0].number,
        {title: _cut(lines) for title, lines in sections.items() if lines},
    )
