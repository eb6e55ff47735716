"""Two members spar where no campaign has been set up."""

from dataclasses import replace

import pytest

from bot.guild import CHANNEL, GUILD, THREAD
from rollkeeper import RandomDice
from rollkeeper.bot import folder, scratch


@pytest.fixture(autouse=True)
def allowed(host):
    host.restart([str(GUILD)])


def begin(one, other, **given):
    return other.presses(one("spar", member=other, **given).public, "Accept")


def files(host):
    return list(host.folder.glob("scratch-spars/*"))


def fight(host, said, people):
    """Press whatever waits for either, until there is a result."""
    for person in people * 5:
        options = person.presses(said.to(None)[-1], "My options").private
        labels = [label for label in options.buttons if "oncede" not in label]
        if "Spar again" in labels:
            return person, options
        if labels:
            key = options.buttons[labels[0]]
            person.send(person.payload(3, {"custom_id": key, "component_type": 2}, options))
    raise AssertionError("no result")


@pytest.mark.parametrize("place", [CHANNEL, THREAD])
def test_two_members_fight_to_a_result_and_again(host, ana, ben, place, monkeypatch):
    def plain_hit(self, count, sides, purpose):
        return [sides - 3, sides - 6] if count == 2 else [3] * count

    monkeypatch.setattr(RandomDice, "roll", plain_hit)
    ana, ben = ana.at(GUILD, place), ben.at(GUILD, place)
    said = begin(ana, ben, to=1)
    assert "Ana and Ben spar to 1" in said[-1].text
    host.restart([str(GUILD)])
    assert "someone else" in ben.presses(said[-1], "Ana: Strike").private.text
    person, options = fight(host, said, [ana, ben])
    other = ana if person is ben else ben
    again = other.presses(person.presses(options, "Spar again").public, "Accept")
    assert "spar to 1" in again[-1].text and len(files(host)) == 1
    assert host.campaigns.listing() == [] and not host.campaigns.servers


def test_a_critical_leaves_no_wound_to_stop_the_next_blow(ana, ben, monkeypatch):
    monkeypatch.setattr(
        RandomDice,
        "roll",
        lambda _, count, sides, purpose: (
            [sides] * count if count != 1 else [2 if sides == 20 else sides]
        ),
    )
    blow = ana.presses(begin(ana, ben)[-1], "Ana: Strike").public
    assert "critical hit" in blow.text
    assert "with 2d20" in ben.presses(blow, "Strike").public.text


def test_only_a_sound_challenge_is_posted_and_only_its_member_accepts_it_once(host, gm, ana, ben):
    assert "two people" in ana("spar", member=ana).private.text
    assert "member" in ana("spar").private.text
    assert ana("spar", member=ben, dice="lots").private
    challenge = ana("spar", member=ben).public
    assert "2d20" in challenge.text
    assert all("someone else" in p.presses(challenge, "Accept").private.text for p in (ana, gm))
    assert not files(host)
    second = ben.pressing(challenge, "Accept")
    ben.presses(challenge, "Accept")
    assert "since that challenge" in ben.send(second).private.text
    assert "under way" in gm("spar", member=ana).private.text
    assert gm("test", name="8").public
    assert "put away" in ana("campaign close").public.text and not files(host)


@pytest.mark.parametrize("name", ["Ana", "party", "12", "a, b: c", "🎲" * 32])
def test_any_member_can_be_a_fighter(ana, ben, name):
    assert "spar to 20" in begin(replace(ben, name=name), ana)[-1].text


def test_a_real_campaign_is_never_replaced(host, gm, ana, ben):
    begin(ana, ben)
    challenge = ana("spar", member=ben).public
    gm("campaign new", game="hits", title="The Ford")
    assert not files(host)
    assert "has a campaign" in ben.presses(challenge, "Accept").private.text
    assert "has a campaign" in ana("spar", member=ben).private.text
    assert host.campaigns.bound[CHANNEL].title == "The Ford"
    host.terminal("fighter Mira --dice 2d60\nfighter Oswin --dice 2d40")
    assert gm("spar", name="Mira").private
    assert "spar to 20" in gm("spar", name="Mira", partner="Oswin").public.text


def test_scratch_campaigns_do_not_pile_up(host, ana, ben, monkeypatch):
    monkeypatch.setattr(folder, "MOST_SPARS_IN_A_SERVER", 2)
    said = [begin(ana.at(GUILD, place), ben.at(GUILD, place)) for place in (601, 602, 603)]
    assert "2 spars are under way" in said[-1].private.text
    monkeypatch.setattr(scratch, "PATIENCE", -1)
    begin(ana, ben)
    assert set(host.campaigns.bound) == {602, CHANNEL} and len(files(host)) == 2
