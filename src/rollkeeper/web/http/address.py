"""Where the server listens, and the names by which it may be reached."""

import errno
import ipaddress
import os
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

from rollkeeper.errors import IllegalError, UnreadableError

PORT = 7655
_SPARE_PORTS = 20


@dataclass(frozen=True)
class Address:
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

    def admits(self, host: str) -> bool:
        """Whether a Host header names this server. Any other could be DNS rebinding."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if name in ("localhost", urlsplit(self.public).hostname):
            return True
        try:
            return ipaddress.ip_address(name).is_loopback or self.lan
        except ValueError:
            ours = socket.gethostname().casefold().partition(".")[0]
            return self.lan and name in (ours, f"{ours}.local")


def _network_addresses() -> list[str]:
    found = {ip.ip for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)}
    usable = [ip for ip in map(ipaddress.IPv4Address, found) if not ip.is_loopback]
    # Home routers hand out 192.168 or 10; 172 is more often a container's bridge.
    usable.sort(key=lambda ip: (ip.is_link_local, ip.packed[0] != 192, ip.packed[0] != 10, ip))
    return [str(ip) for ip in usable]


def public_origin(typed: str) -> str:
    try:
        parts = urlsplit(typed.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or parts.path.strip("/") or parts.query or parts.username:
        raise UnreadableError(
            "The public URL must be a bare address, such as https://table.example.org."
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


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """With no port given, take the usual one or the next that is free."""
    for each in range(PORT, PORT + _SPARE_PORTS) if port is None else [port]:
        try:
            _check_free(["127.0.0.1", *_network_addresses()] if lan else [""], each)
            listener = socket.create_server(("" if lan else "127.0.0.1", each), backlog=512)
        except OSError as error:
            reason = (error.strerror or "refused").partition(" (")[0]
            continue
        # Connections inherit this. Without it a small response can be delayed 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    raise IllegalError(f"Port {port or PORT} cannot be used ({reason}): choose one with --port.")
