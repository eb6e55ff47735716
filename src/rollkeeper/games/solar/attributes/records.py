"""Rolls that were called for, and rolls kept while they can be pushed, allowed or rerolled."""

from collections.abc import Iterable, Set
from typing import Self

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import DeclaredAttack
from rollkeeper.games.solar.attributes.rules import PUSHABLE
from rollkeeper.games.solar.effects.records import SolarEffect
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.records import Being
from rollkeeper.games.solar.vehicles.records import Vehicle
from rollkeeper.plugin.values import frozen_kw


@frozen_kw
class Rival:
    """The other side of a Resisted Test."""

    id: int | None
    name: str
    standing: int | None
    """Their face, 0 if they failed, or None while they have yet to answer a call."""
    went_first: bool
    """Whether they are the contest's first side, regardless of who rolls first."""
    contest: int | None = None
    """The log entry that called for the contest, if any. One pair may have several open."""
    secrecy: rk.Secrecy = "secret"
    """The contest's secrecy. It applies to the verdict, however secretly a side rolls."""
    seen: bool = False
    """Their face was rolled in the open."""


@frozen_kw
class SolarCall(rk.Call, saved_as="call"):
    """For a test, a Luck Roll, a Sanity test, or one side of a Resisted Test."""

    difficulty: int = 0
    hidden_difficulty: bool = False
    against: tuple[int, ...] = ()
    positive: int = 0
    negative: int = 0
    repair: bool = False
    piloting: bool = False
    sanity_loss: str = ""
    """The dice that a failed Sanity test costs."""
    damage: int = 0
    """The Vitality that an unlucky roll costs."""
    rival: Rival | None = None

    @property
    def order(self) -> str:
        own = {"luck": "make a Luck Roll", "sanity": "make a Sanity test"}
        return own.get(self.roll, f"test {self.title}")

    @property
    def title(self) -> str:
        return "Piloting" if self.piloting else self.roll.title()

    @property
    def identity(self) -> tuple[object, ...]:
        """Two hazards' calls differ by their stakes, which begin with damage that may change."""
        return *super().identity, self.stakes.removeprefix(str(self.damage))

    @property
    def linked(self) -> int | None:
        return self.rival.contest if self.rival else None

    def buttons(self) -> list[rk.Shortcut]:
        if self.roll == "luck":
            return [
                rk.Shortcut("Roll Luck", "luck"),
                rk.Shortcut("Refuse", "luck", {"refuse": True}),
            ]
        if self.roll == "sanity":
            return [rk.Shortcut("Test Sanity", "sanity")]
        return [rk.Shortcut(f"Test {self.title}", "test", {"attribute": self.roll})]

    def foes(self, state: rk.State) -> list[Being]:
        return [who for each in self.against if (who := state.maybe(Being, each))]

    def can_be_made(self, state: rk.State) -> bool:
        """A chase is off once either side has nothing to fly."""
        if not self.piloting:
            return True
        sides = [c for c in state.all(SolarCall) if c.linked == self.linked] if self.linked else []
        return all(each._can_fly(state) for each in sides or [self])

    def _can_fly(self, state: rk.State) -> bool:
        flown = (each for each in state.all(Vehicle) if self.character in (each.pilot, each.id))
        standing = not rk.is_down(state, state.get(Being, self.character))
        return standing and any(not each.is_wrecked(state) for each in flown)

    def waits(self, state: rk.State) -> Iterable[rk.Wait]:
        """A call that risks damage never lapses, or ignoring it would avoid the damage."""
        return () if self.damage else super().waits(state)

    def has_secret_terms(self, state: rk.State) -> bool:
        return self.hidden_difficulty or any(who.hidden for who in self.foes(state))

    def terms(self, state: rk.State, *, gm: bool) -> tuple[str, rk.Json]:
        loss = f", or lose {self.sanity_loss} Sanity" if self.sanity_loss else ""
        if self.has_secret_terms(state) and not gm:
            return f" at a hidden Difficulty{loss}", {"difficulty": None, "against": []}
        against = [who.name for who in self.foes(state)]
        words = f" at Difficulty {self.difficulty}" if self.difficulty else ""
        versus = "in a contest with" if self.rival else "against"
        words += f" {versus} {', '.join(against)}" if against else ""
        return words + loss, {"difficulty": self.difficulty, "against": against}

    def without(self, gone: Set[int]) -> Self | None:
        return super().without(gone) if gone.isdisjoint(self.against) else None


