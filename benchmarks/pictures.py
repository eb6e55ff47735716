"""What pictures cost a campaign, and preparing a photo. Run: python benchmarks/pictures.py"""

import argparse
import io
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import median

import PIL.Image
from timing import best_time, duration, print_header, print_row, setting

from rollkeeper.model.images import Image, prepare
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee
from rollkeeper.storage import backup, images
from rollkeeper.storage.store import Store

COUNTS = (0, 10, 20, 200)
PHOTOS = {"12 MP": (4032, 3024), "48 MP": (8064, 6048)}


def photo(size: tuple[int, int]) -> bytes:
    """A JPEG with shapes and grain, to be turned on its side as a phone's is."""
    bands = [PIL.Image.effect_noise((200, 150), 40) for _ in "RGB"]
    shapes = PIL.Image.merge("RGB", bands).resize(size, PIL.Image.Resampling.BICUBIC)
    pixels = PIL.Image.blend(shapes, PIL.Image.effect_noise(size, 20).convert("RGB"), 0.2)
    pixels.getexif()[274] = 6
    pixels.save(saved := io.BytesIO(), "JPEG", quality=85, exif=pixels.getexif())
    return saved.getvalue()


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turns(works: list[Callable[[], object]], runs: int) -> list[str]:
    """Taking turns spreads other programs' load evenly. The first turn only fills the caches."""
    turns = [[timed(work) for work in works] for _ in range(runs + 1)][1:]
    return [duration(median(column)) for column in zip(*turns, strict=True)]


def command(*words: object) -> None:
    line = [sys.executable, "-m", "rollkeeper", *map(str, words)]
    subprocess.run(line, check=True, stdout=subprocess.DEVNULL)


def back_up(store: Store, export: Path) -> None:
    def write() -> None:
        with export.open("w", encoding="utf-8") as file:
            file.writelines(backup.export_chunks(store))

    def read() -> None:
        with export.open("rb") as file:
            backup.restore(file, export.with_suffix(".rollkeeper"), overwrite=True)

    print_header(f"With {COUNTS[-1]} pictures", "Time", "Python's peak memory", "Export")
    for name, work in (("Export", write), ("Restore", read)):
        seconds = timed(work)
        tracemalloc.start()
        work()
        sizes = tracemalloc.get_traced_memory()[1], export.stat().st_size
        tracemalloc.stop()
        print_row([name, duration(seconds), *(f"{size / 1e6:.1f} MB" for size in sizes)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15)
    runs = parser.parse_args().runs
    print(f"{setting('pillow')}; medians of {runs} processes and of {10 * runs} calls")
    print_header("Photo", "Given", "Stored", "Processor time to prepare")
    for name, size in PHOTOS.items():
        given = photo(size)
        seconds, image = best_time(partial(prepare, given), seconds=2)
        sizes = (f"{len(data) / 1e6:.2f} MB" for data in (given, image.data))
        print_row([name, *sizes, duration(seconds)])

    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        paths = [Path(folder, f"{count}.rollkeeper") for count in COUNTS]
        stores = []
        for count, path in zip(COUNTS, paths, strict=True):
            command("new", path)
            stores.append(store := stack.enter_context(closing(Store(path))))
            with store.transaction(write=True):
                # A decoder ignores bytes past the end, so one photo can stand for many.
                for number in range(count):
                    images.keep(store, Image(image.data + number.to_bytes(2)))
        print_header("Pictures", *map(str, COUNTS))
        print_row(["File", *(f"{path.stat().st_size / 1e6:.2f} MB" for path in paths)])
        opening = [lambda path=path: Store(path).close() for path in paths]
        print_row(["Opening", *in_turns(opening, 10 * runs)])
        acting = [partial(Referee(store).perform, read_line("roll 1d20")) for store in stores]
        print_row(["A roll, through `Referee`", *in_turns(acting, 10 * runs)])
        whole = [partial(command, "-c", path, "roll", "1d20") for path in paths]
        print_row(["`rollkeeper -c FILE roll 1d20`", *in_turns(whole, runs)])
        back_up(stores[-1], Path(folder, "export.json"))


if __name__ == "__main__":
    main()
