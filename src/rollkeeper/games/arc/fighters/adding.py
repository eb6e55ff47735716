"""Fighters, weapons and spells."""

from collections.abc import Mapping

from rollkeeper.engine.actions.fields import (
    NAME_LIMIT,
    POOL,
    choice,
    expression,
    flag,
    named_group,
    number,
    preset,
    text,
)
from rollkeeper.engine.actions.form_defaults import FormDefaults, HasFormDefaults
from rollkeeper.engine.actions.groups import each_of, find_group
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import LimitError, UnreadableError
from rollkeeper.games.arc.fighters.condition import dice_warning
from rollkeeper.games.arc.records import Armament, Fighter
from rollkeeper.games.arc.strikes.rules import FEWEST_SIDES, MOST_DICE, MOST_SIDES, usual_hp
from rollkeeper.games.blows.options import BUILD, AddBody, AddGear
from rollkeeper.games.blows.rules import DAMAGE_TYPES
from rollkeeper.model.names import listed
from rollkeeper.model.records import State
from rollkeeper.model.sides import party_side
from rollkeeper.play.encounters.preparing import Copyable, Preparable
from rollkeeper.play.roster.adding import (
    MOST_POINTS,
    add_combatants,
    equip,
    tell_entering,
    tell_gear,
)
from rollkeeper.seats.visibility import Seat
from rollkeeper.wording import if_typed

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
    """A fighter's dice, as how many and of how many sides."""
    match = POOL.fullmatch(typed.strip())
    count, sides = (int(match[1] or 1), int(match[2])) if match else (0, 0)
    if count < 1 or sides < FEWEST_SIDES:
        raise UnreadableError(
            f'"{typed[:40]}" is not a fighter\'s dice: give a count and sides, such as 2d60.'
        )
    if count > MOST_DICE or sides > MOST_SIDES:
        raise LimitError(f"A fighter has at most {MOST_DICE} dice of {MOST_SIDES:,} sides.")
    return count, sides


class AddFighter(AddBody, Copyable, HasFormDefaults):
    """Add a fighter, or several alike."""

    verb, group, who = "fighter", "Roster", "anyone"
    caption, button = "New fighter", "Add fighter"
    examples = (
        "fighter Mira --dice 2d60 --hp 40 --side heroes",
        "fighter Goblin --dice 2d20 --count 5 --side raiders",
        "fighter Brute --like Ogre --in Ambush",
        "fighter Skiff --dice 2d40 --hp 80 --size 2 --armor 5 --dodge 20",
    )

    dice: str = expression("Their dice, such as 2d60.", unless="like")
    hp: int | None = number(
        "Full HP. Default: 10 a die, at most 50.",
        1,
        MOST_POINTS,
        default=None,
        fold=False,
        worked_out=True,
    )
    ep: int | None = number(
        "Full energy. Default: their HP.", 0, MOST_POINTS, default=None, worked_out=True
    )
    armor: int = BUILD["armor"]
    side: str = text(
        "Their side. Heroes, allies and friends are with the party, and bystanders neutral.",
        NAME_LIMIT,
        default="",
        fold=False,
    )
    size: int = BUILD["size"]
    dodge: int | None = number(
        "The sides of a dodge die of their own, such as a pilot's Helm die.",
        FEWEST_SIDES,
        MOST_SIDES,
        default=None,
        label="Dodge die",
    )
    count: int = number("How many to add, numbered.", 1, 100, default=1, gm=True, fold=False)
    hidden: bool = flag(
        "Players know nothing of them until you " + if_typed("set hidden off.", "reveal them."),
        gm=True,
        fold=False,
    )

    @classmethod
    def form_defaults(cls, state: State, seat: Seat, given: Mapping[str, str]) -> FormDefaults:
        """A vehicle is the enemy's in a prepared encounter, and otherwise the party's."""
        if "in" in given and "like" not in given:
            return FormDefaults({"side": "foes"})
        ours = "dodge" in given or not seat.gm
        return FormDefaults({"side": party_side(state) or "heroes"}) if ours else FormDefaults()

    def run(self, scene: Scene) -> None:
        count, sides = read_pool(self.dice)
        hp = self.hp or usual_hp(count)
        ep = hp if self.ep is None else self.ep
        added = add_combatants(
            scene, Fighter, self.name, self.count,
            count=count, sides=sides, health=hp, max_health=hp, ep=ep, max_ep=ep,
            armor=self.armor, side=self.side, size=self.size, dodge=self.dodge, hidden=self.hidden,
            **self.common(),
        )  # fmt: skip
        names = listed([who.name for who in added])
        side = f" for {self.side}" if self.side else ""
        joins = "join" if self.count > 1 else "joins"
        lead, figures = f"{names} {joins}{side}", f"{count}d{sides}, {hp} HP"
        tell_entering(scene, added, lead, figures, f"{ep} EP", bare=f"{names} {joins}")
        if warning := dice_warning(scene.state, sides):
            scene.say_numbers(warning, *added)


class Gear(Preparable):
    group, who = "Roster", "owner"

    owner: str = named_group("Whose it is.", Fighter, positional=True)
    name: str = text("Its name.", NAME_LIMIT, positional=True)
    cost: int = number("EP spent on each use.", 0, MOST_POINTS, default=0)
    bonus: int = number("Added to the damage of each hit.", -1000, 1000, default=0)
    forces_dodge: bool = flag("The target must dodge even when it scores no hits.")
    dice: int | None = number(
        "How many dice it rolls, if not the wielder's.", 1, MOST_DICE, default=None
    )
    sides: int = number(
        "Added to the wielder's sides: 5 makes 2d60 into 2d65.",
        -MOST_SIDES,
        MOST_SIDES,
        default=0,
        label="Added sides",
    )

    def give(self, scene: Scene, **properties: object) -> None:
        properties |= {
            key: getattr(self, key) for key in ("cost", "bonus", "forces_dodge", "dice", "sides")
        }
        for owner in each_of(scene, find_group(scene, self.owner, Fighter)):
            item = equip(scene, owner, self.name, **properties)
            tell_gear(scene, item, new=True)


class AddWeapon(Gear, AddGear):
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

    kind: str | None = preset(
        "What it is, which fills in its type and range.", _WEAPONS, "What is it?"
    )
    damage: str = expression(
        "A hit deals this roll and not its hits, as a vehicle's weapon does.",
        default="",
        label="Damage dice",
    )

    def run(self, scene: Scene) -> None:
        if self.damage:
            scene.check(self.damage)
        fields = self.properties()
        if self.kind is None:
            named = Armament.by_name(self.name)[1]
            if fields["ranged"]:
                # It has been said how it is used, which a knife's name cannot undo.
                named.pop("throwable", None)
            fields |= named | ({"damage_type": self.type} if self.type else {})
        self.give(scene, damage=self.damage, **fields)


class AddSpell(Gear):
    """Teach a fighter a spell."""

    verb = "spell"
    caption, button = "New spell", "Add spell"
    examples = (
        "spell Brann frostbolt --cost 4 --type impaling --dice 3",
        "spell Brann pillows --kind fun",
    )

    kind: str = choice(
        "What it is for.", ("combat", "fun", "non-attack"), default="combat", fold=False
    )
    type: str = choice("The damage type.", DAMAGE_TYPES, default="crushing", fold=False)
    thrown: bool = flag("It is thrown, and so can be dropped on the caster.")

    def run(self, scene: Scene) -> None:
        self.give(scene, spell=self.kind, damage_type=self.type, thrown=self.thrown)
