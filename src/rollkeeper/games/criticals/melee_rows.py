"""The melee critical-miss rows, and the two that both tables share."""

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import Body
from rollkeeper.games.criticals.combat_rules import combat_rules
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


def _ask_if_seen(fumble: Fumble, reply: rk.Reply, *, halved: bool) -> None:
    if not reply.named:
        return
    victim: Body = fumble.scene.at_random(reply.named)
    if combat_rules(fumble.scene).allows_dodge(fumble.scene):
        kind = "sees-weapon" if halved else "sees-blow"
        choices = {"yes": "Yes, and may dodge", "no": "No"}
        fumble.ask(kind, f"Does {victim.name} see it coming?", victim, choices=choices)
    else:
        _stray_hit(fumble, victim, rk.Reply("no"), halved=halved)


def _stray_hit(fumble: Fumble, victim: Body, reply: rk.Reply, *, halved: bool) -> None:
    rules = combat_rules(fumble.scene)
    dodges = reply.words == "yes" and rules.allows_dodge(fumble.scene)
    outcome = rules.dodge(fumble.scene, victim) if dodges else "hit"
    if outcome == "dodged":
        return
    total, _ = fumble.roll_d6s()
    if halved:
        total //= 2
        fumble.scene.say(f"A flying weapon does half: {total}.")
    land_hit(fumble.scene, fumble.accident(victim), total, critical=outcome == "critical")


@resumes("nearby")
def _nearby(fumble: Fumble, _: Body, reply: rk.Reply) -> None:
    _ask_if_seen(fumble, reply, halved=False)


@resumes("sees-blow")
def _sees_blow(fumble: Fumble, victim: Body, reply: rk.Reply) -> None:
    _stray_hit(fumble, victim, reply, halved=False)


def _throw_weapon(fumble: Fumble) -> None:
    if fumble.has("throwable", "thrown"):
        fumble.disable_weapon("dropped", "recovered")
        if others := fumble.others():
            text = f"Who is in the path of the flying {fumble.weapon}?"
            fumble.ask("in-path", text, choices=rk.NOBODY, candidates=others, several=True)
    elif fumble.item is None:
        fumble.disable_weapon("broken")
    elif fumble.has("shatterproof"):
        fumble.scene.say(f"The {fumble.weapon} is Shatterproof, and holds.")
    else:
        sides = fumble.item.crafter or 20
        face = fumble.scene.roll(f"1d{sides}", "whether the weapon breaks").total
        fate = "holds" if face > BREAKS_UP_TO else "breaks"
        fumble.scene.say(f"A d{sides} shows {face}: the {fumble.weapon} {fate}.")
        if face <= BREAKS_UP_TO:
            fumble.disable_weapon("broken")


@resumes("in-path")
def _in_path(fumble: Fumble, _: Body, reply: rk.Reply) -> None:
    _ask_if_seen(fumble, reply, halved=True)


@resumes("sees-weapon")
def _sees_weapon(fumble: Fumble, victim: Body, reply: rk.Reply) -> None:
    _stray_hit(fumble, victim, reply, halved=True)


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
    sides = combat_rules(fumble.scene).strain(fumble.scene)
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
        hits = combat_rules(fumble.scene).stray_hits(fumble.scene, fumble.attack)
        if hits is not None:
            attack = fumble.accident(victim, sparring=fumble.attack.sparring)
            land_hit(fumble.scene, attack, hits, critical=True)


def _disaster(fumble: Fumble) -> None:
    fumble.leave_to_referee(f"What disaster does {fumble.attacker.name} cause?")


STEPS = {
    "wide-open": _wide_open,
    "stray-blow": _stray_blow,
    "throw-weapon": _throw_weapon,
    "hit-companion": _hit_companion,
    "predicament": _predicament,
    "hit-self": _hit_self,
    "worst-target": _worst_target,
    "disaster": _disaster,
}
