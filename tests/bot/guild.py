"""People using the real bot through the stand-in. Each call returns once all is delivered."""

import asyncio
import io
import threading
import time
from contextlib import closing
from dataclasses import dataclass, replace

from PIL import Image

from bot.stand_in import BOT, COMMAND, PRESS, SUBMIT, SUGGEST, TOKEN, Interaction, Upload, user_json
from rollkeeper import RandomDice
from rollkeeper.bot.client import Bot
from rollkeeper.bot.folder import CampaignFolder
from rollkeeper.bot.running import run
from rollkeeper.bot.slash import typed_as
from rollkeeper.model.installed_games import NO_GAME
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee
from rollkeeper.storage.store import Store

GUILD, CHANNEL = 500, 501
_TYPES = {3: str, 4: int, 5: bool}
GROUP, THREAD = 700, 701
_THREAD = {
    "type": 11, "parent_id": str(CHANNEL), "owner_id": "1", "message_count": 0, "member_count": 1,
    "thread_metadata": {
        "archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00",
    },
}  # fmt: skip


def _photo():
    Image.new("RGB", (40, 30), "teal").save(saved := io.BytesIO(), "PNG")
    return Upload(saved.getvalue())


PHOTO = _photo()


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


class Background:
    """An event loop in a thread, so that tests can be plain functions."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()

    def __call__(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(30)

    def close(self):
        self(self.loop.shutdown_default_executor())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


class Said(list):
    """The messages that one step brought."""

    form = choices = None

    @property
    def public(self):
        (only,) = self.to(None)
        return only

    @property
    def private(self):
        """The one message that there was, which the channel could not see."""
        (only,) = self
        assert only.only_for
        return only

    def to(self, person):
        return [m for m in self if m.only_for == (person and person.id)]


class Host:
    """The computer that runs the bot."""

    def __init__(self, discord, background, folder):
        self.discord, self.background, self.folder = discord, background, folder
        self.campaigns, self._finished = None, []

    def start(self, servers=()):
        finished, ready = self._finished, threading.Event()

        class Watched(Bot):
            async def on_interaction(self, interaction):
                await super().on_interaction(interaction)
                finished.append(interaction.id)

        def make():
            return Watched(self.campaigns, lambda _: ready.set(), servers)

        async def begin():
            return asyncio.create_task(run(make, TOKEN, self.folder / "logins"))

        self.campaigns = CampaignFolder(self.folder)
        self._task = self.background(begin())
        until(lambda: ready.is_set() or self._task.done())
        assert ready.is_set(), (self._task.exception(), self.discord.broken)

    def stop(self):
        async def end():
            self._task.cancel()
            await self._task

        if self.campaigns:
            self.background(end())
            self.campaigns.close()
            self.campaigns = None

    def restart(self, servers=()):
        self.stop()
        return self.watch(lambda: self.start(servers))

    def watch(self, step):
        before = len(self.discord.messages)
        step()
        bound = self.campaigns.bound.values() if self.campaigns else ()
        until(lambda: all(each.binding.told == each.store.latest() for each in bound))
        return Said(self.discord.messages[before:])

    def deliver(self, payload, way=None):
        def step():
            self.background((way or self.discord.dispatch)("INTERACTION_CREATE", payload))
            self.await_answer(payload)

        return self.watch(step)

    def await_answer(self, payload):
        until(lambda: int(payload["id"]) in self._finished)

    @property
    def file(self):
        (only,) = self.folder.glob("*.rollkeeper")
        return only

    def terminal(self, lines):
        """Play through another connection to the file, as the terminal and the web table do."""

        def step():
            with closing(Store(self.file)) as store, store.transaction(write=True):
                for line in filter(str.strip, lines.splitlines()):
                    Referee(store, RandomDice(1)).perform(read_line(line))

        return self.watch(step)

    def latest(self):
        (only,) = self.campaigns.bound.values()
        return only.store.latest()

    def log(self):
        with closing(Store(self.file)) as store:
            return [entry.verb for entry in store.entries(1, store.latest())]


@dataclass
class Person:
    host: Host
    id: int
    name: str
    manages: bool = False
    guild: int | None = GUILD
    channel: int = CHANNEL

    def at(self, guild, channel):
        return replace(self, guild=guild, channel=channel)

    def _options(self, declared, given, focus):
        """As Discord's own client would send them, which lets nothing else through."""
        declared = {each["name"]: each for each in declared}
        given = {key.rstrip("_").replace("_", "-"): value for key, value in given.items()}
        assert focus or all(k in given for k, each in declared.items() if each["required"])
        assert not focus or declared[focus]["autocomplete"]
        options, users, attachments = [], {}, {}
        for key, value in given.items():
            option = declared[key]
            if option["type"] == 6:
                users[str(value.id)], value = user_json(value.id, value.name), str(value.id)
            elif option["type"] == 11:
                attached = self.host.discord.attach(value)
                attachments[attached["id"]], value = attached, attached["id"]
            else:
                assert type(value) is _TYPES[option["type"]], key
            if option["type"] == 4:
                assert option["min_value"] <= value <= option["max_value"]
            if option["type"] == 3:
                assert len(value) <= option.get("max_length", 6000) and "\n" not in value
                assert value in [c["value"] for c in option.get("choices", [{"value": value}])]
            options.append({"name": key, "type": option["type"], "value": value})
            options[-1] |= {"focused": True} if key == focus else {}
        return options, {"users": users, "attachments": attachments}

    def command_data(self, command, given, focus=None):
        """A bare verb is looked for under its subject, as Discord's own search would."""
        if command.split()[0] not in self.host.discord.commands:
            command = typed_as(command, NO_GAME).removeprefix("/")
        name, _, sub = command.partition(" ")
        declared = self.host.discord.commands[name]["options"]
        if sub:
            declared = next(each for each in declared if each["name"] == sub)["options"]
        options, resolved = self._options(declared, given, focus)
        options = [{"name": sub, "type": 1, "options": options}] if sub else options
        return {"id": "1", "type": 1, "name": name, "options": options, "resolved": resolved}

    def payload(self, kind, data, pressed=None):
        discord = self.host.discord
        number, channel = next(discord.ids), pressed.channel if pressed else self.channel
        direct, user = channel < 100, user_json(self.id, self.name)
        asked = Interaction(number, kind, self.id, channel, direct, data, pressed)
        discord.interactions[f"token{number}"] = asked
        payload = {"id": str(number), "token": f"token{number}", "type": kind, "data": data}
        payload |= {"application_id": str(BOT), "version": 1, "attachment_size_limit": 10 * 2**20}
        payload |= {"message": pressed.as_json()} if pressed else {}
        if direct:
            place = {"id": str(channel), "type": 1, "recipients": [user]}
            return payload | {"user": user, "channel": place, "context": 1}
        if channel == GROUP:
            place = {"id": str(channel), "type": 3, "recipients": [user, user_json(99, "friend")]}
            return payload | {"user": user, "channel": place, "context": 2}
        place = {"id": str(channel), "type": 0, "name": "table", "position": 0}
        place |= _THREAD if channel == THREAD else {}
        member = {"user": user, "roles": [], "flags": 0, "permissions": str(16 * self.manages)}
        return payload | {
            "guild_id": str(self.guild),
            "member": member,
            "channel": place,
            "context": 0,
        }

    def send(self, payload, way=None):
        said = self.host.deliver(payload, way)
        asked = self.host.discord.interactions[payload["token"]]
        assert asked.answered, self.host.discord.broken
        assert not any(message.thinking for message in said)
        said.form, said.choices, said.asked = asked.form, asked.choices, asked
        return said

    def __call__(self, command, /, **given):
        return self.send(self.payload(COMMAND, self.command_data(command, given)))

    def types(self, line):
        return self("line", command=line)

    def suggested(self, command, /, **given):
        """What is offered for the last option."""
        focus = list(given)[-1].rstrip("_")
        said = self.send(self.payload(SUGGEST, self.command_data(command, given, focus)))
        return [choice["name"] for choice in said.choices]

    def pressing(self, message, label):
        assert message.only_for in (None, self.id)
        found = [key for shown, key in message.buttons.items() if shown.startswith(label)]
        assert len(found) == 1, message.buttons
        return self.payload(PRESS, {"custom_id": found[0], "component_type": 2}, message)

    def presses(self, message, label):
        return self.send(self.pressing(message, label))

    def submits(self, said, text):
        box = {"type": 4, "custom_id": "text", "value": text}
        data = {"custom_id": said.form["custom_id"], "components": [{"type": 18, "component": box}]}
        return self.send(self.payload(SUBMIT, data, said.asked.pressed))
