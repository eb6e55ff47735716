"""Weapons, armour, shields and other resources, and buying them."""

from collections.abc import Mapping
from typing import Any

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.options import AddGear
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear import durability_rules
from rollkeeper.games.solar.gear import rules as rule
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.gear.rules import GUNS, MELEE, gun_fields
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.vehicles.records import Vehicle

KINDS: dict[str, dict[str, object]] = {
    **{gun: {"gun": gun} for gun in GUNS},
    **{f"{size} weapon": {"size": size} for size in MELEE},
    **{f"{weight} armour": {"armor": weight} for weight in rule.WEIGHTS},
    "small shield": {"shield": 1},
}
"""The preset kinds: all the gear that the author's previews give numbers for."""


def _meaning(kind: str) -> str:
    numbers = Resource.by_name(kind)[1]
    if "damage" in numbers:
        return f"{numbers['damage']}, {'ranged' if 'ranged' in numbers else 'melee'}"
    if not (weight := str(numbers.get("armor", ""))):
        return "blocks once a round"
    capped = f", Agility {rule.AGILITY_CAP} at most" if weight != "light" else ""
    clumsy = ", clumsy" if weight == "heavy" else ""
    return f"{rule.ARMOR_POINTS[weight]} off damage{capped}{clumsy}"


MEANINGS = {kind: _meaning(kind) for kind in KINDS}


def _idle_numbers(given: Mapping[str, str]) -> set[str]:
    """Once it is a weapon, armour or a shield, the numbers of the others are not asked for."""
    held = {
        key
        for key in ("damage", "gun", "size", "armor", "shield")
        if given.get(key, "no") not in ("no", "0")
    }
    idle = {"armor", "shield"} if held else set()
    if held & {"armor", "shield"} and not held & {"damage", "gun", "size"}:
        # A shield may have a spike.
        idle |= {"gun", "size"} if "shield" in held else {"damage", "gun", "size"}
    if held & {"gun", "size"}:
        idle |= {"gun", "size"}
    return idle - held


def _idle_properties(state: rk.State, given: Mapping[str, str]) -> set[str]:
    gun, rules = given.get("gun") in GUNS, state.rules_of(SolarRules)
    told = given.keys() & {"size", "armor", "spell"} or gun or given.get("shield", "0") != "0"
    named = {} if told else Resource.by_name(given.get("name", ""))[1]
    if not (gun or given.keys() & {"damage", "size", "spell"} or "damage" in named):
        return {*AddGear.fields, *(["spell"] if told else [])}
    if not rules.gritty_criticals:
        return AddGear.fields.keys() - {"ranged", "vehicle"}
    shoots = {"ranged": True} if gun or "spell" in given or named.get("ranged") else {}
    return AddGear.idle_on_weapon({**given, **shoots}, miss_tables=rules.criticals == "full")


class GearNumbers(rk.Action):
    kind: str | None = rk.preset(
        "What it is, which fills in its numbers.", KINDS, "What is it?", MEANINGS
    )
    damage: str | None = rk.expression("Its damage roll.", default=None, fold=False, damage=True)
    gun: str | None = rk.choice(
        "A gun is ranged, can jam, and does 1d6 or 1d6+1. Default: as its name says.",
        (*GUNS, "no"),
        default=None,
        fold=False,
    )
    size: str = rk.choice(
        "A melee weapon's: 1d6-1, 1d6 or 1d6+1.", tuple(MELEE), default="", fold=False
    )
    armor: str = rk.choice("It takes 1, 2 or 3 off damage.", rule.WEIGHTS, default="", fold=False)
    shield: int = rk.number("It blocks so many times a round.", 0, 10, default=0, fold=False)
    durability: int = rk.number(
        "Its Durability.", 0, durability_rules.MOST, default=durability_rules.USUAL, fold=False
    )


