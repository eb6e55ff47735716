"""The slips of a game's author, found as the game loads and not in the middle of play."""

import dataclasses
import inspect
from collections.abc import Iterator, Mapping
from typing import get_args

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.game import Game
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.house_rules import type_of
from rollkeeper.model.names import listed
from rollkeeper.model.pictures import Tone
from rollkeeper.model.records import Combatant


def _none_of(what: str, value: object, choices: tuple[str, ...]) -> Iterator[str]:
    if value not in choices:
        yield f"{what} is {value!r}: make it {listed(choices, 'or')}"


def _undecorated(kind: type) -> Iterator[str]:
    """Without the decorator a subclass's fields are mere class attributes, and are not saved."""
    for each in kind.__mro__:
        declared = (str(hint) for hint in inspect.get_annotations(each).values())
        bare = dataclasses.is_dataclass(each) and "__dataclass_fields__" not in vars(each)
        if bare and not all("ClassVar" in hint for hint in declared):
            yield f"{each.__name__} has fields: put @dataclass(frozen=True, kw_only=True) above it"


def _in_records(game: GameInfo) -> Iterator[str]:
    fields = set[str]()
    for kind in game.kinds.values():
        yield from _undecorated(kind)
        if issubclass(kind, Combatant):
            roles = ("hero", "foe", "either", "shared")
            yield from _none_of(f"{kind.__name__}.role", kind.role, roles)
            fields.update(field.name for field in dataclasses.fields(kind))
    for pool in game.pools:
        if pool not in fields:
            yield f"no combatant has the pool {pool}: give one the fields {pool} and max_{pool}"
    for pool in game.rising:
        yield from _none_of("a rising pool", pool, tuple(game.pools))


def _in_house_rules(game: GameInfo) -> Iterator[str]:
    yield from _undecorated(game.house_rules)
    for field in dataclasses.fields(game.house_rules):
        kind = type_of(game.house_rules, field)
        worded = get_args(kind) and all(isinstance(word, str) for word in get_args(kind))
        if "does" not in field.metadata:
            yield f"the house rule {field.name} has no help: declare it with house_rule"
        elif not (kind in (bool, str) or worded):
            yield (
                f"the house rule {field.name} is of a type that cannot be set: make it a bool, a "
                'str, or a choice of words such as Literal["1", "2"]'
            )


def _in_actions(game: GameInfo, catalog: Mapping[str, type[Action]]) -> Iterator[str]:
    for verb, kind in catalog.items():
        examples = getattr(kind, "examples", ())
        if isinstance(examples, str) or not examples:
            yield f'{kind.__name__} needs a tuple of examples: add examples = ("{verb} ...",)'
        yield from _none_of(f"{kind.__name__}.who", kind.who, ("gm", "owner", "anyone"))
    for verb in filter(None, (*game.adds, game.attack_verb)):
        if verb not in catalog:
            yield f"no action has the verb {verb}: define one in a module that Game.actions names"
    if (attack := catalog.get(game.attack_verb)) and {"attacker", "target"} - attack.fields.keys():
        yield f"{attack.__name__} is the attack_verb: give it the fields attacker and target"


def slips(game: GameInfo, catalog: Mapping[str, type[Action]]) -> Iterator[str]:
    """Each mistake in a game's declarations, as a cause and its fix."""
    if game.id and not isinstance(game, Game):
        yield "its entry point is no Game"
    yield from _in_records(game)
    yield from _in_house_rules(game)
    yield from _in_actions(game, catalog)
    for outcome, tone in game.outcomes.items():
        yield from _none_of(f"the outcome {outcome}", tone, get_args(Tone))
