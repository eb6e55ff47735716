"""Slash commands, derived from the catalog, and their options read back."""

import csv
import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from discord import AppCommandOptionType as Type

from rollkeeper.bot import limits
from rollkeeper.bot.limits import clip, size
from rollkeeper.engine.actions import catalog
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import NOTE_LIMIT, Field, flag, text
from rollkeeper.engine.actions.words import split
from rollkeeper.errors import RollkeeperError
from rollkeeper.model.codec import Json
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.installed_games import NO_GAME
from rollkeeper.model.names import matches
from rollkeeper.model.records import State
from rollkeeper.referee import completion
from rollkeeper.seats.visibility import Seat
from rollkeeper.wording import worded

SHARE, LINE = "share", "line"
_SHARE: Field = flag("Post it in the channel, as someone who plays nobody would see it.")
_LINE: Field = text("For example: test Kaylia agility --difficulty 2", limits.OPTION_TEXT)
_log = logging.getLogger(__name__)


def slash_name(word: str) -> str:
    return re.sub(r"[^\w-]", "-", word.lower())[: limits.NAME]


def typed_as(verb: str, game: GameInfo) -> str:
    own = game.labels.own_command and verb not in catalog.common()
    return f"/{slash_name(game.id)} {slash_name(verb)}" if own else f"/{slash_name(verb)}"


def for_discord(sentence: str) -> str:
    """With its fields and commands as slash commands have them."""

    def command(verb: str) -> str:
        games = (game for game in catalog.playable_games() if verb in catalog.verbs_of(game))
        return typed_as(verb, next(games, NO_GAME))

    return worded(sentence, options=lambda key: f"“{slash_name(key)}”", commands=command)


def kind_of(name: str, subcommand: str, played: GameInfo) -> type[Action] | None:
    if subcommand:
        owners = (game for game in catalog.playable_games() if slash_name(game.id) == name)
        name, played = subcommand, next(owners, played)
    verbs = (*catalog.verbs_of(played), *catalog.verbs_of(NO_GAME))
    verb = next((verb for verb in verbs if slash_name(verb) == name), "")
    return catalog.find_action(verb, played)


def is_pasted(field: Field) -> bool:
    """A whole file's text. An option holds one line, so a form asks for it."""
    return field.kind == "text" and field.high > NOTE_LIMIT


def can_share(kind: type[Action]) -> bool:
    return not kind.writes and kind.who == "anyone" and SHARE not in kind.fields


def _description(words: str, ending: str = "") -> str:
    """Whole sentences where they fit."""
    room, words = limits.DESCRIPTION - len(ending), " ".join(words.split())
    while size(words) > room and ". " in words:
        words = words.rpartition(". ")[0] + "."
    return (clip(words, room) + ending).strip() or "No description."


def option(key: str, field: Field, *, listing: bool = True) -> Json:
    ending = " Commas between several." if field.many or field.group else ""
    ending += " (GM)" if field.gm else ""
    default = f" Default: {field.default}." if field.default and not field.required else ""
    found: Json = {
        "name": slash_name(key),
        "description": _description(field.help + default, ending),
        "required": field.required and not (field.unless or is_pasted(field)),
    }
    if field.kind == "flag":
        return found | {"type": Type.boolean.value}
    if field.kind == "number" and not field.many:
        low, high = max(field.low, -limits.INTEGER), min(field.high, limits.INTEGER)
        return found | {"type": Type.integer.value, "min_value": low, "max_value": high}
    found["type"] = Type.string.value
    fits = len(field.choices) <= limits.CHOICES and all(
        0 < size(each) <= limits.CHOICE for each in field.choices
    )
    if field.choices and listing and fits and not field.many:
        return found | {"choices": [{"name": each, "value": each} for each in field.choices]}
    longest = limits.OPTION_TEXT if field.many else min(field.high, limits.OPTION_TEXT)
    # A value, as in `rule NAME VALUE`, may have choices that depend on the name before it.
    suggests = bool(field.names or field.choices) or key == "value"
    return found | {"max_length": longest, "autocomplete": suggests}


def command(name: str, summary: str, options: Sequence[Json] = ()) -> Json:
    first = sorted(options, key=lambda each: not each.get("required"))
    left_out = [f"{name} --{each['name']}" for each in first[limits.OPTIONS :]]
    _left_out(left_out, f"{limits.OPTIONS} options")
    return {"name": name, "description": _description(summary), "options": first[: limits.OPTIONS]}


def subcommand(name: str, summary: str, options: Sequence[Json] = ()) -> Json:
    return command(name, summary, options) | {"type": Type.subcommand.value}


def person(key: str, description: str) -> Json:
    return {"name": key, "description": description, "type": Type.user.value, "required": True}


def _length(part: Json) -> int:
    own = sum(size(part.get(key, "")) for key in ("name", "description", "value"))
    return own + sum(map(_length, [*part.get("options", ()), *part.get("choices", ())]))


def of_action(kind: type[Action]) -> Json:
    fields = kind.fields | ({SHARE: _SHARE} if can_share(kind) else {})
    summary = _description(kind.summary(), " (GM)" if kind.who == "gm" else "")
    # Choices that make a command too long are suggested as one types.
    for listing in (True, False):
        options = [option(key, field, listing=listing) for key, field in fields.items()]
        found = command(slash_name(kind.verb), summary, options)
        if _length(found) <= limits.COMMAND:
            break
    return found


def _left_out(what: Sequence[str], limit: str) -> None:
    if what:
        _log.warning(
            "Discord has room for %s, so %s can be used only by /line.", limit, ", ".join(what)
        )


def _of_game(game: GameInfo) -> Json:
    """One command, with each of the game's own verbs under it."""
    found, left_out = command(slash_name(game.id), game.title), []
    for verb, kind in catalog.actions(game).items():
        if verb not in catalog.common():
            inner = of_action(kind) | {"type": Type.subcommand.value}
            room = _length(found) + _length(inner) <= limits.COMMAND
            if room and len(found["options"]) < limits.OPTIONS:
                found["options"].append(inner)
            else:
                left_out.append(verb)
    _left_out(left_out, f"{limits.OPTIONS} verbs and {limits.COMMAND} characters in a command")
    return found


def commands(own: Sequence[Json]) -> list[Json]:
    """An action or option for which Discord has no room is still there by /line."""
    typed = option("command", _LINE) | {"autocomplete": True}
    games = catalog.playable_games()
    direct = set(catalog.common()).union(
        *(catalog.verbs_of(g) for g in games if not g.labels.own_command)
    )
    wanted = [
        *own,
        command(LINE, "Type any command as you would in the terminal.", [typed]),
        *(of_action(kind) for verb, kind in catalog.actions().items() if verb in direct),
        *(_of_game(game) for game in games if game.labels.own_command),
    ]
    found: dict[str, Json] = {}
    for each in wanted:
        if len(found) < limits.COMMANDS:
            found.setdefault(each["name"], each)
    left_out = [each["name"] for each in wanted if found.get(each["name"]) is not each]
    _left_out(left_out, f"{limits.COMMANDS} commands, each with a name of its own")
    return list(found.values())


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
