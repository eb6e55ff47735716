"""Setting up, rolling and narrating a d20, for tests, attacks and pushes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, Self

from rollkeeper import plugin as rk
from rollkeeper.dice import Dice
from rollkeeper.errors import IllegalError, UnreadableError
from rollkeeper.games.blows.condition import action_penalties, attack_penalties
from rollkeeper.games.blows.declaring import cause_of, usual_attack
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.solar.attributes import pictures
from rollkeeper.games.solar.attributes.records import Attempt, SolarCall, has_second_chance
from rollkeeper.games.solar.attributes.rules import (
    ATTRIBUTES,
    D20,
    MOST_SCORE,
    OUTCOMES,
    PUSHABLE,
    SUCCESSES,
    attribute_test,
    kept_odds,
    powerful_opponent,
)
from rollkeeper.games.solar.attributes.threat_rules import opponent_score
from rollkeeper.games.solar.characters.archetype_rules import HANDY, repair_difficulty
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.effects.records import SolarEffect
from rollkeeper.games.solar.gear.load import burdens, usable_score
from rollkeeper.games.solar.house_rules import SolarRules
from rollkeeper.games.solar.records import Opponent
from rollkeeper.games.solar.vehicles.records import Vehicle
from rollkeeper.plugin.values import frozen

MOST_EXTRA_DICE = 10
TEST_KEYS: rk.Keys = {
    "outcome": (str, "`critical`, `success`, `hindered`, `failure` or `fumble`."),
    "face": (int, "The d20 that counts."),
    "score": (int, "What it was rolled against."),
    "difficulty": (int, "With Powerful Opponent."),
}


@frozen
class AttributeTest:
    """A test that is ready to roll. With no `who`, only a score was given."""

    who: Body | None
    attempt: Attempt
    because: str = ""
    """Where the Difficulty comes from."""
    in_contest: bool = False

    @property
    def contested(self) -> bool:
        return self.in_contest or self.attempt.rival is not None

    def with_terms(self, **fields: Any) -> Self:
        return rk.changed(self, attempt=rk.changed(self.attempt, **fields))


def bare_number(word: str, what: str, most: int = MOST_SCORE) -> int | None:
    """The number that stands in for a name, if it is one."""
    value = rk.whole(word)
    if value is not None and not 0 <= value <= most:
        raise UnreadableError(f"{value} will not do for {what}: give 0 to {most}.")
    return value


def person_or_number(scene: rk.Scene, word: str, what: str) -> Body | int:
    value = bare_number(word, what)
    return scene.find(word, Body) if value is None else value


def score_of(scene: rk.Scene, who: Body | int, attribute: str | None) -> int:
    if isinstance(who, Opponent):
        return opponent_score(who.hd)
    if isinstance(who, Character) and attribute:
        return usable_score(scene.state, who, attribute)
    if isinstance(who, int):
        return who
    if isinstance(who, Vehicle):
        raise IllegalError(f"{who.name} has no Attributes: name one of its crew.")
    raise IllegalError(f"Say which of {who.name}'s Attributes: {rk.listed(ATTRIBUTES, 'or')}.")


def lasting_dice(
    scene: rk.Scene,
    who: Body | int,
    against: Sequence[Body | int],
    attack: DeclaredAttack | None,
) -> tuple[int, int]:
    """The Positive and Negative Dice that effects give to this roll."""
    state = scene.state
    if isinstance(who, int):
        return 0, 0
    # A foe exposed to a vehicle is exposed to its gunners too.
    profiting = (None, who.id, attack.vehicle if attack else None)
    exposed = [
        effect
        for foe in against
        if isinstance(foe, Body)
        for effect in state.owned(SolarEffect, foe)
        if effect.kind == "exposed" and effect.to in profiting
    ]
    wounds = (
        attack_penalties(state, who, ranged=attack.ranged, limb=attack.using)
        if attack
        else action_penalties(state, who)
    )
    positive, negative = state.effects(who, "positive"), state.effects(who, "negative")
    return len(positive) + len(exposed), len(negative) + len(wounds)


def set_up(
    scene: rk.Scene,
    who: Body | int,
    attribute: str | None,
    *,
    against: Sequence[Body | int] = (),
    powerful: bool = True,
    level: int = 1,
    difficulty: int = 0,
    positive: int = 0,
    negative: int = 0,
    attack: DeclaredAttack | None = None,
    call: SolarCall | None = None,
    repair: bool = False,
) -> AttributeTest:
    """Work out a test's score, Difficulty and extra dice.

    `against` holds foes or bare HD, which give Powerful Opponent unless `powerful` is off.
    Where `call` also gives a Difficulty or extra dice, the larger number counts.
    """
    if call:
        against, powerful = [*against, *call.foes(scene.state)], powerful and not call.rival
        difficulty, repair = max(difficulty, call.difficulty), repair or call.repair
        positive, negative = max(positive, call.positive), max(negative, call.negative)
    level, rank = (who.level if isinstance(who, Character) else level), ""
    if isinstance(who, Opponent):
        # Their HD stand for a Level, but only in an attack.
        level, rank, powerful = who.hd, f"{who.hd} HD", powerful and attack is not None
    foes: list[tuple[int, Opponent | None]] = [
        (f.hd, f) for f in against if isinstance(f, Opponent)
    ]
    foes += [(hd, None) for hd in against if isinstance(hd, int)]
    because, foe = "", None
    if foes and powerful:
        hd, foe = max(foes, key=lambda each: each[0])
        name = f"{foe.name}, " if foe else ""
        named = f", plus {difficulty}" if difficulty else ""
        because = f"{name}{hd} HD against {rank or f'Level {level}'}{named}"
        difficulty += powerful_opponent([hd], level)
    if repair and difficulty and isinstance(who, Character) and HANDY in who.abilities:
        because, difficulty = f"{difficulty}, halved for a repair", repair_difficulty(difficulty)
    boons, banes = lasting_dice(scene, who, against, attack)
    if isinstance(who, Body):
        banes += burdens(scene.state, who, attribute or "", attacking=attack is not None)
    # Asking for odds saves nothing, so it does not mark any HD as revealed.
    named_hd = (
        each for each in (who, foe) if isinstance(each, Opponent) and not scene.mode.wants_odds
    )
    tellable = [scene.use_numbers(each, hd=each.hd) or each is who for each in named_hd]
    attempt = Attempt(
        entry=scene.state.number + 1,
        round=None if scene.mode.wants_odds else scene.state.play.round,
        attribute=attribute or "",
        score=score_of(scene, who, attribute),
        difficulty=difficulty,
        hidden_difficulty=scene.narration.secret or not all(tellable),
        positive=positive + boons,
        negative=negative + banes,
        secrecy=scene.narration.secrecy,
        attack=attack,
        call=call.id if call else None,
        rival=call.rival if call else None,
    )
    return AttributeTest(None if isinstance(who, int) else who, attempt, because)


def dice_field(label: str, whose: str = "") -> Any:
    return rk.number(f"{whose}{label}.", 0, MOST_EXTRA_DICE, default=0, fold=False, label=label)


class ExtraDice(rk.Action):
    positive: int = dice_field("Positive Dice")
    negative: int = dice_field("Negative Dice")

    def set_up_test(
        self, scene: rk.Scene, who: Body | int, attribute: str | None, **terms: Any
    ) -> AttributeTest:
        """Call `set_up` with this action's Positive and Negative Dice."""
        return set_up(
            scene, who, attribute, positive=self.positive, negative=self.negative, **terms
        )


