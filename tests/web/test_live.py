"""The event stream, and what each seat's page shows as play goes on."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from rollkeeper import RollkeeperError
from rollkeeper.model.records import Combatant
from rollkeeper.referee.button_odds import ButtonOdds
from rollkeeper.seats.seating import Seating
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.web.table.board import Board
from rollkeeper.web.table.cards import Cards
from rollkeeper.web.table.live_table import Moment
from serving import Client, entries_until_state


def test_a_stream_catches_up_in_order_and_then_follows(gm, unhurried):
    gm("roll 1d6\n" * 260)
    with gm.stream(after=3) as events:
        missed, state = entries_until_state(events)
        assert [entry["entry"] for entry in missed] == list(range(4, 265))
        assert state["combatants"][0]["luck"] == 4
        gm("set Kaylia luck 2")
        live, state = entries_until_state(events)
        assert ([entry["verb"] for entry in live], state["combatants"][0]["luck"]) == (["set"], 2)


def test_a_secret_roll_sends_a_player_nothing_at_all(gm):
    with gm.invite("Ann", "Kaylia").stream("~/live") as events:
        next(events)
        gm("roll 1d20 --secret\nopponent Lurker --hd 2 --hidden\nroll 1d4")
        _, update = next(events)
        assert (list(update), [each["entry"] for each in update["entries"]]) == (["entries"], [7])


def test_a_page_that_slept_is_told_what_was_struck_out(gm):
    gm("test Kaylia agility --faces 3\noverrule failure")
    with gm.stream("~/live?after=5") as events:
        assert ">overruled<" in next(events)[1]["revised"][0]["html"]
        gm("undo")
        revised = {each["entry"]: "struck" in each["html"] for each in next(events)[1]["revised"]}
        assert revised == {6: True, 5: False}


def test_the_game_master_sees_a_call_fill_in(gm):
    gm("call luck\nluck Kaylia --faces 6")
    with gm.stream("~/live") as events:
        prompts = next(events)[1]["regions"]["prompts"]
        assert "unlucky" in prompts
        assert "Waiting for rolls" in prompts
        gm("undo")
        assert "unlucky" not in next(events)[1]["regions"]["prompts"]


LINES = {
    "solar": [
        "attack Kaylia Void", "attack Void Kaylia", "attack Fhet Void", "answer", "push Kaylia",
        "luck Kaylia", "curse Kaylia", "durability Kaylia heavy", "call agility --difficulty 3",
        "test Kaylia agility", "effect Void dazed --kind exposed", "turn", "rest", "undo",
        "harm Kaylia 2 --from agility", "set Void hd 5", "rule stack-dice on", "encounter",
    ],
    "hits": [
        "strike Brann Ogre", "strike Ogre Brann", "answer", "turn", "undo", "heal Brann full",
        "weapon Brann bow --bow", "effect Brann sprain --kind penalty --sides 10", "rest",
        "effect Ogre open --kind wide-open", "rule dodge-ties defender", "set Ogre dice 2d80",
    ],
}  # fmt: skip


@pytest.mark.parametrize("game", LINES)
def test_a_remembered_chance_is_never_stale(request, game):
    play, picker = request.getfixturevalue(game), random.Random(5)
    remembered, seen = ButtonOdds(play.referee), set()
    for _ in range(80):
        with suppress(RollkeeperError):
            play(picker.choice(LINES[game]))
        moment = Moment(play.store.state(), Seating(), (), Cards(()))
        fresh = Board(moment, GAME_MASTER, ButtonOdds(play.referee), focus=1).regions()
        assert Board(moment, GAME_MASTER, remembered, focus=1).regions() == fresh
        seen.update(tile.chance for tile in fresh["sheet"].get("attacks", [])[:1])
    assert len(seen) > 3


def test_a_player_whose_character_is_down_is_not_told_to_act(gm):
    player = gm.invite("Ann", "Kaylia")
    gm("turn Kaylia")
    with player.stream("~/live") as events:
        assert "Your turn" in next(events)[1]["regions"]["heading"]
        gm("set Kaylia vitality 0")
        assert "Your turn" not in next(events)[1]["regions"]["heading"]


def test_a_character_who_comes_back_does_not_take_over_their_players_phone(gm):
    player = gm.invite("Ann", "Kaylia")
    gm("retire Kaylia --dead")
    pip = player("character Pip --roll")["entry"]
    with player.stream("~/live", after=pip) as events:
        assert "<h2>Pip" in next(events)[1]["regions"]["sheet"]
        gm("retire Kaylia --back")
        sheet = next(events)[1]["regions"]["sheet"]
    assert "Kaylia</button>" in sheet
    assert "<h2>Pip" in sheet


def test_a_long_entrys_closing_warning_is_not_folded_away(gm):
    gm("opponent Rat --hd 1 --count 6\nturn\nturn\norder --roll 1d20 --faces 1,2,3,4,5,6,7,8,9")
    *_, newest = gm.get("~/earlier", before=999)["entries"]
    folded, _, after = newest["html"].partition("</details>")
    assert "Rat 6 rolls" in folded.partition("<details>")[2]
    assert "passed over" in after


def test_the_partys_gear_is_on_no_opponents_sheet(solar):
    solar("item party rope")
    state = solar.store.state()
    board = Board(Moment(state, Seating(), (), Cards(())), GAME_MASTER, ButtonOdds(solar.referee))
    sheets = [replace(board, focus=who.id).regions()["sheet"] for who in state.all(Combatant)]
    assert [len(sheet["party_gear"]) for sheet in sheets] == [1, 1, 0]


def test_a_foe_who_gets_up_does_not_draw_a_players_aim(gm):
    gm("opponent Rat --hd 1\nharm Void 99")
    with gm.invite("Ann", "Kaylia").stream("~/live") as events:
        assert 'aria-pressed="true">Rat' in next(events)[1]["regions"]["sheet"]
        gm("set Void vitality 5")
        assert 'aria-pressed="true">Rat' in next(events)[1]["regions"]["sheet"]


def test_the_dead_are_called_dead_and_offered_no_bandage(gm):
    gm("effect Kaylia cut --kind bleeding --bleed 1d4")
    with gm.invite("Ann", "Kaylia").stream("~/live") as events:
        assert "Bandage" in next(events)[1]["regions"]["sheet"]
        gm("effect Kaylia slain --kind dead")
        regions = next(events)[1]["regions"]
    assert "Bandage" not in regions["sheet"] and "Kaylia has died" in regions["sheet"]
    assert '<b>Kaylia</b> <span class="tag">dead' in regions["roster"]


def test_a_card_says_how_much_of_a_loss_is_temporary(served):
    gm = Client.of(served.links(served.create("Yard", "hits")))
    gm("fighter Mira --dice 2d60 --hp 40\nharm Mira 19 --temporary")
    with gm.stream("~/live") as events:
        roster = next(events)[1]["regions"]["roster"]
    assert "40−19 <small>temporary</small></span><span><b>21</b> / 40" in roster


@pytest.mark.parametrize(("plays", "warned"), [("Mira", True), ("Oru", False)])
def test_hiding_someone_who_is_played_is_asked_about_first(served, plays, warned):
    gm = Client.of(served.links(served.create("Yard", "hits")))
    gm("fighter Mira --dice 2d60 --side heroes\nfighter Oru --dice 2d60 --side heroes")
    gm.invite("Ann", plays)
    with gm.stream("~/live") as events:
        sheet = next(events)[1]["regions"]["sheet"]
    assert ('data-confirm="Hide Mira?' in sheet) == warned
