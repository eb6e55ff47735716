"""The program as a whole: global options, finding the campaign, help, output and failures."""

import os
import re
import runpy
import subprocess
import sys

import pytest

from rollkeeper.cli.manual import tool_pages
from rollkeeper.cli.tools import TOOLS
from rollkeeper.engine.actions.catalog import actions
from rollkeeper.engine.actions.words import split
from rollkeeper.referee.command_line import read_line
from terminal import PROGRAM, ROOT, environment, run


@pytest.mark.parametrize(
    "line, cause",
    [
        ("--nope", "--nope"),
        ("-c", "-c"),
        ("roll 1d6 -c", "campaign file"),
        ("rol 1d6", "did you mean roll?"),
        ("exprot a", "did you mean export?"),
        ("//roll-dice", "//roll-dice2-sides60"),
        ("help nonsense", "no command"),
        ("roll", "needs EXPRESSION"),
        ("roll 1d", "column 3"),
        ("roll 1d6 --face 3", "did you mean --faces?"),
        ("roll 1d6 --faces", "needs a value"),
        ("roll 1d6 --faces 7", "cannot show 7"),
        ("roll 2d6 --faces 1", "Too few"),
        ("roll 1d6 --faces 1,2", "Too many"),
        ("show", "needs a campaign"),
        ("-c missing show", "no campaign file"),
        ("new", "FILE"),
        ("new a --game chess", "chess"),
        ("new .", "not the name of a file"),
        ("new nowhere/a", "folder exists"),
        (f"new {'a' * 300}", "cannot be made"),
        ("play missing.txt", "cannot be read"),
        ("export a.json", "needs a campaign"),
        ("completion cmd", "bash"),
    ],
)
def test_a_refusal_names_its_cause_in_words_or_as_json(line, cause, folder):
    words, as_json = run(line), run(f"--json {line}")
    assert (words.status, words.out) == (2, "")
    assert cause in words.err
    assert (as_json.status, as_json.err) == (2, "")
    assert as_json.answer == {"error": words.err.splitlines()[0]}
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    "line",
    ["", "--version", "-h", "help new", "new -h", "roll --help", "show", "log", "rule", "verify",
     "export -", "export a.json", "completion zsh", "odds 2d6 --format svg", "new other"],
)  # fmt: skip
def test_json_is_one_object_on_one_line(line, desert):
    ran = run(f"--json {line}")
    assert (ran.status, ran.err) == (0, "")
    assert isinstance(ran.answer, dict)


def test_the_global_options_may_follow_the_verb(desert):
    run("new other")
    assert run("show kay -c desert --json").answer["name"] == "Kaylia"
    assert run("show kay --json --campaign=desert").answer["name"] == "Kaylia"


def test_the_option_beats_the_variable_which_beats_the_folder(desert, monkeypatch, tmp_path):
    for name in ("named", "set"):
        run(["new", tmp_path / name])
    (desert.parent / "._desert.rollkeeper").write_text("what macOS leaves on a memory stick")
    assert run("--json show").answer["title"] == "desert"
    monkeypatch.setenv("ROLLKEEPER_CAMPAIGN", str(tmp_path / "set.rollkeeper"))
    assert run("--json show").answer["title"] == "set"
    assert run(["--json", "-c", tmp_path / "named", "show"]).answer["title"] == "named"


def test_with_two_campaigns_in_the_folder_neither_is_guessed(desert):
    assert "rollkeeper -c other.rollkeeper character" in run("new other").out
    assert "desert.rollkeeper and other.rollkeeper" in run("show").err
    rolled = run("roll 1d6 --faces 4")
    assert (rolled.status, rolled.out) == (0, "1d6 [4] = 4\n")
    assert "no log" in rolled.err


def test_new_keeps_a_file_that_exists(desert):
    before = desert.read_bytes()
    assert "already exists" in run("new desert").err
    assert desert.read_bytes() == before


def test_a_campaign_may_have_any_name_that_a_file_can():
    assert run(["new", "Zoë's 100% #1 砂漠"]).status == 0
    assert run("--json show").answer["title"] == "Zoë's 100% #1 砂漠"


def test_every_command_is_listed_and_its_help_has_an_example():
    listed = run("--json help").answer["commands"]
    assert set(listed) == {*actions(), *TOOLS}
    for name in {*listed, *tool_pages()}:
        examples = run(f"--json {name} --help").answer["examples"]
        assert examples and all(name in example for example in examples), name


