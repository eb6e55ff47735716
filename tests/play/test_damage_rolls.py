"""Damage is read alike wherever it is given, and what an older release saved still opens."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

import rollkeeper
from rollkeeper.dice import NotationError, RandomDice
from rollkeeper.dice.damage import attacks_in, dice_for, with_ranges_as_dice
from rollkeeper.engine.scene.recording_dice import RecordingDice
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, LimitError, UnreadableError
from rollkeeper.model.draft import Draft
from rollkeeper.model.roll_tables import RollTable
from rollkeeper.play.foes.fighters import mean_damage
from rollkeeper.play.roster.character_files import ImportCharacter, SaveCharacter
from rollkeeper.play.tables.editing import SetTable
from rollkeeper.seats.visibility import GAME_MASTER

RANGES = {
    "1-6": "1d6", "2-12": "2d6", "2-7": "1d6+1", "3–18": "3d6", "2-8": "2d4", "3-12": "3d4",
    "1-3": "1d3", "2-4": "1d3+1", "2-6": "2d3", "3-9": "2d4+1", "4-14": "2d6+2", "0-3": "1d4-1",
    "1 to 8": "1d8", "1 - 6 bite": "1d6 bite", "1-6+1": "1d6+1", "2-7 x 2": "(1d6+1) x 2",
    "1-8 + 1-4": "1d8 + 1d4", "10-3": "10-3", "1d6+2-4": "1d6+2-4", "5-10d2": "5-10d2",
}  # fmt: skip
GIVING = [
    ("solar", 'opponent Bear --hd 4 --damage "{}"'),
    ("solar", 'vehicle Raft --hull 9 --maneuverability 9 --targeting 9 --hd 1 --damage "{}"'),
    ("solar", 'item Fhet claw --damage "{}"'),
    ("solar", 'buy Fhet claw --damage "{}" --faces 1'),
    ("solar", 'poison Fhet 1 --damage "{}" --faces 19,...'),
    ("solar", 'set Void damage "{}"'),
    ("solar", 'edit Kaylia --item pistol "damage={}"'),
    ("solar", 'harm Fhet "{}"'),
    ("hits", 'weapon Brann claw --damage "{}"'),
    ("hits", 'set Brann damage "{}" --item axe'),
    ("hits", 'effect Brann cut --bleed "{}"'),
    ("hits", 'harm Brann "{}"'),
]


@pytest.mark.parametrize(("written", "dice"), RANGES.items())
def test_a_range_means_its_usual_dice(written, dice):
    assert with_ranges_as_dice(written) == dice


def test_the_dice_for_any_range_have_its_ends():
    for low in range(13):
        for high in range(low + 1, 61):
            odds = rollkeeper.odds(dice_for(low, high))
            assert (odds.lowest, odds.highest) == (low, high)


@pytest.mark.parametrize(
    ("texts", "attacks"),
    [
        ("1d4/1d4/1d8|1-4/1-4/1-8|1/1/1d4|1d3/1d3/2|1/1/2|1d4 claw / 1d4 claw / bite 1d8", 3),
        ("1d6, 1d6|1d6 or 2d4|1d6+1/1d6+1|1d6/2-5|1d6/1|1-6; 1-6|d6/d6|1d4 (claw)/2d4 (bite)", 2),
        ("1d6/2|1d6//2|1d6/2+1d4/2|1d6/(1d2)|max(1d6, 1d4)|{d6,d8}kh1|1d6 # or 2d4|13/2", 1),
        ("1d6 or by weapon|1d6 fire/cold|1d6[claw/1d4]|1d6 fire, DC 12", 1),
    ],
)
def test_attacks_are_told_from_divisions(texts, attacks):
    for text in texts.split("|"):
        assert attacks_in(text) == attacks, text


@pytest.mark.parametrize(("game", "line"), GIVING)
def test_every_way_to_give_damage_reads_it_alike(request, game, line):
    play = request.getfixturevalue(game)
    if game == "hits":
        play("weapon Brann axe")
    for never in ("1d4-4", "0d6", "5-5", "-1d6!", "2d6kh1-6", "1d2/3"):
        assert "never do damage" in play.refuses(line.format(never), IllegalError, _field(line))
    assert "3 attacks" in play.refused(line.format("1d4/1d4/1d8"))
    assert "would be lost" in play.refused(line.format("1-6 plus 1-4"))
    assert "2d6" in play(line.format("2-12"))["text"]


def _field(line):
    by_verb = {"set": "value", "harm": "amount", "effect": "bleed"}
    return by_verb.get(line.split()[0], "damage")


@pytest.mark.parametrize("dice", ["0", "1d6/2", "1d4-3", "1d6!-100", "1d1000000-999999"])
def test_rare_damage_and_a_plain_0_are_legal(solar, dice):
    assert solar(f"item Fhet net --damage {dice}")


def test_a_rows_damage_may_be_a_range(solar):
    solar('table-add "1 Rocks {damage 2-12}; 2 Dust" --name Falls')
    assert "7 damage (2d6" in solar("draw Falls --roller Fhet --faces 1,3,4")["text"]


def test_a_rows_unreadable_dice_are_named_when_it_is_drawn(solar):
    solar('table-add "1 [[1d6x5]] rats; 2 Dust" --name Rats')
    assert "[[1d6x5]] cannot be read" in solar("draw Rats --faces 1")["text"]


@pytest.mark.parametrize(
    ("game", "line", "attack"),
    [
        ("solar", "item Fhet claw --damage 1d6", "attack Fhet Void --faces 5,3"),
        ("hits", "weapon Brann claw --damage 1d6", "strike Brann Ogre --no-dodge --faces 50,40,3"),
    ],
)
@pytest.mark.parametrize(
    ("saved", "error"),
    [
        ("1d6x5", NotationError),
        ("1d6 sword +5", NotationError),
        ("1d4/1d4", UnreadableError),
        ("1-6", None),
    ],
)
def test_damage_that_was_saved_unchecked(request, monkeypatch, game, line, attack, saved, error):
    play = request.getfixturevalue(game)
    with monkeypatch.context() as older:
        older.setattr(Scene, "checked_damage", lambda scene, typed: saved)
        play(line)
    owner = line.split()[1]
    assert play(f"show {owner}")
    assert play("show")
    if error:
        play.refuses(attack, error)
        play(f"set {owner} damage 1d6 --item claw")
    assert play(attack)["damage"] == 3


def test_a_die_that_was_saved_as_1d6x5_still_explodes(solar, monkeypatch):
    solar('table-add "1-6 Calm; 7+ Storm" --name Skies')
    with monkeypatch.context() as older:
        older.setattr(SetTable, "run", _save_old_die)
        solar("table-set Skies --die 1d6!5")
    assert solar("draw Skies --faces 5,3")["rows"] == ["Storm"]
    assert solar("tables Skies\ntable-set Skies --die 2d6")


def _save_old_die(action, scene):
    scene.state.update(*scene.state.all(RollTable), die="1d6x5")


def file_of(play, name):
    return json.loads(play.referee.perform(SaveCharacter({"name": name})).document)


def bring(play, file):
    return play.referee.perform(ImportCharacter({"text": json.dumps(file), "name": "Twin"}))


def test_a_character_files_damage_is_read_too(solar):
    file = file_of(solar, "Void")
    file["sheet"]["damage"] = "1d4-9"
    with pytest.raises(UnreadableError, match="never do damage"):
        bring(solar, file)
    file["sheet"]["damage"] = "2-7"
    assert "1d6+1" in bring(solar, file).as_json()["text"]
    assert solar.record("Twin").damage == "1d6+1"


@pytest.mark.parametrize("key", ["own_abilities", "powers", "gear", "effects"])
def test_a_character_files_lists_have_a_limit(solar, key):
    solar("ability Kaylia roar --uses 1\nlearn Kaylia glow\neffect Kaylia marked")
    file = file_of(solar, "Kaylia")
    holder = file if key in file else file["sheet"]
    first = holder[key]

    def lengthen(count):
        names = [f"thing {n}" for n in range(count)]
        many = (first[0] | {"name": name} for name in names)
        holder[key] = dict.fromkeys(names, "") if key == "powers" else list(many)

    lengthen(201)
    with pytest.raises(LimitError, match="limit is 200"):
        bring(solar, file)
    lengthen(200)
    assert bring(solar, file)


def test_mean_damage_of_a_roll_and_of_a_combatant(solar, hits):
    def mean(play, of):
        dice = RecordingDice(RandomDice(0))
        return mean_damage(Scene(Draft(play.store.state()), GAME_MASTER, dice), of)

    means = [mean(solar, each) for each in ("2-12", "1d4-2", "1d6/1d6")]
    assert means == [7, Fraction(3, 4), None]
    assert mean(solar, replace(solar.record("Void"), damage="2d4")) == 5
    assert mean(solar, solar.record("Kaylia")) == Fraction(7, 2)
    assert mean(hits, hits.record("Brann")) == Fraction(hits("odds 2d60hits")["mean"])
    hits("weapon Brann cannon --damage 2d20")
    assert mean(hits, hits.record("Brann")) == 21
