"""What a crew does besides shooting: evading, ramming, mending and repairing Hull."""

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.solar.attributes import d20_rolls
from rollkeeper.games.solar.attributes.d20_rolls import AttributeTest, ExtraDice
from rollkeeper.games.solar.attributes.records import Maneuver
from rollkeeper.games.solar.attributes.rules import D20, MOST_SCORE
from rollkeeper.games.solar.characters.archetype_rules import HANDY
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.combat import fighting
from rollkeeper.games.solar.combat.records import Volley
from rollkeeper.games.solar.effects.records import SolarEffect
from rollkeeper.games.solar.vehicles import rules as rule
from rollkeeper.games.solar.vehicles import systems
from rollkeeper.games.solar.vehicles.crews import breakdowns, flies
from rollkeeper.games.solar.vehicles.records import EnemyVehicle, Vehicle

_CREW = Character | EnemyVehicle
"""The party's vehicle does nothing by itself."""


def stop_evading(scene: rk.Scene, vehicle: Vehicle) -> None:
    rk.end_effects(scene, scene.state.effects(vehicle, "evading", "swerving"))


def begin_turn(scene: rk.Scene, who: Body) -> None:
    if vehicle := flies(scene.state, who):
        stop_evading(scene, vehicle)


def follow(scene: rk.Scene, maneuver: Maneuver, d20: D20) -> None:
    """Apply a maneuver's result. A push or Yes-but replaces the earlier result."""
    if (vehicle := scene.state.maybe(Vehicle, maneuver.vehicle)) is None:
        return
    if maneuver.mends is None:
        stop_evading(scene, vehicle)
        amounts = rule.evasion(d20.outcome, maneuver.evades_by)
        for kind, amount in zip(("evading", "swerving"), amounts, strict=True):
            if amount:
                # If turns are not tracked, the pilot's next turn comes by the next round.
                lasting = rk.for_rounds(scene, 1)
                rk.add_effect(scene, vehicle, kind, kind, "a maneuver", amount=amount, **lasting)
    elif d20.succeeded and (breakdown := scene.state.maybe(SolarEffect, maneuver.mends)):
        rk.end_effect(scene, breakdown)


class CrewRoll(ExtraDice, rk.SecretRoll):
    who = "owner"

    def crew_member(self, scene: rk.Scene, name: str) -> Body:
        who = scene.find(name, Body)
        scene.limit_audience(self.secrecy, who)
        rk.check_standing(scene, who)
        return who

    def attempt(self, scene: rk.Scene, test: AttributeTest, maneuver: Maneuver) -> None:
        test = test.with_terms(maneuver=maneuver)
        with rk.spending_turn(scene, test.who, attacks=False):
            d20 = d20_rolls.roll_test(scene, test)
        follow(scene, maneuver, d20)
        d20_rolls.tell_extreme(scene, d20, test.who)
        d20_rolls.remember(scene, test, d20)


class Evade(CrewRoll):
    """Fly evasively: a piloting test at a Difficulty that the pilot picks.

    Success makes attacks on the vehicle that much harder. Hindered makes its own harder too, and
    any other failure only its own. It lasts until the pilot's next turn.
    """

    verb = "evade"
    caption, button = "Evade", "Roll"
    lead = "Success makes enemy attacks harder. Failure makes your own harder, and hindered both."
    examples = ("evade Kaylia 3",)

    name: str = rk.named("The pilot, or an enemy vehicle.", _CREW, positional=True, label="Pilot")
    difficulty: int = rk.number("How much harder attacks become.", 1, MOST_SCORE, positional=True)

    def run(self, scene: rk.Scene) -> None:
        who = self.crew_member(scene, self.name)
        vehicle = systems.piloted_by(scene, who)
        scene.say(f"{vehicle.name} tries to evade by {self.difficulty}.")
        attribute = "agility" if isinstance(who, Character) else None
        test = self.set_up_test(scene, who, attribute, difficulty=self.difficulty)
        test = systems.through(scene, test, vehicle, "Maneuverability")
        self.attempt(scene, test, Maneuver(vehicle=vehicle.id, evades_by=self.difficulty))