def test_a_long_list_of_choices_pads_no_other_option():
    shown = run("help effect").out
    assert re.search(r"\n --rounds N {1,20}It lasts", shown)
    assert "\n --limb right-arm | left-arm | " in shown


def test_every_example_of_an_action_can_be_read():
    for verb, kind in actions().items():
        assert {read_line(example).verb for example in kind.examples} == {verb}


def test_the_references_are_up_to_date():
    for page, write in runpy.run_path(ROOT / "scripts/reference.py")["PAGES"].items():
        assert (ROOT / page).read_text("utf-8") == write(), "run make docs"


def test_a_roll_loads_no_more_than_it_needs():
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], "roll", "1d20"]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "rollkeeper.play.dice.roll" in loaded
    assert not loaded & {"rich", "prompt_toolkit", "sqlite3", "rollkeeper.play.log.search"}
    assert not [name for name in loaded if name.startswith("rollkeeper.games")]


def test_a_command_loads_no_other_commands_or_games(desert):
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], "test", "8", "--faces", "3"]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "rollkeeper.games.solar.attributes.rules" in loaded
    assert not loaded & {"importlib.metadata", "rollkeeper.tables.formats.markdown"}
    assert not [name for name in loaded if name.startswith("rollkeeper.games.arc")]


def test_a_closed_pipe_ends_a_script_quietly_after_one_saved_action(desert):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*PROGRAM, "play", "-"],
        input=b"note one\nnote two\n",
        stdout=writing,
        stderr=subprocess.PIPE,
        env=environment(),
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")
    assert [note["text"] for note in run("--json notes").answer["notes"]] == ["one"]


@pytest.mark.skipif(not os.path.lexists("/dev/full"), reason="needs a device that is always full")
def test_an_answer_that_cannot_be_printed_gets_one_sentence():
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        done = subprocess.run(
            [*PROGRAM, "odds", "2d6"], stdout=full, stderr=subprocess.PIPE, env=environment()
        )
    assert done.returncode == 1
    assert done.stderr.count(b"\n") == 1 and b"could not be printed" in done.stderr


@pytest.mark.parametrize("encoding", ["cp437", "cp1252", "latin-1"])
def test_piped_output_is_utf_8_whatever_the_local_code_page(encoding, desert):
    run("rename Kaylia Zoë砂")
    assert "Zoë砂".encode().decode(encoding, "replace") in run("show", encoding=encoding).out
    assert run("--json show zoe", encoding=encoding).answer["name"] == "Zoë砂"


def test_bare_dice_are_rolled():
    assert run("--json 2d6 --faces 3,4").answer["total"] == 7


def test_users_text_stays_text(desert):
    name = "[red]x[/] :smile: \x1b[2J\x9b\x07\u202e"
    run(["rename", "Kaylia", name])
    run(["item", "[red]", name])
    run(["note", f"{name}\n  12  Fhet wins\rall"])
    for words in (["show"], ["show", "[red]"], ["log"], ["notes"], ["show", f"?{name}"]):
        ran = run(words)
        shown = ran.out + ran.err
        assert "[red]x[/] :smile: �[2J���" in shown
        assert not set(shown) & set("\x1b\x9b\x07\u202e\r")
        assert "\n  12  Fhet" not in shown


def complete(line, monkeypatch, shell="bash"):
    monkeypatch.setenv("_ROLLKEEPER_COMPLETE", f"{shell}_complete")
    monkeypatch.setenv("COMP_WORDS", f"rollkeeper {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(split(line)) + line.endswith(" ")))
    return run([]).out.splitlines()


@pytest.mark.parametrize(
    "line, offered",
    [
        ("und", ["plain,undo"]),
        ("--js", ["plain,--json"]),
        ("help expor", ["plain,export"]),
        ("help hind", ["plain,hindered"]),
        ("test ka", ["plain,Kaylia"]),
        ("-c desert test Kaylia ag", ["plain,agility"]),
        ("test -c desert Kaylia ag", ["plain,agility"]),
        ("test Kaylia agility --diff", ["plain,--difficulty"]),
        ("test Kaylia agility --vs ", ["plain,Void\\ Sentinel"]),
        ("new a --game h", ["plain,hits"]),
        ("restore a", ["file,a"]),
    ],
)
def test_the_shell_completes_commands_options_and_names(line, offered, desert, monkeypatch):
    assert complete(line, monkeypatch) == offered
