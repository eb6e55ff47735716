"""What `set` can change on each kind of record. Bounds come from the action that added it."""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import MISSING
from typing import Any

from rollkeeper.engine.actions.catalog import action_for
from rollkeeper.engine.actions.fields import NOTE_LIMIT, Field, number, text
from rollkeeper.engine.actions.game import added_by
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import UnreadableError
from rollkeeper.frozen import frozen, frozen_kw
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, Item
from rollkeeper.play.roster.adding import MOST_POINTS
from rollkeeper.wording import if_typed, option


@frozen
class Editable:
    attribute: str
    field: Field
    copied: bool = True
    """False for damage and the like, which a fresh copy does not inherit."""
    rises: bool = False
    """Whether it is the maximum of a pool that counts up."""

    def now(self, record: Any) -> Any:
        return getattr(record, self.attribute)

    def clears(self, record: Combatant | Item) -> bool:
        return getattr(type(record), self.attribute, MISSING) in (None, "", 0)

    def read(self, scene: Scene, record: Combatant | Item, key: str, typed: str) -> Any:
        field = self.field
        if fold(typed) == "none" and self.clears(record):
            return getattr(type(record), self.attribute)
        signed = field.low < 0 and self.attribute != "health"
        if field.kind == "number" and typed.startswith("+") and not signed:
            raise UnreadableError(
                if_typed("set takes", "Give")
                + " the new "
                + option(key, key)
                + ", and not a change: leave out the +."
            )
        value = field.read(key, typed)
        if field.damage:
            return scene.checked_damage(value)
        if field.kind == "dice":
            self.check(scene, value)
        return value

    def check(self, scene: Scene, dice: str) -> None:
        scene.check(dice)

    def changes(self, record: Any, value: Any) -> dict[str, Any]:
        name = self.attribute
        if name.startswith("max_"):
            # A full pool stays full, and no pool stays above its new maximum.
            pool, full = name.removeprefix("max_"), getattr(record, name)
            now = getattr(record, pool)
            return {name: value, pool: value if now == full and not self.rises else min(now, value)}
        return {name: value}


@frozen_kw
class Editing:
    """A game part: how the game's records are corrected and imported."""

    fields: Callable[[Any], Mapping[str, Editable | None]] = lambda record: {}
    """Adds to or overrides what `set` takes from the adding verb. None makes a key read-only."""
    players_set: tuple[str, ...] = ()
    """What a player may set on their own sheet, besides notes."""
    foe_options: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """What makes a combatant a foe, where an imported row does not say otherwise."""
    false_friends: Mapping[str, tuple[int, str]] = dataclasses.field(default_factory=dict)
    """By option: a number that its column seldom passes, and what one that does is taken for."""


def _notes(gm: bool) -> dict[str, Editable]:
    """The key "notes" means the secret notes to the game master, and their own to a player."""
    if not gm:
        return {"notes": Editable("notes", text("", NOTE_LIMIT, default=""))}
    secret = text("No player can read these.", NOTE_LIMIT, default="", label="Secret notes")
    theirs = text("Their player reads these.", NOTE_LIMIT, default="", label="Player's notes")
    return {"notes": Editable("gm_notes", secret), "player-notes": Editable("notes", theirs)}


def editable(record: Combatant | Item, game: GameInfo, *, gm: bool = True) -> dict[str, Editable]:
    own, found = game.part(Editing).fields(record), dict[str, Editable | None]()
    health, fixed = None, ["name", "owner"]
    if isinstance(record, Combatant):
        own, health = {**own, **_notes(gm)}, record.health_word.lower()
        fixed.append("count")  # It says how many to add, and is not on the sheet.
    options = action_for(added_by(game, record), game).fields
    pools = (key for key in game.pools if key not in options and hasattr(record, f"max_{key}"))
    for key, field in (options | dict.fromkeys(pools, number("", 0, MOST_POINTS))).items():
        name = "health" if key == health else key.replace("-", "_")
        if key in own:
            found[key] = own[key]
        elif hasattr(record, f"max_{name}"):
            lowest = -MOST_POINTS if key == health and getattr(record, "below_zero", False) else 0
            found[key] = Editable(name, number("", lowest, field.high))
            found[f"max-{key}"] = Editable(f"max_{name}", field, rises=key in game.rising)
        elif hasattr(record, name) and key not in fixed:
            found[key] = Editable(name, field)
    return {key: each for key, each in {**found, **own}.items() if each}
