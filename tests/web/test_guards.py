"""What the server turns away: bad tokens, other sites, large bodies and paths."""

import re

import pytest

from rollkeeper.cli.tools import TOOLS
from rollkeeper.web import server
from rollkeeper.web.http.address import Address
from serving import Client, http

SHELLS = {"/t/{table}/gm", "/t/{table}/play", "/t/{table}/join"}


def guarded_routes():
    routers = [each.router for each in vars(server).values() if hasattr(each, "router")]
    routes = [route for router in routers for route in router.routes]
    return [
        (method, route.path)
        for route in routes
        for method in route.methods
        if ("{table}" in route.path or "lobby" in route.path) and route.path not in SHELLS
    ]


def test_no_token_a_wrong_one_or_another_campaigns_gets_nothing(served, table):
    gm, other = table(), table()
    routes = guarded_routes()
    assert len(routes) > 20
    tokens = ["wrong", gm.token[:-1], other.token, other.invite("Ben").token]
    tokens.append(other.join_url.partition("#")[2])
    for method, path in routes:
        url = re.sub(r"{\w+}", "roll", path.replace("{table}", gm.api.rpartition("/")[2]))
        for headers in [{}, *({"Authorization": f"Bearer {token}"} for token in tokens)]:
            reply = http.request(method, served.address.local + url, headers=headers, json={})
            assert reply.status_code == 401, (method, path)
            assert [key for key, value in reply.json().items() if value] == ["error"]


def test_the_join_link_only_joins(gm):
    assert Client(gm.api, gm.join_url.partition("#")[2]).ask("GET", "/log").status_code == 401


def test_a_page_holds_nothing_of_its_campaign_and_sets_a_policy(gm):
    for name in ("gm", "play", "join"):
        reply = Client(gm.api, "none").ask("GET", f"~/{name}")
        assert "Kaylia" not in reply.text
        assert "default-src 'none'" in reply.headers["content-security-policy"]
        assert "unsafe" not in reply.headers["content-security-policy"]
        assert "set-cookie" not in reply.headers


@pytest.mark.parametrize(
    "headers",
    [{"Host": "evil.example"}, {"Origin": "https://evil.example"}, {"Origin": "null"}],
)
def test_another_site_or_name_is_refused_even_with_a_token(gm, headers):
    assert gm.tries("roll 1d6", headers=headers).status_code == 403


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_lan"),
    [
        ("localhost:7655", True, True),
        ("[::1]:7655", True, True),
        ("192.168.1.20:7655", False, True),
        ("table.example.org", True, True),
        ("localhost.evil.example", False, False),
        ("[", False, False),
        ("", False, False),
    ],
)
def test_which_names_the_server_answers_to(host, on_loopback, on_lan):
    public = "https://table.example.org"
    assert Address(7655, False, public).admits(host) == on_loopback
    assert Address(7655, True, public).admits(host) == on_lan


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_its_length(gm):
    for content in (b" " * 70_000, iter([b" " * 35_000] * 2)):
        reply = gm.ask("POST", "/line", content=content)
        assert (reply.status_code, "64 KB" in reply.json()["error"]) == (413, True)


def test_no_command_reaches_a_path_on_the_server(gm, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("1 combination\n2 lock\n")
    lines = [f"{tool} {tmp_path / 'made'}" for tool in TOOLS]
    lines += [f"table import {private}", f"play {private}", f"-c {private} log"]
    for line in lines:
        reply = gm.tries(line)
        assert reply.is_client_error, line
        assert "combination" not in reply.text
    assert list(tmp_path.iterdir()) == [private]


@pytest.mark.parametrize("title", ["../../up", "/etc/x", "CON", "…", "a" * 80, "Test"])
def test_a_title_makes_a_new_file_in_the_folder_and_nowhere_else(served, title):
    before = set(served.folder.iterdir())
    reply = http.post(
        f"{served.address.local}/lobby",
        json={"title": title, "game": "hits"},
        headers={"Authorization": f"Bearer {served.token}"},
    )
    assert reply.is_success
    (made,) = set(served.folder.iterdir()) - before
    assert re.fullmatch(r"(?!con\.)[a-z0-9-]+\.rollkeeper", made.name)


def test_no_button_takes_a_tap_before_the_script_can_act_on_it(gm):
    openers = re.findall(r"<button[^>]*data-dialog[^>]*>", gm.ask("GET", "~/gm").text)
    assert [" disabled" in button for button in openers] == [True] * 3


def test_a_number_too_large_for_the_file_is_refused(served, gm):
    table = gm.api.rpartition("/")[2]
    for method, path in guarded_routes():
        if "{number}" in path:
            url = re.sub(r"{\w+}", "9" * 30, path.replace("{table}", table))
            headers = {"Authorization": f"Bearer {gm.token}"}
            assert http.request(method, served.address.local + url, headers=headers).is_client_error
