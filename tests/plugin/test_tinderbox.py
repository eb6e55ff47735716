"""A stranger's game, installed beside Rollkeeper and played in the terminal."""

import re
import sys
from importlib.metadata import EntryPoint
from types import ModuleType

import pytest

from playing import Playing
from rollkeeper.model import installed_games
from terminal import ROOT, run

SOURCE = (ROOT / "examples/tinderbox/tinderbox.py").read_text("utf-8")
RELEASED = (ROOT / "tests/release/tutorial-2/tinderbox.py").read_text("utf-8")


def test_it_imports_only_the_public_module_and_the_tutorial_quotes_it():
    assert re.findall(r".*import.*rollkeeper.*|from rollkeeper.*", SOURCE) == [
        "from rollkeeper import GivenDice, RollkeeperError",
        "from rollkeeper import plugin as rk",
    ]
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/new-game.md").read_text("utf-8"))
    # Four blocks of the first part show the game before the second part adds to them.
    earlier = [block for block in blocks if block not in SOURCE]
    assert len(blocks) > 12 and len(earlier) == 4 and all(block in RELEASED for block in earlier)


def test_it_has_commands_odds_undo_a_journal_and_backups(tinderbox, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def play(line, file="cave"):
        ran = run(f"-c {file} --json {line}")
        assert ran.status == 0, ran
        return ran.answer

    assert run("new cave --game tinderbox").status == 0
    play("delver Wren --might 3"), play("horror Crawler"), play("set Wren light 2")
    assert play("dare Wren --odds")["odds"]["setback"] == "1/8"
    assert play("dare Wren --faces 1,2,3")["outcome"] == "setback"
    play("smite Wren Crawler --faces 6,1,1,4"), play("overrule --damage 5")
    assert play("show Crawler")["grit"] == 1
    play("undo")
    assert "Wren dares: 1, 2, 3, a setback." in run("-c cave journal").out
    assert "did you mean export?" in run("-c cave backup").err
    play("export cave.json")
    assert run("restore cave.json copy").status == 0
    assert (play("show Crawler", "copy")["grit"], play("show Wren", "copy")["light"]) == (2, 1)
    assert play("duel Wren Crawler --trials 20 --seed 1")["wins"]["first"] > 10
    assert "belongs to" in run("-c cave test Wren agility").err


@pytest.fixture
def cave(tinderbox, tmp_path):
    play = Playing(tmp_path / "cave.rollkeeper", "tinderbox")
    yield play
    play.store.close()


def test_each_roll_that_a_round_brings_is_overruled_by_itself(cave):
    cave("delver Wren\ndelver Ash\ndelver Lit\nharm Wren,Ash 3 --from light\nround --faces 1,1")
    cave("overrule --roll Ash --total 3")
    assert [cave(f"show {name}")["grit"] for name in ("Wren", "Ash", "Lit")] == [5, 3, 6]


def test_its_foes_are_copied_prepared_and_forecast(cave):
    cave("delver Wren\nhorror Crawler --might 1 --grit 4 --count 2 --in Pit")
    assert cave("forecast Pit --trials 10 --seed 1")["falls"].keys() >= {"Wren", "Crawler 2"}
    assert cave("start Pit")["names"] == ["Crawler 1", "Crawler 2"]
    copy = cave("horror Brute --like Crawler --might 3\nshow Brute")
    assert (copy["max_grit"], copy["text"].count("Might 3")) == (4, 1)


def test_a_rows_damage_is_dealt_and_an_effect_with_no_rule_is_left_to_the_game_master(cave):
    cave('delver Wren\ntable-add "1-2 Spikes {damage 2} {bleed 1}" --name Trap')
    drawn = cave("draw Trap --roller Wren")
    assert 'no rule for "bleeding"' in drawn["text"] and cave("show Wren")["grit"] == 4
    cave("overrule --damage 5")
    assert cave("show Wren")["grit"] == 1


def test_a_misspelt_built_in_step_is_warned_of(solar):
    assert "hit-slef" in solar('table-add "1-2 Oops {built-in hit-slef}" --name A')["text"]
    assert "hit-self" not in solar('table-add "1-2 Oops {built-in hit-self}" --name B')["text"]


def test_harm_fills_a_rising_pool_and_healing_empties_it(cave):
    lines = ("delver Wren", "harm Wren 2 --from dread", "harm Wren 2 --from dread")
    lines += ("heal Wren 1 --to dread", "heal Wren full --to dread")
    assert [cave(f"{line}\nshow Wren")["dread"] for line in lines] == [0, 2, 3, 2, 0]


def test_a_secret_call_is_rolled_and_answered_by_its_player_alone(cave):
    cave("delver Wren --might 1\ndelver Ash\ncall Wren --secret")
    wren, ash = cave.seat("Wren"), cave.seat("Ash")
    assert [len(cave("show", seat)["calls"]) for seat in (wren, ash)] == [1, 0]
    cave("search Wren --faces 1")
    assert cave("show")["calls"] == [] and cave("show", ash)["questions"] == []
    cave("answer look", wren)
    assert cave("show Wren")["dread"] == 1
    assert ["stirs" in str(cave("log", seat)) for seat in (wren, ash)] == [True, False]


def test_overruling_a_search_takes_back_its_answer_and_finds_the_oil(cave):
    setback = cave("delver Wren --might 1\nsearch Wren --faces 1")["entry"]
    sheet = cave(f"answer look\noverrule triumph --entry {setback}\nshow Wren")
    assert (sheet["dread"], [item["name"] for item in sheet["gear"]]) == (0, ["oil"])
    sheet = cave("set Wren light 0\nrefill Wren\nshow Wren")
    assert (sheet["light"], sheet["gear"]) == (2, [])


def test_its_effect_counts_until_a_rest(cave):
    cave("delver Wren --might 1\nharm Wren 3 --from dread\nsearch Wren --faces 1\nanswer look")
    cave.refused("search Wren --faces 6")
    assert cave("rest\nsearch Wren --faces 6")["outcome"] == "triumph"


@pytest.fixture
def altered(tinderbox, tmp_path, monkeypatch):
    """Install the example with one piece of its source replaced."""

    def install(old, new, source=SOURCE):
        assert old in source
        module = sys.modules["altered"] = ModuleType("altered")
        exec(source.replace(old, new), vars(module))
        installed_games.entry_points()["tinderbox"] = EntryPoint(
            "tinderbox", "altered:GAME", installed_games.GROUP
        )
        installed_games._load.cache_clear()
        monkeypatch.chdir(tmp_path)
        return run("new cave --game tinderbox")

    yield install
    sys.modules.pop("altered", None)


DECORATOR = "@dataclass(frozen=True, kw_only=True)\n"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("bool = rk.house_rule(False", "int = rk.house_rule(1", "cruel_dark is of a type"),
        ("rk.house_rule(False, ", "(False, ", "cruel_dark has no help"),
        (f"{DECORATOR}class Delver", "class Delver", "Delver has fields: put @dataclass"),
        (f"{DECORATOR}class TinderRules", "class TinderRules", "TinderRules has fields"),
        ('role = "hero"', 'role = "player"', "Delver.role is 'player'"),
        ('"dare", "owner"', '"dare", "player"', "Dare.who is 'player'"),
        ('("dare Wren",)', '("dare Wren")', "Dare needs a tuple of examples"),
        ("(__name__,)", "(__name__)", "add a comma"),
        ('{"delver": Delver', '{"delvers": Delver', "no action has the verb delvers"),
        ('attack_verb="smite"', 'attack_verb="dare"', "give it the fields attacker and target"),
        ('"setback": "bad"', '"setback": "poor"', "the outcome setback is 'poor'"),
        ('"light": "Light"', '"oil": "Oil"', "no combatant has the pool oil"),
        ('rising=("dread",)', 'rising=("fear",)', "a rising pool is 'fear'"),
    ],
)
def test_an_authors_slip_is_named_as_the_game_loads(altered, caplog, old, new, told):
    assert altered(old, new).status == 2
    assert told in caplog.text
    assert run("new other --game solar").status == 0


