"""What people type in the middle of a game, without having read the manual."""

import pytest

from playing import CAST, Playing
from rollkeeper.errors import UnreadableError
from rollkeeper.model.names import rejoined
from rollkeeper.referee.command_line import read_line
from terminal import run

RAIDERS = "opponent Raider --hd 1 --count 2"
FORD = """
    new ford --game ARC
    fighter Mira --dice 2d60 --hp 40
    fighter Goblin --dice 2d20 --count 2
"""


def last(*lines):
    """The answer to the last line, all before it having been accepted."""
    script = [line for text in lines for line in text.splitlines() if line.strip()]
    answers = run("--json play -", "\n".join(script).encode()).answers
    assert len(answers) == len(script), answers[-1]
    return answers[-1]


@pytest.mark.parametrize(
    "line, key, value",
    [
        ("attack Kaylia raider 2 --faces 5,3", "damage", 3),
        ("attack Raider 1 Kaylia --faces 15,2", "damage", 2),
        ("harm Raider 1 3", "vitality", 1),
        ("test Kaylia agility --vs Void Sentinel --faces 2", "difficulty", 2),
        ("item Void Sentinel baton", "text", "Void Sentinel has baton: Durability 3."),
        ("order Raider 2 Void Sentinel Raider 1\nround", "turn", "Raider 2"),
        ('remove "Raider 2"\nharm Raider 1', "vitality", 3),
    ],
)
def test_a_whole_name_needs_no_quotes(line, key, value, desert):
    assert last(RAIDERS, line)[key] == value


@pytest.mark.parametrize("words", [["Ann", "Bo"], ["Rat", "-1"], ["Rat", "2"]])
def test_an_exact_name_a_negative_number_and_an_unknown_name_stay_apart(words):
    assert rejoined(words, ["Ann", "Ann Bo", "Rat 1"]) == words


def test_a_hidden_name_is_not_joined_for_a_player(tmp_path):
    play = Playing(tmp_path / "desert.rollkeeper", "solar")
    play(CAST["solar"] + 'opponent "Sand Worm" --hd 5 --hidden')
    line, state = "attack Kaylia Sand Worm", play.store.state()
    assert read_line(line, state=state)["target"] == "Sand Worm"
    with pytest.raises(UnreadableError, match='"Worm"'):
        read_line(line, state=state, seat=play.seat("Kaylia"))
    play.store.close()


@pytest.mark.parametrize(
    "lines, advice",
    [
        ("weapon Kaylia sword --damage 1d8", "use item."),
        ("strike Kaylia Fhet", "use attack."),
        ("character Bo --physique 9", "needs --agility, --intellect and --willpower,"),
        ("undo 2", "leave it out, or see help undo."),
        ("durability fuel", "both the owner and the item"),
        ("answer", "nothing to answer"),
        ("answer --question 99", "No such question"),
        ("heal Kaylia Fhet", "name the healer with --by"),
        ("attack Kaylia void --faces 20\nanswer 1", "give Fhet, negative, positive or self."),
        ("attack Kaylia void --faces 20\nattack Fhet void --faces 14\nanswer max", "is older"),
        ("attack Kaylia void --faces 20\nattack Fhet void --faces 14\nanswer zap", "no answer"),
    ],
)
def test_a_slip_is_refused_with_the_way_forward(lines, advice, desert):
    assert advice in last(RAIDERS, lines)["error"]


def test_the_other_game_names_the_command_that_does_the_job():
    assert last(FORD, "character Bo")["error"].endswith("ARC hit-dice combat: use fighter.")
    assert last("luck Mira")["error"].endswith("see help for its commands.")


@pytest.mark.parametrize(
    "before, remark",
    [("harm Mira 40", "Mira is down"), ("strike Goblin 1 Mira --faces 1,2,35", "is wide open")],
)
def test_undo_quotes_the_attack_and_not_its_circumstances(before, remark):
    assert remark in last(FORD, before, "strike Mira Goblin 1 --faces 20,20,5")["text"]
    assert last("undo")["text"].startswith("Undone: Mira strikes Goblin 1")


def test_the_adventure_title_stands_apart_from_its_number(desert):
    assert "adventure 1 (2 Suns)." in last("adventure 2 Suns", "show")["text"]