@frozen_kw
class Casting:
    power: str
    level: int
    entry: int
    """The log entry, to tell apart two castings of the same power."""


@frozen_kw
class Misfortune:
    """An unlucky Luck Roll that may yet be rolled again."""

    entry: int
    luck_before: int
    secrecy: rk.Secrecy
    call: int | None
    damage: int = 0
    """What an unlucky roll deals."""
    vitality_lost: int = 0
    """The Vitality actually lost: less than `damage` if they had less left."""


@frozen_kw
class Maneuver:
    """What a crew's test is for: evading, or mending a breakdown."""

    vehicle: int
    evades_by: int = 0
    mends: int | None = None
    """The breakdown's id."""


@frozen_kw
class Attempt:
    """A character's latest test, which may yet be pushed or allowed at a cost."""

    entry: int
    attribute: str
    score: int
    difficulty: int = 0
    hidden_difficulty: bool = False
    positive: int = 0
    negative: int = 0
    secrecy: rk.Secrecy = "open"
    outcome: str = ""
    face: int = 0
    pushed: bool = False
    stakes: str = ""
    attack: DeclaredAttack | None = None
    rival: Rival | None = None
    sanity_lost: int = 0
    sanity_cost: int = 0
    """What the test took. Healing since then lowers `sanity_lost`, and not this."""
    vitality_lost: int = 0
    """Lost to poison."""
    casting: Casting | None = None
    maneuver: Maneuver | None = None
    flies: int | None = None
    """The vehicle, if it is a piloting test."""
    capped_by: str = ""
    """The vehicle's system that holds the score below their own."""
    own_score: int | None = None
    """The score without that cap."""
    call: int | None = None
    """The call that it answered."""
    stands: bool = False
    """Its player has chosen not to push."""
    round: int | None = None
    """The round in which it was made, or 0 outside a fight."""

    @property
    def pushable(self) -> bool:
        return self.outcome in PUSHABLE and not (self.pushed or self.stands)

    def is_recent(self, state: rk.State, who: rk.Combatant) -> bool:
        """True until a fight begins, or in a fight until their next turn or next round's end."""
        play = state.play
        if self.round in (None, play.round):
            return True
        return bool(self.round) and self.round == play.round - 1 and play.turn != who.id

    def shortfall(self, state: rk.State) -> str:
        """Describe the failure, to follow the character's name. Hidden foes are not named."""
        rival = self.rival.id if self.rival else None
        other = state.maybe(rk.Combatant, self.attack.target if self.attack else rival)
        other = None if self.hidden_difficulty else other
        against = f" against {other.name}" if other and not other.hidden else ""
        went = "was hindered in" if self.outcome == "hindered" else "failed"
        rolled = f"{self.attribute.title()} {self.score}, rolled {self.face}"
        return f"{went} {self._what()}{against} ({rolled})"

    def _what(self) -> str:
        if self.casting:
            return f"a casting of {self.casting.power}"
        if self.maneuver:
            return "a test to evade" if self.maneuver.evades_by else "a repair"
        if self.vitality_lost:
            return "a test against poison"
        return "an attack" if self.attack else "a Sanity test" if self.sanity_lost else "a test"


def _is_at_post(state: rk.State, who: Being, attempt: Attempt) -> bool:
    attack, maneuver = attempt.attack, attempt.maneuver
    worked = maneuver.vehicle if maneuver else attack.vehicle if attack else attempt.flies
    if worked is None:
        return True
    if (vehicle := state.maybe(Vehicle, worked)) is None or who.id not in vehicle.crew:
        return False
    if maneuver and maneuver.mends:
        return state.maybe(SolarEffect, maneuver.mends) is not None
    flying = attempt.flies or maneuver or (attack and attack.ramming)
    return not vehicle.is_wrecked(state) and (vehicle.pilot == who.id or not flying)


def has_second_chance(state: rk.State, who: Being, attempt: Attempt) -> bool:
    """Whether they could still do what the test was for."""
    if who.departed or not (attempt.is_recent(state, who) and _is_at_post(state, who, attempt)):
        return False
    if attack := attempt.attack:
        weapon = state.maybe(Resource, attack.item)
        spoiled = weapon and not weapon.works(state)
        if spoiled or rk.is_down(state, state.get(rk.Combatant, attack.target)):
            return False
    # Being down does not rule out other tests: the poison or power may be what felled them.
    return not ((attempt.attack or attempt.maneuver or attempt.flies) and rk.is_down(state, who))
