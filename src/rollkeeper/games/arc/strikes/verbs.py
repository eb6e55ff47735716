"""Striking and casting."""

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.arc.fighters.adding import read_pool
from rollkeeper.games.arc.fighters.condition import action_sides, dice_count
from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.games.arc.records import Armament, Fighter, Spar
from rollkeeper.games.arc.spars.verbs import score, spar_between
from rollkeeper.games.arc.strikes import spell_rules
from rollkeeper.games.arc.strikes.odds import cast_odds
from rollkeeper.games.arc.strikes.rules import Strike, possible
from rollkeeper.games.arc.strikes.striking import (
    attempt,
    check_energy,
    faces_words,
    pay,
    resolve,
    warn,
)
from rollkeeper.games.blows.condition import usual_weapon
from rollkeeper.games.blows.declaring import choose_weapon, declare, simulate_turn
from rollkeeper.games.blows.landing import DAMAGE_KEYS
from rollkeeper.games.blows.records import DeclaredAttack
from rollkeeper.games.blows.rules import DAMAGE_TYPES, LIMBS


def _fighter(scene: rk.Scene, word: str) -> Fighter | None:
    return None if rk.is_bare(word) else scene.find(word, Fighter)


def _health_left(scene: rk.Scene, who: Fighter | None) -> int:
    return scene.state.now(who).health - scene.state.now(who).temporary if who else 0


def _scored(strike: Strike) -> int:
    return strike.hits if strike.outcome in ("critical", "hit") else 0


def take_turn(scene: rk.Scene, who: Fighter, foe: Fighter) -> None:
    """A forecast leaves out spars, and the referee's own blows keep to them."""
    spar = None if scene.mode.simulated else spar_between(scene, who, foe)

    def blow(scene: rk.Scene, attack: DeclaredAttack) -> None:
        if (strike := attempt(scene, attack)) and spar:
            score(scene, spar, who, _scored(strike))

    orders = {"sparring": True, "fights_on": not spar.bout.over} if spar else {}
    simulate_turn(scene, who, foe, blow, lambda item: item.cost <= who.ep, **orders)
    # A blow that cannot be struck is lost, or the spar would wait for it for ever.
    if spar and not spar.bout.over and scene.state.maybe(Spar, spar.id) == spar:
        score(scene, spar, who, 0)


class MakeStrike(rk.SecretRoll):
    """Judge an attack, and carry out all that follows.

    Faces go in this order: the attack dice, the dodge, the d100 of a critical hit or miss, and
    then whatever its row rolls.
    """

    verb, who, standalone = "strike", "owner", True
    examples = (
        "strike Brann Ogre",
        "strike Brann Ogre --type cutting --faces 60,45,12,45",
        "strike 2d60 2d20 --odds",
    )
    reports = {
        **DAMAGE_KEYS,
        "outcome": (str, "`critical`, `hit`, `dodged`, `miss` or `fumble`."),
        "hits": (int, "What the dice scored."),
        "conditions": (list[int], "Those that made it a critical hit or miss."),
        "severity": (int | None, "Of a critical hit, or the d100 of a critical miss."),
    }

    attacker: str = rk.named("Who attacks, or their dice.", Fighter, bare=True, positional=True)
    target: str = rk.named("Who is attacked, or their dice.", Fighter, bare=True, positional=True)
    with_: str | None = rk.named(
        "The weapon or spell, or unarmed. Default: their first weapon that suits the range.",
        "item",
        default=None,
        fold=False,
    )
    type: str | None = rk.choice(
        "The damage type, if not the weapon's.", DAMAGE_TYPES, default=None, fold=False
    )
    ranged: bool = rk.flag("The attack is made at a distance.")
    sparring: bool = rk.flag("It is not meant to harm. In a spar every blow is.")
    aim: str | None = rk.choice("The limb that is targeted.", LIMBS, default=None, fold=False)
    using: str | None = rk.choice("The attacker's limb, if not the usual.", LIMBS, default=None)
    bonus: int = rk.number("Added to the damage.", -1000, 1000, default=0, gm=True)
    no_dodge: bool = rk.flag("The target may not dodge.", gm=True)
    bleeds: bool = rk.flag("A laser's wound bleeds this once.", gm=True)

    def run(self, scene: rk.Scene) -> None:
        attacker, target = _fighter(scene, self.attacker), _fighter(scene, self.target)
        item = self._weapon(scene, attacker)
        scene.limit_audience(self.secrecy, *filter(None, [attacker]))
        spar = spar_between(scene, attacker, target)
        if spar and self.secret and not (spar.bout.over or scene.narration.secret):
            raise IllegalError(
                "Everyone sees a spar's score: leave out " + rk.option("secret") + "."
            )
        attack = declare(
            scene, attacker, target, item,
            fights_on=bool(spar and not spar.bout.over),
            sparring=self.sparring or bool(spar),
            damage_type=self.type, ranged=self.ranged, aim=self.aim,
            using=self.using, bonus=self.bonus, no_dodge=self.no_dodge, bleeds=self.bleeds,
        )  # fmt: skip
        if attacker:
            check_energy(attacker, item)
        before = _health_left(scene, target)
        with rk.spending_turn(scene, attacker):
            strike = resolve(
                scene,
                attack,
                None if attacker else read_pool(self.attacker),
                None if target else read_pool(self.target)[1],
            )
        if spar and attacker:
            score(scene, spar, attacker, _scored(strike))
        scene.report(severity=None, damage=0)
        if strike.outcome == "fumble":
            # Report only what the target lost, since a critical miss may hurt others too.
            scene.narration.result["damage"] = before - _health_left(scene, target)

    def _weapon(self, scene: rk.Scene, attacker: Fighter | None) -> Armament | None:
        if attacker is None:
            if self.with_:
                raise IllegalError(
                    "Bare dice own no weapon: use " + rk.option("type") + ", or name a fighter."
                )
            return None
        usual = usual_weapon(scene.state, attacker, ranged=self.ranged)
        item = choose_weapon(scene, attacker, self.with_, [usual] if usual else [])
        if item and not item.attacks:
            raise IllegalError(
                f"{item.name} is no attack: use " + rk.command("cast") + ".", field="with"
            )
        return scene.state.get(Armament, item.id) if item else None


