"""The Recovery Roll."""

from collections.abc import Sequence

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import Body
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.records import Being
from rollkeeper.games.solar.vehicles.records import Vehicle


def recovery_of(who: Body) -> str:
    return who.recovery if isinstance(who, Character) else Character.recovery


def recover(scene: rk.Scene, who: Being) -> None:
    if isinstance(who, Vehicle):
        scene.say(f"{who.name} regains no Hull by resting: it needs repair.", about=who)
        return
    if lost := who.nonlethal_lost:
        scene.state.update(who, health=who.health + lost, nonlethal=0)
        scene.say_numbers(f"{who.name} gets over {lost} nonlethal damage.", who)
    amount, how = scene.amount(recovery_of(who), f"{who.name}'s Recovery Roll")
    rk.restore(scene, who, amount, f" by resting{how}")


class RestToRecover(rk.Rest):
    """In Solar Blades each makes a Recovery Roll of Vitality."""

    verb = "rest"

    def give_odds(self, scene: rk.Scene, resting: Sequence[Body]) -> None:
        rolls = "+".join(f"({recovery_of(who)})" for who in resting if not isinstance(who, Vehicle))
        scene.give_odds(lambda: rk.of_totals("Recovery in all", scene.odds_of(rolls or "0")))
