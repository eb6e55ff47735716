"""The application, and running it."""

import asyncio
import errno
import gc
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any

import uvicorn
from fastapi import FastAPI

from rollkeeper.errors import IllegalError
from rollkeeper.web import odds_page
from rollkeeper.web.api import openapi, pictures, playing
from rollkeeper.web.api import roll_tables as roll_tables_api
from rollkeeper.web.api import seats as seats_api
from rollkeeper.web.api import story as story_api
from rollkeeper.web.dialogs import (
    crowd,
    editing,
    encounters,
    forecast,
    menu,
    notes,
    overrule,
    roll_tables,
    seats,
    story,
    things,
)
from rollkeeper.web.http.address import bind
from rollkeeper.web.http.guard import Guard
from rollkeeper.web.http.refusals import JsonReply, handle_refusals
from rollkeeper.web.lobby import pages as lobby
from rollkeeper.web.lobby.open_campaigns import OpenCampaigns
from rollkeeper.web.rendering import static_files
from rollkeeper.web.table import pages

_THREADS = 64
_DIALOGS = (
    menu, seats, roll_tables, editing, things, overrule, crowd, encounters, forecast, story, notes,
)  # fmt: skip


def build_app(served: OpenCampaigns) -> FastAPI:
    # FastAPI's own pages for the API load their scripts from the internet.
    app = FastAPI(openapi_url=None, redirect_slashes=False, default_response_class=JsonReply)
    app.state.served = served
    # Routes are tried in order, and the page asks for these most.
    app.mount("/static", static_files())
    for module in (playing, seats_api, story_api, roll_tables_api, pictures):
        app.include_router(module.router)
    for module in (pages, *_DIALOGS, lobby, odds_page):
        app.include_router(module.router, include_in_schema=False)
    described = cache(lambda: openapi.describe(app))
    app.add_api_route(
        "/api/v1/openapi.json", lambda: JsonReply(described()), include_in_schema=False
    )
    handle_refusals(app)
    app.add_middleware(Guard, address=served.address)
    return app


def _report_unless_reset(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    # Windows raises for a connection that was reset before it was accepted, which harms nothing.
    if getattr(context.get("exception"), "errno", None) not in (errno.ECONNRESET, errno.ENOTCONN):
        loop.default_exception_handler(context)


class Server(uvicorn.Server):
    def __init__(self, served: OpenCampaigns, ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app := build_app(served),
            log_level="error",
            access_log=False,
            server_header=False,
            lifespan="off",
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._served, self._ready = served, ready
        self._changing = asyncio.Lock()
        app.state.open_to = self.open_to

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' usual loop stops accepting connections once one has been reset.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(_report_unless_reset)
            runner.run(self.serve(sockets))

    async def open_to(self, *, lan: bool, public: str, asker: object) -> None:
        """Change who can reach the server. `asker` is the one client that stays connected."""
        address = self._served.address
        async with self._changing:
            if lan != address.lan:
                for server in self.servers:
                    server.close()
                try:
                    await super().startup([bind(address.port, lan=lan)])
                except OSError:
                    await super().startup([bind(address.port, lan=address.lan)])
                    raise IllegalError(
                        f"Another program has port {address.port} on this network: close it, or "
                        "stop Rollkeeper and start it again."
                    ) from None
            address.lan, address.public = lan, public
            # An open stream has passed the guard already. Those that still may will reconnect.
            for connection in list(self.server_state.connections):
                if connection.transport.get_extra_info("peername") != asker:
                    connection.transport.close()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # The default pool is so small that one locked campaign file could stall every table.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to finish, and a stream never ends by itself.
        for table in self._served.tables.values():
            table.dismiss_viewers()
        await super().shutdown(sockets)
        # After SIGTERM uvicorn ends the process itself, so this cannot wait for the caller.
        self._served.runner.close()
        self._served.keeper.close()

    def serve_until_stopped(self, listener: socket.socket) -> None:
        # Objects made at start-up stay, so scanning them for garbage would only pause play.
        gc.freeze()
        # An update makes thousands of short-lived objects, and nearly none of them form cycles.
        gc.set_threshold(50_000, 20, 20)
        with suppress(KeyboardInterrupt):
            self.run([listener])
