"""Turning a user's file into text, however their editor or spreadsheet saved it."""

from contextlib import suppress

from rollkeeper.errors import UnreadableError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Each further code page makes the guess worse on short text.
_CODE_PAGES = ("cp1252", "cp1251", "cp1250", "cp932", "gb18030", "cp949")


def encoding_of(raw: bytes) -> str:
    from chardet import detect

    found = detect(
        raw,
        max_bytes=len(raw) + 1,
        include_encodings=_UNICODE + _CODE_PAGES,
        prefer_superset=True,
    )
    # It names none for short text with control characters.
    return found["encoding"] or "utf-8"


def decode_text(raw: bytes, what: str, encoding: str = "") -> str:
    """The text with plain new lines. `what` names the file in a refusal."""
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := raw.decode(encoding or encoding_of(raw))):
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise UnreadableError(f"{what} is not text, or is cut off: save it again as plain UTF-8.")
