"""Slash commands, derived from the catalog, and their options read back."""

import csv
import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby

from discord import AppCommandOptionType as Type

from rollkeeper.bot import limits, menu
from rollkeeper.bot.shapes import MORE, SHARE, command, of_action, option, slash_name
from rollkeeper.engine.actions import catalog
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import Field, text
from rollkeeper.engine.actions.words import split
from rollkeeper.errors import RollkeeperError, UnreadableError
from rollkeeper.model.codec import Json
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.installed_games import NO_GAME, find_game
from rollkeeper.model.names import matches
from rollkeeper.model.records import State
from rollkeeper.referee import completion
from rollkeeper.seats.visibility import Seat
from rollkeeper.wording import worded

LINE = "line"
_LINE: Field = text("For example: test Kaylia agility --difficulty 2", limits.OPTION_TEXT)
_PAIR = re.compile(r'[^\s:]+:["“][^"”]*["”]|\S+')
_FLAG = {"": True, "true": True, "false": False}
_log = logging.getLogger(__name__)


def typed_as(verb: str, game: GameInfo) -> str:
    places = [place for place in menu.places() if place.kind.verb == verb]
    places.sort(key=lambda place: place.game != game.id)
    return places[0].typed if places else f"/{slash_name(verb)}"


def for_discord(sentence: str) -> str:
    """With its fields and commands as slash commands have them."""

    def command(verb: str) -> str:
        games = (game for game in catalog.playable_games() if verb in catalog.verbs_of(game))
        return typed_as(verb, next(games, NO_GAME))

    return worded(sentence, options=lambda key: f"“{slash_name(key)}”", commands=command)


def kind_of(name: str, subcommand: str, played: GameInfo) -> type[Action] | None:
    for place in menu.places():
        if (place.command, place.subcommand) == (name, subcommand):
            game = find_game(place.game) if place.game else played
            return catalog.find_action(place.kind.verb, game)
    return None


def _of_places(places: Sequence[menu.Place]) -> Json:
    first = places[0]
    if not first.subcommand:
        return of_action(first.kind)
    inner = [of_action(place.kind) | {"type": Type.subcommand.value} for place in places]
    verbs = ", ".join(place.subcommand for place in places)
    return command(first.command, find_game(first.game).title if first.game else verbs, inner)


def commands(own: Sequence[Json]) -> list[Json]:
    """The bot's `own`, and the catalog's. One for which there is no room is there by /line."""
    typed = option("command", _LINE) | {"autocomplete": True}
    line = command(LINE, "Type any command as you would in the terminal.", [typed])
    found = {each["name"]: each for each in (*own, line)}
    left_out: list[str] = []
    for (name, game), group in groupby(menu.places(), lambda place: (place.command, place.game)):
        places = list(group)
        if name not in found and len(found) < limits.COMMANDS:
            found[name] = _of_places(places)
        elif name in found and places[0].subcommand and name in menu.SHARED and not game:
            options = [*found[name]["options"], *_of_places(places)["options"]]
            found[name] = found[name] | {"options": options}
        else:
            left_out += (place.kind.verb for place in places)
    if left_out:
        _log.warning(
            "Discord has room for %d commands, each with a name of its own, so %s can be used "
            "only by /line.",
            limits.COMMANDS,
            ", ".join(left_out),
        )
    return list(found.values())


def unpacked(kind: type[Action], options: Mapping[str, object]) -> Json:
    """The options, with those that were given together as name:value."""
    found: Json = dict(options)
    fields = {slash_name(key): field for key, field in kind.fields.items()}
    for word in _PAIR.findall(str(found.pop(MORE, ""))):
        name, _, value = word.partition(":")
        name, value = name.lower(), value.strip('"“”')
        field = fields.get(name)
        is_flag = field.kind == "flag" if field else name == SHARE
        if is_flag and value.lower() in _FLAG:
            found[name] = _FLAG[value.lower()]
        elif field and value and not is_flag:
            found[name] = value
        else:
            raise UnreadableError(
                f'"{word[:40]}" is no option with its value: write name:value, with quotes around '
                "a value that has spaces."
            )
    return found


def keyed(kind: type[Action], options: Mapping[str, object]) -> Json:
    keys = {slash_name(key): key for key in kind.fields}
    return {keys.get(name, name): value for name, value in options.items()}


def known(state: State, seat: Seat, kind: type[Action], key: str, given: Json) -> list[str]:
    return completion.values(state, seat, kind, key, {k: str(v) for k, v in given.items()})


def _at_commas(typed: str) -> list[str]:
    cells = next(csv.reader([" ".join(typed.split())], skipinitialspace=True), [])
    return [cell.strip() for cell in cells if cell.strip()]


def several(field: Field, typed: str, names: Sequence[str]) -> list[str]:
    """One option's text as a list: the first reading in which every part names something."""
    readings = [[typed], _at_commas(typed)]
    with suppress(RollkeeperError):
        readings.append(split(typed))
    for reading in readings:
        if all(matches(part, names, str) for part in reading):
            return reading
    # A reply may be one's own words, commas and all.
    return typed.split() if field.names == "reply" else readings[1]


def suggestions(state: State, seat: Seat, kind: type[Action], key: str, given: Json) -> list[str]:
    if key not in kind.fields:
        return []
    typed, names = str(given[key]), known(state, seat, kind, key, given)
    if not (kind.fields[key].many or kind.fields[key].group):
        return completion.narrow(names, typed)
    earlier, comma, last = typed.rpartition(",")
    chosen = _at_commas(earlier)
    return [
        (f"{earlier}{comma} " if comma else "")
        + (f'"{name}"' if "," in name and kind.fields[key].many else name)
        for name in completion.narrow(names, last)
        if name not in chosen
    ]
