"""After a failed test: Pushing the Roll, and "Yes, but"."""

from dataclasses import replace
from fractions import Fraction

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.records import Body
from rollkeeper.games.solar.attributes import contests, d20_rolls
from rollkeeper.games.solar.attributes.d20_rolls import TEST_KEYS, AttributeTest
from rollkeeper.games.solar.attributes.records import Attempt, has_second_chance
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES, D20, OUTCOMES, PUSHABLE, SUCCESSES
from rollkeeper.games.solar.characters.records import Character


def _rival(scene: rk.Scene, attempt: Attempt) -> Body | None:
    return scene.state.maybe(Body, attempt.rival.id if attempt.rival else None)


def _latest(scene: rk.Scene, name: str) -> tuple[Character, Attempt]:
    who = scene.find(name, Character)
    attempt = who.attempt_seen_by(scene.seat)
    if attempt is None or not has_second_chance(scene.state, who, attempt):
        raise IllegalError(
            f"{who.name} has no test to go back to, or play has moved on from it: make a new one."
        )
    scene.limit_audience(attempt.secrecy, who)
    if attempt.hidden_difficulty:
        scene.keep_secret()
    target = scene.state.maybe(Body, attempt.attack.target if attempt.attack else None)
    for other in filter(None, [target, _rival(scene, attempt)]):
        scene.involve(other)
    # Whoever it was against may have been hidden since.
    hidden = attempt.hidden_difficulty or scene.narration.secret
    return who, replace(attempt, entry=scene.state.number + 1, hidden_difficulty=hidden)


def _pushable(scene: rk.Scene, name: str) -> tuple[Character, Attempt]:
    who, attempt = _latest(scene, name)
    if attempt.pushed:
        raise IllegalError(f"{who.name} has pushed that test already: a test is pushed only once.")
    if attempt.stands:
        raise IllegalError(f"{who.name} let that test stand: take that back, or make a new one.")
    if attempt.outcome not in PUSHABLE:
        raise IllegalError(
            f"{who.name}'s latest test was a {attempt.outcome}: only a failure can be pushed."
        )
    return who, attempt


def _refund(scene: rk.Scene, who: Character, attempt: Attempt) -> None:
    if attempt.sanity_lost:
        rk.shift(scene, who, "sanity", attempt.sanity_lost)
    if healed := max(0, attempt.sanity_cost - attempt.sanity_lost):
        scene.report_privately(who, sanity_healed=healed)
    if attempt.vitality_lost:
        # This is a refund and not healing, so it does not stop bleeding.
        who = scene.state.now(who)
        who = scene.state.update(
            who, health=min(who.max_health, who.health + attempt.vitality_lost)
        )
        rk.tell_health(scene, who, f"{who.name} shakes off the poison")


def _follow(scene: rk.Scene, who: Character, attempt: Attempt, d20: D20) -> None:
    """Carry the new result through to whatever the test was for."""
    # Late, since every failed test loads this module to offer a push.
    from rollkeeper.games.solar.combat import fighting
    from rollkeeper.games.solar.powers import casting
    from rollkeeper.games.solar.vehicles import maneuvers

    contests.judge(scene, who, attempt, d20)
    if attempt.attack:
        fighting.follow(scene, attempt.attack, d20)
    if attempt.casting:
        casting.follow(scene, who, attempt.casting, d20)
    if attempt.maneuver:
        maneuvers.follow(scene, attempt.maneuver, d20)


def _push_odds(scene: rk.Scene, who: Character, test: AttributeTest) -> rk.Answer:
    found, rival = d20_rolls.odds_of(scene, test.attempt), test.attempt.rival
    dire = 1 - rk.chance_of(found, SUCCESSES)
    answer = rk.of_outcomes(f"Pushing, {d20_rolls.title_of(scene, test)}", found, OUTCOMES)
    result = {**answer.result, "dire_odds": rk.fraction(dire)}
    lines = [*answer.lines, f"Dire consequences: {rk.percent(dire)}."]
    if rival and rival.standing is not None and (rival.seen or scene.seat.gm):
        mine, theirs = contests.standings(scene, test.attempt), {rival.standing: Fraction(1)}
        if scene.mode.outcomes_only:
            # The button shows the chance to win, since merely passing would not do.
            wins = contests.contest_odds(mine, theirs)["first"]
            return rk.of_outcomes("", {"success": wins, "failure": 1 - wins}, OUTCOMES)
        contest = contests.contest_odds(*contests.in_order(rival, mine, theirs))
        result["contest_odds"] = rk.fractions(contest)
        names = contests.in_order(rival, who.name, contests.rival_name(scene, rival))
        lines.append(contests.odds_words(contest, *names))
    return replace(answer, lines=tuple(lines), result=result)


