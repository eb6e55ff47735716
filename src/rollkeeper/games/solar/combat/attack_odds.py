"""An attack's odds: its outcomes, its damage, and the chance that it drops the target."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from math import lcm

from rollkeeper import plugin as rk
from rollkeeper.chance import Distribution
from rollkeeper.errors import LimitError
from rollkeeper.games.blows.declaring import with_opening
from rollkeeper.games.blows.landing import blow_of
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.blows.rules import blow_damage
from rollkeeper.games.criticals import severity_rules
from rollkeeper.games.solar.attributes import d20_rolls, pictures
from rollkeeper.games.solar.attributes.rules import SUCCESSES
from rollkeeper.games.solar.attributes.threats import ThreatRoll
from rollkeeper.games.solar.combat import defending
from rollkeeper.games.solar.combat.aiming import aim, damage_roll, rebound
from rollkeeper.games.solar.combat.records import Volley, blocks_left, evasions_left
from rollkeeper.games.solar.combat.rules import ShotOdds, damage_odds
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.vehicles.crews import is_gritty
from rollkeeper.games.solar.vehicles.records import Vehicle

_SECONDS, _MOST_TOTALS = 0.2, 2000
"""Limits on a damage roll's odds. They are low because every attack tile asks for odds."""


def maximum_damage(scene: rk.Scene, attack: DeclaredAttack) -> int:
    return max(0, scene.odds_of(damage_roll(scene, attack), depth=0).highest)


def dealt(
    scene: rk.Scene, attack: DeclaredAttack, rolled: Distribution, *, extra: int = 0, times: int = 1
) -> Distribution:
    """The damage that a roll deals, after bonuses and armour."""
    blow, weights = blow_of(scene, attack), Counter[int]()
    for total, ways in rolled.weights.items():
        weights[blow_damage(blow, max(0, total) + attack.bonus + extra, times)] += ways
    return Distribution(weights, cut_off=rolled.cut_off)


def _criticals(
    scene: rk.Scene, attack: DeclaredAttack, rolled: Distribution
) -> list[tuple[Fraction, Distribution]]:
    """Each way that a critical can land, with its share."""
    rules = scene.rules_of(SolarRules)
    if attack.ramming:
        return [(Fraction(1), dealt(scene, attack, rolled))]
    if not is_gritty(scene.state, attack.target):
        return [(Fraction(1), dealt(scene, attack, rolled, extra=maximum_damage(scene, attack)))]
    blow = blow_of(scene, attack)
    impact = partial(
        severity_rules.impact, blow, 0, rules, critical=True, conditions=1, top_faces=0
    )
    times = Counter(impact(partial(int, face)).times for face in range(1, 101))
    return [(Fraction(n, 100), dealt(scene, attack, rolled, times=t)) for t, n in times.items()]


def _shot(scene: rk.Scene, volley: Volley, fired: int, fumbles: int) -> Volley:
    """The next shot, assuming that every question gets its default answer."""
    evaded = fired < evasions_left(scene.state, scene.state.get(Body, volley.attack.target))
    attack = volley.attack if fired else with_opening(scene, volley.attack)
    return replace(volley, attack=attack, negative=volley.negative + evaded + fumbles)


def _outcomes(scene: rk.Scene, shot: Volley) -> tuple[str, dict[str, Fraction]]:
    roll = aim(scene, shot)
    if isinstance(roll, ThreatRoll):
        return roll.title, roll.odds()
    return d20_rolls.title_of(scene, roll), d20_rolls.odds_of(scene, roll.attempt)


def attack_picture(scene: rk.Scene, volley: Volley) -> rk.Picture:
    roll = aim(scene, _shot(scene, volley, 0, 0))
    if isinstance(roll, ThreatRoll):
        return roll.picture(scene)
    return pictures.test_picture(scene, roll.who, roll.attempt)


