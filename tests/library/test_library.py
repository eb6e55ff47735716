"""The public Python interface, held against its manual."""

import doctest
import re

import pytest

import rollkeeper
from rollkeeper.rules import hits, solar
from terminal import ROOT

PAGE = ROOT / "docs/library.md"


@pytest.mark.parametrize("page", [PAGE, PAGE.with_name("for-programmers.md")], ids=lambda p: p.stem)
def test_the_manuals_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("module", [rollkeeper, solar, hits])
def test_every_public_name_is_in_the_manual(module):
    described = set(re.findall(r"`(\w+)", PAGE.read_text(encoding="utf-8")))
    assert set(module.__all__) <= described


@pytest.mark.parametrize(
    "call",
    [
        lambda: rollkeeper.roll("1d"),
        lambda: rollkeeper.roll("1d6", faces=[1, 2]),
        lambda: rollkeeper.roll("1d6", faces=[]),
        lambda: rollkeeper.roll("1d6", faces=[1], seed=1),
        lambda: rollkeeper.roll("1d6", dialect="klingon"),
        lambda: rollkeeper.odds("10000d1000000"),
        lambda: rollkeeper.odds("1d6!", depth=-1),
        lambda: rollkeeper.simulate("1d6", trials=0),
    ],
)
def test_every_refusal_has_one_base(call):
    with pytest.raises(rollkeeper.RollkeeperError):
        call()


@pytest.mark.parametrize(
    "extras", [{}, {"damage_type": "impaling", "armor": 1}, {"sparring": True}]
)
def test_landing_every_strike_gives_the_damage_that_the_odds_foretell(extras):
    attack = hits.Attack(1, 30, 12, **extras)
    found = rollkeeper.chances(
        lambda dice: hits.land(dice, attack, hits.strike(dice, attack)).damage
    )
    assert found == hits.strike_odds(attack).damage.chances


def test_hits_are_scored_by_the_standard_chart():
    assert rollkeeper.roll("2d60hits", faces=[60, 45]).total == 17
    assert rollkeeper.odds("1d20hits").highest == rollkeeper.simulate("1d20hits", seed=1).highest