class Push(rk.Rolling):
    """Push the Roll: repeat a failed test once, with dire consequences if it fails again."""

    verb, who, carries_on = "push", "owner", True
    revises = True
    caption, button = "Push the Roll", "Push"
    examples = ("push Kaylia", 'push Kaylia --effort "she leans right in" --stakes "she is caught"')
    reports = {**TEST_KEYS, "dire": (bool, "The push failed.")}

    name: str = rk.named("Who pushes.", Character, positional=True)
    effort: str = rk.text("The extra effort.", default="")
    stakes: str = rk.text("What a second failure brings.", default="", gm=True, fold=False)

    def run(self, scene: rk.Scene) -> None:
        who, attempt = _pushable(scene, self.name)
        test = AttributeTest(who, replace(attempt, pushed=True))
        effort = f": {self.effort}" if self.effort else ""
        scene.say(rk.sentence(f"{who.name} pushes the roll{effort}"), about=who)
        d20 = d20_rolls.roll_test(scene, test, lambda: _push_odds(scene, who, test), "the push")
        scene.report_openly(dire=not d20.succeeded)
        stakes = self.stakes or attempt.stakes
        if not d20.succeeded:
            dire = f"Dire consequences{f': {stakes}' if stakes else ' follow'}"
            scene.say(rk.sentence(dire), about=who)
            scene.headline(dire, who, "failure")
        elif stakes:
            scene.say(rk.sentence(f"Avoided: {stakes}"), about=who)
        if d20.succeeded:
            _refund(scene, who, attempt)
        if d20.succeeded and not (attempt.attack or attempt.rival):
            d20_rolls.tell_extreme(scene, d20, who)
        elif not attempt.attack:
            d20_rolls.draw_for_extreme(scene, d20.outcome, who, _rival(scene, attempt))
        d20_rolls.remember(scene, test, d20)
        _follow(scene, who, attempt, d20)


class Stand(rk.Action):
    """Let a failed test stand, so that it can no longer be pushed.

    From the Overlord it also rules out a "Yes, but".
    """

    verb, who, carries_on = "stand", "owner", True
    caption, button = "Let it stand", "Let it stand"
    journal = "untold"
    examples = ("stand Kaylia",)

    name: str = rk.named("Whose test it was.", Character, positional=True)

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.name, Character)
        attempt = who.attempt_seen_by(scene.seat)
        allowable = attempt and scene.seat.gm and attempt.outcome == "hindered"
        if not (attempt and (attempt.pushable or allowable)):
            raise IllegalError(f"{who.name} has no failed test waiting: there is nothing to do.")
        scene.limit_audience(attempt.secrecy, who)
        scene.state.update(who, attempt=None if scene.seat.gm else replace(attempt, stands=True))
        scene.say(f"{who.name}'s roll stands.", about=who)


class Warn(rk.Action):
    """State what a failed push will bring, before the player decides."""

    verb, carries_on = "warn", True
    journal = "untold"
    examples = ("warn Kaylia the gamblers catch her counting",)

    name: str = rk.named("Who might push.", Character, positional=True)
    stakes: str = rk.text("The dire consequences.", positional=True, rest=True)

    def run(self, scene: rk.Scene) -> None:
        who, _ = _pushable(scene, self.name)
        if who.attempt:
            scene.state.update(who, attempt=replace(who.attempt, stakes=self.stakes))
        scene.say(rk.sentence(f"If {who.name} pushes and fails: {self.stakes}"), about=who)


class Allow(rk.Rolling):
    """Say "Yes, but": a hindered test succeeds at a cost.

    The cost is any of a note, points lost, and a lasting condition.
    """

    verb, carries_on = "allow", True
    revises = True
    caption, button = "Yes, but", "Allow it"
    examples = (
        "allow Kaylia an alarm sounds",
        "allow Kaylia --from sanity --lose 1d3",
        'allow Kaylia --condition "haunted dreams"',
    )

    name: str = rk.named("Whose test it was.", Character, positional=True)
    cost: str = rk.text("The cost, in words.", positional=True, rest=True, default="")
    from_: str | None = rk.choice(
        "Choose one to take points off. An amount alone comes off Vitality.",
        ("vitality", "sanity", *ATTRIBUTES),
        default=None,
        label="Loses",
    )
    lose: str | None = rk.expression(
        "A number or dice. Left out, what you chose loses 1d3; with neither, no points are lost.",
        default=None,
        label="Amount",
    )
    condition: str = rk.text("A condition that lasts until you end it.", rk.NAME_LIMIT, default="")

    def run(self, scene: rk.Scene) -> None:
        who, attempt = _latest(scene, self.name)
        if attempt.outcome != "hindered":
            raise IllegalError(
                f"{who.name}'s latest test was a {attempt.outcome}: only a hindered one can be "
                "allowed at a cost, though you can overrule any."
            )
        scene.state.update(who, attempt=replace(attempt, outcome="success"))
        line = f"Yes, but: {who.name} succeeds at a cost{f': {self.cost}' if self.cost else ''}"
        scene.say(rk.sentence(line), about=who, **rk.answering(attempt.call, "success"))
        scene.report_openly(outcome="success")
        # The refund comes first, or a cost in Sanity could find none left to take.
        _refund(scene, who, attempt)
        if self.lose or self.from_:
            amount, how = scene.amount(self.lose or "1d3", "the cost")
            scene.report(lost=-rk.shift(scene, who, self.from_, -amount, how))
        if self.condition:
            rk.add_effect(scene, who, "condition", self.condition, "a success at a cost")
        _follow(scene, who, attempt, D20("success", attempt.face, (attempt.face,)))
