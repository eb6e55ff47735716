"""A secret reaches those whom it is for, and neither the channel nor anyone else."""

import re
from itertools import product

import pytest

from bot.guild import PHOTO, until
from rollkeeper.bot import shapes
from rollkeeper.engine.actions.catalog import actions
from rollkeeper.model.installed_games import find_game
from rollkeeper.referee.command_line import read_line

SECRETS = ("Lurker", "garrotte", "traitor", "Difficulty 17", '"value": 17')
HIDDEN = {
    "solar": """
        opponent Lurker --hd 9 --vitality 900 --hidden --notes traitor
        character Pip --physique 9 --agility 9 --intellect 9 --willpower 9
        set Pip hidden on
        rename Pip Lurkerling
        item Lurker garrotte --damage 1d4
        item Lurkerling garrotte --damage 1d4
        note The mayor is a traitor --secret
        set Fhet notes traitor
        call agility Kaylia --difficulty 17 --hide-difficulty
        set Kaylia max-vitality 900
        set Kaylia vitality 900
    """,
    "hits": """
        fighter Lurker --dice 2d77 --hp 900 --side heroes --hidden --notes traitor
        weapon Lurker garrotte
        spell Lurker garrotte-charm --kind fun
        note The mayor is a traitor --secret
        strike Lurker Ogre --faces 1,2,92
    """,
}
FOLLOWING = {
    "solar": """
        test Lurkerling agility --faces 15
        warn Lurkerling the traitor sees it
        push Lurkerling --faces 15
        test Kaylia physique --vs Lurker --faces 2
        allow Kaylia
        attack Lurkerling Kaylia --faces 9
        answer
        ability Lurkerling traitor-sense --uses 9
        invoke Lurkerling traitor-sense
        learn Lurkerling traitor-flare
        power Lurkerling traitor-flare --level 1 --faces 3
        vehicle Skiff --hull 900 --maneuverability 14 --targeting 12
        vehicle Lurkerbarge --hull 900 --maneuverability 9 --targeting 9 --hd 1 --hidden
        board Fhet Skiff --pilot
        evade Lurkerbarge 2 --faces 5
        ram Lurkerbarge Skiff --faces 19
        effect Lurkerbarge fire --kind fire
        mend Lurkerbarge --faces 5
        item Lurkerling traitor-coin --count 3
        consume Lurkerling traitor-coin
        give Lurkerling Lurker traitor-coin
        buy Lurkerling traitor-knife --size small --faces 1
        prepared-add "name,like; Lurkertwin,Lurker" --name "The traitor's den"
        set Lurker durability 1 --item garrotte
        repair Lurker garrotte
    """,
    "hits": """
        answer --skip
        set Lurker hp 800
    """,
    None: """
        effect Lurker gash --bleed 1d6
        bandage Lurker 9
        table-add "1-2 Fog; 3-5 Rain; 6 Hail" --name "The traitor's weather"
        roll 1d6 # traitor --secret
        overrule --total 3
        undo
        redo
    """,
}
"""Commands that need an earlier one, and so are refused when tried from their examples."""


def readable(discord, person):
    return [m.everything for m in discord.messages if m.only_for in (None, person.id)]


def assert_kept(discord, person, secrets):
    assert [text for text in readable(discord, person) if any(s in text for s in secrets)] == []


def options_for(kind, hidden, shown):
    """Each of an action's examples, with a hidden combatant in each place in turn."""
    places = [key for key, field in kind.fields.items() if field.names == "combatant"]
    things = {"item": "garrotte", "spell": "charm", "new": "Lurker the Second", "trials": 5}
    things |= {"effect": "traitor's mark", "weapon": "garrotte", "with": "garrotte"}
    found = []
    for example, place in product(kind.examples, places or [None]):
        given = {k: v for k, v in read_line(example).given.items() if k not in ("faces", "odds")}
        given |= {key: shown for key in places if key in given}
        if place:
            given[place] = hidden + "ling" * (kind.fields[place].names == "character")
        if place == next(iter(kind.fields), None):
            given |= {key: value for key, value in things.items() if key in given}
        given |= {"table": "The traitor's weather"} if "table" in given else {}
        given.pop("shared", None)
        given |= {"picture": PHOTO} if "picture" in kind.fields else {}
        given |= {"trials": 5} if "trials" in kind.fields else {}
        given = {k: ", ".join(v) if isinstance(v, tuple) else v for k, v in given.items()}
        found += [given] if given not in found else []
    return found


@pytest.mark.parametrize(
    ("game", "scene", "shown"), [("solar", "dunes", "Kaylia"), ("hits", "ford", "Brann")]
)
def test_no_command_of_the_game_masters_gives_a_secret_away(
    request, host, discord, gm, ana, game, scene, shown
):
    request.getfixturevalue(scene)
    host.terminal(HIDDEN[game])
    for line in filter(None, map(str.strip, (FOLLOWING[game] + FOLLOWING[None]).splitlines())):
        had = host.latest()
        gm.types(line)
        assert host.latest() > had, line
    kinds = list(actions(find_game(game)).values())
    for kind in sorted(kinds, key=lambda kind: ("remove" in kind.verb, kind.verb == "rename")):
        for given in options_for(kind, "Lurker", shown):
            gm(shapes.slash_name(kind.verb), **given)
            if shapes.can_share(kind):
                gm(shapes.slash_name(kind.verb), **given, share=True)
            if "odds" in kind.fields:
                gm(shapes.slash_name(kind.verb), **given, odds=True)
    latest = gm("roll", expression="1d6").public
    for asked in (ana("show"), ana("log", limit=500), ana("notes"), ana.presses(latest, "My")):
        assert asked.private
    assert_kept(discord, ana, SECRETS)
    # The search can find them, and most commands were carried out and not refused.
    assert all(any(secret in text for text in readable(discord, gm)) for secret in SECRETS[:3])
    assert len(set(host.log())) > 0.8 * sum(kind.writes for kind in kinds)


