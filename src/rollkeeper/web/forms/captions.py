"""The page's titles and labels for commands and their fields."""

from functools import lru_cache

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import find_action
from rollkeeper.engine.actions.field_names import in_words
from rollkeeper.engine.actions.fields import Field
from rollkeeper.model.installed_games import installed
from rollkeeper.wording import worded


def title(kind: type[Action]) -> str:
    return kind.caption or kind.verb.capitalize()


def button(kind: type[Action]) -> str:
    return kind.button or kind.verb.capitalize()


def lead(kind: type[Action]) -> str:
    return kind.lead or kind.summary()


@lru_cache(maxsize=2000)
def option(key: str) -> str:
    """A key or a choice, such as max-hp, as a label."""
    words = in_words(key.lower(), (term for game in installed() for term in game.labels.terms))
    return words[:1].upper() + words[1:]


def label(key: str, field: Field | None) -> str:
    return field.label if field and field.label else option(key)


def for_page(text: str, kind: type[Action] | None = None) -> str:
    """Reword a sentence to use the labels of the menu and of `kind`'s form."""

    def field(key: str) -> str:
        return f"“{label(key, kind.fields.get(key) if kind else None)}”"

    def command(verb: str) -> str:
        named = kind if kind and kind.verb == verb else find_action(verb)
        return f"“{title(named) if named else option(verb)}”"

    return worded(text, options=field, commands=command)
