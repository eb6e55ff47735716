"""Cards and portraits, and who sees them."""

import json
import random
import re
import shutil
from contextlib import closing

import PIL.Image
import pytest
from markdown_it import MarkdownIt

from formats import FOLDER
from playing import told
from rollkeeper.errors import ForbiddenError, IllegalError, UnknownError, UnreadableError
from rollkeeper.model.notes import Note
from rollkeeper.play.notes import AddNote
from rollkeeper.play.roster.character_files import ImportCharacter
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import GAME_MASTER, ONLOOKER, Seat
from rollkeeper.storage import images
from rollkeeper.storage.store import Store
from rollkeeper.story.journal import journal_chunks
from terminal import run

CARD = 'note "He **limps**." --title Captain --gm-notes xyzzy'


@pytest.fixture
def seats(solar):
    return solar.seat("Kaylia"), solar.seat("Fhet")


@pytest.fixture
def readers(solar, seats):
    """Which players can find these words anywhere. None ever finds the game master's part."""

    def find(words):
        texts = [told(solar, seat) for seat in seats]
        assert "xyzzy" not in "".join(texts)
        return [words in text for text in texts]

    return find


def test_a_card_is_unseen_until_it_is_revealed(solar, seats, readers):
    solar(f"say Evening.\n{CARD}")
    assert readers("Captain") == [False, False]
    solar("reveal capt --to Kaylia")
    assert readers("limps") == [True, False]
    assert "Captain" in solar("recap", seats[0])["text"].partition("Cards:")[2]
    assert solar("notes")["notes"][0]["to"] == ["Kaylia"]
    solar.refuses("reveal Captain --to Kaylia", IllegalError, "to")
    solar("reveal Captain")
    assert readers("<strong>limps</strong>") == [True, True]
    solar.refuses("reveal Captain", IllegalError, "to")
    solar("undo")
    assert readers("limps") == [True, False]
    assert "For you only" in told(solar, GAME_MASTER)


@pytest.mark.parametrize(
    "change, left",
    [
        ("note He runs. --replace {}", [False, False]),
        ("note --replace {} --secret", [False, False]),
        ("note --replace {} --to Fhet", [False, True]),
        ("note --replace {} --secret=off", [True, True]),
        ("remove --note {}", [False, False]),
    ],
)
def test_what_is_changed_or_removed_leaves_no_trace(solar, readers, change, left):
    solar(change.format(solar(f"say Evening.\n{CARD} --to Kaylia")["note"]))
    assert readers("limps") == left
    solar("undo")
    assert readers("limps") == [True, False] and readers("He runs") == [False, False]
    solar("redo")
    assert readers("limps") == left


def test_players_do_not_learn_of_the_game_masters_part(solar, seats):
    number = solar("note He limps. --title Captain", seats[0])["note"]
    before = told(solar, seats[0])
    solar(f"note --replace {number} --gm-notes xyzzy")
    assert told(solar, seats[0]) == before
    assert solar("notes xyzzy", seats[0])["notes"] == [] != solar("notes xyzzy")["notes"]
    assert solar("log --search xyzzy", seats[0])["entries"] == []
    assert "xyzzy" not in str(solar(f"note He hops. --replace {number}", seats[0]))
    assert solar("notes")["notes"][0]["gm_notes"] == "xyzzy"


def test_refusals_tell_of_no_unseen_card(solar, seats):
    kaylia, fhet = seats
    number = solar(f"rule no-game-master on\n{CARD} --to Kaylia")["note"]
    solar.refuses(f"note Mine --replace {number}", UnknownError, seat=fhet)
    solar.refuses(f"note Mine --replace {number}", ForbiddenError, seat=kaylia)
    solar.refuses("reveal Captain", ForbiddenError, seat=kaylia)
    solar.refuses("note Mine --title captain", IllegalError, "title", seat=kaylia)
    solar.refuses("note Mine --to gm", IllegalError, "to", seat=Seat("w", "Watcher"))
    solar("note Mine --title captain", fhet)
    assert solar("reveal Captain")["note"] == number
    solar(f"note --replace {number} --secret")
    solar.refuses("undo", IllegalError, seat=kaylia)


def test_a_title_cannot_be_mistaken_for_another_notes_number(solar):
    number = solar("note He did it. --secret")["note"]
    solar.refuses(f"note A room. --title {number}", UnreadableError, "title")


def test_a_players_private_note_stays_so_through_an_overruling(solar, seats, readers):
    roll = solar("attack Void Fhet --faces 2,...")["entry"]
    solar("note I stole it. --to gm", seats[0])
    solar(f"overrule fumble --entry {roll}")
    assert readers("stole") == [True, False]


def test_notes_are_searched_and_paged(solar, played):
    played(solar, "\n".join(f"note Clue {n} --title 'Room {n}'" for n in range(25)))
    titles = [[n["title"] for n in solar(f"notes --page {page}")["notes"]] for page in (2, 1)]
    assert titles[0] + titles[1] == [f"Room {n}" for n in range(25)] and len(titles[1]) == 20
    assert [note["title"] for note in solar("notes 17 CLUE")["notes"]] == ["Room 17"]


