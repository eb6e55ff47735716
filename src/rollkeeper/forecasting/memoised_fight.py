"""The fast way to play a fight: health is plain numbers, and steps are looked up by profile.

It contains no game rules. On a cache miss it runs the real handler once and stores the result.
"""

import gc
from bisect import bisect
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from rollkeeper.dice import Dice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.forecasting import steps
from rollkeeper.forecasting.branches import Branch, BranchingMode, Chances, Look, Path
from rollkeeper.forecasting.lineup import Lineup
from rollkeeper.forecasting.profiles import TIMERS, UNHURT, Profile, Profiles, id_of, timed
from rollkeeper.frozen import changed
from rollkeeper.model.condition import is_down
from rollkeeper.model.draft import Draft
from rollkeeper.model.records import Combatant, Effect, Item, R, Record
from rollkeeper.model.roll_tables import RollTable
from rollkeeper.model.sides import stances
from rollkeeper.model.waiting import Question
from rollkeeper.play.foes.game_part import Forecasting
from rollkeeper.seats.visibility import GAME_MASTER

Step = Callable[..., None]
MOST_LEAVES = 30_000
"""The cache is cleared beyond this many leaves, to bound memory."""
_NOW, _LAST_ID = 10**6, 10**9
_SLOTS = id_of(0), id_of(1)
_MODE = BranchingMode()
_IN_FULL = "in full"
"""Marks a step that depends on more than profiles, and so runs its handler every time."""


class Shift(NamedTuple):
    """What a step does to one combatant."""

    slot: int
    """0 for whoever takes the step and 1 for their foe. One of a crew has their own place."""
    lost: int
    temporary: int
    profile: Profile
    timers: tuple[int, ...] | None
    """TIMERS + i keeps their timer i, and _NOW + n is a new one n rounds away. None: no change."""

    @property
    def is_only_damage(self) -> bool:
        return self.timers is None and not self.temporary


class _Crowded(Exception):
    pass


class _Few(Draft):
    """A draft of only those who take a step, and of any crew that its handler asks for.

    It raises _Crowded when asked for the others, or for a table whose rows run out.
    """

    others: Set[type[Combatant]]
    fetch: Callable[[int], Mapping[int, Record]]

    def all(self, kind: type[R]) -> list[R]:
        if issubclass(kind, Combatant) and any(issubclass(each, kind) for each in self.others):
            raise _Crowded
        return super().all(kind)

    def maybe(self, kind: type[R], record_id: int | None) -> R | None:
        if record_id and (record := self._records.get(record_id)):
            return record if isinstance(record, kind) else None
        for key, each in self.fetch(record_id).items() if record_id else ():
            self._refile(key, None, each)
            self._records[key] = each
        return super().maybe(kind, record_id)

    def _from_source(self, kind: type[R], record_id: int | None) -> list[R]:
        found = super()._from_source(kind, record_id)
        if any(isinstance(each, RollTable) and not each.replacement for each in found):
            raise _Crowded
        return found


def _holders(draft: Draft, before: Mapping[int, Record]) -> set[int]:
    """The ids of those whose gear or effects a step has changed."""
    touched = [now or before.get(key) for key, now in draft.touched().items()]
    return {each.owner for each in touched if isinstance(each, (Item, Effect)) and each.owner}


def _more_than_hurt(was: Record, now: Combatant) -> bool:
    return vars(was) | {"health": now.health, "temporary": now.temporary} != vars(now)


def _crews(lineup: Lineup) -> list[Combatant]:
    return [lineup.state.get(Combatant, each) for who in lineup.members for each in who.aboard]


def suits(lineup: Lineup) -> bool:
    """Whether this fight can be memoised."""
    state, cast = lineup.state, [*lineup.members, *_crews(lineup)]
    everyone = {who.id for who in cast}

    def apart(who: Combatant) -> bool:
        others = everyone - {who.id}
        return all(effect.without(others) is effect for effect in state.effects(who))

    if state.all(Question):
        return False
    can_memoise = state.game.part(Forecasting).can_memoise
    return len(everyone) == len(cast) and all(can_memoise(who) and apart(who) for who in cast)


