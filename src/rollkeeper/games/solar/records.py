"""Solar Blades' records."""

from collections.abc import Set
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, Self

from rollkeeper.campaign.codec import Json
from rollkeeper.campaign.records import Call, Combatant, Secrecy, Wait
from rollkeeper.campaign.sheet_parts import Stat, Tile
from rollkeeper.campaign.state import State
from rollkeeper.campaign.visibility import Seat, controls
from rollkeeper.games.solar.rules.archetypes import (
    ARCHETYPES,
    HARD_HITTER,
    NO_ARCHETYPE,
    Ability,
    Archetype,
)
from rollkeeper.games.solar.rules.attribute import ATTRIBUTES, PUSHABLE
from rollkeeper.games.solar.rules.durability import MOST, USUAL
from rollkeeper.games.solar.rules.gear import ARMOR_POINTS, STARTING_CREDITS, WEIGHTS
from rollkeeper.games.solar.rules.house import SolarRules
from rollkeeper.games.solar.rules.levels import MOST_IMPROVED, adventures_for
from rollkeeper.games.solar.rules.vehicles import BREAKDOWNS
from rollkeeper.games.wounds.records import (
    AttackQuestion,
    Body,
    DeclaredAttack,
    Weapon,
    WoundEffect,
)
from rollkeeper.text import counted


@dataclass(frozen=True, kw_only=True)
class Rival:
    """The other side of a Resisted Test."""

    id: int | None
    name: str
    standing: int | None
    """Their face, 0 if they failed, or None while they have yet to answer a call."""
    went_first: bool
    """They were named first, whoever rolls first."""
    contest: int | None = None
    """The entry that called for it, if one did. The same two may have several."""


@dataclass(frozen=True, kw_only=True)
class Casting:
    power: str
    level: int
    entry: int
    """Tells it from another of the same power."""


@dataclass(frozen=True, kw_only=True)
class Misfortune:
    """An unlucky Luck Roll that may yet be rolled again."""

    entry: int
    luck_before: int
    secrecy: Secrecy
    call: int | None
    damage: int = 0
    """What an unlucky roll deals."""
    vitality_lost: int = 0
    """What this one took, which is less if they had less."""


@dataclass(frozen=True, kw_only=True)
class Maneuver:
    """A test to evade, or else to mend."""

    vehicle: int
    evades_by: int = 0
    mends: int | None = None
    """The breakdown's id."""


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """A character's latest test, which may yet be pushed or allowed at a cost."""

    entry: int
    attribute: str
    score: int
    difficulty: int = 0
    hidden_difficulty: bool = False
    positive: int = 0
    negative: int = 0
    secrecy: Secrecy = "open"
    outcome: str = ""
    face: int = 0
    pushed: bool = False
    stakes: str = ""
    attack: DeclaredAttack | None = None
    rival: Rival | None = None
    sanity_lost: int = 0
    vitality_lost: int = 0
    """To poison."""
    casting: Casting | None = None
    maneuver: Maneuver | None = None
    capped_by: str = ""
    """The vehicle's system that holds the score below their own."""
    own_score: int | None = None
    """What it would have been without that cap."""
    call: int | None = None
    """The call that it answered."""
    stands: bool = False
    """Its player has chosen not to push."""

    @property
    def pushable(self) -> bool:
        return self.outcome in PUSHABLE and not (self.pushed or self.stands)

    def shortfall(self, state: State) -> str:
        """How it went wrong, to follow the character's name. It names no one who is hidden."""
        rival = self.rival.id if self.rival else None
        other = state.maybe(Combatant, self.attack.target if self.attack else rival)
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


@dataclass(frozen=True, kw_only=True)
class Being(Body):
    nonlethal: int = 0
    """How much of the lost Vitality a rest gives back."""

    health_word: ClassVar[str] = "Vitality"

    @property
    def nonlethal_lost(self) -> int:
        """Whatever gave Vitality back took away lethal damage first."""
        return max(0, min(self.nonlethal, self.max_health - self.health))

    @property
    def unconscious(self) -> bool:
        return not self.health and bool(self.nonlethal)

    def worn_armor(self, state: State) -> str:
        """The weight of the best that is not depleted, or nothing."""
        held = (i.armor for i in state.owned(Resource, self) if i.armor and not i.depleted)
        return max(held, key=WEIGHTS.index, default="")

    def armor_against(self, state: State, attack: DeclaredAttack | None = None) -> int:
        return self.armor + ARMOR_POINTS.get(self.worn_armor(state), 0)

    def wears_heavy_armor(self, state: State) -> bool:
        return self.heavy_armor or self.worn_armor(state) == "heavy"


