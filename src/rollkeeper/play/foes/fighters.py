"""Who can fight, and which of their weapons is best."""

import math
from collections.abc import Container, Sequence
from dataclasses import replace
from fractions import Fraction

from rollkeeper.dice import RandomDice
from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.scene.modes import OddsAnswered, OddsMode
from rollkeeper.engine.scene.narration import Narration
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import LimitError, RollkeeperError
from rollkeeper.model.condition import is_down
from rollkeeper.model.draft import Draft
from rollkeeper.model.habits import Habit, habit_of
from rollkeeper.model.records import Combatant, Effect, State
from rollkeeper.model.sides import camp_of, stance_of
from rollkeeper.model.waiting import Question
from rollkeeper.play.foes.game_part import Forecasting
from rollkeeper.play.turns.acting import UNARMED

_MOST_TRIED = 3
"""How many kinds of enemy a weapon's mean damage is measured against."""


def mean_damage(scene: Scene, of: Combatant | str) -> Fraction | None:
    """The mean of a damage roll, or of a combatant's usual one, before bonuses and armour.

    None if they have no such roll, or it cannot be read or worked out in time.
    """
    try:
        dice = of if isinstance(of, str) else scene.game.part(Forecasting).usual_damage(scene, of)
        weights = scene.odds_of(scene.damage_dice(dice)).weights
    except RollkeeperError:
        return None
    dealt = sum(total * ways for total, ways in weights.items() if total > 0)
    return Fraction(dealt, sum(weights.values()))


def _mean_against(scene: Scene, who: Combatant, foe: Combatant, weapon: str) -> float | None:
    """Mean damage by the game's own odds, or None if the attack cannot be made."""
    kind = action_for(scene.game.attack_verb, scene.game)
    asking = replace(scene, state=Draft(scene.state), narration=Narration(), mode=OddsMode())
    try:
        kind({"attacker": who.name, "target": foe.name, "with": weapon}).carry_out(asking)
    except OddsAnswered as answered:
        return float(Fraction(answered.answer.result.get("mean_damage", 0)))
    except LimitError:
        # Only a huge pool exceeds the limit, so rank it first.
        return math.inf
    except RollkeeperError:
        return None
    return 0


def _ranked(scene: Scene, who: Combatant, foes: Sequence[Combatant]) -> tuple[str, ...]:
    """Their working attacks that are no worse than bare hands, by expected damage."""
    names = sorted(item.name for item in scene.state.items(who) if item.attacks)
    means, attacker = {}, next(iter(scene.game.part(Forecasting).attackers(scene.state, who)), who)
    # A crew cannot leave its weapons to punch, however hard it would hit.
    unarmed = attacker.id == who.id and scene.game.part(Forecasting).needs_no_weapon(who)
    bare = [UNARMED] if names and unarmed else []
    for name in [*names, *bare]:
        found = [_mean_against(scene, attacker, foe, name) for foe in foes]
        if None not in found:
            means[name] = sum(filter(None, found))
    if names and not means and (wounds := scene.state.effects(attacker)):
        # A wound that stops every usual attack may leave another way, such as the other arm.
        whole = Draft(scene.state)
        for wound in wounds:
            whole.remove(wound)
        return _ranked(replace(scene, state=whole), who, foes)
    worthy = (name for name in names if means.get(name, -1) >= means.get(UNARMED, 0))
    return tuple(sorted(worthy, key=lambda name: -means[name]))


def _likeness(state: State, who: Combatant) -> str:
    gear = sorted(repr(replace(item, id=0, owner=0)) for item in state.items(who))
    return repr((replace(who, id=0, name="", health=0), gear, state.effects(who)))


def preferences(
    scene: Scene, members: Sequence[Combatant], sides: Sequence[str]
) -> list[tuple[str, ...]]:
    """Rank each member's weapons. This lasts the whole fight, so temporary effects are ignored."""
    state = Draft(scene.state)
    scene = replace(scene, state=state, dice=RecordingDice(RandomDice(0)))
    for effect in state.all(Effect):
        if effect.until != "ended":
            state.remove(effect)
    # An open question may hold up an attack, or the use of a name.
    for question in state.all(Question):
        state.remove(question)
    alike = [(side, _likeness(state, who)) for who, side in zip(members, sides, strict=True)]
    kinds: dict[tuple[str, str], Combatant] = {}
    for kind, who in zip(alike, members, strict=True):
        kinds.setdefault(kind, who)
    ranked = {}
    for (side, likeness), who in kinds.items():
        foes = [foe for (theirs, _), foe in kinds.items() if theirs != side]
        ranked[side, likeness] = _ranked(scene, who, foes[:_MOST_TRIED])
    return [ranked[each] for each in alike]


def _willing(state: State) -> list[Combatant]:
    standing = (who for who in state.all(Combatant) if not is_down(state, who))
    return [who for who in standing if stance_of(state, who) != "neutral"]


def fighting(state: State) -> list[Combatant]:
    """Everyone who is standing, not neutral, and able to attack, with any crew under attack."""
    willing = _willing(state)
    able = [who for who in willing if state.game.part(Forecasting).attackers(state, who)]
    ids = {who.id for who in able}
    for vehicle in (who for who in able if who.aboard):
        for foe in (who for who in able if camp_of(state, who) != camp_of(state, vehicle)):
            habit = habit_of(state, foe)
            if not foe.is_vehicle or (habit and habit.target in vehicle.aboard):
                ids.update(vehicle.aboard)
    return [who for who in willing if who.id in ids]


def in_view(state: State) -> list[Combatant]:
    """Those who fight in the open. Vehicles count with their crews, whatever lies hidden."""
    seen = {who.id: who for who in _willing(state) if not who.hidden}
    inside = {each for who in state.all(Combatant) for each in who.aboard}

    def takes_part(who: Combatant) -> bool:
        if who.aboard:
            return any(each in seen for each in who.aboard)
        return who.id in inside or bool(state.game.part(Forecasting).attackers(state, who))

    return list(filter(takes_part, seen.values()))


def in_reach(
    who: Combatant, foes: Sequence[Combatant], inside: Container[int], habit: Habit | None
) -> list[Combatant]:
    """A vehicle attacks another before anyone on foot, and nobody `inside` one. Someone on foot
    attacks a crew and not its hull. A habit may name anyone, and a vehicle hits back at anyone.
    """
    named = habit.target if habit and (who.is_vehicle or habit.how == "target") else None
    if not who.is_vehicle:
        return [foe for foe in foes if foe.id == named or not foe.aboard]
    hulls = any(foe.is_vehicle for foe in foes)
    usual = (foe.is_vehicle if hulls else foe.id not in inside for foe in foes)
    return [foe for foe, fair in zip(foes, usual, strict=True) if fair or foe.id == named]
