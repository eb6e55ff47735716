"""Getting journals and sheets from the terminal and from the web."""

from pathlib import Path

import pytest

from playing import CAST
from serving import Client, serving
from terminal import run


@pytest.fixture
def desert(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = f'new desert\n{CAST["solar"]}\nnote zzplot --secret\nadventure\nnote café "x"'
    assert run("play -", script.encode()).status == 0
    return tmp_path / "desert.rollkeeper"


def test_the_suffix_tells_the_format_and_the_option_overrides_it(desert):
    for words, form in [("a.md", "markdown"), ("a.HTML", "html"), ("a.x --format html", "html")]:
        answer = run(f"--json journal {words}").answer
        assert answer["format"] == form
        assert Path(answer["file"]).read_text("utf-8")[0] == {"markdown": "#", "html": "<"}[form]


def test_printed_saved_and_json_journals_are_the_same(desert):
    run("journal a.md --players")
    saved = Path("a.md").read_text("utf-8")
    assert (
        saved == run("journal --players").out == run("--json journal --players").answer["document"]
    )
    assert "café" in saved and "zzplot" not in saved and "zzplot" in run("journal").out
    assert "Kaylia" not in run("journal --adventure 1").out


def test_a_file_is_replaced_only_when_asked(desert):
    for command in ("journal", "sheets"):
        Path("a.html").write_text("mine")
        assert "--overwrite" in run(f"{command} a.html").err
        assert Path("a.html").read_text() == "mine"
        assert run(f"{command} a.html --overwrite").status == 0
        assert "Kaylia" in Path("a.html").read_text("utf-8")


@pytest.mark.posix("Windows lets only an administrator make a symbolic link.")
def test_a_refusal_names_the_fix_and_writes_nothing(desert):
    Path("link.html").symlink_to(desert)
    before = desert.read_bytes(), sorted(Path().iterdir())
    for line, fix in {
        "journal desert.rollkeeper --format md --overwrite": "name for a campaign",
        "journal desert.rollkeeper-journal --format md": "name for a campaign",
        "journal link.html --overwrite": "choose another name",
        "sheets link.html --overwrite": "choose another name",
        "journal story": "end it in .md or .html",
        "journal story.pdf": "print that to PDF",
        "journal a.md --adventure 5": "choose one up to 1",
        "journal nowhere/a.md": "check that its folder exists",
        "sheets Kaylia": "--name",
        "sheets a.html --name Kayila": "did you mean Kaylia",
    }.items():
        ran = run(line)
        assert ran.status == 2 and fix in ran.err, line
    assert (desert.read_bytes(), sorted(Path().iterdir())) == before


def test_sheets_say_whose_they_are(desert):
    assert run("--json sheets a.html").answer["names"] == ["Kaylia", "Fhet"]
    assert "<h1>Fhet</h1>" in run("--json sheets --name fh").answer["document"]


def test_each_token_downloads_its_own_view(tmp_path):
    with serving(tmp_path) as served:
        gm = Client.of(served.links(served.create("A very long title " * 4, "solar")))
        gm(f"{CAST['solar']}\nnote zzplot --secret\nopponent Zzlurker --hd 1 --hidden\nadventure")
        ann = gm.invite("Ann", "Fhet")
        ann("test Fhet agility --secret --stakes annsown")

        def get(client, path):
            return client.ask("GET", path).raise_for_status()

        whole, shared = get(gm, "/journal?format=html"), get(gm, "/journal?players=true")
        assert whole.headers["content-disposition"].endswith("-gm-journal.html")
        assert shared.headers["content-disposition"].endswith("-players-journal.md")
        assert "zzplot" in whole.text and "annsown" not in shared.text
        assert get(ann, "/journal?players=true").text == shared.text
        assert "annsown" in get(ann, "/journal?players=false&adventure=1").text
        for path in ("/journal", "/journal?format=html", "/sheets", "~/dialogs/story"):
            assert "zz" not in get(ann, path).text.casefold()
            assert Client(gm.api, "wrong").ask("GET", path).status_code == 401
        assert "Kaylia" in get(gm, "/sheets").text and "Kaylia" not in get(ann, "/sheets").text
        assert "/sheets?name=Zzlurker" in gm.get("~/dialogs/story")["html"]
        for path in ("/sheets?name=Zzlurker", "/journal?adventure=9", "/journal?format=pdf"):
            assert ann.ask("GET", path).status_code == 400
