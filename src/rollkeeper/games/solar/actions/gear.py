"""Weapons, armour, shields and other resources, and buying them."""

from collections.abc import Mapping
from itertools import chain, count
from typing import Any

from rollkeeper.campaign import visibility
from rollkeeper.campaign.names import fold
from rollkeeper.campaign.records import Item
from rollkeeper.campaign.sides import PARTY
from rollkeeper.campaign.state import State
from rollkeeper.campaign.visibility import Seat
from rollkeeper.commands.items import AddItem
from rollkeeper.engine.action import Action, SecretRoll
from rollkeeper.engine.fields import (
    NAME_LIMIT,
    choice,
    expression,
    flag,
    named,
    number,
    preset,
    text,
)
from rollkeeper.engine.openings import Opening, OpensFilled
from rollkeeper.engine.roster import MOST_POINTS, equip, tell_gear
from rollkeeper.engine.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.games.solar.records import Character, Resource, Vehicle
from rollkeeper.games.solar.rules import durability
from rollkeeper.games.solar.rules import gear as rule
from rollkeeper.games.solar.rules.weapons import GUNS, MELEE
from rollkeeper.games.wounds.actions.roster import AddGear
from rollkeeper.wording import option

KINDS: dict[str, dict[str, object]] = {
    **{gun: {"gun": gun, "damage": damage} for gun, damage in GUNS.items()},
    **{f"{size} weapon": {"size": size, "damage": damage} for size, damage in MELEE.items()},
    **{f"{weight} armour": {"armor": weight} for weight in rule.WEIGHTS},
    "small shield": {"shield": 1},
}
"""The short list: all the gear whose numbers were recovered."""


def _meaning(kind: str) -> str:
    numbers = KINDS[kind]
    if "damage" in numbers:
        return f"{numbers['damage']}, {'ranged' if 'gun' in numbers else 'melee'}"
    if not (weight := str(numbers.get("armor", ""))):
        return "blocks once a round"
    capped = f", Agility {rule.AGILITY_CAP} at most" if weight != "light" else ""
    clumsy = ", clumsy" if weight == "heavy" else ""
    return f"{rule.ARMOR_POINTS[weight]} off damage{capped}{clumsy}"


MEANINGS = {kind: _meaning(kind) for kind in KINDS}


class GearNumbers(Action):
    kind: str | None = preset(
        "What it is, which fills in its numbers.", KINDS, "What is it?", MEANINGS
    )
    damage: str | None = expression("Its damage roll.", default=None, fold=False)
    gun: str | None = choice(
        "A gun is ranged, can jam, and does 1d6 or 1d6+1. Default: as its name ends.",
        (*GUNS, "no"),
        default=None,
        fold=False,
    )
    size: str = choice(
        "A melee weapon's: 1d6-1, 1d6 or 1d6+1.", tuple(MELEE), default="", fold=False
    )
    armor: str = choice("It takes 1, 2 or 3 off damage.", rule.WEIGHTS, default="", fold=False)
    shield: int = number("It blocks so many times a round.", 0, 10, default=0, fold=False)
    durability: int = number(
        "Its Durability.", 0, durability.MOST, default=durability.USUAL, fold=False
    )


def gun_fields(gun: str) -> dict[str, Any]:
    return {"ranged": True, "loaded": True, "damage_type": "impaling", "damage": GUNS[gun]}


