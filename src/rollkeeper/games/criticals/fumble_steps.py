"""The steps of the built-in critical-miss rows: melee first, then ranged and spells."""

from functools import partial

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import Body
from rollkeeper.games.criticals.fumble import Fumble, resumes
from rollkeeper.games.criticals.fumble_rules import BREAKS_UP_TO
from rollkeeper.games.criticals.hits import land_hit
from rollkeeper.tables.effects import half_dice


def _wide_open(fumble: Fumble) -> None:
    fumble.add_effect("wide-open", "wide open", "attacked")


def _stray_blow(fumble: Fumble) -> None:
    if not (others := fumble.others()):
        fumble.scene.say("There is no one else to hit.")
        return
    text = f"Who is near {fumble.attacker.name}?"
    fumble.ask("nearby", text, choices=rk.NOBODY, candidates=others, default=others, several=True)


def _ask_if_seen(fumble: Fumble, _: Body, reply: rk.Reply, *, halved: bool) -> None:
    if not reply.named:
        return
    victim: Body = fumble.scene.at_random(reply.named)
    if fumble.rules.allows_dodge(fumble.scene):
        kind = "sees-weapon" if halved else "sees-blow"
        choices = {"yes": "Yes, and may dodge", "no": "No"}
        fumble.ask(kind, f"Does {victim.name} see it coming?", victim, choices=choices)
    else:
        _stray_hit(fumble, victim, rk.Reply("no"), halved=halved)


def _stray_hit(fumble: Fumble, victim: Body, reply: rk.Reply, *, halved: bool) -> None:
    dodges = reply.words == "yes" and fumble.rules.allows_dodge(fumble.scene)
    outcome = fumble.rules.dodge(fumble.scene, victim) if dodges else "hit"
    if outcome == "dodged":
        return
    total, _ = fumble.roll_d6s()
    if halved:
        total //= 2
        fumble.scene.say(f"A flying weapon does half: {total}.")
    land_hit(fumble.scene, fumble.accident(victim), total, critical=outcome == "critical")


# A stray blow and a flying weapon ask the same two questions, but the weapon does half damage.
_nearby = resumes("nearby")(partial(_ask_if_seen, halved=False))
_sees_blow = resumes("sees-blow")(partial(_stray_hit, halved=False))
_in_path = resumes("in-path")(partial(_ask_if_seen, halved=True))
_sees_weapon = resumes("sees-weapon")(partial(_stray_hit, halved=True))


def _throw_weapon(fumble: Fumble) -> None:
    if (item := fumble.item) is None:
        fumble.disable_weapon("broken")
    elif item.throwable or item.thrown:
        fumble.disable_weapon("dropped")
        if others := fumble.others():
            text = f"Who is in the path of the flying {item.name}?"
            fumble.ask("in-path", text, choices=rk.NOBODY, candidates=others, several=True)
    elif item.shatterproof:
        fumble.scene.say(f"The {item.name} is Shatterproof, and holds.")
    else:
        sides = item.crafter or 20
        face = fumble.scene.roll(f"1d{sides}", "whether the weapon breaks").total
        fate = "holds" if face > BREAKS_UP_TO else "breaks"
        fumble.scene.say(f"A d{sides} shows {face}: the {item.name} {fate}.")
        if face <= BREAKS_UP_TO:
            fumble.disable_weapon("broken")


def _hit_companion(fumble: Fumble) -> None:
    if friends := fumble.companions():
        text = f"Which companion is next to {fumble.attacker.name}?"
        fumble.ask("adjacent", text, choices=rk.NOBODY, candidates=friends, default=friends[:1])
    else:
        _overreach(fumble)


def _overreach(fumble: Fumble) -> None:
    amount, how = fumble.scene.amount(f"{half_dice(fumble.dice)}d4", "the damage")
    fumble.scene.say("No companion is there to stop the swing.")
    rk.hurt(fumble.scene, fumble.attacker, fumble.scene.ruled("damage", amount), how=how)
    _wide_open(fumble)


@resumes("adjacent")
def _adjacent(fumble: Fumble, _: Body, reply: rk.Reply) -> None:
    if reply.named:
        fumble.deal_d6s(reply.named[0])
    else:
        _overreach(fumble)


def _predicament(fumble: Fumble) -> None:
    who = fumble.attacker
    heavy = who.wears_heavy_armor(fumble.scene.state)
    name = "slipped helm" if who.helm else "locked armour" if heavy else "strained muscle"
    sides = fumble.rules.strain(fumble.scene)
    fumble.add_effect("penalty", name, amount=sides, scope="actions")


def _hit_self(fumble: Fumble) -> None:
    fumble.deal_d6s(fumble.attacker)


def _worst_target(fumble: Fumble) -> None:
    weakest = min(fumble.companions() or [fumble.attacker], key=lambda who: who.health)
    fumble.ask(
        "worst-target",
        f"Who is the worst possible target for {fumble.attacker.name}?",
        choices=rk.NOBODY,
        own_words="a thing",
        candidates=[*fumble.others(), fumble.attacker],
        default=[weakest],
    )


@resumes("worst-target")
def _worst_named(fumble: Fumble, _: Body, reply: rk.Reply) -> None:
    if reply.words and reply.words not in rk.NOBODY:
        fumble.scene.say(rk.sentence(f"The attack is a critical hit on a thing: {reply.words}"))
    for victim in reply.named:
        hits = fumble.rules.stray_hits(fumble.scene, fumble.attack)
        if hits is not None:
            attack = fumble.accident(victim, sparring=fumble.attack.sparring)
            land_hit(fumble.scene, attack, hits, critical=True)


def _disaster(fumble: Fumble) -> None:
    fumble.leave_to_referee(f"What disaster does {fumble.attacker.name} cause?")


def _random_target(fumble: Fumble) -> None:
    fumble.attack_again(fumble.others())


def _unfriendly_fire(fumble: Fumble) -> None:
    friends = {who.id for who in fumble.companions()}
    fumble.attack_again([who for who in fumble.others() for _ in range(1 + (who.id in friends))])


def _drop_weapon(fumble: Fumble) -> None:
    # A spell leaves nothing on the floor to pick up.
    if not fumble.has("spell"):
        fumble.disable_weapon("dropped")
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
    rk.shift(fumble.scene, fumble.attacker, fumble.rules.energy, -amount, how)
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
        hits = fumble.rules.roll_hits(scene, fumble.attack)
        rk.hurt(scene, fumble.attacker, scene.ruled("damage", hits))
    elif fumble.has("bow", "thrown", "throwable"):
        fumble.disable_weapon("lost")
    else:
        fumble.disable_weapon("broken")
        fumble.hit_self_with_weapon()
        fumble.hit_self_with_weapon()


STEPS = {
    "wide-open": _wide_open,
    "stray-blow": _stray_blow,
    "throw-weapon": _throw_weapon,
    "hit-companion": _hit_companion,
    "predicament": _predicament,
    "hit-self": _hit_self,
    "worst-target": _worst_target,
    "disaster": _disaster,
    "random-target": _random_target,
    "unfriendly-fire": _unfriendly_fire,
    "drop-weapon": _drop_weapon,
    "nearest-companion": _nearest_companion,
    "malfunction": _malfunction,
    "backfire": _backfire,
}
