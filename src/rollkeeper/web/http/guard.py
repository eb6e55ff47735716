"""What every request must pass before any route sees it, and the headers of every answer."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rollkeeper.errors import ForbiddenError, RollkeeperError
from rollkeeper.web.http.address import Address
from rollkeeper.web.http.refusals import TooLargeError, refusal_reply

BODY_LIMIT = 64 * 1024
UPLOADS = "/upload"
"""Routes with this suffix read their own body, after checking the token."""
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self.app, self.address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        caching = b"no-cache" if scope["path"].startswith("/static/") else b"no-store"

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", caching)]
            await send(message)

        try:
            self._check_sender(Headers(scope=scope))
            if not scope["path"].endswith(UPLOADS):
                receive = await _read_ahead(receive)
                # Treat any body as JSON, for curl -d. With no cookies, this allows no CSRF.
                others = (header for header in scope["headers"] if header[0] != b"content-type")
                scope["headers"] = [*others, (b"content-type", b"application/json")]
        except RollkeeperError as refusal:
            return await refusal_reply(refusal)(scope, receive, send_guarded)
        return await self.app(scope, receive, send_guarded)

    def _check_sender(self, headers: Headers) -> None:
        host = headers.get("host", "")
        if not self.address.admits(host):
            raise ForbiddenError(
                "This table is not open at that address. The game master can open it under "
                "Invite players."
            )
        origin = headers.get("origin")
        if origin is not None and origin != self.address.public and _host_of(origin) != host:
            raise ForbiddenError("Another site may not use this table: open it directly.")


def _host_of(origin: str) -> str:
    try:
        return urlsplit(origin).netloc
    except ValueError:
        return ""


async def _read_ahead(receive: Receive) -> Receive:
    """Read the whole body, counting its bytes because Content-Length may be false."""
    body = b""
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > BODY_LIMIT:
            raise TooLargeError("A request is limited to 64 KB: send less.")
        if not message.get("more_body"):
            message = {"type": "http.request", "body": body}
            break
    waiting = [message]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
