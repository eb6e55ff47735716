import io
import json

import pytest
from PIL import Image

from playing import CAST
from rollkeeper import Campaign, GivenDice, RollkeeperError, forecast
from rollkeeper.errors import ForbiddenError, UnknownError
from serving import Client
from terminal import run


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "desert.rollkeeper") as campaign:
        for line in CAST["solar"].strip().splitlines():
            campaign.play(line)
        yield campaign


def test_a_line_answers_as_the_terminal_does(campaign):
    path = campaign.store.path
    for line in ("show", "test Kaylia agility --odds", "log"):
        assert campaign.play(line) == json.loads(run(f"-c {path} --json {line}").out)


def test_it_is_opened_again_and_never_made_over(campaign):
    path = str(campaign.store.path)
    with pytest.raises(RollkeeperError):
        Campaign.create(path, game="hits")
    with Campaign.open(path, dice=GivenDice([8])) as again:
        assert again.play("test Kaylia agility")["outcome"] == "critical"
    for work in (lambda: again.play("show"), lambda: Campaign.open(path + "x")):
        with pytest.raises(RollkeeperError):
            work()


def test_one_that_is_closed_says_so(campaign):
    campaign.close()
    with pytest.raises(RollkeeperError, match="has been closed"):
        campaign.play("roll 1d6")


def test_a_seat_has_a_players_rights_and_sight(campaign):
    campaign.join("Ann", "Kaylia")
    campaign.play("note A spy --secret")
    assert campaign.play("notes", seat="ann")["notes"] == []
    assert campaign.do("say", {"text": "It's --fine"}, seat="Ann")["text"] == "Kaylia: It's --fine"
    with pytest.raises(ForbiddenError):
        campaign.play("test Fhet agility", seat="Ann")
    for stranger in ("An", "", None):
        with pytest.raises(UnknownError):
            campaign.play("show", seat=stranger)


def test_a_picture_comes_as_bytes_and_never_from_a_path(campaign, tmp_path):
    Image.new("RGB", (4, 3)).save(file := io.BytesIO(), "PNG")
    (path := tmp_path / "a.png").write_bytes(file.getvalue())
    with pytest.raises(UnknownError):
        campaign.play(f"portrait Kaylia --picture {path}")
    campaign.play("portrait Kaylia --picture hers", picture=file.getvalue())
    assert campaign.play("show Kaylia")["portrait"]


def test_it_plays_beside_a_running_server(served):
    table = served.create("Test", "solar")
    gm = Client.of(served.links(table))
    gm(CAST["solar"])
    gm.invite("Ann", "Kaylia")
    with Campaign.open(table.store.path) as campaign:
        for turn in range(3):
            entry = campaign.play("roll 1d6", seat="Ann")["entry"]
            assert gm.get("/log", limit=1)["entries"][0]["entry"] == entry
            gm("harm Kaylia 1")
            assert campaign.play("show Kaylia")["vitality"] == 12 - turn


def test_an_open_campaign_can_be_forecast(tmp_path):
    with Campaign.create(tmp_path / "pit.rollkeeper") as campaign:
        campaign.play("character Mira --physique 13 --agility 8 --intellect 14 --willpower 10")
        campaign.play("opponent Rat --hd 1")
        assert forecast(campaign, trials=10, seed=1)["trials"] == 10
