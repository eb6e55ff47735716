"""A hit that may be a critical: its severity, and the wounds that it leaves."""

from collections.abc import Callable

from rollkeeper import plugin as rk
from rollkeeper.games.blows.declaring import cause_of
from rollkeeper.games.blows.landing import blow_of, deal
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.blows.rules import Blow, limb_words
from rollkeeper.games.criticals import severity_rules as rule
from rollkeeper.games.criticals import wound_rules
from rollkeeper.games.criticals.house_rules import WoundRules
from rollkeeper.games.criticals.wound_rules import Aftermath, Wound


def _roll_severity(scene: rk.Scene, attack: DeclaredAttack, blow: Blow, added: int) -> int:
    changes = wound_rules.thresholds(blow, limb_targeted=bool(attack.aim), bleeds=attack.bleeds)
    if own := rk.own_table(scene, "severity"):
        changes = tuple(sorted({*changes, *own.edges()}))
    return scene.total("1d100", "the severity", [each - added for each in changes])


def _describe(
    scene: rk.Scene, attack: DeclaredAttack, severity: int
) -> tuple[str, Callable[[], None] | None]:
    """The injury in words, and a callback for the effects of a custom severity row, if any."""
    own = rk.own_table(scene, "severity")
    if own is None or not own.describes(severity):
        return f"{rule.band(severity)}.", None
    drawn = own.draw(severity, look_up=True)
    return rk.drawn_words(drawn), lambda: own.follow(
        drawn, after_attack(scene, attack, critical=True)
    )


def _tell_severity(
    scene: rk.Scene, found: rule.Impact, severity: int, injury: str, *, pictured: bool
) -> None:
    rolled = (found.face or 0) + sum(found.added.values())
    parts = ", ".join(f"{amount:+} for {reason}" for reason, amount in found.added.items())
    how = f" (a d100 of {found.face}, {parts})" if found.added else ""
    how = how if severity == rolled else f" (overruled from {rolled})"
    scene.report(severity=severity, band=rule.band(severity), modifiers=found.added)
    scene.say(f"Severity {severity}{how}" + (f": {injury}" if injury else "."))
    if injury and pictured:
        scene.draw(lambda: rk.scale(scene.state, None, "Severity", 100, rule.band, [severity]))
        scene.headline(f"Severity {severity}: {rule.band(severity)}", aside=True)


def land_hit(
    scene: rk.Scene,
    attack: DeclaredAttack,
    hits: int,
    *,
    critical: bool = False,
    conditions: int = 1,
    top_faces: int = 0,
) -> None:
    blow, further = blow_of(scene, attack), None
    added = sum(rule.modifiers(blow, conditions, top_faces).values()) if critical else 0
    found = rule.impact(
        blow, hits + attack.bonus, scene.rules_of(WoundRules),
        lambda: _roll_severity(scene, attack, blow, added),
        critical=critical, conditions=conditions, top_faces=top_faces,
        ruled=lambda rolled: scene.ruled("severity", rolled),
    )  # fmt: skip
    if (severity := found.severity) is not None:
        # The bands describe injuries, and a fun spell's results go by the number alone.
        injury, further = ("", None) if blow.fun else _describe(scene, attack, severity)
        if not scene.mode.simulated:
            _tell_severity(scene, found, severity, injury, pictured=not further)
    temporary, target = rule.is_temporary(blow, severity), scene.state.maybe(Body, attack.target)
    amount = deal(scene, attack, blow, hits, found.times, temporary=temporary)
    if severity is None:
        return
    after = wound_rules.aftermath(
        blow, severity, hits, limb_targeted=bool(attack.aim), bleeds=attack.bleeds,
        over_half=target is not None and 2 * amount > target.max_health,
    )  # fmt: skip
    if target:
        _inflict(scene, attack, target, after, severity)
    else:
        _tell_wounds(scene, after.wounds)
        if amount and not blow.fun and wound_rules.can_sever(severity, attack.damage_type):
            scene.say(f"It severs something if the target's full HP is under {2 * amount}.")
    if further:
        further()


def _tell_wounds(scene: rk.Scene, found: tuple[Wound, ...]) -> None:
    """Narrate the wounds of a bare-dice target, who has no sheet to put them on."""
    told = []
    for wound in found:
        cost = f"-d{wound.sides}" if wound.sides else wound.bleed and f"{wound.bleed} HP a round"
        told.append(f"{wound.name} ({cost})" if cost else wound.name)
    if told:
        scene.say(f"The wound: {rk.listed(told)}.")


def _inflict(
    scene: rk.Scene, attack: DeclaredAttack, target: Body, after: Aftermath, severity: int
) -> None:
    if after.accidental_damage:
        rk.hurt(scene, target, after.accidental_damage, how=" that is no joke")
    for wound in wound_rules.of_a_vehicle(after.wounds) if target.is_vehicle else after.wounds:
        severed = f"severed {limb_words(attack.aim) or 'part'}" if wound.kind == "severed" else ""
        rk.add_effect(
            scene,
            target,
            wound.kind,
            severed or wound.name,
            cause_of(scene, attack, "critical hit"),
            until=wound.until,
            amount=wound.sides or None,
            scope=wound.scope,
            limb=attack.aim,
            bleed=wound.bleed,
        )
    if after.fate and not rk.is_dead(scene.state, target):
        text = f"The wound is {rule.band(severity)}: does {target.name} live?"
        choices = {"lives": "Lives", "dies": "Dies"}
        if target.is_vehicle:
            text = f"The damage is {rule.band(severity)}: does {target.name} hold together?"
            choices = {"lives": "Holds", "dies": "Is destroyed"}
        rk.ask(scene, "lethal", text, target, choices=choices, default=after.fate)


@rk.on_answer("lethal")
def _lethal(scene: rk.Scene, question: rk.Question, reply: rk.Reply) -> None:
    who = scene.state.get(Body, question.about)
    if reply.words == "dies":
        rk.die(scene, who, "a lethal wound")


class OverruleSeverity(rk.Overrule):
    verb = "overrule"
    examples = (*rk.Overrule.examples, "overrule --severity 20 --entry 12")

    severity: int | None = rk.number(
        "The severity, or a critical miss's d100.", -100, 1000, default=None
    )


def after_attack(
    scene: rk.Scene, attack: DeclaredAttack, *, critical: bool, count: int = 1
) -> rk.RowContext:
    """The context for a table row. A critical's row affects the target, a fumble's the roller."""
    roller, target = (scene.state.maybe(Body, each) for each in (attack.attacker, attack.target))
    cause = cause_of(scene, attack, "critical hit" if critical else "critical miss")
    # A critical's row may cause another critical, so it counts toward the chain limit.
    attack = rk.changed(attack, chain=attack.chain + critical)
    return rk.RowContext(roller, target, target if critical else roller, cause, attack, count)
