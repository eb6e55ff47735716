"""An evening's play in a few lines, as far as one seat saw it."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import chain, islice
from typing import TYPE_CHECKING

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import meaning_of
from rollkeeper.engine.actions.fields import flag, number
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.frozen import frozen
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import LABEL, TALK, Entry, Line, Standing
from rollkeeper.model.names import listed
from rollkeeper.model.notes import Note
from rollkeeper.model.records import Combatant, Effect, Item, Record, State
from rollkeeper.model.sides import stance_of
from rollkeeper.model.waiting import Question
from rollkeeper.play.log.awaited import awaited
from rollkeeper.play.sheets import sheets
from rollkeeper.seats import visibility
from rollkeeper.seats.entry_views import EntryView, entry_view, witnessed
from rollkeeper.seats.knowledge import has_secret_numbers, health_as_seen
from rollkeeper.seats.visibility import ONLOOKER, Seat
from rollkeeper.storage.timeline import Move, kept_in_memory, timeline
from rollkeeper.text import counted, sentence
from rollkeeper.wording import option

if TYPE_CHECKING:
    from rollkeeper.storage.store import Store

LONGEST_BREAK = timedelta(hours=6)
"""A longer gap ends an evening. The date would not do, since play runs past midnight."""
_FURTHEST_BACK, _MOST_LINES, _LAST_WORDS = 5000, 12, 4
_EXTREMES = ("critical", "fumble")
_FATES = ("died", "fell", "took damage")
"""The worst first."""


@frozen
class Recapping:
    """A game part: the pools whose losses a recap reports, each with its label."""

    pools: Mapping[str, str] = field(default_factory=dict)


@frozen
class Recap:
    day: str
    first: int
    """The number of the evening's first entry."""
    sections: dict[str, list[str]]
    earlier: int
    """How many evenings of play have come since."""
    is_first: bool


def day_words(time: datetime) -> str:
    day = time.astimezone()
    return f"{day:%A} {day.day} {day:%B %Y}"


def _time(entry: Entry) -> datetime:
    return datetime.fromisoformat(entry.time)


def _evenings(store: "Store", latest: int) -> Iterator[list[Entry]]:
    """The log split into evenings. Both the evenings and their entries come newest first."""
    evening: list[Entry] = []
    for entry in store.entries(max(1, latest - _FURTHEST_BACK + 1), latest, newest_first=True):
        if evening and _time(evening[-1]) - _time(entry) > LONGEST_BREAK:
            yield evening
            evening = []
        evening.append(entry)
    if evening:
        yield evening


def _was_played(evening: list[Entry]) -> bool:
    """An evening of preparation has no roll that the players saw, and nothing said to them."""
    played = (e for e in evening if e.throws or e.is_talk or e.verb == "reveal")
    return any(entry_view(ONLOOKER, Standing(entry)) for entry in played)


def _whole(value: object) -> int:
    """A result is plain JSON, and one from a restored file may hold anything."""
    return value if isinstance(value, int) else 0


def _is_open(entry: Entry, who: Combatant) -> bool:
    """False if their part of the entry had its own audience, like a secret roll in a group."""
    return not any(who.id in (line.readers or ()) for line in entry.lines)


def _extreme_words(line: Line) -> str:
    """Of one roll among several, such as a foe's, if it was a critical or a fumble."""
    if (verdict := line.data.get("verdict")) in _EXTREMES:
        return f"A {verdict}: {line.text}"
    if verdict and line.headline and line.headline.moment in _EXTREMES:
        return sentence(f"A {line.headline.moment}: {line.headline.text}")
    return ""


@dataclass
class _Fight:
    rounds: int = 0
    fates: dict[int, str] = field(default_factory=dict)
    """Each combatant's worst fate, by id."""
    matches: dict[str, str] = field(default_factory=dict)
    """The latest score of each match in this fight, by scoreboard id."""
    rivals: set[int] = field(default_factory=set)
    """Combatants in a match. Their temporary damage does not count as a fight."""

    def befall(self, who: int, fate: str) -> None:
        self.fates[who] = min(fate, self.fates.get(who, fate), key=_FATES.index)

    def words(self, title: str, called: Mapping[int, str]) -> str:
        length = f", of {counted(self.rounds, 'round')}" if self.rounds else ""
        by_fate = {f: [called[who] for who, own in self.fates.items() if own == f] for f in _FATES}
        told = [f"{listed(names)} {fate}" for fate, names in by_fate.items() if names]
        return f"{title}{length}: {'; '.join(told) or 'nobody was hurt'}."


