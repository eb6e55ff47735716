"""Carrying out the effects of a table row, whether built in or a group's own."""

from rollkeeper import plugin as rk
from rollkeeper.games.blows.declaring import usual_attack
from rollkeeper.games.blows.records import Body
from rollkeeper.games.criticals import fumble_rules
from rollkeeper.games.criticals.fumble import Fumble
from rollkeeper.games.criticals.fumble_steps import STEPS
from rollkeeper.tables import RowEffect
from rollkeeper.tables.effects import with_dice


def apply(scene: rk.Scene, effect: RowEffect, who: Body | None, context: rk.RowContext) -> bool:
    if effect.step and effect.step not in STEPS:
        return False
    if who:
        attack = context.attack
        struck = attack is not None and attack.attacker != who.id
        if attack is None or struck:
            attack = usual_attack(scene, who)
        fumble = Fumble(scene, rk.changed(attack, target=who.id), context.cause)
        _apply(fumble, effect, effect.notation(context.count), struck=struck)
    elif effect.step:
        scene.say(with_dice(fumble_rules.STEPS[effect.step], context.count))
    return True


def _apply(fumble: Fumble, effect: RowEffect, dice: str, *, struck: bool) -> None:
    scene, who, item = fumble.scene, fumble.attacker, fumble.item
    match effect.kind:
        case "penalty":
            if sides := scene.amount(dice, "the sides lost")[0]:
                fumble.add_effect(
                    "penalty", "hampered", effect.until, amount=sides, scope=effect.scope
                )
        case "bleeding":
            fumble.add_effect("bleeding", "bleeding", "bandaged", bleed=dice)
        case "durability":
            worn = who if struck and who.is_vehicle else item
            if not (worn and fumble.rules.change_durability(scene, who, worn, dice)):
                scene.say(f"{who.name} holds nothing that has Durability.", about=who)
        case "wide-open":
            STEPS["wide-open"](fumble)
        case "built-in" if fumble.attack.chain > fumble_rules.LONGEST_CHAIN:
            fumble.leave_to_referee("One row keeps leading to another: how does it end?")
        case "built-in":
            STEPS[effect.step](fumble)
        case "dropped" | "jammed" | "broken" | "lost":
            fumble.disable_weapon(effect.kind)
