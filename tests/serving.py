"""A real server on loopback, in a thread or as its own process, and clients of it."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx

from rollkeeper.web.http.address import Address, listen
from rollkeeper.web.lobby.open_campaigns import OpenCampaigns
from rollkeeper.web.server import Server


@contextmanager
def serving(folder, **address):
    ready = threading.Event()
    with listen(0, lan=False) as listener:
        served = OpenCampaigns(folder, Address(listener.getsockname()[1], **address))
        server = Server(served, ready.set)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            assert ready.wait(30)
            yield served
        finally:
            server.should_exit = True
            thread.join()
            served.close()


@contextmanager
def serve_process(*words, **options):
    """Gives the process, and what it printed once it was listening."""
    command = [sys.executable, "-m", "rollkeeper", "--json", "serve", "--no-browser"]
    with subprocess.Popen(
        [*command, *map(str, words)], stdout=subprocess.PIPE, text=True, **options
    ) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


# Making a client costs more than most tests do, so they share one.
http = httpx.Client(timeout=30, trust_env=False, verify=False)


class Client:
    """One token at one table. A path that starts with ~ is one of the page's own routes."""

    def __init__(self, api, token, join_url=None):
        self.api, self.token, self.join_url = api, token, join_url

    @classmethod
    def of(cls, links):
        return cls(links["api"], links["gm_token"], links["join_url"])

    def _prepare(self, path, headers):
        base = self.api.replace("/api/v1/tables/", "/t/") if path[0] == "~" else self.api
        return base + path.lstrip("~"), {"Authorization": f"Bearer {self.token}", **(headers or {})}

    def ask(self, method, path, body=None, headers=None, **options):
        url, headers = self._prepare(path, headers)
        return http.request(method, url, json=body, headers=headers, **options)

    def get(self, path, **params):
        return self.ask("GET", path, params=params).raise_for_status().json()

    def tries(self, line, **options):
        return self.ask("POST", "/line", {"line": line}, **options)

    def __call__(self, lines):
        for line in filter(str.strip, lines.splitlines()):
            reply = self.tries(line)
            assert reply.is_success, (line, reply.text)
        return reply.json()

    def invite(self, name, plays=None):
        guest = Client(self.api, self.join_url.partition("#")[2])
        seat = guest.ask("POST", "/seats", {"name": name}).raise_for_status().json()
        player = Client(self.api, seat["token"])
        player.id = seat["id"]
        if plays:
            assert player.ask("POST", "/claim", {"name": plays}).json()["granted"]
        return player

    @contextmanager
    def stream(self, path="/stream", after=None):
        """Gives an iterator of (event, data), which ends when the server ends the stream."""
        url, headers = self._prepare(path, None if after is None else {"Last-Event-ID": str(after)})
        with http.stream("GET", url, headers=headers) as reply:
            yield _events(reply.raise_for_status().iter_lines())


def _events(lines):
    """A page's regions are joined up, as its script does."""
    pieces = {}
    for line in lines:
        if line.startswith("event: "):
            data = json.loads(next(lines).removeprefix("data: "))
            for name, edits in data.get("regions", {}).items():
                runs = ([e] if isinstance(e, str) else pieces[name][slice(*e)] for e in edits)
                pieces[name] = [piece for run in runs for piece in run]
                data["regions"][name] = "".join(pieces[name])
            yield line.removeprefix("event: "), data


def entries_until_state(events):
    found = []
    for name, data in events:
        if name == "state":
            return found, data
        found.append(data)
    raise AssertionError("The stream ended first.")
