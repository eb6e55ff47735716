"""An action or a field as Discord declares it, within the limits of one command."""

import re
from collections.abc import Sequence

from discord import AppCommandOptionType as Type

from rollkeeper.bot import limits
from rollkeeper.bot.limits import clip, size
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.fields import NOTE_LIMIT, Field, flag, text
from rollkeeper.model.codec import Json

SHARE, MORE = "share", "more-options"
_SHARE: Field = flag("Post it in the channel, as someone who plays nobody would see it.")


def slash_name(word: str) -> str:
    return re.sub(r"[^\w-]", "-", word.lower())[: limits.NAME]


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
    if field.kind == "picture":
        # An attachment cannot be "none".
        described = _description(field.help.replace(", or none", ""), ending)
        return found | {"type": Type.attachment.value, "description": described}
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
    """Options for which there is no room are given together, in a last one."""
    kept = sorted(options, key=lambda each: not each.get("required"))
    if len(kept) > limits.OPTIONS:
        kept, rest = kept[: limits.OPTIONS - 1], kept[limits.OPTIONS - 1 :]
        names = ", ".join(each["name"] for each in rest)
        kept.append(option(MORE, text(f"As name:value, any of {names}", limits.OPTION_TEXT)))
        kept[-1]["required"] = False
    return {"name": name, "description": _description(summary), "options": kept}


def subcommand(name: str, summary: str, options: Sequence[Json] = ()) -> Json:
    return command(name, summary, options) | {"type": Type.subcommand.value}


def person(key: str, description: str) -> Json:
    return {"name": key, "description": description, "type": Type.user.value, "required": True}


def length(part: Json) -> int:
    own = sum(size(part.get(key, "")) for key in ("name", "description", "value"))
    return own + sum(map(length, [*part.get("options", ()), *part.get("choices", ())]))


def of_action(kind: type[Action]) -> Json:
    fields = kind.fields | ({SHARE: _SHARE} if can_share(kind) else {})
    summary = _description(kind.summary(), " (GM)" if kind.who == "gm" else "")
    # Choices that make a command too long are suggested as one types.
    for listing in (True, False):
        options = [option(key, field, listing=listing) for key, field in fields.items()]
        found = command(slash_name(kind.verb), summary, options)
        if length(found) <= limits.COMMAND:
            break
    return found
