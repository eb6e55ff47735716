"""What Discord accepts, and cutting text to fit it."""

COMMANDS, OPTIONS, CHOICES, BUTTONS = 100, 25, 25, 25
NAME, DESCRIPTION, CHOICE, COMMAND = 32, 100, 100, 8000
OPTION_TEXT, FORM_TEXT, FORM_LABEL = 6000, 4000, 45
INTEGER = 2**53 - 1
BUTTON_ID, BUTTON_LABEL, TITLE, BODY = 100, 80, 256, 4096
FILE_BYTES = 8_000_000
"""For one file. A server without boosts takes 10 MiB."""


def size(text: str) -> int:
    """In UTF-16 units, the strictest way that a length can be counted."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    units = text.encode("utf-16-le", "replace")[: 2 * (most - 1)]
    return units.decode("utf-16-le", "ignore").rstrip() + "…"
