"""An evening of each game, by slash commands and buttons."""

import pytest

from bot.guild import GUILD, Person


def test_a_scene_of_solar_blades_from_an_empty_channel(host, gm, ana):
    gm("campaign new", game="solar", title="The Dunes")
    made = ana("character", name="Mira", physique=13, agility=8, intellect=14, willpower=10)
    assert "Mira joins" in made.public.text
    ana("item", owner="Mira", name="laser pistol", damage="1d6")
    gm("opponent", name="Rust Hound", hd=3)
    assert "cannot give faces" in ana("roll", expression="1d20", faces="20").private.text
    gm("rule", name="players-give-faces", value="on")

    failed = ana("test", name="mira", attribute="agility", vs="Rust Hound", faces="15").public
    assert failed.embed["title"] == "Failure"
    assert failed.embed["footer"]["text"] == "Entry 5 · Ana · by hand"
    mine = ana.presses(failed, "My options").private
    assert list(mine.buttons) == ["Push the roll (30%)", "Let it stand"]
    assert mine.text.startswith("Mira ") and "If a push fails: dire consequences" in mine.text
    assert "Mira pushes" in ana.presses(failed, "Push").public.text
    assert list(failed.buttons) == ["Undo", "My options"]

    critical = ana("attack", attacker="Mira", target="Rust", faces="8").public
    assert "The maximum is 6" in ana.presses(critical, "The most").public.text

    called = gm("call", roll="luck", stakes="the roof falls").public
    assert list(called.buttons)[:2] == ["Roll Luck", "Refuse"]
    assert ana.presses(called, "Refuse").public.embed["title"] == "Refused"

    ended = gm("encounter")
    (due,) = ended.to(gm)
    assert "laser pistol rolls Durability 3" in gm.presses(due, "Roll what is due").public.text
    assert "Luck 4/4" in ana("show", name="Mira").private.text


def test_one_durability_roll_leaves_a_player_the_buttons_for_the_others(dunes, gm, ana):
    for line in ("item Kaylia rope", "use Kaylia rope", "use Kaylia pistol"):
        gm("line", command=line)
    mine = ana.presses(gm("encounter").public, "My options").private
    first, second = mine.buttons
    ana.presses(mine, first)
    assert list(mine.buttons) == [second]


def test_a_scene_of_arc_with_a_question_for_the_game_master(ford, host, gm, ana):
    gm("fighter", name="Mira", dice="2d40", side="heroes")
    gm("rule", name="players-give-faces", value="on")
    hit = ana("strike", attacker="Brann", target="Ogre", type="cutting", faces="60,45,12,45").public
    assert (hit.embed["title"], "Ogre takes 34 damage" in hit.text) == ("Critical", True)
    assert "bleeding" in gm("round").public.text

    fumbled = ana("strike", attacker="Brann", target="Ogre", faces="1,2,92")
    assert list(fumbled.public.buttons) == ["Undo", "My options"]
    (question,) = fumbled.to(gm)
    assert not question.ephemeral
    answered = gm.presses(question, "Mira")
    assert "worst possible target for Brann? Mira" in answered.public.text
    assert "Mira" not in question.buttons

    glance = ana("show", share=True).public.text
    assert all(f"{name}**" in glance for name in ("Brann", "Ogre", "Mira"))


def test_only_the_right_person_can_press_a_button_and_it_applies_once(dunes, host, gm, ana, ben):
    failed = gm("test", name="Kaylia", attribute="agility", faces="15").public
    assert "someone else" in ben.presses(failed, "Push").private.text
    assert "cannot undo" in ana.presses(failed, "Undo").private.text
    first, second = ana.pressing(failed, "Push"), ana.pressing(failed, "Push")
    ana.send(first)
    assert "no longer on offer" in ana.send(second).private.text
    assert "not the latest" in gm.presses(failed, "Undo").private.text
    assert host.log()[-2:] == ["test", "push"]


def test_two_presses_at_the_same_moment_apply_once(dunes, host, discord, gm, ana):
    called = gm("call", roll="luck", names="Kaylia").public
    hers, theirs = ana.pressing(called, "Roll Luck"), gm.pressing(called, "Refuse")

    async def both(kind, payload):
        await discord.dispatch(kind, hers)
        await discord.dispatch(kind, payload)

    gm.send(theirs, both)
    host.await_answer(hers)
    assert host.log().count("luck") == 1


def test_an_old_push_button_does_not_push_a_newer_roll(dunes, host, gm, ana):
    old = gm("test", name="Kaylia", attribute="agility", faces="15").public
    gm("test", name="Kaylia", attribute="physique", faces="19")
    assert "no longer on offer" in ana.presses(old, "Push").private.text
    assert "Push the roll" not in old.buttons
    assert "push" not in host.log()