class AddResource(GearNumbers, AddItem, AddGear, OpensFilled):
    """In Solar Blades it is a resource that can run out: gear, a weapon, armour, fuel, a favour.

    An item with a damage roll, a size or a kind of gun is a weapon. Unless you say otherwise, one
    whose name ends in pistol or rifle is that gun.
    """

    verb = "item"
    examples = (
        'item Kaylia "solar blade" --size large',
        "item Kaylia mesh --armor light",
        "item party fuel --durability 4",
    )

    advanced: bool = flag("Advanced technology, which is harder to mend.")
    spell: bool = flag("A spell, which burns out where a weapon would break.")

    @classmethod
    def opening(cls, state: State, seat: Seat, given: Mapping[str, str]) -> Opening:
        """The short list is of things that people carry, so a vehicle's form does without it."""
        owner = fold(given.get("owner", ""))
        known = (who for who in visibility.combatants(state, seat) if isinstance(who, Vehicle))
        if not any(fold(each.name) == owner for each in known):
            return Opening()
        lead = "With a damage roll it is a weapon that the crew can fire. Anything else is cargo."
        return Opening(settled=("owner", "kind", "gun", "size", "armor", "shield"), lead=lead)

    def saved(self, scene: Scene) -> dict[str, Any]:
        if self.size and self.gun in GUNS:
            raise IllegalError(
                "Only a melee weapon has a size: give "
                + option("size")
                + " or "
                + option("gun")
                + "."
            )
        guess = "" if self.size or self.armor or self.shield else fold(self.name).rpartition(" ")[2]
        gun, fields = self.gun or guess, self.properties()
        fields["damage"] = MELEE.get(self.size, "")
        fields["ranged"] |= self.spell
        fields |= gun_fields(gun) if gun in GUNS else {}
        if self.type:
            fields["damage_type"] = self.type
        if self.damage:
            scene.check(self.damage)
            fields["damage"] = self.damage
        same = ("durability", "advanced", "size", "armor", "shield")
        return fields | {key: self[key] for key in same} | {"spell": "combat" if self.spell else ""}


def numbers_of(scene: Scene, name: str, **given: object) -> dict[str, Any]:
    """The fields of a new item. If none are given, a name from the short list has its own."""
    given = given or ({"kind": fold(name)} if fold(name) in KINDS else {})
    return AddResource({"owner": PARTY, "name": name, **given}).saved(scene)


class Buy(GearNumbers, SecretRoll):
    """Try to buy something: a d6 plus the Overlord's modifier, at or below Credits.

    A success adds the item. Falling short lowers Credits by 1 until the adventure ends.
    """

    verb, who = "buy", "owner"
    caption, button = "Buy something", "Roll to buy"
    examples = ("buy Kaylia rope", 'buy Kaylia "mesh suit" --armor light --modifier 1')

    name: str = named("Who buys.", Character, positional=True, label="Who")
    item: str = text("What they buy.", NAME_LIMIT, positional=True, rest=True, default="")
    modifier: int = number(
        "What the Overlord adds for rarity, legality and the seller.",
        -20,
        20,
        default=0,
        fold=False,
    )
    count: int = number("How many they get.", 1, MOST_POINTS, default=1)

    def run(self, scene: Scene) -> None:
        who, ware = scene.find(self.name, Character), self.item or self.kind
        if self.modifier < 0 and not scene.seat.gm:
            raise IllegalError(
                f"Only {scene.referee} makes a purchase easier: ask them.", field="modifier"
            )
        scene.limit_audience(self.secrecy, who)
        given = {key: self[key] for key in GearNumbers.fields if key in self.given}
        # What cannot be added is refused now, so that a refusal never follows a roll.
        numbers = numbers_of(scene, ware, **given) if ware else {}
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
            tell_gear(scene, self._receive(scene, who, ware, numbers))

    def _receive(self, scene: Scene, who: Character, name: str, numbers: dict[str, Any]) -> Item:
        """More of the very same adds to its count. A worn or different namesake stays apart."""
        held = {fold(item.name): item for item in scene.state.owned(Resource, who)}
        same = held.get(fold(name))
        if same and all(getattr(same, key) == value for key, value in numbers.items()):
            return scene.state.update(same, count=min(MOST_POINTS, same.count + self.count))
        names = chain([name], (f"{name[: NAME_LIMIT - 4]} {n}" for n in count(2)))
        free = next(each for each in names if fold(each) not in held)
        return equip(scene, who, free, count=self.count, **numbers)


def restore_credits(scene: Scene, who: Character) -> None:
    scene.state.set_outright(who, credits_lost=0)
    if who.credits_lost:
        scene.say_privately(f"{who.name}'s Credits are {who.credits} again.", who)
