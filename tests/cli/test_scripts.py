"""Playing a file of commands: its encoding, its refusals and its campaign."""

import json
import subprocess

import pytest

from terminal import PROGRAM, ROOT, environment, run

SCRIPT = """\
# An evening
new evening
character Zoë --physique 13 --agility 8 --intellect 14 --willpower 10

  rollkeeper TEST zoe Agility --Faces=8
note “Zoë’s café”
"""


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize(
    "encoding, line_end",
    [("utf-8", "\n"), ("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"),
     ("utf-16-be", "\n"), ("cp1252", "\r\n")],
)  # fmt: skip
def test_a_script_plays_the_same_however_it_was_saved(encoding, line_end, piped, folder):
    raw = SCRIPT.replace("\n", line_end).encode(encoding)
    (folder / "script.txt").write_bytes(raw)
    _, joined, tested, noted = run(f"--json play {'-' if piped else 'script.txt'}", raw).answers
    assert (joined["names"], tested["outcome"]) == (["Zoë"], "critical")
    assert noted["text"].endswith(": Zoë’s café")


def test_a_guessed_encoding_is_named_and_another_can_be_given(desert, folder):
    (folder / "script.txt").write_bytes("rename Kaylia Мирослава\r\n".encode("cp1251"))
    assert "1252" in run("play script.txt").err
    run("undo")
    assert run("play script.txt --encoding cp1251").out == "Kaylia is now Мирослава.\n"
    for wrong in ("utf-8", "klingon", "rot13"):
        assert run(f"play script.txt --encoding {wrong}").status == 2


@pytest.mark.parametrize("words", ["Éowyn", "Kaylia’s blade", "£5"])
def test_a_few_accents_are_not_taken_for_another_alphabet(words, desert):
    noted = run("--json play -", f"note {words}\n".encode("cp1252")).answer
    assert noted["text"].endswith(f": {words}")


def test_a_script_stops_at_the_first_refusal_unless_told():
    lines = b"roll 1d6 --faces 1\n\nroll 1d6 --faces 9\nroll 1d6 --faces 3\n"
    stopped, went_on = run("--json play -", lines), run("--json play - --keep-going", lines)
    assert (stopped.status, went_on.status) == (2, 2)
    assert [each.get("total") for each in went_on.answers] == [1, None, 3]
    assert stopped.answers == went_on.answers[:2]
    assert stopped.answers[1]["line"] == 3
    assert run("play -", lines).err.startswith("Line 3: A d6 cannot show 9")


def test_a_campaign_named_on_one_line_holds_for_that_line(desert):
    run("new other")
    ran = run("--json -c desert play -", b"show -c other\nshow\n")
    assert [each["title"] for each in ran.answers] == ["other", "desert"]


def test_a_script_may_make_the_campaign_that_it_was_pointed_at():
    assert run("-c later play -", b"new later\nnote It begins\n").status == 0


def test_a_file_that_is_no_text_is_refused(desert):
    assert "is not text" in run("play desert.rollkeeper").err


def test_the_demonstration_plays_to_its_end():
    ran = run(["play", "--echo", ROOT / "examples/demo.txt"])
    assert (ran.status, ran.err) == (0, "")


def test_each_answer_is_saved_and_flushed_before_the_next_line_is_read(desert):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "--json", "play"], env=environment(), **pipes) as playing:
        for total in (2, 5):
            playing.stdin.write(f"roll 1d6 --faces {total}\n".encode())
            playing.stdin.flush()
            assert json.loads(playing.stdout.readline())["total"] == total
            assert run("--json log").answer["entries"][-1]["result"]["total"] == total
    assert playing.returncode == 0
