"""Reading one large JSON document a value at a time, however it is spaced or encoded."""

import codecs
import json
import re
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Any, NoReturn

from rollkeeper.model.codec import DamagedError

LARGEST_VALUE = 64 * 10**6
"""In characters. The largest roll table has to fit."""
_BLOCK = 1 << 16
_LONGEST_TOKEN = 16
_SPACE = re.compile(r"[ \t\r\n]*")
_CUT_OFF, _GARBLED = "it is cut off", "it is not valid JSON"


def _no_number(_: str) -> NoReturn:
    raise DamagedError(_GARBLED)


class JsonStream:
    def __init__(self, source: IO[bytes]) -> None:
        self._source = source
        self._letters: codecs.IncrementalDecoder | None = None
        self._values = json.JSONDecoder(parse_constant=_no_number)
        self._text, self._at = "", 0

    def _read_more(self) -> bool:
        rest = self._text[self._at :]
        if len(rest) > LARGEST_VALUE:
            raise DamagedError(f"one part is past the limit of {LARGEST_VALUE // 10**6} MB")
        # Doubling the read size keeps a long value's cost linear.
        raw = self._source.read(max(_BLOCK, len(rest)))
        if self._letters is None:
            self._letters = codecs.getincrementaldecoder(json.detect_encoding(raw))()
        try:
            self._text, self._at = rest + self._letters.decode(raw, final=not raw), 0
        except UnicodeError as error:
            raise DamagedError("it is not UTF-8 text" if raw else _CUT_OFF) from error
        return bool(raw)

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._at = space.end()
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def expect(self, mark: str) -> None:
        if (found := self.peek()) != mark:
            raise DamagedError(_GARBLED if found else _CUT_OFF)
        self._at += len(mark)

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._values.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                near_end = error.pos + _LONGEST_TOKEN > len(self._text)
                if not (near_end or error.msg.startswith("Unterminated string")):
                    raise DamagedError(_GARBLED) from error
                if not self._read_more():
                    raise DamagedError(_CUT_OFF) from error
            except (ValueError, RecursionError) as error:
                raise DamagedError(_GARBLED) from error
            else:
                # A number at the very end may go on in the next block.
                if end < len(self._text):
                    self._at = end
                    return value
                if not self._read_more():
                    raise DamagedError(_CUT_OFF)

    def items(self) -> Iterator[Any]:
        """The values of the list that comes next."""
        self.expect("[")
        if self.peek() != "]":
            yield self.value()
            while self.peek() == ",":
                self.expect(",")
                yield self.value()
        self.expect("]")


class JsonObject(ExitStack):
    """A top-level JSON object. Values that come before they are needed go to temporary files."""

    def __init__(self, source: IO[bytes], keys: Collection[str]) -> None:
        super().__init__()
        self._stream, self._unread, self._before = JsonStream(source), list(keys), "{"
        self._early: dict[str, JsonStream] = {}

    def member(self, name: str) -> JsonStream:
        """A stream positioned at this key's value. Read the value before asking for another key."""
        stream = self._stream
        while name not in self._early:
            missing = DamagedError(f'its "{name}" is missing')
            if stream.peek() == "}":
                raise missing
            stream.expect(self._before)
            if (key := stream.value()) not in self._unread:
                raise missing
            stream.expect(":")
            self._unread.remove(key)
            self._before = ","
            if key == name:
                return stream
            self._early[key] = self._set_aside()
        return self._early[name]

    def _set_aside(self) -> JsonStream:
        aside = self.enter_context(TemporaryFile())  # noqa: SIM115 (it is closed with this object)
        is_list = self._stream.peek() == "["
        aside.write(b"[" if is_list else b"")
        for place, value in enumerate(self._stream.items() if is_list else [self._stream.value()]):
            try:
                text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
            except (ValueError, RecursionError) as error:
                raise DamagedError(_GARBLED) from error
            aside.write(b"," + text if place else text)
        aside.write(b"]" if is_list else b"\n")
        aside.seek(0)
        return JsonStream(aside)

    def finish(self) -> None:
        self._stream.expect("}")
        self._stream.expect("")
