"""Resisted Tests."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar, cast

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.records import Body
from rollkeeper.games.solar.attributes import contest_rules, d20_rolls
from rollkeeper.games.solar.attributes.d20_rolls import MOST_EXTRA_DICE, AttributeTest
from rollkeeper.games.solar.attributes.records import Attempt, Rival, SolarCall
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES, D20, MOST_SCORE, kept_odds
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.vehicles import systems

T = TypeVar("T")
_UNNAMED = ("the first side", "the second side")


def in_order(rival: Rival, mine: T, theirs: T) -> tuple[T, T]:
    """Order the pair as (first side's, second side's)."""
    return (theirs, mine) if rival.went_first else (mine, theirs)


def standings(scene: rk.Scene, attempt: Attempt) -> dict[int, Fraction]:
    found: dict[int, Fraction] = defaultdict(Fraction)
    kept = kept_odds(d20_rolls.rule_of(scene, attempt), attempt.positive - attempt.negative)
    for d20, chance in kept.items():
        found[contest_rules.standing(d20)] += chance
    return found


def contest_odds(
    first: Mapping[int, Fraction], second: Mapping[int, Fraction]
) -> dict[str, Fraction]:
    """The sides roll independently, so their chances multiply."""
    found: dict[str, Fraction] = dict.fromkeys(contest_rules.OUTCOMES, Fraction(0))
    for one, chance in first.items():
        for other, other_chance in second.items():
            found[contest_rules.winner(one, other)] += chance * other_chance
    return found


def _labels(first: str, second: str) -> dict[str, str]:
    first, second = (name.capitalize() if name in _UNNAMED else name for name in (first, second))
    return {
        "first": f"{first} wins",
        "second": f"{second} wins",
        "tie": "It is a tie",
        "neither": "Neither succeeds",
    }


def _tell_verdict(
    scene: rk.Scene,
    outcome: str,
    names: Sequence[str],
    sides: Sequence[Body | None],
    /,
    **more: str,
) -> None:
    labels = _labels(*names)
    data = {f"{rk.LABEL}{key}": label for key, label in labels.items()} | {"of": outcome}
    data["story"] = f"{names[0][0].upper()}{names[0][1:]} against {names[1]}. {labels[outcome]}."
    data[rk.WON] = {"first": "yes", "second": "no"}.get(outcome, "")
    scene.say(f"{labels[outcome]}.", "plain", about=None, public=None, **data, **more)
    winner, loser = {"first": sides, "second": sides[::-1]}.get(outcome, (None, None))
    if winner and loser and rk.stance_of(scene.state, winner) == "neutral":
        scene.headline(labels[outcome], loser, tone="bad")
    else:
        scene.headline(labels[outcome], winner, tone="good" if winner else "plain")


def odds_words(found: Mapping[str, Fraction], first: str, second: str) -> str:
    labels = (f"{first} wins", f"{second} wins", "a tie", "neither succeeds")
    said = zip(labels, (found[outcome] for outcome in contest_rules.OUTCOMES), strict=True)
    return f"The contest: {', '.join(f'{label} {rk.percent(p)}' for label, p in said if p)}."


def rival_name(scene: rk.Scene, rival: Rival) -> str:
    """The rival's current name, as they may have been renamed."""
    other = scene.state.maybe(Body, rival.id)
    return other.name if other else rival.name


