"""Following a campaign's log into Discord, whoever writes it, and telling each entry once."""

import asyncio
import hashlib
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import groupby

import aiohttp
import discord

from rollkeeper.bot.binding import CHANNEL, Binding, BoundCampaign
from rollkeeper.bot.buttons import entries_told
from rollkeeper.bot.news import News
from rollkeeper.bot.post import Post, buttons_of, note_of
from rollkeeper.errors import IllegalError, StorageError
from rollkeeper.model.entry import REDO, Entry

LOOK_EVERY = 0.5
"""Seconds between looks at the file, for what other processes write."""
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
DONE_ALREADY = "That was done already."
_LONGEST_WAIT, _ONE_BY_ONE, _RUN, _MOST_MISSED = 60, 4, 500, 200
_log = logging.getLogger(__name__)


def _is_a_handout(entry: Entry) -> bool:
    return any(line.kind == "card" or "picture" in line.data for line in entry.lines)


def _messages(run: Sequence[Entry]) -> Iterator[list[Entry]]:
    """Discord takes only a few messages a second, so a burst goes as one. A card needs its own."""
    for apart, group in groupby(run, _is_a_handout):
        entries = list(group)
        if apart or len(entries) <= _ONE_BY_ONE:
            yield from ([entry] for entry in entries)
        else:
            yield entries


def _passes(refusal: discord.HTTPException) -> bool:
    return refusal.status == 429 or refusal.status >= 500


