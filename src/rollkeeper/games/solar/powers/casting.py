"""Learning and casting powers, and their Backlash."""

from dataclasses import replace

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError, LimitError
from rollkeeper.games.solar.attributes import d20_rolls
from rollkeeper.games.solar.attributes.d20_rolls import AttributeTest, ExtraDice
from rollkeeper.games.solar.attributes.records import Casting
from rollkeeper.games.solar.attributes.rules import D20, MOST_SCORE
from rollkeeper.games.solar.characters.abilities import entry_meant
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.combat.records import SolarQuestion
from rollkeeper.games.solar.gear.records import Resource

_STARDUST = "stardust"


def _stardust(scene: rk.Scene, who: Character) -> list[Resource]:
    """Their Stardust items. A name like "Stardust map" counts only if none ends in Stardust."""
    named = [item for item in scene.state.owned(Resource, who) if _STARDUST in rk.fold(item.name)]
    return [item for item in named if rk.unnumbered(item.name).endswith(_STARDUST)] or named


class Learn(rk.Action):
    """Put a power on a character's sheet, change its note, or take it off."""

    verb, group, who = "learn", "Roster", "owner"
    caption, button = "A power", "Save"
    lead = "Type its name and what it does from the book."
    examples = ('learn Kaylia "Star Fire" --note "A lance of flame"',)

    caster: str = rk.named("Whose it is.", Character, positional=True)
    name: str = rk.text("Its name.", rk.NAME_LIMIT, positional=True, rest=True)
    note: str | None = rk.text("What it does.", default=None)
    forget: bool = rk.flag("Take it off the sheet.", fold=True)
    was: str = rk.text("Rename the power of this name.", rk.NAME_LIMIT, default="")

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.caster, Character)
        powers = dict(who.powers)
        if self.forget:
            name = rk.pick(
                self.was or self.name, list(powers), str, "power", "there is none to forget"
            )
            del powers[name]
            line = f"{who.name} no longer knows {name}"
        else:
            old = entry_meant(powers, self.name, self.was, "power")
            name = self.name if self.was else old or self.name
            # A rename with no new note keeps the old note.
            kept = powers[old] if old and old != name and self.note is None else self.note or ""
            powers = {name if each == old else each: note for each, note in powers.items()}
            powers[name] = kept
            line = f"{who.name} knows {name}{f': {kept}' if kept else ''}"
        if len(powers) > rk.MOST_ITEMS:
            raise LimitError(f"A character knows at most {rk.MOST_ITEMS} powers: forget some.")
        scene.state.update(who, powers=powers)
        scene.say_privately(rk.sentence(line), who)


