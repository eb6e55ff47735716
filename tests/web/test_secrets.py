"""Every action of the catalog is played on secrets, while a player watches by every path."""

import itertools
import json
import os
import random
import re

import pytest

from rollkeeper.engine.actions.catalog import actions
from rollkeeper.model.entry import NO_MOVES
from rollkeeper.model.installed_games import find_game
from rollkeeper.referee.command_line import read_line
from serving import entries_until_state

TRIES = 2 * int(os.environ.get("ROLLKEEPER_WALKS", "1"))
"""Of each verb, and more until one is carried out."""
# Each secret is spelt with "xyzzy" or with 7717.
SECRET = re.compile(r"xyzzy|7,?717|difficulty 17|\"difficulty\": ?17", re.IGNORECASE)
FIRST = {"redo": "undo", "auto": "answer --all --skip"}
"""What has to come before a verb can be carried out."""
COMMON = """
    note The xyzzy door is a lie --secret
    roll "1d6+7717 # xyzzy" --blind
    effect Shade xyzzy-mark
    table-add "1-5 Calm; 6 Storm" --name Weather --shared
    table-add "1-100 [[1d4]] crows {damage 1}; 101+ A xyzzy sign" --name "Omens xyzzy"
    table-set Omens --die 1d100
    table-add "1-3 A xyzzy plot; 4-7717 More xyzzy" --name "Plots xyzzy"
    table-set Omens --use ranged-fumble
    prepared-add "name,like,hidden; Lurkerxyzzy,Shade,yes" --name "Ambush xyzzy"
    prepare "Ambush xyzzy" --notes xyzzy
    draw Omens
    draw Plots --secret
    item Shade coin --count 3
    clock Alarm --of 4
    clock "Doom xyzzy" --of 9 --secret
    table-row Weather 1-5 Calm {tick Doom xyzzy}
    note A xyzzy plot --title "Plotter xyzzy"
    note He limps. --title Warden --gm-notes xyzzy
    note A map. --title Map --gm-notes xyzzy --to everyone
    say xyzzy --to gm
    say Boo. --as Shadexyzzy
"""
SETTINGS = {
    "solar": """
        opponent Shadexyzzy --hd 9 --vitality 7717 --notes xyzzy-notes --hidden
        item Shade gear-xyzzy --damage 1d6
        set Void notes xyzzy-weakness
        item Void charm-xyzzy --count 7717 --description xyzzy
        set Fhet complication xyzzy-debts
        set Fhet max-sanity 7717
        item Kaylia gear --damage 1d6
        use Kaylia gear
        encounter
        turn
        set Kaylia complication debts
        harm Kaylia 3
        effect Kaylia mark
        effect Kaylia cut --kind bleeding --bleed 1
        item Kaylia sling --damage 1d6 --ranged
        rule gritty-criticals on
        attack Kaylia Shade --with sling --faces 20,55,2
        rule gritty-criticals off
        attack Fhet Shade --faces 14
        attack Kaylia Shade --with gear --faces 1
        call willpower Kaylia --difficulty 17 --hide-difficulty
        clock Chasexyzzy --of 2 --secret
        call intellect Fhet --vs Shade --success-ticks Chase --failure-ticks Chase
        ability Kaylia roar --uses 9
        vehicle Skiff --hull 900 --maneuverability 14 --targeting 12
        vehicle Bargexyzzy --hull 7717 --maneuverability 9 --targeting 9 --hd 1 --hidden
        board Kaylia Skiff --pilot
        effect Skiff fire --kind fire
    """,
    "hits": """
        fighter Shadexyzzy --dice 2d60 --hp 7717 --side raiders --notes xyzzy-notes --hidden
        weapon Shade gear-xyzzy
        spell Shade spell-xyzzy
        set Ogre notes xyzzy-weakness
        item Ogre charm-xyzzy --count 7717 --description xyzzy
        set Ogre max-ep 7717
        weapon Brann gear
        spell Brann spell
        effect Brann mark
        effect Shade cut --kind bleeding --bleed 1
        weapon Shade sling-xyzzy --ranged
        turn
        fighter Pell --dice 2d20
        spar Shade Pell
        weapon Shade bow-xyzzy --bow
        strike Shade Brann --with sling --faces 1,1,55,2
        strike Shade Brann --with bow --faces 1,1,85
        strike Shade Ogre --with unarmed --faces 60,60,1,99,...
    """,
}
OWN = {"solar": "Kaylia", "hits": "Brann"}
NAMES = {"solar": ("Shade", "Kaylia", "Void"), "hits": ("Shade", "Brann", "Ogre")}


