"""Healing and rest in ARC."""

from rollkeeper import plugin as rk
from rollkeeper.games.arc.records import Fighter
from rollkeeper.games.criticals.bleeding import healers_roll


class HealByHits(rk.Heal):
    """In ARC, with no amount, the healer rolls their dice and the hits heal."""

    verb = "heal"
    examples = (*rk.Heal.examples, "heal Ogre --by Brann")

    def by_roll(self, scene: rk.Scene, who: Fighter, healer: Fighter) -> None:
        with rk.spending_turn(scene, healer, attacks=False):
            hits = healers_roll(scene, healer, "the healing")
            scene.report_numbers(who, healed=rk.restore_pool(scene, who, self.to, hits))


class RestForEnergy(rk.Rest):
    """In ARC all EP come back."""

    verb = "rest"


def regain_energy(scene: rk.Scene, who: Fighter) -> None:
    who = scene.state.update(who, ep=max(who.ep, who.max_ep))
    rests = f"{who.name} rests: {rk.health_words(who)}"
    public = (
        f"{who.name} rests{rk.and_is(scene, who)}" if scene.has_secret_numbers(who) else f"{rests}."
    )
    scene.say_privately(f"{rests}, {who.ep} EP.", who, public=public)
