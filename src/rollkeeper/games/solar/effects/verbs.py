"""Solar Blades' additions to the `effect` command."""

from typing import Any

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.blows.records import Body
from rollkeeper.games.blows.verbs import AddWound
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.luck.rules import MOST
from rollkeeper.games.solar.vehicles.records import Vehicle
from rollkeeper.games.solar.vehicles.rules import BREAKDOWNS


class AddSolarEffect(AddWound):
    """In Solar Blades a curse blocks or caps a character's Luck refresh."""

    verb = "effect"
    examples = (*AddWound.examples, "effect Kaylia the black star --kind curse --cap 2")

    cap: int | None = rk.number(
        "Under a curse, Luck refreshes to at most this. Default: not at all.", 0, MOST, default=None
    )

    option_kinds = {**AddWound.option_kinds, "cap": ("curse",)}

    def details(self, scene: rk.Scene, who: Body) -> dict[str, Any]:
        details = super().details(scene, who)
        if self.kind is None and self.cap is not None and details["kind"] == "condition":
            details["kind"] = "curse"
        if details["kind"] in BREAKDOWNS and not isinstance(who, Vehicle):
            raise IllegalError(
                f"That kind is for a vehicle, and {who.name} is none: choose another.", field="kind"
            )
        if details["kind"] != "curse":
            if self.cap is not None:
                raise IllegalError(rk.option("cap") + " is only for a curse: leave it out.")
            return details
        if not isinstance(who, Character):
            raise IllegalError(f"{who.name} has no Luck to curse: name a character.", field="kind")
        return details | {"amount": self.cap}
