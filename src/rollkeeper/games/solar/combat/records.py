"""Open questions, the attacks that wait on them, and which defences a target has left."""

from collections.abc import Iterator, Set
from dataclasses import replace
from functools import partial
from typing import Self

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import AttackQuestion, DeclaredAttack
from rollkeeper.games.solar.attributes.records import Casting
from rollkeeper.games.solar.characters.archetype_rules import EVASION, SECOND_WIND
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.records import Being
from rollkeeper.games.solar.vehicles.records import Vehicle
from rollkeeper.plugin.values import frozen_kw

DEFENCES = {
    "block": {"yes": "Yes, block", "no": "No, take the hit"},
    "evasion": {"yes": "Yes, give it a Negative Die", "no": "No, save it"},
}
_UNDEFENDED = {"block": "No block can be made: take the hit", "evasion": "It cannot be used: go on"}


def working_shields(state: rk.State, who: rk.Combatant) -> list[Resource]:
    shields = (item for item in state.owned(Resource, who) if item.shield)
    return [item for item in shields if item.works(state)]


def blocks_left(state: rk.State, who: rk.Combatant, spare: int | None = None) -> int:
    """In this round, or with `spare`, in an earlier one that ended with so many."""
    shields = [] if who.is_vehicle else working_shields(state, who)
    if not shields or rk.is_down(state, who):
        return 0
    return sum(each.blocks_left for each in shields) if spare is None else spare


def evasions_left(state: rk.State, who: rk.Combatant) -> int:
    left = who.uses_left(EVASION) if isinstance(who, Character) else 0
    return 0 if left and rk.is_down(state, who) else left


def is_at_the_gun(state: rk.State, attack: DeclaredAttack) -> bool:
    """Whether the attacker is still aboard the working vehicle, if it is a vehicle's attack."""
    if (vehicle := state.maybe(Vehicle, attack.vehicle)) is None:
        return True
    return attack.attacker in (vehicle.id, *vehicle.crew) and not vehicle.is_wrecked(state)


def can_take_second_wind(state: rk.State, who: Character) -> bool:
    alive = not rk.is_dead(state, who)
    return alive and who.health <= who.temporary and bool(who.uses_left(SECOND_WIND))


@frozen_kw
class Volley:
    """One or more declared attacks on one target."""

    attack: DeclaredAttack
    attribute: str | None = None
    difficulty: int = 0
    positive: int = 0
    negative: int = 0
    shots: int = 1
    fired: int = 0
    others: tuple[DeclaredAttack, ...] | None = None
    """For Autofire: the attacks on the targets after this one."""
    emptied: bool = False
    """For Autofire: it has depleted the weapon, which still makes all its attacks."""
    older: tuple[int, ...] = ()
    """Ids of questions opened before this volley. It does not wait for those."""


@frozen_kw
class SolarQuestion(AttackQuestion, saved_as="question"):
    critical: bool = False
    """For a block: whether the hit is a critical."""
    spare: int | None = None
    """For a block whose round is over: how many of that round's blocks are left."""
    shot: Volley | None = None
    """For an evasion: the attack that is yet to be rolled."""
    by_leave: bool = False
    """For an evasion: the attacker was down already, and was let act."""
    later_shots: Volley | None = None
    """Shots that follow once it is answered."""
    casting: Casting | None = None
    """For a Backlash: the casting that failed."""

    @property
    def involved(self) -> tuple[int, ...]:
        # Leave out the attacker, so that a player can still defend against a hidden one.
        return (self.about,) if self.kind in ("block", "evasion") else super().involved

    def rolls(self, choice: str) -> bool:
        return (self.kind, choice) == ("block", "yes")

    @property
    def victim(self) -> int | None:
        if self.kind == "critical" and self.attack:
            return self.attack.target
        return self.about if self.kind in ("block", "breakdown") else None

    def is_owed(self, span: rk.Span) -> bool:
        return (self.kind, span) == ("second-wind", "adventure") or super().is_owed(span)

    def waits(self, state: rk.State) -> Iterator[rk.Wait]:
        who = state.maybe(Being, self.about)
        if self.kind == "second-wind":
            able = isinstance(who, Character) and can_take_second_wind(state, who)
            yield self.lapse("adventure", applies=able)
            return
        if self.shot and (foe := state.maybe(Being, self.shot.attack.attacker)):
            felled = rk.is_down(state, foe) and not self.by_leave
            if felled or not is_at_the_gun(state, self.shot.attack):
                yield self.lapse(applies=False)
                return
        blocks = partial(blocks_left, spare=self.spare)
        left = blocks if self.kind == "block" else evasions_left if self.kind == "evasion" else None
        if left and who and ("yes" in self.choices) != bool(uses := left(state, who)):
            # The attack must still be resolved, so the question stays, with what can be answered.
            choices = DEFENCES[self.kind] if uses else {"no": _UNDEFENDED[self.kind]}
            now = {"choices": choices, "default": next(iter(choices))}
            yield rk.Wait("", self.involved, self.secrecy, None, now, applies=False)
        yield from super().waits(state)

    def without(self, gone: Set[int]) -> Self | None:
        if self.kind == "breakdown" and self.attack and self.attack.involves(gone):
            # The damage is done, whatever becomes of who did it.
            return replace(self, attack=None).without(gone)
        left = super().without(gone)
        if not (left and (later := self.later_shots)):
            return left
        every = (later.attack, *(later.others or ()))
        if len(kept := [each for each in every if not each.involves(gone)]) == len(every):
            return left
        rest = replace(later, attack=kept[0], others=tuple(kept[1:])) if kept else None
        return replace(left, later_shots=rest)
