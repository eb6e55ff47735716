"""Who is alerted when the turn passes."""

import pytest


def alerted(said):
    found = [(m, user) for m in said for user in m.body["allowed_mentions"].get("users", [])]
    assert all(m.only_for is None and f"<@{user}>" in m.body["content"] for m, user in found)
    return [int(user) for _, user in found]


@pytest.fixture
def fight(ford, host):
    host.terminal("order Ogre Brann")
    host.terminal("turn Ogre")


def test_the_player_is_mentioned_once_wherever_the_turn_is_passed(fight, host, gm, ana):
    assert alerted(gm("turn")) == [ana.id]
    assert alerted(ana("roll", expression="1d6")) == []
    assert alerted(host.restart()) == []
    assert alerted(gm("turn", name="Ogre")) == []
    assert alerted(gm("undo")) == []
    assert alerted(host.terminal("turn Ogre\nturn Brann\nturn Ogre\nturn Brann")) == [ana.id]


def test_a_hidden_turn_mentions_nobody(fight, host, gm):
    host.terminal("set Brann hidden on")
    assert alerted(gm("turn", name="Brann")) == []


def test_turning_mentions_off_outlasts_a_restart(fight, host, gm, ana):
    assert "not be mentioned" in ana("mentions", turns="off").private.text
    host.restart()
    assert alerted(gm("turn", name="Brann")) == []
    ana("mentions", turns="on")
    gm("turn", name="Ogre")
    assert alerted(gm("turn", name="Brann")) == [ana.id]