class Ram(CrewRoll):
    """Ram: a piloting test. Both take half the rammer's full Hull, less armour and shields."""

    verb = "ram"
    caption, button = "Ram", "Ram"
    lead = "On a hit both take half the rammer's full Hull, less their armour and shields."
    examples = ('ram Kaylia "Void Sentinel"',)

    name: str = rk.named("The pilot, or an enemy vehicle.", _CREW, positional=True, label="Pilot")
    target: str = rk.named("What is rammed.", "combatant", positional=True, rest=True)

    def run(self, scene: rk.Scene) -> None:
        who, target = self.crew_member(scene, self.name), scene.find(self.target, Body)
        vehicle = systems.piloted_by(scene, who)
        if target.id in (vehicle.id, *vehicle.crew):
            raise IllegalError(
                f"{vehicle.name} cannot ram itself or its crew: name another.", field="target"
            )
        attack = DeclaredAttack(attacker=who.id, target=target.id, vehicle=vehicle.id, ramming=True)
        with rk.spending_turn(scene, who):
            volley = Volley(attack=attack, positive=self.positive, negative=self.negative)
            fighting.resolve(scene, volley)


class Mend(CrewRoll):
    """Mend what a critical hit broke: an Intellect test at a Difficulty of the Destruction.

    The Smart halve the Difficulty. The Destruction stays as it is.
    """

    verb, carries_on = "mend", True
    caption, button = "Mend a breakdown", "Roll"
    examples = ("mend Kaylia fire",)

    name: str = rk.named(
        "One of the crew, or an enemy vehicle.", _CREW, positional=True, label="Who"
    )
    breakdown: str = rk.text(
        "Which, if there are several.", rk.NAME_LIMIT, positional=True, rest=True, default=""
    )

    def run(self, scene: rk.Scene) -> None:
        who = self.crew_member(scene, self.name)
        vehicle = systems.crewed_by(scene, who)
        broken = breakdowns(scene.state, vehicle)
        chosen = rk.choose_effect(scene, vehicle, broken, self.breakdown or None, "breakdown")
        tries = f"{who.name} tries a repair"
        if chosen.secret:
            scene.say_privately(
                f"{tries}: {chosen.name}.", public="" if who.hidden else f"{tries}."
            )
        else:
            scene.say(f"{tries}: {chosen.name}.")
        attribute = "intellect" if isinstance(who, Character) else None
        test = self.set_up_test(scene, who, attribute, difficulty=vehicle.destruction, repair=True)
        self.attempt(scene, test, Maneuver(vehicle=vehicle.id, mends=chosen.id))


class HealOrRepair(rk.Heal):
    """In Solar Blades a Smart healer adds their Level to the Hull of a vehicle in a fight."""

    verb = "heal"

    def given_amount(self, scene: rk.Scene, amount: str) -> tuple[int, str]:
        by = scene.find(self.by, Body) if self.by and scene.state.play.round else None
        repairs = all(isinstance(each, Vehicle) for each in rk.find_group(scene, self.name, Body))
        counted = repairs and rk.fold(amount) not in ("full", "all")
        if counted and isinstance(by, Character) and HANDY in by.abilities:
            rk.check_standing(scene, by)
            scene.check(amount)
            scene.remark(f"That includes {by.name}'s Level, for {HANDY.name}.", about=by)
            amount = f"({amount})+{by.level}"
        return super().given_amount(scene, amount)

    def by_roll(self, scene: rk.Scene, who: Body, healer: Body) -> None:
        if isinstance(who, Vehicle):
            raise IllegalError(
                "No roll says how much Hull a repair gives back: give an amount.",
                field="amount",
            )
        super().by_roll(scene, who, healer)
