"""Words for narration and refusals, and the matching of typed names."""

from rollkeeper.model.names import fold, listed, matches, pick, unnumbered
from rollkeeper.text import counted, one_line, sentence
from rollkeeper.wording import command, if_typed, option

__all__ = [
    "command", "counted", "fold", "if_typed", "listed", "matches", "one_line", "option", "pick",
    "sentence", "unnumbered",
]  # fmt: skip
