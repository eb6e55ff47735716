"""What the channel, and each person beyond it, is told of some entries.

The channel is one more seat, which plays nobody. A person is told privately whatever their own
seat reads differently.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rollkeeper.bot import buttons, layout, pictures
from rollkeeper.bot.binding import CHANNEL, BoundCampaign, user_of
from rollkeeper.bot.buttons import press_id
from rollkeeper.bot.post import Button, Post
from rollkeeper.engine.actions.permission import may_run_the_table
from rollkeeper.engine.scene.answer import Offer
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import NO_MOVES, REDO, UNDO, Entry, Standing
from rollkeeper.model.notes import Note
from rollkeeper.model.records import Combatant, State
from rollkeeper.play.notes import note_view
from rollkeeper.referee.offers import bare_offers
from rollkeeper.seats import visibility
from rollkeeper.seats.entry_views import EntryView, entry_view
from rollkeeper.seats.visibility import GAME_MASTER, ONLOOKER, Seat
from rollkeeper.storage.store import Store
from rollkeeper.storage.timeline import kept_in_memory

REQUEST = "discord-request-"
"""Begins the request id of whatever is asked for in Discord."""
_FURTHEST_BACK = 50


def _states_since(store: Store, first: int) -> dict[int, State]:
    """The state after each recent entry, found by taking the later ones back."""
    state = store.state()
    states, latest = {state.number: state}, state.number
    for entry in store.entries(max(first, latest - _FURTHEST_BACK), latest, newest_first=True):
        state = Draft(state)
        state.apply(kept_in_memory(state, entry.backwards()))
        states[entry.number - 1] = state
    return states


class News:
    """Making one, and asking it for a post, belong in a thread."""

    def __init__(self, campaign: BoundCampaign, entries: Sequence[Entry]) -> None:
        self.campaign, store = campaign, campaign.store
        with store.transaction(write=False):
            self._standings = store.standings(entries)
            self._state = store.state()
            self._states = _states_since(store, entries[0].number)
            guests = {u: Seat(e.seat, e.by) for e in entries if (u := user_of(e.seat))}
            self.people = guests | campaign.people()
        seen = visibility.combatants(self._state, ONLOOKER)
        self._party = replace(ONLOOKER, plays=frozenset(who.id for who in seen))

    def _offered(self, seat: Seat, number: int) -> dict[str, Offer]:
        return {offer.key: offer for offer in bare_offers(self._states[number], seat)}

    def _opened(self, seat: Seat, entry: Entry) -> list[Offer]:
        """The offers that an entry made, and that still stand."""
        if entry.number - 1 not in self._states:
            return []
        before, after = self._offered(seat, entry.number - 1), self._offered(seat, entry.number)
        now = self._offered(seat, self._state.number)
        return [offer for key, offer in now.items() if key in after and key not in before]

    def _announced(self, standing: Standing) -> list[Offer]:
        """The players' offers that follow from what the channel has just read."""
        view = entry_view(ONLOOKER, standing)
        return [
            offer
            for offer in self._opened(self._party, standing.entry)
            if view and offer.secrecy == "open"
        ]

    def open_text(self) -> str:
        """What the channel reads of those entries that hold nothing secret or from a sheet."""
        whole = (s for s in self._standings if not (s.entry.secret or _reads_more(GAME_MASTER, s)))
        return " ".join(view.text for each in whole if (view := entry_view(ONLOOKER, each)))

    def reads_more(self, user: int) -> bool:
        seat = self.people.get(user, ONLOOKER)
        return any(_reads_more(seat, standing) for standing in self._standings)

    def _has_news(self, seat: Seat, standing: Standing) -> bool:
        entry = standing.entry
        acted = entry.seat == seat.id
        if acted and REQUEST not in (entry.request or ""):
            # They did it on the web table or in the terminal, and read the answer there.
            return False
        # The game master can press every player's buttons, and needs no telling of those.
        others = self._opened(self._party, entry) if seat.gm and not acted else []
        theirs = {offer.key for offer in (*self._announced(standing), *others)}
        # Nor of a sheet's numbers, where the channel has been told what happened.
        knows = seat.gm and not (acted or entry.secret) and entry_view(ONLOOKER, standing)
        return (not knows and _reads_more(seat, standing)) or any(
            offer.key not in theirs and offer.style != "withdraw" and (acted or offer.record)
            for offer in self._opened(seat, entry)
        )

    def _whose_turn(self, views: Sequence[EntryView]) -> int:
        """The member to whom these entries openly passed the turn, if it is still theirs.

        The state says who that is: an entry's result keeps the first of several turns.
        """
        now = self._state.play
        who = self._state.maybe(Combatant, now.turn)
        if who is None or who.hidden:
            return 0
        turns = {n: (state.play.round, state.play.turn) for n, state in self._states.items()}
        changes = (n for n in turns if n - 1 in turns and turns[n] != turns[n - 1])
        passed = max(changes, default=0)
        if not any(v.entry == passed and v.verb != UNDO and who.name in v.text for v in views):
            return 0
        players = (user for user, seat in self.people.items() if who.id in seat.plays)
        return next((user for user in players if user not in self.campaign.binding.quiet), 0)

    def _laid_out(self, seat: Seat, views: Sequence[EntryView]) -> Post:
        quoted = next((line.data for line in views[0].told if "edition" in line.data), None)
        if len(views) > 1 or quoted is None:
            return layout.of_entries(views)
        # The line has a card's title and text as one, so they are read from the card itself.
        note = self._state.maybe(Note, int(quoted["note"]))
        same = [note] if note and note.title and note.edition == quoted["edition"] else []
        cards = (note_view(self._state, seat, n).as_json() for n in visibility.readable(same, seat))
        store, title = self.campaign.store, quoted.get("title", "")
        picture = pictures.shown(store, seat, quoted.get("picture"), title)
        return replace(layout.of_entries(views, next(cards, None)), picture=picture)

    def post(self, user: int, skip: Collection[int] = ()) -> tuple[Post | None, list[int]]:
        """For one person, or the CHANNEL. Also gives the numbers of the entries that it tells."""
        seat = ONLOOKER if user == CHANNEL else self.people.get(user, ONLOOKER)
        views: list[EntryView] = []
        found: dict[str, Offer] = {}
        for standing in self._standings:
            view = entry_view(seat, standing)
            if view is None or view.entry in skip:
                continue
            if user == CHANNEL:
                found |= {offer.key: offer for offer in self._announced(standing)}
            elif self._has_news(seat, standing):
                found |= {offer.key: offer for offer in self._opened(seat, standing.entry)}
            else:
                continue
            views.append(view)
        if not views:
            return None, []
        row = buttons.for_offers(self.campaign, self._state, seat, list(found.values()))
        if user == CHANNEL or may_run_the_table(seat, self._state.rules):
            clocks = {n.data["clock"] for view in views for n in view.told if "clock" in n.data}
            row += buttons.for_clocks(self.campaign, self._state, seat, clocks)
            del row[buttons.MOST_OFFERS :]
        last = views[-1]
        is_move = last.verb not in (UNDO, REDO, *NO_MOVES)
        if len(views) == 1 and is_move and not last.undone:
            row.append(Button("Undo", press_id(self.campaign, "undo", last.entry)))
        told = f"{views[0].entry}-{last.entry}"
        row.append(Button("My options", press_id(self.campaign, "mine", told)))
        mention = self._whose_turn(views) if user == CHANNEL else 0
        post = replace(self._laid_out(seat, views), buttons=tuple(row), mention=mention)
        return post, [view.entry for view in views]


def _reads_more(seat: Seat, standing: Standing) -> bool:
    own, public = entry_view(seat, standing), entry_view(ONLOOKER, standing)
    return own is not None and (public is None or own.lines != public.lines)
