"""Attribute Tests, an opponent's roll, and Sanity."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rollkeeper import plugin as rk
from rollkeeper.errors import ForbiddenError, IllegalError
from rollkeeper.games.blows.records import Body
from rollkeeper.games.solar.attributes import contests, d20_rolls
from rollkeeper.games.solar.attributes.d20_rolls import TEST_KEYS, AttributeTest, ExtraDice
from rollkeeper.games.solar.attributes.records import SolarCall
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES, MOST_SCORE, SANITY_LOSS
from rollkeeper.games.solar.attributes.threats import roll_threat, set_up_threat
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear.durability import mark_used
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.records import Opponent
from rollkeeper.games.solar.vehicles import systems


def _check_level(who: Body | int, given: bool) -> None:
    if given and isinstance(who, Body):
        raise IllegalError(
            rk.option("level")
            + f" goes with a bare score: change {who.name}'s sheet"
            + rk.if_typed(" with set")
            + "."
        )


class MakeTest(ExtraDice, rk.Called, rk.BlindRoll):
    """Make an Attribute Test: a d20 at or under the score, and over the Difficulty.

    An opponent tests with a score of 10 + HD. A test that was called for takes the call's terms.
    """

    verb, who, standalone = "test", "owner", True
    caption, button = "Attribute Test", "Roll"
    examples = (
        "test Kaylia agility",
        'test Kaylia agility --vs "Void Sentinel" --positive 1 --odds',
        "test 8 --difficulty 2 --faces 2",
    )
    reports = TEST_KEYS

    name: str = rk.named("Who tests, or a score.", "combatant", bare=True, positional=True)
    attribute: str | None = rk.choice("The Attribute.", ATTRIBUTES, positional=True, default=None)
    difficulty: int = rk.number("The Difficulty.", 0, MOST_SCORE, default=0, fold=False)
    vs: tuple[str, ...] = rk.named(
        "An opponent, or HD, that adds Powerful Opponent.",
        Opponent,
        bare=True,
        many=True,
        default=(),
        fold=False,
        label="Against",
    )
    level: int = rk.number("The Level, with a bare score.", 0, MOST_SCORE, default=1)
    with_: str | None = rk.named("A resource that the test uses.", "item", default=None, fold=False)
    stakes: str = rk.text("What hangs on it.", default="", fold=False)
    repair: bool = rk.flag("It is a repair, whose Difficulty the Smart halve.")
    piloting: bool = rk.flag("It is a piloting test, which the vehicle's Maneuverability caps.")
    hide_difficulty: bool = rk.flag("Players do not learn the Difficulty.", gm=True, fold=False)

    def _answers(self, against: Sequence[Body | int], call: rk.Call) -> bool:
        """Flying answers no call for plain Agility, and a test against another no contest."""
        if not isinstance(call, SolarCall):
            return not self.piloting
        others = (isinstance(foe, int) or foe.id not in call.against for foe in against)
        return (call.piloting or not self.piloting) and not (call.rival and any(others))

    def run(self, scene: rk.Scene) -> None:
        tester = d20_rolls.person_or_number(scene, self.name, "a score")
        who = tester if isinstance(tester, Body) else None
        _check_level(tester, "level" in self.given)
        scene.limit_audience(self.secrecy, *filter(None, [who]))
        attribute = self.attribute or ("agility" if self.piloting else None)
        if attribute is None and isinstance(who, Opponent):
            # An opponent has one score for all, so this answers a call for any Attribute.
            called = (c.roll for c in scene.state.all(SolarCall) if c.character == who.id)
            attribute = next(called, None)
        against = [self._foe(scene, tester, word) for word in self.vs]
        suits = partial(self._answers, against)
        call = rk.take_call(scene, who, attribute, self.call, self.stakes, suits=suits)
        if self.hide_difficulty:
            scene.keep_secret()
        if self.with_:
            if who is None:
                raise IllegalError(
                    "A bare score owns nothing: name who tests, or drop " + rk.option("with") + "."
                )
            mark_used(scene, scene.find_item(who, self.with_, Resource))
        test = self.set_up_test(
            scene,
            tester,
            attribute,
            against=against,
            repair=self.repair,
            level=self.level,
            difficulty=self.difficulty,
            call=call,
        )
        if self.piloting or (call and call.piloting):
            test = systems.as_piloting(scene, test)
            if who:
                rk.check_standing(scene, who)
        d20 = d20_rolls.roll_test(scene, test)
        d20_rolls.tell_stakes(scene, self.stakes or (call.stakes if call else ""), who)
        against += call.foes(scene.state) if call else []
        foe = next((each for each in against if isinstance(each, Body)), None)
        if who and test.attempt.rival:
            contests.judge(scene, who, test.attempt, d20)
            d20_rolls.draw_for_extreme(scene, d20.outcome, who, foe)
        else:
            d20_rolls.tell_extreme(scene, d20, who, foe)
        d20_rolls.remember(scene, test, d20)

    def _foe(self, scene: rk.Scene, tester: Body | int, word: str) -> Body | int:
        foe = d20_rolls.person_or_number(scene, word, "HD")
        if isinstance(foe, Body) and not any(isinstance(c, Opponent) for c in (foe, tester)):
            raise IllegalError(
                f"{foe.name} has no HD: two characters oppose each other by "
                + rk.command("resist")
                + "."
            )
        if isinstance(foe, Body) and not scene.seat.gm and rk.is_only_a_name(scene.state, foe):
            # The test's Difficulty would tell a bystander's HD to anyone who cared to ask.
            raise ForbiddenError(
                f"{foe.name} is no foe: ask {scene.referee} to call for that test.", field="vs"
            )
        return foe


class Threat(ExtraDice, rk.BlindRoll):
    """An opponent acts: a d20 plus HD less Level has to exceed the character's score."""

    verb, standalone = "threat", True
    caption, button = "An opponent's threat", "Roll"
    examples = ('threat "Void Sentinel" Kaylia physique', "threat 5 13 --level 1 --odds")
    reports = {"outcome": (str, "As for a test, and a success is the opponent's.")}

    opponent: str = rk.named("Who acts, or their HD.", Opponent, bare=True, positional=True)
    name: str = rk.named("Against whom, or a score.", Character, bare=True, positional=True)
    attribute: str | None = rk.choice("The Attribute.", ATTRIBUTES, positional=True, default=None)
    level: int = rk.number("The Level, with a bare score.", 0, MOST_SCORE, default=1)

    def run(self, scene: rk.Scene) -> None:
        foe = d20_rolls.person_or_number(scene, self.opponent, "HD")
        victim = d20_rolls.person_or_number(scene, self.name, "a score")
        _check_level(victim, "level" in self.given)
        threat = set_up_threat(
            scene,
            foe,
            victim,
            self.attribute,
            level=self.level,
            positive=self.positive,
            negative=self.negative,
        )
        d20 = roll_threat(scene, threat)
        roller, target = (each if isinstance(each, Body) else None for each in (foe, victim))
        if not d20_rolls.draw_for_extreme(scene, d20.outcome, roller, target):
            d20_rolls.tell_extreme(scene, d20, None)