class MemoisedFight:
    """Its places are those of the lineup's members, followed by their crews."""

    def __init__(
        self, lineup: Lineup, dice: Dice, random: Callable[[], float], watch: Callable[[], None]
    ) -> None:
        self._lineup, self._dice, self._random, self._watch = lineup, dice, random, watch
        state, members = lineup.state, lineup.members
        self._cast = cast = [*members, *_crews(lineup)]
        self._play = changed(state.play, round=_NOW, order=(), turn=None)
        self._first_round, self._gunners = state.play.round, lineup.gunners
        self._crew = {who.id: n for n, who in enumerate(cast) if n >= len(members)}
        self._standing = dict.fromkeys(n for n, who in enumerate(cast) if not is_down(state, who))
        self._fresh = [c.health - c.temporary for c in cast], [c.temporary for c in cast]
        self._kinds = {type(who) for who in cast}
        self.fallen: list[int] = []
        self._forget()

    def _forget(self) -> None:
        self._profiles, self._chances, self._leaves, lineup = Profiles(), Chances(), 0, self._lineup
        pairs = zip(self._cast, [*lineup.preferences, *[()] * len(self._crew)], strict=True)
        found = [self._profiles.read(lineup.state, *each) for each in pairs]
        self._start = [profile for profile, _ in found], [timers for _, timers in found]

    def reset(self) -> None:
        if full := self._leaves > MOST_LEAVES:
            self._forget()
        self.left, self._temporary = self._fresh[0][:], self._fresh[1][:]
        self._profile, self._timers = self._start[0][:], self._start[1][:]
        self._round, self._up = self._first_round, self._standing.copy()
        if self._crew:
            self._volleys = self._lineup.volleys(self._lineup.yet_to_act)
        self._tables: dict[int, Record] = {}
        """The records that say which rows have been drawn in this fight."""
        if full:
            # Branches form reference cycles, so collect the old trees before new ones grow.
            gc.collect()

    def turn(self, who: int, foe: int) -> None:
        profile = self._profile
        if self._gunners[who]:
            self._crew_turn(who, foe)
            return
        branch = profile[who].turns[profile[foe]]
        if branch.weights:
            branch = branch.table[bisect(branch.weights, self._random())]
        # Most turns only take health off the foe.
        if type(lost := branch.leaf) is not int:
            self._take(branch, steps.play_turn, (who, foe))
        elif lost:
            left = self.left[foe] = self.left[foe] - lost
            if left <= 0 and (profile[foe].mortal or self._stays_down(foe)):
                del self._up[foe]
                self.fallen.append(foe)

    def _crew_turn(self, who: int, foe: int) -> None:
        """Each shot is a step, since the ways that a whole crew's turn can go are too many."""
        profile, up = self._profile, self._up
        self._take(profile[who].steps[steps.open_turn], steps.open_turn, (who,))
        for gunner in self._volleys[who].pop():
            if who in up and foe in up:
                root = profile[who].steps[gunner, profile[foe]]
                self._take(root, steps.play_shot, (who, foe), gunner)
        if who in up:
            self._take(profile[who].steps[steps.close_turn], steps.close_turn, (who,))

    def _take(self, branch: Branch, step: Step, places: Sequence[int], *more: int) -> None:
        if branch.chance:
            branch = branch.descend(self._dice, self._random)
        if branch.leaf is None:
            records: dict[int, Record] = {0: self._play}
            for slot, who in enumerate(places):
                records |= self._profile[who].at(slot, _SLOTS[slot])
            branch = self._learn(branch, records, step, places, *more)
        if type(leaf := branch.leaf) is int:
            self.left[foe := places[-1]] -= leaf
            if self.left[foe] <= 0:
                self._fall(foe)
        elif leaf is _IN_FULL:
            self._in_full(branch, self._up, self._round, step, places, *more)
        else:
            for shift in leaf:
                self._apply(places[shift.slot] if shift.slot < 2 else shift.slot, shift)

    def begin_round(self) -> None:
        self._round += 1
        if self._crew:
            self._volleys = self._lineup.volleys(self._lineup.order)
        for who in tuple(self._up):
            if (profile := self._profile[who]).quiet:
                continue
            due = tuple([each < self._round for each in self._timers[who]])
            root = branch = profile.steps[due]
            if branch.chance:
                branch = branch.descend(self._dice, self._random)
            if branch.leaf is None:
                ends = [0 if over else TIMERS + place for place, over in enumerate(due)]
                play = {0: changed(self._play, round=_NOW - 1)}
                records = timed(profile.at(0, _SLOTS[0]), ends) | play
                branch = self._learn(branch, records, steps.play_round, (who,))
                profile.quiet = not due and root.leaf == ()
            if branch.leaf is _IN_FULL:
                self._in_full(branch, [who], self._round - 1, steps.play_round, ())
            elif branch.leaf:
                self._take(branch, steps.play_round, (who,))

    def _apply(self, who: int, shift: Shift) -> None:
        self.left[who] -= shift.lost + shift.temporary
        self._temporary[who] += shift.temporary
        if shift.timers is not None:
            self._refit(who, shift.profile, shift.timers)
        if self.left[who] <= 0 or shift.profile.dead:
            self._fall(who)

    def _refit(self, who: int, profile: Profile, timers: tuple[int, ...]) -> None:
        if timers:
            had, now = self._timers[who], self._round - _NOW
            timers = tuple([had[t - TIMERS] if t >= TIMERS else t + now for t in timers])
        self._profile[who], self._timers[who] = profile, timers

    def _fall(self, who: int) -> None:
        if self._profile[who].mortal or self._stays_down(who):
            self._drop(who)

    def _drop(self, who: int) -> None:
        del self._up[who]
        if who < len(self._gunners):
            self.fallen.append(who)

    def _stays_down(self, who: int) -> bool:
        """Run any rule that revives them, such as Second wind."""
        profile = self._profile[who]
        root = profile.steps[steps.play_fall]
        if (branch := root.descend(self._dice, self._random)).leaf is None:
            last_point = {0: self._play, _SLOTS[0]: changed(profile.records[0], health=1)}
            records = profile.at(0, _SLOTS[0]) | last_point
            branch = self._learn(branch, records, steps.play_fall, (who,), health=1)
        (shift,) = branch.leaf or (Shift(0, 0, 0, profile, None),)
        if shift.lost > 0 or profile.dead:
            profile.mortal = branch is root
            return True
        # It heals from 0, so ignore any overkill, and it stops at full health.
        had = max(0, self.left[who] + self._temporary[who])
        healed = max(had, min(self._cast[who].max_health, had + 1 - shift.lost))
        self.left[who] = healed - self._temporary[who]
        if shift.timers is not None:
            self._refit(who, shift.profile, shift.timers)
        return self.left[who] <= 0

    def _see(self, who: int) -> tuple[Profile, bool]:
        return self._profile[who], who in self._up

    def _scene(self, draft: Draft, path: Path, ids: Iterable[int], places: Iterable[int]) -> Scene:
        self._watch()
        draft.game = self._lineup.state.game
        weapons = {key: self._profile[n].preferences for key, n in zip(ids, places, strict=False)}
        return Scene(draft, GAME_MASTER, path, mode=_MODE, weapons=weapons)

    def _learn(
        self,
        branch: Branch,
        records: dict[int, Record],
        step: Step,
        places: Sequence[int],
        *more: int,
        health: int = UNHURT,
    ) -> Branch:
        """Run a step's handler down to a leaf. Those who take it are in slots 0 and 1."""
        self._leaves += 1
        path, ids = Path(self._dice, branch, self._chances), _SLOTS[: len(places)]
        present = {key: (slot, places[slot]) for slot, key in enumerate(ids)}

        def fetch(key: int) -> Mapping[int, Record]:
            if (who := self._crew.get(key)) is None:
                return {}
            profile, standing = path.draw(Look(self._see, who))
            found: dict[int, Record] = profile.at(who, key)
            if standing:
                present[key] = who, who
            else:
                found = found | {key: changed(found[key], health=0)}
            records.update(found)
            return found

        draft = _Few(self._lineup.state.with_records(records))
        draft.fetch, draft.last_id = fetch, _LAST_ID
        draft.others = self._kinds if 1 < len(places) < len(self._cast) else frozenset()
        scene = self._scene(draft, path, ids, places)
        try:
            step(scene, *ids, *more)
        except _Crowded:
            path.branch.leaf = _IN_FULL
            return path.branch
        refitted, shifts = _holders(draft, records), []
        for key, (slot, who) in present.items():
            was, now, profile = records[key], draft.get(Combatant, key), self._profile[who]
            if now is not was or key in refitted:
                timers = None
                if key in refitted or _more_than_hurt(was, now):
                    profile, timers = self._profiles.read(draft, now, profile.preferences)
                shifts.append(Shift(slot, health - now.health, now.temporary, profile, timers))
        leaf: Any = tuple(shifts)
        if health == UNHURT and scene.narration.healed:
            # Healing stops at full health, which a profile does not know.
            leaf = _IN_FULL
        elif len(places) > 1 and all(s.slot == 1 and s.is_only_damage for s in shifts):
            leaf = shifts[0].lost if shifts else 0
        path.branch.leaf = leaf
        return path.branch

    def _in_full(
        self,
        branch: Branch,
        among: Iterable[int],
        number: int,
        step: Step,
        places: Sequence[int],
        *more: int,
    ) -> None:
        """Finish a step with the real handler and everyone's real health. Nothing is memoised."""
        records, cast = {0: changed(self._play, round=number), **self._tables}, self._cast
        present = {cast[who].id: who for who in among} | (self._crew if places else {})
        for key, who in present.items():
            records |= timed(self._profile[who].at(who, key), self._timers[who])
            temporary = self._temporary[who]
            health = self.left[who] + temporary
            records[key] = changed(records[key], health=health, temporary=temporary)
        draft = Draft(self._lineup.state.with_records(records))
        draft.last_id, path = _LAST_ID, Path(self._dice, branch)
        draft.stances = stances(self._lineup.state)
        scene = self._scene(draft, path, present, present.values())
        step(scene, *(cast[who].id for who in places), *more)
        touched = draft.touched()
        self._tables |= {key: each for key, each in touched.items() if each and each.on_demand}
        for key in (touched.keys() | (refitted := _holders(draft, records))) & present.keys():
            who, now = present[key], draft.get(Combatant, key)
            if key in refitted or _more_than_hurt(records[key], now):
                found = self._profiles.read(draft, now, self._profile[who].preferences)
                self._profile[who], self._timers[who] = found
            self.left[who], self._temporary[who] = now.health - now.temporary, now.temporary
            if who in self._up and is_down(draft, now):
                self._drop(who)
