"""Coverage-guided fuzzing. Anything but a result or a refusal stops it, and saves the input.

Needs atheris. Usage: fuzz.py notation|tables|imports|pictures|restore [--seconds N]
"""

import argparse
import copy
import hashlib
import io
import json
import random
import sys
import tempfile
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import atheris
from PIL import Image

from rollkeeper.engine.actions.game_controls import Controls

with atheris.instrument_imports(include=["rollkeeper"]):
    import rollkeeper
    from rollkeeper import RollkeeperError, tables
    from rollkeeper.chance import expression_odds
    from rollkeeper.dice import DIALECTS
    from rollkeeper.engine.actions.catalog import action_for
    from rollkeeper.model.images import prepare
    from rollkeeper.model.installed_games import installed
    from rollkeeper.model.records import Combatant, PlayState
    from rollkeeper.referee.command_line import read_line
    from rollkeeper.referee.referee import Referee
    from rollkeeper.storage import backup
    from rollkeeper.storage.database import compact
    from rollkeeper.storage.store import Store
    from rollkeeper.tables.writing import FORMATS

EXPORTS = sorted((Path(__file__).parent.parent / "tests/release").glob("format-*/*.json"))
ODD_VALUES = [None, True, -1, 0, 1, 2, 10**30, 1.5, "", "undo", "\ud800", [], [0], {}, {"a": 1}]
EXPRESSIONS = ["4d6kh3+2", "(1d4)d6!>5", "8d10r<2>=8f1", "{2d6,1d12}kl1 # why", "floor(3dF/2)[x]"]
PASTED = "Omens\n\nd6\n1-2 A crow, and\n{damage 1d4}\n3 to 5 [[1d4]] bells\n6+ Silence\n"
ROLL20 = "!import-table --Omens --show\n!import-table-item --Omens --Crow --2 --\n"


def notation(data, _):
    text, dialect = data.decode(errors="replace"), list(DIALECTS)[len(data) % len(DIALECTS)]
    with suppress(RollkeeperError):
        str(rollkeeper.roll(text, seed=1, dialect=dialect).detail)
    with suppress(RollkeeperError):
        str(expression_odds(text, dialect=dialect, seconds=0.01).percentile(50))


def table_readers(data, _):
    with suppress(RollkeeperError):
        found = tables.read_tables(data, "Fuzz").tables
        for form in FORMATS:
            tables.write_tables(found, form)
        tables.draw(found[0], rollkeeper.RandomDice(1), find=tables.finder(found))


def _answer(store, line, **given):
    action = read_line(line) if not given else action_for(line, store.game)(given)
    return Referee(store).perform(action)


@cache
def _campaigns(folder):
    """One of each game, with a file of each kind that it can import."""
    made = []
    for game in installed():
        store = Store.create(folder / f"{game.id}.rollkeeper", PlayState(id=0, game=game.id))
        for line in game.part(Controls).samples[0].script.read_text("utf-8").splitlines():
            _answer(store, line)
        hero = store.state().all(Combatant)[0].name
        lines = ("prepared --format csv", "prepared --format markdown", f"character-file {hero}")
        made.append((store, [_answer(store, line).document for line in lines]))
    return made


def imports(data, folder):
    """Prepared encounters and characters. Whatever comes in has to be fit to play."""
    picker = random.Random(data)
    store, files = picker.choice(_campaigns(folder))
    character = json.loads(files[-1])
    _spoil(character, ["sheet", "sheet", "gear"], picker)
    text = data.decode(errors="replace")
    tries = [("prepared-add", text), ("character-add", text)]
    for verb, text in [*tries, ("character-add", json.dumps(character))]:
        with suppress(_TakenBack), store.transaction(write=True):
            with suppress(RollkeeperError):
                _answer(store, verb, text=text, name="Fuzz")
                for line in ("start Fuzz", "show Fuzz", "rest Fuzz", "round", "adventure", "show"):
                    with suppress(RollkeeperError):
                        _answer(store, line).as_json()
            raise _TakenBack


class _TakenBack(Exception):
    pass


def _spoil(saved, parts, picker):
    for _ in range(picker.randint(1, 3)):
        holder, key = saved, picker.choice(parts)
        while isinstance(holder[key], list | dict) and holder[key] and picker.random() < 0.93:
            holder = holder[key]
            key = picker.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if holder is not saved:
            holder[key] = copy.deepcopy(picker.choice(ODD_VALUES))


def _spoilt(data):
    """An export with a few values changed and a fitting digest, to reach the deeper checks."""
    picker = random.Random(data)
    export = json.loads(picker.choice(EXPORTS).read_text("utf-8"))
    _spoil(
        export,
        [k for k in ("start", "entries", "entries", "records", "images") if k in export],
        picker,
    )
    values = [export["start"], *export["entries"], *export["records"], *export.get("images", ())]
    whole = "".join(f"{compact(value)}\n" for value in values)
    export["sha256"] = hashlib.sha256(whole.encode(errors="replace")).hexdigest()
    return json.dumps(export).encode()


def restore(data, folder):
    path = folder / "fuzz.rollkeeper"
    for export in (data, _spoilt(data)):
        try:
            backup.restore(io.BytesIO(export), path)
        except RollkeeperError:
            assert not path.exists()
            continue
        with closing(Store(path)) as store:
            for line in (
                "show",
                "log",
                "fairness",
                "round",
                "undo",
                "undo",
                "redo",
                "overrule hit",
                "notes",
                "tick Alarm",
                "recap",
                "auto",
            ):
                with suppress(RollkeeperError):
                    Referee(store).perform(read_line(line)).as_json()
        path.unlink()


def pictures(data, _):
    with suppress(RollkeeperError):
        prepare(data)


def _photo(form):
    Image.radial_gradient("L").resize((24, 16)).convert("RGB").save(saved := io.BytesIO(), form)
    return saved.getvalue()


def seeds(target, folder):
    if target == "pictures":
        return list(map(_photo, ("JPEG", "PNG", "WebP")))
    if target == "imports":
        return [text.encode() for _, files in _campaigns(folder) for text in files]
    if target == "notation":
        return [text.encode() for text in EXPRESSIONS]
    if target == "restore":
        return [path.read_bytes() for path in EXPORTS]
    found = tables.read_tables(PASTED).tables
    return [
        PASTED.encode(),
        ROLL20.encode(),
        *(tables.write_tables(found, f) for f in FORMATS),
    ]


def main():
    targets = {
        "notation": notation,
        "tables": table_readers,
        "imports": imports,
        "restore": restore,
        "pictures": pictures,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=targets)
    parser.add_argument("--seconds", type=int, default=600)
    options = parser.parse_args()
    # The fuzzer ends the process itself, and the folder is where it leaves a find.
    folder = Path(tempfile.mkdtemp(prefix="rollkeeper-fuzz-"))
    (folder / "corpus").mkdir()
    for number, seed in enumerate(seeds(options.target, folder)):
        (folder / "corpus" / str(number)).write_bytes(seed)
    flags = [f"-max_total_time={options.seconds}", "-timeout=30", f"-artifact_prefix={folder}/"]
    atheris.Setup(
        [sys.argv[0], *flags, str(folder / "corpus")],
        lambda data: targets[options.target](data, folder),
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
