"""Gear, and anything else with a Durability."""

from typing import Literal

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import Weapon
from rollkeeper.games.blows.weapon_names import arm_named, properties_of, words_of
from rollkeeper.games.solar.gear.durability_rules import MOST, USUAL
from rollkeeper.games.solar.gear.rules import ARMOR_POINTS, MELEE, WEIGHTS, gun_fields
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.plugin.values import frozen_kw


@frozen_kw
class Resource(Weapon, saved_as="item"):
    """Anything that can run out. With a damage roll it is a weapon."""

    durability: int = USUAL
    advanced: bool = False
    wear: Literal["fresh", "used", "due"] = "fresh"
    damage: str = ""
    size: str = ""
    """Set only for a melee weapon."""
    armor: str = ""
    """Its weight, if it is armour."""
    shield: int = 0
    """How many times a round it blocks."""
    blocks_made: int = 0
    bulk: int | None = None

    remarks = (*Weapon.remarks, "bulk")
    passing = ("wear", "blocks_made")

    @classmethod
    def by_name(cls, name: str) -> tuple[str, rk.Json]:
        """Infer the kind of item and its fields from its name, or return ("", {})."""
        *before, noun = words_of(name) or [""]
        weight = next((word for word in before if word in WEIGHTS), "")
        if noun in ("armour", "armor") and weight:
            return f"{weight} armour", {"armor": weight}
        # The author's previews give numbers for no other shield.
        if noun == "buckler" or (noun == "shield" and (not before or "small" in before)):
            return "a small shield", {"shield": 1}
        if noun == "weapon" and (size := next((word for word in before if word in MELEE), "")):
            return f"a {size} weapon", {"size": size, "damage": MELEE[size]}
        if (arm := arm_named(name)) is None:
            return "", {}
        fields = properties_of(arm)
        if arm.use in ("loaded", "laser"):
            gun = "rifle" if arm.size == "large" else "pistol"
            return f"a {gun}", gun_fields(gun) | fields
        fields["damage"] = MELEE[arm.size]
        if fields.get("ranged"):
            return f"a {arm.size} weapon, at a distance", fields
        return f"a {arm.size} weapon", fields | {"size": arm.size}

    @property
    def is_used_singly(self) -> bool:
        return bool(self.attacks or self.shield or self.armor)

    @property
    def load(self) -> int:
        """Each weapon or shield counts, and any other pile once, unless it has a bulk."""
        if self.bulk is not None:
            return self.bulk * self.count
        return 0 if self.armor else self.count if self.attacks or self.shield else 1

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
    def gauge(self) -> rk.Stat:
        return rk.Stat("Durability", self.durability, MOST, "pips")

    def traits(self, state: rk.State) -> list[str]:
        typed = self.attacks and state.rules_of(SolarRules).gritty_criticals
        traits = self.weapon_traits(
            self.size,
            self.armor and f"{self.armor} armour ({ARMOR_POINTS[self.armor]} off damage)",
            self.shield and f"shield ({rk.counted(self.shield, 'block')} a round)",
            self.bulk is not None and f"bulk {self.bulk}",
            self.advanced and "advanced",
            typed=typed,
        )
        return [f"damage {self.damage}", *traits] if self.damage else traits

    def status(self, state: rk.State) -> str:
        wear = "" if self.wear == "fresh" else self.wear
        return super().status(state) or ("depleted" if self.depleted else wear)

    def tile(self, owner: str) -> rk.Tile:
        return rk.Tile(
            self.name, "durability", {"owner": owner, "item": self.name}, self.gauge, "holds"
        )
