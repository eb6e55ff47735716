"""An attack that has landed: severity, damage and wounds."""

from collections.abc import Callable

from rollkeeper.campaign.condition import is_dead
from rollkeeper.campaign.names import listed
from rollkeeper.campaign.records import Question
from rollkeeper.commands.overruling import Overrule
from rollkeeper.engine import harm
from rollkeeper.engine.fields import number
from rollkeeper.engine.questions import Reply, ask, on_answer
from rollkeeper.engine.scene import Scene
from rollkeeper.games.wounds.actions.declaring import cause_of
from rollkeeper.games.wounds.records import Body, DeclaredAttack, Weapon
from rollkeeper.games.wounds.rules import severity as rule
from rollkeeper.games.wounds.rules import wounds
from rollkeeper.games.wounds.rules.house import WoundRules
from rollkeeper.games.wounds.rules.severity import Blow
from rollkeeper.games.wounds.rules.wounds import Aftermath, Wound, limb_words

_TIMES = {2: "doubled", 3: "tripled"}


def blow_of(scene: Scene, attack: DeclaredAttack) -> Blow:
    target, item = scene.state.maybe(Body, attack.target), scene.state.maybe(Weapon, attack.item)
    vehicle = item.vehicle if item else None
    armor = target.armor_against(scene.state, attack) if target else 0
    return Blow(
        damage_type=attack.damage_type,
        armor=0 if attack.ignores_armor else armor,
        sparring=attack.sparring,
        fun=item is not None and item.spell == "fun",
        oversize=0 if vehicle is None else vehicle - (target.size if target else 0),
        doubled=attack.doubled,
    )


def _roll_severity(scene: Scene, attack: DeclaredAttack, blow: Blow, added: int) -> int:
    changes = wounds.thresholds(blow, limb_targeted=bool(attack.aim), bleeds=attack.bleeds)
    return scene.total("1d100", "the severity", [each - added for each in changes])


def _describe(
    scene: Scene, attack: DeclaredAttack, severity: int
) -> tuple[str, Callable[[], None] | None]:
    """The injury in words, and what a group's own row for it goes on to do."""
    # A row's effects land blows themselves, so that module imports this one.
    from rollkeeper.games.wounds.actions.own_tables import after_attack, own_table, words_of

    own = own_table(scene, "severity")
    if own is None or not own.describes(severity):
        return f"{rule.band(severity)}.", None
    drawn = own.draw(severity, look_up=True)
    return words_of(drawn), lambda: own.follow(drawn, after_attack(scene, attack, critical=True))


def _tell_severity(scene: Scene, found: rule.Impact, severity: int) -> str:
    rolled = (found.face or 0) + sum(found.added.values())
    parts = ", ".join(f"{amount:+} for {reason}" for reason, amount in found.added.items())
    how = f" (a d100 of {found.face}, {parts})" if found.added else ""
    how = how if severity == rolled else f" (overruled from {rolled})"
    scene.report(severity=severity, band=rule.band(severity), modifiers=found.added)
    return f"Severity {severity}{how}"


def _arithmetic(blow: Blow, target: Body | None, base: int, bonus: int, times: int) -> str:
    steps = [
        f"{bonus:+}" if bonus else "",
        _TIMES.get(times, ""),
        "doubled for the opening" if blow.doubled else "",
        f"less {blow.armor} for {target.armor_word}" if target and blow.armor else "",
    ]
    return f" ({base}, {', '.join(filter(None, steps))})" if any(steps) else ""


def land(
    scene: Scene,
    attack: DeclaredAttack,
    hits: int,
    *,
    critical: bool = False,
    conditions: int = 1,
    top_faces: int = 0,
) -> None:
    blow, further = blow_of(scene, attack), None
    added = sum(rule.modifiers(blow, conditions, top_faces).values())
    found = rule.impact(
        blow, hits + attack.bonus, scene.rules_of(WoundRules),
        lambda: _roll_severity(scene, attack, blow, added),
        critical=critical, conditions=conditions, top_faces=top_faces,
        ruled=lambda rolled: scene.ruled("severity", rolled),
    )  # fmt: skip
    if (severity := found.severity) is not None:
        rolled = _tell_severity(scene, found, severity)
        # The bands describe injuries, and a fun spell's results go by the number alone.
        injury, further = ("", None) if blow.fun else _describe(scene, attack, severity)
        scene.say(f"{rolled}: {injury}" if injury else f"{rolled}.")
    amount = scene.ruled("damage", found.damage)
    target = scene.state.maybe(Body, attack.target)
    how = _arithmetic(blow, target, hits, attack.bonus, found.times)
    how = how if amount == found.damage else " (overruled)"
    scene.report(severity=severity, damage=amount)
    temporary = rule.is_temporary(blow, severity)
    if target:
        kind = "nonlethal" if attack.nonlethal else ""
        unseen = scene.narration.secrecy != "open" and scene.has_secret_numbers(target)
        harm.hurt(scene, target, amount, temporary=temporary, kind=kind, how=how, secretly=unseen)
    else:
        scene.say(f"That is {amount} {'temporary ' if temporary else ''}damage{how}.", "damage")
    if severity is None:
        return
    after = wounds.aftermath(
        blow, severity, hits, limb_targeted=bool(attack.aim), bleeds=attack.bleeds,
        over_half=target is not None and 2 * amount > target.max_health,
    )  # fmt: skip
    if target:
        _inflict(scene, attack, target, after, severity)
    else:
        _tell_wounds(scene, after.wounds)
        if amount and not blow.fun and wounds.can_sever(severity, attack.damage_type):
            scene.say(f"It severs something if the target's full HP is under {2 * amount}.")
    if further:
        further()


def _tell_wounds(scene: Scene, found: tuple[Wound, ...]) -> None:
    """For a target who is only dice."""
    told = []
    for wound in found:
        cost = f"-d{wound.sides}" if wound.sides else wound.bleed and f"{wound.bleed} HP a round"
        told.append(f"{wound.name} ({cost})" if cost else wound.name)
    if told:
        scene.say(f"The wound: {listed(told)}.")


def _inflict(
    scene: Scene, attack: DeclaredAttack, target: Body, after: Aftermath, severity: int
) -> None:
    if after.accidental_damage:
        harm.hurt(scene, target, after.accidental_damage, how=" that is no joke")
    for wound in wounds.of_a_vehicle(after.wounds) if target.is_vehicle else after.wounds:
        severed = f"severed {limb_words(attack.aim) or 'part'}" if wound.kind == "severed" else ""
        harm.add_effect(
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
    if after.fate and not is_dead(scene.state, target):
        text = f"The wound is {rule.band(severity)}: does {target.name} live?"
        choices = {"lives": "Lives", "dies": "Dies"}
        if target.is_vehicle:
            text = f"The damage is {rule.band(severity)}: does {target.name} hold together?"
            choices = {"lives": "Holds", "dies": "Is destroyed"}
        ask(scene, "lethal", text, target, choices=choices, default=after.fate)


@on_answer("lethal")
def _lethal(scene: Scene, question: Question, reply: Reply) -> None:
    who = scene.state.get(Body, question.about)
    if reply.words == "dies":
        harm.die(scene, who, "a lethal wound")


class OverruleSeverity(Overrule):
    verb = "overrule"
    examples = (*Overrule.examples, "overrule --severity 20 --entry 12")

    severity: int | None = number(
        "The severity, or a critical miss's d100.", -100, 1000, default=None
    )
