"""Ready answers, such as a kind of weapon, that fill in the fields of an action."""

import pytest

from rollkeeper.engine.actions.catalog import action_for, actions
from rollkeeper.model.installed_games import installed


def test_every_preset_gives_values_that_its_fields_take():
    found = [
        (kind, key, value)
        for game in installed()
        for kind in actions(game).values()
        for field in kind.fields.values()
        for preset in field.presets.values()
        for key, value in preset.items()
    ]
    assert found
    assert [kind.fields[key].read(key, value) for kind, key, value in found] == [
        value for _, _, value in found
    ]


@pytest.mark.parametrize(
    ("options", "traits"),
    [
        ("--kind sword", ["cutting"]),
        ("--kind spear", ["impaling", "throwable"]),
        ("--kind bow", ["impaling", "ranged", "bow"]),
        ("--kind gun --type crushing", ["crushing", "ranged", "loaded"]),
        ("--kind club", ["crushing"]),
    ],
)
def test_a_kind_of_weapon_fills_in_what_was_not_given(hits, options, traits):
    hits(f"weapon Brann bow {options}")
    assert hits("show Brann")["gear"][0]["traits"] == traits


def test_an_action_made_again_from_its_logged_arguments_is_the_same():
    weapon = action_for("weapon")
    first = weapon({"owner": "Brann", "name": "pike", "kind": "spear", "throwable": False})
    again = weapon(first.given)
    assert (again.type, again.throwable) == ("impaling", False)
