"""Luck Rolls, Complications and curses."""

from typing import NamedTuple

from rollkeeper import plugin as rk
from rollkeeper.dice import GivenDice
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.condition import effects_of
from rollkeeper.games.solar.attributes.d20_rolls import bare_number, tell_stakes
from rollkeeper.games.solar.attributes.records import Misfortune, SolarCall
from rollkeeper.games.solar.characters import abilities
from rollkeeper.games.solar.characters.archetype_rules import LUCKY_BREAK
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.luck import rules as rule


def luck_of(scene: rk.Scene, word: str) -> tuple[Character | None, int]:
    if (luck := bare_number(word, "Luck", rule.MOST)) is not None:
        return None, luck
    who = scene.find(word, Character)
    return who, who.luck


class _Asked(NamedTuple):
    """A question about the scene, which a Luck Roll settles."""

    words: str
    hope: str
    """The answer that favours the character: yes or no."""

    def answer(self, outcome: str) -> str:
        return self.hope if outcome == "lucky" else "no" if self.hope == "yes" else "yes"


def _tell_answer(scene: rk.Scene, who: Character, asked: _Asked, roll: rule.LuckRoll) -> None:
    answer = asked.answer(roll.outcome)
    how = "refuses the roll" if roll.outcome == "refused" else f"is {roll.outcome}"
    drop = f" Luck drops to {roll.luck}." if roll.luck != roll.before else ""
    scene.say(f"The answer is {answer}.")
    scene.headline(
        f"{asked.words} {answer.title()}.", who, roll.outcome,
        moment="luck" if roll.face else "", why=f"{who.name} {how}.{drop}",
    )  # fmt: skip
    scene.report(answer=answer)


def _roll(
    scene: rk.Scene,
    who: Character | None,
    luck: int,
    call: int | None,
    damage: int,
    *,
    refuse: bool = False,
    asked: _Asked | None = None,
) -> None:
    name = who.name if who else "The character"
    title = f"{name} rolls Luck {luck}"

    def picture(*faces: int) -> rk.Picture:
        def read(face: int) -> str:
            return rule.luck_roll(GivenDice([face]), luck).outcome

        return rk.scale(scene.state, who, f"Roll no more than Luck {luck}", 6, read, faces)

    roll = scene.judge(
        title,
        lambda dice: rule.luck_roll(dice, luck, refuse=refuse),
        (*rule.OUTCOMES, "refused"),
        picture=None if refuse else picture,
    )
    answer = rk.answering(call, roll.outcome)
    if asked:
        scene.say(f"{name} asks: {asked.words}", "stakes", asked=asked.words, hope=asked.hope)
        scene.headline()
    if roll.outcome == "refused":
        line = f"{name} refuses the Luck Roll: it goes badly, and Luck stays at {luck}."
        scene.say(line, "plain", **answer)
    elif (face := roll.face) is None:
        line = f"{name} has Luck {luck}, and is {roll.outcome} without a roll."
        scene.say(line, "plain", **answer)
    else:
        drop = f" Luck drops to {roll.luck}." if roll.luck != luck else ""
        line = f"{title}: {roll.face}, {roll.outcome}.{drop}"
        scene.say(line, "roll", verdict=roll.outcome, **answer)
        scene.draw(lambda: picture(face))
        why = drop.strip()
        scene.headline(f"{name} is {roll.outcome}", who, roll.outcome, moment="luck", why=why)
    if asked and who:
        # The answer leads, and the roll is only its working.
        scene.headline()
        _tell_answer(scene, who, asked, roll)
    scene.report(outcome=roll.outcome, luck=roll.luck)
    if who is None:
        return
    before = scene.state.now(who)
    if damage and roll.outcome != "lucky":
        rk.hurt(scene, who, taken := scene.ruled("damage", damage))
        scene.report(damage=taken)
    misfortune = None
    if roll.outcome == "unlucky" and roll.face and before.uses_left(LUCKY_BREAK):
        misfortune = Misfortune(
            entry=scene.state.number + 1, luck_before=luck, secrecy=scene.narration.secrecy,
            call=call, damage=damage, vitality_lost=before.health - scene.state.now(who).health,
        )  # fmt: skip
    scene.state.update(who, luck=max(0, before.luck + roll.luck - luck), misfortune=misfortune)


def roll_what_is_owed(scene: rk.Scene) -> None:
    """Make pending Luck Rolls that risk damage, so that nobody escapes a fire by not rolling."""
    for call in (each for each in scene.state.all(SolarCall) if each.damage):
        who = scene.state.get(Character, call.character)
        scene.state.remove(call)
        with scene.aside(), scene.part(f"{who.name}'s Luck", call.id):
            scene.dice.roller = scene.involve(who).name
            _roll(scene, who, who.luck, call.id, call.damage)


def reroll(scene: rk.Scene, who: Character) -> None:
    """Use Lucky break: refund what the unlucky roll cost, and roll again."""
    if (first := who.misfortune) is None:
        raise IllegalError(f"{who.name} has no unlucky roll to make again: keep it for one.")
    scene.limit_audience(first.secrecy, who)
    abilities.spend(scene, who, LUCKY_BREAK)
    health = min(who.max_health, who.health + first.vitality_lost)
    had, most = who.luck, max(who.luck, first.luck_before, rule.COMPLICATION_CAP)
    who = scene.state.update(who, luck=had + 1, health=health)
    if first.vitality_lost:
        scene.say_numbers(f"{who.name} is back at {rk.health_words(who)}.", who)
    told = (line.data for line in scene.store.entry(first.entry).lines)
    asked = next((_Asked(data["asked"], data["hope"]) for data in told if "asked" in data), None)
    _roll(scene, who, first.luck_before, first.call, first.damage, asked=asked)
    # A Complication may have raised their Luck since, and it stops at its cap.
    if had + 1 != first.luck_before:
        luck = scene.state.update(who, luck=min(most, scene.state.now(who).luck)).luck
        scene.say_privately(f"With all that has happened since, {who.name} has Luck {luck}.", who)


