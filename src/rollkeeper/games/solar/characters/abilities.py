"""Spending and refilling an ability's uses, and Second wind."""

from collections.abc import Collection

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.solar.characters.archetype_rules import PERIODS, SECOND_WIND, Ability, Period
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.combat.records import SolarQuestion, can_take_second_wind


def spend(scene: rk.Scene, who: Character, ability: Ability) -> None:
    who = scene.state.now(who)
    spent = {**who.uses_spent, ability.name: who.uses_spent.get(ability.name, 0) + 1}
    left = scene.state.update(who, uses_spent=spent).uses_left(ability)
    uses = f"{who.name} uses {ability.name}"
    scene.say_privately(f"{uses}, and has {left} left this {ability.per}.", who, public=f"{uses}.")
    scene.report_privately(who, uses_left=left)


def refill(scene: rk.Scene, period: Period) -> None:
    over = PERIODS[: PERIODS.index(period) + 1]
    away = (who for who in scene.state.departed() if isinstance(who, Character))
    for who in (*scene.state.all(Character), *away):
        if who.misfortune:
            scene.state.update(who, misfortune=None)
        if who.uses_spent:
            lasting = {each.name for each in who.abilities if each.per not in over}
            spent = {name: uses for name, uses in who.uses_spent.items() if name in lasting}
            scene.state.update(who, uses_spent=spent)


def offer_second_wind(scene: rk.Scene, who: Character) -> None:
    if can_take_second_wind(scene.state, who):
        rk.ask(
            scene, "second-wind", f"{who.name} is at 0 Vitality: do they use {SECOND_WIND.name}?",
            who, choices={"yes": "Yes, regain 1d6 + Level", "no": "No, stay down"}, decider=who,
        )  # fmt: skip


def take_second_wind(scene: rk.Scene, who: Character) -> None:
    spend(scene, who, SECOND_WIND)
    scene.dice.roller = who.name
    amount, how = scene.amount(f"1d6+{who.level}", "the second wind")
    rk.restore(scene, who, amount, how)
    scene.report_numbers(who, vitality=scene.state.now(who).health)


@rk.on_answer("second-wind")
def _second_wind(scene: rk.Scene, question: SolarQuestion, reply: rk.Reply) -> None:
    who = scene.state.get(Character, question.about)
    if reply.words == "yes":
        take_second_wind(scene, who)


def entry_meant(known: Collection[str], name: str, was: str, what: str) -> str | None:
    """The name of the power or ability to change, or None to add a new one."""
    namesake = next((each for each in known if rk.fold(each) == rk.fold(name)), None)
    old = rk.pick(was, list(known), str, what, "add it first") if was else namesake
    if namesake not in (None, old):
        raise IllegalError(f"They have {namesake} already: choose another name.", field="name")
    return old
