"""Adding combatants and items, with the fields that several such actions share."""

from collections.abc import Sequence
from typing import Any, ClassVar

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import NAME_LIMIT, NOTE_LIMIT, text
from rollkeeper.engine.scene.scene import C, Scene
from rollkeeper.errors import LimitError
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, Item
from rollkeeper.model.sides import is_party
from rollkeeper.model.views import Keys
from rollkeeper.play.roster.naming import check_free, claim_name, claim_side, numbered_names
from rollkeeper.seats.knowledge import is_only_a_name
from rollkeeper.text import sentence

MOST_COMBATANTS, MOST_ITEMS = 500, 200
MOST_POINTS = 1_000_000


def copied_fields(record: Combatant | Item) -> dict[str, Any]:
    return {key: value for key, value in vars(record).items() if key not in ("id", "name", "owner")}


def add_combatants(scene: Scene, kind: type[C], name: str, count: int, /, **sheet: Any) -> list[C]:
    """Add one combatant, or several that are numbered on from any of the same name."""
    if len(scene.state.all(Combatant)) + count > MOST_COMBATANTS:
        raise LimitError(f"A campaign holds at most {MOST_COMBATANTS} combatants: remove some.")
    added, hidden = [], bool(sheet.get("hidden"))
    if not scene.seat.gm:
        claim_side(scene, sheet.get("side", ""))
    elif "gm_notes" not in sheet:
        sheet["gm_notes"] = sheet.pop("notes", "")
    sheet["numbering"] = "spare" if hidden and count > 1 else ""
    for each in numbered_names(scene, name, count, hidden=hidden) if count > 1 else [name]:
        claim_name(scene, each)
        added.append(scene.involve(scene.state.add(kind, name=each, **sheet)))
    scene.report(names=[who.name for who in added], ids=[who.id for who in added])
    return added


def tell_entering(
    scene: Scene, added: Sequence[Combatant], lead: str, figures: str, private: str, bare: str = ""
) -> None:
    """Announce new combatants. `figures` are public unless they are foes; `private` never is.

    `bare` replaces `lead` for a neutral, of whom players know only the name.
    """
    public = f"{lead}: {figures}."
    if scene.has_secret_numbers(added[0]):
        public = f"{bare if bare and is_only_a_name(scene.state, added[0]) else lead}."
    scene.say_privately(f"{lead}: {figures}, {private}.", *added, public=public)


def equip(scene: Scene, owner: Combatant | None, name: str, /, **properties: Any) -> Item:
    held = scene.state.items(owner)
    if len(held) >= MOST_ITEMS:
        raise LimitError(f"One owner holds at most {MOST_ITEMS} items: remove some.")
    check_free(name, held)
    return scene.state.add(Item, owner=owner.id if owner else None, name=name, **properties)


def tell_gear(scene: Scene, item: Item, *, new: bool = False) -> None:
    """Tell the owner that they have the item and, if `new`, what kind its name implied."""
    owner, gauge = scene.state.maybe(Combatant, item.owner), item.gauge
    traits = [*([f"{gauge.label} {gauge.value}"] if gauge else []), *item.traits(scene.state)]
    has = f"{owner.name if owner else 'The party'} has {item.label}"
    scene.say_privately(sentence(f"{has}: {', '.join(traits)}" if traits else has), owner)
    if new and (kind := item.counts_as) and kind.removeprefix("a ") not in fold(item.name):
        scene.say_privately(f"By its name, that is {kind}.", owner, kind="prompt")


def find_owner(scene: Scene, name: str, *, departed: bool = False) -> Combatant | None:
    """A combatant, or None for the party as a whole."""
    if is_party(name) and scene.maybe_store:
        return None
    return scene.find(name, Combatant, departed=departed)


def owner_of(scene: Scene, record: Combatant | Item) -> Combatant | None:
    """Whose sheet it is on. None is the party."""
    return scene.state.maybe(Combatant, record.owner) if isinstance(record, Item) else record


def held_words(scene: Scene, item: Item, party: str = "The party") -> str:
    owner = scene.state.maybe(Combatant, item.owner)
    return f"{owner.name if owner else party}'s {item.name}"


class AddCombatant(Action):
    """Fields that every combatant has."""

    reports: ClassVar[Keys] = {"names": (list[str], "Those who were added.")}

    name: str = text("The name.", NAME_LIMIT, positional=True)
    notes: str = text(
        "Your own notes on them. What the game master writes here, no player reads.",
        NOTE_LIMIT,
        default="",
    )
