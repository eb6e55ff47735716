"""A campaign's pictures, as files for a message."""

from contextlib import suppress

from rollkeeper.bot.post import File
from rollkeeper.errors import StorageError
from rollkeeper.model.notes import Note
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.storage import images
from rollkeeper.storage.store import Store


def shown(store: Store, seat: Seat, key: str | None, name: str) -> File | None:
    """A picture as a file, if the seat may see it. It belongs in a thread."""
    if not key:
        return None
    # A damaged picture must not hold up its words, and every post after them.
    with suppress(StorageError), store.transaction(write=False):
        state = store.state()
        if visibility.may_see_picture(state, seat, key, state.all(Note)):
            data = images.read(store, key)
            return File("picture.webp", data, name or None) if data else None
    return None
