"""The fields that `set` can edit in Solar Blades."""

from dataclasses import replace
from typing import Any, cast

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.options import BUILD, DAMAGE_TYPE
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES
from rollkeeper.games.solar.characters.creating import AddCharacter, remark_on_score
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.gear.rules import GUNS, MELEE, gun_fields
from rollkeeper.games.solar.gear.verbs import AddResource
from rollkeeper.games.solar.records import Being
from rollkeeper.games.solar.vehicles.boarding import AddVehicle
from rollkeeper.games.solar.vehicles.crews import vehicle_of
from rollkeeper.games.solar.vehicles.records import EnemyVehicle, Vehicle


class _Attribute(rk.Editable):
    def read(self, scene: rk.Scene, record: rk.Combatant | rk.Item, key: str, typed: str) -> int:
        score: int = super().read(scene, record, key, typed)
        if remark := remark_on_score(self.attribute, score):
            scene.tell_referee(remark)
        return score


class _Score(_Attribute):
    def now(self, record: Character) -> int:
        return record.score(self.attribute)

    def changes(self, record: Character, value: int) -> dict[str, Any]:
        """While an Attribute is lowered, edit its current score and keep the full one."""
        name = self.attribute
        if name in record.lowered and value <= getattr(record, name):
            return record.pool_changes(name, value)
        return {name: value, "lowered": {n: by for n, by in record.lowered.items() if n != name}}


class _FullScore(_Attribute):
    def changes(self, record: Character, value: int) -> dict[str, Any]:
        name = self.attribute
        now = min(record.score(name), value) if name in record.lowered else value
        full: dict[str, Any] = {name: value}
        return full | replace(record, **full).pool_changes(name, now)


class _Credits(rk.Editable):
    def now(self, record: Character) -> int:
        return record.credits_left

    def changes(self, record: Character, value: int) -> dict[str, Any]:
        """While Credits are lowered, edit the current value and keep the full one."""
        if record.credits_lost and value <= record.credits:
            return {"credits_lost": record.credits - value}
        return {"credits": value, "credits_lost": 0}


class _FullCredits(rk.Editable):
    def changes(self, record: Character, value: int) -> dict[str, Any]:
        return {"credits": value, "credits_lost": max(0, value - record.credits_left)}


class _Size(rk.Editable):
    def changes(self, record: Resource, value: str) -> dict[str, Any]:
        return {"size": value, "damage": MELEE.get(value, record.damage)}


class _Gun(rk.Editable):
    """Not a saved field: it reads and sets several others."""

    def now(self, record: Resource) -> str:
        if not (record.ranged and record.loaded):
            return "no"
        return "rifle" if record.damage == GUNS["rifle"] else "pistol"

    def changes(self, record: Resource, value: str) -> dict[str, Any]:
        if value == self.now(record):
            return {}
        if value in GUNS:
            return gun_fields(value) | {"size": "", "bow": False, "thrown": False}
        return {"ranged": False, "loaded": False, "damage_type": Resource.damage_type}


class _Cloak(rk.Editable):
    def changes(self, record: Vehicle, value: bool) -> dict[str, Any]:
        if value and record.crew and not record.hidden:
            raise IllegalError(
                f"{record.name} has a crew, whose players could not see or work it once hidden: "
                "have them leave first, or note a cloak as an effect."
            )
        return super().changes(record, value)


class _Hiding(rk.Editable):
    def read(self, scene: rk.Scene, record: rk.Combatant | rk.Item, key: str, typed: str) -> bool:
        hides: bool = super().read(scene, record, key, typed)
        if hides and (vehicle := vehicle_of(scene.state, cast(Being, record))):
            raise IllegalError(
                f"{record.name} is aboard {vehicle.name}, and a crew is not hidden: have them "
                "leave it first."
            )
        return hides


_GEAR: dict[str, rk.Editable | None] = {
    "size": _Size("size", AddResource.fields["size"]),
    "gun": _Gun("gun", AddResource.fields["gun"]),
    "bulk": rk.Editable(
        "bulk", rk.number("What it adds to a load, if not the usual.", 0, 1000, default=None)
    ),
}
_CHARACTER: dict[str, rk.Editable | None] = {
    "credits": _Credits("credits", AddCharacter.fields["credits"]),
    "adventures": rk.Editable("adventures", rk.number("Finished towards the next Level.", 0, 1000)),
}
_VEHICLE: dict[str, rk.Editable | None] = {
    "hidden": _Cloak("hidden", AddVehicle.fields["hidden"]),
    "armor": rk.Editable("plating", AddVehicle.fields["armor"]),
    "destruction": rk.Editable(
        "destruction", rk.number("Critical hits taken.", 0, 1000), copied=False
    ),
}


def solar_editable(record: Being | Resource) -> dict[str, rk.Editable | None]:
    if isinstance(record, Resource):
        return {"type": DAMAGE_TYPE, "spell": None, **_GEAR}
    if isinstance(record, Vehicle):
        return _VEHICLE if isinstance(record, EnemyVehicle) else _VEHICLE | {"side": None}
    found: dict[str, rk.Editable | None] = {"hidden": _Hiding("hidden", rk.flag(""))}
    found |= {key: rk.Editable(key, field) for key, field in BUILD.items()}
    if isinstance(record, Character):
        found |= _CHARACTER
        if record.credits_lost:
            found["max-credits"] = _FullCredits("credits", AddCharacter.fields["credits"])
        for name in ATTRIBUTES:
            field = AddCharacter.fields[name]
            harmed = name in record.lowered
            found[name] = _Score(name, replace(field, low=0) if harmed else field)
            if harmed:
                found[f"max-{name}"] = _FullScore(name, replace(field, label=""))
    return found
