"""Healing and rest in ARC."""

from rollkeeper.commands.healing import Heal, Rest
from rollkeeper.engine import harm
from rollkeeper.engine.scene import Scene
from rollkeeper.engine.turns import spending_turn
from rollkeeper.games.arc.records import Fighter
from rollkeeper.games.wounds.actions.bleeding import healers_roll


class HealByHits(Heal):
    """In ARC, with no amount, the healer rolls their dice and the hits heal."""

    verb = "heal"
    examples = (*Heal.examples, "heal Ogre --by Brann")

    def by_roll(self, scene: Scene, who: Fighter, healer: Fighter) -> None:
        with spending_turn(scene, healer, attacks=False):
            hits = healers_roll(scene, healer, "the healing")
            scene.report_numbers(who, healed=harm.restore_pool(scene, who, self.to, hits))


class RestForEnergy(Rest):
    """In ARC all EP come back."""

    verb = "rest"


def regain_energy(scene: Scene, who: Fighter) -> None:
    who = scene.state.update(who, ep=max(who.ep, who.max_ep))
    rests = f"{who.name} rests: {harm.health_words(who)}"
    public = (
        f"{who.name} rests{harm.and_is(scene, who)}"
        if scene.has_secret_numbers(who)
        else f"{rests}."
    )
    scene.say_privately(f"{rests}, {who.ep} EP.", who, public=public)
