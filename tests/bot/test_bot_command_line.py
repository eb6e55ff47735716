"""`rollkeeper discord`, always with the stand-in's address in place."""

import json
import signal
import subprocess
import sys

import pytest

from bot.stand_in import TOKEN
from rollkeeper.bot.running import pause_before_login
from terminal import environment, run

AT_THE_STAND_IN = """
import sys, yarl, discord
discord.http.Route.BASE = sys.argv.pop(1)
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv.pop(1))
from rollkeeper.cli import main
main()
"""


@pytest.mark.parametrize(
    ("token", "advice"),
    [("", "no token"), ("wrong.token", "Reset Token"), ("wrong.token\nmore", "copy it again")],
)
def test_a_missing_or_wrong_token_gets_one_sentence(tmp_path, monkeypatch, token, advice):
    monkeypatch.setenv("ROLLKEEPER_DISCORD_TOKEN", token)
    ran = run(["discord", tmp_path / "campaigns"])
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert advice in ran.err and "wrong.token" not in ran.err


def test_a_missing_extra_gets_one_sentence(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "discord", None)
    assert "[discord]" in run(["--json", "discord", tmp_path]).answer["error"]


def test_no_connection_gets_one_sentence(discord, background, tmp_path, monkeypatch):
    monkeypatch.setenv("ROLLKEEPER_DISCORD_TOKEN", TOKEN)
    background(discord.stop())
    assert "cannot be reached" in run(["--json", "discord", tmp_path]).answer["error"]


def test_a_server_is_named_by_its_id(tmp_path):
    assert "id" in run(["--json", "discord", tmp_path, "--server", "My club"]).answer["error"]


def test_a_file_is_no_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ROLLKEEPER_DISCORD_TOKEN", TOKEN)
    (file := tmp_path / "one.rollkeeper").touch()
    assert "folder" in run(["--json", "discord", file]).answer["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal to send.")
def test_it_says_how_to_invite_it_and_open_each_campaign_and_stops_cleanly(discord, tmp_path):
    run(["new", tmp_path / "dunes"])
    command = [sys.executable, "-c", AT_THE_STAND_IN, discord.api, discord.gateway]
    with subprocess.Popen(
        [*command, "--json", "discord", tmp_path],
        env=environment(ROLLKEEPER_DISCORD_TOKEN=f' "Bot {TOKEN}"\n'),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as bot:
        try:
            line = bot.stdout.readline()
        finally:
            bot.send_signal(signal.SIGTERM)
        assert (bot.communicate(timeout=20), bot.returncode) == (("", ""), 0)
    answer = json.loads(line)
    assert "client_id=900" in answer["invite_url"] and TOKEN not in line
    assert f"/campaign open campaign:{answer['campaigns'][0]['key']}" in answer["text"]


def test_a_bot_that_is_restarted_for_a_day_stays_under_a_thousand_logins(tmp_path):
    now, pauses = 0.0, []
    while now < 86_400:
        pauses.append(pause_before_login(tmp_path / "logins", now))
        now += pauses[-1] + 1
    assert len(pauses) < 800 and not any(pauses[:10])
    assert pause_before_login(tmp_path / "logins", now + 3600) == 0
