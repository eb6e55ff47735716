"""Keeping one open page up to date: what changed in its regions, and the entries it lacks."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from rollkeeper.model.codec import Json
from rollkeeper.model.entry import Standing
from rollkeeper.play.log.search import PAGE, read_log
from rollkeeper.seats.entry_views import EntryView, entry_view
from rollkeeper.seats.visibility import Seat
from rollkeeper.web.http.address import Address
from rollkeeper.web.http.streams import event
from rollkeeper.web.rendering import render
from rollkeeper.web.table.board import Board
from rollkeeper.web.table.edits import PageCopy, edits, pieces_of
from rollkeeper.web.table.live_table import LiveTable, Moment

_LONGEST_GAP = 200
"""A page that has missed more entries than this starts its feed afresh."""


_drawn: deque[tuple[EntryView, bool, str]] = deque(maxlen=4)
"""The latest entries to be drawn. Most players at a table read an entry alike."""


def _html(view: EntryView, gm: bool) -> str:
    for earlier, for_gm, html in tuple(_drawn):
        if for_gm == gm and earlier == view:
            return html
    _drawn.append((view, gm, html := render("entry", entry=view, gm=gm)))
    return html


def feed_items(views: Iterable[EntryView], seat: Seat) -> list[Json]:
    return [{"entry": v.entry, "text": v.text, "html": _html(v, seat.gm)} for v in views]


@dataclass
class PageFollower:
    table: LiveTable
    address: Address
    after: int | None
    focus: int | None
    target: int | None
    picked: int | None = None
    mark: str = ""
    """The id of the page's `PageCopy`, once it has had an update."""
    eager: bool = True
    """The page waits for an update, even an empty one."""
    behind: bool = False
    _copy: PageCopy | None = None

    def update(self, moment: Moment, seat: Seat) -> str:
        if self._copy is None:
            self._copy = self.table.copies.find(seat.id, self.mark) or PageCopy(self.after)
            self.after = self._copy.after
        held = self._copy
        if self.mark and held.seat != seat:
            # The seat's characters or the file have changed, so send the feed afresh.
            self.after = None
        sheet = held.values.get("sheet", {})
        shown = (sheet["who"].id, sheet["target"]) if sheet.get("who") else ()
        chosen = self.focus, self.target, self.picked
        regions = Board(moment, seat, self.table.button_odds, *chosen, *shown).regions()
        if seat.gm:
            # Phones are off at each start, and those who sat here last time cannot say so.
            is_open = self.address.lan or self.address.public
            regions["phones"] = {"shut_out": bool(moment.seating.players and not is_open)}
        changed = {
            name: pieces_of(render(f"regions/{name}", **values))
            for name, values in regions.items()
            if values != held.values.get(name)
        }
        news = self._feed(moment, seat)
        if not held.pieces:
            news["file"] = self.table.file
        if changed:
            news["regions"] = {k: edits(held.pieces.get(k, ()), new) for k, new in changed.items()}
        if not (news or self.eager):
            return ""
        pieces = {**held.pieces, **changed}
        self._copy, self.eager = PageCopy(self.after, regions, pieces, seat), False
        self.mark = self.table.copies.replace(seat.id, self.mark, self._copy)
        return event("update", news, self.mark)

    def _feed(self, moment: Moment, seat: Seat) -> Json:
        after, latest = self.after, moment.state.number
        self.after = latest
        follows = after is not None and 0 <= latest - after <= _LONGEST_GAP
        fresh = list(self.table.since(moment, after or 0)) if follows else []
        if not follows or (not seat.gm and any(each.entry.may_withdraw for each in fresh)):
            newest = read_log(self.table.store, seat, 1, latest, newest_first=True)
            views = list(islice(newest, PAGE))
            return {"start": feed_items(reversed(views), seat), "more": len(views) == PAGE}
        lists = {"entries": fresh, "revised": list(self._revised(fresh))}
        seen = {k: [v for s in found if (v := entry_view(seat, s))] for k, found in lists.items()}
        return {key: feed_items(views, seat) for key, views in seen.items() if views}

    def _revised(self, fresh: list[Standing]) -> Iterator[Standing]:
        """Earlier entries that these alter, strike out or bring back."""
        store = self.table.store
        for standing in fresh:
            entry = standing.entry
            while entry.target:
                altered = [*entry.taken_back, *(each.number for each in entry.revised[1:])]
                yield from (store.standing(store.entry(n)) for n in sorted(altered)[-_LONGEST_GAP:])
                entry = store.entry(entry.target)
                yield store.standing(entry)
