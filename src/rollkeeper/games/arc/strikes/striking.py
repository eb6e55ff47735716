"""An ARC attack, from its dice to everything that follows."""

from fractions import Fraction
from functools import lru_cache

from rollkeeper import plugin as rk
from rollkeeper.dice.rolls import Roll
from rollkeeper.errors import IllegalError
from rollkeeper.games.arc.fighters.condition import (
    action_sides,
    attack_sides,
    dice_count,
    dice_warning,
    dodge_sides,
)
from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.games.arc.records import Armament, Fighter
from rollkeeper.games.arc.strikes import damage_dice, pictures
from rollkeeper.games.arc.strikes import rules as rule
from rollkeeper.games.arc.strikes.odds import StrikeRule, strike_odds
from rollkeeper.games.arc.strikes.rules import Attack, Dodge, Strike
from rollkeeper.games.blows.condition import action_penalties
from rollkeeper.games.blows.declaring import take_opening, with_opening
from rollkeeper.games.blows.landing import blow_of
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.blows.rules import limb_words
from rollkeeper.games.criticals.combat_rules import CombatRules
from rollkeeper.games.criticals.fumble import Fumble
from rollkeeper.games.criticals.fumble_tables import roll_fumble
from rollkeeper.games.criticals.hits import land_hit

Pool = tuple[int, int]
_CONDITIONS = {
    "critical": {1: "the dodge was a 1", 2: "a top face", 3: "high hits with every die high"},
    "fumble": {1: "a perfect dodge", 2: "a die shows 1", 3: "no hits with every die low"},
}
_OUTCOMES = {
    "critical": "A critical hit",
    "fumble": "A critical miss",
    "hit": "A hit",
    "miss": "A miss",
}


def pool_of(scene: rk.Scene, attack: DeclaredAttack) -> Pool:
    who = scene.state.get(Fighter, attack.attacker)
    item = scene.state.maybe(Armament, attack.item)
    sides = attack_sides(scene.state, who, item, ranged=attack.ranged, limb=attack.using)
    return dice_count(who, item), sides


def _damage_dice(scene: rk.Scene, attack: DeclaredAttack) -> str:
    item = scene.state.maybe(Armament, attack.item)
    return scene.damage_dice(item.damage) if item else ""


def _roll_damage(scene: rk.Scene, attack: DeclaredAttack, to: str = "") -> int | None:
    """Roll the weapon's damage dice. None is a misfire."""
    roll = scene.roll(_damage_dice(scene, attack), damage_dice.PURPOSE + to)
    dealt = damage_dice.dealt(roll)
    if scene.is_ruled("total"):
        dealt = max(0, scene.ruled_total(_damage_dice(scene, attack), roll.total))
        scene.say(f"The damage is {dealt} (overruled from {roll.total}).")
    elif dealt is None:
        scene.say(f"The damage is {roll.detail}: a misfire, which does nothing.")
    else:
        scene.tell_damage(roll)
        scene.headline()
    return dealt


def attack_of(
    scene: rk.Scene, attack: DeclaredAttack, pool: Pool | None, target_sides: int | None
) -> Attack:
    """The input for `rules.strike`. Bare dice need `pool` and `target_sides`."""
    count, sides = pool or pool_of(scene, attack)
    if sides < rule.FEWEST_SIDES:
        who = scene.state.get(Fighter, attack.attacker)
        raise IllegalError(
            f"Wounds leave {who.name} too few sides to attack: heal them, or end an effect."
        )
    item = scene.state.maybe(Armament, attack.item)
    return Attack(
        count,
        sides,
        target_sides or dodge_sides(scene.state, scene.state.get(Fighter, attack.target)),
        bonus=attack.bonus,
        forces_dodge=bool(item and item.forces_dodge),
        no_dodge=attack.no_dodge,
        damage=_damage_dice(scene, attack),
        **vars(blow_of(scene, attack)),
    )


# A live table asks for the same few attacks' odds after every wound.
remembered_odds = lru_cache(maxsize=256)(strike_odds)


def _odds(scene: rk.Scene, title: str, plan: Attack, *, opened: bool) -> rk.Answer:
    odds = remembered_odds(plan, scene.rules_of(ArcRules), seconds=scene.seconds)
    answer = rk.of_outcomes(title, odds.outcomes)
    if scene.mode.outcomes_only:
        return answer
    warning = dice_warning(scene.state, plan.sides)
    opening = ", with the target wide open" if opened else ""
    own = "severity" in scene.state.play.uses and bool(odds.bands)
    lines = (
        warning,
        *answer.lines,
        f"Mean damage {rk.decimal(odds.damage.mean)}{opening}.",
        *rk.caveat(odds.damage),
        ("That leaves out any effects of a severity row." if own else ""),
    )
    result = {
        **answer.result,
        "severity_odds": rk.fractions(odds.bands),
        "damage_odds": rk.fractions(odds.damage.chances),
        "mean_damage": rk.fraction(Fraction(odds.damage.mean)),
    }
    bands = (rk.Bars("Critical hits by severity", odds.bands),) if odds.bands else ()
    blocks = (*answer.blocks, *bands, rk.bars("Damage", odds.damage))
    return rk.Answer(tuple(filter(None, lines)), result, blocks)


