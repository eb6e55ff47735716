"""Binding channels, and keeping one server's campaigns from another's."""

import shutil
from pathlib import Path

import pytest

from bot.guild import GUILD, Person
from rollkeeper.bot import folder
from rollkeeper.errors import StorageError
from rollkeeper.storage.dated_backups import backups_of
from serving import Client, serving


@pytest.fixture
def stranger(host):
    """Of another server, which the bot's owner has allowed."""
    host.restart(servers=["600"])
    return Person(host, 9, "Sam", manages=True, guild=600, channel=601)


def test_binding_needs_manage_channels_and_a_free_channel(host, gm, ana):
    host.restart(servers=["any"])
    assert "Manage Channels" in ana("campaign new", game="solar", title="Mine").private.text
    assert "server's" in gm.at(None, gm.id)("campaign new", game="hits", title="x").private.text
    gm("campaign new", game="hits", title="../../The Ford")
    assert host.file.name == "the-ford.rollkeeper"
    assert "already" in gm("campaign new", game="solar", title="Another").private.text
    assert "Manage Channels" in ana("campaign close").private.text


def test_another_server_cannot_list_or_take_a_campaign(dunes, host, gm, stranger):
    rolled = gm("roll", expression="1d6").public
    campaign = rolled.buttons["Undo"].partition(":")[0]
    gm("campaign close")
    admin = Person(host, 8, "Ada", manages=True)
    for person in (stranger, gm.at(600, 601), admin):
        assert person.suggested("campaign open", campaign="") == []
        guesses = ("The Dunes", "the-dunes.rollkeeper", str(host.file), campaign, "#", "nothing")
        assert len({person("campaign open", campaign=g).private.text for g in guesses}) == 1
    assert not host.campaigns.bound
    assert gm.suggested("campaign open", campaign="du") == ["The Dunes"]
    elsewhere = gm.at(GUILD, 502)
    assert elsewhere("campaign open", campaign=campaign).public.channel == 502
    assert "Ana plays Kaylia" in elsewhere("seats list").private.text


def test_a_button_does_nothing_to_the_channels_next_campaign(dunes, host, gm):
    old = gm("roll", expression="1d6").public
    gm("campaign close")
    gm("campaign new", game="solar", title="Next")
    assert "not open here" in gm.presses(old, "Undo").private.text


def test_the_web_table_and_discord_share_one_campaign(host, discord, gm, ana, stranger):
    with serving(host.folder) as served:
        links = served.links(served.sample("solar"))
        web = Client.of(links)
        assert "opens no" in gm("campaign open", campaign=links["join_url"]).private.text
        opened = gm("campaign open", campaign=links["gm_url"])
        assert "runs The Glass Dunes here" in opened.public.text
        assert links["gm_token"] not in opened.public.everything

        name = ana.suggested("claim", name="")[0]
        ana("claim", name=name)
        called = host.watch(lambda: web(f'call luck "{name}"')).public
        rolled = ana.presses(called, "Roll Luck").public
        latest = web("log")["entries"][-1]
        assert (latest["by"], latest["lines"]) == ("Ana", rolled.text.splitlines())

        # Whoever holds the key may move it, and the first server's people then have no part in it.
        stranger("campaign open", campaign=links["gm_token"])
        assert "Nobody has a seat" in stranger("seats list").private.text
        assert "needs a campaign" in gm("show").private.text


def test_the_game_master_can_hand_over_and_loses_the_secrets(dunes, host, gm, ana):
    (told,) = ana("roll", expression="1d20", blind=True).to(gm)
    assert "not for players" in ana("campaign gm", person=ana).private.text
    gm("campaign gm", person=ana)
    assert "no seat" in gm.presses(told, "My options").private.text
    assert "not for players" in gm("opponent", name="Rat", hd=1).private.text
    assert ana("opponent", name="Rat", hd=1).public


def test_a_copy_or_a_damaged_file_in_the_folder_takes_no_channel(dunes, host, gm):
    original = host.file
    shutil.copy(original, host.folder / "backup.rollkeeper")
    (host.folder / "broken.rollkeeper").write_text("not a campaign")
    assert host.restart() == []
    assert [each.store.path for each in host.campaigns.bound.values()] == [original]
    assert "broken.rollkeeper" in host.campaigns.troubles[0]
    assert gm.suggested("campaign open", campaign="") == ["The Dunes"]


@pytest.mark.posix("Windows deletes no file that is open.")
def test_a_deleted_campaign_does_not_hold_its_channel(dunes, host, gm):
    host.file.unlink()
    assert "nothing changed" in gm("roll", expression="1d6").private.text
    gm("campaign close")
    assert gm("roll", expression="1d6").public


def test_one_server_cannot_fill_the_folder(gm, stranger, monkeypatch):
    monkeypatch.setattr(folder, "MOST_IN_A_SERVER", 1)
    gm("campaign new", game="solar", title="One")
    assert "at most 1" in gm.at(GUILD, 502)("campaign new", game="solar", title="Two").private.text
    assert stranger("campaign new", game="solar", title="One").public


def test_it_serves_only_where_its_owner_has_allowed_it(host, gm, ana):
    admin = Person(host, 9, "Sam", manages=True, guild=600, channel=601)
    for said in (admin("campaign new", game="solar", title="Mine"), admin("roll", expression="d6")):
        assert "--server 600" in said.private.text
    assert "--server 500" in ana("roll", expression="d6").private.text
    assert not list(host.folder.glob("*.rollkeeper"))
    gm("campaign new", game="solar", title="Ours")
    assert ana("roll", expression="d6").public
    assert "--server 600" in admin("campaign new", game="solar", title="Mine").private.text


def test_a_server_that_has_a_campaign_keeps_the_bot(host, stranger):
    stranger("campaign new", game="solar", title="Theirs")
    stranger("campaign close")
    host.restart()
    assert stranger("campaign open", campaign="Theirs").public


def test_two_members_of_one_name_are_told_apart(dunes, host, gm):
    Person(host, 7, "ana")("character", name="Oru", roll=True)
    assert "ana (2) plays Oru" in gm("seats list").private.text


@pytest.mark.parametrize("mend_by", [shutil.copyfile, shutil.move])
def test_play_goes_on_once_a_backup_takes_a_damaged_files_place(dunes, host, gm, ana, mend_by):
    path = host.file
    host.campaigns.keeper.run()
    gm("note", text="Lost")
    path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 30_000)
    with pytest.raises(StorageError, match="damaged"):
        host.latest()
    mend_by(backups_of(path)[0].path, path)
    assert ana("roll", expression="1d20", blind=True).to(gm)


@pytest.mark.posix("Windows deletes no file that is open.")
def test_another_campaign_under_the_same_name_is_not_taken_up(dunes, host, gm, stranger):
    host.file.unlink()
    stranger("campaign new", game="solar", title="The Dunes")
    assert "nothing changed" in gm("roll", expression="1d6").private.text


def test_only_the_game_master_is_told_that_backups_fail_and_only_once(dunes, host, gm, ana):
    Path(f"{host.file}.backups").touch()
    host.campaigns.keeper.run()
    told = [
        [m.only_for for m in who("roll", expression="1d6") if "No backup" in m.text]
        for who in (ana, gm, gm)
    ]
    assert told == [[], [gm.id], []]