def test_a_roll_is_let_stand_by_its_player_and_then_by_the_game_master(dunes, gm, ana, ben):
    rolled = gm("test", name="Kaylia", attribute="agility", difficulty=4, faces="3")
    (theirs,) = rolled.to(gm)
    assert list(theirs.buttons) == ["Push the roll (20%)", "Yes, but", "Let it stand"]
    assert "someone else" in ben.presses(rolled.public, "Let it stand").private.text
    assert ana.presses(rolled.public, "Let it stand").public.text == "Kaylia's roll stands."
    assert list(rolled.public.buttons) == ["Undo", "My options"]
    assert gm.presses(theirs, "Let it stand").public and not theirs.buttons


def test_undo_takes_back_its_own_entry(dunes, gm, ana):
    hurt = gm("harm", name="Kaylia", amount="5").public
    assert gm.presses(hurt, "Undo").public.text.startswith("Undone:")
    assert "Undo" not in hurt.buttons
    assert "Vitality 13/13" in ana("show", name="Kaylia").private.text


@pytest.mark.parametrize(("cost", "told"), [("an alarm sounds", "an alarm sounds"), ("", "a cost")])
def test_yes_but_asks_for_its_cost(dunes, gm, cost, told):
    (mine,) = gm("test", name="Kaylia", attribute="agility", difficulty=4, faces="3").to(gm)
    assert told in gm.submits(gm.presses(mine, "Yes, but"), cost).public.text
    assert not mine.buttons


def test_real_dice_are_asked_for_a_hand_at_a_time(ford, host, gm):
    first = gm("strike", attacker="Brann", target="Ogre", faces="ask").private
    assert first.text.startswith("Roll 2d60")
    assert "61" in gm.submits(gm.presses(first, "Type"), "61 2").private.text
    second = gm.submits(gm.presses(first, "Type"), "40 20").private
    assert second.text.startswith("Roll 1d30") and not first.buttons
    again = gm.pressing(second, "Roll the rest")
    struck = gm.presses(second, "Roll the rest").public
    assert "40 and 20" in struck.text and "by hand" in struck.embed["footer"]["text"]
    assert "no longer waiting" in gm.send(again).private.text
    assert host.log().count("strike") == 1


def test_real_dice_are_refused_if_the_dice_have_changed_since_they_were_asked_for(ford, host, gm):
    asking = gm("strike", attacker="Brann", target="Ogre", faces="ask").private
    host.terminal("effect Brann strong --add-sides 5")
    assert "Play has moved on" in gm.submits(gm.presses(asking, "Type"), "60 20").private.text
    assert "strike" not in host.log()


def test_roll_and_odds_need_no_set_up(host, ana):
    host.restart(servers=[str(GUILD)])
    rolled = ana("roll", expression="2d6+1", faces="3,4").public
    assert (rolled.embed["title"], rolled.embed["footer"]["text"]) == ("8", "by hand")
    assert "mean 7" in ana("odds", expression="2d6", share=True).public.text
    assert ana("roll", expression="1d20", secret=True).private
    assert ana("roll", expression="1d20", seed=1).private
    assert ana("test", name="8", difficulty=2, faces="2").public.embed["title"] == "Hindered"
    assert ana.at(None, ana.id)("roll", expression="1d1").private.embed["title"] == "1"
    asking = ana("roll", expression="1d20", faces="ask").private
    assert ana.submits(ana.presses(asking, "Type"), "17").public.embed["title"] == "17"
    for refused in (ana("show"), ana("roll", expression="d6", blind=True), ana("claim", name="x")):
        assert "/campaign new" in refused.private.text
    assert not list(host.folder.glob("*.rollkeeper"))


def test_a_claim_is_granted_or_goes_to_the_game_master(dunes, host, gm, ana, ben):
    assert "do not play Kaylia" in ben("luck", name="Kaylia").private.text
    asked = ben("claim", name="kay").public
    assert "not for players" in ben.presses(asked, "Hand over").private.text
    assert "Ben: Hand over" in gm("seats list").private.buttons
    twice = gm.pressing(asked, "Decline")
    sure = gm.presses(asked, "Hand over").private
    assert "from Ana" in sure.text and "Ana plays Kaylia" in ana("seats list").private.text
    assert gm.presses(sure, "Yes").public.text == "Ben plays Kaylia."
    assert "no longer" in gm.send(twice).private.text
    assert ben("luck", name="Kaylia").public
    assert ana("seats list").private.text == "Ana plays nobody.\nBen plays Fhet and Kaylia."

    assert gm.presses(ana("claim", name="Fhet").public, "Decline").public
    assert "Ana was not given Fhet." in ana("seats list").private.text
    assert "not for players" in ana("seats give", player=ana, name="Fhet").private.text
    sure = gm("seats give", player=ana, name="Fhet").private
    assert "Ben plays Fhet" in ana("seats list").private.text
    gm.presses(sure, "Yes")
    gm("seats remove", player=ben)
    assert ana("seats list").private.text == "Ana plays Fhet."
    asked = Person(host, 4, "GM")("claim", name="Kaylia").public
    assert asked.text == "GM (player) asks to play Kaylia, who may have had a player before."
    gm.presses(asked, "Hand over")
    sure = gm.presses(ana("claim", name="Kaylia", instead="Fhet").public, "Swap").private
    assert gm.presses(sure, "Yes").public
    assert ana("seats list").private.text == "Ana plays Kaylia.\nGM (player) plays Fhet."
    gm.presses(gm("seats give", player=ben, name="Kaylia").private, "Yes")
    assert "Ben plays Kaylia." in ana("seats list").private.text