def faces_words(faces: tuple[int, ...], hits: int) -> str:
    scored = rk.counted(hits, "hit") if hits else "no hits"
    return f"{rk.listed([str(face) for face in faces])}, for {scored}"


def tell_verdict(scene: rk.Scene, outcome: str, conditions: tuple[int, ...]) -> None:
    reasons = rk.listed([f"{_CONDITIONS[outcome][n]} (condition {n})" for n in conditions])
    words = _OUTCOMES.get(outcome, "Dodged")
    line = f"{words}: {reasons}." if reasons else f"{words}."
    scene.say(line, "roll", verdict=words.removeprefix("A "))


def _tell_dodge(
    scene: rk.Scene, who: Fighter | None, sides: int, dodge: Dodge, against: int
) -> bool:
    """Narrate a dodge. False if its die had to be hidden from players."""
    how = "which is enough" if dodge.dodged else "which is not enough"
    rolled = (
        f"{dodge.face} against {against}, {how}{' by the 5% rule' if dodge.five_percent else ''}"
    )
    name = who.name if who else "The target"
    line = f"{name} dodges with a d{sides}: {rolled}."
    # Record the die without its public penalties, since players' odds subtract those themselves.
    known = (
        (e.amount or 0 for e in action_penalties(scene.state, who) if not e.secret) if who else ()
    )
    if who is None or scene.use_numbers(who, dodge=sides + sum(known)):
        scene.say(line)
        scene.draw(lambda: pictures.dodge_picture(scene, who, sides, dodge.face, against))
        scene.headline()
        return True
    public = "" if scene.narration.secret else f"{name} tries a dodge, {how}."
    scene.say_privately(line, who, public=public, kind="roll")
    return False


def _hand_out_dodge(scene: rk.Scene, who: Fighter | None) -> None:
    """Name who rolls the dodge die. A player is not asked for one whose size is a secret."""
    scene.dice.rollers[rule.DODGE] = who.name if who else "The target"
    if who and not (scene.seat.gm or "dodge" in who.shown) and scene.has_secret_numbers(who):
        scene.dice.unasked = rule.DODGE


def _title(scene: rk.Scene, attack: DeclaredAttack, plan: Attack) -> str:
    attacker = scene.state.maybe(Fighter, attack.attacker)
    target = scene.state.maybe(Fighter, attack.target)
    item, dice = scene.state.maybe(Armament, attack.item), f"{plan.count}d{plan.sides}"
    whom = target.name if target else f"a d{plan.target_sides} target"
    whom += f"'s {limb_words(attack.aim)}" if attack.aim else ""
    means = f"{item.name}, {dice}" if item else dice
    title = f"{attacker.name} strikes {whom} with {means}" if attacker else f"{dice} strikes {whom}"
    return f"{title} in sparring" if attack.sparring else title


def _tell_dice(
    scene: rk.Scene, attack: DeclaredAttack, plan: Attack, strike: Strike, title: str
) -> None:
    rules = scene.rules_of(ArcRules)
    scene.say(f"{title}: {faces_words(strike.faces, strike.hits)}.", "attack")
    scene.draw(lambda: pictures.dice_picture(strike.faces, plan.sides, rules))
    if not rules.dodges and (attacker := scene.state.maybe(Fighter, attack.attacker)):
        # With dodges off, only their attacks reveal their die, which the odds of a critical
        # hit on them still need.
        scene.use_numbers(attacker, dodge=plan.sides)


def _tell_outcome(scene: rk.Scene, attack: DeclaredAttack, plan: Attack, strike: Strike) -> None:
    dodge, target = strike.dodge, scene.state.maybe(Fighter, attack.target)
    if dodge and not _tell_dodge(scene, target, plan.target_sides, dodge, max(strike.faces)):
        scene.report_privately(target, dodge=dict(vars(dodge)))
    tell_verdict(scene, strike.outcome, strike.conditions)
    pictures.headline(scene, attack, strike)
    scene.report(
        outcome=strike.outcome,
        hits=strike.hits,
        conditions=list(strike.conditions),
        dodge=dict(vars(dodge)) if dodge else None,
    )


