"""Each entry arrives once, whatever happens to the bot or its connection."""

import time
from contextlib import closing
from dataclasses import replace

import pytest

from bot.guild import CHANNEL, until
from bot.stand_in import COMMAND
from rollkeeper.bot import exchange
from rollkeeper.bot.binding import BoundCampaign
from rollkeeper.referee.referee import Referee
from rollkeeper.storage.store import Store


def test_entries_from_elsewhere_come_once_with_buttons_that_outlive_a_restart(dunes, host, ana):
    before = host.terminal("test Kaylia agility --faces 15").public
    host.stop()
    assert host.terminal("call luck Fhet") == []
    meanwhile = host.restart().public
    assert "Roll Luck" in meanwhile.buttons
    assert host.restart() == []
    assert "Kaylia pushes" in ana.presses(before, "Push").public.text


def test_a_crash_between_posting_and_saving_that_posts_nothing_twice(dunes, host, discord, gm, ana):
    ana("roll", expression="1d6")
    ana("roll", expression="1d20", blind=True)
    host.terminal("roll 1d8")
    host.stop()
    with closing(Store(host.file)) as store:
        BoundCampaign(store).change(lambda binding: replace(binding, told=binding.told - 3))
    host.terminal("note The only new one")
    discord.forget_nonces()
    assert [message.text for message in host.restart()] == ["Note 5: The only new one"]


def test_a_burst_is_one_message_with_the_buttons_that_still_stand(dunes, host):
    rolls = "\n".join(f"roll 4d6 # number {n} of a long script" for n in range(120))
    burst = host.terminal(f"{rolls}\ncall luck\nluck Fhet --refuse").public
    assert burst.embed["footer"]["text"] == "Entries 5 to 126"
    assert list(burst.buttons) == ["Roll Luck", "Refuse", "My options"]
    assert "number 119 " in burst.text and "number 0 " not in burst.text
    assert len(burst.files["result.txt"].splitlines()) == 122


def test_a_429_is_waited_out(dunes, host, discord, ana):
    discord.upsets = [("/callback", "rate limit"), (f"/{CHANNEL}/messages", "rate limit")]
    assert ana("roll", expression="1d6").public
    assert host.terminal("roll 1d8").public
    assert discord.waited == [True, True]


def test_a_dropped_connection_is_resumed_and_loses_no_command(dunes, host, discord, ana):
    payload = ana.payload(COMMAND, ana.command_data("roll", {"expression": "1d6"}))
    assert ana.send(payload, discord.drop).public
    assert (discord.logins, discord.resumed, host.log().count("roll")) == (1, 1, 1)


@pytest.mark.parametrize("upset", ["expired", "lost reply"])
def test_a_roll_whose_answer_goes_astray_is_posted_once(dunes, host, discord, ana, upset):
    discord.upsets = [("/callback", upset)]
    payload = ana.payload(COMMAND, ana.command_data("roll", {"expression": "1d6"}))
    assert host.deliver(payload).public.text.startswith("1d6")


def test_a_post_whose_reply_is_lost_is_not_sent_again(dunes, host, discord):
    discord.upsets = [(f"/{CHANNEL}/messages", "lost reply")]
    assert host.terminal("roll 1d8").public
    assert not discord.upsets


def test_a_slow_answer_is_deferred_and_keeps_its_audience(dunes, gm, ana, monkeypatch):
    failed = gm("test", name="Kaylia", attribute="agility", faces="15").public
    perform = Referee.perform

    def slowly(*arguments, **options):
        time.sleep(0.1)
        return perform(*arguments, **options)

    monkeypatch.setattr(exchange, "PATIENCE", 0.01)
    monkeypatch.setattr(Referee, "perform", slowly)
    rolled, secret = ana("roll", expression="1d6"), gm("roll", expression="1d8", secret=True)
    assert (rolled.asked.answered, secret.asked.answered) == (5, 5)
    assert rolled.public.text.startswith("1d6") and secret.private.text.startswith("1d8")
    assert "odds.png" in ana("odds", expression="2d6").private.files
    assert "no character" in ana("luck", name="Nobody").private.text
    pushed = ana.presses(failed, "Push")
    assert pushed.asked.answered == 6 and pushed.public and "Push the roll" not in failed.buttons


def test_heavy_odds_are_worked_out_while_play_goes_on(dunes, host, discord, background, ana, ben):
    def ask(who, command, expression):
        payload = who.payload(COMMAND, who.command_data(command, {"expression": expression}))
        background(discord.dispatch("INTERACTION_CREATE", payload))
        return discord.interactions[payload["token"]]

    # Either may be deferred on a busy machine, so each is followed by itself.
    odds, roll = ask(ana, "odds", "60d60kh30"), ask(ben, "roll", "1d6")
    until(lambda: all(each.original and not each.original.thinking for each in (odds, roll)))
    assert "30 to 1800" in odds.original.text and roll.original.text.startswith("1d6")


def test_a_secret_waits_for_someone_whose_direct_messages_are_shut(dunes, host, discord, gm, ana):
    discord.shut.add(gm.id)
    assert ana("roll", expression="1d20 # listening", blind=True).private.only_for == ana.id
    host.restart()
    _, missed = gm("notes")
    assert missed.ephemeral and "listening" in missed.text
    assert len(gm("notes")) == 1


def test_a_channel_that_the_bot_may_not_post_in_is_told_with_the_next_roll(host, discord, gm):
    discord.shut |= {CHANNEL, gm.id}
    warned = gm("campaign new", game="solar", title="Shut").private.text
    assert "Send Messages" in warned and "direct messages" in warned
    assert host.terminal("note From the terminal") == []
    rolled, missed = gm("roll", expression="1d6").to(None)
    assert rolled.text.startswith("1d6") and "From the terminal" in missed.text
