"""The lobby's token. It survives a restart, so that bookmarks keep working."""

import hmac
import os
from contextlib import suppress
from pathlib import Path

from rollkeeper.errors import StorageError
from rollkeeper.seats.seating import new_token

_LENGTH = 32


class LobbyKey:
    """Derives a token for each served folder or file from one saved secret.

    With no file, or one that cannot be written, the token lasts as long as the server.
    """

    def __init__(self, place: Path, file: Path | None) -> None:
        self._place, self._file, self._secret = os.fsencode(os.path.realpath(place)), file, ""
        with suppress(OSError, ValueError):
            self._secret = file.read_text("ascii") if file else ""
        if len(self._secret) < _LENGTH:
            self._secret = new_token()
            with suppress(OSError):
                self._save(self._secret)

    @property
    def token(self) -> str:
        return hmac.new(self._secret.encode(), self._place, "sha256").hexdigest()[:_LENGTH]

    def _save(self, secret: str) -> None:
        if self._file:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.touch(0o600)
            self._file.write_text(secret, "ascii")

    def replace(self) -> None:
        secret = new_token()
        try:
            self._save(secret)
        except OSError as error:
            raise StorageError(
                f"The new link cannot be saved ({error.strerror}): make {self._file} writable."
            ) from error
        self._secret = secret
