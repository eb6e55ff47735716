"""Typing in an ability from the book, and using one."""

from collections.abc import Mapping
from dataclasses import replace

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError, LimitError
from rollkeeper.games.solar.characters import abilities
from rollkeeper.games.solar.characters.archetype_rules import (
    EVASION,
    LUCKY_BREAK,
    PERIODS,
    SECOND_WIND,
    Ability,
    Period,
)
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.combat.records import SolarQuestion, can_take_second_wind
from rollkeeper.games.solar.luck import luck_rolls


class AddAbility(rk.Action, rk.HasFormDefaults):
    """Put an ability on a character's sheet, change it, or take it off.

    Its uses refill by themselves. What it does is the table's to carry out.
    """

    verb, group, who = "ability", "Roster", "owner"
    caption, button = "An ability", "Save"
    lead = "Type it in from the book. Its uses refill by themselves."
    examples = ('ability Kaylia "Old contacts" --uses 1 --per adventure --note "Knows someone"',)

    owner: str = rk.named("Whose it is.", Character, positional=True)
    name: str = rk.text("Its name.", rk.NAME_LIMIT, positional=True, rest=True)
    note: str | None = rk.text("What it does.", default=None, fold=False)
    uses: int = rk.number(
        "How many uses. With none, it always holds.", 0, 99, default=0, fold=False
    )
    per: Period = rk.choice("When the uses refill.", PERIODS, default="adventure", fold=False)
    each_level: bool = rk.flag("It has that many uses for each Level.", fold=False)
    forget: bool = rk.flag("Take it off the sheet.", fold=False)
    was: str = rk.text("Rewrite the ability of this name.", rk.NAME_LIMIT, default="")

    @classmethod
    def form_defaults(
        cls, state: rk.State, seat: rk.Seat, given: Mapping[str, str]
    ) -> rk.FormDefaults:
        idle = set() if rk.whole(given.get("uses", "")) else {"per", "each-level"}
        if "forget" in given:
            idle = {"note", "uses", "per", "each-level"}
        return rk.FormDefaults(idle=idle)

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.owner, Character)
        if any(rk.fold(each.name) == rk.fold(self.name) for each in who.archetype_rules.abilities):
            raise IllegalError(f"{self.name} comes with the archetype: name another.", field="name")
        own, spent = {each.name: each for each in who.own_abilities}, who.uses_spent
        if self.forget:
            gone = rk.pick(self.was or self.name, list(own), str, "ability", "none was added")
            line = f"{who.name} no longer has {own.pop(gone).name}"
        else:
            old = abilities.entry_meant(own, self.name, self.was, "ability")
            name = self.name if self.was else old or self.name
            own = {name if each == old else each: known for each, known in own.items()}
            spent = {name if each == old else each: uses for each, uses in spent.items()}
            ability = Ability(
                name=name,
                note=self.note or "",
                uses=self.uses,
                per=self.per,
                each_level=self.each_level,
            )
            # A rename with no other option keeps the rest of the ability.
            if old and old != name and self.given.keys() <= {"owner", "name", "was"}:
                ability = replace(own[name], name=name)
            own[name] = ability
            uses = f", {ability.uses_at(who.level)} each {ability.per}" if ability.uses else ""
            line = f"{who.name} has {name}{uses}{f': {ability.note}' if ability.note else ''}"
        if len(own) > rk.MOST_ITEMS:
            raise LimitError(f"A character has at most {rk.MOST_ITEMS} abilities: forget some.")
        scene.state.update(who, own_abilities=tuple(own.values()), uses_spent=spent)
        scene.say_privately(rk.sentence(line), who)


class Invoke(rk.Rolling):
    """Spend one use of an ability."""

    verb, who, carries_on = "invoke", "owner", True
    revises = True
    caption, button = "Use an ability", "Use it"
    journal = "event"
    examples = ("invoke Kaylia old contacts",)

    name: str = rk.named("Whose it is.", Character, positional=True, label="Who")
    ability: str = rk.text("The ability.", rk.NAME_LIMIT, positional=True, rest=True)

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.name, Character)
        what = f"ability of {who.name}'s"
        ability = rk.pick(self.ability, who.abilities, lambda each: each.name, what, "add it first")
        if not ability.uses:
            raise IllegalError(f"{ability.name} always holds: there is nothing to spend.")
        if not who.uses_left(ability):
            raise IllegalError(f"{ability.name} has no use left: wait for the next {ability.per}.")
        if ability == EVASION:
            raise IllegalError(
                f"{ability.name} is offered when {who.name} is attacked: wait for that."
            )
        if ability == SECOND_WIND:
            self._second_wind(scene, who)
        elif ability == LUCKY_BREAK:
            luck_rolls.reroll(scene, who)
        else:
            abilities.spend(scene, who, ability)
            if ability.note:
                scene.say_privately(rk.sentence(ability.note), who)

    def _second_wind(self, scene: rk.Scene, who: Character) -> None:
        if not can_take_second_wind(scene.state, who):
            raise IllegalError(f"{SECOND_WIND.name} is for someone alive at 0 Vitality: keep it.")
        for question in scene.state.all(SolarQuestion):
            if (question.kind, question.about) == ("second-wind", who.id):
                scene.state.remove(question)
        abilities.take_second_wind(scene, who)
