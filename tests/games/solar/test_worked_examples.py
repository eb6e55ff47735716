"""The situations that the game's author works through, played by the real command."""

from terminal import run

ODDS = {"critical": "1/20", "success": "1/4", "hindered": "1/10", "failure": "11/20"}
SCENE = [
    ("character Kaylia --agility 8 --intellect 14 --physique 13 --willpower 10", {}),
    ("character Fhet --agility 14 --intellect 10 --physique 10 --willpower 10", {}),
    ("item Kaylia heavy pistol --damage 1d6", {}),
    # A guard two HD above her Level bars the way.
    ('opponent "Void Sentinel" --hd 3', {}),
    ("test Kaylia agility --vs void --odds", {"odds": ODDS | {"fumble": "1/20"}}),
    ("test Kaylia agility --vs void --faces 17", {"outcome": "failure", "difficulty": 2}),
    ("test Kaylia agility --vs void --faces 2", {"outcome": "hindered", "difficulty": 2}),
    # Both friends hit the board, and the higher face takes the game.
    ("resist Kaylia Fhet agility --faces 7,10", {"outcome": "second"}),
    # She cheats at dice, fails, pushes and is caught.
    ("opponent Gambler --hd 2", {}),
    ("test Kaylia intellect --vs Gambler --faces 17", {"outcome": "failure", "difficulty": 1}),
    ("push Kaylia --faces 15", {"outcome": "failure", "dire": True}),
    # A break-in goes perfectly, and the way out does not.
    ("test Kaylia intellect --difficulty 3 --faces 14", {"outcome": "critical"}),
    ("set Kaylia level 2", {}),
    ("opponent Punisher --hd 3", {}),
    ("test Kaylia agility --vs Punisher --faces 20", {"outcome": "fumble", "difficulty": 1}),
    # The pistol runs dry.
    ("durability Kaylia pistol --faces 5", {"outcome": "worn", "durability": 2}),
    ("durability Kaylia pistol --faces 3", {"outcome": "worn", "durability": 1}),
    ("durability Kaylia pistol --faces 4", {"outcome": "depleted", "durability": 0}),
    # Stranded, she leans on her Luck.
    ("luck Kaylia --faces 2", {"outcome": "lucky", "luck": 4}),
    ("luck Kaylia --refuse", {"outcome": "refused", "luck": 4}),
    ("luck Kaylia --faces 5", {"outcome": "unlucky", "luck": 3}),
    ("undo", {}),
    ("show Kaylia", {"luck": 4}),
    ("set Kaylia luck 0", {}),
    ("luck Kaylia", {"outcome": "unlucky", "luck": 0}),
    # A new adventure brings back Luck, and not ammunition.
    ("adventure The Purple Desert", {}),
    ("show Kaylia", {"luck": 4}),
]


def play(script):
    ran = run("--json play -", script.encode())
    assert ran.status == 0, ran.out + ran.err
    return ran.answers


def test_kaylias_story_gives_every_answer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new evening")
    for (line, expected), answer in zip(SCENE, play("\n".join(s[0] for s in SCENE)), strict=True):
        assert {key: answer[key] for key in expected} == expected, line


def test_bare_numbers_need_no_campaign_and_make_none(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = """
        test 8 --difficulty 2 --faces 2
        threat 5 13 --faces 9
        resist 8 14 --faces 7,10
        luck 4 --faces 5
        durability 3 --faces 3
    """
    outcomes = [answer["outcome"] for answer in play(script)]
    assert outcomes == ["hindered", "failure", "second", "unlucky", "holds"]
    assert not list(tmp_path.glob("*.rollkeeper"))
