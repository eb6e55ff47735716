"""Reading a whole log over HTTP during play. Run: python benchmarks/long_log.py

A real server answers one GET /log alone, and then three at once while dice are rolled. To keep
the run short, the log is 1,000 actions that were played and then copies of their narration.
"""

import argparse
import itertools
import json
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median

import httpx
import psutil
from growth import build
from timing import duration, print_header, print_row, setting

from rollkeeper.model.codec import encode
from rollkeeper.storage.database import seal
from rollkeeper.storage.store import Store

PLAYED, READERS, ROLLS = 1000, 3, 20


def lengthen(path: Path, size: int) -> None:
    with closing(Store(path)) as store, store.transaction(write=True) as db:
        latest = store.entry(store.latest())
        played = [encode(each) for each in store.entries(1, PLAYED) if not each.target]
        for number, entry in zip(range(latest.number + 1, size + 1), itertools.cycle(played)):
            copy = entry | {"number": number, "last_id": latest.last_id}
            row = (number, copy["verb"], *seal(copy))
            db.execute("INSERT INTO entries VALUES (?, ?, NULL, NULL, ?, ?)", row)


def measure(client: httpx.Client, server: psutil.Process, size: int) -> list[str]:
    enough = threading.Event()

    def read() -> list[int]:
        """The server's memory as each piece came."""
        with client.stream("GET", "/log") as reply:
            pieces = itertools.takewhile(lambda _: not enough.is_set(), reply.iter_raw())
            return [server.memory_info().rss for _ in pieces]

    def roll() -> float:
        time.sleep(0.05)
        start = time.perf_counter()
        client.post("/line", json={"line": "roll 1d20"}).raise_for_status()
        return time.perf_counter() - start

    alone = [roll() for _ in range(ROLLS)]
    start, memory = time.perf_counter(), read()
    whole = time.perf_counter() - start
    with ThreadPoolExecutor(READERS) as pool:
        readers = [pool.submit(read) for _ in range(READERS)]
        beside = [roll() for _ in range(ROLLS)]
        enough.set()
    memory += [each for reader in readers for each in reader.result()]
    times = map(duration, (median(alone), median(beside), max(beside)))
    return [f"{size:,}", duration(whole), f"{max(memory) / 1e6:.0f} MB", *times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    sizes = sorted(parser.parse_args().sizes)
    print(f"{setting()}; medians of {ROLLS} rolls")
    print_header("Entries", "Whole log", "Memory", "A roll", "Beside three readers", "Worst")
    with tempfile.TemporaryDirectory() as folder:
        build(path := Path(folder, "long.rollkeeper"), PLAYED)
        serve = ["-m", "rollkeeper", "--json", "serve", path, "--port", "0", "--no-browser"]
        for size in sizes:
            lengthen(path, size)
            with subprocess.Popen([sys.executable, *serve], stdout=subprocess.PIPE) as server:
                try:
                    (table,) = json.loads(server.stdout.readline())["tables"]
                    headers = {"Authorization": f"Bearer {table['gm_token']}"}
                    with httpx.Client(
                        base_url=table["api"], headers=headers, timeout=None, trust_env=False
                    ) as client:
                        print_row(measure(client, psutil.Process(server.pid), size))
                finally:
                    server.terminate()


if __name__ == "__main__":
    main()
