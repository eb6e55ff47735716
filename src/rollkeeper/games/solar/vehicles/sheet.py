"""A vehicle's sheet, and what being aboard adds to a character's."""

from collections.abc import Iterator
from dataclasses import replace

from rollkeeper import plugin as rk
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear.durability_rules import MOST
from rollkeeper.games.solar.gear.load import usable_score
from rollkeeper.games.solar.gear.rules import ARMOR_POINTS
from rollkeeper.games.solar.records import Being
from rollkeeper.games.solar.vehicles import crews
from rollkeeper.games.solar.vehicles.records import EnemyVehicle, Vehicle

_USUAL_EVASION = 2
"""The Evade tile's default Difficulty. Its options allow any other."""
_MOST_TO_BOARD = 3
"""How many Board shortcuts a sheet shows. Each one's form offers the other vehicles."""


def _rolls(state: rk.State, who: Being, vehicle: Vehicle) -> Iterator[rk.Tile]:
    named, flying, mending = {"name": who.name}, None, None
    if isinstance(who, Character) and not rk.is_masked(who):
        if who.id == vehicle.pilot:
            flying = rk.Stat("Piloting", crews.piloting_score(state, who, vehicle))
        mending = rk.Stat("Intellect", usable_score(state, who, "intellect"))
    if who.id == vehicle.pilot:
        yield rk.Tile(
            "Piloting", "test", named | {"attribute": "agility", "piloting": True}, flying
        )
    if crews.flies(state, who):
        evasion = named | {"difficulty": _USUAL_EVASION}
        yield rk.Tile(f"Evade by {_USUAL_EVASION}", "evade", evasion, flying)
    for name in dict.fromkeys(each.name for each in crews.breakdowns(state, vehicle)):
        yield rk.Tile(f"Mend {name}", "mend", named | {"breakdown": name}, mending)


def _attacks(state: rk.State, who: Being) -> Iterator[rk.Tile]:
    for name, item in crews.mounted_weapons(state, who).items():
        yield rk.Tile(
            name, "attack", {"attacker": who.name, "with": name}, None, "to hit", item=item.id
        )
    if crews.flies(state, who):
        yield rk.Tile("Ram", "ram", {"name": who.name}, goal="to hit")


def _station(state: rk.State, who: Character, vehicle: Vehicle, title: str) -> rk.Station:
    here = {"name": who.name, "vehicle": vehicle.name}
    piloting = (
        [] if who.id == vehicle.pilot else [rk.Shortcut("Pilot", "board", here | {"pilot": True})]
    )
    leaving = rk.Shortcut("Leave", "board", here | {"leave": True})
    return rk.Station(title, tuple(_rolls(state, who, vehicle)), (*piloting, leaving))


def _common(vehicle: Vehicle) -> rk.Sheet:
    handling, weight = vehicle.cap("Maneuverability"), vehicle.plating
    durability = rk.Stat("Durability", vehicle.durability, MOST, "pips")
    tallies = (
        rk.Stat("Destruction", vehicle.destruction, style="tally", public=True),
        rk.Stat(
            f"{weight.title()} armour", ARMOR_POINTS.get(weight, 0), style="tally", key="armor"
        ),
        rk.Stat("Shields", vehicle.shields, style="tally"),
    )
    scale = f"{vehicle.scale.title()} Scale"
    return rk.Sheet(
        rank=scale,
        stats=(
            rk.Stat("Maneuverability", handling, vehicle.maneuverability),
            rk.Stat("Targeting", vehicle.targeting),
            durability,
            *(each for each in tallies if each.value),
            replace(tallies[0], style="unshown"),
        ),
        tiles=(rk.Tile("Durability", "durability", {"owner": vehicle.name}, durability, "holds"),),
        details=(f"Maneuverability\xa0{handling}", f"Targeting\xa0{vehicle.targeting}"),
        traits=(scale,),
    )


def _enemy_sheet(state: rk.State, vehicle: EnemyVehicle) -> rk.Sheet:
    sheet, more = _common(vehicle), [rk.Stat("HD", vehicle.hd, style="box", public=True)]
    details = sheet.details
    if not any(item.attacks for item in state.items(vehicle)):
        more.append(rk.Stat("Damage", vehicle.damage, style="fact"))
        details += (f"damage\xa0{vehicle.damage}",)
    return replace(
        sheet,
        rank=f"{sheet.rank}, {vehicle.hd} HD",
        stats=(*sheet.stats, *more),
        tiles=(*_rolls(state, vehicle, vehicle), *sheet.tiles),
        attacks=tuple(_attacks(state, vehicle)),
        unarmed=False,
        shortcuts=(rk.Shortcut("Threat", "threat", {"opponent": vehicle.name}, gm=True),),
        details=details,
    )


def vehicle_sheet(state: rk.State, vehicle: Vehicle) -> rk.Sheet:
    if isinstance(vehicle, EnemyVehicle):
        return _enemy_sheet(state, vehicle)
    sheet, pilot = _common(vehicle), crews.pilot_of(state, vehicle)
    aboard = crews.crew_of(state, vehicle)
    crew = sorted(aboard, key=lambda who: who is not pilot)
    titles = {who.id: f"{who.name} (pilot)" if who is pilot else who.name for who in crew}
    stations = [replace(_station(state, w, vehicle, titles[w.id]), by=w.id) for w in crew]
    boarding = rk.Shortcut("Put someone aboard", "board", {"vehicle": vehicle.name}, gm=True)
    return replace(
        sheet,
        stats=(
            *sheet.stats,
            rk.Stat("Crew", rk.listed(list(titles.values()), most=50), style="text", public=True),
        ),
        stations=tuple(stations) or (rk.Station("No crew", shortcuts=(boarding,)),),
        attacks=tuple(
            replace(tile, label=f"{who.name}: {tile.label}", by=who.id)
            for who in crew
            for tile in _attacks(state, who)
        ),
        shortcuts=(boarding,) if crew else (),
        warning="" if pilot or not crew else "Nobody is at the controls.",
    )


def with_post(state: rk.State, who: Character, sheet: rk.Sheet) -> rk.Sheet:
    """Add the character's station aboard a vehicle, or else one from which to board."""
    if (vehicle := crews.vehicle_of(state, who)) is None:
        free = [each for each in state.all(Vehicle) if each.role == "shared" and not each.hidden]
        boarding = tuple(
            rk.Shortcut(f"Board {each.name}", "board", {"name": who.name, "vehicle": each.name})
            for each in free[:_MOST_TO_BOARD]
        )
        if not boarding or who.hidden or who.departed:
            return sheet
        return replace(sheet, stations=(rk.Station("On foot", shortcuts=boarding),))
    post = f"{'Pilot of' if who.id == vehicle.pilot else 'Aboard'} {vehicle.name}"
    return replace(
        sheet,
        stats=(*sheet.stats, rk.Stat("Post", post, style="text")),
        stations=(replace(_station(state, who, vehicle, post), aboard=vehicle.id),),
        attacks=(*sheet.attacks, *_attacks(state, who)),
    )