class Mirror:
    def __init__(self, client: discord.Client, campaign: BoundCampaign) -> None:
        self.client, self.campaign = client, campaign
        self.warned = ""
        """The trouble with backups that the game master was last told of."""
        self._answering: set[str] = set()
        self._served: dict[int, set[int]] = {}
        """For entries past the binding's `told`: who has had each already."""
        self._unsure = True
        """A message may have arrived without that being saved, so look before sending."""
        self._poked = asyncio.Event()
        self.task = asyncio.create_task(self._follow())

    @contextmanager
    def answering(self, request: str) -> Iterator[None]:
        """Hold an entry back while its own command is answered. What that leaves out follows."""
        if request in self._answering:
            raise IllegalError(DONE_ALREADY)
        self._answering.add(request)
        try:
            yield
        except UNREACHABLE:
            self._unsure = True
            raise
        finally:
            self._answering.discard(request)
            self._poked.set()

    def served(self, entry: int, user: int) -> None:
        self._served.setdefault(entry, set()).add(user)

    async def _follow(self) -> None:
        wait = LOOK_EVERY
        while self.campaign.binding.channel:
            self._poked.clear()
            try:
                await self._catch_up()
                wait = LOOK_EVERY
            except Exception as error:
                if wait == LOOK_EVERY and self.campaign.binding.channel:
                    known = isinstance(error, (StorageError, *UNREACHABLE))
                    name = self.campaign.store.path.name
                    _log.warning("Posts for %s have to wait: %s", name, error, exc_info=not known)
                self._unsure, wait = True, min(2 * wait, _LONGEST_WAIT)
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._poked.wait()

    def _untold(self) -> list[Entry]:
        self.campaign.notice_restoring()
        store, told = self.campaign.store, self.campaign.binding.told
        return list(store.entries(told + 1, min(store.latest(), told + _RUN)))

    async def _catch_up(self) -> None:
        while True:
            untold = await asyncio.to_thread(self._untold)
            held = (n for n, entry in enumerate(untold) if entry.request in self._answering)
            run = untold[: next(held, None)]
            more = len(run) < len(untold) or len(run) == _RUN
            unsure, self._unsure = self._unsure, self._unsure and more
            if not run:
                return
            for entries in _messages(run):
                await self._tell(entries, unsure)

    async def _tell(self, entries: Sequence[Entry], unsure: bool) -> None:
        news = await asyncio.to_thread(News, self.campaign, entries)
        if any(entry.may_withdraw for entry in entries):
            for user in (CHANNEL, *(user for user, seat in news.people.items() if not seat.gm)):
                await self._revise(user, entries)
        for user in (CHANNEL, *news.people):
            had = {number for number, users in self._served.items() if user in users}
            post, numbers = await asyncio.to_thread(news.post, user, had)
            try:
                if post and unsure and (arrived := await self._arrived(user)):
                    post, numbers = await asyncio.to_thread(news.post, user, had | arrived)
                if post:
                    await self.send(user, post, numbers)
            except discord.HTTPException as refusal:
                if _passes(refusal):
                    raise
                await self._keep(user, numbers, refusal)
            for number in numbers:
                self.served(number, user)
        last = entries[-1].number
        await asyncio.to_thread(self.campaign.change, lambda now: replace(now, told=last))
        self._served = {n: users for n, users in self._served.items() if n > last}

    async def _place(self, user: int) -> discord.abc.Messageable:
        if user == CHANNEL:
            return self.client.get_partial_messageable(self.campaign.binding.channel)
        return await self.client.create_dm(discord.Object(user))

    def _note(self, user: int) -> str:
        return "" if user == CHANNEL else f"For you alone, from <#{self.campaign.binding.channel}>"

    async def send(self, user: int, post: Post, numbers: Sequence[int] = ()) -> None:
        binding = self.campaign.binding
        # For a few minutes Discord drops a second message with the same nonce, such as a retry.
        nonce = hashlib.sha256(repr((binding.since, user, numbers or post)).encode()).hexdigest()
        noted = replace(post, note=self._note(user))
        await (await self._place(user)).send(**noted.arguments(), nonce=nonce[:24])

    async def _latest(self, user: int) -> list[tuple[discord.Message, range]]:
        """The bot's latest messages there, each with the entries that it told."""
        found = []
        with suppress(discord.Forbidden):
            async for message in (await self._place(user)).history(limit=100):
                # One person's direct messages may come from several campaigns.
                from_here = user == CHANNEL or note_of(message) == self._note(user)
                ours = message.author == self.client.user and from_here
                if ours and message.id > self.campaign.binding.since:
                    found.append((message, entries_told(buttons_of(message))))
        return found

    async def _arrived(self, user: int) -> set[int]:
        return {number for _, told in await self._latest(user) for number in told}

    def _retold(self, told: range) -> News | None:
        """Those entries afresh, if one of them has been withdrawn."""
        store = self.campaign.store
        entries = list(store.entries(told.start, min(told.stop - 1, store.latest())))
        withdrawn = entries and any(each.withdrawn for each in store.standings(entries))
        return News(self.campaign, entries) if withdrawn else None

    async def _take_down_withdrawn(self, user: int) -> None:
        for message, told in await self._latest(user):
            if news := await asyncio.to_thread(self._retold, told):
                rest, _ = await asyncio.to_thread(news.post, user)
                rest = rest and replace(rest, note=self._note(user))
                with suppress(discord.NotFound):
                    await (message.edit(**rest.for_an_edit()) if rest else message.delete())

    async def _put_back(self, user: int, redo: Entry) -> None:
        """A redo's own line has no words of talk, no picture and no button for a clock."""
        entry = await asyncio.to_thread(self.campaign.store.entry, redo.target or 0)
        if entry.reveals or _is_a_handout(entry):
            news = await asyncio.to_thread(News, self.campaign, [entry])
            post, _ = await asyncio.to_thread(news.post, user, await self._arrived(user))
            if post:
                await self.send(user, post, (entry.number, redo.number))

    async def _revise(self, user: int, entries: Sequence[Entry]) -> None:
        try:
            await self._take_down_withdrawn(user)
            for redo in (entry for entry in entries if entry.verb == REDO):
                await self._put_back(user, redo)
        except discord.HTTPException as refusal:
            if _passes(refusal):
                raise

    async def _keep(self, user: int, numbers: list[int], refusal: discord.HTTPException) -> None:
        """An answer to a command needs no permission, so these go with the next one."""

        def add(binding: Binding) -> Binding:
            kept = (*binding.missed.get(user, ()), *numbers)[-_MOST_MISSED:]
            return replace(binding, missed={**binding.missed, user: kept})

        if user not in self.campaign.binding.missed:
            whom = "its channel" if user == CHANNEL else f"user {user}"
            _log.warning(
                "Discord refused a message from %s to %s (%s): it will follow the next command.",
                self.campaign.store.path.name,
                whom,
                refusal.text,
            )
        await asyncio.to_thread(self.campaign.change, add)

    def take_missed(self, user: int) -> Post | None:
        """What could not be delivered, which is then no longer kept. It belongs in a thread."""
        store = self.campaign.store
        with store.transaction(write=True):
            if not (numbers := sorted(set(self.campaign.binding.missed.get(user, ())))):
                return None
            self.campaign.change(
                lambda now: replace(now, missed={k: v for k, v in now.missed.items() if k != user})
            )
        return News(self.campaign, [store.entry(number) for number in numbers]).post(user)[0]
