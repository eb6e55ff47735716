"""Whatever tells friend from foe goes by a side's stance."""

import pytest

from playing import CAST
from rollkeeper.errors import IllegalError, UnknownError
from rollkeeper.model.condition import companions
from rollkeeper.model.records import Combatant
from rollkeeper.play.editing.verbs import Remove
from rollkeeper.play.roster.character_files import ImportCharacter
from rollkeeper.referee.controls import pick_holds, targets, usual_target
from rollkeeper.referee.offers import offers
from rollkeeper.seats.visibility import GAME_MASTER
from serving import Client

TOWN = """
    fighter Pal --dice 2d40 --side friends
    fighter Imp --dice 2d40 --side foes
    fighter Cook --dice 4d60 --side bystanders
"""


@pytest.fixture
def town(hits):
    hits(TOWN)
    return hits


def stances(play):
    return {who["name"]: who["stance"] for who in play("show")["combatants"]}


def record(play, name):
    return play.store.state().get(Combatant, play(f'show "{name}"')["id"])


def aims(play, name):
    return targets(play.store.state(), GAME_MASTER, record(play, name))


def test_a_sides_name_gives_its_stance_until_it_is_changed(town):
    assert list(stances(town).values()) == ["party", "foes", "party", "foes", "neutral"]
    town("side RAIDERS alone\nside bystanders party")
    assert (stances(town)["Ogre"], stances(town)["Cook"]) == ("alone", "party")
    town("undo")
    assert stances(town)["Cook"] == "neutral"
    town.refuses("side pirates foes", UnknownError, "side")


def test_with_no_party_each_side_is_alone(campaign):
    play = campaign("hits")
    play("fighter Red --dice 2d40 --side red\nfighter Blue --dice 2d40 --side blue")
    assert set(stances(play).values()) == {"alone"}
    assert play("forecast --trials 20")["wins"].keys() == {"red", "blue", "draw"}


def test_a_characters_side_is_the_partys_whatever_it_is_called(solar):
    solar("set Fhet side smugglers\nopponent Mate --hd 1 --side smugglers\nretire Fhet --dead")
    assert stances(solar)["Mate"] == "party"


def test_the_side_of_someone_taken_stays_the_partys_through_undo_and_a_backup(served):
    gm = Client.of(served.links(served.create("Taken", "hits")))
    gm("fighter Red --dice 2d40 --side red\nfighter Blue --dice 2d40 --side blue\nharm Blue 1")
    ann = gm.invite("Ann")
    assert not ann.ask("POST", "/claim", {"name": "Red"}).json()["granted"]
    gm.ask("PUT", f"/seats/{ann.id}", {"plays": ["Red"]}).raise_for_status()
    assert "Blue takes 1" in gm("undo")["text"]
    gm.ask("DELETE", f"/seats/{ann.id}").raise_for_status()
    assert stances(gm) == {"Red": "party", "Blue": "foes"}


def test_neutrals_change_no_forecast_and_all_foes_fight_together(town):
    def forecast():
        return town("forecast --trials 200 --seed 1")

    mixed = forecast()
    wins = mixed["wins"]
    assert wins.keys() == {"heroes", "friends", "raiders", "foes", "draw"}
    assert (wins["heroes"], wins["raiders"]) == (wins["friends"], wins["foes"])
    town("remove Cook\nset Imp side raiders\nset Pal side heroes")
    assert forecast()["falls"] == mixed["falls"]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("harm opponents 1", ["Ogre", "Imp"]),
        ("harm party 1", ["Brann", "Pal"]),
        ("rest", ["Brann", "Pal"]),
        ("order --roll 1d20", ["Brann", "Ogre", "Pal", "Imp"]),
    ],
)
def test_groups_go_by_stance(town, line, names):
    assert town(line)["names"] == names


def test_the_neutral_have_no_turn_and_are_no_companion_or_usual_target(town):
    assert [town("turn")["turn"] for _ in range(5)] == ["Brann", "Ogre", "Pal", "Imp", "Brann"]
    assert [who.name for who in companions(town.store.state(), record(town, "Ogre"))] == ["Imp"]
    marks = {aim.name: aim.mark for aim in aims(town, "Brann")}
    assert marks == {"Ogre": "", "Imp": "", "Cook": "neutral", "Pal": "ally"}
    town("remove opponents")
    assert not usual_target(aims(town, "Brann"), record(town, "Cook").id).name


def test_clearing_the_fallen_leaves_heroes_and_bystanders(town):
    town("harm everyone 99\nretire Imp --dead\nretire Pal --dead")
    town("encounter")
    (clear,) = offers(town.store.state(), GAME_MASTER)
    town.referee.perform(Remove(clear.arguments))
    assert list(stances(town)) == ["Brann", "Cook"]
    assert town("undo\nremove fallen")["names"] == ["Ogre", "Imp"]
    town.refuses("remove fallen", IllegalError)


