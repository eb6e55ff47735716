"""The fast way to play a fight: health is plain numbers, and steps are looked up by profile.

It contains no game rules. On a cache miss it runs the real handler once and stores the result.
"""

import gc
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rollkeeper.dice import Dice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.forecasting.branches import Branch, BranchingMode, Path
from rollkeeper.forecasting.lineup import Lineup
from rollkeeper.forecasting.profiles import TIMERS, UNHURT, Profile, Profiles, id_of
from rollkeeper.forecasting.steps import play_fall, play_round, play_turn
from rollkeeper.frozen import changed
from rollkeeper.model.condition import is_down
from rollkeeper.model.draft import Draft
from rollkeeper.model.records import Combatant, Effect, Item, R, Record, State
from rollkeeper.play.foes.game_part import Forecasting
from rollkeeper.seats.visibility import GAME_MASTER

MOST_LEAVES = 30_000
"""The cache is cleared beyond this many leaves, to bound memory."""
_NOW, _LAST_ID = 10**6, 10**8
_IN_FULL = "in full"
"""Marks a step that depends on more than profiles, and so runs its handler every time."""


class Shift(NamedTuple):
    """What a step does to one combatant."""

    lost: int
    temporary: int
    profile: Profile
    timers: tuple[int, ...] | None
    """TIMERS + i keeps their timer i, and _NOW + n is a new one n rounds away. None: no change."""


class _Crowded(Exception):
    pass


class _Pair(Draft):
    """A draft of only the attacker and foe. Listing all combatants raises _Crowded."""

    def __init__(self, state: State, others: Set[type[Combatant]]) -> None:
        super().__init__(state)
        self._others = others

    def all(self, kind: type[R]) -> list[R]:
        if any(issubclass(each, kind) for each in self._others):
            raise _Crowded
        return super().all(kind)


def _holders(draft: Draft, before: Mapping[int, Record]) -> set[int]:
    """The ids of those whose gear or effects a step has changed."""
    touched = (now or before.get(key) for key, now in draft.touched().items())
    return {each.owner for each in touched if isinstance(each, Item | Effect) and each.owner}


def _turn_of(who: int, foe: int) -> Callable[[Scene], None]:
    return partial(play_turn, who=id_of(who), foe=id_of(foe))


def suits(lineup: Lineup) -> bool:
    """Whether this fight can be memoised."""
    state, game = lineup.state, lineup.state.game
    everyone = {who.id for who in state.all(Combatant)}

    def apart(who: Combatant) -> bool:
        others = everyone - {who.id}
        return all(effect.without(others) is effect for effect in state.effects(who))

    return not state.play.uses and all(
        game.part(Forecasting).can_memoise(who) and apart(who) for who in lineup.members
    )


