"""Effects beginning and ending, death among them, each with its narration."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rollkeeper.engine.scene.scene import Scene
from rollkeeper.model.condition import effect_words, is_dead
from rollkeeper.model.records import Combatant, Effect


def add_effect(
    scene: Scene, who: Combatant, kind: str, name: str, cause: str, **details: Any
) -> Effect:
    if details.get("until") == "turn":
        # Where turns are not called, the next round is the latest that their turn can come.
        details["last_round"] = scene.state.play.round + 1
    if scene.narration.secrecy != "open" and not details.get("secret"):
        # Everyone sees the effect, and its cause would tell how a secret roll went.
        cause = "something unseen"
    effect = scene.state.add(Effect, owner=who.id, kind=kind, name=name, cause=cause, **details)
    if scene.mode.simulated:
        return effect
    told = " has died" if kind == "dead" else f": {effect_words(scene.state, effect)}"
    tell_of(scene, effect, f"{who.name}{told}.")
    tone = "good" if effect.is_boon else "bad"
    if kind == "dead":
        scene.headline(f"{who.name} has died", who, tone=tone, moment="fall")
    else:
        scene.headline(f"{who.name}: {name}", who, tone=tone, aside=True, secret=True)
    return effect


def tell_of(scene: Scene, effect: Effect, text: str) -> None:
    """Narrate of an effect. If it is secret, players cannot tell that a line is missing."""
    if effect.secret:
        scene.say_privately(text)
    else:
        scene.say(text, about=scene.state.get(Combatant, effect.owner))


@contextmanager
def as_secret_as(scene: Scene, effect: Effect) -> Iterator[None]:
    """What is said and rolled in here is the game master's alone, if the effect is secret."""
    if not effect.secret:
        yield
        return
    with scene.own_audience():
        scene.limit_audience("blind")
        yield


def die(scene: Scene, who: Combatant, cause: str) -> None:
    """Mark them dead. They leave play as the action ends, in `lapsing.tidy`."""
    if not is_dead(scene.state, who):
        add_effect(scene, who, "dead", "dead", cause)


def bring_back(scene: Scene, who: Combatant) -> None:
    for death in scene.state.effects(who, "dead"):
        scene.state.remove(death)
    scene.state.update(who, departed="")
    scene.say(f"{who.name} is back.", about=who)


def for_rounds(scene: Scene, rounds: int) -> dict[str, Any]:
    """Details for an effect that lasts the rest of this round and so many more."""
    return {"until": "round", "last_round": scene.state.play.round + rounds}


def end_effect(scene: Scene, effect: Effect) -> None:
    who = scene.state.get(Combatant, effect.owner)
    if effect.kind == "dead":
        bring_back(scene, who)
        return
    scene.state.remove(effect)
    tell_of(scene, effect, f"Over for {who.name}: {effect.name}.")


def end_effects(scene: Scene, effects: Iterable[Effect]) -> None:
    for effect in list(effects):
        if scene.state.maybe(Effect, effect.id):
            end_effect(scene, effect)
