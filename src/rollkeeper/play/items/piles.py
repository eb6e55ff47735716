"""Adding items to a pile of like ones, and taking them off it."""

from dataclasses import replace
from typing import Any

from rollkeeper.engine.scene.scene import Scene, Thing
from rollkeeper.errors import IllegalError, LimitError
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, Effect, Item, State
from rollkeeper.model.waiting import Question
from rollkeeper.play.roster.adding import MOST_POINTS, copied_fields, equip, held_words
from rollkeeper.play.roster.naming import free_name
from rollkeeper.play.waiting.lapsing import tell_dropped


def hindrance(state: State, item: Item) -> Effect | None:
    """The effect, such as jammed, that keeps an item out of use."""
    effects = state.owned(Effect, state.maybe(Combatant, item.owner))
    return next((effect for effect in effects if effect.without({item.id}) is None), None)


def _alike(pile: Item, item: Item, *, new: bool) -> bool:
    blank = [key for key in item.remarks if new and getattr(item, key) == getattr(type(item), key)]
    ignored = ("id", "owner", "name", "called", "count", *item.passing, *blank)
    same = replace(item, **{key: getattr(pile, key) for key in ignored})
    return fold(pile.called or pile.name) == fold(item.called or item.name) and same == pile


def _named_apart(item: Item, held: list[Item]) -> dict[str, str]:
    own = item.called or item.name
    name = free_name(own, held)
    return {"name": name, "called": "" if name == own else own}


def receive(scene: Scene, owner: Combatant | None, item: Item, *, new: bool = False) -> Item:
    """Add to the owner's pile of just such items, or else begin one under a name that is free."""
    state, held = scene.state, scene.state.items(owner)
    pile = next((p for p in held if _alike(p, item, new=new) and not hindrance(state, p)), None)
    if pile is None:
        fields = copied_fields(item) | _named_apart(item, held)
        return equip(scene, owner, fields.pop("name"), **fields)
    if pile.count + item.count > MOST_POINTS:
        raise LimitError(f"A pile holds at most {MOST_POINTS:,}: give fewer.")
    unused = (key for key in item.passing if getattr(pile, key) == getattr(type(pile), key))
    return state.update(pile, count=pile.count + item.count, **{k: vars(item)[k] for k in unused})


def obtain(scene: Scene, owner: Combatant | None, name: str, /, **fields: Any) -> Item:
    """A new item, which joins any like it."""
    kind = scene.game.kinds[Item.saved_as]
    assert issubclass(kind, Item)
    return receive(scene, owner, kind(id=0, owner=None, name=name, **fields), new=True)


def single_out(scene: Scene, item: Thing) -> Thing:
    """One of a pile is about to be spent or spoilt, so the rest become a pile of their own."""
    state, item = scene.state, scene.state.now(item)
    if item.count == 1:
        return item
    owner = state.maybe(Combatant, item.owner)
    fields = copied_fields(item) | _named_apart(item, state.items(owner))
    rest = state.add(Item, **fields | {"owner": item.owner, "count": item.count - 1})
    scene.say_privately(f"The rest are kept apart, as {rest.label}.", owner)
    return state.update(item, count=1)


def check_unasked(scene: Scene, item: Item) -> None:
    """A question would go with its item. A secret one stops no player, as that would tell of it."""
    state = scene.state
    for question in (each for each in state.all(Question) if each.without({item.id}) is None):
        hidden = any(state.get(Combatant, each).hidden for each in question.involved)
        if scene.seat.gm or (question.secrecy == "open" and not hidden):
            raise IllegalError(
                f"{held_words(scene, item)} is part of an open question: have that answered first.",
                field="item",
            )


def use_up(scene: Scene, item: Item, count: int = 1) -> Item:
    """Take so many off a pile, and return them. An empty pile leaves the sheet."""
    words = held_words(scene, item)
    if not item.is_object:
        raise IllegalError(f"{words} is known, and not carried: choose an item.", field="item")
    if count > item.count:
        raise IllegalError(f"{words} comes to only {item.count:,}: ask for fewer.", field="count")
    if count < item.count:
        scene.state.update(item, count=item.count - count)
    else:
        check_unasked(scene, item)
        tell_dropped(scene, {item.id})
        scene.state.remove(item)
        scene.state.forget({item.id})
    return replace(item, count=count)
