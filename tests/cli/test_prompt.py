"""The interactive prompt: completion, history, asking for faces, and colour."""

import sys

import pytest

from terminal import PROGRAM, environment, run

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
UP = "\x1b[A"
READY = "\x1b[?2004h"  # the prompt turns on bracketed paste as it begins to listen


@pytest.fixture
def terminal(tmp_path):
    started = []

    def start(*words, **changes):
        settings = environment(PROMPT_TOOLKIT_NO_CPR="1", HOME=str(tmp_path), **changes)
        child = pexpect.spawn(PROGRAM[0], [*PROGRAM[1:], *words], env=settings, encoding="utf-8")
        child.delaybeforesend = child.ptyproc.delayafterclose = None
        started.append(child)
        return child

    yield start
    for child in started:
        child.ptyproc.delayafterclose = 0.1
        child.close(force=True)


def enter(child, keys, answer):
    child.expect_exact(READY)
    child.send(keys)
    child.expect_exact(answer)


def status(child):
    child.expect(pexpect.EOF)
    return child.wait()


def test_the_prompt_completes_explains_and_remembers(terminal, desert):
    child = terminal("play")
    child.expect_exact("Playing desert.rollkeeper.")
    enter(child, "tes\t", "test")
    for keys, completed in ((" ka\t", "ylia"), (" ag\t", "ility"), (" --vs vo\t", 'Sentinel"')):
        child.send(keys)
        child.expect_exact(completed)
    child.send(" --faces 2\r")
    child.expect_exact("Next: push Kaylia")
    enter(child, "help\r", "Leave with quit or Ctrl-D.")
    enter(child, "shw\r", "did you mean show?")
    enter(child, "roll 1d6 --faces 5\r", "= 5")
    enter(child, "note never sent", "sent")
    child.sendintr()
    child.expect_exact(READY)
    child.sendeof()
    assert status(child) == 0

    child = terminal("play")
    enter(child, "", "rollkeeper>")
    child.send(UP)
    child.expect_exact("--faces 5")
    child.send("\r")
    enter(child, "quit\r", "quit")
    assert status(child) == 0
    verbs = [entry["verb"] for entry in run("--json log").answer["entries"]]
    assert verbs[4:] == ["test", "roll", "roll"]


def test_faces_are_asked_for_until_they_fit_and_cancelling_changes_nothing(terminal, desert):
    child = terminal("play", "--by-hand")
    enter(child, "roll 2d6+1d8\r", "Roll 2d6 for the roll")
    for typed, reply in (("7 1", "cannot show 7"), ("6, 1", "Roll 1d8"), ("8", "= 15")):
        child.sendline(typed)
        child.expect_exact(reply)
    enter(child, "roll 1d6+1d8 --faces 3\r", "Roll 1d8")
    child.sendline("")
    child.expect_exact("1d6 [3]+1d8")
    for cancel in (child.sendintr, child.sendeof, lambda: child.sendline("Q")):
        enter(child, "luck Kaylia\r", "rolls the rest): ")
        cancel()
        child.expect_exact("Cancelled")
    enter(child, "exit\r", "exit")
    assert status(child) == 0
    whole, part = run("--json log").answer["entries"][4:]
    assert [throw["by_hand"] for throw in whole["throws"] + part["throws"]] == [1, 1, 1, 0]


@pytest.mark.parametrize("setting, coloured", [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_it_is_declined(setting, coloured, terminal, folder):
    (folder / "script.txt").write_text("test 8 --faces 8\nodds 1d2\nnonsense\n")
    shown = terminal("play", "script.txt", **setting).read()
    assert "critical" in shown
    assert ("\x1b[32m" in shown, "\x1b[36m" in shown, "\x1b[" in shown) == (coloured,) * 3