def test_postponed_annotations_leave_a_house_rule_its_type(altered):
    altered("from dataclasses", "from __future__ import annotations\nfrom dataclasses")
    run("-c cave delver Wren --might 1"), run("-c cave rule cruel-dark off")
    assert run("-c cave --json dare Wren --faces 4").answer["outcome"] == "scrape"


def test_a_game_with_nothing_to_prepare_says_so(altered):
    altered(", rk.Copyable", "")
    ran = run(["-c", "cave", "prepared-add", "encounter,name\nPit,Crawler"])
    assert ran.status == 2 and "Tinderbox cannot prepare combatants" in ran.err


@pytest.mark.parametrize("first", ["", "from __future__ import annotations\n"])
@pytest.mark.parametrize(
    "release", sorted(ROOT.glob("tests/release/tutorial-*")), ids=lambda p: p.name
)
def test_a_released_tutorials_game_plays_and_is_overruled(altered, release, first):
    source = (release / "tinderbox.py").read_text("utf-8")
    altered("from dataclasses", f"{first}from dataclasses", source)

    def play(line):
        return run(f"-c cave --json {line}").answer

    play("delver Wren --might 1"), play("horror Crawler")
    setback = play("dare Wren --faces 1")["entry"]
    play("dare Wren --faces 2"), play(f"overrule triumph --entry {setback}")
    assert play("show Wren")["light"] == 2
    assert play("smite Wren Crawler --odds")["odds"]["triumph"] == "1/6"
    assert play("forecast --trials 10 --seed 1")["trials"] == 10


@pytest.mark.parametrize("default", ["", ", default=who", ", default=who.name", ", default=[who]"])
def test_a_question_with_candidates_always_has_one_as_its_default(altered, default):
    source = SOURCE.replace("Delver, question.about", "Delver, reply.named[0].id")
    altered("choices=choices, decider=who", f"candidates=[who]{default}", source)
    run("-c cave delver Wren --might 1")
    assert "the default is Wren." in run("-c cave search Wren --faces 1").out
    assert "Wren gains 1 Dread" in run("-c cave answer").out


def test_a_call_is_answered_only_by_a_roll_with_its_arguments(altered):
    field = '    name: str = rk.named("Who searches.", Delver, positional=True)\n'
    where = '    place: str = rk.choice("Where.", ("high", "low"), default="low")\n'
    source = SOURCE.replace(field, field + where)
    source = source.replace("self.call)", "self.call, place=self.place)")
    altered('Delver), "search")', 'Delver), "search", place="high")', source)
    run("-c cave delver Wren --might 1")
    called = run("-c cave --json call Wren").answer
    assert called["text"] == "Wren is to roll Search (place high)."
    run("-c cave search Wren --faces 6")
    assert len(run("-c cave --json show").answer["calls"]) == 1
    run(f"-c cave {called['next'][0]['line']} --faces 6")
    assert run("-c cave --json show").answer["calls"] == []
