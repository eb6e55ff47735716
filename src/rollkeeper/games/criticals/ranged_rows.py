"""The critical-miss rows for ranged attacks and combat spells."""

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import Body
from rollkeeper.games.criticals.combat_rules import combat_rules
from rollkeeper.games.criticals.fumble import Fumble, resumes


def _random_target(fumble: Fumble) -> None:
    fumble.attack_again(fumble.others())


def _unfriendly_fire(fumble: Fumble) -> None:
    friends = {who.id for who in fumble.companions()}
    fumble.attack_again([who for who in fumble.others() for _ in range(1 + (who.id in friends))])


def _drop_weapon(fumble: Fumble) -> None:
    # A spell leaves nothing on the floor to pick up.
    if not fumble.has("spell"):
        fumble.disable_weapon("dropped", "recovered")
    if not fumble.has("thrown", "throwable"):
        face = fumble.scene.roll("1d4", "whether it goes off").total
        fumble.scene.say(f"A d4 shows {face}: it {'goes off' if face == 1 else 'does no harm'}.")
        if face != 1:
            return
    fumble.hit_self_with_weapon()


def _nearest_companion(fumble: Fumble) -> None:
    if friends := fumble.companions():
        text = f"Which companion is nearest to {fumble.attacker.name}?"
        fumble.ask("nearest", text, choices=rk.NOBODY, candidates=friends, default=friends[:1])
    else:
        fumble.scene.say("There is no companion to hit.")


@resumes("nearest")
def _nearest(fumble: Fumble, _: Body, reply: rk.Reply) -> None:
    fumble.attack_again(reply.named)


def _burn_out(fumble: Fumble) -> None:
    amount, how = fumble.scene.amount("3d6", "the burnout")
    rk.shift(fumble.scene, fumble.attacker, combat_rules(fumble.scene).energy, -amount, how)
    fumble.add_effect("burnout", "burnout", "rest")


def _malfunction(fumble: Fumble) -> None:
    if fumble.has("spell"):
        _burn_out(fumble)
    elif fumble.has("loaded", "bow"):
        fumble.disable_weapon("jammed")
    elif friends := fumble.companions():
        fumble.attack_again(friends, ignores_armor=True)
    else:
        fumble.scene.say("There is no companion to hit.")


def _backfire(fumble: Fumble) -> None:
    scene = fumble.scene
    if fumble.has("spell"):
        _burn_out(fumble)
        hits = combat_rules(scene).roll_hits(scene, fumble.attack)
        rk.hurt(scene, fumble.attacker, scene.ruled("damage", hits))
    elif fumble.has("bow", "thrown", "throwable"):
        fumble.disable_weapon("lost")
    else:
        fumble.disable_weapon("broken")
        fumble.hit_self_with_weapon()
        fumble.hit_self_with_weapon()


STEPS = {
    "random-target": _random_target,
    "unfriendly-fire": _unfriendly_fire,
    "drop-weapon": _drop_weapon,
    "nearest-companion": _nearest_companion,
    "malfunction": _malfunction,
    "backfire": _backfire,
}
