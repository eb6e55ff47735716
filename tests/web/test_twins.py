"""Two campaigns that differ only in secrets give a player the same bytes on every route."""

import itertools
import re

import pytest

import twins
from rollkeeper.engine.actions.catalog import actions
from rollkeeper.model.installed_games import find_game
from serving import Client, entries_until_state

READS = (
    "/state", "/log", "/seats", "/journal", "/journal?format=html", "/sheets",
    "/sheets?name=Brute&name=Deacon&name=Rival", "/roll-tables/export",
    "/roll-tables/export?format=csv", "/roll-tables/export?format=foundry", "~/earlier?before=999",
    "~/last-time", *(f"~/dialogs/{name}" for name in ("notes", "recap", "tables", "characters")),
)  # fmt: skip
NUMBERED = ("~/dialogs/edit/", "~/dialogs/gear/", "~/dialogs/things/", "~/character/")


def all_that_reaches(client, game):
    """By what was asked."""
    found = {path: client.ask("GET", path).text for path in READS}
    ids = [each["id"] for each in client.get("/state")["combatants"]]
    paths = [f"{path}{number}" for path in NUMBERED for number in ids]
    paths += [
        f"~/dialogs/tables/{number}?find={word}" for number in range(40) for word in ("", "Amb")
    ]
    found |= {path: client.ask("GET", path).text for path in paths}
    found |= {line: client.tries(line).text for line in twins.questions(game)}
    for kind in (each for each in actions(find_game(game)).values() if each.who != "gm"):
        named = [key for key, field in kind.fields.items() if field.names == "combatant"]
        for other in ("Brute", "Known", "Deacon") if named[1:] else ("",):
            given = dict(zip(named, ("Hero", other), strict=False))
            form = client.ask("POST", f"~/dialogs/form/{kind.verb}", given)
            found[f"form {kind.verb} {other}"] = form.text
        found[f"complete {kind.verb}"] = str(client.get("/complete", line=f"{kind.verb} Hero "))
    for target in ids:
        with client.stream(f"~/live?target={target}&picked=999") as events:
            found[f"page {target}"] = str(next(events))
    with client.stream(after=0) as events:
        found["stream"] = str(entries_until_state(events))
    return found


def play(served, game, twin):
    gm = Client.of(served.links(served.create("Twin", game)))
    first, *rest = filter(str.strip, twins.script(game, twin).splitlines())
    gm(first)
    ann = gm.invite("Ann", "Hero")
    with ann.stream("~/live") as page, ann.stream() as api:
        gm("\n".join(rest))
        gm("rule players-give-faces on")
        drawn = [ann(f"draw {how}") for how in ("Road --faces 1", "Skies --faces 1")]
        drawn.append(ann("draw Road --faces 2"))
        gm("answer --all")
        gm("roll 1d1 # The end")
        # A live page skips moments as it needs to, so only what it must never hold is checked.
        for events in (page, api):
            for text in itertools.takewhile(lambda t: "The end" not in t, map(str, events)):
                assert not re.search("clone|herself|infected|watched|Ambush|Feast|Spy 4", text)
    found = all_that_reaches(ann, game) | {"drawn": str(drawn)}
    return {key: twins.timeless(text).replace(ann.id, "") for key, text in found.items()}, gm


@pytest.mark.parametrize("game", twins.SCRIPTS)
def test_a_player_gets_the_same_bytes(served, game, unhurried):
    (one, gm), (other, other_gm) = (play(served, game, twin) for twin in (0, 1))
    for key in one:
        assert one[key].split(",") == other[key].split(","), key
    assert gm("show Brute") != other_gm("show Brute")
    # They were answered, and not all refused alike.
    assert "mean_damage" in one[twins.ASKED[game][1]] and "Dust" in one["tables Road"]


@pytest.mark.parametrize("game", twins.SCRIPTS)
def test_the_house_rule_shows_a_foes_numbers(table, game):
    gm = table(game)
    name, verb, foe = (
        ("Kaylia", "attack", "Void") if game == "solar" else ("Brann", "strike", "Ogre")
    )
    ann = gm.invite("Ann", name)
    gm("rule foe-numbers on")
    numbers = ("vitality", "max_vitality", "hd") if game == "solar" else ("hp", "max_hp", "dice")
    assert [ann(f"show {foe}")[key] for key in numbers] == [gm(f"show {foe}")[k] for k in numbers]
    assert ann(f"{verb} {name} {foe} --odds") == gm(f"{verb} {name} {foe} --odds")
    assert gm(f"harm {foe} 1")["text"] == ann("log --limit 1")["entries"][0]["text"]
