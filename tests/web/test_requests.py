"""Players' requests for a seat or a character, and the game master's answers."""

import io
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from rollkeeper.seats import seating
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.storage.store import Store, write_setting
from serving import Client, entries_until_state, serving
from terminal import ROOT


def claim(player, name, **more):
    return player.ask("POST", "/claim", {"name": name, **more})


def region(client, name="prompts"):
    with client.stream("~/live") as events:
        return next(events)[1]["regions"][name]


def answering(gm, reply):
    key = re.search(r'id="request-([\w.]+)"', region(gm))[1]
    return lambda: gm.ask("POST", f"~/requests/{key}", {"reply": reply})


def seats(gm):
    return {seat["name"]: seat["plays"] for seat in gm.get("/seats")["seats"]}


def test_a_removed_player_cannot_take_their_character_back(gm):
    ann = gm.invite("Ann", "Kaylia")
    gm.ask("DELETE", f"/seats/{ann.id}").raise_for_status()
    again = gm.invite("Ann")
    assert not claim(again, "Kaylia").json()["granted"]
    assert "who may have had a player before" in region(gm)
    assert answering(gm, "move")().status_code == 409
    answering(gm, "decline")().raise_for_status()
    assert "was declined" in region(again)
    again.ask("DELETE", "~/request").raise_for_status()
    assert "was declined" not in region(again)
    gm.ask("DELETE", f"~/seats/{again.id}/and-invitation").raise_for_status()
    guest = Client(gm.api, gm.join_url.partition("#")[2])
    assert guest.ask("POST", "/seats", {"name": "Ann"}).status_code == 401


def test_a_new_phone_gets_the_seat_and_its_secret_rolls_and_the_old_one_is_shut_out(gm):
    old, new = gm.invite("Ann", "Kaylia"), gm.invite("Annie")
    old('roll "1d6 # xyzzy" --secret')
    claim(new, "Kaylia")
    assert "whom Ann plays now" in region(gm)
    move = answering(gm, "move")
    with new.stream("~/live") as events, old.stream() as lost:
        entries_until_state(lost)
        assert "xyzzy" not in str(next(events))
        move().raise_for_status()
        assert "xyzzy" in str(next(events)[1]["start"])
        assert list(lost) == []
    assert seats(gm) == {"Ann": ["Kaylia"]}
    assert move().status_code == 409 and old.tries("roll 1d6").status_code == 401

    gm.ask("POST", f"~/seats/{old.id}/link").raise_for_status()
    token = re.search(r"/play#([\w-]+)", gm.get(f"~/dialogs/seats/{old.id}/link")["html"])[1]
    assert new.tries("roll 1d6").status_code == 401
    third = Client(gm.api, token)
    assert "xyzzy" in str(third.get("/log"))
    assert third.ask("GET", f"~/dialogs/seats/{old.id}/link").status_code == 403


def test_a_swap_is_an_exchange_and_an_old_button_does_nothing_else(gm):
    ann, ben = gm.invite("Ann", "Kaylia"), gm.invite("Ben", "Fhet")
    assert claim(ann, "Kaylia", instead="Fhet").status_code == 409
    claim(ann, "Fhet")
    as_well = answering(gm, "give")
    claim(ann, "Fhet", instead="Kaylia")
    assert as_well().status_code == 409
    assert "Ben would get Kaylia" in region(gm) and "Fhet" not in region(ben)
    answering(gm, "give")().raise_for_status()
    assert seats(gm) == {"Ann": ["Fhet"], "Ben": ["Kaylia"]}


def test_seats_saved_by_format_1_go_on_working(served):
    path = shutil.copy(ROOT / "tests/release/format-1/solar.rollkeeper", served.folder)
    with closing(Store(Path(path))) as store:
        hero = seating.playable(store.state(), GAME_MASTER)[0]
    ann = {"id": "a1", "name": "Ann", "token": "ann", "plays": [hero.id], "wants": None}
    saved = {"file": "solar.rollkeeper", "table": "old", "gm_token": "gm", "join_token": "join"}
    with closing(sqlite3.connect(path)) as db, db:
        write_setting(db, "seating", saved | {"players": [ann]})
    served.scan()
    api = f"{served.address.local}/api/v1/tables/old"
    gm = Client(api, "gm", "#join")
    assert Client(api, "ann").get("/state")["seat"]["plays"] == [hero.name]
    gm.ask("DELETE", "/seats/a1").raise_for_status()
    assert not claim(gm.invite("Ann"), hero.name).json()["granted"]


