"""Gaining Levels."""

from collections import Counter
from fractions import Fraction
from functools import partial

from rollkeeper import plugin as rk
from rollkeeper.chance import chances
from rollkeeper.errors import ForbiddenError, LimitError
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES, MOST_SCORE
from rollkeeper.games.solar.characters import level_rules as rule
from rollkeeper.games.solar.characters.records import Character


def finish_adventure(scene: rk.Scene, who: Character) -> None:
    if not rk.is_dead(scene.state, who):
        who = scene.state.update(who, adventures=scene.state.now(who).adventures + 1)
        if who.level_due:
            scene.say(f"{who.name} has earned Level {who.level + 1}.", about=who)


def _rise(score: int, rolls: int) -> Fraction:
    """The chance that any of `rolls` Improvement Rolls raises the score."""
    if not rule.can_improve(score):
        return Fraction(0)
    once = chances(lambda dice: rule.improvement_roll(dice, score, "").outcome)
    return 1 - once["unchanged"] ** rolls


def _odds(who: Character, order: tuple[str, ...]) -> rk.Answer:
    rises = {name: _rise(getattr(who, name), rolls) for name, rolls in Counter(order).items()}
    said = ", ".join(f"{name.title()} {rk.percent(chance)}" for name, chance in rises.items())
    picked = rises[order[0]]
    return rk.Answer(
        (f"The chance of rising at Level {who.level + 1}: {said}.",),
        {
            "odds": rk.fractions({"improved": picked, "unchanged": 1 - picked}),
            "improved_odds": rk.fractions(rises),
        },
    )


def _improve(scene: rk.Scene, who: Character, attribute: str, why: str, *, again: bool) -> bool:
    word, score = attribute.title(), getattr(who, attribute)
    if not rule.can_improve(score):
        if not again:
            scene.say_privately(f"{word} {score} can rise no further.", who)
        return False
    with scene.part(f"Prime {word}" if again else word):
        improve = partial(rule.improvement_roll, score=score, purpose=f"{word} ({why})")
        roll = scene.judge(word, improve, rule.OUTCOMES)
    improved = roll.outcome == "improved"
    line = f"{word} {score} ({why}): {roll.face}, {roll.outcome}"
    line += f" to {score + 1}." if improved else "."
    scene.say_privately(line, who, kind="roll", verdict=roll.outcome)
    if improved:
        who = scene.state.update(who, **{attribute: score + 1})
    if improved and attribute == "intellect":
        who = scene.state.update(who, sanity=who.sanity + 1, max_sanity=who.max_sanity + 1)
        scene.say_privately(f"Sanity rises with it, to {who.sanity} of {who.max_sanity}.", who)
    return improved


class Advance(rk.SecretRoll):
    """Gain a Level, and make its Improvement Rolls.

    A d20 above an Attribute's full score raises it: first the one that is picked, then each Prime.
    A player can do this when the Level is due, and the Overlord at any time.
    """

    verb, who = "advance", "owner"
    milestone = True
    caption, button = "Gain a Level", "Roll"
    journal = "event"
    examples = ("advance Kaylia agility",)

    name: str = rk.named("Who gains it.", Character, positional=True, label="Who")
    attribute: str = rk.choice(
        "The Attribute that they try to improve.", ATTRIBUTES, positional=True
    )

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.name, Character)
        if not (who.level_due or scene.seat.gm):
            raise ForbiddenError(
                f"{who.name}'s next Level is not due: play on, or ask {scene.referee}."
            )
        if who.level >= MOST_SCORE:
            raise LimitError(f"Level {MOST_SCORE} is the highest: there is none to gain.")
        scene.limit_audience(self.secrecy, who)
        rules = who.archetype_rules
        order, gain = (self.attribute, *rules.primes), rules.vitality_a_level
        scene.give_odds(lambda: _odds(who, order))
        # Gaining a Level does not revive someone who is down.
        health = who.health if rk.is_down(scene.state, who) else who.health + gain
        who = scene.state.update(
            who, level=who.level + 1, health=health, max_health=who.max_health + gain,
            adventures=max(0, who.adventures - (rule.adventures_for(who.level + 1) or 0)),
        )  # fmt: skip
        scene.say_numbers(
            f"{who.name} reaches Level {who.level}, with {who.max_health} full Vitality.", who
        )
        improved: list[str] = []
        for place, attribute in enumerate(order):
            why, again = "Prime" if place else "picked", attribute in order[:place]
            who = scene.state.now(who)
            if attribute not in improved and _improve(scene, who, attribute, why, again=again):
                improved.append(attribute)
        who = scene.state.now(who)
        risen = rk.listed([f"{name.title()} {getattr(who, name)}" for name in improved])
        scene.say_privately(f"{who.name} now has {risen}." if risen else "No Attribute rises.", who)
        scene.report(level=who.level)
        scene.report_privately(who, improved=improved)
