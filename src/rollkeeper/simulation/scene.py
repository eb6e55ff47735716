"""The scene of a simulated fight."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rollkeeper.campaign.records import Combatant, Item
from rollkeeper.engine.scene import Scene


@dataclass
class SimulatedScene(Scene):
    """Nobody is listening, nobody pushes a roll, and every question takes its default."""

    preferences: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """For each combatant, the names of the items that they would attack with, the best first."""

    simulated = True

    def attacks_of(self, who: Combatant) -> list[Item]:
        items = {item.name: item for item in self.state.items(who)}
        return [items[name] for name in self.preferences.get(who.id, ()) if name in items]

    def _unheard(self, *words: Any, **more: Any) -> None:
        return

    say = say_privately = say_numbers = remark = _unheard
