"""What happens to someone while a roll or the foes' turn waits on them, in every game."""

import io
from contextlib import closing, suppress

import pytest

from random_play import NAMES
from rollkeeper import RollkeeperError
from rollkeeper.model.condition import is_down
from rollkeeper.model.records import Combatant
from rollkeeper.model.sides import stance_of
from rollkeeper.model.waiting import Call, Question
from rollkeeper.play.log.search import read_log
from rollkeeper.referee.offers import offers
from rollkeeper.referee.referee import Referee
from rollkeeper.seats.visibility import GAME_MASTER, ONLOOKER
from rollkeeper.storage.backup import export_chunks, restore
from rollkeeper.storage.store import Store


def test_nothing_that_was_waiting_names_someone_who_has_since_been_hidden(tables):
    taken = 0
    for table in tables():
        for _ in range(25):
            table.step()
            waiting, first = offers(table.state, GAME_MASTER), table.state.number + 1
            foes = [c for c in table.state.all(Combatant) if stance_of(table.state, c) == "foes"]
            if not (waiting and foes):
                continue
            for number, who in enumerate(foes):
                table.tries(f'edit "{who.name}" hidden=on name=Veiled{number}x')
            for offer in offers(table.state, GAME_MASTER):
                taken += bool(table.tries(offer.line))
            store = table.play.store
            told = list(read_log(store, ONLOOKER, first, store.latest(), newest_first=False))
            assert "Veiled" not in repr(told)
            while store.tops(store.latest())[0] >= first:
                table.play("undo")
    assert taken


def test_an_overruling_of_the_foes_plays_no_round_twice(tables):
    overruled = 0
    for table in tables():
        for _ in range(12):
            table.step()
            if not (played := table.tries("auto")):
                continue
            entry = table.play.store.entry(played["entry"])
            table.tries("answer --all")
            before = table.state.play
            with suppress(RollkeeperError):
                if not before.auto and (ruling := table.ruling(entry)):
                    action = table.kinds["overrule"](ruling | {"entry": entry.number})
                    table.play.referee.perform(action)
                    # The turn passes over one whom the ruling fells.
                    acting = table.state.get(Combatant, before.turn)
                    assert table.state.play.round <= before.round + is_down(table.state, acting)
                    overruled += 1
    assert overruled


def while_something_waits(tables, steps=30):
    """Each moment of random play at which something new waits. The caller's doings are undone."""
    found = 0
    for table in tables():
        seen, store = set(), table.play.store
        for _ in range(steps):
            table.step()
            waiting = {(each.about, each.label) for each in offers(table.state, GAME_MASTER)}
            if waiting - seen:
                found, first = found + 1, table.state.number + 1
                yield table
                while store.tops(store.latest())[0] >= first:
                    table.play("undo")
            seen = waiting
    assert found


class MiddlingDice:
    def roll(self, count, sides, purpose):
        return [sides // 2 + 1] * count


def outcomes(table, store=None):
    """What each offer that is ready would do to everyone's health and gear."""
    store = store or table.play.store
    state, found = store.state(), []
    for offer in (each for each in offers(state, GAME_MASTER) if each.style != "form"):
        action = table.kinds[offer.verb](offer.arguments)
        after = Referee(store, MiddlingDice())._play(action, GAME_MASTER, state).state
        people = after.all(Combatant)
        found.append([(c.id, c.health, len(after.items(c)), len(after.effects(c))) for c in people])
    return found


def test_a_rename_changes_nothing_that_waits_but_the_name(tables):
    for table in while_something_waits(tables):
        before, names = outcomes(table), [who.name for who in table.state.all(Combatant)]
        for number, name in enumerate(names):
            table.play(f'rename "{name}" Renamed{number}x')
        assert outcomes(table) == before
        told = [each.text for each in table.state.all(Question)]
        # Gear and powers are given the stock names too.
        assert [text for text in told for name in set(names) - set(NAMES) if name in text] == []


@pytest.mark.parametrize(
    "crossing", ["heal {} full", "harm {} 999", "remove {}", "retire {}", "set {} side neutral"]
)
def test_what_still_waits_after_a_crossing_can_be_done_and_undo_brings_back_the_rest(
    tables, crossing
):
    for table in while_something_waits(tables, 20):
        before, latest = outcomes(table), table.state.number
        concerned = {each.about for each in offers(table.state, GAME_MASTER)}
        people = [who for who in table.state.all(Combatant) if who.id in concerned]
        who = table.chance.choice(people or table.state.all(Combatant))
        table.tries(crossing.format(f'"{who.name}"'))
        outcomes(table)
        while table.play.store.tops(table.state.number)[0] > latest:
            table.play("undo")
        assert outcomes(table) == before


def test_what_waits_goes_on_alike_in_a_restored_campaign(tables, tmp_path):
    for table in while_something_waits(tables, 12):
        export, path = "".join(export_chunks(table.play.store)), tmp_path / "copy.rollkeeper"
        restore(io.BytesIO(export.encode()), path, overwrite=True)
        with closing(Store(path)) as copy:
            assert offers(copy.state(), GAME_MASTER) == offers(table.state, GAME_MASTER)
            assert outcomes(table, copy) == outcomes(table)


def test_an_overruling_tells_of_each_question_and_call_that_it_opens(tables):
    overruled = 0
    for table in tables():
        for _ in range(20):
            table.step()
            entry, before = table.chance.choice(table.steps[-5:]).entry, table.state
            with suppress(RollkeeperError):
                if entry.throws and (ruling := table.ruling(entry)):
                    action = table.kinds["overrule"](ruling | {"entry": entry.number})
                    told, overruled = table.play.referee.perform(action).as_json()["text"], 1
                    for each in table.state.all(Question):
                        assert each.id in before.loaded or each.text in told
                    for each in table.state.all(Call):
                        who = table.state.get(Combatant, each.character)
                        assert each.id in before.loaded or who.name in told
    assert overruled


@pytest.mark.parametrize("verb", ["round", "turn", "auto"])
def test_a_players_impossible_face_is_never_tried_on_the_foes_dice(tables, verb):
    played = 0
    for table in tables():
        table.tries("rule no-game-master on\nrule players-give-faces on")
        for _ in range(15):
            table.step()
            try:
                played += bool(table.play(f"{verb} --faces 9999", table.seats()[-1]))
            except RollkeeperError as refusal:
                assert "cannot show" not in str(refusal)
    assert played
