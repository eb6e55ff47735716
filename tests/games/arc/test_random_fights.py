import random
from contextlib import suppress

import pytest

from rollkeeper.errors import IllegalError
from rollkeeper.games.arc.records import Fighter
from rollkeeper.games.criticals.fumble_rules import LONGEST_CHAIN
from rollkeeper.model.condition import is_down
from rollkeeper.model.records import Effect, Record
from rollkeeper.model.waiting import Question
from rollkeeper.storage.store import Store

GEAR = [
    "weapon {} gear --type cutting --crafter 12",
    "weapon {} gear --throwable --type impaling",
    "weapon {} gear --thrown --bonus 2",
    "weapon {} gear --loaded --vehicle 2",
    "weapon {} gear --bow --forces-dodge",
    "weapon {} gear --laser",
    "spell {} gear --cost 3 --thrown",
    "spell {} gear --kind fun",
]
OPTIONS = ["", "", "", "--sparring", "--aim right-arm", "--ranged", "--secret", "--using tail"]
RULES = ["criticals full", "dodge-ties defender", "five-percent-rule off", "criticals simple"]


def muster(play, pick):
    play(f"rule {pick(RULES[:1] * 3 + RULES)}")
    for name, side in zip("ABCD", ("red", "blue") * 2, strict=True):
        worn = pick(["", "--helm", "--heavy-armor --armor 1", "--hidden"])
        play(f"fighter {name} --dice {pick([2, 3, 4])}d{pick([30, 40, 60])} --side {side} {worn}")
        play(pick(GEAR).format(name))


def next_order(state, standing, pick):
    if waiting := state.all(Question):
        names = [who.name for who in state.all(Fighter) if who.id in waiting[0].candidates]
        return f"answer {pick(['', '--all', *names, *waiting[0].choices])}"
    who = pick(standing)
    foe = pick([each for each in standing if each.side != who.side])
    attack = f"strike {who.name} {foe.name} --with {pick(['gear', 'gear', 'unarmed'])}"
    chores = ["turn", "round", f"heal {who.name}", f"bandage {who.name}", f"recover {who.name}"]
    if state.effects(who):
        chores += [f"end {who.name} --all"]
    # A low first die makes fumbles, and so rows and chains, common.
    return pick([f"{attack} {pick(OPTIONS)}"] * 5 + [f"{attack} --faces 1,2,..."] * 3 + chores)


@pytest.mark.parametrize("seed", range(6))
def test_a_random_fight_ends_reloads_and_can_be_wholly_undone(campaign, seed):
    play, pick = campaign("hits", seed), random.Random(seed).choice
    start = play.records()
    muster(play, pick)
    for _ in range(1000):
        state = play.store.state()
        standing = [who for who in state.all(Fighter) if not is_down(state, who)]
        if len({who.side for who in standing}) < 2 and not state.all(Question):
            break
        order = next_order(state, standing, pick)
        # A spoiled weapon, a numbed limb or an idle bandage is refused, and the fight goes on.
        with suppress(IllegalError):
            assert play(order)["text"].count(" strikes ") <= 1 + LONGEST_CHAIN
    else:
        pytest.fail("The fight did not end.")
    assert all(who.health <= who.max_health and who.ep >= 0 for who in state.all(Fighter))
    assert all(state.maybe(Fighter, effect.owner) for effect in state.all(Effect))

    reopened = Store(play.store.path)
    assert reopened.state().all(Record) == play.records()
    assert reopened.verify(rebuild=False)
    reopened.close()

    play("undo\n" * play.store.latest())
    assert play.records() == start
