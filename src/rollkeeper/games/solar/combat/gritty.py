"""Adapts ARC's wounds and critical misses to Solar Blades, for gritty criticals."""

from rollkeeper import plugin as rk
from rollkeeper.dice.rolls import Roll
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.criticals.combat_rules import CombatRules
from rollkeeper.games.solar.attributes import d20_rolls
from rollkeeper.games.solar.characters.resting import recovery_of
from rollkeeper.games.solar.combat.fighting import resolve, roll_damage
from rollkeeper.games.solar.combat.records import Volley
from rollkeeper.games.solar.gear import durability_rules
from rollkeeper.games.solar.gear.durability import set_durability
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.vehicles.records import Vehicle


class SolarCombat(CombatRules):
    energy = "vitality"

    def dice(self, who: Body) -> int:
        return 1

    def attack(self, scene: rk.Scene, attack: DeclaredAttack) -> None:
        resolve(scene, Volley(attack=attack))

    def roll_hits(self, scene: rk.Scene, attack: DeclaredAttack) -> int:
        return roll_damage(scene, attack)

    stray_hits = roll_hits

    def allows_dodge(self, scene: rk.Scene) -> bool:
        return True

    def dodge(self, scene: rk.Scene, who: Body) -> str:
        if isinstance(who, Vehicle):
            return "hit"
        d20 = d20_rolls.roll_test(scene, d20_rolls.set_up(scene, who, "agility"))
        d20_rolls.draw_for_extreme(scene, d20.outcome, who)
        return "dodged" if d20.succeeded else "hit"

    def wear_out(self, scene: rk.Scene, item: Resource) -> bool:
        set_durability(scene, scene.state.update(item, wear="fresh"), 0)
        scene.say(f"The {item.name} falls to Durability 0.")
        return True

    def change_durability(
        self, scene: rk.Scene, who: rk.Combatant, item: Resource | Vehicle, dice: str
    ) -> bool:
        change = scene.roll(dice, "the change of Durability").total
        left = max(0, min(durability_rules.MOST, item.durability + change))
        if isinstance(item, Vehicle):
            scene.state.update(item, durability=left)
            scene.say_numbers(f"{item.name} is at Durability {left}.", item, public="")
            return True
        set_durability(scene, item, left)
        scene.say_privately(f"{who.name}'s {item.name} is at Durability {left}.", who)
        return True

    def strain(self, scene: rk.Scene) -> int:
        """Any penalty is one Negative Die, so nothing is rolled."""
        return 5

    def healing_dice(self, scene: rk.Scene, healer: Body) -> str:
        return recovery_of(healer)

    def tell_healing(self, scene: rk.Scene, healer: Body, roll: Roll, what: str) -> None:
        scene.say(f"{healer.name} rolls for {what}: {roll}.", "roll")

    def needed_rule(self, scene: rk.Scene) -> str:
        return "" if scene.rules_of(SolarRules).gritty_criticals else "gritty-criticals on"