class CastPower(ExtraDice, rk.SecretRoll):
    """Cast a power: pay for it, then test Willpower at a Difficulty of its Power Level.

    It costs the Power Level less the caster's Level, in Vitality or in Stardust. It need not be on
    the sheet. On a failure the Overlord is asked about a Backlash.
    """

    verb, who = "power", "owner"
    caption, button = "Cast a power", "Cast"
    examples = ('power Kaylia "Star Fire" --level 3',)

    caster: str = rk.named("Who casts.", Character, positional=True)
    name: str = rk.text("The power.", rk.NAME_LIMIT, positional=True, rest=True, label="Power")
    level: int = rk.number("The Power Level.", 1, MOST_SCORE, label="Power Level")
    stardust: int = rk.number(
        "Points of the cost that Stardust pays, 1 Durability each.",
        0,
        MOST_SCORE,
        default=0,
        fold=False,
    )

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.caster, Character)
        known = rk.matches(self.name, list(who.powers), str)
        name = known[0] if len(known) == 1 else self.name
        cost = max(0, self.level - who.level)
        self._check_means(who, cost, sum(i.durability * i.count for i in _stardust(scene, who)))
        rk.check_standing(scene, who)
        scene.limit_audience(self.secrecy, who)
        scene.say(f"{who.name} casts {name} at Power Level {self.level}.")
        with rk.spending_turn(scene, who, attacks=False):
            self._pay(scene, who, cost)
            test = self.set_up_test(scene, who, "willpower", difficulty=self.level)
            casting = Casting(power=name, level=self.level, entry=test.attempt.entry)
            test = test.with_terms(casting=casting)
            d20 = d20_rolls.roll_test(scene, test, lambda: self._odds(scene, test, cost))
        scene.report(cost=cost)
        d20_rolls.tell_extreme(scene, d20, who)
        d20_rolls.remember(scene, test, d20)
        follow(scene, who, casting, d20)

    def _check_means(self, who: Character, cost: int, dust: int) -> None:
        if self.stardust > cost:
            raise IllegalError(
                f"That power costs only {cost}: give no more " + rk.option("stardust") + "."
            )
        if self.stardust > dust:
            has = (
                f"Stardust for only {dust}"
                if dust
                else "no item called Stardust with any Durability"
            )
            raise IllegalError(f"{who.name} has {has}: pay in Vitality.", field="stardust")
        if (due := cost - self.stardust) > (left := max(0, who.health - who.temporary)):
            raise IllegalError(
                f"Power Level {self.level} costs {due} Vitality, and {who.name} has {left}: "
                "pick a lower one, or pay with Stardust.",
                field="level",
            )

    def _pay(self, scene: rk.Scene, who: Character, cost: int) -> None:
        owed = self.stardust
        while owed:
            lot = rk.single_out(scene, next(i for i in _stardust(scene, who) if i.durability))
            paid = min(owed, lot.durability)
            owed, left = owed - paid, scene.state.update(lot, durability=lot.durability - paid)
            scene.say_privately(
                f"{lot.name} pays {paid}, and is at Durability {left.durability}.",
                who,
                public=f"Stardust pays {paid}.",
            )
        if cost > self.stardust:
            rk.hurt(scene, who, cost - self.stardust, how=" as the cost")

    def _odds(self, scene: rk.Scene, test: AttributeTest, cost: int) -> rk.Answer:
        answer = d20_rolls.odds_answer(scene, test)
        dust = f" and {self.stardust} Stardust" if self.stardust else ""
        line = f"It costs {cost - self.stardust} Vitality{dust}, whatever the roll."
        return replace(answer, lines=(line, *answer.lines), result={**answer.result, "cost": cost})


def follow(scene: rk.Scene, who: Character, casting: Casting, d20: D20) -> None:
    """Apply a casting's result. A push or Yes-but replaces the earlier result."""
    for question in scene.state.all(SolarQuestion):
        if question.casting == casting:
            scene.state.remove(question)
    if d20.succeeded:
        scene.say(f"{casting.power} works.", about=who)
        return
    choices = {"none": "No Backlash", "damage": f"{casting.level} damage"}
    if rk.own_table(scene, "solar-backlash"):
        choices["table"] = "Draw on the Backlash table"
    rk.ask(
        scene, "backlash", f"{who.name}'s {casting.power} fails: is there a Backlash?", who,
        choices=choices, casting=casting,
    )  # fmt: skip


@rk.on_answer("backlash")
def _backlash(scene: rk.Scene, question: SolarQuestion, reply: rk.Reply) -> None:
    who = scene.state.get(Character, question.about)
    if reply.words != "none" and who.attempt and who.attempt.casting == question.casting:
        # A push could not undo the Backlash, so the test can no longer be pushed.
        who = scene.state.update(who, attempt=None)
    if reply.words == "damage" and question.casting:
        damage = scene.ruled("damage", question.casting.level)
        rk.hurt(scene, who, damage, how=" from the Backlash")
        scene.report(damage=damage)
    elif reply.words == "table" and not d20_rolls.draw_for_extreme(scene, "backlash", who):
        raise IllegalError("No table is used for Backlash any more: answer none or damage.")