@dataclass(frozen=True, kw_only=True)
class Character(Being):
    physique: int
    agility: int
    intellect: int
    willpower: int
    lowered: dict[str, int]
    """Points that an Attribute has lost for now."""
    level: int
    luck: int
    max_luck: int
    sanity: int
    max_sanity: int
    recovery: str = "1d6"
    concept: str = ""
    complication: str = ""
    luck_before_complication: int | None = None
    """Set once the Complication has been invoked in this adventure."""
    attempt: Attempt | None = None
    misfortune: Misfortune | None = None
    archetype: str = ""
    credits: int = STARTING_CREDITS
    credits_lost: int = 0
    """Until the adventure ends."""
    adventures: int = 0
    """Those finished towards the next Level."""
    own_abilities: tuple[Ability, ...] = ()
    uses_spent: dict[str, int] = field(default_factory=dict)
    """Of each ability, since it last refilled."""
    powers: dict[str, str] = field(default_factory=dict)
    """Each with its note."""

    role = "hero"
    of_this_campaign = (*Being.of_this_campaign, "attempt", "misfortune")

    @property
    def archetype_rules(self) -> Archetype:
        return ARCHETYPES.get(self.archetype, NO_ARCHETYPE)

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return (*self.archetype_rules.abilities, *self.own_abilities)

    def uses_left(self, ability: Ability) -> int:
        if ability not in self.abilities:
            return 0
        return max(0, ability.uses_at(self.level) - self.uses_spent.get(ability.name, 0))

    @property
    def powers_to_learn(self) -> int:
        return max(0, self.archetype_rules.powers_at(self.level) - len(self.powers))

    @property
    def credits_left(self) -> int:
        return max(0, self.credits - self.credits_lost)

    @property
    def level_due(self) -> bool:
        needed = adventures_for(self.level + 1)
        return needed is not None and self.adventures >= needed

    def damage_bonus(self, attack: DeclaredAttack) -> int:
        return int(HARD_HITTER in self.archetype_rules.abilities and not attack.ranged)

    def score(self, attribute: str) -> int:
        full: int = getattr(self, attribute)
        return full - self.lowered.get(attribute, 0)

    def pool(self, name: str) -> tuple[int, int] | None:
        return (self.score(name), getattr(self, name)) if name in ATTRIBUTES else super().pool(name)

    def pool_changes(self, name: str, value: int) -> dict[str, Any]:
        if name not in ATTRIBUTES:
            return super().pool_changes(name, value)
        lowered = {**self.lowered, name: getattr(self, name) - value}
        return {"lowered": {each: points for each, points in lowered.items() if points}}

    def limits(self, name: str, key: str = "") -> tuple[int | None, int | None]:
        if name == "lowered":
            return 0, getattr(self, key)
        return (0, MOST_IMPROVED) if name in ATTRIBUTES else super().limits(name, key)

    def attempt_seen_by(self, seat: Seat) -> Attempt | None:
        attempt = self.attempt
        theirs = attempt and controls(seat, self) and attempt.secrecy != "blind"
        return attempt if seat.gm or theirs else None

    def holds_open(self, state: State) -> Wait | None:
        if (attempt := self.attempt) is None:
            return None
        words = ""
        if attempt.pushable or attempt.outcome == "hindered":
            chance = "push" if attempt.pushable else "allow it at a cost"
            words = f"{self.name}'s roll stands: it is too late to {chance}"
        return Wait(words, (self.id,), attempt.secrecy, cleared={"attempt": None})

    def without(self, gone: Set[int]) -> Self | None:
        attempt = self.attempt
        if attempt and attempt.attack and attempt.attack.involves(gone):
            return replace(self, attempt=None)
        if attempt and attempt.rival and attempt.rival.id in gone:
            return replace(self, attempt=replace(attempt, rival=None))
        return self


@dataclass(frozen=True, kw_only=True)
class Opponent(Being):
    hd: int
    damage: str = "1d6"
    ranged: bool = False

    role = "foe"


@dataclass(frozen=True, kw_only=True)
class Resource(Weapon, saved_as="item"):
    """Anything that can run out. With a damage roll it is a weapon."""

    durability: int = USUAL
    advanced: bool = False
    wear: Literal["fresh", "used", "due"] = "fresh"
    damage: str = ""
    size: str = ""
    """A melee weapon's."""
    armor: str = ""
    """Its weight, if it is armour."""
    shield: int = 0
    """How many times a round it blocks."""
    blocks_made: int = 0
    bulk: int | None = None

    @property
    def load(self) -> int:
        """For all of it, however many there are."""
        return (0 if self.armor else 1) if self.bulk is None else self.bulk

    @property
    def blocks_left(self) -> int:
        return max(0, self.shield - self.blocks_made)

    @property
    def attacks(self) -> bool:
        return bool(self.damage)

    @property
    def depleted(self) -> bool:
        return self.durability == 0

    @property
    def gauge(self) -> Stat:
        return Stat("Durability", self.durability, MOST, "pips")

    def limits(self, name: str, key: str = "") -> tuple[int | None, int | None]:
        return (0, MOST) if name == "durability" else super().limits(name, key)

    def traits(self, state: State) -> list[str]:
        typed = self.attacks and state.rules_of(SolarRules).gritty_criticals
        traits = self.weapon_traits(
            self.size,
            self.armor and f"{self.armor} armour ({ARMOR_POINTS[self.armor]} off damage)",
            self.shield and f"shield ({counted(self.shield, 'block')} a round)",
            self.bulk is not None and f"bulk {self.bulk}",
            self.advanced and "advanced",
            typed=typed,
        )
        return [f"damage {self.damage}", *traits] if self.damage else traits

    def status(self, state: State) -> str:
        wear = "" if self.wear == "fresh" else self.wear
        return super().status(state) or ("depleted" if self.depleted else wear)

    def tile(self, owner: str) -> Tile:
        return Tile(
            self.name, "durability", {"owner": owner, "item": self.name}, self.gauge, "holds"
        )


