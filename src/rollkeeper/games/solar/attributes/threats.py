"""An opponent's roll over a character's score."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from rollkeeper import plugin as rk
from rollkeeper.dice import Dice
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.solar.attributes import d20_rolls
from rollkeeper.games.solar.attributes import threat_rules as rule
from rollkeeper.games.solar.attributes.rules import D20
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.records import Opponent
from rollkeeper.games.solar.vehicles import crews
from rollkeeper.games.solar.vehicles.records import Vehicle


@dataclass(frozen=True)
class ThreatRoll:
    """An opponent's roll that is set up and not yet rolled."""

    title: str
    roll: Callable[[Dice], D20]
    edge: int
    bonus: int
    score: int

    def odds(self) -> dict[str, Fraction]:
        return d20_rolls.outcome_odds(self.roll, self.edge)


def set_up_threat(
    scene: rk.Scene,
    foe: Body | int,
    victim: Body | int,
    attribute: str | None,
    *,
    level: int = 1,
    positive: int = 0,
    negative: int = 0,
    penalty: int = 0,
    attack: DeclaredAttack | None = None,
) -> ThreatRoll:
    """`foe` may be bare HD, and `victim` a bare score."""
    if isinstance(foe, Body) and not isinstance(foe, Opponent):
        raise IllegalError(
            f"{foe.name} is no opponent: a character rolls with " + rk.command("test") + "."
        )
    if isinstance(victim, Opponent):
        raise IllegalError(
            f"{victim.name} is no character: two opponents use " + rk.command("resist") + "."
        )
    hd, rules = foe.hd if isinstance(foe, Opponent) else foe, scene.rules_of(SolarRules)
    if isinstance(foe, Opponent) and not scene.mode.wants_odds:
        scene.use_numbers(foe, hd=foe.hd)
    level = victim.level if isinstance(victim, Character) else level
    if isinstance(victim, Vehicle):
        attribute, (score, level) = "piloting", crews.piloting(scene.state, victim)
    else:
        score = d20_rolls.score_of(scene, victim, attribute)
    boons, banes = d20_rolls.lasting_dice(scene, foe, [victim], attack)
    positive, negative = positive + boons, negative + banes
    whose = f"{victim.name}'s " if isinstance(victim, Body) else ""
    causes = {"extra attacks": penalty}
    causes |= crews.hindrances(scene.state, foe if isinstance(foe, Vehicle) else None, attack)
    hurried = "".join(f", -{amount} for {cause}" for cause, amount in causes.items() if amount)
    penalty = sum(causes.values())
    title = (
        f"{foe.name if isinstance(foe, Opponent) else 'An opponent'} ({hd} HD against Level "
        f"{level}{hurried}) rolls to beat {whose}{(attribute or '').title() or 'a score of'} "
        f"{score}{d20_rolls.extra_words(scene, positive - negative)}"
    )
    # Taking something off the roll is the same as adding it to the score that it has to beat.
    roll = partial(
        rule.threat, hd=hd, score=score + penalty, level=level, positive=positive,
        negative=negative, rules=rules,
    )  # fmt: skip
    bonus = rule.threat_bonus(hd, level, rules) - penalty
    return ThreatRoll(title, roll, positive - negative, bonus, score)


def roll_threat(scene: rk.Scene, threat: ThreatRoll) -> D20:
    title, bonus = threat.title, threat.bonus
    d20 = scene.judge(
        title, threat.roll, rule.OUTCOMES, lambda: d20_rolls.told_odds(title, threat.odds())
    )
    total = f" {bonus:+} makes {d20.face + bonus}" if bonus and 1 < d20.face < 20 else ""
    told = f"{d20_rolls.face_words(d20)}{total}, {d20.outcome}"
    scene.say(f"{title}: {told}.", "roll", verdict=d20.outcome)
    scene.report(outcome=d20.outcome, face=d20.face, bonus=bonus, score=threat.score)
    return d20
