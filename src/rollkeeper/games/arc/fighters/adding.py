"""Adding fighters, weapons and spells, and the ARC fields that `set` can edit."""

from collections.abc import Mapping
from typing import Any

from rollkeeper import plugin as rk
from rollkeeper.errors import LimitError, UnreadableError
from rollkeeper.games.arc.fighters.condition import dice_warning
from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.games.arc.records import Armament, Fighter
from rollkeeper.games.arc.strikes.rules import FEWEST_SIDES, MOST_DICE, MOST_SIDES, usual_hp
from rollkeeper.games.blows.options import BUILD, DAMAGE_TYPE, AddBody, AddGear
from rollkeeper.games.blows.rules import DAMAGE_TYPES

_WEAPONS: dict[str, dict[str, object]] = {
    "sword": {"type": "cutting"},
    "club": {"type": "crushing"},
    "spear": {"type": "impaling", "throwable": True},
    "bow": {"type": "impaling", "ranged": True, "bow": True},
    "gun": {"type": "impaling", "ranged": True, "loaded": True},
    "laser": {"type": "impaling", "ranged": True, "laser": True},
    "thrown": {"type": "impaling", "ranged": True, "thrown": True},
}


def read_pool(typed: str) -> tuple[int, int]:
    """Parse dice such as "2d60" into (count, sides)."""
    match = rk.POOL.fullmatch(typed.strip())
    count, sides = (int(match[1] or 1), int(match[2])) if match else (0, 0)
    if count < 1 or sides < FEWEST_SIDES:
        raise UnreadableError(
            f'"{typed[:40]}" is not a fighter\'s dice: give a count and sides, such as 2d60.'
        )
    if count > MOST_DICE or sides > MOST_SIDES:
        raise LimitError(f"A fighter has at most {MOST_DICE} dice of {MOST_SIDES:,} sides.")
    return count, sides


def _miss_tables(state: rk.State) -> bool:
    return state.rules_of(ArcRules).criticals == "full"


class AddFighter(AddBody, rk.Copyable, rk.HasFormDefaults):
    """Add a fighter, or several alike."""

    verb, group, who = "fighter", "Roster", "anyone"
    caption, button = "New fighter", "Add fighter"
    examples = (
        "fighter Mira --dice 2d60 --hp 40 --side heroes",
        "fighter Goblin --dice 2d20 --count 5 --side raiders",
        "fighter Brute --like Ogre --in Ambush",
        "fighter Skiff --dice 2d40 --hp 80 --size 2 --armor 5 --dodge 20",
    )

    dice: str = rk.expression("Their dice, such as 2d60.", unless="like")
    hp: int | None = rk.number(
        "Full HP. Default: 10 a die, at most 50.",
        1,
        rk.MOST_POINTS,
        default=None,
        fold=False,
        worked_out=True,
    )
    ep: int | None = rk.number(
        "Full energy. Default: their HP.", 0, rk.MOST_POINTS, default=None, worked_out=True
    )
    armor: int = BUILD["armor"]
    side: str = rk.text(
        "Their side. Heroes, allies and friends are with the party, and bystanders neutral.",
        rk.NAME_LIMIT,
        default="",
        fold=False,
    )
    size: int = BUILD["size"]
    dodge: int | None = rk.number(
        "The sides of a dodge die of their own, such as a pilot's Helm die.",
        FEWEST_SIDES,
        MOST_SIDES,
        default=None,
        label="Dodge die",
    )
    count: int = rk.number("How many to add, numbered.", 1, 100, default=1, gm=True, fold=False)
    hidden: bool = rk.flag(
        "Players know nothing of them until you " + rk.if_typed("set hidden off.", "reveal them."),
        gm=True,
        fold=False,
    )

    @classmethod
    def form_defaults(
        cls, state: rk.State, seat: rk.Seat, given: Mapping[str, str]
    ) -> rk.FormDefaults:
        """A vehicle is the enemy's in a prepared encounter, and otherwise the party's."""
        values = {}
        if "in" in given and "like" not in given:
            values = {"side": "foes"}
        elif "dodge" in given or not seat.gm:
            values = {"side": rk.party_side(state) or "heroes"}
        if "dodge" in given and (rk.whole(given.get("size", "")) or 0) > 0:
            lead = "A vehicle fights as anyone does, with a size, armour and its own dodge die."
            worn = {"helm", "heavy-armor"} - given.keys()
            return rk.FormDefaults(
                values, lead=lead, idle=worn, title="New vehicle", button="Add vehicle"
            )
        return rk.FormDefaults(values, idle=() if _miss_tables(state) else ("helm", "heavy-armor"))

    def run(self, scene: rk.Scene) -> None:
        count, sides = read_pool(self.dice)
        hp = self.hp or usual_hp(count)
        ep = hp if self.ep is None else self.ep
        added = rk.add_combatants(
            scene, Fighter, self.name, self.count,
            count=count, sides=sides, health=hp, max_health=hp, ep=ep, max_ep=ep,
            armor=self.armor, side=self.side, size=self.size, dodge=self.dodge, hidden=self.hidden,
            **self.common(),
        )  # fmt: skip
        names = rk.listed([who.name for who in added])
        side = f" for {self.side}" if self.side else ""
        joins = "join" if self.count > 1 else "joins"
        lead, figures = f"{names} {joins}{side}", f"{count}d{sides}, {hp} HP"
        rk.tell_entering(scene, added, lead, figures, f"{ep} EP", bare=f"{names} {joins}")
        if warning := dice_warning(scene.state, sides):
            scene.say_numbers(warning, *added)