class CastSpell(rk.SecretRoll):
    """Cast a spell. A combat or fun spell needs a target, and is judged as a strike."""

    verb, who, standalone = "cast", "owner", True
    journal = "event"
    examples = ("cast Brann ward", "cast Brann firebolt Ogre", "cast 2d60 --odds")
    reports = {"outcome": (str, "As for a strike."), "hits": (int, "What the dice scored.")}

    caster: str = rk.named("Who casts, or their dice.", Fighter, bare=True, positional=True)
    spell: str | None = rk.named(
        "The spell; left out, one that is no attack and costs nothing.",
        "item",
        positional=True,
        default=None,
    )
    target: str | None = rk.named(
        "Whom it is cast at.", Fighter, bare=True, positional=True, default=None
    )
    using: str | None = rk.choice("An attack spell's limb, if not the usual.", LIMBS, default=None)

    def run(self, scene: rk.Scene) -> None:
        caster = _fighter(scene, self.caster)
        if caster is None and self.spell:
            raise IllegalError(
                "Bare dice know no spell: give only the dice, or use "
                + rk.command("strike")
                + " with "
                + rk.option("ranged")
                + ".",
                field="spell",
            )
        item = scene.find_item(caster, self.spell, Armament) if caster and self.spell else None
        if item and not item.spell:
            raise IllegalError(
                f"{item.name} is no spell: use " + rk.command("strike") + ".", field="spell"
            )
        scene.limit_audience(self.secrecy, *filter(None, [caster]))
        if caster and item and item.attacks:
            if self.target is None:
                raise IllegalError(
                    f"{item.name} is an attack: name its target" + rk.if_typed(" after it") + ".",
                    field="target",
                )
            orders = {"target": self.target, "with": item.name, "using": self.using}
            MakeStrike({"attacker": caster.name, **orders}).run(scene)
            return
        target = _fighter(scene, self.target) if self.target else None
        with rk.spending_turn(scene, caster, attacks=False):
            self._work(scene, caster, item, f" on {target.name}" if target else "")

    def _work(
        self, scene: rk.Scene, caster: Fighter | None, item: Armament | None, whom: str
    ) -> None:
        if caster:
            rk.check_standing(scene, caster)
            check_energy(caster, item)
            count, sides = dice_count(caster, item), action_sides(scene.state, caster, item)
        else:
            count, sides = read_pool(self.caster)
        what = f"{item.name if item else 'a spell'}{whom} with {count}d{sides}"
        title = f"{caster.name if caster else 'The caster'} casts {what}"
        warn(scene, sides)
        rules = scene.rules_of(ArcRules)
        casting = scene.judge(
            title,
            lambda dice: spell_rules.cast(dice, count, sides, rules),
            possible(spell_rules.OUTCOMES, rules),
            lambda: rk.of_outcomes(title, cast_odds(count, sides, rules, scene.seconds)),
        )
        scene.say(f"{title}: {faces_words(casting.faces, casting.rolled)}.")
        pay(scene, item)
        dice = f"{count}d{sides} hits"
        doubled = casting.outcome == "critical"
        hits = scene.ruled_total(f"({dice})*2" if doubled else dice, casting.hits)
        scene.report(outcome=casting.outcome, hits=hits, conditions=list(casting.conditions))
        scene.say(
            {
                "critical": f"A critical, worth {rk.counted(hits, 'hit')}: the game master may "
                "add a benefit.",
                "hit": f"It works, with {rk.counted(hits, 'hit')}.",
                "miss": "Nothing happens.",
                "fumble": "A critical miss.",
            }[casting.outcome]
        )
        if caster and casting.outcome == "fumble":
            text = f"How does {caster.name}'s spell go wrong?"
            rk.ask(scene, "describe", text, caster, default="nothing more")
