"""Base records for both games, with the fields that wounds and critical misses need."""

from collections.abc import Callable, Iterable, Set
from typing import Literal, Self

from rollkeeper import plugin as rk
from rollkeeper.games.blows.rules import MINOR_BLEED, Scope, limb_words
from rollkeeper.plugin.values import frozen_kw

Until = Literal[
    "round", "turn", "attack", "attacked", "healed", "bandaged", "rest", "recovered", "ended"
]
OUT_OF_USE = ("dropped", "jammed", "broken", "lost")
_MARKS = ("ranged", "throwable", "thrown", "loaded", "bow", "laser", "shatterproof")

BARE = -1
"""The combatant id used when a command gave only dice, such as "2d60"."""

WOUND_KINDS = ("penalty", "disabled", "bleeding", "wide-open")


@frozen_kw
class DeclaredAttack:
    """An attack as declared. It is saved while a question or a push may still continue it."""

    attacker: int
    target: int
    item: int | None = None
    damage_type: str = "crushing"
    ranged: bool = False
    sparring: bool = False
    nonlethal: bool = False
    aim: str = ""
    using: str = ""
    bonus: int = 0
    bleeds: bool = True
    no_dodge: bool = False
    ignores_armor: bool = False
    doubled: bool = False
    hits: int = 0
    chain: int = 0
    """How many fumble rows led to this attack."""
    vehicle: int | None = None
    """The id of the vehicle that it is made with."""
    ramming: bool = False

    def involves(self, gone: Set[int]) -> bool:
        return not gone.isdisjoint((self.attacker, self.target, self.item, self.vehicle))


@frozen_kw
class Body(rk.Combatant):
    armor: int = 0
    size: int = 0
    helm: bool = False
    heavy_armor: bool = False
    hand: str = "right-arm"

    def armor_against(self, state: rk.State, attack: DeclaredAttack | None = None) -> int:
        """The points subtracted from a blow."""
        return self.armor

    @property
    def armor_word(self) -> str:
        """What the damage breakdown calls the `armor_against` total."""
        return "armour"

    def wears_heavy_armor(self, state: rk.State) -> bool:
        return self.heavy_armor

    def damage_bonus(self, attack: DeclaredAttack) -> int:
        return 0

    def worn_traits(self) -> tuple[str, ...]:
        words = {
            "helm": self.helm,
            "heavy armour": self.heavy_armor,
            f"attacks with the {limb_words(self.hand)}": self.hand != Body.hand,
        }
        return tuple(word for word, holds in words.items() if holds)


@frozen_kw
class Weapon(rk.Item, saved_as="item"):
    """Every item has these fields, because anything can be swung."""

    damage_type: str = "crushing"
    ranged: bool = False
    throwable: bool = False
    thrown: bool = False
    loaded: bool = False
    bow: bool = False
    laser: bool = False
    shatterproof: bool = False
    crafter: int | None = None
    vehicle: int | None = None
    bonus: int = 0
    spell: Literal["", "combat", "fun", "non-attack"] = ""
    limb: str = ""

    @property
    def usual(self) -> bool:
        """Whether its owner would attack with it when nothing is named."""
        return self.attacks

    @property
    def is_object(self) -> bool:
        return not self.spell

    @property
    def depleted(self) -> bool:
        return False

    def trouble(self, state: rk.State) -> "WoundEffect | None":
        """The effect that keeps it out of use, if any."""
        effects = state.owned(WoundEffect, state.maybe(rk.Combatant, self.owner))
        return next((e for e in effects if e.item == self.id and e.kind in OUT_OF_USE), None)

    def works(self, state: rk.State) -> bool:
        return not (self.depleted or self.trouble(state))

    def status(self, state: rk.State) -> str:
        return trouble.kind if (trouble := self.trouble(state)) else ""

    def weapon_traits(self, *own: object, typed: bool) -> list[str]:
        """Its traits in words, with the game's `own`. Empty and non-string ones are dropped."""
        traits = [
            self.spell and f"{self.spell} spell",
            typed and self.damage_type,
            *(mark for mark in _MARKS if getattr(self, mark)),
            *own,
            self.crafter and f"crafter's skill {self.crafter}",
            self.vehicle is not None and f"vehicle size {self.vehicle}",
            limb_words(self.limb),
        ]
        return [trait for trait in traits if isinstance(trait, str) and trait]


@frozen_kw
class WoundEffect(rk.Effect, saved_as="effect"):
    """A wound, or a weapon out of use."""

    until: Until = "ended"
    amount: int | None = None
    """Sides lost or added, a curse's cap, or what a wound bled last."""
    scope: Scope = "attacks"
    limb: str = ""
    bleed: str = ""
    item: int | None = None

    @property
    def penalised(self) -> str:
        """The rolls that a penalty applies to, in words."""
        return {
            "attacks": "attacks",
            "melee": "melee attacks",
            "limb": f"attacks with the {limb_words(self.limb)}",
            "actions": "every action, dodges too",
        }[self.scope]

    def does(self, state: rk.State) -> str:
        owner = state.get(Body, self.owner)
        guarded = owner.armor_against(state)
        opening = f"ignores their {owner.armor_word}" if guarded else "does double damage"
        return {
            "bleeding": f"{self.bleed} {owner.health_word} a round",
            "wide-open": f"the next attack {opening}",
            "disabled": (disabled := f"no attack with the {limb_words(self.limb)}"),
            "severed": disabled if self.limb else "",
        }.get(self.kind, "")

    def ends(self, state: rk.State) -> str:
        if self.until == "recovered":
            return "until they spend a turn to recover it"
        if self.until != "bandaged":
            return super().ends(state)
        if self.bleed == MINOR_BLEED:
            return "until bandaged or healed"
        last = "it bleeds" if self.amount is None else str(self.amount)
        return f"until a bandage or healing scores more than {last}"

    def checked(self, read_damage: Callable[[str], str]) -> Self:
        return rk.changed(self, bleed=read_damage(self.bleed)) if self.kind == "bleeding" else self

    def remedy(self, state: rk.State) -> rk.Shortcut | None:
        name, item = state.get(Body, self.owner).name, state.maybe(Weapon, self.item)
        if self.kind == "dropped":
            return rk.Shortcut("Recover", "recover", {"name": name, "weapon": (item or self).name})
        if item and self.kind in OUT_OF_USE:
            given = {"owner": name, "item": item.name}
            return rk.Shortcut("Repair", "repair", given, gm=not state.rules.no_game_master)
        return (
            rk.Shortcut("Bandage", "bandage", {"name": name}) if self.kind == "bleeding" else None
        )

    def without(self, gone: Set[int]) -> Self | None:
        return None if self.item in gone else super().without(gone)


@frozen_kw
class AttackQuestion(rk.Question, saved_as="question"):
    attack: DeclaredAttack | None = None
    """The attack that continues once this is answered."""

    @property
    def life_or_death(self) -> bool:
        return self.kind == "lethal"

    @property
    def default_once_healed(self) -> str:
        return "lives" if self.kind == "lethal" else self.default

    @property
    def involved(self) -> tuple[int, ...]:
        attack = self.attack
        return (attack.attacker, attack.target, self.about) if attack else super().involved

    def waits(self, state: rk.State) -> Iterable[rk.Wait]:
        # "Do they live?" never lapses, so that an oversight cannot decide a death.
        return (self.lapse(None),) if self.kind == "lethal" else super().waits(state)

    def without(self, gone: Set[int]) -> Self | None:
        return None if self.attack and self.attack.involves(gone) else super().without(gone)