def test_names_are_suggested_as_far_as_the_seat_may_know_them(dunes, host, gm, ana):
    host.terminal("opponent Vole --hd 1 --hidden\nopponent Rat --hd 1 --count 40")
    assert ana.suggested("test", name="") == ["Kaylia"]
    assert ana.suggested("attack", attacker="Kaylia", target="vo") == ["Void Sentinel"]
    assert gm.suggested("attack", attacker="Kaylia", target="vo") == ["Void Sentinel", "Vole"]
    assert ana.suggested("attack", attacker="Kaylia", with_="") == ["heavy pistol", "unarmed"]
    assert gm.suggested("call", names="Kaylia, ") == ["Kaylia, Fhet"]
    assert gm.suggested("rule", name="criticals", value="s") == ["simple"]
    assert len(gm.suggested("show", name="")) == 25
    assert ana.suggested("claim", name="f") == ["Fhet"]
    assert ana.suggested("line", command="luck K") == ["luck Kaylia"]
    assert ana.at(500, 777).suggested("test", name="") == []


def test_several_names_go_in_one_option(dunes, gm):
    for names in ("Fhet, Void Sentinel", 'fhet "void sentinel"', "Fhet,void,"):
        assert "Fhet, Void Sentinel" in gm("order", names=names).public.text
    assert "Void Sentinel, Kaylia" in gm("order", names="Void Sentinel").public.text
    assert 'called "Nobody"' in gm("order", names="Fhet, Nobody").private.text


def test_a_table_is_pasted_into_a_form_and_drawn_from(dunes, gm, ana):
    form = gm("table-add", name="Storms")
    added = gm.submits(form, "1-3\tFog\n4-5\tRain\n6\tHail {damage 2}").private
    assert "Storms (1d6, 3 rows)" in added.text
    assert (gm.suggested("draw", table="s"), ana.suggested("draw", table="s")) == (["Storms"], [])
    drawn = gm("draw", table="Storms", faces="4")
    assert drawn.public.text == "A draw: Rain." and "Storms" not in drawn.public.everything
    assert "Storms, 4 on 1d6" in drawn.to(gm)[0].text

    gm("table-set", table="Storms", shared="on")
    assert ana("draw", table="sto").public.text.startswith("Storms, ")
    assert "Kaylia takes 2" in gm("draw", table="Storms", roller="Kaylia", faces="6").public.text
    assert "50%" in ana("draw", table="Storms", odds=True).private.text


def test_a_spar_is_agreed_and_fought_with_buttons(ford, host, gm, ana):
    challenge = ana("spar", name="Brann", partner="Ogre", to=9).public
    assert "someone else" in ana.presses(challenge, "Yes, spar").private.text
    assert "spar to 9" in gm.presses(challenge, "Yes, spar").public.text
    struck = gm("strike", attacker="Ogre", target="Brann", faces="29,29,29,9").public
    assert "The score is Brann 0, Ogre 9." in struck.text
    assert " spar " in ana.presses(struck, "Strike Ogre").public.text


def test_a_crew_boards_reads_its_sheet_and_fires(dunes, host, ana, ben):
    ship = "--maneuverability 15 --targeting 12 --scale starship"
    host.terminal(f"vehicle Kestrel --hull 30 --armor medium {ship}")
    host.terminal(f"item Kestrel cannon --damage 2d6\nvehicle Corsair --hull 20 --hd 3 {ship}")
    assert (
        "takes the controls"
        in ana("board", name="Kaylia", vehicle="Kestrel", pilot=True).public.text
    )
    sheet = ana("show", name="Kestrel").private.text
    for words in ("Maneuverability 13/15", "Hull 30/30", "Kaylia (pilot)", "cannon"):
        assert words in sheet
    assert "Maneuverability" not in ben("show", name="Kestrel").private.text
    assert "capped by Targeting" in ana("attack", attacker="Kaylia", target="Corsair").public.text


def test_a_strangers_verbs_go_under_one_command(tinderbox, host, gm, ana):
    gm("campaign new", game="tinderbox", title="The Cave")
    assert "Wren steps out" in ana("tinderbox delver", name="Wren", might=3).public.text
    dared = gm("tinderbox dare", name="Wren", faces="6,2,2").public
    assert dared.embed["title"] == "Triumph"
    assert "Light 3/3" in ana("show", name="Wren").private.text