class _Summary:
    """Builds a recap by applying an evening's moves to the state, in order."""

    def __init__(self, state: Draft, seat: Seat) -> None:
        self._state, self._seat = state, seat
        self._fights: list[_Fight] = []
        self._fight: _Fight | None = None
        self._between = _Fight()
        """Damage and deaths outside any fight."""
        self._names: dict[int, str] = {}
        """What each was called when the seat last knew of them."""
        self._story: list[str] = []
        self._contests: list[tuple[object, str]] = []
        self._extremes: list[str] = []
        self._lost = {word: Counter[int]() for word in state.game.part(Recapping).pools.values()}
        self._worn: dict[int, tuple[str, int, int]] = {}
        self._clocks: dict[str, str] = {}
        self._talk: deque[str] = deque(maxlen=_LAST_WORDS)
        self.notes: dict[int, None] = {}
        self._action = Action
        """The action class of the current move."""

    def follow(self, move: Move) -> None:
        entry, state = move.entry, self._state
        self._action = action = meaning_of(entry.verb, state.game)
        changes = kept_in_memory(state, entry.changes)
        before = [state.maybe(Record, change.id) for change in changes]
        state.apply(changes)
        notes = (change for change in entry.changes if change.kind == Note.saved_as)
        self.notes |= {c.id: None for c in notes if not c.before or "shown" in (c.after or ())}
        if (view := entry_view(self._seat, Standing(entry))) is not None:
            # In format 2 an overruling is a separate move that repeats the roll: count it once.
            replaced = any(not each.revised for each in move.overrulings[-1:])
            self._follow_story(view, replaced=replaced)
            self._follow_matches(view)
        seen = witnessed(self._seat, entry)
        # Corrections, such as set, do not count as losses.
        for old, change in zip(before, changes, strict=True):
            self._follow_name(new := state.maybe(Record, change.id))
            if action.corrects:
                continue
            if isinstance(old, Combatant) and isinstance(new, Combatant):
                self._follow_health(entry, old, new, seen=seen)
                if seen:
                    self._follow_pools(entry, old, new)
            elif isinstance(old, Item) and isinstance(new, Item) and seen:
                self._follow_item(entry, old, new)
            elif isinstance(new, Effect) and new.kind == "dead" and old is None:
                answered = any(isinstance(each, Question) for each in before)
                self._follow_death(state.get(Combatant, new.owner), answered=answered)
        # Close the fight last, so that the hits that its end settles count towards it.
        if action.ends:
            self._fight = None

    def _is_only_a_match(self, fight: _Fight) -> bool:
        """One that was fought with no rounds is no part of the fight that follows it."""
        return bool(fight.matches) and not (fight.rounds or fight.fates.keys() - fight.rivals)

    def _follow_story(self, view: EntryView, *, replaced: bool) -> None:
        result, action = view.result, self._action
        number = _whole(result.get("round")) if view.target is None else 0
        if not action.ends and (number or view.has_attack):
            if number and self._fight and self._is_only_a_match(self._fight):
                self._fight = None
            if self._fight is None:
                self._fight = _Fight()
                self._fights.append(self._fight)
            self._fight.rounds = max(self._fight.rounds, number)
        if action.milestone:
            self._story.append(view.lines[0])
        if replaced:
            return
        self._talk += (line.text for line in view.told if line.kind in TALK)
        self._clocks |= {n.data["clock"]: n.text for n in view.told if "clock" in n.data}
        for line in (line for line in view.told if "of" in line.data):
            # A second chance, or a later side's roll, replaces the contest's earlier result.
            key = line.data.get("contest") or sorted(v for k, v in line.data.items() if LABEL in k)
            again = "contest" in line.data or action.revises
            if again and (same := [each for each in self._contests if each[0] == key]):
                self._contests.remove(same[-1])
            self._contests.append((key, line.data.get("story", line.text)))
        if (outcome := result.get("outcome")) in _EXTREMES:
            told = [line.text for line in view.told if line.kind in ("attack", "roll")]
            self._extremes.append(f"A {outcome}: {' '.join(told[:2] or view.lines[:1])}")
        else:
            self._extremes += filter(None, map(_extreme_words, view.told))

    def _follow_matches(self, view: EntryView) -> None:
        # A blow that ends a match may leave no scoreboard to read.
        scores = (line.data for line in view.told if {"score", "story"} <= line.data.keys())
        (self._fight or self._between).matches |= {each["score"]: each["story"] for each in scores}
        if self._fight is None:
            return
        for board in chain(*sheets.scoreboards(self._state, self._seat).values()):
            result = board.standing if board.decided else "It is undecided."
            score = sheets.score_words(self._state, board)
            self._fight.matches[str(board.id)] = f"{score} {result}"
            self._fight.rivals.update(board.scores)

    def _follow_name(self, who: Record | None) -> None:
        if isinstance(who, Combatant) and (self._seat.gm or not who.hidden):
            self._names[who.id] = who.name

    def _saw(self, entry: Entry, who: Combatant | None) -> bool:
        own = self._seat.gm or (who is not None and visibility.controls(self._seat, who))
        # An entry may hold open rolls beside a secret, as an encounter's end does.
        veiled = entry.secret and all(n.kind != "roll" or n.public == "" for n in entry.lines)
        return own or not (veiled or (who and (who.hidden or not _is_open(entry, who))))

    def _follow_death(self, who: Combatant, *, answered: bool = False) -> None:
        if self._seat.gm or not who.hidden:
            self._follow_name(who)
            # A question of life or death may be answered after its fight.
            hurt_in = [each for each in self._fights[-1:] if answered and who.id in each.fates]
            fight = self._fight or next(iter(hurt_in), None)
            (fight or self._between).befall(who.id, "died")
            if stance_of(self._state, who) == "party":
                self._story.append(f"{who.name} has died.")

    def _follow_health(self, entry: Entry, old: Combatant, new: Combatant, *, seen: bool) -> None:
        """Count damage even from an unseen roll, since everyone sees health on the card."""
        if new.hidden and not self._seat.gm:
            return
        fight = self._fight or self._between
        if new.departed == "dead" != old.departed and not self._state.effects(new, "dead"):
            self._follow_death(new)
        elif new.departed != old.departed and new.departed != "dead":
            self._story.append(f"{new.name} {'retires' if new.departed else 'is back'}.")
        state, own = self._state, visibility.controls(self._seat, new)
        unseen = not (own or (seen and _is_open(entry, new))) and has_secret_numbers(state, new)
        if unseen and health_as_seen(state, old) == health_as_seen(state, new):
            return
        left, had = new.health - new.temporary, old.health - old.temporary
        if new.id in fight.rivals:
            had = left if new.health == old.health else old.health
        if left < had:
            fight.befall(new.id, "fell" if left <= 0 < had else "took damage")
        elif entry.overrules and left > 0 and fight.fates.pop(new.id, ""):
            fight.fates |= {new.id: "took damage"} if left < new.max_health else {}

    def _follow_pools(self, entry: Entry, old: Combatant, new: Combatant) -> None:
        for pool, word in self._state.game.part(Recapping).pools.items():
            was, now = old.pool(pool), new.pool(pool)
            if was and now and self._action.ends != "adventure" and self._saw(entry, new):
                # A refund cancels the whole loss, though healing may have left less to give back.
                lost = was[0] - now[0] - _whole(entry.result.get(f"{pool}_healed"))
                self._lost[word][new.id] += lost if self._action.revises else max(0, lost)

    def _follow_item(self, entry: Entry, old: Item, new: Item) -> None:
        was, now = (item.gauge.value if item.gauge else None for item in (old, new))
        owner = self._state.maybe(Combatant, new.owner)
        if not (isinstance(was, int) and isinstance(now, int) and self._saw(entry, owner)):
            return
        private = owner and any(owner.id in (line.audience or ()) for line in entry.lines)
        if owner and private and not visibility.controls(self._seat, owner):
            return
        if now < was or (entry.overrules and new.id in self._worn):
            name = f"{owner.name if owner else 'The party'}'s {new.name}"
            self._worn[new.id] = name, self._worn.get(new.id, ("", was))[1], now

    def sections(self) -> dict[str, list[str]]:
        gauge = self._state.game.labels.gear_gauge
        fights = (fight for fight in self._fights if fight.fates or not fight.matches)
        every = (*self._fights, self._between)
        matches = {key: words for each in every for key, words in each.matches.items()}
        names = self._names
        between = [self._between.words("Outside a fight", names)] if self._between.fates else []
        return {
            "The story": self._story,
            "Fights": [fight.words("A fight", names) for fight in fights] + between,
            "Contests": [words for _, words in self._contests],
            "Matches": list(matches.values()),
            "Clocks": list(self._clocks.values()),
            "Criticals and fumbles": self._extremes,
            **{
                f"{word} lost": [f"{names[who]} lost {n}." for who, n in lost.items() if n > 0]
                for word, lost in self._lost.items()
            },
            "Gear worn": [
                f"{name} went from {gauge} {was} to {now}."
                for name, was, now in self._worn.values()
                if now < was
            ],
            "Last said": list(self._talk),
        }


