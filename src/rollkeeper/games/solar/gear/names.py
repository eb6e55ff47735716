"""The numbers of a thing whose name plainly says what it is."""

from rollkeeper.games.blows.weapon_names import arm_named, properties_of, words_of
from rollkeeper.games.solar.gear.rules import GUNS, MELEE, WEIGHTS


def gun_fields(gun: str) -> dict[str, object]:
    return {"ranged": True, "loaded": True, "damage_type": "impaling", "damage": GUNS[gun]}


def numbers_by_name(name: str) -> tuple[str, dict[str, object]]:
    """What it counts as, with its fields. Nothing, if the name does not say."""
    *before, noun = words_of(name) or [""]
    if noun in ("armour", "armor") and (weight := next((w for w in before if w in WEIGHTS), "")):
        return f"{weight} armour", {"armor": weight}
    # No number was recovered for any other shield.
    if noun == "buckler" or (noun == "shield" and (not before or "small" in before)):
        return "a small shield", {"shield": 1}
    if noun == "weapon" and (size := next((word for word in before if word in MELEE), "")):
        return f"a {size} weapon", {"size": size, "damage": MELEE[size]}
    if (arm := arm_named(name)) is None:
        return "", {}
    fields = properties_of(arm)
    if arm.use in ("loaded", "laser"):
        gun = "rifle" if arm.size == "large" else "pistol"
        return f"a {gun}", gun_fields(gun) | fields
    fields["damage"] = MELEE[arm.size]
    if fields.get("ranged"):
        return f"a {arm.size} weapon, at a distance", fields
    return f"a {arm.size} weapon", fields | {"size": arm.size}