class Sanity(ExtraDice, rk.Called, rk.SecretRoll):
    """Face something disturbing: a Willpower test, and Sanity lost if it fails."""

    verb, who = "sanity", "owner"
    caption, button = "Sanity test", "Roll"
    examples = ("sanity Kaylia", "sanity Kaylia 1d6 --difficulty 2")
    reports = {**TEST_KEYS, "lost": (int, "The Sanity that was lost.")}

    name: str = rk.named_group("Who faces it.", Character, positional=True)
    loss: str = rk.choice(
        "The Sanity that a failure costs.", SANITY_LOSS, positional=True, default=SANITY_LOSS[0]
    )
    difficulty: int = rk.number("The Difficulty.", 0, MOST_SCORE, default=0, fold=False)

    def run(self, scene: rk.Scene) -> None:
        facing = rk.find_group(scene, self.name, Character)
        if len(facing) > 1 and scene.mode.wants_odds:
            # The calls are taken first, as any of them may make the odds a secret.
            tests = {who.name: self._set_up(scene, who)[0] for who in facing}
            scene.give_odds(lambda: self._odds_for_all(scene, tests))
        for who in rk.each_of(scene, facing):
            self._face(scene, who)

    def _set_up(self, scene: rk.Scene, who: Character) -> tuple[AttributeTest, SolarCall | None]:
        call = rk.take_call(scene, who, "sanity", self.call)
        test = self.set_up_test(scene, who, "willpower", difficulty=self.difficulty, call=call)
        return test, call

    def _odds_for_all(self, scene: rk.Scene, tests: dict[str, AttributeTest]) -> rk.Answer:
        failing = {name: 1 - d20_rolls.success_chance(scene, test) for name, test in tests.items()}
        lines = [
            f"{name} fails {rk.percent(chance)} of the time." for name, chance in failing.items()
        ]
        return rk.of_how_many("How many fail", failing.values(), lines)

    def _face(self, scene: rk.Scene, who: Character) -> None:
        scene.limit_audience(self.secrecy, who)
        test, call = self._set_up(scene, who)
        loss = max(self.loss, call.sanity_loss if call else self.loss, key=SANITY_LOSS.index)
        odds, lost = partial(self._odds, scene, test, loss), 0
        d20 = d20_rolls.roll_test(scene, test, odds, "a Sanity test")
        d20_rolls.tell_stakes(scene, call.stakes if call else "", who)
        if not d20.succeeded:
            amount, how = scene.amount(loss, "the Sanity lost")
            lost = -rk.shift(scene, who, "sanity", -amount, how)
            if not scene.state.now(who).sanity:
                scene.say("With no Sanity left, what follows is the Overlord's call.", about=who)
        d20_rolls.draw_for_extreme(scene, d20.outcome, who)
        scene.report(lost=lost)
        scene.report_privately(who, sanity=scene.state.now(who).sanity)
        d20_rolls.remember(scene, test.with_terms(sanity_lost=lost, sanity_cost=lost), d20)

    def _odds(self, scene: rk.Scene, test: AttributeTest, loss: str) -> rk.Answer:
        answer, mean = d20_rolls.odds_answer(scene, test), scene.odds_of(loss).mean
        cost = f"Failing costs {loss} Sanity, {rk.decimal(mean)} on average."
        return replace(answer, lines=(*answer.lines, cost))