def _cut(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], f"The journal has {more:,} more."] if more > 1 else lines


def _note_words(note: Note) -> str:
    return sentence(note.title or note.text) + (" (Secret.)" if note.secret else "")


def recap(
    store: "Store", state: State, seat: Seat, *, earlier: int = 0, now: datetime | None = None
) -> Recap | None:
    """Recap the latest evening, or the one `earlier` before. With `now`, skip one in progress."""
    played = enumerate(filter(_was_played, _evenings(store, state.number)))
    over = (each for each in played if now is None or now - _time(each[1][0]) > LONGEST_BREAK)
    if (found := next(islice(over, earlier, None), None)) is None:
        return None
    since, evening = found[0], found[1][::-1]
    past = timeline(store, state, evening[0].number, whole=False)
    summary = _Summary(then := Draft(past.start), seat)
    for move in past.moves:
        if move.entry.number < evening[0].number:
            then.apply(kept_in_memory(state, move.entry.changes))
        elif move.entry.number <= evening[-1].number:
            summary.follow(move)
    span = range(evening[0].number, evening[-1].number + 1)
    written = filter(None, (state.maybe(Note, number) for number in summary.notes))
    notes = [
        note
        for note in visibility.readable(written, seat)
        if seat.gm or (visibility.shown_at(seat, note) or span.start) in span
    ]
    sections = summary.sections() | {
        "Cards": [_note_words(note) for note in notes if note.title],
        "Notes": [_note_words(note) for note in notes if note.text and not note.title],
    }
    return Recap(
        day_words(_time(evening[0])),
        evening[0].number,
        {title: _cut(lines) for title, lines in sections.items() if lines},
        since,
        next(played, None) is None,
    )


