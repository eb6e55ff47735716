"""What follows a loss of Vitality or Hull."""

from rollkeeper import plugin as rk
from rollkeeper.games.solar.characters.abilities import offer_second_wind
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.combat import rules
from rollkeeper.games.solar.records import Being
from rollkeeper.games.solar.vehicles.records import Vehicle


def after_damage(scene: rk.Scene, before: Being, amount: int, kind: str) -> None:
    who = scene.state.now(before)
    if kind == "nonlethal" or (before.nonlethal and kind != "temporary"):
        left = rules.after_damage(
            before.nonlethal_lost, before.health, amount, lethal=kind != "nonlethal"
        )
        who = scene.state.update(who, nonlethal=left)
        if who.unconscious != before.unconscious:
            state = "only unconscious" if who.unconscious else "no longer only unconscious"
            scene.say(f"{who.name} is {state}.", about=who)
    fell = before.health > before.temporary and who.health <= who.temporary
    if fell and isinstance(who, Character):
        offer_second_wind(scene, who)
    elif fell and isinstance(who, Vehicle):
        scene.say(f"{who.name} is out of the fight: the rest is the Overlord's call.", about=who)
