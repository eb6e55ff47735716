"""Adding a vehicle, and going aboard."""

from collections.abc import Mapping
from dataclasses import replace

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.solar.attributes.records import SolarCall
from rollkeeper.games.solar.attributes.rules import MOST_SCORE
from rollkeeper.games.solar.characters.opponents import tell_entering
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear import durability_rules
from rollkeeper.games.solar.gear.rules import WEIGHTS
from rollkeeper.games.solar.vehicles.records import EnemyVehicle, Vehicle
from rollkeeper.games.solar.vehicles.rules import SCALES

_SCALE = replace(
    rk.choice("How large it is.", SCALES, default=Vehicle.scale, fold=False),
    aliases={"space-station": "space station", "ship": "starship"},
)


class AddVehicle(rk.AddCombatant, rk.Copyable, rk.HasFormDefaults):
    """Add a vehicle: the party's, or with HD an enemy's.

    Its weapons are its items. Characters go aboard with board, and then share its sheet.
    """

    verb, group = "vehicle", "Roster"
    caption, button = "New vehicle", "Add vehicle"
    journal = "event"
    examples = (
        "vehicle Kestrel --hull 30 --maneuverability 13 --targeting 12 --scale starship",
        "vehicle Corsair --hull 20 --maneuverability 12 --targeting 12 --armor light --hd 3",
    )

    hull: int = rk.number("Its full Hull.", 1, rk.MOST_POINTS, unless="like")
    maneuverability: int = rk.number("It caps the pilot's Agility.", 0, MOST_SCORE, unless="like")
    targeting: int = rk.number("It caps a gunner's Intellect.", 0, MOST_SCORE, unless="like")
    scale: str = _SCALE
    armor: str = rk.choice(
        "1, 2 or 3 off damage, and Maneuverability at most 16, 13 or 10.",
        WEIGHTS,
        default="",
        fold=False,
    )
    shields: int = rk.number(
        "What its energy shields take off damage.", 0, rk.MOST_POINTS, default=0, fold=False
    )
    hd: int | None = rk.number(
        "Only for an enemy: its crew's Level.", 0, MOST_SCORE, default=None, fold=False
    )
    durability: int = rk.number(
        "Its Durability.", 0, durability_rules.MOST, default=durability_rules.USUAL
    )
    damage: str = rk.expression(
        "An enemy's damage roll, if it has no weapon.", default="1d6", fold=False, damage=True
    )
    side: str = rk.text("An enemy's side.", rk.NAME_LIMIT, default="opponents", fold=True)
    count: int = rk.number("How many to add, numbered.", 1, 100, default=1)
    hidden: bool = rk.flag(
        "Players know nothing of it until you " + rk.if_typed("set hidden off.", "reveal it."),
        fold=False,
    )

    @classmethod
    def form_defaults(
        cls, state: rk.State, seat: rk.Seat, given: Mapping[str, str]
    ) -> rk.FormDefaults:
        """In a prepared encounter, default to an enemy vehicle by filling in its HD."""
        values = {"hd": 1} if "in" in given and "like" not in given else {}
        enemy = values or given.keys() & {"hd", "like"}
        return rk.FormDefaults(values, idle=() if enemy else ("damage", "side"))

    def run(self, scene: rk.Scene) -> None:
        same = ["maneuverability", "targeting", "scale", "shields", "durability", "hidden", "notes"]
        armed = {}
        if self.hd is not None:
            armed["damage"] = scene.checked_damage(self.damage)
            same += ["hd", "side"]
        elif stray := [key for key in ("damage", "side") if key in self.given]:
            raise IllegalError(
                rk.option(stray[0])
                + " is for an enemy: leave it out, or give "
                + rk.option("hd")
                + "."
            )
        added = rk.add_combatants(
            scene, Vehicle if self.hd is None else EnemyVehicle, self.name, self.count,
            health=self.hull, max_health=self.hull, plating=self.armor,
            **{key: self[key] for key in same}, **armed,
        )  # fmt: skip
        hd = "" if self.hd is None else f"{self.hd} HD, "
        systems = f"Maneuverability {added[0].cap('Maneuverability')}, Targeting {self.targeting}"
        if armed and armed["damage"] != self.damage:
            systems += f", damage {armed['damage']}"
        tell_entering(scene, added, f"{self.scale.title()} Scale, {hd}Hull {self.hull}", systems)


