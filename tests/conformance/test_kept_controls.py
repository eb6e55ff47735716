"""In random play, a button whose chance was kept shows what a fresh one would."""

from rollkeeper.model.records import Combatant
from rollkeeper.referee.button_odds import ButtonOdds
from rollkeeper.referee.rehearsal import Rehearsal
from rollkeeper.seats.seating import Seating
from rollkeeper.web.table.board import Board
from rollkeeper.web.table.cards import Cards
from rollkeeper.web.table.live_table import Moment


def test_a_kept_control_is_never_stale(tables):
    refusals = set()
    for table in tables():
        kept = ButtonOdds(table.play.referee)
        focus = table.state.all(Combatant)[0].id
        for _ in range(8):
            table.step()
            fresh = ButtonOdds(table.play.referee)
            for seat in table.seats()[:2]:
                moment = Moment(table.state, Seating(), (), Cards(())).known_to(seat)
                shown = Board(moment, seat, kept, focus).regions()
                assert shown == Board(moment, seat, fresh, focus).regions()
                for tile in shown["sheet"].get("attacks", []):
                    plain = Rehearsal(table.play.store, table.state, seat)
                    assert plain.allows(tile.verb, dict(tile.arguments)) == (not tile.refusal)
                    refusals.add(bool(tile.refusal))
    assert refusals or not table.game.attack_verb