def variants(kind, game):
    """The action's examples, aimed at the hidden one and the others in every way."""
    for example in kind.examples:
        given = read_line(example).given
        given = {key: value for key, value in given.items() if key not in ("faces", "odds")}
        for key in given:
            owned = {"item": "spell" if key == "spell" else "gear", "effect": "mark"}
            given[key] = owned.get(kind.fields[key].names, given[key])
        named = [key for key in given if kind.fields[key].names == "combatant"]
        for names in itertools.permutations(NAMES[game], len(named)):
            yield given | dict(zip(named, names, strict=True)) | SMALL.get(kind.verb, {})
    yield from OTHERS.get(kind.verb, [])


def most_secret_first(tries):
    """Those that name the hidden one, in a seeded order."""
    tries = list(tries)
    random.Random(1).shuffle(tries)
    return sorted(tries, key=lambda given: not re.search("Shade|Barge|Plot|xyzzy", str(given)))


NEWCOMER = {"name": "Newt", "health": 5, "max_health": 5, "notes": "xyzzy"}
FIGHTER = {"count": 2, "sides": 60, "ep": 7717, "max_ep": 7717}
SMALL = {
    "give": {"item": "coin"},
    "duel": {"trials": 3},
    "forecast": {"trials": 3, "encounter": "Ambush", "what-if": ""},
    "grid": {"rows": None, "columns": "20", "outcome": None},
}
OTHERS = {
    "answer": [{}],
    "board": [{"name": "Shade", "vehicle": "Barge"}, {"name": "Fhet", "vehicle": "Skiff"}],
    "evade": [{"name": name, "difficulty": 2} for name in ("Kaylia", "Barge")],
    "mend": [{"name": "Kaylia"}],
    "ram": [{"name": "Kaylia", "target": "Barge"}, {"name": "Barge", "target": "Skiff"}],
    "invoke": [{"name": "Kaylia", "ability": "roar"}],
    "consume": [{"owner": name, "item": "charm"} for name in ("Void", "Ogre")],
    "character-add": [
        {"text": json.dumps({"rollkeeper-character": 2, "gear": []} | file)}
        for file in (
            {"game": "solar", "kind": "opponent", "sheet": NEWCOMER | {"hd": 1}},
            {"game": "hits", "kind": "fighter", "sheet": NEWCOMER | FIGHTER},
        )
    ],
    "clock": [{"name": "Doom xyzzy", "of": 7}, {"name": "Doom xyzzy", "remove": True}],
    "tick": [{"name": "Doom"}, {"name": "Doom xyzzy", "steps": 9}],
    "notes": [{"search": "xyz"}],
    "reveal": [{"title": "Warden"}, {"title": "Plotter", "to": "Shade"}],
    "say": [{"text": "[[1d6]]", "as": "Shadexyzzy"}, {"text": "xyzzy", "to": "gm"}],
    "overrule": [{"total": 7717}],
    "repair": [{"owner": "Shade", "item": "bow"}],
    "set": [
        {"name": name, "field": "notes", "value": "xyzzy"} for name in ("Shade", "Void", "Ogre")
    ],
    "show": [{"name": "Void"}, {"name": "Ogre"}],
    "log": [{"search": "xyz"}],
    "draw": [
        {"table": "Omens"},
        {"table": "Weather", "modifier": 9},
        {"table": "Plots", "secret": True},
        {"table": "Plot", "odds": True},
    ],
    "tables": [{"table": "Plots"}, {"table": "Plotz"}],
    "table-add": [{"text": "1 xyzzy; 2 xyzzy", "name": "Plots xyzzy", "overwrite": True}],
    "table-row": [{"table": "Plots", "range": "1-3", "text": "xyzzy"}],
    "table-set": [
        {"table": "Plots", "die": "1d7717", "use": "severity", "put-back": True},
        {"table": "Plots", "name": "Other xyzzy"},
    ],
    "prepared-add": [{"text": "name,like; Twinxyzzy,Shade", "name": "Other xyzzy"}],
    "table-remove": [{"table": "Omens"}],
}