def test_markdown_yields_no_html_link_or_image(solar):
    pieces = (
        *("<b>", "<script>", "<http://x.invalid>", "![1](x)", "[1](x)", "[1]", "[a]: x", "[1]: x"),
        *(
            "*",
            "**",
            "_",
            "\\",
            "`",
            "```",
            "&lt;",
            "(x)",
            "!",
            "[",
            "]",
            ":",
            "<",
            "a",
            " ",
            "    ",
        ),
        *("\n", "\n\n", "\n- ", "\n1. ", "\n> ", "\n# ", "\n---"),
    )
    chance = random.Random(1)
    with solar.store.transaction(write=True):
        for n in range(80):
            text, title, own = ("".join(chance.choices(pieces, k=k)) for k in (20, 2, 6))
            solar.referee.perform(AddNote({"text": text, "title": f"{title}x{n}", "gm-notes": own}))
    markdown, html = (
        "".join(journal_chunks(solar.store, GAME_MASTER, form)) for form in ("markdown", "html")
    )
    allowed = {"p", "em", "strong", "ul", "ol", "li", "blockquote", "hr", "br", "h1", "h3", "h5"}
    assert set(re.findall(r"<(\w+)", MarkdownIt().render(markdown))) <= allowed
    own = {"header", "section", "small", "span", "b", "i"}
    assert set(re.findall(r"<(\w+)", html.partition("<main")[2])) <= allowed | own
    assert "<b><b>" not in html and "&lt;script&gt;" in html


def test_a_plain_note_is_no_markdown_and_old_ones_are_plain(solar, tmp_path):
    solar("note 2 *big* rats")
    assert "2 *big* rats" in "".join(journal_chunks(solar.store, ONLOOKER, "html"))
    for fixture in FOLDER.glob("format-[12]/solar.rollkeeper"):
        records = json.loads(fixture.with_suffix(".json").read_text("utf-8"))["records"]
        saved = [each["fields"] for each in records if each["kind"] == "note"]
        with closing(Store(shutil.copy(fixture, tmp_path / fixture.parent.name))) as store:
            notes = visibility.notes(store.state(), ONLOOKER)
        assert saved and not any(note.title or note.shown for note in notes)
        assert [note.text for note in notes] == [n["text"] for n in saved if not n["secret"]]


@pytest.fixture
def with_file(solar, tmp_path):
    """Runs a line in the real program, with a picture of this colour."""

    def play(line, colour):
        PIL.Image.new("RGB", (8, 8), colour).save(file := tmp_path / "a picture.png")
        ran = run(["-c", solar.store.path, *line.split(), "--picture", file])
        assert ran.status == 0, ran.err

    return play


def sees(play, seat, key):
    state = play.store.state()
    return visibility.may_see_picture(state, seat, key, state.all(Note))


def test_a_cards_picture_is_for_its_readers(solar, seats, with_file):
    with_file("note --title Map --to Kaylia", "red")
    key = solar("notes")["notes"][0]["picture"]
    assert images.read(solar.store, key)
    assert [sees(solar, seat, key) for seat in seats] == [True, False]
    assert ["<img" in told(solar, seat) for seat in seats] == [True, False]
    solar("undo")
    assert not sees(solar, seats[0], key)
    solar.refuses(f"note Mine --picture {key}", UnknownError, "picture", seat=seats[0])


def test_what_is_no_picture_is_refused(solar, tmp_path):
    (tmp_path / "a.png").write_text("Words")
    for name in ("a.png", "absent.png"):
        ran = run(["-c", solar.store.path, "portrait", "Fhet", "--picture", tmp_path / name])
        assert ran.status == 2 and ran.err.count("\n") == 1
    assert list(images.every(solar.store)) == []


def test_a_portrait_is_prepared_and_seen_with_its_owner(solar, seats, with_file):
    solar("opponent Imp --hd 1 --count 2 --hidden --in Den")
    with_file("portrait Imp --in Den", "blue")
    ((key, _),) = images.every(solar.store)
    solar("opponent Rat --hd 1 --in Den\nstart Den")
    assert not sees(solar, seats[0], key) and key not in told(solar, seats[0])
    solar('set "Imp 1" hidden off')
    assert sees(solar, seats[0], key) and solar("show Imp", seats[0])["portrait"] == key
    solar.refuses("portrait Fhet --picture none", ForbiddenError, seat=seats[0])


def test_a_portrait_outlasts_an_overruling_and_stays_in_its_campaign(solar, with_file):
    roll = solar("attack Void Fhet --faces 2,...")["entry"]
    with_file("portrait Fhet", "green")
    key = solar(f"overrule fumble --entry {roll}\nshow Fhet")["portrait"]
    file = json.loads(solar("character-file Fhet")["document"])
    assert key not in str(file)
    file["sheet"]["portrait"] = key
    solar.referee.perform(ImportCharacter({"text": json.dumps(file), "name": "Twin"}))
    assert "portrait" not in solar("show Twin")
    assert "portrait" not in solar("portrait Fhet --picture none\nshow Fhet")
