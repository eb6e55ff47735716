"""A page is sent only what it lacks."""

import json

from hypothesis import given
from hypothesis import strategies as st

from rollkeeper.web.table.edits import edits

PIECES = st.lists(st.sampled_from("abcdef"))


@given(PIECES, PIECES)
def test_edits_make_the_new_pieces_and_repeat_none_that_the_page_holds(old, new):
    found = edits(old, new)
    runs = ([edit] if isinstance(edit, str) else old[slice(*edit)] for edit in found)
    assert [piece for run in runs for piece in run] == new
    assert not any(edit in old for edit in found)


def poll(client, **params):
    text = client.ask("GET", "~/live", params={"poll": "now", **params}).raise_for_status().text
    fields = dict(line.split(": ", 1) for line in text.strip().splitlines())
    return json.loads(fields["data"]), fields["id"]


def cards(news):
    return [edit for edit in news["regions"]["roster"] if '<li id="card-' in edit]


def test_a_page_that_connects_again_gets_only_the_cards_and_entries_that_changed(gm):
    gm("opponent Imp --hd 1 --vitality 9 --count 20")
    first, mark = poll(gm)
    assert len(cards(first)) == 23
    nothing, mark = poll(gm, mark=mark)
    assert nothing == {}
    gm('harm "Imp 7" 2\nremove "Imp 3"\nopponent Ogre --hd 3')
    news, _ = poll(gm, mark=mark, poll="wait")
    assert len(news["entries"]) == 3
    harmed, no_longer_last, added = cards(news)
    assert "Imp 7" in harmed and "Imp 20" in no_longer_last and "Ogre" in added


def test_a_mark_that_is_used_up_or_another_seats_gets_the_whole_page(gm):
    player = gm.invite("Ann", "Kaylia")
    _, mark = poll(gm)
    assert len(cards(poll(player, mark=mark)[0])) == 3
    assert poll(gm, mark=mark)[0] == {}
    assert len(cards(poll(gm, mark=mark)[0])) == 3
