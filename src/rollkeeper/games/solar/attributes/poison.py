"""Poison."""

from dataclasses import replace

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.solar.attributes import d20_rolls
from rollkeeper.games.solar.attributes.d20_rolls import AttributeTest, ExtraDice
from rollkeeper.games.solar.records import Being
from rollkeeper.games.solar.vehicles.records import Vehicle


class Poison(ExtraDice, rk.SecretRoll):
    """Resist a poison: a Physique test at its intensity, and 1d6 damage a point if it fails."""

    verb, who = "poison", "owner"
    caption, button = "Poison", "Roll"
    examples = ("poison Kaylia 2", "poison party 1 --damage 1d3")

    name: str = rk.named_group("Who is poisoned.", Being, positional=True, label="Who")
    intensity: int = rk.number("The test's Difficulty.", 1, 20, positional=True)
    damage: str | None = rk.expression(
        "What a failure costs. Default: 1d6 for each point.",
        default=None,
        gm=True,
        fold=False,
        damage=True,
    )

    def run(self, scene: rk.Scene) -> None:
        victims = rk.find_group(scene, self.name, Being, lambda who: not isinstance(who, Vehicle))
        if machines := [who.name for who in victims if isinstance(who, Vehicle)]:
            raise IllegalError(f"{machines[0]} is a vehicle: name someone alive.", field="name")
        cost = scene.checked_damage(self.damage or f"{self.intensity}d6")
        scene.give_odds(lambda: self._odds(scene, victims, cost))
        for who in rk.each_of(scene, victims):
            scene.limit_audience(self.secrecy, who)
            scene.say(f"{who.name} fights a poison of intensity {self.intensity}.", about=who)
            test, damage = self._test(scene, who), 0
            if not (d20 := d20_rolls.roll_test(scene, test)).succeeded:
                rolled, how = scene.amount(cost, "the poison")
                rk.hurt(scene, who, damage := scene.ruled("damage", rolled), how=how)
            lost = who.health - scene.state.now(who).health
            scene.report(damage=damage)
            d20_rolls.draw_for_extreme(scene, d20.outcome, who)
            d20_rolls.remember(scene, test.with_terms(vitality_lost=lost), d20)

    def _test(self, scene: rk.Scene, who: Being) -> AttributeTest:
        return self.set_up_test(scene, who, "physique", difficulty=self.intensity)

    def _odds(self, scene: rk.Scene, victims: list[Being], cost: str) -> rk.Answer:
        tests, damage = [self._test(scene, who) for who in victims], scene.odds_of(cost)
        failing = [1 - d20_rolls.success_chance(scene, test) for test in tests]
        lines = [f"Failing costs {cost} Vitality, {rk.rounded(damage.mean)} on average."]
        for who, fails in zip(victims, failing, strict=True):
            drop = fails * damage.at_least(max(1, who.health - who.temporary))
            lines.append(
                f"{who.name} fails {rk.percent(fails)} of the time, and drops {rk.percent(drop)}."
            )
        if len(victims) > 1:
            return rk.of_how_many("How many fail", failing, lines)
        answer = d20_rolls.odds_answer(scene, tests[0])
        return replace(answer, lines=(*answer.lines, *lines))
