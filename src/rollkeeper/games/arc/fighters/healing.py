"""Healing and rest in ARC."""

from rollkeeper.engine.scene.scene import Scene
from rollkeeper.games.arc.records import Fighter
from rollkeeper.games.criticals.bleeding import healers_roll
from rollkeeper.play.harm.health import and_is, health_words, restore_pool
from rollkeeper.play.harm.verbs import Heal, Rest
from rollkeeper.play.turns.acting import spending_turn


class HealByHits(Heal):
    """In ARC, with no amount, the healer rolls their dice and the hits heal."""

    verb = "heal"
    examples = (*Heal.examples, "heal Ogre --by Brann")

    def by_roll(self, scene: Scene, who: Fighter, healer: Fighter) -> None:
        with spending_turn(scene, healer, attacks=False):
            hits = healers_roll(scene, healer, "the healing")
            scene.report_numbers(who, healed=restore_pool(scene, who, self.to, hits))


class RestForEnergy(Rest):
    """In ARC all EP come back."""

    verb = "rest"


def regain_energy(scene: Scene, who: Fighter) -> None:
    who = scene.state.update(who, ep=max(who.ep, who.max_ep))
    rests = f"{who.name} rests: {health_words(who)}"
    public = (
        f"{who.name} rests{and_is(scene, who)}" if scene.has_secret_numbers(who) else f"{rests}."
    )
    scene.say_privately(f"{rests}, {who.ep} EP.", who, public=public)
