"""The page's titles and labels for commands and their fields."""

from collections.abc import Collection
from functools import lru_cache

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import find_action
from rollkeeper.engine.actions.field_names import in_words
from rollkeeper.engine.actions.fields import Field
from rollkeeper.model.installed_games import installed
from rollkeeper.wording import mentions_in, worded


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


def command_title(verb: str) -> str:
    named = find_action(verb)
    return title(named) if named else option(verb)


def for_page(text: str, kind: type[Action] | None = None) -> str:
    """Reword a sentence to use the labels of the menu and of `kind`'s form."""

    def field(key: str) -> str:
        return f"“{label(key, kind.fields.get(key) if kind else None)}”"

    def command(verb: str) -> str:
        return f"“{title(kind) if kind and kind.verb == verb else command_title(verb)}”"

    return worded(text, options=field, commands=command)


def for_form(refusal: str, kind: type[Action], shown: Collection[str]) -> str:
    """Reword a refusal for a form that has only the `shown` fields.

    Advice that needs another field is dropped. In the cause, such a field is only a plain word.
    """
    absent = {m.name for m in mentions_in(refusal) if m.kind == "option"} - set(shown)
    labels = [label(key, kind.fields.get(key)) for key in absent]
    cause, colon, advice = for_page(refusal, kind).partition(": ")
    if any(f"“{each}”" in advice for each in labels):
        colon, advice = ".", ""
    for each in labels:
        cause = cause.replace(f"“{each}”", each if cause.startswith(f"“{each}”") else each.lower())
    return cause + colon + advice