def resolve(
    scene: rk.Scene,
    attack: DeclaredAttack,
    pool: Pool | None = None,
    target_sides: int | None = None,
) -> Strike:
    """Roll an attack and carry it out. A misfire is returned with 0 hits."""
    opened, rules = with_opening(scene, attack), scene.rules_of(ArcRules)
    plan, title = attack_of(scene, opened, pool, target_sides), ""
    if told := not scene.mode.simulated:
        title, target = _title(scene, attack, plan), scene.state.maybe(Fighter, attack.target)
        _hand_out_dodge(scene, target)
        warn(scene, plan.sides)
    strike = scene.judge(
        title,
        StrikeRule(plan, rules),
        rule.possible(rule.OUTCOMES, rules),
        lambda: _odds(scene, title, plan, opened=opened != attack),
    )
    # The roll is told first, because undo and the log name an entry by its first line.
    if told:
        _tell_dice(scene, attack, plan, strike, title)
    if not attack.chain:
        pay(scene, scene.state.maybe(Armament, attack.item))
    attack = take_opening(scene, attack)
    if told:
        _tell_outcome(scene, attack, plan, strike)
    if strike.outcome in ("critical", "hit"):
        base = _roll_damage(scene, attack) if plan.damage else strike.hits
        if base is None:
            return rk.changed(strike, hits=0)
        land_hit(
            scene,
            attack,
            base,
            critical=strike.outcome == "critical",
            conditions=len(strike.conditions),
            top_faces=strike.top_faces,
        )
    elif strike.outcome == "fumble":
        roll_fumble(scene, rk.changed(attack, hits=strike.hits), plan.count)
    return strike


def attempt(scene: rk.Scene, attack: DeclaredAttack) -> Strike | None:
    """Resolve an attack that nobody ordered, and that wounds may have left too few sides for."""
    if (pool := pool_of(scene, attack))[1] >= rule.FEWEST_SIDES:
        return resolve(scene, attack, pool)
    who = scene.state.get(Fighter, attack.attacker)
    scene.say(f"{who.name} has too few sides left for the attack to come to anything.", about=who)
    return None


def warn(scene: rk.Scene, sides: int) -> None:
    if warning := dice_warning(scene.state, sides):
        scene.say(warning)


def check_energy(who: Fighter, item: Armament | None) -> None:
    if item and item.cost > who.ep:
        raise IllegalError(
            f"{item.name} costs {item.cost} EP and {who.name} has {who.ep}: rest, or use "
            "something else."
        )


def pay(scene: rk.Scene, item: Armament | None) -> None:
    if item and item.cost and (who := scene.state.maybe(Fighter, item.owner)):
        rk.shift(scene, who, "ep", -item.cost, f" for {item.name}")


class ArcCombat(CombatRules):
    energy = "ep"

    def dice(self, who: Body) -> int:
        return who.count if isinstance(who, Fighter) else 1

    def attack(self, scene: rk.Scene, attack: DeclaredAttack) -> None:
        attempt(scene, attack)

    def roll_hits(self, scene: rk.Scene, attack: DeclaredAttack) -> int:
        if _damage_dice(scene, attack):
            return _roll_damage(scene, attack, " to its holder") or 0
        count, sides = pool_of(scene, attack)
        sides = max(rule.FEWEST_SIDES, sides)
        roll = scene.roll(f"{count}d{sides} hits", "the attack on themselves")
        scene.say(f"{count}d{sides} again: {faces_words(roll.faces, roll.total)}.")
        return roll.total

    def stray_hits(self, scene: rk.Scene, attack: DeclaredAttack) -> int | None:
        if _damage_dice(scene, attack):
            return _roll_damage(scene, attack, " to the worst target")
        return attack.hits or Fumble(scene, attack).roll_d6s()[0]

    def allows_dodge(self, scene: rk.Scene) -> bool:
        return scene.rules_of(ArcRules).dodges

    def dodge(self, scene: rk.Scene, who: Body) -> str:
        who = scene.state.get(Fighter, who.id)
        sides = dodge_sides(scene.state, who)
        rules = scene.rules_of(ArcRules)
        _hand_out_dodge(scene, who)
        dodge = scene.judge(
            f"{who.name} dodges",
            lambda dice: rule.stray_dodge(dice, sides, rules),
            rule.possible(("dodged", "hit", "critical"), rules),
        )
        if scene.mode.simulated:
            return dodge.outcome
        _tell_dodge(scene, who, sides, dodge.dodge, rule.STRAY_ROLL)
        conditions = (1,) if dodge.outcome == "critical" and dodge.dodge.face == 1 else ()
        tell_verdict(scene, dodge.outcome, conditions)
        scene.report(outcome=dodge.outcome)
        return dodge.outcome

    def strain(self, scene: rk.Scene) -> int:
        return 5 * scene.roll("1d4", "the sides lost").total

    def healing_dice(self, scene: rk.Scene, healer: Fighter) -> str:
        return f"{healer.count}d{action_sides(scene.state, healer)} hits"

    def tell_healing(self, scene: rk.Scene, healer: Fighter, roll: Roll, what: str) -> None:
        warn(scene, sides := action_sides(scene.state, healer))
        shown = faces_words(roll.faces, roll.total)
        scene.say(f"{healer.name} rolls {healer.count}d{sides} for {what}: {shown}.", "roll")