def all_that_a_player_gets(player, kind, given):
    """Their own try at the action, with and without its odds, and its form."""
    yield player.ask("POST", f"~/dialogs/form/{kind.verb}", given).text
    if "odds" in kind.fields:
        yield player.ask("POST", f"/actions/{kind.verb}", {**given, "odds": True}).text
    yield player.ask("POST", "~/do", {"verb": kind.verb, "given": given}).text


def all_that_a_player_sees(player):
    for path in (
        "/state",
        "/log",
        "/seats",
        "~/dialogs/notes",
        "~/earlier?before=9999",
        "/journal",
        "~/dialogs/recap",
        "/sheets",
        "/roll-tables/export",
        "~/dialogs/tables",
        *(f"~/dialogs/tables/{number}" for number in range(1, 50)),
    ):
        yield player.ask("GET", path).raise_for_status().text
    for number in range(1, 20):
        for dialog in ("edit", "gear", "things"):
            yield player.ask("GET", f"~/dialogs/{dialog}/{number}").text
    with player.stream(after=0) as events:
        yield str(entries_until_state(events))
    with player.stream("~/live?focus=5&target=5") as events:
        yield str(next(events))


@pytest.mark.parametrize("game", SETTINGS)
def test_no_action_lets_a_secret_reach_a_player(table, game, unhurried):
    gm = table(game)
    player = gm.invite("Ann", OWN[game])
    gm(SETTINGS[game] + COMMON + 'roll "1d9000 # xyzzy" --secret')
    assert all(SECRET.search(text) for text in map(str, (gm.get("/state"), gm.get("/log"))))
    done = set()

    def check(texts, *context):
        for text in texts:
            assert not SECRET.search(text), (context, text)

    def restore(latest):
        """Undo, so that each action meets the same table."""
        for entry in reversed(gm.get("/log", after=latest)["entries"]):
            if entry["verb"] not in ("undo", "redo", *NO_MOVES) and not entry["undone"]:
                gm("undo")

    kinds = list(actions(find_game(game)).values())
    with player.stream() as api_events, player.stream("~/live") as page_events:
        for kind in kinds:
            for tried, given in enumerate(most_secret_first(variants(kind, game))):
                if tried >= TRIES and kind.verb in done:
                    break
                latest = gm.get("/log", limit=1)["entries"][0]["entry"]
                if kind.verb in FIRST:
                    gm.tries(FIRST[kind.verb])
                if gm.ask("POST", f"/actions/{kind.verb}", given).is_success:
                    done.add(kind.verb)
                    check([player.ask("GET", "/state").text], kind.verb, given)
                gm("redo") if kind.verb == "undo" else restore(latest)
                own = {key: value for key, value in given.items() if not SECRET.search(str(value))}
                check(all_that_a_player_gets(player, kind, own), kind.verb, own)
                restore(latest)
            lines = [f"{kind.verb} {words}" for words in ("", "Shade ", f"{NAMES[game][2]} ")]
            check((str(player.get("/complete", line=line)) for line in lines), kind.verb)
        gm("note The end")
        for events in (api_events, page_events):
            check(itertools.takewhile(lambda text: "The end" not in text, map(str, events)))
    check(all_that_a_player_sees(player))
    assert done == {kind.verb for kind in kinds}


def test_a_hidden_name_is_refused_just_as_an_unknown_one_is(table):
    refusals = []
    for setting in ("opponent Lurker --hd 2 --hidden", "roll 1d6"):
        gm = table()
        gm(setting)
        player = gm.invite("Ann", "Kaylia")
        lines = ("show Lurker", "attack Kaylia Lurker --odds", "test Kaylia agility --vs Lurker")
        refusals.append([(r.status_code, r.text) for r in map(player.tries, lines)])
    assert refusals[0] == refusals[1]


def test_a_players_page_is_the_same_whatever_the_hidden_difficulty(table):
    pages = []
    for difficulty in (0, 7):
        gm = table()
        player = gm.invite("Ann", "Kaylia")
        gm(f"call agility Kaylia --difficulty {difficulty} --hide-difficulty")
        given = {"name": "Kaylia", "attribute": "agility"}
        with player.stream("~/live") as events:
            pages.append([next(events)[1]["regions"]])
        pages[-1] += [
            player.ask("POST", "~/dialogs/form/test", given).text,
            player.tries("test Kaylia agility --odds").text,
            player.get("/state")["calls"],
        ]
    assert pages[0] == pages[1]