class MemoisedFight:
    def __init__(self, lineup: Lineup, dice: Dice, random: Callable[[], float]) -> None:
        self._lineup, self._dice, self._random = lineup, dice, random
        play, members = lineup.state.play, lineup.members
        self._play = replace(play, round=_NOW, order=(), turn=None)
        self._places = range(len(members))
        self._fresh = [c.health - c.temporary for c in members], [c.temporary for c in members]
        self._kinds = {type(who) for who in members}
        self._forget()

    def _forget(self) -> None:
        self._profiles, self._leaves, lineup = Profiles(), 0, self._lineup
        pairs = zip(lineup.members, lineup.preferences, strict=True)
        self._start = [self._profiles.read(lineup.state, *each) for each in pairs]

    def reset(self) -> None:
        if full := self._leaves > MOST_LEAVES:
            self._forget()
        self.left, self._temporary = map(list, self._fresh)
        self._profile = [profile for profile, _ in self._start]
        self._timers = [timers for _, timers in self._start]
        self._round, self._up = self._lineup.state.play.round, dict.fromkeys(self._places)
        self.fallen: list[int] = []
        if full:
            # Branches form reference cycles, so collect the old trees before new ones grow.
            gc.collect()

    def turn(self, who: int, foe: int) -> None:
        turns, theirs = self._profile[who].turns, self._profile[foe]
        root = turns.get(theirs) or turns.setdefault(theirs, Branch())
        branch = root.descend(self._dice, self._random)
        if (leaf := branch.leaf) is None:
            records = self._profile[who].at(0) | theirs.at(1)
            branch = self._learn(branch, records, (who, foe), _turn_of(0, 1))
            if branch.leaf != _IN_FULL and branch.leaf[0] is None:
                shift = branch.leaf[1]
                if shift is None or (shift.timers is None and not shift.temporary):
                    branch.leaf = shift.lost if shift else 0
            leaf = branch.leaf
        # Most turns only take health off the foe.
        if type(leaf) is int:
            self.left[foe] -= leaf
            if self.left[foe] <= 0:
                self._fall(foe)
        elif leaf == _IN_FULL:
            self._in_full(branch, list(self._up), _turn_of(who, foe), self._round)
        else:
            self._apply(who, leaf[0])
            self._apply(foe, leaf[1])

    def begin_round(self) -> None:
        self._round += 1
        for who in [each for each in self._up if not self._profile[each].quiet]:
            profile, due = self._profile[who], tuple(t < self._round for t in self._timers[who])
            root = profile.rounds.get(due) or profile.rounds.setdefault(due, Branch())
            branch = root.descend(self._dice, self._random)
            if branch.leaf is None:
                ends = [0 if over else TIMERS + place for place, over in enumerate(due)]
                play = {0: replace(self._play, round=_NOW - 1)}
                records = profile.at(0) | profile.timed(0, ends) | play
                branch = self._learn(branch, records, (who,), play_round)
                profile.quiet = not due and root.leaf == (None,)
            if branch.leaf == _IN_FULL:
                self._in_full(branch, [who], play_round, self._round - 1)
            else:
                self._apply(who, branch.leaf[0])

    def _apply(self, who: int, shift: Shift | None) -> None:
        if shift is None:
            return
        self.left[who] -= shift.lost + shift.temporary
        self._temporary[who] += shift.temporary
        self._refit(who, shift)
        if shift.profile.dead or self.left[who] <= 0:
            self._fall(who)

    def _refit(self, who: int, shift: Shift) -> None:
        if shift.timers is not None:
            had, now = self._timers[who], self._round - _NOW
            self._timers[who] = tuple(
                had[each - TIMERS] if each >= TIMERS else each + now for each in shift.timers
            )
            self._profile[who] = shift.profile

    def _fall(self, who: int) -> None:
        profile = self._profile[who]
        branch = profile.fall.descend(self._dice, self._random)
        if branch.leaf is None:
            records = profile.at(0) | {id_of(0): changed(profile.records[0], health=1)}
            fall = partial(play_fall, who=id_of(0))
            branch = self._learn(branch, records, (who,), fall, from_health=1)
        (shift,) = branch.leaf
        # A rule such as Second wind revived them. It heals from 0, so ignore any overkill.
        if shift and shift.lost < 1:
            self.left[who] = max(self.left[who], -self._temporary[who]) + 1 - shift.lost
            self._refit(who, shift)
        if profile.dead or self.left[who] <= 0:
            self.fallen.append(who)
            del self._up[who]

    def _scene(self, draft: Draft, path: Path, slots: Mapping[int, int]) -> Scene:
        preferences = {id_of(slot): self._profile[who].preferences for slot, who in slots.items()}
        return Scene(draft, GAME_MASTER, path, mode=BranchingMode(), weapons=preferences)

    def _learn(
        self,
        branch: Branch,
        records: Mapping[int, Record],
        members: Sequence[int],
        step: Callable[[Scene], None],
        from_health: int = UNHURT,
    ) -> Branch:
        """Run a step's handler down to a leaf. The members are in slots 0 and 1."""
        self._leaves += 1
        state = State({0: self._play, **records}, last_id=_LAST_ID)
        draft = _Pair(state, self._kinds) if 1 < len(members) < len(self._places) else Draft(state)
        path = Path(self._dice, branch, grows=True)
        scene = self._scene(draft, path, dict(enumerate(members)))
        try:
            step(scene)
        except _Crowded:
            path.branch.leaf = _IN_FULL
            return path.branch
        # Healing stops at full health, which a profile does not know.
        healed = from_health == UNHURT and scene.narration.healed
        shifts = (self._shift(draft, records, *each, from_health) for each in enumerate(members))
        path.branch.leaf = _IN_FULL if healed else tuple(shifts)
        return path.branch

    def _shift(
        self, draft: Draft, before: Mapping[int, Record], slot: int, who: int, health: int
    ) -> Shift | None:
        mine, profile = id_of(slot), self._profile[who]
        was, now = before[mine], draft.get(Combatant, mine)
        refitted = mine in _holders(draft, before)
        if now is was and not refitted:
            return None
        timers = None
        if refitted or vars(now) | {"health": health, "temporary": 0} != vars(was):
            profile, timers = self._profiles.read(draft, now, profile.preferences)
        return Shift(health - now.health, now.temporary, profile, timers)

    def _in_full(
        self, branch: Branch, members: list[int], step: Callable[[Scene], None], number: int
    ) -> None:
        """Finish a step with the real handler and everyone's real health. Nothing is memoised."""
        records: dict[int, Record] = {0: replace(self._play, round=number)}
        for who in members:
            profile, temporary = self._profile[who], self._temporary[who]
            records |= profile.at(who) | (profile.timed(who, t) if (t := self._timers[who]) else {})
            health = self.left[who] + temporary
            records[id_of(who)] = changed(records[id_of(who)], health=health, temporary=temporary)
        draft = Draft(State(records, last_id=_LAST_ID))
        step(self._scene(draft, Path(self._dice, branch, grows=False), {m: m for m in members}))
        touched = draft.touched().keys() | _holders(draft, records)
        for who in members:
            if id_of(who) in touched:
                now, preferences = draft.get(Combatant, id_of(who)), self._profile[who].preferences
                self._profile[who], self._timers[who] = self._profiles.read(draft, now, preferences)
                self.left[who], self._temporary[who] = now.health - now.temporary, now.temporary
                if is_down(draft, now):
                    self.fallen.append(who)
                    del self._up[who]
