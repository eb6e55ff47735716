"""Reading the log."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import action_for, verbs_of
from rollkeeper.engine.actions.fields import RECORD, number, text
from rollkeeper.engine.scene.answer import Entries
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import UnreadableError
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.names import fold
from rollkeeper.seats.entry_views import EntryView, entry_view
from rollkeeper.seats.visibility import Seat
from rollkeeper.wording import if_typed, option

if TYPE_CHECKING:
    from rollkeeper.storage.store import Store

PAGE = 20
_RUN, _SLICE = 32, 128


def read_log(
    store: "Store", seat: Seat, first: int, last: int, *, newest_first: bool
) -> Iterator[EntryView]:
    entries = store.entries(first, last, newest_first=newest_first)
    while run := list(islice(entries, _RUN)):
        for standing in store.standings(run):
            if view := entry_view(seat, standing):
                yield view


class Log(Action):
    """Read the log, oldest first. Undone and overruled entries stay, struck out."""

    verb, group, who, writes = "log", "Campaign", "anyone", False
    caption, button = "Search the log", "Search"
    lead = "Leave it empty for the latest entries."
    none_fits = "No entry fits."
    examples = ("log", "log --limit 50 --search Kaylia", "log --verb luck --adventure 2")
    reports = {"entries": (list[EntryView], "Oldest first.")}

    limit: int | None = number(
        f"Only the latest so many. Default: {PAGE}" + if_typed(", or all as JSON") + ".",
        *RECORD,
        default=None,
    )
    first: int | None = number("Only the earliest so many.", *RECORD, default=None)
    before: int | None = number("Only entries before this one.", *RECORD, default=None)
    after: int = number("Only entries after this one.", 0, RECORD[1], default=0)
    search: str = text("Only entries whose text or author has these words.", default="", fold=False)
    verb_: str = text("Only this command's entries.", 40, default="")
    by: str = text("Only this person's entries.", default="")
    adventure: int | None = number("Only this adventure's entries.", 0, RECORD[1], default=None)

    def _fitting(self, views: Iterator[EntryView]) -> Iterator[EntryView]:
        words, by = fold(self.search).split(), fold(self.by)
        for view in views:
            # Search only what the seat may read, so that a search cannot reveal a secret.
            if (
                self.verb_.casefold() in ("", view.verb)
                and self.adventure in (None, view.adventure)
                and (not by or fold(view.by).startswith(by))
                and (not words or all(map(fold(f"{view.by} {view.text}").__contains__, words)))
            ):
                yield view

    def _last(self, latest: int) -> int:
        if self.first and self.limit:
            raise UnreadableError(
                "Ask for the earliest entries or the latest, not both.", field="limit"
            )
        return min(latest, (self.before or RECORD[1]) - 1)

    def is_long(self, latest: int, game: GameInfo) -> bool:
        """Whether it may read so much of the log that a server should do it in `slices`."""
        if self.verb_ and self.verb_.casefold() not in verbs_of(game):
            return False
        sifts = self.search or self.verb_ or self.by or self.adventure is not None
        wanted = RECORD[1] if sifts else self.first or self.limit or RECORD[1]
        return min(self._last(latest) - self.after, wanted) > _SLICE

    def slices(self, store: "Store", seat: Seat, latest: int) -> Iterator[list[EntryView]]:
        """Matching entries, oldest first. Each batch, even if empty, lets a server pause."""

        def between(low: int, high: int) -> list[EntryView]:
            return list(self._fitting(read_log(store, seat, low, high, newest_first=False)))

        start, last = self.after + 1, self._last(latest)
        left = self.first or self.limit or last
        found = 0
        for high in range(last, self.after, -_SLICE) if self.limit else ():
            views = between(max(start, high - _SLICE + 1), high)
            if (found := found + len(views)) >= left:
                start = views[found - left].entry
                break
            yield []
        for low in range(start, last + 1, _SLICE):
            views = between(low, min(last, low + _SLICE - 1))[:left]
            yield views
            if not (left := left - len(views)):
                return

    def run(self, scene: Scene) -> None:
        last, forward = self._last(scene.state.number), self.first is not None
        views = read_log(scene.store, scene.seat, self.after + 1, last, newest_first=not forward)
        limit = self.first or self.limit or (PAGE if scene.brief else None)
        entries = list(islice(self._fitting(views), limit))[:: 1 if forward else -1]
        scene.report(entries=[view.as_json() for view in entries])
        scene.show(Entries(tuple(entries)))
        is_full_page = not (self.limit or forward) and len(entries) == limit
        if not entries:
            if self.verb_:
                action_for(self.verb_, scene.game)
            scene.say(self.none_fits if self.given else "The log is empty.")
        elif is_full_page and next(self._fitting(views), None):
            earlier = option("before") + f" {entries[0].entry}."
            scene.say(f"The latest {limit}. For earlier ones, add " + earlier)
