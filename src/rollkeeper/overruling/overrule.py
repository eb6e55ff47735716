"""The overrule command."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, ClassVar

from rollkeeper.dice import RandomDice
from rollkeeper.engine.actions.action import TakesFaces
from rollkeeper.engine.actions.fields import LINE_LIMIT, RECORD, number, text, whole
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, RollkeeperError, UnknownError, UnreadableError
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import LABEL, Entry, Line
from rollkeeper.model.names import listed, matches, pick
from rollkeeper.model.records import State
from rollkeeper.overruling.aftermath import tell_outcome
from rollkeeper.overruling.replay import NO_RESULT, Replay, Where
from rollkeeper.play.log.undo import latest_move
from rollkeeper.play.roster.adding import MOST_POINTS
from rollkeeper.seats import visibility
from rollkeeper.seats.entry_views import lines_for
from rollkeeper.seats.visibility import GAME_MASTER, ONLOOKER, Seat
from rollkeeper.storage.store import Store
from rollkeeper.wording import any_of, if_typed, option


def _labels(lines: Iterable[Line]) -> dict[str, str]:
    data = (pair for line in lines for pair in line.data.items())
    return {key.removeprefix(LABEL): words for key, words in data if key.startswith(LABEL)}


def _in_words(ruled: dict[str, Any], entry: Entry, seat: Seat) -> str:
    """An outcome whose key is unfit to show goes by its label, if the seat may read that."""
    words = {key: f"{key} {value}" for key, value in ruled.items()}
    if "outcome" in ruled and (found := matches(ruled["outcome"], _labels(entry.lines), str)):
        words["outcome"] = _labels(lines_for(seat, entry)).get(found[0], "another outcome")
    return listed(list(words.values()))


class Overrule(TakesFaces):
    """Change the result of a roll, and have what follows carried out afresh.

    The roll keeps its own terms and dice. Any more that the new result needs are rolled, or given
    with --faces. All that followed from the old result is taken back, and the rest stands. If a
    later roll depends on it, that entry is named and nothing changes. The log keeps both results.
    """

    verb, group = "overrule", "Play"
    revises = True
    examples: ClassVar[tuple[str, ...]] = ("overrule critical", "overrule --damage 3")

    outcome: str | None = text("The outcome instead.", 40, positional=True, default=None)
    damage: int | None = number("The damage.", 0, MOST_POINTS, default=None, fold=False)
    total: int | None = number(
        "The total of a plain roll or amount.", -MOST_POINTS, MOST_POINTS, default=None
    )
    entry: int | None = number("The entry. Default: the latest action.", *RECORD, default=None)
    roll: str = text(
        "Which of the entry's several rolls: its name or number.", LINE_LIMIT, default=""
    )

    @classmethod
    def results(cls) -> list[str]:
        """The keys of the fields that can replace a result."""
        return [key for key in cls.fields if key not in NO_RESULT]

    def run(self, scene: Scene) -> None:
        if not (ruled := {key: self[key] for key in self.results() if self[key] is not None}):
            options = any_of(map(option, self.results()[1:]))
            # The page offers only the numbers that this roll has.
            numbers = if_typed(options, "a number")
            raise UnreadableError("Say what stands instead: an outcome, or " + numbers + ".")
        entry = self._target(scene)
        replay = Replay.of(scene, entry)
        part = self._part(replay.survey(), ruled)
        line = f"Overruled by {scene.referee}: {_in_words(ruled, entry, ONLOOKER)}."
        which = f", for {part}" if part else ""
        named = f"Overruled by {scene.referee}{which}: {_in_words(ruled, entry, GAME_MASTER)}."
        # If the entry's rolls have different readers, none may learn the others' results.
        parted = any(each.readers is not None for each in entry.lines)
        if entry.secret or parted:
            seen = any(each.public != "" for each in entry.lines)
            line = f"Overruled by {scene.referee}." if seen else ""
        elif part in (who.name for who in visibility.combatants(scene.state, ONLOOKER)):
            line = f"Overruled by {scene.referee}{which}: {_in_words(ruled, entry, ONLOOKER)}."
        # Any other name of a roll is left out, as it may reveal someone's gear.
        scene.say_privately(named, public=line, kind="ruling")
        if readers := [
            each.readers for each in entry.lines if entry.audience == () and each.readers
        ]:
            scene.address(len(scene.narration.lines) - 1, tuple(sorted({*chain(*readers)})))
        mode = replay.mode_with({(part, key): value for key, value in ruled.items()})
        outcome = replay.roll_again(mode, scene.dice)
        if unused := [key for key in ruled if (part, key) in mode.unused]:
            raise IllegalError(
                f"That roll has no {listed(unused, 'or')} to overrule: choose another result.",
                field=unused[0],
            )
        replay.play_on(outcome)
        tell_outcome(scene, outcome)
        self.follow_up(scene, outcome.revised[0], outcome.later)
        told = scene.narration
        told.target, told.pinned = entry.number, {"roll": part} if part else {}

    def follow_up(self, scene: Scene, roll: Entry, later: Sequence[Entry]) -> None:
        """A hook for a game to add narration. The entries are the revised versions."""

    def _target(self, scene: Scene) -> Entry:
        latest = latest_move(scene.store, scene.store.tops(scene.state.number)[0], lambda _: False)
        wanted = self.entry or (latest.number if latest else 0)
        if not 0 < wanted <= scene.state.number:
            hint = if_typed("log lists them", "choose one in the feed")
            raise UnknownError("There is no such entry to overrule: " + hint + ".")
        standing = scene.store.standing(scene.store.entry(wanted))
        if standing.undone:
            raise IllegalError(f"Entry {wanted} was undone: redo it first.")
        if standing.taken_back:
            raise IllegalError(f"Entry {wanted} was taken back with an earlier roll: name another.")
        if standing.overruled_by:
            raise IllegalError(f"Entry {standing.overruled_by} overruled it: overrule that one.")
        return standing.entry

    def _part(self, asked: list[Where], ruled: dict[str, Any]) -> str:
        """The name of the roll to overrule. Refuses if several fit."""
        parts = list(dict.fromkeys(part for part, _ in asked if part))
        if self.roll and not parts:
            raise IllegalError("That entry is one roll: leave out " + option("roll") + ".")
        if self.roll:
            place = whole(self.roll) or 0
            found = parts[place - 1] if 0 < place <= len(parts) else None
            return found or pick(self.roll, parts, str, "roll in that entry")
        fitting = list(dict.fromkeys(part for part, key in asked if key in ruled))
        if len(fitting) > 1 and "" not in fitting:
            raise IllegalError(
                f"That entry has a roll for {listed(fitting)}: say which with "
                + option("roll")
                + "."
            )
        return fitting[0] if len(fitting) == 1 else ""


def open_to_ruling(store: Store, state: State, entry: Entry) -> dict[str, list[str]]:
    """The results that can be overruled, by roll name. An entry's only roll is named ""."""
    scene = Scene(Draft(state), GAME_MASTER, RecordingDice(RandomDice(0)), store)
    found: dict[str, list[str]] = {}
    with suppress(RollkeeperError):
        for part, result in Replay.of(scene, entry).survey():
            found.setdefault(part, []).append(result)
    return found
