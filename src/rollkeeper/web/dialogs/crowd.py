"""The game master's dialogs for a crowd: acting on several at once, the turn order and sides."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from fastapi import APIRouter, Query

from rollkeeper.engine.actions.catalog import actions
from rollkeeper.engine.actions.fields import MOST_VALUES
from rollkeeper.engine.actions.groups import names_of
from rollkeeper.model import condition
from rollkeeper.model.condition import collectives
from rollkeeper.model.names import listed
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sheet_parts import Shortcut
from rollkeeper.model.sides import EVERYONE, members_by_side, stance_of
from rollkeeper.play.roster.set_stance import MEANINGS
from rollkeeper.play.sheets import sheets
from rollkeeper.web.forms import captions
from rollkeeper.web.http.access import Mastering
from rollkeeper.web.http.refusals import JsonReply
from rollkeeper.web.rendering import part

router = APIRouter(prefix="/t/{table}/dialogs")
_OWN_BUTTONS = ("set", "remove", "order")
_FIRST = ("harm", "heal", "rest", "effect", "end")


def _shortcuts(state: State, ticked: Sequence[Combatant]) -> Iterator[Shortcut]:
    """A form for each action that takes a group and suits all of these."""
    kinds = actions(state.game)
    for verb, kind in ({verb: kinds[verb] for verb in _FIRST} | kinds).items():
        key, field = next(iter(kind.fields.items()), ("", None))
        if not (field and field.group) or verb in _OWN_BUTTONS:
            continue
        idle = verb == "end" and not any(map(state.effects, ticked))
        if not idle and all(isinstance(who, field.among) for who in ticked):
            label = f"Add {verb}" if verb in (*state.game.adds, "effect") else captions.title(kind)
            names = [who.name for who in ticked] if field.many else names_of(ticked)
            yield Shortcut(label, verb, {key: names})


def _picks(state: State, cast: Sequence[Combatant]) -> dict[str, list[int]]:
    """Groups to tick at once, by name. Of groups with the same members, the first is kept."""
    words = collectives(state, cast) | {"hidden": [who for who in cast if who.hidden]}
    found: dict[tuple[int, ...], str] = {}
    for word, members in sorted(words.items(), key=lambda each: each[0] == EVERYONE):
        if members:
            found.setdefault(tuple(who.id for who in members), word)
    return {word: list(ids) for ids, word in found.items()}


@router.get("/group")
def group(caller: Mastering, who: Annotated[str, Query(max_length=10_000)] = "") -> JsonReply:
    state, wanted = caller.moment.state, set(who.split(","))
    cast = state.all(Combatant)
    ticked = [each for each in cast if str(each.id) in wanted]
    hideable = [each for each in ticked if each.role != "hero" and not each.hidden]
    return part(
        "dialogs/group",
        cast=[sheets.sheet(state, caller.seat, each) for each in cast],
        picks=_picks(state, cast),
        ticked=[each.id for each in ticked],
        everyone=names_of(ticked),
        in_words=listed([each.name for each in ticked]),
        hidden=names_of([each for each in ticked if each.hidden]),
        hideable=names_of(hideable),
        played=listed([c.name for c in hideable if caller.moment.seating.player_of(c.id)]),
        shortcuts=list(_shortcuts(state, ticked)) if ticked else [],
    )


@router.get("/order")
def order(caller: Mastering) -> JsonReply:
    state = caller.moment.state
    cast = [c for c in condition.turn_order(state) if condition.has_a_place(state, c)][:MOST_VALUES]
    rolls = state.play.initiative
    late = [who for who in cast if rolls and not (who.id in rolls or condition.is_down(state, who))]
    return part(
        "dialogs/order",
        cast=[(who, condition.is_down(state, who)) for who in cast],
        rolls=rolls,
        late=names_of(late),
        late_words=listed([who.name for who in late], most=4),
        # At a fight's very start, the initiative rolls may be left from the last fight.
        fighting=state.play.round > 1 or bool(state.play.round and not state.play.untouched),
        turn=state.play.turn,
        # The page keeps the list as it was dragged until this changes.
        key="-".join([*(f"{who.id}_{rolls.get(who.id)}" for who in cast), str(state.play.turn)]),
    )


@router.get("/sides")
def sides(caller: Mastering) -> JsonReply:
    state = caller.moment.state
    found = [
        (name, listed([who.name for who in members], most=6), stance_of(state, members[0]))
        for name, members in members_by_side(state.all(Combatant)).items()
    ]
    return part("dialogs/sides", sides=found, meanings=MEANINGS)
