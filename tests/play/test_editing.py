"""Changing a campaign by hand: set, rename, remove, house rules and notes."""

from contextlib import suppress

import pytest

from playing import durabilities
from rollkeeper import RollkeeperError
from rollkeeper.dice.source_text import NotationError
from rollkeeper.errors import ForbiddenError, UnknownError, UnreadableError
from rollkeeper.model.records import Combatant, Item
from rollkeeper.play.editing.editable import editable


def test_set_changes_the_present_value_and_says_what_it_was(solar):
    assert solar("set kay luck 2")["text"] == "Kaylia: Luck is now 2 (it was 4)."
    assert solar('set Fhet "Max Luck" 5')["text"] == "Fhet: full Luck is now 5 (it was 4)."
    assert solar("set Fhet notes limps")["text"] == "Fhet: secret notes are now limps."
    solar("set Kaylia durability 5 --item pistol\nset Kaylia Max_Vitality 20")
    sheet = solar("show Kaylia")
    assert (sheet["luck"], sheet["max_luck"], sheet["vitality"]) == (2, 4, 20)
    assert durabilities(sheet) == {"heavy pistol": 5}


@pytest.mark.parametrize(
    "line, cause",
    [
        ("set Kaylia luck +1", "not a change"),
        ("set Kaylia lukc 1", "luck?"),
        ("set Kaylya luck 1", "Kaylia?"),
        ("rename Kaylia FHÉT", "already"),
        ("rename Kaylia 2d6", "means something else"),
        ("remove", "Say what"),
    ],
)
def test_a_bad_edit_changes_nothing(line, cause, solar):
    assert cause in solar.refused(line)


@pytest.mark.parametrize(
    ("line", "kind", "field"),
    [
        ("set Kaylia luck lots", UnreadableError, "luck"),
        ("set Kaylia recovery 1d", NotationError, "value"),
        ("remove --note 1", UnknownError, None),
        ("rule stack-dice perhaps", UnreadableError, "stack-dice"),
        ("rule hit-chart nonsense", UnknownError, "name"),
    ],
)
def test_a_bad_value_or_name_in_an_edit_changes_nothing(solar, line, kind, field):
    solar.refuses(line, kind, field)


@pytest.mark.parametrize("game, gear", [("solar", "item Fhet rope"), ("hits", "weapon Brann axe")])
def test_every_field_can_be_set_and_no_value_spoils_the_campaign(game, gear, request):
    play = request.getfixturevalue(game)
    play(gear)
    state = play.store.state()
    item = state.all(Item)[-1]
    subjects = {type(who): (who, f'"{who.name}"') for who in state.all(Combatant)}
    subjects[Item] = item, f"{state.get(Combatant, item.owner).name} --item {item.name}"
    with play.store.transaction(write=True):
        for record, named in subjects.values():
            for key, field in editable(record, play.store.game).items():
                before = play.store.latest()
                for value in ("none", "-1", "0", "2", "on", "2d20", *field.field.choices[:1]):
                    with suppress(RollkeeperError):
                        play(f"set {named} {key} {value}")
                assert play.store.latest() > before, key
    assert all(play(f'show "{who.name}"')["id"] == who.id for who in state.all(Combatant))
    assert play.store.verify(rebuild=False)


def test_a_player_sets_only_their_own_words(solar):
    seat = solar.seat("Kaylia")
    assert solar("set Kaylia concept Star pilot", seat)["value"] == "Star pilot"
    solar.refuses("set Kaylia luck 6", ForbiddenError, "field", seat=seat)
    assert "Fhet" in solar.refuses("set Fhet concept Fool", ForbiddenError, seat=seat)


def test_names_match_loosely_and_an_exact_one_wins(solar):
    solar("rename Fhet Kay\nrename Void Ångström’s Hound\nopponent Kayak --hd 1")
    typed = ("KAY", "kayl", "angstrom's", "hound")
    found = [solar(f"show {each}")["name"] for each in typed]
    assert found == ["Kay", "Kaylia", "Ångström’s Hound", "Ångström’s Hound"]
    assert "Kaylia, Kay or Kayak" in solar.refuses("show ka", UnknownError, "name")


def test_removing_someone_takes_all_that_points_at_them(solar):
    solar("round\ncall luck Kaylia\nattack Kaylia Void --faces 8")
    before = solar.records()
    solar("remove Kaylia")
    table = solar("show")
    assert (table["questions"], table["calls"], solar.store.state().all(Item)) == ([], [], [])
    solar("undo")
    assert solar.records() == before


def test_notes_are_written_rewritten_removed_and_kept_secret(solar):
    seat = solar.seat("Kaylia")
    first, second = (solar(f"note {words}")["note"] for words in ("Rain", "A spy --secret"))
    solar(f"note Sun --replace {first}\nnote A double spy --replace {second}")
    assert [note["text"] for note in solar("notes")["notes"]] == ["Sun", "A double spy"]
    solar(f"remove --note {second}\nundo")
    assert [note["text"] for note in solar("notes", seat)["notes"]] == ["Sun"]
    assert "spy" not in str(solar("log", seat))


def test_a_negative_amount_is_refused_with_the_verb_that_was_meant(solar):
    assert "heal" in solar.refuses("harm Kaylia -5", UnreadableError, "amount")
    assert "harm" in solar.refuses("heal Kaylia -5", UnreadableError, "amount")
    assert solar("harm Kaylia 1d6-3 --faces 1")["damage"] == 0


def test_a_hit_chart_that_cannot_be_read_changes_nothing(hits):
    hits.refuses("rule hit-chart nonsense", UnreadableError)
    hits("rule hit-chart rhydin")
