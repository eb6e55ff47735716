"""The live table under load: how long an action takes to reach the last of its viewers.

One server holds 50 campaigns, half of each game. Each has a game master and five players, who
follow the same stream as the page does, with sheets and odds rendered for each. Actions arrive at
a steady 50 a second whether or not earlier ones are answered. In the second run one more client
keeps asking for heavy odds. The clients share the machine with the server.
"""

import argparse
import asyncio
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import aiohttp
import psutil
from timing import duration, print_header, print_row

PLAYERS = ["Ada", "Bo", "Cy", "Di", "Ed"]
HERO = {
    "solar": [
        "character {0} --physique 12 --agility 11 --intellect 10 --willpower 9 --vitality 900",
        "item {0} sword --damage 1d6",
        "item {0} torch",
    ],
    "hits": ["fighter {0} --dice 3d60 --hp 9000 --side heroes", "weapon {0} axe --shatterproof"],
}
FOES = {
    "solar": "opponent Foe --hd 2 --vitality 9000 --count 3",
    "hits": "fighter Foe --dice 2d40 --hp 9000 --count 3 --side foes",
}
LINES = {
    "solar": ["test {0} agility", 'attack {0} "Foe 1"', 'attack "Foe 2" {0}', "luck {0}", "turn"],
    "hits": ['strike {0} "Foe 1" --with unarmed', 'strike "Foe 2" {0}', "roll 4d6kh3", "turn"],
}
HEAVY = "600d20"
TURN = 2  # seconds
PATIENCE = 30  # seconds, so that a late update is not counted as a lost one


def build(program, folder, campaigns):
    for first, game in enumerate(HERO):
        path = folder / f"{first:03}.rollkeeper"
        lines = [f"title {game}", *(e.format(n) for n in PLAYERS for e in HERO[game]), FOES[game]]
        quietly = {"check": True, "stdout": subprocess.DEVNULL, "text": True}
        subprocess.run([*program, "new", path, "--game", game], **quietly)
        subprocess.run([*program, "-c", path, "play", "-"], input="\n".join(lines), **quietly)
        for number in range(first + 2, campaigns, 2):
            shutil.copy(path, folder / f"{number:03}.rollkeeper")


class Table:
    def __init__(self, session, links):
        self.session, self.links = session, links
        self.sent = {}
        self.arrivals = []

    async def post(self, path, token, body):
        headers = {"Authorization": f"Bearer {token}"}
        async with self.session.post(self.links["api"] + path, json=body, headers=headers) as reply:
            return await reply.json()

    async def seat_everyone(self):
        tokens = [self.links["gm_token"]]
        for name in PLAYERS:
            seat = await self.post("/seats", self.links["join_url"].split("#")[1], {"name": name})
            await self.post("/claim", seat["token"], {"name": name})
            tokens.append(seat["token"])
        return tokens

    async def view(self, token, ready):
        url = self.links["api"].replace("/api/v1/tables/", "/t/") + "/live"
        self.arrivals.append(arrivals := [])
        async with self.session.get(url, headers={"Authorization": f"Bearer {token}"}) as reply:
            async for line in reply.content:
                if line.startswith(b"data: "):
                    entries = json.loads(line[6:]).get("entries", [])
                    arrivals += [(each["entry"], time.perf_counter()) for each in entries]
                    ready.set()

    async def act(self, line, due):
        answer = await self.post("/line", self.links["gm_token"], {"line": line})
        if "entry" in answer:
            self.sent[answer["entry"]] = due

    def delays(self):
        """Each action's time to its last viewer, and how many viewers missed or misordered any."""
        seen = [[each for each in viewer if each[0] in self.sent] for viewer in self.arrivals]
        faulty = sum([entry for entry, _ in viewer] != sorted(self.sent) for viewer in seen)
        times = [dict(viewer) for viewer in seen]
        last = {n: max(each.get(n, float("inf")) for each in times) for n in self.sent}
        return [last[entry] - due for entry, due in self.sent.items()], faulty


