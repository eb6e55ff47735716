"""Who fights, on which side, and with what."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from rollkeeper.engine.scene.scene import Scene
from rollkeeper.frozen import frozen
from rollkeeper.model.condition import turn_order
from rollkeeper.model.draft import Draft
from rollkeeper.model.habits import Habit, habit_of
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, R, State
from rollkeeper.model.sides import PARTY
from rollkeeper.model.waiting import NAMESAKE, Question
from rollkeeper.play.foes.fighters import preferences
from rollkeeper.play.foes.game_part import Forecasting

DRAW = "draw"


@frozen
class Lineup:
    """A fight's members, in the order they were added. The other sequences share their indexes."""

    state: State
    members: Sequence[Combatant]
    sides: Sequence[str]
    camps: Sequence[str]
    """Allied sides share a camp. The party's is "party"."""
    preferences: Sequence[tuple[str, ...]]
    """Weapon names, the best first."""
    habits: Sequence[Habit | None]
    gunners: Sequence[Sequence[int]]
    """The ids of the crew who each attack in a member's turn. Empty if it attacks by itself."""

    @cached_property
    def order(self) -> list[int]:
        """Everyone's id, in turn order. It is empty unless a fight is under way."""
        play = self.state.play
        return [who.id for who in turn_order(self.state)] if play.round and play.turn else []

    @cached_property
    def yet_to_act(self) -> list[int]:
        """Those of the order who have their turn still to take in this round."""
        play, ids = self.state.play, self.order
        return ids[ids.index(play.turn) + play.acted if play.turn in ids else 0 :]

    def volleys(self, acting: Sequence[int]) -> dict[int, list[Sequence[int]]]:
        """Who fires at each of a member's turns in a round, the last first, by their place.

        With a turn order each of a crew has a turn, and otherwise they fire together.
        """
        return {
            place: [[each] for each in reversed(acting) if each in crew] if self.order else [crew]
            for place, crew in enumerate(self.gunners)
            if crew
        }

    @property
    def crews(self) -> dict[int, list[int]]:
        """In a boarding a crew are members too. These are their places, by their vehicle's."""
        places = {who.id: place for place, who in enumerate(self.members)}
        found = ([places[c] for c in who.aboard if c in places] for who in self.members)
        return {place: crew for place, crew in enumerate(found) if crew}


class _Remembered:
    """Reads each roll table from the campaign's file once, and not for every draw."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._found: dict[object, list[Any]] = {}

    def on_demand(self, kind: type[R], record_id: int | None = None) -> list[R]:
        if (key := (kind, record_id)) not in self._found:
            found = self._state.all(kind) if record_id is None else [self._state.maybe(*key)]
            self._found[key] = [each for each in found if each]
        return self._found[key]


def _gunners(state: State, who: Combatant) -> list[int]:
    part = state.game.part(Forecasting)
    return [c.id for c in part.attackers(state, who) if c.id != who.id and part.crew_attack]


def sides_of(members: Sequence[Combatant]) -> list[str]:
    """Each member's side: the party if players share them, and their own name if they have none."""
    members = [replace(who, side=PARTY) if who.role == "shared" else who for who in members]
    spelled: dict[str, str] = {}
    found = [spelled.setdefault(fold(c.side), c.side) if c.side else c.name for c in members]
    taken = {DRAW, *spelled.values()}
    return [
        f"{side} (side)" if side == DRAW or (side in taken and not who.side) else side
        for who, side in zip(members, found, strict=True)
    ]


def line_up(
    scene: Scene, members: Sequence[Combatant], sides: Sequence[str], camps: Sequence[str]
) -> Lineup:
    """Build the starting state: members revealed, and everyone else removed.

    Each member's side is set to their camp, so that alliances do not shift as members fall.
    """
    draft, habits = Draft(scene.state), [habit_of(scene.state, who) for who in members]
    present = {each for who in members for each in (who.id, *who.aboard)}
    idle = [who for who in draft.all(Combatant) + draft.departed() if who.id not in present]
    for who in idle:
        draft.remove(who)
    draft.forget({who.id for who in idle})
    for who, camp in zip(members, camps, strict=True):
        draft.update(who, hidden=False, side=camp)
        for each in who.aboard:
            draft.update(draft.get(Combatant, each), side=camp)
    draft.update(draft.play, stances={fold(camp): "alone" for camp in camps})
    for question in draft.all(Question):
        if not question.about or question.encounter or question.kind == NAMESAKE:
            draft.remove(question)
    members = list(map(draft.now, members))
    state = State(draft.loaded, draft.number, draft.last_id, _Remembered(draft))
    weapons = preferences(replace(scene, state=Draft(state)), members, camps)
    gunners = [_gunners(state, who) for who in members]
    return Lineup(state, members, sides, camps, weapons, habits, gunners)
