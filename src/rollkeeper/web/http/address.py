"""Where the server listens, and the names by which it may be reached."""

import errno
import ipaddress
import os
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

from rollkeeper.errors import IllegalError, UnreadableError

PORT = 7655
_SPARE_PORTS = 20
_HOST = re.compile(r"[\w.:-]+")


@dataclass
class Address:
    """One server's, shared by all that read it. `Server.open_to` changes it."""

    port: int
    lan: bool = False
    public: str = ""
    """The origin of a proxy that stands in front, such as https://table.example.org."""

    @property
    def local(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def for_players(self) -> list[str]:
        """Origins that other devices can reach, the likeliest first."""
        nearby = [f"http://{ip}:{self.port}" for ip in _network_addresses()] if self.lan else []
        return ([self.public] if self.public else []) + nearby

    def to_share(self, host: str) -> str:
        """The origin for a link that is made at this Host. Empty if no other device has one."""
        if is_own_computer(host):
            return next(iter(self.for_players()), "")
        # This request's address is known to work from another device.
        return self.public if urlsplit(self.public).netloc == host else f"http://{host}"

    def admits(self, host: str) -> bool:
        """Whether a Host header names this server. Any other could be DNS rebinding."""
        name = _name_in(host)
        if is_own_computer(host) or name == urlsplit(self.public).hostname:
            return True
        ours = socket.gethostname().casefold().partition(".")[0]
        return self.lan and (_ip(name) is not None or name in (ours, f"{ours}.local"))


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _ip(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_own_computer(host: str) -> bool:
    name = _name_in(host)
    return name == "localhost" or bool((ip := _ip(name)) and ip.is_loopback)


def _network_addresses() -> list[str]:
    found = {ip.ip for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)}
    usable = [ip for ip in map(ipaddress.IPv4Address, found) if not ip.is_loopback]
    # Home routers hand out 192.168 or 10; 172 is more often a container's bridge.
    usable.sort(key=lambda ip: (ip.is_link_local, ip.packed[0] != 192, ip.packed[0] != 10, ip))
    return [str(ip) for ip in usable]


def public_origin(typed: str) -> str:
    # cloudflared prints its address in a box, whose sides are easily copied with it.
    typed = typed.strip(" \t\r\n|")
    try:
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        name = parts.hostname or ""
        usable = parts.scheme in ("http", "https") and _HOST.fullmatch(name) and parts.port != 0
    except ValueError:
        usable = False
    if not usable or parts.path.strip("/") or parts.query or parts.username:
        raise UnreadableError(
            "The public address must be a bare one, such as https://table.example.org."
        )
    return f"{parts.scheme}://{parts.netloc.casefold()}"


def _check_free(hosts: list[str], port: int) -> None:
    """Try each address, as macOS lets SO_REUSEADDR share a port that is in use on another."""
    for host in hosts:
        with socket.socket() as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((host, port))
            except OSError as error:
                # An adapter that is down still lists its address.
                if error.errno != errno.EADDRNOTAVAIL:
                    raise


def bind(port: int, *, lan: bool) -> socket.socket:
    if lan:
        _check_free(_network_addresses(), port)
    listener = socket.create_server(("" if lan else "127.0.0.1", port), backlog=512)
    # Connections inherit this. Without it a small response can be delayed 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """With no port given, take the usual one or the next that is free."""
    for each in range(PORT, PORT + _SPARE_PORTS) if port is None else [port]:
        try:
            _check_free(["127.0.0.1" if lan else ""], each)
            return bind(each, lan=lan)
        except OSError as error:
            reason = (error.strerror or "refused").partition(" (")[0]
    raise IllegalError(f"Port {port or PORT} cannot be used ({reason}): choose one with --port.")
