"""The folder's campaigns. No command names a file, and none lists another server's."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rollkeeper.bot import scratch
from rollkeeper.bot.binding import Asker, Binding, BoundCampaign, user_of
from rollkeeper.errors import IllegalError, LimitError, StorageError, UnknownError
from rollkeeper.model.codec import Json
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.names import fold
from rollkeeper.seats import seating
from rollkeeper.seats.seating import same_token
from rollkeeper.storage.dated_backups import Keeper
from rollkeeper.storage.folder import campaigns_in, free_path
from rollkeeper.storage.store import Store

MOST_IN_A_SERVER = 50
MOST_SPARS_IN_A_SERVER, MOST_SPARS = 10, 50
_SPARS = "scratch-spars"
"""The inner folder for scratch campaigns, where nothing that lists campaigns looks."""


class _Card(NamedTuple):
    path: Path
    title: str
    binding: Binding
    key: str
    """The web table's token for the game master: whoever holds it runs the campaign anyway."""


class CampaignFolder:
    """Its methods read files, so they belong in a thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.troubles: list[str] = []
        self.bound: dict[int, BoundCampaign] = {}
        """By channel. It is replaced and never changed, so reading it needs no lock."""
        self.servers: frozenset[int] = frozenset()
        """Those that have a campaign here, open or closed."""
        self._released: frozenset[Path] = frozenset()
        """Closed in this run, perhaps before the last of their play was backed up."""
        self._lock = threading.RLock()
        for card in sorted(self._cards(), key=lambda card: card.binding.since):
            self.servers |= {card.binding.guild}
            if channel := card.binding.channel:
                # A backup that was put back may name a channel that has moved on.
                self.release(channel)
                self.bound = {**self.bound, channel: BoundCampaign(Store(card.path))}
        for path in campaigns_in(folder / _SPARS):
            self._resume_spar(path)
        self.keeper = Keeper(self._served)

    def _served(self) -> frozenset[Path]:
        return self._released | {c.store.path for c in self.bound.values() if not c.is_scratch}

    def _resume_spar(self, path: Path) -> None:
        with suppress(StorageError):
            with closing(Store(path)) as store:
                binding = BoundCampaign(store).binding
            if binding.dice and binding.channel and binding.channel not in self.bound:
                self.bound = {**self.bound, binding.channel: BoundCampaign(Store(path))}
            elif binding.dice:
                scratch.delete(path)

    def _cards(self) -> Iterator[_Card]:
        self.troubles = []
        for path in campaigns_in(self.folder):
            try:
                with closing(Store(path)) as store:
                    campaign, key = BoundCampaign(store), seating.open_table(store).gm_token
                    card = _Card(path, campaign.title, campaign.binding, key)
            except StorageError as trouble:
                self.troubles.append(str(trouble))
            else:
                yield card

    def listing(self) -> list[Json]:
        """For whoever runs the bot, and never for Discord."""
        return [
            {
                "file": str(card.path),
                "title": card.title,
                "channel": str(card.binding.channel) if card.binding.channel else None,
                "key": card.key,
            }
            for card in self._cards()
        ]

    def own(self, asker: Asker) -> dict[str, str]:
        """The titles of the asker's campaigns in this server, by id."""
        return {card.binding.id: card.title for card in self._cards() if _owns(asker, card)}

    def with_id(self, wanted: str) -> BoundCampaign | None:
        return next((each for each in self.bound.values() if each.binding.id == wanted), None)

    def create(self, asker: Asker, title: str, game: GameInfo) -> BoundCampaign:
        with self._lock:
            self._check_free(asker)
            if sum(card.binding.guild == asker.guild for card in self._cards()) >= MOST_IN_A_SERVER:
                raise LimitError(
                    f"A server has at most {MOST_IN_A_SERVER} campaigns: ask whoever runs the bot "
                    "to move old ones out of its folder."
                )
            path = free_path(self.folder, title)
            return self._bind(asker, BoundCampaign.create(path, game.id, title=title).store)

    def open(self, asker: Asker, typed: str) -> BoundCampaign:
        """By its key, the link that ends in its key, or the title of one of the asker's own."""
        key = typed.rpartition("#")[2].strip(" <>\"'`")
        with self._lock:
            self._check_free(asker)
            found = [
                card
                for card in self._cards()
                if same_token(key, card.key)
                or (_owns(asker, card) and fold(typed) in (card.binding.id, fold(card.title)))
            ]
            if len(found) != 1:
                raise UnknownError(
                    "That opens no one campaign: pick yours from the list, or paste the web "
                    "table's link for the game master, or the key that the bot printed."
                )
            if (old := self.with_id(found[0].binding.id)) is not None:
                self.release(old.binding.channel)
            return self._bind(asker, Store(found[0].path))

    def _check_free(self, asker: Asker) -> None:
        if (here := self.bound.get(asker.channel)) and not here.is_scratch:
            raise IllegalError("This channel has a campaign already: use /campaign close first.")

    def check_free_to_spar(self, asker: Asker, terms: scratch.Terms) -> None:
        if (here := self.bound.get(asker.channel)) is None:
            return
        if not here.is_scratch:
            raise IllegalError(
                "This channel has a campaign: give /spar its fighters as “name” and “partner”, or "
                "challenge a member in another channel."
            )
        if here.people().keys() != terms.members.keys() and scratch.under_way(here):
            raise IllegalError("A spar is under way here: wait for it, or use another channel.")

    def spar(self, asker: Asker, terms: scratch.Terms, challenge: int) -> BoundCampaign:
        """A scratch campaign, in place of any other here. `challenge` is its message's id."""
        with self._lock:
            self.check_free_to_spar(asker, terms)
            here = self.bound.get(asker.channel)
            if here and here.binding.since > challenge:
                raise IllegalError("A spar has begun here since that challenge: make a new one.")
            self._make_room_to_spar(asker)
            made = scratch.create(self.folder / _SPARS, terms, asker)
            self.release(asker.channel)
            self.bound = {**self.bound, asker.channel: made}
            return made

    def _make_room_to_spar(self, asker: Asker) -> None:
        for guild, most in ((asker.guild, MOST_SPARS_IN_A_SERVER), (None, MOST_SPARS)):
            others = [
                each
                for channel, each in self.bound.items()
                if each.is_scratch
                and channel != asker.channel
                and guild in (None, each.binding.guild)
            ]
            if len(others) >= most:
                idle = [each for each in others if not scratch.under_way(each)]
                if not idle:
                    raise LimitError(f"{most} spars are under way: try again when one has ended.")
                self.release(min(idle, key=scratch.last_played).binding.channel)

    def _bind(self, asker: Asker, store: Store) -> BoundCampaign:
        try:
            seating.open_table(store)
            campaign = BoundCampaign(store)
            with store.transaction(write=True):
                old = campaign.binding
                for player in seating.read(store).players:
                    if user_of(player.id) and old.guild not in (0, asker.guild):
                        seating.remove(store, player.id)
                # Nothing that was played before is posted: /log has it.
                new = Binding("", old.id or secrets.token_hex(6), *asker, told=store.latest())
                campaign.change(lambda _: replace(new, quiet=old.quiet))
        except BaseException:
            store.close()
            raise
        # Only a scratch campaign can be here, and it gives way.
        self.release(asker.channel)
        self.bound = {**self.bound, asker.channel: campaign}
        self.servers |= {asker.guild}
        return campaign

    def release(self, channel: int) -> None:
        with self._lock:
            if (campaign := self.bound.get(channel)) is None:
                return
            self.bound = {key: each for key, each in self.bound.items() if key != channel}
            # A file that was deleted must not hold its channel for ever.
            with closing(campaign.store), suppress(StorageError):
                campaign.change(lambda binding: replace(binding, channel=0, missed={}))
            campaign.binding = replace(campaign.binding, channel=0)
            if campaign.is_scratch:
                scratch.delete(campaign.store.path)
            else:
                self._released |= {campaign.store.path}

    def close(self) -> None:
        self.keeper.close()
        for campaign in self.bound.values():
            campaign.store.close()


def _owns(asker: Asker, card: _Card) -> bool:
    return (card.binding.guild, card.binding.gm) == (asker.guild, asker.user)
