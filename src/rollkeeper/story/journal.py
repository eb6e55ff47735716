"""A campaign's journal, in either format."""

from collections.abc import Iterator
from typing import Literal

from rollkeeper.seats.visibility import ONLOOKER, Seat
from rollkeeper.storage.store import Store
from rollkeeper.story.chronicle import chronicle
from rollkeeper.story.markdown import as_markdown

Format = Literal["markdown", "html"]


def journal_chunks(
    store: Store, seat: Seat, form: Format, *, adventure: int | None = None, players: bool = False
) -> Iterator[str]:
    """The seat's edition, or with `players` the one that the whole table may read."""
    journal = chronicle(store, ONLOOKER if players else seat, adventure)
    if form == "markdown":
        return as_markdown(journal)
    from rollkeeper.story.pages import page

    return page("journal", journal=journal)
