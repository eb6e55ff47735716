"""Cards and portraits, with their pictures."""

import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.guild import PHOTO
from bot.stand_in import Upload
from rollkeeper.bot import markup


@pytest.fixture
def captain(dunes, gm):
    """The number of a card that is not yet revealed."""
    made = gm("note", title="The captain", text="He **limps**.", gm_notes="faking", picture=PHOTO)
    return int(re.search(r"Card (\d+)", made.private.embed["footer"]["text"])[1])


def pictured(message):
    name = message.embed.get("image", {}).get("url", "").removeprefix("attachment://")
    return bool(name) and Image.open(io.BytesIO(message.files[name])).size == (40, 30)


def traces(discord, person, words="limps"):
    theirs = (m for m in discord.messages if m.only_for in (None, person.id))
    return [m for m in theirs if words in m.everything or (words == "limps" and m.files)]


def test_a_revealed_card_has_its_title_text_and_picture(captain, discord, gm, ana):
    assert not pictured(ana("notes", search="captain").private) and not traces(discord, ana)
    gm("note", text="The captain owes us.")
    posted = gm("reveal", title="The captain").public
    for card in (
        posted,
        ana("notes", search="limps").private,
        gm("notes", search="limps", share=True).public,
    ):
        assert (card.embed["title"], card.markdown) == ("The captain", "He **limps**.")
        assert pictured(card)
    assert pictured(ana("notes", search="the captain").private)
    assert "faking" in gm("notes", search="limps").private.text
    assert not traces(discord, ana, "faking")


def test_a_card_for_some_reaches_them_alone(captain, host, discord, gm, ana, ben):
    hers = host.terminal("reveal The captain --to Kaylia").private
    assert hers.only_for == ana.id and pictured(hers)
    assert ben("notes", search="limps") and ana("notes", share=True)
    assert [m for m in traces(discord, ben) if m.files or "**limps" in m.everything] == []
    assert not traces(discord, ana, "faking")


@pytest.mark.parametrize("to", ["everyone", "Kaylia"])
@pytest.mark.parametrize(
    "line",
    [
        "undo",
        "remove --note {}",
        "note --replace {} --secret",
        "note Well. --replace {} --picture none",
    ],
)
def test_a_withdrawn_card_comes_down_with_its_picture(captain, discord, gm, ana, to, line):
    gm("reveal", title="The captain", to=to)
    assert traces(discord, ana)
    gm.types(line.format(captain))
    assert not traces(discord, ana)


def test_a_redone_card_comes_back_to_its_readers_alone(captain, host, gm, ana):
    gm("reveal", title="The captain", to="Kaylia")
    gm("undo")
    said = host.terminal("redo")
    assert said == said.to(ana) and sum(map(pictured, said)) == 1


def test_a_card_in_a_burst_keeps_its_picture(captain, host):
    rolls = "roll 1d6\n" * 5
    said = host.terminal(f"{rolls}reveal The captain\n{rolls}")
    assert [pictured(message) for message in said] == [False, True, False]


def test_a_long_card_fits(dunes, gm):
    text = "[_" * 1900
    card = gm("note", title="Long", text=text, to="everyone", picture=PHOTO).public
    assert pictured(card) and text in card.files["result.txt"].decode()


def test_a_cards_markdown_is_discords():
    written = markup.of_card("# Wanted\n*One*\ntwo \\\\\n\n---\n\n- a\n- b\n\n> c\n> d")
    assert written == "### Wanted\n\n*One*\ntwo \\\\\n\n⸻\n\n- a\n- b\n\n> c\n> d"


PIECES = ["[a](https://b.example)", "<@2>", "@everyone", "https:", "//", *"\\*_\n>#` "]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_no_card_links_or_mentions(text):
    assert not re.search(r"[\[<`]|@\w|:/", re.sub(r"\\.", " ", markup.of_card(text)))


def test_a_sheet_has_its_portrait_for_those_who_may_see_them(dunes, host, gm, ana, ben):
    ana("portrait", name="Kaylia", picture=PHOTO)
    assert pictured(ben("show", name="Kaylia").private)
    ana.types("portrait Kaylia --picture none")
    assert not pictured(ben("show", name="Kaylia").private)
    host.terminal("opponent Lurker --hd 1 --hidden")
    assert gm("portrait", name="Lurker", picture=PHOTO).private
    assert pictured(gm("show", name="Lurker").private)
    assert not ben("show", name="Lurker").private.files
    assert not gm("show", name="Lurker", share=True).private.files


def test_an_unfit_attachment_is_refused_with_the_cause(dunes, host, discord, ana):
    had = host.latest()
    assert "20 MB" in ana("note", picture=Upload(PHOTO.data, 20_000_001)).private.text
    assert discord.downloaded == []
    assert "JPEG" in ana("note", picture=Upload(b"words")).private.text
    assert "attach it again" in ana("note", picture=Upload(b"", 9)).private.text
    assert host.latest() == had


def test_a_typed_picture_is_neither_read_nor_fetched(dunes, discord, tmp_path, gm):
    (path := tmp_path / "photo.png").write_bytes(PHOTO.data)
    attached = discord.attach(PHOTO)
    for typed in (path, attached["url"], attached["id"]):
        assert "cannot be typed" in gm.types(f'note Look --picture "{typed}"').private.text
    assert discord.downloaded == []