class Luck(rk.Called, rk.SecretRoll):
    """Make a Luck Roll, or refuse it: a d6 above Luck is unlucky and costs a point."""

    verb, who, standalone = "luck", "owner", True
    caption, button = "Luck Roll", "Roll"
    examples = (
        'luck Kaylia --stakes "is there water here?"',
        "luck Kaylia --refuse",
        "luck 4 --odds",
    )
    reports = {"outcome": (str, "`lucky`, `unlucky` or `refused`."), "luck": (int, "What is left.")}

    name: str = rk.named("Who rolls, or a Luck score.", Character, bare=True, positional=True)
    refuse: bool = rk.flag("Take the failure and keep the Luck.")
    stakes: str = rk.text("What hangs on it.", default="", fold=False)

    def run(self, scene: rk.Scene) -> None:
        who, luck = luck_of(scene, self.name)
        scene.limit_audience(self.secrecy, *filter(None, [who]))
        call = rk.take_call(scene, who, "luck", self.call, self.stakes)
        call_id, damage = (call.id, call.damage) if call else (None, 0)
        _roll(scene, who, luck, call_id, damage, refuse=self.refuse)
        tell_stakes(scene, self.stakes or (call.stakes if call else ""), who)


class Ask(rk.SecretRoll):
    """Settle a question about the scene with a Luck Roll, or refuse the roll.

    Lucky gives the answer that favours the character, which is yes unless you say otherwise.
    Unlucky gives the other, and costs a point of Luck. Refusing gives the other, and costs none.
    """

    verb, who = "ask", "owner"
    caption, button = "Ask", "Ask"
    journal = "event"
    examples = (
        'ask Kaylia "Is there water here?"',
        'ask Kaylia "Is a patrol passing?" --yes-is-bad',
        'ask Kaylia "Is the hatch unlocked?" --refuse',
    )
    reports = {**Luck.reports, "answer": (str, "`yes` or `no`.")}

    name: str = rk.named("Whose Luck decides.", Character, positional=True)
    question: str = rk.text("One that yes or no can answer.", positional=True, rest=True)
    yes_is_bad: bool = rk.flag("A lucky roll answers no.", fold=False)
    refuse: bool = rk.flag("Take the bad answer and keep the Luck.", fold=False)

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.name, Character)
        scene.limit_audience(self.secrecy, who)
        words = self.question if "?" in self.question[-2:] else f"{self.question.rstrip('.')}?"
        asked = _Asked(words[0].upper() + words[1:], "no" if self.yes_is_bad else "yes")
        _roll(scene, who, who.luck, None, 0, refuse=self.refuse, asked=asked)


class Complication(rk.Action):
    """Invoke a Complication for +1 Luck, once an adventure."""

    verb, who = "complication", "owner"
    caption, button = "Complication", "Invoke"
    journal = "event"
    examples = ("complication Kaylia",)
    reports = {"luck": (int, "Their Luck after it.")}

    name: str = rk.named("Whose it is.", Character, positional=True)

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.name, Character)
        if who.luck_before_complication is not None:
            raise IllegalError(
                f"{who.name} has invoked their Complication already: wait for the next adventure."
            )
        if who.luck >= rule.COMPLICATION_CAP:
            raise IllegalError(
                f"A Complication raises Luck to at most {rule.COMPLICATION_CAP}, and {who.name} "
                f"has {who.luck}: keep it for later."
            )
        who = scene.state.update(who, luck=who.luck + 1, luck_before_complication=who.luck)
        which = f" ({who.complication})" if who.complication else ""
        invokes = f"{who.name} invokes their Complication"
        scene.say_privately(
            f"{invokes}{which}: Luck rises to {who.luck}.", who, public=f"{invokes}."
        )
        scene.report_privately(who, luck=who.luck)


class Curse(rk.Action):
    """Block or cap a character's Luck refresh, until that effect is ended."""

    verb = "curse"
    journal = "event"
    examples = ("curse Kaylia", "curse Kaylia the black star --cap 2")

    name: str = rk.named("Who is cursed.", Character, positional=True)
    curse: str = rk.text(
        "What to call it.", rk.NAME_LIMIT, positional=True, rest=True, default="curse"
    )
    cap: int | None = rk.number(
        "Luck refreshes to at most this. Default: not at all.", 0, rule.MOST, default=None
    )
    secret: bool = rk.flag("No player knows of it, not even their own.")

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.name, Character)
        curse = rk.add_effect(
            scene,
            who,
            "curse",
            self.curse or "curse",
            "a curse",
            amount=self.cap,
            secret=self.secret,
        )
        if self.secret:
            scene.keep_secret()
        scene.report(effect=curse.id)


def renew(scene: rk.Scene, who: Character) -> int:
    """A new adventure: the Complication's point lapses, and Luck comes back."""
    before = who.luck_before_complication
    kept = who.luck if before is None else min(who.luck, before)
    curses = effects_of(scene.state, who, "curse")
    luck = rule.refreshed(kept, who.max_luck, [curse.amount for curse in curses])
    scene.state.update(who, luck=luck, luck_before_complication=None)
    return luck


def refresh(scene: rk.Scene, who: Character) -> None:
    if (luck := renew(scene, who)) < who.max_luck:
        known = any(not curse.secret for curse in scene.state.effects(who, "curse"))
        scene.say_privately(f"A curse holds {who.name}'s Luck at {luck}.", *[who] * known)
    elif luck != who.luck:
        scene.say_privately(f"{who.name}'s Luck is {luck} again.", who)