def rule_of(scene: rk.Scene, attempt: Attempt) -> Callable[[Dice], D20]:
    return partial(
        attribute_test,
        score=attempt.score,
        difficulty=attempt.difficulty,
        positive=attempt.positive,
        negative=attempt.negative,
        rules=scene.rules_of(SolarRules),
    )


def outcome_odds(rule: Callable[[Dice], D20], edge: int) -> dict[str, Fraction]:
    found: dict[str, Fraction] = defaultdict(Fraction)
    for d20, chance in kept_odds(rule, edge).items():
        found[d20.outcome] += chance
    return found


@lru_cache(maxsize=1024)
def _test_odds(score: int, difficulty: int, edge: int, rules: SolarRules) -> dict[str, Fraction]:
    rule = partial(attribute_test, score=score, difficulty=difficulty, positive=edge, rules=rules)
    return outcome_odds(rule, edge)


def odds_of(scene: rk.Scene, attempt: Attempt) -> dict[str, Fraction]:
    edge, rules = attempt.positive - attempt.negative, scene.rules_of(SolarRules)
    return _test_odds(attempt.score, attempt.difficulty, edge, rules).copy()


def success_chance(scene: rk.Scene, test: AttributeTest) -> Fraction:
    return rk.chance_of(odds_of(scene, test.attempt), SUCCESSES)


def told_odds(title: str, found: dict[str, Fraction]) -> rk.Answer:
    answer = rk.of_outcomes(title, found, OUTCOMES)
    in_all = f"The chance of succeeding is {rk.percent(rk.chance_of(found, SUCCESSES))}."
    return rk.changed(answer, lines=(*answer.lines, in_all))


def odds_answer(scene: rk.Scene, test: AttributeTest) -> rk.Answer:
    return told_odds(title_of(scene, test), odds_of(scene, test.attempt))


def extra_words(scene: rk.Scene, edge: int) -> str:
    kind = "Positive" if edge > 0 else "Negative"
    if abs(edge) > 1 and scene.rules_of(SolarRules).stack_dice:
        return f" with {abs(edge)} {kind} Dice"
    return f" with a {kind} Die" if edge else ""


def face_words(d20: D20) -> str:
    if len(d20.faces) == 1:
        return str(d20.face)
    return f"{d20.face} (kept of {rk.listed([str(face) for face in d20.faces])})"