@dataclass(frozen=True, kw_only=True)
class SolarEffect(WoundEffect, saved_as="effect"):
    to: int | None = None
    """The only one who profits from an exposure."""

    @property
    def is_boon(self) -> bool:
        return self.kind in ("positive", "evading")

    def ends(self, state: State) -> str:
        if self.kind in BREAKDOWNS and self.until == "ended":
            return "until it is mended"
        if self.kind in ("evading", "swerving"):
            return "until the pilot's next turn"
        return super().ends(state)

    def does(self, state: State) -> str:
        if self.kind == "exposed":
            rival = state.maybe(Combatant, self.to)
            whose = "anyone" if self.to is None else "one foe"
            whose = rival.name if rival and not rival.hidden else whose
            return f"a Positive Die for {whose} against them"
        if self.kind == "curse" and self.amount is not None:
            return f"Luck refreshes to at most {self.amount}"
        hazard = "each round, each of the crew makes a Luck Roll or takes the Destruction as damage"
        return {
            "electrics": hazard,
            "fire": f"{hazard}; systems are that much harder to work",
            "radiation": "a Durability Roll each round",
            "evading": f"attacks on it are {self.amount} harder",
            "swerving": f"its own attacks are {self.amount} harder",
            "penalty": f"a Negative Die on {self.penalised}",
            "curse": "Luck does not refresh",
            "positive": "a Positive Die on their actions",
            "negative": "a Negative Die on their actions",
        }.get(self.kind) or super().does(state)

    def without(self, gone: Set[int]) -> Self | None:
        return None if self.to in gone else super().without(gone)


@dataclass(frozen=True, kw_only=True)
class SolarCall(Call, saved_as="call"):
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
        return own.get(self.roll, f"test {self.tested}")

    @property
    def tested(self) -> str:
        return "Piloting" if self.piloting else self.roll.title()

    def foes(self, state: State) -> list[Being]:
        return [who for each in self.against if (who := state.maybe(Being, each))]

    def hides_difficulty(self, state: State) -> bool:
        return self.hidden_difficulty or any(who.hidden for who in self.foes(state))

    def terms(self, state: State, *, gm: bool) -> tuple[str, Json]:
        loss = f", or lose {self.sanity_loss} Sanity" if self.sanity_loss else ""
        if self.hides_difficulty(state) and not gm:
            return f" at a hidden Difficulty{loss}", {"difficulty": None, "against": []}
        against = [who.name for who in self.foes(state)]
        words = f" at Difficulty {self.difficulty}" if self.difficulty else ""
        versus = "in a contest with" if self.rival else "against"
        words += f" {versus} {', '.join(against)}" if against else ""
        return words + loss, {"difficulty": self.difficulty, "against": against}

    def without(self, gone: Set[int]) -> Self | None:
        return super().without(gone) if gone.isdisjoint(self.against) else None


@dataclass(frozen=True, kw_only=True)
class Volley:
    """One or more attacks on a target, as they were ordered."""

    attack: DeclaredAttack
    attribute: str | None = None
    difficulty: int = 0
    positive: int = 0
    negative: int = 0
    shots: int = 1
    fired: int = 0
    last_id_before: int = 0
    """The newest record as it began, so that it waits only for questions of its own."""


@dataclass(frozen=True, kw_only=True)
class SolarQuestion(AttackQuestion, saved_as="question"):
    critical: bool = False
    """Of a block: the hit is a critical."""
    shot: Volley | None = None
    """Of an evasion: the attack that is yet to be rolled."""
    later_shots: Volley | None = None
    """Shots that follow once it is answered."""
    casting: Casting | None = None
    """Of a Backlash."""

    @property
    def involved(self) -> tuple[int, ...]:
        # A defence names no attacker, and so stays its player's choice against a hidden one.
        return (self.about,) if self.kind in ("block", "evasion") else super().involved

    def rolls(self, choice: str) -> bool:
        return (self.kind, choice) == ("block", "yes")

    def without(self, gone: Set[int]) -> Self | None:
        left = super().without(gone)
        if left and self.later_shots and self.later_shots.attack.involves(gone):
            return replace(left, later_shots=None)
        return left
