"""Talk and clocks, in the channel and out of it."""

import re

import pytest

from rollkeeper.play.clocks import track


def anywhere(discord, person, words):
    return any(words in m.everything for m in discord.messages if m.only_for in (None, person.id))


def test_talk_from_anywhere_is_styled_as_talk(dunes, host, ana):
    assert ana("say", text="Hello.").public.markdown == "**Kaylia**: Hello."
    (bows,) = ana("say", text="/me bows")
    assert bows.markdown == "*Kaylia bows.*" and not bows.only_for
    assert host.terminal("say Halt! --as Guard").public.markdown == "**Guard**: Halt!"
    assert ana("roll", expression="1d6", describe="She leaps").public.markdown.endswith(
        "\n*She leaps.*"
    )
    assert host.terminal("say Halt! --as Guard\n" * 5).public.markdown.count("**Guard**") == 5
    assert ana("say", text="a" * 2000).public.text.endswith("a" * 2000)


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("/me bows", "*Kaylia bows"),
        ("::bows::", "*Kaylia bows"),
        ("2d60", "2d60"),
        ("//roll-dice2-sides60", "2d60"),
        ("/roll 1d6", "1d6"),
    ],
)
def test_a_line_takes_the_chat_rooms_forms(dunes, ana, line, start):
    assert ana.types(line).public.text.startswith(start)


def test_talk_stays_text(dunes, gm):
    words = "@everyone <@2> **bold** [a](https://b.example) \\"
    said = gm("say", text=words, as_="*<@3>*").public
    assert said.text.replace("\u200b", "") == f"***<@3>***: {words}"
    assert re.sub(r"[^*\[<]", "", re.sub(r"\\.", "", said.markdown)) == "****"


def test_a_whisper_reaches_its_hearers_alone_until_it_is_undone(dunes, host, discord, gm, ana, ben):
    said = ana("say", text="psst", to="Fhet")
    assert sorted(m.only_for or 0 for m in said) == [gm.id, ana.id, ben.id]
    assert said.to(ben)[0].markdown == "**Kaylia** whispers to Fhet: psst"
    assert host.terminal("/w Kaylia traitor").private.only_for == ana.id
    gm("undo")
    assert not anywhere(discord, ana, "traitor") and anywhere(discord, ben, "psst")


def test_a_hidden_speaker_is_not_named_by_the_commands_options(dunes, host, discord, gm, ana):
    host.terminal("opponent Lurker --hd 1 --hidden")
    assert gm("say", text="Boo.", as_="Lurker").public.markdown == "**Someone**: Boo."
    assert not anywhere(discord, ana, "Lurker")


def test_undone_talk_comes_down_and_a_redo_puts_it_back(dunes, discord, gm, ana, ben):
    gm.presses(ana("say", text="a slip").public, "Undo")
    assert not anywhere(discord, ben, "slip")
    assert gm("redo").public.markdown == "**Kaylia**: a slip"
    gm("undo")
    assert not anywhere(discord, ben, "slip")


def test_a_clock_has_a_track_and_a_button_for_whoever_may_tick(dunes, host, gm, ana):
    made = gm("play clock", name="Alarm", of=2).public
    assert made.text.startswith("▱▱ ")
    assert "not for players" in ana.presses(made, "Tick").private.text
    host.restart()
    ticked = gm.presses(made, "Tick").public
    assert ticked.text == "▰▱ Alarm is at 1 of 2." and "▰▱" in ana("show").private.text
    full = gm.presses(ticked, "Tick").public
    assert full.text == "**▰▰ Alarm is full: 2 of 2.**"
    assert "Tick" not in full.buttons | ticked.buttons
    assert "full or gone" in gm.presses(made, "Tick").private.text


def test_the_button_of_a_removed_clock_ticks_no_other(dunes, host, gm):
    made = gm("play clock", name="Alarm", of=2).public
    number = made.buttons["Tick"].rpartition(":")[2]
    host.terminal(f"clock Alarm --remove\nclock {number}th bell --of 4")
    assert "full or gone" in gm.presses(made, "Tick").private.text
    assert "Tick" not in made.buttons


def test_a_secret_clock_stays_out_of_the_channel(dunes, discord, gm, ana):
    made = gm("play clock", name="Ritual", of=4, secret=True).private
    assert gm.presses(made, "Tick").private.text.startswith("▰▱▱▱")
    assert gm("play tick", name="Ritual").private and gm("show", share=True) and ana("show")
    assert not anywhere(discord, ana, "Ritual") and not anywhere(discord, ana, "▱")


def test_a_long_track_is_neither_empty_nor_full_too_soon():
    assert [track(n, 100).count("▰") for n in (0, 1, 50, 99, 100)] == [0, 1, 6, 11, 12]
