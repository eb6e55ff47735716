"""Lasting effects on a combatant."""

from collections.abc import Iterable, Set
from typing import Self

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import WoundEffect
from rollkeeper.games.solar.vehicles.records import Vehicle
from rollkeeper.games.solar.vehicles.rules import BREAKDOWNS
from rollkeeper.plugin.values import frozen_kw


@frozen_kw
class SolarEffect(WoundEffect, saved_as="effect"):
    to: int | None = None
    """For "exposed": the only foe who gets the Positive Die. None means anyone."""
    part_of: str = ""
    """The name of the breakdown whose row caused it, and whose end is its end too."""

    @property
    def is_boon(self) -> bool:
        return self.kind in ("positive", "evading")

    def ends(self, state: rk.State) -> str:
        mended = self.kind in BREAKDOWNS or self.part_of
        if mended and self.until in ("ended", "bandaged", "recovered"):
            return "until it is mended"
        if self.until == "bandaged" and state.maybe(Vehicle, self.owner):
            return "until a repair to its Hull stops it"
        if self.kind in ("evading", "swerving"):
            return "until the pilot's next turn"
        return super().ends(state)

    def does(self, state: rk.State) -> str:
        if self.kind == "exposed":
            rival = state.maybe(rk.Combatant, self.to)
            whose = "anyone" if self.to is None else "one foe"
            whose = rival.name if rival and not rival.hidden else whose
            return f"a Positive Die for {whose} against them"
        if self.kind == "curse" and self.amount is not None:
            return f"Luck refreshes to at most {self.amount}"
        hazard = "each round, each of the crew makes a Luck Roll or takes the Destruction as damage"
        return {
            "electrics": hazard,
            "fire": f"{hazard}; systems are that much harder to work",
            "radiation": "a Durability Roll each round",
            "evading": f"attacks on it are {self.amount} harder",
            "swerving": f"its own attacks are {self.amount} harder",
            "penalty": f"a Negative Die on {self.penalised}",
            "curse": "Luck does not refresh",
            "positive": "a Positive Die on their actions",
            "negative": "a Negative Die on their actions",
        }.get(self.kind) or super().does(state)

    def remedy(self, state: rk.State) -> rk.Shortcut | None:
        """A vehicle is mended by its crew, and never bandaged."""
        if self.part_of or (self.kind == "bleeding" and state.maybe(Vehicle, self.owner)):
            return None
        return super().remedy(state)

    def waits(self, state: rk.State) -> Iterable[rk.Wait]:
        if self.part_of:
            owner = state.get(rk.Combatant, self.owner)
            if all(each.name != self.part_of for each in state.effects(owner, "breakdown")):
                words = f"Over for {owner.name}: {self.name}"
                return (rk.Wait(words, (owner.id,), "open", None, applies=False),)
        # Swerving runs its course, or a pilot could shed it by leaving the controls for a moment.
        vehicle = state.maybe(Vehicle, self.owner) if self.kind == "evading" else None
        if vehicle is None:
            return ()
        pilot = vehicle.at_the_controls(state)
        words = f"Nobody is at the controls, so {vehicle.name} stops evading"
        words = "" if vehicle.is_wrecked(state) else words
        # A fall that may yet be taken back only suspends it.
        flown = pilot is not None and (not rk.is_down(state, pilot) or pilot.may_regain_vitality)
        return (rk.Wait(words, (vehicle.id,), "open", None, applies=flown),)

    def without(self, gone: Set[int]) -> Self | None:
        return None if self.to in gone else super().without(gone)
