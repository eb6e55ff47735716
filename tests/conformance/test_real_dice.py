"""Dice that a player rolls by hand, while secrets and play change the roll, in every game."""

from contextlib import suppress

from rollkeeper import NeedsDiceError, RollkeeperError
from rollkeeper.engine.scene.recording_dice import ASK, with_hand
from rollkeeper.model.records import Combatant


def rolls(table):
    """A player's seat, and one of their rolls."""
    seat = table.chance.choice(table.seats()[1:])
    (own,) = (table.state.get(Combatant, each).name for each in seat.plays)
    verbs = [v for v, kind in table.kinds.items() if kind.who == "owner" and "odds" in kind.fields]
    action = table.order(
        table.chance.choice([table.game.attack_verb or verbs[0]] * len(verbs) + verbs)
    )
    return seat, type(action)(action.given | {next(iter(action.fields)): own})


def by_hand(table, seat, action, meanwhile=lambda: None):
    """Answer each prompt with middling faces. Gives the prompts, and the entry, which is undone."""
    faces, asked = ASK, []
    while True:
        try:
            typed = type(action)(action.given | {"faces": faces})
            number = table.play.referee.perform(typed, seat).result["entry"]
        except NeedsDiceError as needs:
            asked.append((needs.count, needs.sides, needs.purpose))
            faces = with_hand(faces, needs, f"{needs.sides // 2 + 1}," * needs.count)
            meanwhile()
        else:
            entry, store = table.play.store.entry(number), table.play.store
            while store.tops(store.latest())[0] >= number:
                table.play("undo")
            return asked, entry


def change_everyones_dice(table, options=""):
    for who in table.state.all(Combatant):
        for change in ("--kind negative", "--add-sides 3"):
            table.tries(f'effect "{who.name}" changed {change} {options}')


def check_each_face_is_on_its_own_die(asked, entry):
    thrown = {(each.sides, each.purpose) for each in entry.throws if each.by_hand}
    assert thrown <= {(sides, purpose) for _, sides, purpose in asked}


def test_a_secret_effect_changes_no_prompt_and_moves_no_face_to_another_die(tables):
    compared = 0
    for table in tables():
        table.tries("rule players-give-faces on")
        plain = []
        for _ in range(8):
            with suppress(RollkeeperError):
                seat, action = rolls(table)
                plain.append((seat, action, by_hand(table, seat, action)[0]))
        change_everyones_dice(table, "--secret")
        for seat, action, expected in plain:
            asked, entry = by_hand(table, seat, action)
            assert asked == expected
            check_each_face_is_on_its_own_die(asked, entry)
            compared += bool(asked)
    assert compared


def test_no_face_is_judged_on_a_die_that_changed_while_it_was_thrown(tables):
    tried = 0
    for table in tables():
        table.tries("rule players-give-faces on")
        for _ in range(3):
            changes = [change_everyones_dice]
            with suppress(RollkeeperError):
                seat, action = rolls(table)
                asked, entry = by_hand(
                    table, seat, action, lambda c=changes, t=table: c and c.pop()(t)
                )
                assert {t.sides for t in entry.throws if t.by_hand} <= {each[1] for each in asked}
            tried += not changes
    assert tried