def test_an_imported_hero_joins_the_party_and_a_foe_stays_a_foe(hits, campaign):
    away = campaign("hits")
    away("fighter Host --dice 2d40 --side wardens\nside wardens party")
    hits("set Brann side rangers\nside rangers party")
    for name in ("Brann", "Ogre"):
        away.referee.perform(ImportCharacter({"text": hits(f"character-file {name}")["document"]}))
    assert stances(away) == {"Host": "party", "Brann": "party", "Ogre": "foes"}


@pytest.mark.parametrize(
    ("since", "holds"),
    [
        ("note Still deciding", True),
        ("strike Brann Pal --sparring --faces 20,20,30", False),
        ("round", False),
        ("encounter", False),
        ("fighter Wolf --dice 1d20 --side foes", False),
    ],
)
def test_an_ally_is_picked_for_one_attack_and_not_for_the_next_fight(town, since, holds):
    picked, store = town.store.latest(), town.store
    town(since)
    recent = store.standings(list(store.entries(1, store.latest())))
    held = {
        aim.name: pick_holds(GAME_MASTER, record(town, "Brann"), aim, picked, recent)
        for aim in aims(town, "Brann")
    }
    assert (held["Pal"], held["Ogre"]) == (holds, True)


def test_an_enemy_ship_aims_at_a_ship_before_someone_on_foot(solar):
    ship = "--hull 20 --maneuverability 12 --targeting 12"
    solar(f"vehicle Kestrel {ship}\nvehicle Corsair {ship} --hd 2")
    assert usual_target(aims(solar, "Corsair"), None).name == "Kestrel"
    assert usual_target(aims(solar, "Void Sentinel"), None).name == "Kaylia"


@pytest.mark.parametrize(("side", "stance"), [("raiders", "foes"), ("cult", "party")])
def test_a_player_who_joins_the_foes_wins_none_of_them_over(served, side, stance):
    """A side that they cannot know of turns out for them as an unused name does."""
    gm = Client.of(served.links(served.create("Turncoat", "hits")))
    gm(CAST["hits"] + "fighter Monk --dice 1d20 --side cult --in Temple")
    gm.invite("Ann")(f"fighter Snik --dice 2d20 --side {side}")
    gm("start Temple")
    assert stances(gm) == {"Brann": "party", "Ogre": "foes", "Snik": stance, "Monk": "foes"}


def test_the_game_master_is_warned_and_told_of_a_side_that_a_player_would_turn(served):
    gm = Client.of(served.links(served.create("Guest", "hits")))
    gm(CAST["hits"] + "fighter Imp --dice 1d20 --side raiders")
    ann = gm.invite("Ann")
    ann.ask("POST", "/claim", {"name": "Imp"})
    with gm.stream("~/live?poll=now") as events:
        assert "raiders would then be with the party" in next(events)[1]["regions"]["prompts"]
    gm.ask("PUT", f"/seats/{ann.id}", {"plays": ["Imp"]}).raise_for_status()
    assert gm.get("/log")["entries"][-1]["text"] == "Now with the party: raiders."
    assert "Now with" not in str(ann.get("/log"))


def test_a_stance_that_changes_with_another_is_told(town):
    assert "Now alone: raiders and foes." in town("remove Pal\nside heroes foes")["text"]
    assert "without a turn: Cook" in town("order Cook Brann")["text"]


def test_a_player_cannot_claim_the_side_that_new_foes_are_given(served):
    gm = Client.of(served.links(served.create("Early", "hits")))
    gm.invite("Ann")("fighter Snik --dice 2d20 --side foes")
    assert "stays against the party" in gm.get("/log")["entries"][-1]["text"]
    gm("fighter Imp --dice 1d20 --side foes")
    assert stances(gm)["Imp"] == "foes"


def test_lending_a_player_one_of_the_foes_leaves_the_rest_foes_and_secret(served):
    gm = Client.of(served.links(served.create("Loan", "hits")))
    gm(
        CAST["hits"]
        + "fighter Imp --dice 1d20 --side foes\nfighter Drake --hp 333 --dice 4d90 --side foes"
    )
    ann, bob = gm.invite("Ann", "Brann"), gm.invite("Bob")
    gm.ask("PUT", f"/seats/{bob.id}", {"plays": ["Imp"]}).raise_for_status()
    assert stances(gm)["Drake"] == "foes"
    assert "333" not in str([ann("show Drake"), bob("show Drake")])
    assert bob("show Imp")["gear"] == []