async def keep_asking(table):
    """It asks as the odds page does."""
    url = table.links["api"].partition("/api/")[0] + "/odds/result"
    while True:
        async with table.session.get(url, params={"expression": HEAVY}) as reply:
            await reply.text()


class Release:
    """One release's server, and what has been measured of it."""

    def __init__(self, name, process):
        self.name, self.server = name, psutil.Process(process.pid)
        self.links = json.loads(process.stdout.readline())["tables"]
        self.picker, self.viewers = random.Random(1), []
        self.acts = self.memory = self.worked = 0

    async def seat(self, session):
        self.tables = [Table(session, each) for each in self.links]
        for table in self.tables:
            for token in await table.seat_everyone():
                ready = asyncio.Event()
                self.viewers.append(asyncio.create_task(table.view(token, ready)))
                await ready.wait()

    async def play(self, rate, heavy):
        asking = asyncio.create_task(keep_asking(self.tables[0])) if heavy else None
        start, worked, acts = time.perf_counter(), sum(self.server.cpu_times()[:2]), []
        for count in range(rate * TURN):
            due = start + count / rate
            await asyncio.sleep(due - time.perf_counter())
            table = self.picker.choice(self.tables)
            line = self.picker.choice(LINES[table.links["title"]])
            acts.append(
                asyncio.create_task(table.act(line.format(self.picker.choice(PLAYERS)), due))
            )
        await asyncio.gather(*acts)
        deadline = time.perf_counter() + PATIENCE
        while any(table.delays()[1] for table in self.tables) and time.perf_counter() < deadline:
            await asyncio.sleep(0.05)
        if asking:
            asking.cancel()
        self.acts += len(acts)
        self.worked += sum(self.server.cpu_times()[:2]) - worked
        processes = [self.server, *self.server.children()]
        self.memory = max(self.memory, sum(each.memory_info().rss for each in processes))

    def report(self, title):
        results = [table.delays() for table in self.tables]
        delays = sorted(delay for found, _ in results for delay in found)
        times = statistics.median(delays), delays[len(delays) * 95 // 100], delays[-1]
        print_row([
            f"{title}, {self.name}", f"{len(delays):,} of {self.acts:,}", *map(duration, times),
            str(sum(faulty for _, faulty in results)), f"{self.memory / 1e6:.0f} MB",
            duration(self.worked / self.acts),
        ])  # fmt: skip
        self.acts = self.worked = 0
        for table in self.tables:
            table.sent.clear()


async def measure(releases, options):
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        timeout=aiohttp.ClientTimeout(),
        read_bufsize=2**20,
    ) as session:
        for release in releases:
            await release.seat(session)
        print_header(
            "Run", "Accepted", "Median", "95th percentile", "Worst", "Lost or out of order",
            "Memory", "Processor time for each action",
        )  # fmt: skip
        for heavy in (False,) if options.no_odds else (False, True):
            # Taking turns spreads other programs' load evenly.
            for release in releases * (options.seconds // TURN):
                await release.play(options.rate, heavy)
            for release in releases:
                release.report(f"Beside odds of {HEAVY}" if heavy else "Play alone")
        for viewer in (each for release in releases for each in release.viewers):
            viewer.cancel()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("campaigns", 50), ("rate", 50), ("seconds", 30)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--beside", metavar="PYTHON", help="Another release's, to run as well.")
    parser.add_argument("--no-odds", action="store_true", help="Leave out the second run.")
    options, releases = parser.parse_args(), []
    with ExitStack() as stack:
        for name, python in {"this release": sys.executable, "the other": options.beside}.items():
            if python:
                folder = stack.enter_context(tempfile.TemporaryDirectory())
                build(program := [python, "-m", "rollkeeper"], Path(folder), options.campaigns)
                command = [*program, "--json", "serve", folder, "--port", "0", "--no-browser"]
                server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
                stack.callback(server.terminate)
                releases.append(Release(name, server))
        asyncio.run(measure(releases, options))


if __name__ == "__main__":
    main()
