"""A picture is served only to a seat that may see it."""

import io

import pytest
from PIL import Image


def upload(client, colour="red"):
    Image.new("RGB", (40, 30), colour).save(file := io.BytesIO(), "PNG")
    reply = client.ask("POST", "/pictures/upload", content=file.getvalue())
    return reply.raise_for_status().json()["picture"]


def sees(client, key):
    reply = client.ask("GET", f"/pictures/{key}")
    assert reply.status_code in (200, 404)
    return reply.is_success and Image.open(io.BytesIO(reply.content)).size == (40, 30)


@pytest.fixture
def players(gm):
    return gm.invite("Ann", "Kaylia"), gm.invite("Bo", "Fhet")


def test_a_cards_picture_follows_its_readers(gm, players):
    number = gm(f"note --title Map --picture {(key := upload(gm))}")["note"]
    for line, seen in (
        ("say Look here.", [False, False]),
        ("reveal Map --to Kaylia", [True, False]),
        ("reveal Map", [True, True]),
        ("undo", [True, False]),
        (f"note --replace {number} --secret", [False, False]),
    ):
        gm(line)
        assert [sees(each, key) for each in players] == seen, line
    assert sees(gm, key)


def test_a_portrait_is_as_hidden_as_its_combatant(gm, players):
    gm(f"opponent Spy --hd 1 --hidden\nportrait Spy --picture {(key := upload(gm))}")
    assert not sees(players[0], key)
    gm("set Spy hidden off")
    assert sees(players[0], key)
    assert players[0]("show Spy")["portrait"] == key


def test_a_key_or_a_path_alone_brings_no_picture(gm, players, tmp_path):
    gm(f"note --title Map --picture {(key := upload(gm))}")
    Image.new("RGB", (4, 3)).save(path := tmp_path / "a.png")
    assert players[0].tries(f"portrait Kaylia --picture {key}").status_code == 400
    assert gm.tries(f"portrait Kaylia --picture {path}").status_code == 400
    assert not sees(players[0], key)


def test_an_upload_is_saved_only_with_its_action(gm, players):
    key = upload(players[0])
    assert players[0].tries(f"portrait Fhet --picture {key}").status_code == 403
    assert not sees(gm, key)
    players[0](f"portrait Kaylia --picture {key}")
    assert sees(players[1], key)


@pytest.mark.parametrize(
    ("body", "cause"), [(b"GIF89a", "JPEG"), (bytes(22 * 10**6), "20 MB")], ids=["type", "size"]
)
def test_anything_else_is_refused_with_its_cause(gm, body, cause):
    assert cause in gm.ask("POST", "/pictures/upload", content=body).json()["error"]
