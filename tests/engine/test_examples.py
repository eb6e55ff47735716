"""Every example in the help is carried out, in each game that offers its action."""

import re
import shlex

import pytest

from rollkeeper.engine.actions.catalog import actions
from rollkeeper.model.installed_games import find_game
from rollkeeper.referee.command_line import read_line

# The examples of common actions name people from both games, so each game has them all.
CAST = {
    "solar": """
        character Kaylia --physique 13 --agility 8 --intellect 14 --willpower 10
        character Fhet --physique 10 --agility 14 --intellect 10 --willpower 10
        character Brann --physique 10 --agility 14 --intellect 10 --willpower 10
        opponent "Void Sentinel" --hd 3 --vitality 90
        opponent Ogre --hd 3 --vitality 90 --side raiders
        item Kaylia "heavy pistol"
        item Brann axe
    """,
    "hits": """
        fighter Kaylia --dice 2d60 --hp 40 --side heroes
        fighter Fhet --dice 2d60 --hp 40 --side heroes
        fighter Brann --dice 2d60 --hp 40 --side heroes
        fighter "Void Sentinel" --dice 3d30 --hp 90 --side opponents
        fighter Ogre --dice 3d30 --hp 90 --side raiders
        weapon Kaylia "heavy pistol"
        weapon Brann axe
    """,
}
COMMON = """
    item Kaylia torch --count 2
    table-add "1-2 Calm; 3-5 Rain; 6 Storm" --name Weather
"""
AMBUSH = 'prepared-add "name,like; Lurker,Ogre" --name Ambush'
BLEEDING = "effect Ogre bleeding --kind bleeding"
FAILED = "test Kaylia agility --faces 15"
HINDERED = "test Kaylia agility --difficulty 5 --faces 3"
GRITTY = "rule gritty-criticals on"
HIT = {"solar": "attack Kaylia Ogre --faces 5,3", "hits": "strike Brann Ogre --faces 50,40,..."}
SLIPS = (
    'table-add "1-99 {weapon dropped}; 100 Phew" --name Slips\ntable-set Slips --use melee-fumble'
)
WILD_SWING = {
    "solar": f"{GRITTY}\nitem Fhet mace\nattack Fhet Void --faces 20,45",
    "hits": "weapon Fhet mace\nstrike Fhet Void --faces 1,1,45",
}
SKIFF = "vehicle Skiff --hull 90 --maneuverability 14 --targeting 12"
ABOARD = f"{SKIFF}\nboard Kaylia Skiff --pilot"
FIRST = {
    "forecast Ambush": AMBUSH,
    "prepared Ambush": AMBUSH,
    "start": AMBUSH,
    "opponent Scout": AMBUSH,
    "fighter Brute": AMBUSH,
    "retire Fhet --back": "retire Fhet",
    "allow": HINDERED,
    "stand": FAILED,
    "warn": FAILED,
    "upkeep": "use Kaylia pistol",
    "withdraw": "call luck Kaylia",
    "done": "turn Kaylia",
    "answer": WILD_SWING,
    "answer yes": {game: f"{swing}\nanswer Brann" for game, swing in WILD_SWING.items()},
    "overrule": HIT,
    "overrule --severity": {
        "solar": f"{GRITTY}\nattack Kaylia Ogre --faces 8,3,10,...",
        "hits": "strike Brann Ogre --faces 60,60,1,10,...",
    },
    "recover": {
        "solar": f"{GRITTY}\n{SLIPS}\nattack Brann Ogre --faces 20,1",
        "hits": f"{SLIPS}\nstrike Brann Ogre --faces 1,1,1",
    },
    "repair": {"solar": "", "hits": "strike Kaylia Void --with pistol --faces 1,1,71"},
    "push": FAILED,
    "board": SKIFF,
    "evade": ABOARD,
    "ram": ABOARD,
    "mend": f"{ABOARD}\neffect Skiff fire --kind fire",
    "invoke": 'ability Kaylia "Old contacts" --uses 1',
    "bandage": BLEEDING,
    "end": BLEEDING,
    "clock Alarm --remove": "clock Alarm --of 4",
    "tick": "clock Alarm --of 4\ntick Alarm",
    "reveal": 'note He limps --title "The captain" --secret',
    "redo": "undo",
    "concede": "spar Brann Ogre",
    "cast": "spell Brann firebolt\nspell Brann ward --kind non-attack",
}
"""What comes before the examples that start so, in every game or in one. The longest counts."""


def examples():
    for game in CAST:
        for kind in actions(find_game(game)).values():
            yield from ((game, example) for example in kind.examples)


def filled_in(play, example):
    """With this campaign's own number or file, where the example can only stand for one."""
    if "TEXT" in example:
        file = play.referee.perform(read_line("character-file Kaylia")).document
        return example.replace("TEXT", shlex.quote(file.strip()))
    latest = {"entry": play.store.latest(), "question": max(play.store.state().loaded)}
    latest["call"] = latest["question"]
    return re.sub(r"(?<=--)(entry|question|call) \d+", lambda m: f"{m[1]} {latest[m[1]]}", example)


@pytest.mark.parametrize(("game", "example"), list(examples()))
def test_an_example_is_carried_out(campaign, played, game, example):
    play = campaign(game)
    start = max((key for key in FIRST if f"{example} ".startswith(f"{key} ")), key=len, default="")
    first = FIRST.get(start, "")
    played(play, f"{CAST[game]}{COMMON}{first if isinstance(first, str) else first[game]}")
    few = " --trials 10" if example.startswith(("forecast", "duel")) else ""
    play(re.sub(r" --trials \d+", "", filled_in(play, example)) + few)
