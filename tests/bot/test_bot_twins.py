"""Two campaigns that differ only in secrets give the channel and a player the same messages."""

import re

import pytest

import twins


def messages(host, discord, gm, ana, game, twin):
    gm("campaign new", game=game, title="Twin")
    first, *rest = filter(str.strip, twins.script(game, twin).splitlines())
    host.terminal(first)
    ana("claim", name="Hero")
    start = len(discord.messages)
    for line in rest:
        gm.types(line.strip())
    for line in twins.questions(game):
        ana.types(line)
    for name in ("Brute", "Deacon"):
        gm("show", name=name, share=True)
    ana.presses(gm("roll", expression="1d1").public, "My options")
    (campaign,) = host.campaigns.bound.values()
    assert campaign.store.latest() >= len(rest) - 2
    theirs = (m for m in discord.messages[start:] if m.only_for in (None, ana.id))
    found = [twins.timeless(m.everything).replace(campaign.binding.id, "") for m in theirs]
    gm("campaign close")
    host.file.unlink()
    return [re.sub(r"['\"]nonce['\"]: ['\"]\w+", "", each) for each in found]


@pytest.mark.parametrize("game", twins.SCRIPTS)
def test_a_player_reads_the_same_messages(host, discord, gm, ana, game):
    one, other = (messages(host, discord, gm, ana, game, twin) for twin in (0, 1))
    for mine, theirs in zip(one, other, strict=True):
        assert mine == theirs
    assert any("is hurt" in each for each in one)