def _close_stranded_calls(scene: rk.Scene) -> None:
    """At once, or a call for Piloting would follow its pilot to another vehicle's controls."""
    state = scene.state
    for call in [each for each in state.all(SolarCall) if not each.can_be_made(state)]:
        for wait in call.waits(state):
            rk.close(scene, call, wait)


def _hand_over_calls(scene: rk.Scene, old: int | None, new: Character) -> None:
    """A call for Piloting goes with the controls, or a swap would end a chase that goes badly."""
    state = scene.state
    for call in [c for c in state.all(SolarCall) if c.piloting and c.character == old]:
        state.update(call, character=new.id)
        for other in state.all(SolarCall):
            if other.rival and other.linked == call.linked and other.id != call.id:
                rival = replace(other.rival, id=new.id, name=new.name)
                state.update(other, rival=rival, against=(new.id,))
        told = f"The test of Piloting falls to {new.name}."
        if call.secrecy == "open":
            scene.remark(told, about=new)
        else:
            scene.tell_referee(told)


class BoardVehicle(rk.Action):
    """Go aboard a vehicle, take its controls, or leave it.

    Anyone aboard shares its sheet, and can attack with its weapons.
    """

    verb, who = "board", "owner"
    caption, button = "A vehicle's crew", "Confirm"
    examples = ("board Kaylia Skiff --pilot", "board party Skiff")

    name: str = rk.named_group("Who goes aboard.", Character, positional=True, label="Who")
    vehicle: str = rk.named("The vehicle.", Vehicle, positional=True, rest=True)
    pilot: bool = rk.flag("Take the controls. The pilot before stays aboard.")
    leave: bool = rk.flag("Go off the vehicle.", fold=True)

    def run(self, scene: rk.Scene) -> None:
        vehicle = scene.find(self.vehicle, Vehicle)
        if self.pilot and self.leave:
            raise IllegalError(
                "Give " + rk.option("pilot") + " or " + rk.option("leave") + ", not both."
            )
        if isinstance(vehicle, EnemyVehicle):
            raise IllegalError(
                f"{vehicle.name} has an enemy crew: once it is taken, {scene.referee} adds it "
                "afresh with no HD.",
                field="vehicle",
            )

        def suits(who: Character) -> bool:
            return self.pilot or (who.id in vehicle.crew) == self.leave

        moving = rk.find_group(scene, self.name, Character, suits)
        if self.pilot and len(moving) > 1:
            raise IllegalError("A vehicle has one pilot: name one.", field="name")
        if unseen := [each.name for each in (vehicle, *moving) if each.hidden and not self.leave]:
            raise IllegalError(f"{unseen[0]} is hidden, and a crew is not: reveal them first.")
        for who in rk.each_of(scene, moving):
            (self._leave if self.leave else self._enter)(scene, who, scene.state.now(vehicle))

    def _leave(self, scene: rk.Scene, who: Character, vehicle: Vehicle) -> None:
        if who.id not in vehicle.crew:
            raise IllegalError(
                f"{who.name} is not aboard {vehicle.name}: name one of its crew.", field="leave"
            )
        scene.state.put(vehicle.without({who.id}) or vehicle)
        scene.say(f"{who.name} leaves {vehicle.name}.", public="" if vehicle.hidden else None)

    def _enter(self, scene: rk.Scene, who: Character, vehicle: Vehicle) -> None:
        flew, new = vehicle.pilot == who.id, who.id not in vehicle.crew
        if not new and flew == self.pilot:
            post = "the pilot of" if flew else "aboard"
            raise IllegalError(
                f"{who.name} is {post} {vehicle.name} already: there is nothing to change.",
                field="pilot",
            )
        if self.pilot:
            rk.check_standing(scene, who)
        for other in scene.state.all(Vehicle):
            if other.id != vehicle.id and who.id in other.crew:
                self._leave(scene, who, other)
                _close_stranded_calls(scene)
        pilot = who.id if self.pilot else None if flew else vehicle.pilot
        if self.pilot:
            _hand_over_calls(scene, vehicle.pilot, who)
        scene.state.update(vehicle, crew=tuple(sorted({*vehicle.crew, who.id})), pilot=pilot)
        does = "takes the controls of" if self.pilot else "gives up the controls of"
        scene.say(f"{who.name} {does if self.pilot or flew else 'boards'} {vehicle.name}.")
