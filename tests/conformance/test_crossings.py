"""What happens to someone while a roll or the foes' turn waits on them, in every game."""

from contextlib import suppress

from rollkeeper import RollkeeperError
from rollkeeper.model.condition import is_down
from rollkeeper.model.records import Combatant
from rollkeeper.model.sides import stance_of
from rollkeeper.play.log.search import read_log
from rollkeeper.referee.offers import offers
from rollkeeper.seats.visibility import GAME_MASTER, ONLOOKER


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
