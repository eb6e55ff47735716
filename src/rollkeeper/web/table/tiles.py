"""A sheet's tiles as one seat sees them: each roll with its chance, or why it is refused."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.frozen import changed
from rollkeeper.model.codec import Json
from rollkeeper.model.records import Combatant, Item, State
from rollkeeper.model.sheet_parts import Stat, Station, Tile
from rollkeeper.model.sides import PARTY
from rollkeeper.play.sheets import sheets
from rollkeeper.play.sheets.sheets import SheetView
from rollkeeper.play.turns.acting import UNARMED
from rollkeeper.referee.button_odds import Control
from rollkeeper.referee.controls import Aim
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.web.forms import captions


class ShownTile(NamedTuple):
    label: str
    verb: str
    arguments: tuple[tuple[str, object], ...]
    chance: str
    goal: str
    stat: Stat | None
    traits: str
    status: str
    aim: Aim | None = None
    refusal: str = ""
    form: bool = False
    mounted: bool = False
    """It is a weapon of the vehicle that the attacker is aboard."""


@dataclass
class Tiles:
    state: State
    seat: Seat
    control: Callable[[str, Json], Control]

    def _tile(self, tile: Tile, item: Item | None = None) -> ShownTile:
        state = self.state
        control = (Control if tile.form else self.control)(tile.verb, tile.arguments)
        if refusal := control.refusal:
            refusal = captions.for_page(refusal, action_for(tile.verb, self.state.game))
        traits, status = (", ".join(item.traits(state)), item.status(state)) if item else ("", "")
        arguments = tuple(tile.arguments.items())
        if item and tile.label == item.name:
            tile = changed(tile, label=item.label)
        return ShownTile(
            tile.label,
            tile.verb,
            arguments,
            "?" if control.unknown and not refusal else control.chance,
            tile.goal,
            tile.stat,
            traits,
            status,
            refusal=refusal,
            form=tile.form,
        )

    def _is_own(self, by: int | None) -> bool:
        return by is None or visibility.controls(self.seat, self.state.get(Combatant, by))

    def own(self, tiles: Iterable[Tile]) -> list[ShownTile]:
        state = self.state
        return [self._tile(t, state.maybe(Item, t.item)) for t in tiles if self._is_own(t.by)]

    def stations(self, stations: Iterable[Station], seen: Iterable[SheetView]) -> list[Json]:
        views = {view.id: view for view in seen}
        return [
            {
                "station": each,
                "tiles": self.own(each.tiles),
                "host": views.get(each.aboard or 0),
            }
            for each in stations
            if self._is_own(each.by)
        ]

    def attacks(self, who: Combatant, target: Aim) -> list[ShownTile]:
        def attack(label: str, weapon: Json) -> Tile:
            arguments = {"attacker": who.name, "target": target.name or None, **weapon}
            return Tile(label, self.state.game.attack_verb, arguments, goal="to hit")

        weapons = [item for item in self.state.items(who) if item.attacks]
        parts, aim = sheets.sheet(self.state, self.seat, who).parts, target.name or None
        others = [changed(t, arguments=t.arguments | {"target": aim}) for t in parts.attacks]
        guns = self.own(each for each in others if each.item)
        # Against someone on foot, such as a boarder, their own weapons come first.
        foe = self.state.maybe(Combatant, target.id)
        lead = who.role == "shared" or foe is None or foe.is_vehicle
        tiles = [tile._replace(mounted=True) for tile in guns if lead]
        if who.role != "shared":
            tiles += [self._tile(attack(item.name, {"with": item.name}), item) for item in weapons]
            if not (weapons or guns):
                tiles.append(self._tile(attack("Attack", {})))
            elif parts.unarmed:
                tiles.append(self._tile(attack("Unarmed", {"with": UNARMED})))
        tiles += [] if lead else guns
        tiles += self.own(each for each in others if not each.item)
        boards = chain(*sheets.scoreboards(self.state, self.seat).values())
        match = next((b.title for b in boards if {who.id, target.id} <= b.scores.keys()), "")
        return [tile._replace(aim=target, status=tile.status or match) for tile in tiles]

    def gear(self, owner: Combatant | None) -> list[ShownTile]:
        name, items = owner.name if owner else PARTY, self.state.items(owner)
        return [self._tile(tile, item) for item in items if (tile := item.tile(name))]
