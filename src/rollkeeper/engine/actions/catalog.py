"""Every action, by game and verb. Commands, routes, forms and the reference derive from this."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from types import ModuleType

from rollkeeper.engine.actions.action import Action, AnswerHandler
from rollkeeper.engine.actions.fields import Field
from rollkeeper.engine.actions.game_checks import slips
from rollkeeper.errors import UnknownError
from rollkeeper.model import installed_games
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.names import suggestion
from rollkeeper.wording import if_typed

Catalog = dict[str, type[Action]]
_LISTED = if_typed("see help for the list", "choose one from the list")
_COMMON = tuple(
    f"rollkeeper.{name}"
    for name in ("play", "overruling", "forecasting.forecast", "forecasting.duel")
)
# Words that people bring from other tools. They only improve the suggestion.
_HABITS = dict.fromkeys(("status", "party", "sheet", "list", "look"), "show") | {
    "delete": "remove",
    "history": "log",
    "next": "turn",
    "initiative": "order",
    "damage": "harm",
    "backup": "export",
}


def _modules(name: str) -> Iterator[ModuleType]:
    yield (module := importlib.import_module(name))
    for inner in pkgutil.iter_modules(getattr(module, "__path__", ())):
        yield from _modules(f"{name}.{inner.name}")


def _defined_in(name: str) -> Iterator[type[Action]]:
    for module in _modules(name):
        for each in vars(module).values():
            ours = isinstance(each, type) and each.__module__ == module.__name__
            if ours and issubclass(each, Action) and "verb" in vars(each):
                yield from () if "opt_in" in vars(each) else (each, *each.brings)


@cache
def answer_handlers(game: GameInfo) -> dict[str, AnswerHandler]:
    """By the kind of question."""
    found: dict[str, AnswerHandler] = {}
    modules = (module for name in (*_COMMON, *game.actions) for module in _modules(name))
    for each in (value for module in modules for value in vars(module).values()):
        if isinstance(each, AnswerHandler) and found.setdefault(each.kind, each) is not each:
            raise TypeError(f"Two kinds of question are called {each.kind}: rename one")
    return found


def _extended(catalog: Catalog, modules: Iterable[str]) -> Catalog:
    found = dict(catalog)
    for kind in (kind for name in modules for kind in _defined_in(name)):
        earlier = found.get(kind.verb, Action)
        if not issubclass(kind, earlier):
            raise TypeError(
                f"{kind.__name__} and {earlier.__name__} both have the verb {kind.verb}: rename "
                "one, or make it a subclass of the other"
            )
        found[kind.verb] = kind
    return found


@cache
def common() -> Catalog:
    return _extended({}, _COMMON)


@cache
def _declared(game: GameInfo) -> Catalog | None:
    try:
        if isinstance(game.actions, str):
            raise TypeError("Game.actions is a tuple of module names: add a comma after this one")
        catalog = _extended(common(), game.actions)
        if slip := next(slips(game, catalog), None):
            raise TypeError(slip)
    except Exception as fault:
        installed_games.warn_of(game.id, fault)
        return None
    return catalog


def _is_indexed(verb: str, game: GameInfo) -> bool:
    index = installed_games.index()
    return game.id in index and bool(verb) and any(verb in places for places in index.values())


def _own(verb: str, game: GameInfo) -> type[Action] | None:
    """The class that the game declares. If the index has the verb, no other action is loaded."""
    if _is_indexed(verb, game):
        place = installed_games.index()[game.id].get(verb)
        return _loaded(place) if place else None
    return (_declared(game) or {}).get(verb)


_loaded: Callable[[str], type[Action]] = cache(pkgutil.resolve_name)


def fresh_index() -> dict[str, dict[str, str]]:
    """What `installed_games.index` should hold. The common verbs are those of the game ""."""
    points = installed_games.entry_points().items()
    index = {key: {"": p.value} for key, p in points if p.module.startswith("rollkeeper.")}
    for key in ("", *index):
        game = installed_games.find_game(key) if key else installed_games.NO_GAME
        for verb, kind in sorted(_extended(common(), game.actions).items()):
            index.setdefault(key, {})[verb] = f"{kind.__module__}:{kind.__name__}"
    return dict(sorted(index.items()))


def _is_playable(game: GameInfo) -> bool:
    return game.id in installed_games.index() or _declared(game) is not None


def playable_games() -> list[GameInfo]:
    return list(filter(_is_playable, installed_games.installed()))


def _joined(kinds: Sequence[type[Action]], played: Sequence[GameInfo]) -> type[Action]:
    """One action with the fields of all these forms of a verb, and these games' choices."""
    bases = [a for a in kinds if not any(b is not a and issubclass(b, a) for b in kinds)]
    bases, fields = list(dict.fromkeys(bases)), dict[str, Field]()
    for key, field in (pair for kind in bases for pair in kind.fields.items()):
        attribute = next(kind._attributes[key] for kind in bases if key in kind.fields)
        if field.choices_of or fields.get(attribute, field) is not field:
            own = [word for game in played if field.choices_of for word in field.choices_of(game)]
            choices = (*fields.get(attribute, field).choices, *field.choices, *own)
            aliases = {
                a: b for game in played for a, b in game.labels.synonyms.items() if a not in choices
            }
            field = replace(field, choices=tuple(dict.fromkeys(choices)), aliases=aliases)
        fields[attribute] = field
    if len(bases) == 1 and list(fields.values()) == list(bases[0].fields.values()):
        return bases[0]
    examples = tuple(dict.fromkeys(example for kind in bases for example in kind.examples))
    extra = {"__module__": bases[0].__module__, "__doc__": None, "examples": examples}
    return type(bases[0].__name__, tuple(reversed(bases)), extra | fields)


