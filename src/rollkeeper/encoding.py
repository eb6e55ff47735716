"""Turning a user's file into text, however their editor or spreadsheet saved it."""

from contextlib import suppress
from typing import NamedTuple

from rollkeeper.errors import UnreadableError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Each further code page makes the guess worse on short text: cp1250 and cp1251 spoil Western names.
_GUESSED = ("cp1252", "cp932", "gb18030", "cp949")
ENCODINGS = {
    "utf-8": "Unicode", "cp1252": "Western European", "mac-roman": "Western European, Mac",
    "cp1250": "Central European", "cp1257": "Baltic", "cp1251": "Cyrillic", "cp1253": "Greek",
    "cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic", "cp932": "Japanese",
    "gb18030": "Chinese, simplified", "big5": "Chinese, traditional", "cp949": "Korean",
}  # fmt: skip
"""Those that a page offers. Any that Python knows may be typed."""


class Decoded(NamedTuple):
    text: str
    """With plain new lines."""
    remark: str
    """Names the encoding, unless it is Unicode."""


def decode(raw: bytes, what: str, encoding: str = "") -> Decoded:
    """With no `encoding`, it is guessed. `what` names the file in a sentence."""
    from chardet import detect

    guess = "" if encoding else detect(
        raw, max_bytes=len(raw) + 1, include_encodings=_UNICODE + _GUESSED, prefer_superset=True
    )["encoding"]  # fmt: skip
    # It names none for short text with control characters.
    name = encoding or guess or "utf-8"
    with suppress(UnicodeError):
        try:
            text = raw.decode(name)
        except LookupError:
            raise UnreadableError(
                f'There is no encoding "{name[:40]}": give one such as utf-8 or cp1250.',
                field="encoding",
            ) from None
        if "\0" not in text:
            said = not (text.isascii() or name.lower().startswith("utf"))
            doubt = ", which is a guess: if letters look wrong, give its encoding" * bool(guess)
            remark = f"{what} is read as {name}{doubt}." if said else ""
            return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), remark)
    if encoding:
        raise UnreadableError(
            f"{what} is not text in {name}: give another encoding.", field="encoding"
        )
    raise UnreadableError(f"{what} is not text, or is cut off: save it again as plain UTF-8.")
