"""ARC's records."""

from collections.abc import Iterable, Set
from dataclasses import field
from typing import ClassVar, Self

from rollkeeper import plugin as rk
from rollkeeper.games.arc.spars.rules import Bout
from rollkeeper.games.blows.records import AttackQuestion, Body, Weapon, WoundEffect
from rollkeeper.games.blows.weapon_names import arm_named, properties_of
from rollkeeper.plugin.values import frozen, frozen_kw

FOE = {"side": "foes"}
"""The options that make a new fighter a foe."""


@frozen_kw
class Fighter(Body, saved_as="fighter"):
    count: int
    sides: int
    ep: int
    max_ep: int
    dodge: int | None = None
    """Sides of a separate dodge die, if they have one."""

    health_word: ClassVar[str] = "HP"
    below_zero: ClassVar[bool] = True

    @property
    def is_vehicle(self) -> bool:
        """A giant has size too, so a vehicle also needs a dodge die (its pilot's Helm die)."""
        return self.size > 0 and self.dodge is not None


@frozen_kw
class Armament(Weapon, saved_as="item"):
    """A weapon, a spell, or any other item."""

    cost: int = 0
    forces_dodge: bool = False
    dice: int | None = None
    """Replaces the wielder's number of dice."""
    sides: int = 0
    """Added to the wielder's sides."""
    damage: str = ""
    """Dice notation. A hit deals this roll in place of its hits."""
    plain: bool = False
    """An ordinary item: neither weapon nor spell."""

    when_plain: ClassVar[rk.Json] = {"plain": True}

    @classmethod
    def by_name(cls, name: str) -> tuple[str, rk.Json]:
        if (arm := arm_named(name)) is None:
            return "", {}
        how = "ranged" if (fields := properties_of(arm)).get("ranged") else "melee"
        return f"a {how} weapon that does {arm.damage_type} damage", fields | {"spell": ""}

    @property
    def added_by(self) -> str:
        return "item" if self.plain else "spell" if self.spell else "weapon"

    @property
    def attacks(self) -> bool:
        return not self.plain and self.spell != "non-attack"

    @property
    def usual(self) -> bool:
        return not (self.plain or self.spell)

    def traits(self, state: rk.State) -> list[str]:
        return self.weapon_traits(
            self.dice and f"{self.dice} {'die' if self.dice == 1 else 'dice'}",
            self.sides and f"{self.sides:+} sides",
            self.damage and f"deals {self.damage}",
            self.forces_dodge and "forces a dodge",
            self.bonus and f"{self.bonus:+} damage",
            self.cost and f"costs {self.cost} EP",
            typed=not self.plain and self.spell in ("", "combat"),
        )

    def tile(self, owner: str) -> rk.Tile | None:
        if self.attacks or self.plain:
            return None
        return rk.Tile(self.name, "cast", {"caster": owner, "spell": self.name}, goal="works")


@frozen_kw
class ArcEffect(WoundEffect, saved_as="effect"):
    @property
    def is_boon(self) -> bool:
        return self.kind == "boost"

    def does(self, state: rk.State) -> str:
        if self.kind in ("penalty", "boost"):
            return f"{'+' if self.is_boon else '-'}d{self.amount} to {self.penalised}"
        return super().does(state)


def _fallen(state: rk.State, fighters: Iterable[int]) -> list[Fighter]:
    """Those at 0 HP or less.

    Temporary damage is ignored, or a spar to 20 would end early for anyone with 20 HP.
    """
    return [who for each in fighters if (who := state.get(Fighter, each)).health <= 0]


@frozen_kw
class ArcQuestion(AttackQuestion, saved_as="question"):
    challenger: int | None = None
    goal: int = 0
    """`challenger` and `goal` (the score to reach) are set only for a challenge to spar."""

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.challenger, self.about) if self.challenger else super().involved

    def waits(self, state: rk.State) -> Iterable[rk.Wait]:
        if self.challenger is None:
            return super().waits(state)
        return (self.lapse(applies=not _fallen(state, self.involved)),)


@frozen
class SparBlow:
    striker: int
    """An index into `Spar.fighters`."""
    hits: int


@frozen_kw
class Spar(rk.Record, saved_as="spar"):
    """Kept after it is decided, so that a late blow still counts as sparring."""

    fighters: tuple[int, int]
    goal: int
    blows: dict[int, SparBlow] = field(default_factory=dict)
    """Keyed by order, from 0."""

    @property
    def bout(self) -> Bout:
        bout = Bout(self.goal)
        for _, blow in sorted(self.blows.items()):
            bout = bout.after(blow.striker, blow.hits)
        return bout

    @property
    def identity(self) -> tuple[object, ...]:
        return self.fighters

    def partners(self, state: rk.State) -> list[Fighter]:
        return [state.get(Fighter, each) for each in self.fighters]

    def fallen(self, state: rk.State) -> list[Fighter]:
        return _fallen(state, self.fighters)

    def score_words(self, state: rk.State) -> str:
        scores = zip(self.partners(state), self.bout.scores, strict=True)
        return ", ".join(f"{who.name} {score}" for who, score in scores)

    def ending_words(self, state: rk.State) -> str:
        """If it ends now, and not on points."""
        how = f"as {fallen[0].name} falls" if (fallen := self.fallen(state)) else "undecided"
        return f"A spar ends {how}: {self.score_words(state)}"

    def waits(self, state: rk.State) -> Iterable[rk.Wait]:
        words = "" if self.bout.over else self.ending_words(state)
        return (rk.Wait(words, self.fighters, "open", applies=not self.fallen(state)),)

    def without(self, gone: Set[int]) -> Self | None:
        return self if gone.isdisjoint(self.fighters) else None
