"""Whatever people type comes out of a renderer as the same text."""

from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rollkeeper.engine.actions.catalog import actions
from rollkeeper.engine.actions.words import quote
from rollkeeper.seats.visibility import GAME_MASTER, Seat
from rollkeeper.story.markdown import as_markdown
from rollkeeper.story.passages import Aside, Event, Heading, Journal, Prose, ThrownDice
from rollkeeper.story.sheets import chosen, sheets_chunks

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
ODD = "<u>x</u> *a* [1](b) ![2](c) `d` &amp; | ~~e~~ #"
PIECES = [
    *"\\`*_{}[]()<>#+-=.!|~&:;\"' \t\n1a",
    *("[1]", "[1]: x", "1. ", "2) ", "    ", "---", "&lt;", "&#42;", "<u>", "```", "\n\n", "\xa0"),
]
typed = st.lists(st.sampled_from(PIECES), max_size=10).map("".join).filter(str.strip)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


@settings(max_examples=150)
@given(typed)
def test_any_text_stays_text_in_markdown(text):
    line = " ".join(text.split())
    passages = [
        Heading(line, 2),
        Aside(line),
        Event("", line, "plain", (), ()),
        Event(line, line, "plain", (ThrownDice("d6", line, (3,), 0),), (line,)),
        Prose(text, ()),
    ]
    page = Page(MARKDOWN.render("".join(as_markdown(Journal(line, line, passages)))))
    ours = ["h1", "p", "h2", "p", "em", "p", "p", "strong", "em", "blockquote"]
    assert page.tags[: len(ours)] == ours and set(page.tags[len(ours) :]) <= {"p", "br"}
    assert page.text.split() == f"{f'{line} ' * 7}(d6 for {line}: 3; {line}) {line}".split()


@pytest.fixture
def odd(solar):
    scores = dict.fromkeys(("physique", "agility", "intellect", "willpower"), 10)
    for verb, fields in [
        ("title", {"title": ODD}),
        ("adventure", {"title": ODD}),
        ("character", {"name": ODD, "concept": ODD, "complication": ODD, "notes": ODD, **scores}),
        ("item", {"owner": ODD, "name": ODD}),
        ("luck", {"name": ODD, "stakes": ODD}),
        ("rest", {}),
    ]:
        solar.referee.perform(actions()[verb](fields))
    solar.referee.perform(actions()["note"]({"text": f"{ODD}\n\n{ODD}"}), Seat("s", ODD))
    return solar


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_names_notes_and_stakes_stay_text_in_a_journal(odd, journal, form):
    text = journal(odd, form)
    page = Page(MARKDOWN.render(text) if form == "markdown" else text)
    assert not {"u", "a", "img", "code", "s", "script", "link"} & set(page.tags)
    assert page.text.count(ODD) == page.text.count("<u>") >= 12


def test_they_stay_text_on_a_sheet(odd):
    odd(f"set {quote(ODD)} player-notes {quote(ODD)}")
    state, people = chosen(odd.store, GAME_MASTER, [ODD])
    page = Page("".join(sheets_chunks(state, GAME_MASTER, people)))
    assert "u" not in page.tags and page.text.count(ODD) == 7
