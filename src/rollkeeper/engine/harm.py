"""Damage, healing, and effects coming and going, each with its narration."""

from collections.abc import Iterable
from typing import Any

from rollkeeper.campaign.condition import effect_words, is_dead, is_down
from rollkeeper.campaign.game import Game
from rollkeeper.campaign.records import Combatant, Effect
from rollkeeper.engine.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.wording import if_typed

FULL = 10**9
"""An amount of healing that no loss or wound exceeds."""


def health_words(who: Combatant) -> str:
    temporary = f" and {who.temporary} temporary damage" if who.temporary else ""
    return f"{who.health} of {who.max_health} {who.health_word}{temporary}"


def hurt(
    scene: Scene,
    who: Combatant,
    amount: int,
    *,
    temporary: bool = False,
    kind: str = "",
    how: str = "",
) -> None:
    """`kind` is a game's own word for this sort of damage."""
    before = who = scene.state.now(who)
    was_down = is_down(scene.state, who)
    if temporary:
        who = scene.state.update(who, temporary=who.temporary + amount)
    else:
        left = who.health - amount
        who = scene.state.update(who, health=left if who.below_zero else max(0, left))
    kind = "temporary" if temporary else kind
    falls = ", and is down" if is_down(scene.state, who) and not was_down else ""
    takes = f"{who.name} takes {amount} {f'{kind} ' if kind else ''}damage"
    leaving = f", leaving {health_words(who)}{falls}."
    # Players see the damage that a hidden attacker does, and not the dice behind it.
    public = takes + leaving if scene.narration.secret and not who.hidden else None
    scene.say(takes + how + leaving, "damage", about=who, public=public)
    scene.game.after_damage(scene, before, amount, kind)


def restore(scene: Scene, who: Combatant, amount: int, how: str = "") -> None:
    who = scene.state.now(who)
    healed = max(who.health, min(who.max_health, who.health + amount))
    gained, who = healed - who.health, scene.state.update(who, health=healed)
    scene.narration.healed = True
    scene.say(f"{who.name} regains {gained}{how}, and has {health_words(who)}.", about=who)
    scene.game.after_healing(scene, who, amount)
    if healed >= who.max_health:
        end_all(scene, (e for e in scene.state.effects(who) if e.until == "healed"))


def pools(game: Game) -> list[str]:
    """Everything that can be lost and restored, health first."""
    kinds = (kind for kind in game.adds.values() if issubclass(kind, Combatant))
    return [*dict.fromkeys(kind.health_word.lower() for kind in kinds), *game.pools]


def pool_of(scene: Scene, who: Combatant, pool: str | None) -> tuple[str, int, int] | None:
    """A pool's word with its present and full values, or None for health."""
    if pool is None or pool == who.health_word.lower():
        return None
    if (values := who.pool(pool)) is None:
        raise IllegalError(
            f"{who.name} has no {pool}: see what the sheet has" + if_typed(" with show") + "."
        )
    return scene.game.pools[pool], *values


def restore_pool(scene: Scene, who: Combatant, pool: str | None, amount: int, how: str = "") -> int:
    """Healing of 0 is still healing: it stops a slight bleed."""
    if pool_of(scene, who, pool):
        return shift(scene, who, pool, amount, how)
    before = scene.state.now(who).health
    restore(scene, who, amount, how)
    return scene.state.now(who).health - before


def shift(scene: Scene, who: Combatant, pool: str | None, change: int, how: str = "") -> int:
    """Move a pool within 0 and full, and give the change that was made. Health only falls here."""
    who = scene.state.now(who)
    if pool is None or (found := pool_of(scene, who, pool)) is None:
        hurt(scene, who, -change, how=how)
        return scene.state.now(who).health - who.health
    word, value, full = found
    left = max(0, min(max(full, value), value + change))
    scene.state.update(who, **who.pool_changes(pool, left))
    moves = f"regains {left - value}" if change > 0 else f"loses {value - left}"
    moved = f"{who.name} {moves} {word}{how}"
    scene.say_privately(f"{moved}, and has {left} of {full}.", who, public=f"{moved}.")
    return left - value


def add_effect(
    scene: Scene, who: Combatant, kind: str, name: str, cause: str, **details: Any
) -> Effect:
    if details.get("until") == "turn":
        # Where turns are not called, the next round is the latest that their turn can come.
        details["last_round"] = scene.state.story.round + 1
    effect = scene.state.add(Effect, owner=who.id, kind=kind, name=name, cause=cause, **details)
    told = " has died" if kind == "dead" else f": {effect_words(scene.state, effect)}"
    scene.say(f"{who.name}{told}.", about=who)
    return effect


def die(scene: Scene, who: Combatant, cause: str) -> None:
    """They leave play as the action ends: see waiting.tidy."""
    if not is_dead(scene.state, who):
        add_effect(scene, who, "dead", "dead", cause)


def bring_back(scene: Scene, who: Combatant) -> None:
    for death in scene.state.effects(who, "dead"):
        scene.state.remove(death)
    scene.state.update(who, departed="")
    scene.say(f"{who.name} is back.", about=who)


def for_rounds(scene: Scene, rounds: int) -> dict[str, Any]:
    """Details for an effect that lasts the rest of this round and so many more."""
    return {"until": "round", "last_round": scene.state.story.round + rounds}


def end(scene: Scene, effect: Effect) -> None:
    who = scene.state.get(Combatant, effect.owner)
    if effect.kind == "dead":
        bring_back(scene, who)
        return
    scene.state.remove(effect)
    scene.say(f"Over for {who.name}: {effect.name}.", about=who)


def end_all(scene: Scene, effects: Iterable[Effect]) -> None:
    for effect in list(effects):
        if scene.state.maybe(Effect, effect.id):
            end(scene, effect)