class TellRecap(Action):
    """Sum up the latest evening of play: fights, deaths, contests, what was lost, and notes.

    An evening ends with a break of six hours. One with no roll or talk in the open is passed over.
    It closes with what waits for you now.
    """

    verb, group, who, writes = "recap", "Campaign", "anyone", False
    caption, button = "Last time", "Show"
    examples = ("recap", "recap --players --earlier 1")

    players: bool = flag("Only what every player may read.")
    earlier: int = number("So many evenings before the latest.", 0, 1000, default=0)

    def run(self, scene: Scene) -> None:
        seat = ONLOOKER if self.players else scene.seat
        found = recap(scene.store, scene.store.state(), seat, earlier=self.earlier)
        sections = found.sections if found else {}
        if found is None:
            scene.say("There is no such evening of play to sum up.")
        else:
            scene.say(f"{found.day}{'' if sections else ': nothing stands out'}.")
        if not self.earlier and (waiting := awaited(scene.state, seat)):
            sections = sections | {"Waiting for you": waiting}
        for title, lines in sections.items():
            scene.say(f"{title}:")
            for line in lines:
                scene.say(f"• {line}")
        if found and not found.is_first:
            scene.say("For the evening before, give " + option("earlier") + f" {self.earlier + 1}.")
        scene.report(sections=[{"title": t, "lines": lines} for t, lines in sections.items()])
