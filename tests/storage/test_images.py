import base64
import hashlib
import io
import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import PIL.Image
import pytest

from rollkeeper.errors import StorageError, UnreadableError
from rollkeeper.model.images import Image, prepare
from rollkeeper.storage import database, images
from rollkeeper.storage.backup import export_chunks, restore
from rollkeeper.storage.store import Store

OLD_FILES = sorted(Path(__file__).parents[1].glob("release/format-[12]/*.rollkeeper"))


def noise(seed, kind="PNG", size=(300, 300)):
    raw = random.Random(seed).randbytes(3 * size[0] * size[1])
    PIL.Image.frombytes("RGB", size, raw).save(file := io.BytesIO(), kind)
    return file.getvalue()


MAP, FACE = prepare(noise(1)), prepare(noise(2))


@pytest.fixture
def store(solar):
    for image in (MAP, FACE, MAP):
        images.keep(solar.store, image)
    return solar.store


def exported(store):
    return "".join(export_chunks(store))


def verify(store):
    with store.transaction(write=False) as db:
        database.check_images(db)


def test_an_image_is_kept_once_and_read_back(store):
    with closing(Store(store.path)) as other:
        assert images.read(other, MAP) == MAP.data
        assert images.read(other, "0" * 32) is None
        assert dict(images.every(other)) == {MAP: MAP.data, FACE: FACE.data}
        verify(other)


def test_an_image_goes_with_a_transaction_that_fails(solar):
    with pytest.raises(ZeroDivisionError), solar.store.transaction(write=True):
        images.keep(solar.store, MAP)
        assert images.read(solar.store, MAP)
        raise ZeroDivisionError
    assert not images.read(solar.store, MAP)


@pytest.mark.parametrize("path", OLD_FILES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_an_older_file_has_no_images_until_one_is_kept(path, tmp_path):
    with closing(Store(Path(shutil.copy(path, tmp_path)))) as store:
        assert images.read(store, MAP) is None
        assert json.loads(exported(store))["images"] == []
        verify(store)
        assert store.path.read_bytes() == path.read_bytes()
        images.keep(store, MAP)
        assert images.read(store, MAP) == MAP.data


@pytest.mark.parametrize("data", [MAP.data[:-1], "text"], ids=["cut off", "text"])
def test_a_damaged_image_is_noticed_and_play_goes_on(data, store, solar):
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute("UPDATE images SET data = ? WHERE key = ?", (data, str(MAP)))
    for use in (verify, exported, lambda store: images.read(store, MAP)):
        with pytest.raises(StorageError, match=r"is damaged \(a picture"):
            use(store)
    assert images.read(store, FACE) == FACE.data and solar("roll 1d6")


@pytest.mark.parametrize("name", ["settings", "records", "entries", "entries_by_target"])
def test_a_small_file_with_images_still_has_its_other_pages_checked(name, store):
    with closing(sqlite3.connect(store.path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
    store.close()
    with store.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with pytest.raises(StorageError, match="damaged"):
        database.connect(store.path)


@pytest.mark.parametrize("order", [list, sorted])
def test_an_export_carries_each_image_once(order, store, tmp_path):
    document = json.loads(export := exported(store))
    assert [each["key"] for each in document["images"]] == sorted([MAP, FACE])
    raw = json.dumps({key: document[key] for key in order(document)}).encode()
    restore(io.BytesIO(raw), tmp_path / "copy")
    with closing(Store(tmp_path / "copy")) as copy:
        assert images.read(copy, FACE) == FACE.data and exported(copy) == export


def test_an_export_gives_one_image_at_a_time_while_others_are_kept(store):
    before, chunks = exported(store), []
    with closing(Store(store.path)) as reader:
        for chunk in export_chunks(reader):
            chunks.append(chunk)
            images.keep(store, prepare(noise(len(chunks), size=(9, 9))))
    assert "".join(chunks) == before
    assert not any(MAP in chunk and FACE in chunk for chunk in chunks)


def listed(data, key=None):
    return {"key": key or Image(data), "data": base64.b64encode(data).decode()}


def signed(document):
    values = [document["start"], *document["entries"], *document["records"], *document["images"]]
    text = "".join(json.dumps(v, ensure_ascii=False, separators=(",", ":")) + "\n" for v in values)
    return document | {"sha256": hashlib.sha256(text.encode()).hexdigest()}


def refusal(document, path):
    with pytest.raises(UnreadableError) as refused:
        restore(io.BytesIO(json.dumps(document).encode()), path)
    assert not path.exists()
    return str(refused.value)


FAULTS = {
    "another's key": listed(MAP.data, FACE),
    "a page": listed(b"<html>Hello</html>"),
    "another type": listed(noise(1, size=(9, 9))),
    "cut off": listed(MAP.data[:999]),
    "too wide": listed(noise(1, "WEBP", (1601, 1))),
    "not base64": {"key": MAP, "data": "é!"},
    "no data": {"key": MAP},
    "not an object": 3,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_false_image_is_refused_even_with_a_true_digest(fault, store, tmp_path):
    document = json.loads(exported(store))
    assert signed(document) == document
    document["images"][0] = FAULTS[fault]
    assert "damaged (a picture" in refusal(signed(document), tmp_path / "copy")


def test_an_export_that_has_lost_an_image_is_refused(store, tmp_path):
    document = json.loads(exported(store))
    document["images"].pop()
    assert "changed since" in refusal(document, tmp_path / "copy")
    del document["images"]
    assert '"images" is missing' in refusal(document, tmp_path / "copy")