def judge(scene: rk.Scene, who: Body, attempt: Attempt, d20: D20) -> None:
    """Record one side's roll, push or Yes-but, and give the verdict if both have rolled."""
    if (rival := attempt.rival) is None:
        return
    standing = contest_rules.standing(d20)
    name, data = rival_name(scene, rival), cast(dict[str, str], rk.answering(attempt.call))
    if rival.contest:
        data["contest"] = str(rival.contest)
    if other := scene.state.maybe(Body, rival.id):
        scene.involve(other)

    def updated(view: Rival | None) -> Rival | None:
        """The other side's record of this roll, updated. None if it is for another contest."""
        same = view and (view.id, view.contest) == (who.id, rival.contest)
        seen = scene.narration.secrecy == "open" and not scene.narration.secret
        return replace(view, standing=standing, seen=seen) if view and same else None

    for waiting in scene.state.all(SolarCall):
        if known := updated(waiting.rival):
            scene.state.update(waiting, rival=known)
            scene.say(f"{name} has yet to roll.", "prompt", about=None, public=None, **data)
    if isinstance(other, Character) and other.attempt and (known := updated(other.attempt.rival)):
        scene.state.update(other, attempt=replace(other.attempt, rival=known))
    if rival.standing is not None:
        outcome = contest_rules.winner(*in_order(rival, standing, rival.standing))
        with scene.told_to(rival.secrecy, *filter(None, [who, other])):
            _tell_verdict(
                scene, outcome, in_order(rival, who.name, name), in_order(rival, who, other), **data
            )
        scene.report(contest=outcome)


class Opposing(rk.Action):
    """Each side's terms. The second's keys are the first's, with "second-" before them."""

    difficulty: int = rk.number(
        "The first side's Difficulty.", 0, MOST_SCORE, default=0, fold=False
    )
    positive: int = d20_rolls.dice_field("Positive Dice", "The first side's ")
    negative: int = d20_rolls.dice_field("Negative Dice", "The first side's ")
    second_attribute: str | None = rk.choice(
        "The second side's Attribute, if it differs.", ATTRIBUTES, default=None
    )
    second_difficulty: int = rk.number("The second side's Difficulty.", 0, MOST_SCORE, default=0)
    second_positive: int = rk.number(
        "The second side's Positive Dice.", 0, MOST_EXTRA_DICE, default=0
    )
    second_negative: int = rk.number(
        "The second side's Negative Dice.", 0, MOST_EXTRA_DICE, default=0
    )


def _check_two(people: list[Body]) -> None:
    for who in people:
        systems.check_person(who)
    if len(people) == 2 and people[0] == people[1]:
        raise IllegalError(f"{people[0].name} cannot resist themselves: name two sides.")


