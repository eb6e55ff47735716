"""`Being`, the base of characters, opponents and vehicles, and `Opponent`."""

from typing import ClassVar

from rollkeeper import plugin as rk
from rollkeeper.games.blows.records import Body, DeclaredAttack
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.gear.rules import ARMOR_POINTS, WEIGHTS
from rollkeeper.plugin.values import frozen_kw


@frozen_kw
class Being(Body):
    nonlethal: int = 0
    """How much of the lost Vitality a rest gives back."""

    health_word: ClassVar[str] = "Vitality"

    @property
    def nonlethal_lost(self) -> int:
        """Nonlethal damage still unhealed. Healing removes lethal damage first."""
        return max(0, min(self.nonlethal, self.max_health - self.health))

    @property
    def unconscious(self) -> bool:
        return not self.health and bool(self.nonlethal)

    @property
    def may_regain_vitality(self) -> bool:
        """Whether a second chance could still take back their latest loss."""
        return False

    def worn_armor(self, state: rk.State) -> str:
        """The weight of their heaviest armour that is not depleted, or ""."""
        held = (i.armor for i in state.owned(Resource, self) if i.armor and not i.depleted)
        return "heavy" if self.heavy_armor else max(held, key=WEIGHTS.index, default="")

    def armor_against(self, state: rk.State, attack: DeclaredAttack | None = None) -> int:
        return self.armor + ARMOR_POINTS.get(self.worn_armor(state), 0)

    def wears_heavy_armor(self, state: rk.State) -> bool:
        return self.worn_armor(state) == "heavy"


@frozen_kw
class Opponent(Being, saved_as="opponent"):
    hd: int
    damage: str = "1d6"
    ranged: bool = False

    role = "foe"
