"""An order from an open form reaches whom it named then, or nobody."""

import pytest

from rollkeeper.errors import UnknownError
from rollkeeper.model.records import Combatant
from rollkeeper.referee.stale_names import brought_up_to_date
from rollkeeper.seats import visibility


def test_a_name_follows_its_bearer_or_is_refused(tables):
    followed = refused = 0
    for table in tables():
        then, store, harm = table.state, table.play.store, table.kinds["harm"]
        seats = table.seats()[:2]
        first, *_, last = then.all(Combatant)
        table.tries(f'rename "{first.name}" Other')
        table.tries(f'remove "{last.name}"')
        for _ in range(12):
            table.step()
        now, since = table.state, list(store.entries(then.number + 1, table.state.number))
        for seat in seats:
            seen = {who.id: who.name for who in visibility.combatants(now, seat)}
            seen |= {who.id: who.name for who in visibility.departed(now, seat)}
            for who in visibility.combatants(then, seat):
                if who.id in seen:
                    given = brought_up_to_date(harm, {"name": who.name}, now, seat, since)
                    assert given == {"name": seen[who.id]}
                    followed += seen[who.id] != who.name
                    continue
                with pytest.raises(UnknownError):
                    brought_up_to_date(harm, {"name": who.name}, now, seat, since)
                refused += 1
    assert followed and refused