def title_of(scene: rk.Scene, test: AttributeTest, *, whole_truth: bool = True) -> str:
    who, attempt = test.who, test.attempt
    score = f"{attempt.attribute.title() or 'a score of'} {attempt.score}"
    title = f"{who.name} tests {score}" if who else f"Testing {score}"
    if attempt.capped_by:
        title += f" ({attempt.own_score}, capped by {attempt.capped_by})"
    elif isinstance(who, Opponent):
        title += f" ({attempt.score - who.hd} + {who.hd} HD)"
    if not whole_truth:
        title += " at a hidden Difficulty"
    elif attempt.difficulty or test.because:
        title += f" at Difficulty {attempt.difficulty}"
        title += f" ({test.because})" if test.because else ""
    return title + extra_words(scene, attempt.positive - attempt.negative)


def roll_test(
    scene: rk.Scene,
    test: AttributeTest,
    odds: Callable[[], rk.Answer] | None = None,
    name: str = "",
) -> D20:
    """Roll and narrate the test. Players see its outcome even if its Difficulty is hidden.

    `name` is what the headline calls it. Default: its Attribute.
    """
    who, attempt = test.who, test.attempt
    odds = odds or (lambda: odds_answer(scene, test))
    if scene.mode.simulated:
        return scene.judge("", rule_of(scene, attempt), OUTCOMES)
    picture = partial(pictures.test_picture, scene, who, attempt, contested=test.contested)
    d20 = scene.judge(title_of(scene, test), rule_of(scene, attempt), OUTCOMES, odds, picture)
    told = f": {face_words(d20)}, {d20.outcome}."
    unseen = who is not None and who.hidden
    public = title_of(scene, test, whole_truth=not attempt.hidden_difficulty) + told
    scene.say(
        title_of(scene, test) + told, "roll", public="" if unseen else public, verdict=d20.outcome,
        **rk.answering(attempt.call, d20.outcome),
    )  # fmt: skip
    scene.draw(lambda: picture(d20))
    pictures.test_headline(scene, who, attempt, d20, name, contested=test.contested)
    (scene.report if unseen else scene.report_openly)(outcome=d20.outcome, face=d20.face)
    scene.report(score=attempt.score, difficulty=attempt.difficulty)
    return d20


def draw_for_extreme(
    scene: rk.Scene,
    outcome: str,
    roller: Body | None,
    target: Body | None = None,
    attack: DeclaredAttack | None = None,
) -> bool:
    """Draw on the group's own table for this outcome. False if they have none."""
    # Looking at the uses first spares most rolls from loading the tables' code.
    use = f"solar-{outcome}"
    if use not in scene.state.play.uses or (table := rk.own_table(scene, use)) is None:
        return False
    total = table.roll(f"the {outcome} table")
    drawn = table.draw(total)
    line = f"The {outcome} table gives {drawn.rows[0].total}: {rk.drawn_words(drawn)}"
    # Players see the row only if they can see the outcome.
    open_roll = "outcome" in scene.narration.public_result
    scene.say(line, about=roller if open_roll else None)
    # A blind roll changes no sheet, or the change would give it away.
    if scene.narration.secrecy == "blind":
        roller = target = None
    attack = attack or (usual_attack(scene, roller) if roller else None)
    cause = cause_of(scene, attack, outcome) if attack else f"a {outcome}"
    usual = target if outcome == "critical" else roller
    with scene.aside():
        table.follow(drawn, rk.RowContext(roller, target, usual, cause, attack))
    return True


def tell_extreme(scene: rk.Scene, d20: D20, who: Body | None, against: Body | None = None) -> None:
    """Draw for a critical or fumble outside a fight or contest, or else prompt the Overlord."""
    if draw_for_extreme(scene, d20.outcome, who, against):
        return
    if d20.outcome == "critical":
        scene.say("The Overlord may grant a further benefit.", "prompt", about=who)
    elif d20.outcome == "fumble":
        scene.say("The Overlord says how things get worse.", "prompt", about=who)


def remember(scene: rk.Scene, test: AttributeTest, d20: D20, *, offer: bool = True) -> None:
    """Keep a character's test for a push or a Yes-but, and say which are possible.

    Pass `offer=False` to say nothing, when their next test is about to replace this one.
    """
    who = test.who
    if isinstance(who, Character):
        attempt = rk.changed(test.attempt, outcome=d20.outcome, face=d20.face)
        open_ = has_second_chance(scene.state, who, attempt)
        scene.state.update(who, attempt=attempt if open_ else None)
        offer &= open_
    elif who is not None:
        return
    if not offer:
        return
    pushable, ways = d20.outcome in PUSHABLE and not test.attempt.pushed, []
    if pushable:
        ways.append(f"{who.name if who else 'The player'} may push")
    if d20.outcome == "hindered":
        ways.append(f"{'the' if ways else 'The'} Overlord may allow it at a cost")
    if ways:
        scene.say(f"{', or '.join(ways)}.", "prompt", about=who)
        scene.headline()
    if pushable and not success_chance(scene, test):
        hopeless = "No face succeeds at this Difficulty, so a push is sure to fail."
        public = "" if test.attempt.hidden_difficulty else None
        scene.say(hopeless, "prompt", about=who, public=public)


def tell_stakes(scene: rk.Scene, stakes: str, who: Body | None) -> None:
    if stakes:
        scene.say(rk.sentence(f"At stake: {stakes}"), "stakes", about=who)
