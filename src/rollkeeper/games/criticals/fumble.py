"""A critical miss in progress, with the helpers that its steps share."""

from collections.abc import Callable, Sequence
from typing import Any

from rollkeeper import plugin as rk
from rollkeeper.games.blows.declaring import cause_of, take_opening
from rollkeeper.games.blows.landing import land
from rollkeeper.games.blows.records import AttackQuestion, Body, DeclaredAttack, Until, Weapon
from rollkeeper.games.criticals.combat_rules import CombatRules, combat_rules
from rollkeeper.games.criticals.fumble_rules import LONGEST_CHAIN
from rollkeeper.games.criticals.hits import land_hit
from rollkeeper.games.criticals.house_rules import WoundRules
from rollkeeper.games.criticals.severity_rules import has_criticals
from rollkeeper.plugin.values import frozen


@frozen
class Fumble:
    scene: rk.Scene
    attack: DeclaredAttack
    cause: str = ""
    """The cause shown on its effects. Default: the attacker's critical miss."""

    @property
    def attacker(self) -> Body:
        return self.scene.state.get(Body, self.attack.attacker)

    @property
    def item(self) -> Weapon | None:
        return self.scene.state.maybe(Weapon, self.attack.item)

    @property
    def rules(self) -> CombatRules:
        return combat_rules(self.scene)

    @property
    def dice(self) -> int:
        return self.rules.dice(self.attacker)

    def has(self, *properties: str) -> bool:
        return any(getattr(self.item, name, False) for name in properties)

    def others(self) -> list[Body]:
        return [
            who
            for who in rk.standing_in_view(self.scene.state)
            if isinstance(who, Body) and who.id != self.attacker.id
        ]

    def companions(self) -> list[Body]:
        return rk.companions(self.scene.state, self.attacker)

    def ask(self, kind: str, text: str, about: Body | None = None, **details: Any) -> None:
        rk.ask(self.scene, kind, text, about or self.attacker, attack=self.attack, **details)

    def add_effect(
        self,
        kind: str,
        name: str,
        until: Until = "ended",
        on: rk.Combatant | None = None,
        **details: Any,
    ) -> None:
        cause = self.cause or cause_of(self.scene, self.attack, "critical miss")
        rk.add_effect(self.scene, on or self.attacker, kind, name, cause, until=until, **details)

    def disable_weapon(self, kind: str) -> None:
        if self.item is None:
            self.scene.say(f"{self.attacker.name} holds no weapon to be {kind}.")
            return
        item, ruined = rk.single_out(self.scene, self.item), kind in ("broken", "lost")
        if not (ruined and self.rules.wear_out(self.scene, item)):
            until: Until = "recovered" if kind == "dropped" else "ended"
            # A gunner's weapon is the vehicle's, and stops for the whole crew.
            owner = self.scene.state.maybe(rk.Combatant, item.owner)
            self.add_effect(kind, f"{kind} {item.name}", until, owner, item=item.id)

    def aimed_at(self, target: Body, **changes: Any) -> DeclaredAttack:
        """The same attack on a new target, without what applied only to the first one."""
        fresh = rk.changed(self.attack, aim="", no_dodge=False, ignores_armor=False, doubled=False)
        return rk.changed(fresh, target=self.scene.involve(target).id, **changes)

    def accident(self, target: Body, **changes: Any) -> DeclaredAttack:
        """An attack for a row's damage: real even in sparring, and with no weapon bonus."""
        attack = self.aimed_at(target, **{"bonus": 0, "sparring": False} | changes)
        return attack if target.id == attack.attacker else take_opening(self.scene, attack)

    def roll_d6s(self) -> tuple[int, bool]:
        """Roll (dice)d6. Returns the total, and whether a 6 makes it a critical hit."""
        roll = self.scene.roll(f"{self.dice}d6", "the damage")
        self.scene.tell_damage(roll)
        return roll.total, 6 in roll.faces and has_criticals(self.scene.rules_of(WoundRules))

    def deal_d6s(self, target: Body) -> None:
        total, six = self.roll_d6s()
        if six:
            self.scene.say("A 6 makes it a critical hit.")
        land_hit(self.scene, self.accident(target), total, critical=six)

    def hit_self_with_weapon(self) -> None:
        hits = self.rules.roll_hits(self.scene, self.attack)
        bonus = self.attack.bonus if hits else 0
        land(self.scene, self.accident(self.attacker, bonus=bonus), hits)

    def attack_again(self, candidates: Sequence[Body], **changes: Any) -> None:
        if not candidates:
            self.scene.say("There is no one else to hit.")
        elif self.attack.chain >= LONGEST_CHAIN:
            self.leave_to_referee(
                f"That is {LONGEST_CHAIN} stray attacks in a row: how does it end?"
            )
        else:
            target = self.scene.at_random(candidates)
            attack = self.aimed_at(target, chain=self.attack.chain + 1, **changes)
            self.rules.attack(self.scene, attack)

    def leave_to_referee(self, text: str) -> None:
        self.ask("describe", text, default="nothing more")


def resumes(kind: str) -> Callable[[Callable[[Fumble, Body, rk.Reply], None]], rk.AnswerHandler]:
    """Like `rk.on_answer`, but the handler gets the paused Fumble and whom it asked about."""

    def declare(function: Callable[[Fumble, Body, rk.Reply], None]) -> rk.AnswerHandler:
        def resume(scene: rk.Scene, question: AttackQuestion, reply: rk.Reply) -> None:
            if question.attack:
                about = scene.state.get(Body, question.about)
                function(Fumble(scene, question.attack), about, reply)

        return rk.AnswerHandler(kind, resume)

    return declare


@rk.on_answer("describe")
def _described(scene: rk.Scene, question: AttackQuestion, reply: rk.Reply) -> None:
    """Nothing to do: the answer is only a description, which the log already holds."""