class Gear(rk.Preparable):
    group, who = "Roster", "owner"

    owner: str = rk.named_group("Whose it is.", Fighter, positional=True)
    name: str = rk.text("Its name.", rk.NAME_LIMIT, positional=True)
    cost: int = rk.number("EP spent on each use.", 0, rk.MOST_POINTS, default=0)
    bonus: int = rk.number("Added to the damage of each hit.", -1000, 1000, default=0)
    forces_dodge: bool = rk.flag("The target must dodge even when it scores no hits.")
    dice: int | None = rk.number(
        "How many dice it rolls, if not the wielder's.", 1, MOST_DICE, default=None
    )
    sides: int = rk.number(
        "Added to the wielder's sides: 5 makes 2d60 into 2d65.",
        -MOST_SIDES,
        MOST_SIDES,
        default=0,
        label="Added sides",
    )

    def give(self, scene: rk.Scene, **properties: object) -> None:
        properties |= {
            key: getattr(self, key) for key in ("cost", "bonus", "forces_dodge", "dice", "sides")
        }
        for owner in rk.each_of(scene, rk.find_group(scene, self.owner, Fighter)):
            item = rk.equip(scene, owner, self.name, **properties)
            rk.tell_gear(scene, item, new=True)


class AddWeapon(Gear, AddGear, rk.HasFormDefaults):
    """Give a fighter a weapon. By default they strike with their first that suits the range.

    With no kind, one whose name plainly says what it is, such as a longbow, is that.
    """

    verb = "weapon"
    caption, button = "New weapon", "Add weapon"
    lead = "Its kind decides the wounds that it deals, and what a critical miss does."
    examples = (
        "weapon Brann longbow --kind bow",
        "weapon Brann runeblade --kind sword --sides 5",
        "weapon Ogre cannon --kind gun --vehicle 2 --damage 2d20",
        "weapon Brann crossbow --type impaling --loaded --bonus 2",
    )

    kind: str | None = rk.preset(
        "What it is, which fills in its type and range.", _WEAPONS, "What is it?"
    )
    damage: str = rk.expression(
        "A hit deals this roll and not its hits, as a vehicle's weapon does.",
        default="",
        label="Damage dice",
        damage=True,
    )

    @classmethod
    def form_defaults(
        cls, state: rk.State, seat: rk.Seat, given: Mapping[str, str]
    ) -> rk.FormDefaults:
        return rk.FormDefaults(idle=cls.idle_on_weapon(given, miss_tables=_miss_tables(state)))

    def run(self, scene: rk.Scene) -> None:
        damage = self.damage and scene.checked_damage(self.damage)
        fields = self.properties()
        if self.kind is None:
            named = Armament.by_name(self.name)[1]
            if fields["ranged"]:
                # The options say it is ranged, which overrides a name that implies throwable melee.
                named.pop("throwable", None)
            fields |= named | ({"damage_type": self.type} if self.type else {})
        self.give(scene, damage=damage, **fields)


class AddSpell(Gear, rk.HasFormDefaults):
    """Teach a fighter a spell."""

    verb = "spell"
    caption, button = "New spell", "Add spell"
    examples = (
        "spell Brann frostbolt --cost 4 --type impaling --dice 3",
        "spell Brann pillows --kind fun",
    )

    kind: str = rk.choice(
        "What it is for.", ("combat", "fun", "non-attack"), default="combat", fold=False
    )
    type: str = rk.choice("The damage type.", DAMAGE_TYPES, default="crushing", fold=False)
    thrown: bool = rk.flag("It is thrown, and so can be dropped on the caster.")

    @classmethod
    def form_defaults(
        cls, state: rk.State, seat: rk.Seat, given: Mapping[str, str]
    ) -> rk.FormDefaults:
        harmless = given.get("kind") == "non-attack"
        return rk.FormDefaults(idle=("bonus", "forces-dodge") if harmless else ())

    def run(self, scene: rk.Scene) -> None:
        self.give(scene, spell=self.kind, damage_type=self.type, thrown=self.thrown)


class _FighterDice(rk.Editable):
    def now(self, record: Fighter) -> str:
        return f"{record.count}d{record.sides}"

    def check(self, scene: rk.Scene, dice: str) -> None:
        read_pool(dice)

    def changes(self, record: Fighter, value: str) -> dict[str, Any]:
        return dict(zip(("count", "sides"), read_pool(value), strict=True))


def arc_editable(record: Fighter | Armament) -> dict[str, rk.Editable]:
    if isinstance(record, Fighter):
        return {
            "dice": _FighterDice("dice", AddFighter.fields["dice"]),
            "temporary": rk.Editable("temporary", rk.number("", 0, rk.MOST_POINTS)),
        }
    if record.spell:
        return {
            "kind": rk.Editable("spell", AddSpell.fields["kind"]),
            "type": rk.Editable("damage_type", AddSpell.fields["type"]),
        }
    count = rk.Editable("count", rk.AddItem.fields["count"])
    return {"type": DAMAGE_TYPE, "count": count} if record.count > 1 else {"type": DAMAGE_TYPE}