def _root(kind: type[Action]) -> type:
    return next(each for each in reversed(kind.__mro__) if "verb" in vars(each))


@cache
def _in_any_game(verb: str) -> type[Action] | None:
    """A verb with every game's fields. If games use it for different things, the first's."""
    forms = {game: kind for game in playable_games() if (kind := _own(verb, game))}
    if not forms:
        return common().get(verb)
    first = _root(next(iter(forms.values())))
    alike = {game: kind for game, kind in forms.items() if _root(kind) is first}
    return _joined(list(alike.values()), list(alike))


@cache
def _in_game(verb: str, game: GameInfo) -> type[Action] | None:
    if (kind := _own(verb, game)) is None:
        return None
    return kind if kind.standalone else _joined([kind], [game]) if game.id else None


def find_action(verb: str, game: GameInfo = installed_games.NO_GAME) -> type[Action] | None:
    """The game's own, or else another's, so that help and a refusal can name its game."""

    def is_known(to: GameInfo) -> bool:
        return _is_indexed(verb, to) or verb in verbs_of(to)

    if game.id and is_known(game) and (kind := _in_game(verb, game)):
        return kind
    anywhere = installed_games.NO_GAME
    return _in_game(verb, anywhere) or _in_any_game(verb) if is_known(anywhere) else None


@cache
def verbs_of(game: GameInfo) -> tuple[str, ...]:
    """With no game, those of all."""
    if game.id and _declared(game) is None:
        raise installed_games.missing(game.id)
    played = [game] if game.id else playable_games()
    return tuple(sorted({*common(), *(v for each in played for v in _declared(each) or ())}))


@cache
def actions(game: GameInfo = installed_games.NO_GAME) -> Catalog:
    """In the order of help. With no game, those of all."""
    found = (_in_game(verb, game) if game.id else _in_any_game(verb) for verb in verbs_of(game))
    return {
        kind.verb: kind for kinds in grouped(filter(None, found), game).values() for kind in kinds
    }


def grouped(kinds: Iterable[type[Action]], game: GameInfo) -> dict[str, list[type[Action]]]:
    names = [each.name for each in ([game] if game.id else installed_games.installed())]
    groups: dict[str, list[type[Action]]] = {
        title: [] for title in ("Dice", "Roster", *names, "Play", "Campaign")
    }
    for kind in kinds:
        groups[kind.group or home_of(kind, game).name].append(kind)
    return {title: found for title, found in groups.items() if found}


def home_of(kind: type[Action], played: GameInfo) -> GameInfo:
    """The game that is played, if it has this action. Otherwise the first game that does."""

    def has_it(game: GameInfo) -> bool:
        own = _own(kind.verb, game)
        return own is not None and _root(own) is _root(kind)

    # A plain roll is common to all, and is not to load every other action.
    if "opt_in" not in vars(root := _root(kind)) and root.__module__.startswith(_COMMON):
        return played
    return played if has_it(played) else next(filter(has_it, installed_games.installed()), played)


def action_for(
    verb: str, game: GameInfo = installed_games.NO_GAME, also: Iterable[str] = ()
) -> type[Action]:
    """`also` are a front end's own commands, which may be suggested."""
    if kind := find_action(verb.strip().casefold(), game):
        return kind
    synonyms = (each.labels.synonyms.get(verb.casefold()) for each in installed_games.installed())
    meant = next(filter(None, synonyms), _HABITS.get(verb.casefold(), verb))
    advice = suggestion(meant, [*verbs_of(installed_games.NO_GAME), *also], _LISTED)
    raise UnknownError(f'There is no command "{verb[:40]}": ' + advice, culprit=verb)


def meaning_of(verb: str, game: GameInfo) -> type[Action]:
    """The class of a logged verb. A verb that no longer exists gets plain Action."""
    return _own(verb, game) or Action
