"""An opponent's roll over a character's score."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from rollkeeper import plugin as rk
from rollkeeper.dice import Dice
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.solar.attributes import d20_rolls, pictures
from rollkeeper.games.solar.attributes import threat_rules as rule
from rollkeeper.games.solar.attributes.rules import D20, AllShowing
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.records import Opponent
from rollkeeper.games.solar.vehicles import crews
from rollkeeper.games.solar.vehicles.records import Vehicle
from rollkeeper.plugin.values import frozen


@frozen
class ThreatRoll:
    """An opponent's roll that is set up and not yet rolled."""

    title: str
    roll: Callable[[Dice], D20]
    edge: int
    bonus: int
    score: int
    foe: Body | None
    attack: DeclaredAttack | None
    beats: str
    """What it has to roll over, such as "Mira's Agility 12"."""

    def picture(self, scene: rk.Scene, d20: D20 | None = None) -> rk.Picture:
        name = self.foe.name if self.foe else "The opponent"
        title = f"{name} must roll over {self.beats}" + f", with {self.bonus:+}" * bool(self.bonus)
        return pictures.d20_picture(
            scene, self.foe, title, lambda face: self.roll(AllShowing(face)).outcome, d20
        )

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
    beats = f"{whose}{(attribute or '').title() or 'a score of'} {score}"
    title = (
        f"{foe.name if isinstance(foe, Opponent) else 'An opponent'} ({hd} HD against Level "
        f"{level}{hurried}) rolls to beat {beats}"
        f"{d20_rolls.extra_words(scene, positive - negative)}"
    )
    # Taking something off the roll is the same as adding it to the score that it has to beat.
    roll = partial(
        rule.threat, hd=hd, score=score + penalty, level=level, positive=positive,
        negative=negative, rules=rules,
    )  # fmt: skip
    bonus = rule.threat_bonus(hd, level, rules) - penalty
    roller = foe if isinstance(foe, Body) else None
    return ThreatRoll(title, roll, positive - negative, bonus, score, roller, attack, beats)


def roll_threat(scene: rk.Scene, threat: ThreatRoll) -> D20:
    title, bonus = threat.title, threat.bonus
    d20 = scene.judge(
        title, threat.roll, rule.OUTCOMES, lambda: d20_rolls.told_odds(title, threat.odds()),
        lambda: threat.picture(scene),
    )  # fmt: skip
    if scene.mode.simulated:
        return d20
    total = f" {bonus:+} makes {d20.face + bonus}" if bonus and 1 < d20.face < 20 else ""
    told = f"{d20_rolls.face_words(d20)}{total}, {d20.outcome}"
    scene.say(f"{title}: {told}.", "roll", verdict=d20.outcome)
    scene.draw(lambda: threat.picture(scene, d20))
    does = f"{'beats' if d20.succeeded else 'does not beat'} {threat.beats}"
    name = threat.foe.name if threat.foe else "An opponent"
    scene.headline(f"{name} {does}", threat.foe, d20.outcome)
    pictures.attack_headline(scene, threat.foe, threat.attack, d20)
    scene.report(outcome=d20.outcome, face=d20.face, bonus=bonus, score=threat.score)
    return d20