class Resist(Opposing, rk.BlindRoll):
    """Make a Resisted Test: both sides test, and the highest successful face wins.

    An opponent takes part with a score of 10 + HD. Give the first side's faces, then the second's.
    """

    verb, standalone = "resist", True
    caption, button = "Resisted Test", "Roll"
    examples = (
        "resist Kaylia Fhet agility",
        "resist Kaylia Fhet agility --second-attribute intellect --second-positive 1",
        "resist 8 14 --odds",
    )
    reports = {"outcome": (str, "`first`, `second`, `tie` or `neither`.")}

    first: str = rk.named("One side, or a score.", "combatant", bare=True, positional=True)
    second: str = rk.named("The other side, or a score.", "combatant", bare=True, positional=True)
    attribute: str | None = rk.choice("The Attribute.", ATTRIBUTES, positional=True, default=None)

    def _sides(self, scene: rk.Scene) -> list[AttributeTest]:
        words = (self.first, self.second)
        pair = [d20_rolls.person_or_number(scene, word, "a score") for word in words]
        people = [who for who in pair if isinstance(who, Body)]
        _check_two(people)
        sides = [
            d20_rolls.set_up(
                scene, who, self[f"{side}attribute"] or self.attribute,
                against=[other], powerful=False, difficulty=self[f"{side}difficulty"],
                positive=self[f"{side}positive"], negative=self[f"{side}negative"],
            )
            for side, who, other in zip(("", "second-"), pair, reversed(pair), strict=True)
        ]  # fmt: skip
        if systems.is_chase(scene, pair, [side.attempt.attribute for side in sides]):
            return [systems.as_piloting(scene, side) for side in sides]
        return sides

    def run(self, scene: rk.Scene) -> None:
        sides = self._sides(scene)
        names = [
            side.who.name if side.who else unnamed
            for side, unnamed in zip(sides, _UNNAMED, strict=True)
        ]

        def odds() -> rk.Answer:
            found = contest_odds(*(standings(scene, side.attempt) for side in sides))
            lines = (
                *(f"{d20_rolls.title_of(scene, s)}." for s in sides),
                odds_words(found, *names),
            )
            bars = rk.Bars("", {label: found[key] for key, label in _labels(*names).items()})
            answer = rk.of_outcomes("", found, contest_rules.OUTCOMES)
            return replace(answer, lines=lines, blocks=(bars,))

        scene.give_odds(odds)
        ruled = scene.ruled_outcome(contest_rules.OUTCOMES)
        with scene.aside():
            rolls = []
            for side, name in zip(sides, names, strict=True):
                scene.dice.roller = name
                with self._for(scene, side):
                    rolls.append(d20_rolls.roll_test(scene, replace(side, in_contest=True)))
        outcome = ruled or contest_rules.resisted_test(*rolls)
        _tell_verdict(scene, outcome, names, [side.who for side in sides])
        scene.report(outcome=outcome)
        (scene.report if self.secrecy == "open" else scene.report_privately)(
            outcomes=[roll.outcome for roll in rolls]
        )
        for mine, theirs in ((0, 1), (1, 0)):
            other = sides[theirs].who
            rival = Rival(
                id=other.id if other else None,
                name=names[theirs],
                standing=contest_rules.standing(rolls[theirs]),
                went_first=theirs == 0,
                secrecy=self.secrecy,
                seen=self.secrecy == "open" and not scene.narration.secret,
            )
            with self._for(scene, sides[mine]):
                d20_rolls.draw_for_extreme(scene, rolls[mine].outcome, sides[mine].who, other)
                # The Overlord overruled the verdict, so neither side can push.
                if ruled and isinstance(who := sides[mine].who, Character):
                    scene.state.update(who, attempt=None)
                elif sides[mine].who:
                    d20_rolls.remember(scene, sides[mine].with_terms(rival=rival), rolls[mine])
        scene.limit_audience(self.secrecy, *(side.who for side in sides if side.who))

    @contextmanager
    def _for(self, scene: rk.Scene, side: AttributeTest) -> Iterator[None]:
        """In secret, each side sees its own roll, and both hear who wins."""
        with scene.own_audience():
            scene.limit_audience(self.secrecy, *filter(None, [side.who]))
            yield


class Contest(Opposing, rk.Calling):
    """Call for a Resisted Test, in which each side makes its own roll.

    Each answers with a test, in either order, and the later roll settles it.
    """

    verb = "contest"
    caption, button = "Call a contest", "Call"
    examples = ('contest Kaylia Fhet agility --stakes "who buys the drinks"',)

    first: str = rk.named("One side.", "combatant", positional=True, label="Who")
    second: str = rk.named("The other side.", "combatant", positional=True, label="Against")
    attribute: str = rk.choice("The Attribute.", ATTRIBUTES, positional=True)

    def run(self, scene: rk.Scene) -> None:
        pair = [scene.find(name, Body) for name in (self.first, self.second)]
        _check_two(pair)
        chase = systems.is_chase(scene, pair, [self.attribute, self.second_attribute or "agility"])
        calls = [
            self.call_on(
                scene, who, roll=self[f"{side}attribute"] or self.attribute, against=(other.id,),
                rival=Rival(
                    id=other.id, name=other.name, standing=None, went_first=bool(side),
                    contest=scene.state.number + 1, secrecy=self.rolled,
                ),
                piloting=chase,
                **{key: self[side + key] for key in ("difficulty", "positive", "negative")},
            )
            for side, who, other in zip(("", "second-"), pair, reversed(pair), strict=True)
        ]  # fmt: skip
        scene.report(calls=[call.id for call in calls])
        self.address(scene, *pair)
        scene.say("The Overlord calls for a Resisted Test.")
        for who, call in zip(pair, calls, strict=True):
            whole, public = (
                f"{who.name} is to {call.order}{call.terms(scene.state, gm=gm)[0]}."
                for gm in (True, False)
            )
            scene.say(whole, public="" if who.hidden else public)
        d20_rolls.tell_stakes(scene, self.stakes, min(pair, key=lambda who: who.hidden))
