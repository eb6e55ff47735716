"""Opening the server to other devices while it runs, and the links that they are given."""

import re
import socket
import struct
import sys

import httpx
import pytest

from rollkeeper.web.http import address as addresses
from serving import Client, http, serving

PUBLIC = "https://some-words.trycloudflare.com"
# This is the same computer, but a server on 127.0.0.1 alone does not answer here.
NEARBY = "127.0.0.2"
pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only 127.0.0.1")


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A server of its own, since these tests change it."""
    monkeypatch.setattr(addresses, "_network_addresses", lambda: [NEARBY])
    with serving(tmp_path) as served:
        yield served


@pytest.fixture
def gm(served):
    return Client.of(served.links(served.sample("solar")))


def change(gm, headers=None, **wanted):
    return gm.ask("PUT", "~/network", wanted, headers=headers)


def listens(port):
    with socket.socket() as link:
        return link.connect_ex((NEARBY, port)) == 0


def own_link(client, headers=None):
    html = client.ask("GET", "~/dialogs/link", headers=headers).json()["html"]
    return re.search(r'id="seat-link".*?>(.*?)/t/', html)[1], "only on this computer" in html


def odds_link(served):
    found = re.search(r'id="share".*?href="(.*?)"', http.get(f"{served.address.local}/odds").text)
    return found and found[1]


def test_phones_are_let_in_and_shut_out_with_no_restart(served, gm):
    port = served.address.port
    assert not listens(port)
    assert (own_link(gm), odds_link(served)) == ((served.address.local, True), None)
    assert change(gm, lan=True).is_success
    origin = f"http://{NEARBY}:{port}"
    assert listens(port)
    assert (own_link(gm), odds_link(served)) == ((origin, False), f"{origin}/odds")
    assert f"{origin}/t/" in gm.get("~/dialogs/seats")["html"]
    with gm.invite("Ann").stream() as events:
        next(events)
        assert change(gm, lan=False).is_success
        with pytest.raises(httpx.TransportError):
            list(events)
    assert not listens(port)
    assert gm("roll 1d1")["total"] == 1


@pytest.mark.parametrize(
    "pasted", [PUBLIC, f"|  {PUBLIC}/  |\n", PUBLIC.removeprefix("https://").upper()]
)
def test_a_pasted_address_is_answered_to_until_it_is_closed(served, gm, pasted):
    there = {"Host": PUBLIC.removeprefix("https://"), "Origin": PUBLIC}
    assert gm.tries("roll 1d6", headers=there).status_code == 403
    assert change(gm, public=pasted).is_success
    assert gm.tries("roll 1d6", headers=there).is_success
    assert own_link(gm) == own_link(gm, there) == (PUBLIC, False)
    assert not listens(served.address.port)
    assert change(gm, there, lan=True).status_code == 403
    assert change(gm, public="").is_success
    assert gm.tries("roll 1d6", headers=there).status_code == 403


@pytest.mark.parametrize(
    "pasted", ["http://127.0.0.1:7655", "localhost", f"{PUBLIC}/t/x/join", "my table", "ftp://a.b"]
)
def test_an_address_that_no_player_could_use_is_refused(served, gm, pasted):
    assert change(gm, public=pasted).is_client_error
    assert served.address.public == ""


def test_a_player_cannot_open_the_server(served, gm):
    assert change(gm.invite("Ann"), lan=True).status_code == 403
    assert not served.address.lan


def test_a_port_that_is_taken_on_the_network_leaves_the_table_running(served, gm):
    with socket.create_server((NEARBY, served.address.port)):
        assert "Another program" in change(gm, lan=True).json()["error"]
    with httpx.Client(trust_env=False) as fresh:
        assert fresh.get(served.address.local).is_success
    assert not served.address.lan


def test_connections_that_are_reset_do_not_stop_the_server(served):
    for _ in range(100):
        with socket.create_connection(("127.0.0.1", served.address.port)) as link:
            link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    with httpx.Client(trust_env=False) as fresh:
        assert fresh.get(served.address.local).is_success
