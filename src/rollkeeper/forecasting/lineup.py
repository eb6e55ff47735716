"""Who fights, on which side, and with what."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rollkeeper.dice import RandomDice
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.scene.modes import OddsAnswered, OddsMode
from rollkeeper.engine.scene.narration import Narration
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import LimitError, RollkeeperError
from rollkeeper.forecasting.game_part import Forecasting
from rollkeeper.model.condition import is_down
from rollkeeper.model.draft import Draft
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, Effect, State
from rollkeeper.model.sides import PARTY, stance_of
from rollkeeper.model.waiting import Question
from rollkeeper.play.turns.acting import UNARMED

DRAW = "draw"
_MOST_TRIED = 3
"""Kinds of enemy against whom an attack's damage is worked out."""


@dataclass(frozen=True)
class Lineup:
    """Members are known by their places in it, which is the order in which they were added."""

    state: State
    members: Sequence[Combatant]
    sides: Sequence[str]
    """Each member's."""
    camps: Sequence[str]
    """The same for those who fight together, and "party" for the party."""
    preferences: Sequence[tuple[str, ...]]


def sides_of(members: Sequence[Combatant]) -> list[str]:
    """Someone with no side is a side by themselves, unless the players share them."""
    members = [replace(who, side=PARTY) if who.role == "shared" else who for who in members]
    spelled: dict[str, str] = {}
    found = [spelled.setdefault(fold(c.side), c.side) if c.side else c.name for c in members]
    taken = {DRAW, *spelled.values()}
    return [
        f"{side} (side)" if side == DRAW or (side in taken and not who.side) else side
        for who, side in zip(members, found, strict=True)
    ]


def _mean_damage(scene: Scene, who: Combatant, foe: Combatant, weapon: str) -> float | None:
    """By the game's own odds. None for an attack that cannot be made."""
    kind = action_for(scene.game.attack_verb, scene.game)
    asking = replace(scene, state=Draft(scene.state), narration=Narration(), mode=OddsMode())
    try:
        kind({"attacker": who.name, "target": foe.name, "with": weapon}).carry_out(asking)
    except OddsAnswered as answered:
        return float(Fraction(answered.answer.result.get("mean_damage", 0)))
    except LimitError:
        # Only a great many dice are too much to work out.
        return math.inf
    except RollkeeperError:
        return None
    return 0


def _ranked(scene: Scene, who: Combatant, foes: Sequence[Combatant]) -> tuple[str, ...]:
    """Their working attacks that are no worse than bare hands, by expected damage."""
    names = sorted(item.name for item in scene.state.items(who) if item.attacks)
    means, attacker = {}, next(iter(scene.game.part(Forecasting).attackers(scene.state, who)), who)
    # A crew cannot leave its weapons to punch, however hard it would hit.
    bare = [UNARMED] if names and attacker.id == who.id else []
    for name in [*names, *bare]:
        found = [_mean_damage(scene, attacker, foe, name) for foe in foes]
        if None not in found:
            means[name] = sum(filter(None, found))
    worthy = (name for name in names if means.get(name, -1) >= means.get(UNARMED, 0))
    return tuple(sorted(worthy, key=lambda name: -means[name]))


def _likeness(state: State, who: Combatant) -> str:
    gear = sorted(repr(replace(item, id=0, owner=0)) for item in state.items(who))
    return repr((replace(who, id=0, name="", health=0), gear, state.effects(who)))


def _preferences(
    scene: Scene, members: Sequence[Combatant], sides: Sequence[str]
) -> list[tuple[str, ...]]:
    """They hold for the whole fight, so a numbed arm or a dropped sword does not count."""
    state = scene.state
    for effect in state.all(Effect):
        if effect.until != "ended":
            state.remove(effect)
    alike = [(side, _likeness(state, who)) for who, side in zip(members, sides, strict=True)]
    kinds: dict[tuple[str, str], Combatant] = {}
    for kind, who in zip(alike, members, strict=True):
        kinds.setdefault(kind, who)
    ranked = {}
    for (side, likeness), who in kinds.items():
        foes = [foe for (theirs, _), foe in kinds.items() if theirs != side]
        ranked[side, likeness] = _ranked(scene, who, foes[:_MOST_TRIED])
    return [ranked[each] for each in alike]


def fighting(state: State) -> list[Combatant]:
    """Those who would take part."""
    standing = (who for who in state.all(Combatant) if not is_down(state, who))
    willing = (who for who in standing if stance_of(state, who) != "neutral")
    return [who for who in willing if state.game.part(Forecasting).attackers(state, who)]


def line_up(
    scene: Scene, members: Sequence[Combatant], sides: Sequence[str], camps: Sequence[str]
) -> Lineup:
    """Everyone comes into view. What the table has yet to answer is left out.

    Each member's side becomes their camp, so that who falls makes no difference to who is whose.
    """
    draft = Draft(scene.state)
    for question in draft.all(Question):
        draft.remove(question)
    present = {each for who in members for each in (who.id, *who.aboard)}
    idle = [who for who in draft.all(Combatant) + draft.departed() if who.id not in present]
    for who in idle:
        draft.remove(who)
    draft.forget({who.id for who in idle})
    for who, camp in zip(members, camps, strict=True):
        draft.update(who, hidden=False, side=camp)
        for each in who.aboard:
            draft.update(draft.get(Combatant, each), side=camp)
    draft.update(draft.play, stances={fold(camp): "alone" for camp in camps})
    members, state = list(map(draft.now, members)), draft.frozen(draft.number)
    scene = replace(scene, state=Draft(state), dice=RecordingDice(RandomDice(0)))
    return Lineup(state, members, sides, camps, _preferences(scene, members, camps))