def test_no_secret_or_blind_roll_of_any_kind_reaches_the_channel(dunes, host, gm, ana, ben):
    tried = 0
    host.terminal('table-add "1 Fog; 2 Rain" --name Weather --shared')
    for kind in actions(find_game("solar")).values():
        for way in {"secret", "blind"} & kind.fields.keys():
            given = read_line(kind.examples[0]).given | {way: True}
            given |= {"names": "Kaylia"} if kind.verb == "call" else {}
            given |= {"roll": "agility"} if kind.verb == "call" else {}
            given |= {"second": "Void Sentinel"} if kind.verb in ("resist", "contest") else {}
            had = host.latest()
            said = (gm if kind.who == "gm" or kind.verb == "note" else ana)(kind.verb, **given)
            if host.latest() > had:
                tried += 1
                assert (said.to(None), said.to(ben), len(said.to(gm))) == ([], [], 1), kind.verb
    assert tried >= 15


def test_a_blind_roll_reaches_the_game_master_alone(dunes, gm, ana):
    said = ana("roll", expression="1d20 # listening", blind=True)
    (told,), (hers,) = said.to(gm), said.to(ana)
    assert "listening" in told.text and not told.ephemeral
    assert hers.text == "Done. Only the game master sees the result."


def test_a_secret_call_goes_to_its_player_and_is_rolled_from_there(dunes, host, gm, ana):
    called = host.terminal("call agility Kaylia --secret").private
    assert (called.only_for, next(iter(called.buttons))) == (ana.id, "Test Agility (40%)")
    rolled = ana.presses(called, "Test Agility")
    assert sorted(message.only_for for message in rolled) == [gm.id, ana.id]


def test_a_public_roll_at_a_hidden_difficulty_hides_it_and_its_odds(dunes, discord, gm, ana):
    called = gm("call", roll="agility", names="Kaylia", difficulty=17, hide_difficulty=True).public
    assert list(ana.presses(called, "My options").private.buttons) == ["Test Agility"]
    rolled = ana.presses(called, "Test Agility")
    assert "hidden Difficulty" in rolled.public.text
    assert "Difficulty 17" in rolled.to(gm)[0].text
    gm("test", name="Fhet", attribute="agility", difficulty=17, hide_difficulty=True)
    assert_kept(discord, ana, SECRETS)


def test_the_options_of_a_public_command_show_nothing_that_its_entry_does_not(
    dunes, discord, gm, ana
):
    assert "Rat enters" in gm("opponent", name="Rat", hd=1, notes="traitor").public.text
    assert gm.types("opponent Bat --hd 1 --notes traitor").public
    assert_kept(discord, ana, SECRETS)


def test_a_new_characters_scores_reach_their_player_and_not_the_channel(dunes, ana):
    made = ana("character", name="Mira", physique=13, agility=8, intellect=14, willpower=10)
    assert "physique" not in made.public.everything.casefold()
    assert "Physique 13" in made.to(ana)[0].text


def test_an_undo_does_not_bring_a_secret_failure_into_the_channel(dunes, gm, ana):
    gm("test", name="Kaylia", attribute="agility", faces="15", secret=True)
    gm("test", name="Kaylia", attribute="physique", faces="2")
    assert list(gm("undo").public.buttons) == ["My options"]


def test_a_message_of_many_entries_loses_only_its_withdrawn_notes(dunes, host, discord, ben):
    rolls = "roll 1d6 # a long script with a long story to tell\n" * 40
    burst = host.terminal(f"note a traitor\n{rolls}note a Lurker\n{rolls}note a garrotte").public
    assert "traitor" in burst.everything
    for number in (6, 7, 5):
        host.terminal(f"remove --note {number}")
    host.terminal("note a slip")
    host.terminal("remove --note 8")
    assert [text.count("1d6") > 80 for text in readable(discord, ben) if "1d6" in text] == [True]
    assert_kept(discord, ben, (*SECRETS, "slip"))


def test_a_sheet_stays_off_the_channel_and_a_withdrawn_note_is_taken_down(
    dunes, host, discord, gm, ana, ben
):
    ana("item", owner="Kaylia", name="garrotte", count=2)
    ana("consume", owner="Kaylia", item="garrotte")
    assert any("garrotte" in text for text in readable(discord, ana))
    noted = ana("note", text="The mayor is a traitor").public
    assert any("traitor" in text for text in readable(discord, ben))
    gm("remove", note=int(re.search(r"Note (\d+)", noted.everything)[1]))
    until(lambda: not any("traitor" in text for text in readable(discord, ben)))
    assert "garrotte" in ana("character-file", name="Kaylia").private.everything
    ana("roll", expression="1d6")
    assert "nothing stands out" in ben("recap").private.everything
    assert_kept(discord, ben, ("garrotte", "traitor", "Physique 13"))
