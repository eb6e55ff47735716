"""A Discord on loopback: the gateway, and as much of the HTTP API as the bot uses."""

import itertools
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

from bot.rules_of_discord import (
    Refused,
    check_choices,
    check_commands,
    check_form,
    check_message,
    need,
)

TOKEN, BOT = "stand-in.token.not-a-real-one", 900
COMMAND, PRESS, SUGGEST, SUBMIT = 2, 3, 4, 5
_ANSWERS = {COMMAND: (4, 5, 9), PRESS: (4, 5, 6, 7, 9), SUGGEST: (8,), SUBMIT: (4, 5, 6, 7)}


def user_json(user, name="Rollkeeper"):
    return {"id": str(user), "username": name, "discriminator": "0", "avatar": None} | {
        "bot": user == BOT
    }


def reply(value, status=200, **headers):
    # discord.py reads JSON only when the type has no charset after it.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(value).encode(), status=status, headers=headers)


@dataclass(eq=False)
class Message:
    id: int
    channel: int
    body: dict
    files: dict
    only_for: int | None = None
    """Who alone can read it: it is ephemeral, or a direct message."""
    ephemeral: bool = False
    thinking: bool = False
    options: str = ""
    """Those of the command that it answers, which anyone who sees it can open."""

    @property
    def embed(self):
        return (self.body.get("embeds") or [{}])[0]

    @property
    def markdown(self):
        return self.embed.get("description", "")

    @property
    def text(self):
        return re.sub(r"\\(.)", r"\1", self.markdown)

    @property
    def buttons(self):
        rows = self.body.get("components") or []
        return {each["label"]: each["custom_id"] for row in rows for each in row["components"]}

    @property
    def everything(self):
        shown = json.dumps(self.body, ensure_ascii=False)
        files = (v.decode() for k, v in self.files.items() if not k.endswith((".png", ".webp")))
        return " ".join([shown, self.options, *files])

    def as_json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel),
            "author": user_json(BOT),
            "content": self.body.get("content") or "",
            "embeds": self.body.get("embeds") or [],
            "components": self.body.get("components") or [],
            "flags": 64 * self.ephemeral,
            "type": 0,
            "attachments": [],
            "timestamp": "2026-01-01T00:00:00+00:00",
            "edited_timestamp": None,
        }


@dataclass
class Upload:
    data: bytes
    """Empty if Discord has lost it."""
    size: int = 0
    """What Discord says of it, if not its length."""


@dataclass
class Interaction:
    id: int
    type: int
    user: int
    channel: int
    direct: bool
    data: dict
    pressed: Message | None
    began: float = field(default_factory=time.monotonic)
    answered: int | None = None
    original: Message | None = None
    form: dict | None = None
    choices: list | None = None


