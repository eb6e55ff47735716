import json
import subprocess
import sys

from playing import Playing

SCENE = [
    ("fighter Hale --dice 2d60 --hp 40 --side wardens", {}),
    ("fighter Troll --dice 3d30 --hp 60 --side beasts", {}),
    ("strike Hale Troll --faces 25,16,27", {"outcome": "dodged", "hits": 4, "damage": 0}),
    # The top face dodges by the 5% rule, and so is no perfect dodge.
    ("strike Hale Troll --faces 40,9,30", {"outcome": "dodged", "hits": 6, "conditions": []}),
    ("strike Troll Hale --faces 22,15,3,10", {"outcome": "hit", "hits": 3, "damage": 3}),
    (
        "strike Hale Troll --type cutting --faces 60,45,12,45",
        {"outcome": "critical", "hits": 17, "conditions": [2, 3], "severity": 55, "damage": 34},
    ),
    ("show Troll", {"hp": 26, "dice": "3d20"}),
    ("round --faces 4", {}),
    ("show Troll", {"hp": 22}),
    (
        "strike Troll Hale --faces 4,2,3,85,1,2,3",
        {"outcome": "fumble", "hits": 0, "conditions": [3], "severity": 85, "damage": 0},
    ),
    ("show Troll", {"hp": 16}),
    ("undo", {}),
    ("show Troll", {"hp": 22}),
    (
        "strike 2d20 2d20 --odds",
        {
            "odds": {
                "critical": "453/4000",
                "hit": "133/400",
                "dodged": "327/8000",
                "miss": "2/5",
                "fumble": "907/8000",
            }
        },
    ),
]


def run(folder, *words, script=None):
    command = [sys.executable, "-m", "rollkeeper", "--json", *words]
    done = subprocess.run(command, cwd=folder, input=script, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_scripted_fight_gives_every_answer_and_its_question_outlives_the_process(tmp_path):
    Playing(tmp_path / "bridge.rollkeeper", "hits").store.close()
    lines = [*(line for line, _ in SCENE), "strike Hale Troll --faces 1,2,45"]
    *answers, stray = run(tmp_path, "play", "-", script="\n".join(lines))
    for (line, wanted), answer in zip(SCENE, answers, strict=True):
        assert {key: answer[key] for key in wanted} == wanted, line

    table, _, blow, troll = run(
        tmp_path, "play", "-", script="show\nanswer\nanswer no --faces 2,3\nshow Troll"
    )
    assert [question["number"] for question in table["questions"]] == [stray["question"]]
    assert (blow["damage"], troll["hp"]) == (5, 17)
