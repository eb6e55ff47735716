"""Damage and healing, to health or to a game's own pools, each with its narration."""

from rollkeeper.engine.actions.game import game_of
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.model.condition import is_dead, is_down
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.habits import habit_of
from rollkeeper.model.records import Combatant
from rollkeeper.model.waiting import Question
from rollkeeper.play.effects.effects import end_effects
from rollkeeper.seats import knowledge
from rollkeeper.wording import if_typed

FULL = 10**9
"""An amount of healing that no loss or wound exceeds."""


def health_words(who: Combatant) -> str:
    temporary = f" and {who.temporary} temporary damage" if who.temporary else ""
    return f"{who.health} of {who.max_health} {who.health_word}{temporary}"


def health_in_a_word(scene: Scene, who: Combatant) -> str:
    """What players are told in place of the totals, if those are secret."""
    return knowledge.health_as_seen(scene.state, who) if scene.has_secret_numbers(who) else ""


def and_is(scene: Scene, who: Combatant) -> str:
    """An ending such as ", and is hurt.", for a sentence that hides the totals."""
    return f", and is {word}." if (word := health_in_a_word(scene, who)) else "."


def tell_health(scene: Scene, who: Combatant, lead: str, public: str = "") -> None:
    """Say what befell them, and how they now are. `public` is the lead without a foe's numbers."""
    told = f"{lead}, and has {health_words(who)}."
    scene.say_numbers(told, who, public=(public or lead) + and_is(scene, who))


def _note_attacker(scene: Scene, who: Combatant, by: int) -> None:
    if (habit := habit_of(scene.state, who)) and habit.how == "attacker" and by != who.id:
        scene.state.update(scene.state.play, grudges=scene.state.play.grudges | {who.id: by})


def hurt(
    scene: Scene,
    who: Combatant,
    amount: int,
    *,
    temporary: bool = False,
    kind: str = "",
    how: str = "",
    secretly: bool = False,
    by: int = 0,
) -> None:
    """`by` is the id of the attacker, for a habit of hitting back.

    `kind` is a game's own word for this sort of damage. `secretly` keeps `how` from players.
    """
    before = who = scene.state.now(who)
    if temporary:
        who = scene.state.update(who, temporary=who.temporary + amount)
    else:
        left = who.health - amount
        who = scene.state.update(who, health=left if who.below_zero else max(0, left))
    kind = "temporary" if temporary else kind
    if not scene.mode.simulated:
        if by and amount:
            _note_attacker(scene, who, by)
        _tell_hurt(scene, before, amount, kind, how, secretly=secretly)
    game_of(scene.state).after_damage(scene, before, amount, kind)


def _tell_hurt(
    scene: Scene, before: Combatant, amount: int, kind: str, how: str, *, secretly: bool
) -> None:
    who = scene.state.now(before)
    was_down = before.health <= before.temporary or is_dead(scene.state, who)
    falls = ", and is down" if is_down(scene.state, who) and not was_down else ""
    takes = f"{who.name} takes {amount} {f'{kind} ' if kind else ''}damage"
    leaving = f", leaving {health_words(who)}{falls}."
    ending = and_is(scene, who) if scene.has_secret_numbers(who) else leaving
    if scene.narration.secret and not who.hidden:
        # Players see the damage that a hidden attacker does, and not the dice behind it.
        scene.say(takes + how + leaving, "damage", public=takes + ending)
    elif secretly and not who.hidden:
        scene.say_privately(takes + how + leaving, public=takes + ending, kind="damage")
    else:
        scene.say_numbers(takes + how + leaving, who, public=takes + how + ending, kind="damage")
    open_how = "" if secretly or scene.narration.secret else how
    dealt = f"{amount}{f' {kind}' if kind else ''}{open_how}"
    tone = "bad" if amount and kind != "temporary" else "plain"
    scene.headline(
        f"{who.name} takes {dealt}{falls}", who, tone=tone,
        moment="fall" if falls else "", target=who.id, secret=False,
        tail=f" for {dealt}{', and downs them' if falls else ''}",
    )  # fmt: skip


def restore(scene: Scene, who: Combatant, amount: int, how: str = "") -> None:
    who = scene.state.now(who)
    healed = max(who.health, min(who.max_health, who.health + amount))
    gained, who = healed - who.health, scene.state.update(who, health=healed)
    scene.narration.healed = True
    # What a foe gains stops at their full health, and so would tell it.
    tell_health(scene, who, f"{who.name} regains {gained}{how}", f"{who.name} recovers{how}")
    game_of(scene.state).after_healing(scene, who, amount)
    if healed >= who.max_health:
        end_effects(scene, (e for e in scene.state.effects(who) if e.until == "healed"))
        for asked in () if scene.mode.simulated else scene.state.all(Question):
            if asked.about == who.id and (usual := asked.default_once_healed) != asked.default:
                scene.state.update(asked, default=usual)
                scene.tell_referee(f"{asked.text} The default is now {usual}.")


def pools(game: GameInfo) -> list[str]:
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
        sign = -1 if pool in scene.game.rising else 1
        return sign * shift(scene, who, pool, sign * amount, how)
    before = scene.state.now(who).health
    restore(scene, who, amount, how)
    return scene.state.now(who).health - before


def shift(scene: Scene, who: Combatant, pool: str | None, change: int, how: str = "") -> int:
    """Move a pool within 0 and full, and return the change. To raise health, use `restore`."""
    who = scene.state.now(who)
    if pool is None or (found := pool_of(scene, who, pool)) is None:
        hurt(scene, who, -change, how=how)
        return scene.state.now(who).health - who.health
    word, value, full = found
    left = max(0, min(max(full, value), value + change))
    scene.state.update(who, **who.pool_changes(pool, left))
    up, down = ("gains", "sheds") if pool in scene.game.rising else ("regains", "loses")
    moves = f"{up if change > 0 else down} {abs(left - value)}"
    moved = f"{who.name} {moves} {word}{how}"
    public = "" if scene.has_secret_numbers(who) else f"{moved}."
    scene.say_privately(f"{moved}, and has {left} of {full}.", who, public=public)
    return left - value
