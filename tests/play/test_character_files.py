"""Characters who leave play, or move to another campaign."""

import json

import pytest

from playing import durabilities
from rollkeeper import RollkeeperError
from rollkeeper.errors import ForbiddenError, IllegalError
from rollkeeper.play.roster.character_files import ImportCharacter
from rollkeeper.referee.offers import offers
from rollkeeper.seats.visibility import GAME_MASTER, ONLOOKER
from rollkeeper.story.journal import journal_chunks
from terminal import run


def names(game):
    return [who["name"] for who in game("show")["combatants"]]


def test_the_dead_stay_in_the_journal_and_out_of_play(solar):
    solar("use Kaylia pistol\ncall luck\nturn Kaylia\nretire Kaylia --dead")
    table = solar("show")
    assert (table["turn"], [call["name"] for call in table["calls"]]) == ("Fhet", ["Fhet"])
    assert table["departed"] == [{"name": "Kaylia", "departed": "dead"}]
    for line in ("call agility", "harm everyone 1", "rest", "turn", "turn", "encounter"):
        assert "Kaylia" not in solar(line)["text"]
    assert "dead" in solar.refuses("harm Kaylia 1", IllegalError)
    assert "already" in solar.refused("rename Fhet Kaylia")
    assert "Kaylia has died." in "".join(journal_chunks(solar.store, ONLOOKER, "markdown"))
    assert durabilities(solar("show Kaylia")) == {"heavy pistol": 3}
    solar("give Kaylia party pistol\nretire Kaylia --back")
    assert names(solar) == ["Kaylia", "Fhet", "Void Sentinel"]
    solar("retire Kaylia\nremove Kaylia")
    assert solar("show")["departed"] == []
    assert solar.store.verify(rebuild=False)


def test_a_retired_name_is_not_taken_for_a_longer_one(solar):
    solar("rename Kaylia Fhetta\nretire Fhet")
    assert "retired" in solar.refuses("harm Fhet 1", IllegalError)
    assert solar("harm Fh 1")["text"].startswith("Fhetta")


@pytest.mark.parametrize(
    "fixture, name, play",
    [
        ("solar", "Kaylia", "set Kaylia notes Née à Ys\ntest Kaylia agility --faces 15"),
        ("hits", "Brann", "weapon Brann axe --bonus 2\nspell Brann bolt --cost 3"),
    ],
)
def test_a_character_moves_to_another_campaign_with_their_gear(
    request, campaign, tmp_path, fixture, name, play
):
    home, away, file = request.getfixturevalue(fixture), campaign(fixture), tmp_path / "one.json"
    home(f"{play}\nharm {name} 3\nitem {name} torch --count 2 --description Smoky")
    assert run(["-c", home.store.path, "characters", "export", name, file]).status == 0
    bring = ["-c", away.store.path, "characters", "import", file, "--name", "Twin"]
    assert run(bring).status == 0
    assert away("show Twin") | {"id": 0, "name": "", "text": ""} == home(f"show {name}") | {
        "id": 0, "name": "", "text": ""
    }  # fmt: skip
    assert offers(away.store.state(), GAME_MASTER) == []
    assert run(bring).status == 2


@pytest.mark.parametrize(
    "spoil, why",
    [
        (lambda file: file.update(game="hits"), "another game"),
        (lambda file: file.update({"rollkeeper-character": 99}), "newer"),
        (lambda file: file.update(kind="item"), "not a character's file"),
        (lambda file: file.update(gear=[7]), "not a character's file"),
        (lambda file: file["sheet"].pop("agility"), "not a character's file"),
        (lambda file: file["sheet"].update(notes="\x1b[2J"), "not a character's file"),
        (lambda file: file["sheet"].update(max_luck=5000), "luck"),
        (lambda file: file["gear"][0].update(damage="1d"), "heavy pistol"),
        (lambda file: file["gear"][0].update(count=0), "count"),
    ],
)
def test_a_spoilt_file_is_refused_and_nothing_is_stored(solar, spoil, why):
    file, before = json.loads(solar("character-file Kaylia")["document"]), solar.records()
    spoil(file)
    with pytest.raises(RollkeeperError, match=why):
        solar.referee.perform(ImportCharacter({"text": json.dumps(file), "name": "Twin"}))
    assert solar.records() == before


def test_a_player_saves_only_their_own(solar):
    assert "Kaylia" in solar.refuses(
        "character-file Kaylia", ForbiddenError, seat=solar.seat("Fhet")
    )


def test_a_character_file_keeps_wounds_and_what_is_wrong_with_a_weapon(hits, campaign):
    hits("weapon Ogre pistol\nstrike Brann Ogre --type cutting --faces 60,2,5,55")
    hits("strike Ogre Brann --ranged --faces 1,2,3,75\neffect Ogre dazed --rounds 1")
    away = campaign("hits")
    away.referee.perform(ImportCharacter({"text": hits("character-file Ogre")["document"]}))
    kept = [each["name"] for each in away("show Ogre")["effects"]]
    assert kept == ["broken bone", "bleeding", "jammed pistol"]
    away.refuses("strike Ogre Ogre --with pistol", IllegalError, "with")
