"""The mode in which an action is played again, for an overruling."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rollkeeper.dice import Dice
from rollkeeper.engine.scene.modes import Mode, T
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.model.records import Combatant

Where = tuple[str, str]
"""One of an action's several rolls, or "" for the first that fits, and the name of a result."""
Facts = dict[str, list[Any]]


@dataclass
class ReplayMode(Mode):
    """Puts the rulings in place of results, and notes if the action finds what it did before.

    Facts are matched by their key, and then by their order among those of that key.
    """

    unused: dict[Where, Any]
    """The rulings that no result has taken yet. Each is used once."""
    earlier: Facts
    """Of the version that this one is compared with."""
    asked: dict[Where, None] = field(default_factory=dict)
    """Every result that could have been overruled, in order."""
    relied_on: Facts = field(default_factory=dict)
    recalled: Facts = field(default_factory=dict)
    acted_while_down: set[int] = field(default_factory=set)
    differs: bool = False

    def judge(self, dice: RecordingDice, rule: Callable[[Dice], T], outcomes: Sequence[str]) -> T:
        thrown = len(dice.throws)
        judged: Any = rule(dice)
        if (outcome := self.ruled_outcome(dice.part, outcomes)) is not None:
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