class StandIn:
    def __init__(self):
        self.ids = itertools.count(10**17)
        self.commands, self.messages, self.interactions = {}, [], {}
        self.broken = []
        """Each documented limit that the bot broke."""
        self.shut = set()
        """Channels in which the bot may not post. A person's own channel has their id."""
        self.upsets = []
        """(part of a path, what goes wrong), each used up by the next request that it fits."""
        self.uploads, self.downloaded = {}, []
        """What people have attached, by id, and the ids that the bot has fetched."""
        self.waited, self.logins, self.resumed = [], 0, 0
        self.socket, self._events, self._nonces, self._limited = None, [], {}, {}

    async def start(self):
        app = web.Application(middlewares=[self._guard], client_max_size=2**25)
        webhook, channel = "/api/webhooks/{app}/{token}", "/api/channels/{channel}/messages"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/attachments/{id}", self._attachment),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put("/api/applications/{app}/commands", self._put_commands),
                web.post("/api/users/@me/channels", self._open_direct),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post(webhook, self._follow_up),
                web.patch(f"{webhook}/messages/@original", self._edit_original),
                web.post(channel, self._post),
                web.get(channel, self._history),
                web.patch(f"{channel}/{{message}}", self._change),
                web.delete(f"{channel}/{{message}}", self._delete),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        port = self._runner.addresses[0][1]
        self.api, self.gateway = f"http://127.0.0.1:{port}/api", f"ws://127.0.0.1:{port}/gateway"

    async def stop(self):
        await self._runner.cleanup()

    def forget_nonces(self):
        """As Discord does after a few minutes."""
        self._nonces.clear()

    @web.middleware
    async def _guard(self, request, handler):
        path = request.path
        if not re.match("/gateway|/attachments|/api/(webhooks|interactions)", path) and (
            request.headers.get("Authorization") != f"Bot {TOKEN}"
        ):
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        if (until := self._limited.pop(path, None)) is not None:
            self.waited.append(time.monotonic() >= until)
        fitting = (u for u in self.upsets if u[0] in path and request.method in ("POST", "PUT"))
        if upset := next(fitting, None):
            self.upsets.remove(upset)
            return await self._go_wrong(upset[1], request, handler)
        try:
            return await handler(request)
        except Refused as refusal:
            if refusal.status != 403:
                self.broken.append(f"{request.method} {path}: {refusal}")
            return reply({"message": str(refusal), "code": refusal.code}, refusal.status)
        except web.HTTPException:
            self.broken.append(f"{request.method} {path} is not known")
            raise

    async def _go_wrong(self, how, request, handler):
        if how == "rate limit":
            self._limited[request.path] = time.monotonic() + 0.1
            limit = {"message": "You are being rate limited.", "retry_after": 0.1, "global": False}
            return reply(limit, 429, Via="1.1 google")
        if how == "forbidden":
            return reply({"message": "Missing Access", "code": 50001}, 403)
        if how == "lost reply":
            await handler(request)
            request.transport.abort()
        return reply({"message": "Unknown interaction", "code": 10062}, 404)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            sent = json.loads(frame.data)
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                # Members, presences and message content.
                need(not sent["d"]["intents"] & (1 << 1 | 1 << 8 | 1 << 15), "a privileged intent")
                self.logins += 1
                self.socket, self._events = socket, []
                ready = {"user": user_json(BOT), "guilds": [], "session_id": "session"}
                await self.dispatch("READY", ready | {"resume_gateway_url": self.gateway})
            elif sent["op"] == 6:
                self.resumed += 1
                self.socket = socket
                for event in self._events[sent["d"]["seq"] :]:
                    await socket.send_json(event)
                await self.dispatch("RESUMED", {})
        return socket

    async def dispatch(self, kind, data):
        self._events.append({"op": 0, "t": kind, "s": len(self._events) + 1, "d": data})
        if self.socket is not None:
            await self.socket.send_json(self._events[-1])

    async def drop(self, kind, data):
        """Lose the connection, with an event that the bot has not had."""
        socket, self.socket = self.socket, None
        await self.dispatch(kind, data)
        await socket.close(code=4000)

    def attach(self, upload):
        number = str(next(self.ids))
        self.uploads[number] = upload.data
        url = f"{self.api.removesuffix('/api')}/attachments/{number}"
        size = upload.size or len(upload.data)
        return {"id": number, "filename": "photo.png", "size": size, "url": url, "proxy_url": url}

    async def _attachment(self, request):
        self.downloaded.append(number := request.match_info["id"])
        return web.Response(body=self.uploads[number], status=200 if self.uploads[number] else 404)

    async def _me(self, request):
        return reply(user_json(BOT))

    async def _application(self, request):
        named = {"id": str(BOT), "name": "Rollkeeper", "description": "", "icon": None}
        flags = {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
        return reply(named | flags | {"owner": user_json(1, "owner")})

    async def _put_commands(self, request):
        check_commands(commands := await request.json())
        self.commands = {each["name"]: each for each in commands}
        return reply(commands)

    async def _open_direct(self, request):
        user = (await request.json())["recipient_id"]
        return reply({"id": str(user), "type": 1, "recipients": [user_json(user, "someone")]})

    async def _read(self, request):
        if request.content_type == "application/json":
            return await request.json(), {}
        form = dict(await request.post())
        body = json.loads(form.pop("payload_json"))
        return body, {each.filename: each.file.read() for each in form.values()}

    def _add(self, channel, body, files, asked=None):
        ephemeral = bool(body.get("flags", 0) & 64)
        # People have ids under 100, and so have their own channels.
        reader = asked.user if ephemeral else channel if channel < 100 else None
        options = json.dumps(asked.data.get("options", "")) if asked else ""
        message = Message(next(self.ids), channel, body, files, reader, ephemeral, options=options)
        self.messages.append(message)
        return message

    def _edit(self, message, body, files):
        check_message(body, files, edit=True)
        message.files = files if "attachments" in body else message.files
        message.body, message.thinking = message.body | body, False

    async def _callback(self, request):
        asked, (sent, files) = (
            self.interactions[request.match_info["token"]],
            await self._read(request),
        )
        kind, body = sent["type"], sent.get("data") or {}
        need(asked.answered is None, "it was answered already", 400, 40060)
        need(time.monotonic() - asked.began <= 3, "no answer in three seconds", 404, 10062)
        need(kind in _ANSWERS[asked.type], f"an answer of type {kind} to type {asked.type}")
        need(kind not in (6, 7) or asked.pressed, "there is no message to update")
        if kind == 4:
            check_message(body, files)
        if kind in (4, 5):
            asked.original = self._add(asked.channel, body, files, asked)
            asked.original.thinking = kind == 5
        elif kind == 8:
            check_choices(body["choices"])
            asked.choices = body["choices"]
        elif kind == 9:
            check_form(body)
            asked.form = body
        else:
            asked.original = asked.pressed
            if kind == 7:
                self._edit(asked.pressed, body, files)
        asked.answered = kind
        return reply({"interaction": {"id": str(asked.id), "type": asked.type}})

    async def _follow_up(self, request):
        asked, (body, files) = (
            self.interactions[request.match_info["token"]],
            await self._read(request),
        )
        need(asked.original, "a follow-up before an answer", 404, 10015)
        check_message(body, files)
        if asked.original.thinking:
            # It takes the place of "thinking", and is as private as that was.
            self._edit(asked.original, body, files)
            return reply(asked.original.as_json())
        return reply(self._add(asked.channel, body, files, asked).as_json())

    async def _edit_original(self, request):
        asked = self.interactions[request.match_info["token"]]
        need(asked.original, "an edit before an answer", 404, 10015)
        self._edit(asked.original, *await self._read(request))
        return reply(asked.original.as_json())

    async def _post(self, request):
        channel, (body, files) = int(request.match_info["channel"]), await self._read(request)
        need(channel not in self.shut, "Missing Access", 403, 50001)
        check_message(body, files)
        need(not body.get("flags", 0) & 64, "only an answer can be ephemeral")
        nonce = body["nonce"] if body.get("enforce_nonce") else object()
        if nonce not in self._nonces:
            self._nonces[nonce] = self._add(channel, body, files)
        return reply(self._nonces[nonce].as_json())

    async def _history(self, request):
        channel, limit = int(request.match_info["channel"]), int(request.query["limit"])
        need(channel not in self.shut, "Missing Access", 403, 50001)
        need(limit <= 100, "more than 100 messages")
        there = [m for m in reversed(self.messages) if m.channel == channel and not m.ephemeral]
        return reply([message.as_json() for message in there[:limit]])

    def _message(self, request):
        found = [m for m in self.messages if m.id == int(request.match_info["message"])]
        need(found, "Unknown Message", 404, 10008)
        return found[0]

    async def _change(self, request):
        self._edit(message := self._message(request), *await self._read(request))
        return reply(message.as_json())

    async def _delete(self, request):
        self.messages.remove(self._message(request))
        return web.Response(status=204)
