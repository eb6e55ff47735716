"""A campaign's images, each kept once under its key, beside the log.

None is ever deleted, as an undo may bring back whatever showed it.
"""

import sqlite3
from collections.abc import Iterator

from rollkeeper.model.codec import DamagedError
from rollkeeper.model.images import Image
from rollkeeper.storage.database import checked_image, select_images
from rollkeeper.storage.store import Store


def write_image(db: sqlite3.Connection, image: Image) -> None:
    db.execute("INSERT OR REPLACE INTO images VALUES (?, ?)", (str(image), image.data))


def keep(store: Store, image: Image) -> None:
    """Save an image, as part of the open write transaction if there is one."""
    with store.transaction(write=True) as db:
        write_image(db, image)


def read(store: Store, key: str) -> bytes | None:
    with store.transaction(write=False) as db:
        rows = list(select_images(db, "SELECT data FROM images WHERE key = ?", key))
        return checked_image(key, rows[0][0]) if rows else None


def every(store: Store) -> Iterator[tuple[str, bytes]]:
    """The images that there are now, in order of key. Each is read only when it is asked for."""
    with store.transaction(write=False) as db:
        keys = [key for (key,) in select_images(db, "SELECT key FROM images ORDER BY key")]

    def listed(key: str) -> tuple[str, bytes]:
        with store.explained():
            if (data := read(store, key)) is None:
                raise DamagedError("a picture is missing")
        return key, data

    return map(listed, keys)
