"""A field's key, such as max-hp, as people type it and as they read it."""

import re
from collections.abc import Iterable

from rollkeeper.model.names import fold


def as_key(typed: str) -> str:
    return fold(typed).replace(" ", "-").replace("armour", "armor")


def in_words(key: str, terms: Iterable[str]) -> str:
    """A key as a label. `terms` are words whose capitals the game fixes, such as HP."""
    spellings = {word.lower(): word for word in terms} | {"max": "full", "armor": "armour"}
    # In dice such as 1d6-1, the hyphen is a minus.
    return " ".join(spellings.get(word, word) for word in re.split(r"(?<![0-9])-", key))