def _damage(scene: rk.Scene, volley: Volley, first: dict[str, Fraction]) -> Distribution:
    hasty = replace(scene, seconds=min(scene.seconds, _SECONDS))
    rolled = hasty.odds_of(damage_roll(scene, volley.attack))
    if len(rolled.weights) > _MOST_TOTALS:
        raise LimitError("That damage roll has too many totals.")

    @cache
    def odds(fired: int, fumbles: int) -> ShotOdds:
        shot = _shot(scene, volley, fired, fumbles)
        found = _outcomes(scene, shot)[1] if fired else first
        ways = [(found["success"], dealt(scene, shot.attack, rolled))]
        ways += [(found["critical"] * p, d) for p, d in _criticals(scene, shot.attack, rolled)]
        landed: dict[int, Fraction] = defaultdict(Fraction)
        for chance, amounts in ways:
            for amount, share in amounts.chances.items():
                landed[amount] += chance * share
        gritty = is_gritty(scene.state, volley.attack.vehicle)
        return ShotOdds(landed, Fraction(0) if gritty else found["fumble"])

    target, block = scene.state.get(Body, volley.attack.target), Fraction(0)
    if blocks := blocks_left(scene.state, target):
        block = d20_rolls.success_chance(scene, defending.block_test(scene, volley.attack))
    totals = damage_odds(odds, volley.shots, target.health - target.temporary, blocks, block)
    every = lcm(*(chance.denominator for chance in totals.values()))
    return Distribution({n: int(p * every) for n, p in totals.items()}, cut_off=rolled.cut_off)


def _caveats(scene: rk.Scene, volley: Volley, damage: Distribution) -> list[str]:
    target = scene.state.get(Body, volley.attack.target)
    state, attack, uses = scene.state, volley.attack, scene.state.play.uses
    gritty = is_gritty(state, attack.target)
    caveats = {
        "A critical counts as the maximum plus a roll.": not (gritty or attack.ramming),
        f"{target.name} blocks if they can.": blocks_left(state, target),
        f"{target.name} uses Evasion if they can.": evasions_left(state, target),
        "That leaves out bleeding, and whatever a fumble brings.": gritty
        or is_gritty(state, attack.vehicle),
        "That leaves out the effects of your own tables.": uses.keys()
        & {"solar-critical", "solar-fumble", "solar-vehicle-critical", "severity"},
        "Not exact: explosions were cut off.": not damage.exact,
    }
    if attack.ramming and (rammer := state.maybe(Vehicle, attack.vehicle)):
        own = dealt(scene, rebound(attack, rammer.id), scene.odds_of(damage_roll(scene, attack)))
        caveats[f"On a hit {rammer.name} takes {own.highest} too."] = True
    return [line for line, holds in caveats.items() if holds]


def attack_odds(scene: rk.Scene, volley: Volley) -> rk.Answer:
    title, found = _outcomes(scene, _shot(scene, volley, 0, 0))
    answer = d20_rolls.told_odds(title, found)
    target = scene.state.get(Body, volley.attack.target)
    # Damage odds would reveal another player's armour and shield.
    if scene.mode.outcomes_only or not (
        target.role == "foe" or rk.is_masked(target) or rk.controls(scene.seat, target)
    ):
        return answer
    try:
        damage = _damage(scene, volley, found)
    except LimitError:
        return replace(answer, lines=(*answer.lines, "The odds of its damage are too much work."))
    over = f" over {volley.shots} attacks" if volley.shots > 1 else ""
    mean = f"Mean damage {rk.rounded(damage.mean)}{over}"
    result = {
        "damage_odds": rk.fractions(damage.chances),
        "mean_damage": rk.fraction(damage.mean),
    }
    if rk.is_down(scene.state, target):
        mean, result["drop_odds"] = f"{mean}, and {target.name} is down already", "0"
    elif not rk.is_masked(target):
        drop = damage.at_least(target.health - target.temporary)
        mean += f", and the chance to drop {target.name} is {rk.percent(drop)}"
        result["drop_odds"] = rk.fraction(drop)
    return rk.Answer(
        (*answer.lines, f"{mean}.", " ".join(_caveats(scene, volley, damage))),
        answer.result | result,
        (*answer.blocks, rk.bars("Damage", damage)),
    )


def area_odds(scene: rk.Scene, volleys: Sequence[Volley]) -> rk.Answer:
    """The odds of Autofire, for each target separately."""
    names = [scene.state.get(Body, volley.attack.target).name for volley in volleys]
    results = [
        {"name": name, **attack_odds(scene, volley).result}
        for name, volley in zip(names, volleys, strict=True)
    ]
    rows = tuple(
        (
            each["name"],
            rk.chance_cell(sum(Fraction(each["odds"].get(outcome, 0)) for outcome in SUCCESSES)),
            rk.rounded(Fraction(each["mean_damage"])) if "mean_damage" in each else "",
            rk.chance_cell(Fraction(each["drop_odds"])) if "drop_odds" in each else "",
        )
        for each in results
    )
    return rk.Answer(
        ("Autofire makes one attack on each.",),
        {"names": names, "results": results},
        (rk.Grid("", ("Target", "To hit", "Mean damage", "To drop"), rows),),
    )