class AddResource(GearNumbers, rk.AddItem, AddGear, rk.HasFormDefaults):
    """In Solar Blades it is a resource that can run out: gear, a weapon, armour, fuel, a favour.

    An item with a damage roll, a size or a kind of gun is a weapon. Unless you say otherwise, one
    whose name plainly says what it is, such as a sword or a small shield, has those numbers.
    """

    verb = "item"
    examples = (
        'item Kaylia "solar blade" --size large',
        "item Kaylia mesh --armor light",
        "item party fuel --durability 4",
    )

    advanced: bool = rk.flag("Advanced technology, which is harder to mend.")
    spell: bool = rk.flag("A spell, which burns out where a weapon would break.")

    @classmethod
    def form_defaults(
        cls, state: rk.State, seat: rk.Seat, given: Mapping[str, str]
    ) -> rk.FormDefaults:
        """The preset kinds are personal gear, so a vehicle's form leaves them out."""
        owner = rk.fold(given.get("owner", ""))
        known = (who for who in rk.combatants(state, seat) if isinstance(who, Vehicle))
        idle = _idle_numbers(given) | _idle_properties(state, given)
        if not any(rk.fold(each.name) == owner for each in known):
            return rk.FormDefaults(idle=idle)
        lead = "With a damage roll it is a weapon that the crew can fire. Anything else is cargo."
        idle |= {"gun", "size", "armor", "shield"}
        return rk.FormDefaults(settled=("owner", "kind"), lead=lead, idle=idle)

    def saved(self, scene: rk.Scene) -> dict[str, Any]:
        if self.size and self.gun in GUNS:
            raise IllegalError(
                "Only a melee weapon has a size: give "
                + rk.option("size")
                + " or "
                + rk.option("gun")
                + "."
            )
        told = self.size or self.gun or self.armor or self.shield or self.spell
        same = ("durability", "advanced", "size", "armor", "shield")
        fields = self.properties() | {key: self[key] for key in same}
        fields["damage"] = MELEE.get(self.size, "")
        fields["ranged"] |= self.spell
        fields |= gun_fields(self.gun) if self.gun in GUNS else {}
        named = Resource.by_name(self.name)[1]
        if not told:
            fields |= named | ({"size": ""} if self.damage else {})
        elif self.size and "size" in named:
            fields["damage_type"] = named.get("damage_type", fields["damage_type"])
        if self.type:
            fields["damage_type"] = self.type
        if self.damage:
            fields["damage"] = scene.checked_damage(self.damage)
        return fields | {"spell": "combat" if self.spell else ""}


class Buy(GearNumbers, rk.SecretRoll, rk.HasFormDefaults):
    """Try to buy something: a d6 plus the Overlord's modifier, at or below Credits.

    A success adds the item. Falling short lowers Credits by 1 until the adventure ends.
    """

    verb, who = "buy", "owner"
    caption, button = "Buy something", "Roll to buy"
    examples = ("buy Kaylia rope", 'buy Kaylia "mesh suit" --armor light --modifier 1')

    name: str = rk.named("Who buys.", Character, positional=True, label="Who")
    item: str = rk.text("What they buy.", rk.NAME_LIMIT, positional=True, rest=True, default="")
    modifier: int = rk.number(
        "What the Overlord adds for rarity, legality and the seller.",
        -20,
        20,
        default=0,
        fold=False,
    )
    count: int = rk.number("How many they get.", 1, rk.MOST_POINTS, default=1)

    @classmethod
    def form_defaults(
        cls, state: rk.State, seat: rk.Seat, given: Mapping[str, str]
    ) -> rk.FormDefaults:
        return rk.FormDefaults(idle=_idle_numbers(given))

    def run(self, scene: rk.Scene) -> None:
        who, ware = scene.find(self.name, Character), self.item or self.kind
        if self.modifier < 0 and not scene.seat.gm:
            raise IllegalError(
                f"Only {scene.referee} makes a purchase easier: ask them.", field="modifier"
            )
        scene.limit_audience(self.secrecy, who)
        given = {key: self[key] for key in GearNumbers.fields if key in self.given}
        # Validate the item first, so that a refusal never follows a roll.
        numbers = (
            AddResource({"owner": rk.PARTY, "name": ware, **given}).saved(scene) if ware else {}
        )
        plus = f" {self.modifier:+}" if self.modifier else ""
        tries = f"{who.name} tries to buy {ware or 'something'}"
        title = f"{tries} with Credits {who.credits_left}"
        roll = scene.judge(
            f"{title}{f', at{plus}' if plus else ''}",
            lambda dice: rule.purchase(dice, who.credits_left, self.modifier),
            rule.PURCHASE_OUTCOMES,
        )
        told = f"{roll.face}{plus}, {roll.outcome}."
        scene.say(f"{title}: {told}", "roll", verdict=roll.outcome)
        if roll.credits < who.credits_left:
            scene.state.update(who, credits_lost=who.credits_lost + 1)
            scene.say(f"Credits are {roll.credits} until the adventure ends.", about=who)
        scene.report(outcome=roll.outcome, credits=roll.credits)
        if ware and roll.outcome == "bought":
            rk.tell_gear(scene, rk.obtain(scene, who, ware, count=self.count, **numbers), new=True)


def restore_credits(scene: rk.Scene, who: Character) -> None:
    scene.state.update(who, credits_lost=0)
    if who.credits_lost:
        scene.say_privately(f"{who.name}'s Credits are {who.credits} again.", who)