def guest(gm):
    return Client(gm.api, gm.join_url.partition("#")[2])


def returning(gm, name):
    reply = guest(gm).ask("POST", "/seats", {"name": name, "returning": True})
    return Client(gm.api, reply.raise_for_status().json()["token"])


def why(client):
    reply = client.ask("GET", "/state")
    assert reply.status_code == 401
    return reply.json()["error"]


def test_a_name_that_is_taken_is_refused_and_its_seat_moves_only_at_the_game_masters_word(gm):
    sam = gm.invite("Sam", "Kaylia")
    sam('roll "1d6 # xyzzy" --secret')
    refused = guest(gm).ask("POST", "/seats", {"name": " sam"})
    assert (refused.status_code, refused.json()["taken"]) == (409, "Sam")
    assert guest(gm).ask("POST", "/seats", {"name": "S\u00adam\u200b"}).status_code == 409
    impostor = returning(gm, "sam")
    assert "xyzzy" not in str(impostor.get("/log")) and claim(impostor, "Fhet").status_code == 409
    assert "primary" not in region(gm) and "data-confirm" in region(gm)
    assert answering(gm, "give")().status_code == 409
    answering(gm, "decline")().raise_for_status()
    assert "not given that seat" in why(impostor) and seats(gm) == {"Sam": ["Kaylia"]}

    new = returning(gm, "Sam")
    new("say plugh --to gm")
    answering(gm, "move")().raise_for_status()
    assert "plugh" in str(new.get("/log"))
    assert "xyzzy" in str(new.get("/log")) and "moved" in why(sam)
    waiting = returning(gm, "Sam")
    gm.ask("DELETE", f"/seats/{sam.id}").raise_for_status()
    assert "removed" in why(waiting) and seats(gm) == {}


def test_taking_a_character_from_a_player_is_confirmed_and_never_the_highlighted_answer(gm):
    gm.invite("Sam", "Kaylia")
    claim(gm.invite("Samuel"), "Kaylia")
    assert "primary" not in region(gm) and region(gm).count("data-confirm") == 2
    assert "Take Kaylia from Sam" in gm.get("~/dialogs/seats")["html"]


def test_the_holder_of_an_old_link_is_told_what_became_of_it(served, gm):
    ann, ben, cal = (gm.invite(name) for name in ("Ann", "Ben", "Cal"))
    stranger, invited, old = Client(gm.api, "guess"), guest(gm), Client(gm.api, gm.token)
    unknown = why(stranger)
    gm.ask("DELETE", f"/seats/{ann.id}")
    gm.ask("POST", f"~/seats/{ben.id}/link")
    gm.ask("POST", "/join-link")
    gm.token = gm.ask("POST", "/gm-link").json()["gm_token"]
    told = [why(each) for each in (ann, ben, invited, old)]
    served.remove(served.tables[gm.api.rpartition("/")[2]])
    assert len({*told, why(cal), unknown}) == 6 and "campaign was removed" in why(cal)
    assert (why(stranger), why(ann)) == (unknown, told[0])
    with serving(served.folder) as restarted:
        api = gm.api.replace(served.address.local, restarted.address.local)
        assert (why(Client(api, cal.token)), why(Client(api, "guess"))) == (why(cal), unknown)


def test_after_a_restore_nobody_takes_a_character_unasked(served, gm):
    gm.invite("Ann", "Kaylia")
    export = io.BytesIO(gm.ask("GET", "/export").content)
    restored = Client.of(served.links(served.restore(export, "again")))
    assert not claim(restored.invite("Eve"), "Kaylia").json()["granted"]
    restored("character Oru --roll")
    restored.invite("Ben", "Oru")


def test_nobody_takes_a_sheet_with_open_notes_unasked(gm):
    """An earlier release kept the game master's notes where the player reads them."""
    gm("set Kaylia player-notes she is the clone\nset Fhet notes so is he")
    assert not claim(gm.invite("Eve"), "Kaylia").json()["granted"]
    assert "would read the player&#39;s notes" in region(gm)
    gm.invite("Ben", "Fhet")
