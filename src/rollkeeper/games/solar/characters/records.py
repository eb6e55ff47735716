"""Player characters."""

from collections.abc import Iterator, Set
from dataclasses import field, replace
from typing import Any, Self

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import DeclaredAttack
from rollkeeper.games.solar.attributes.records import Attempt, Misfortune, has_second_chance
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES
from rollkeeper.games.solar.characters.archetype_rules import (
    ARCHETYPES,
    HARD_HITTER,
    NO_ARCHETYPE,
    Ability,
    Archetype,
)
from rollkeeper.games.solar.characters.level_rules import adventures_for
from rollkeeper.games.solar.gear.rules import STARTING_CREDITS
from rollkeeper.games.solar.records import Being
from rollkeeper.plugin.values import frozen_kw


@frozen_kw
class Character(Being, saved_as="character"):
    physique: int
    agility: int
    intellect: int
    willpower: int
    lowered: dict[str, int]
    """Points temporarily lost, by Attribute."""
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
    """Restored when the adventure ends."""
    adventures: int = 0
    """Adventures finished towards the next Level."""
    own_abilities: tuple[Ability, ...] = ()
    uses_spent: dict[str, int] = field(default_factory=dict)
    """By ability name, since its last refill."""
    powers: dict[str, str] = field(default_factory=dict)
    """Each power's note, by name."""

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

    @property
    def may_regain_vitality(self) -> bool:
        attempt, luck = self.attempt, self.misfortune
        test = attempt if attempt and (attempt.pushable or attempt.outcome == "hindered") else None
        return any(each and each.vitality_lost for each in (test, luck))

    def after_overkill(self, past_zero: int) -> Self:
        """Had an earlier loss been spared them, this damage would have taken those points."""
        attempt, luck = self.attempt, self.misfortune
        if attempt:
            attempt = replace(attempt, vitality_lost=max(0, attempt.vitality_lost - past_zero))
        if luck:
            luck = replace(luck, vitality_lost=max(0, luck.vitality_lost - past_zero))
        return replace(self, attempt=attempt, misfortune=luck)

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

    def attempt_seen_by(self, seat: rk.Seat) -> Attempt | None:
        attempt = self.attempt
        theirs = attempt and rk.controls(seat, self) and attempt.secrecy != "blind"
        return attempt if seat.gm or theirs else None

    def waits(self, state: rk.State) -> Iterator[rk.Wait]:
        """Expire second chances, and cap what they would refund at what is still unhealed."""
        if not (self.attempt or self.misfortune):
            return
        mine, hurt = (self.id,), max(0, self.max_health - self.health)
        if attempt := self.attempt:
            owed = replace(
                attempt,
                sanity_lost=min(attempt.sanity_lost, max(0, self.max_sanity - self.sanity)),
                vitality_lost=min(attempt.vitality_lost, hurt),
            )
            yield rk.Wait("", mine, attempt.secrecy, None, {"attempt": owed}, owed == attempt)
            words = ""
            if attempt.pushable or attempt.outcome == "hindered":
                chance = "push" if attempt.pushable else "allow it at a cost"
                words = f"{self.name}'s roll stands: it is too late to {chance}"
            applies = has_second_chance(state, self, attempt)
            yield rk.Wait(words, mine, attempt.secrecy, cleared={"attempt": None}, applies=applies)
        if roll := self.misfortune:
            # What has been healed since is neither given back nor taken a second time.
            healed = max(0, roll.vitality_lost - hurt)
            owing = replace(
                roll, vitality_lost=roll.vitality_lost - healed, damage=roll.damage - healed
            )
            left = None if self.departed else owing
            yield rk.Wait("", mine, roll.secrecy, None, {"misfortune": left}, left == roll)

    def without(self, gone: Set[int]) -> Self | None:
        attempt = self.attempt
        attack, rival = (attempt.attack, attempt.rival) if attempt else (None, None)
        if (attack and attack.involves(gone)) or (rival and rival.id in gone):
            return replace(self, attempt=None)
        return self
