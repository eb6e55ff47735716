"""Commands and messages that stay within Discord's limits, whatever is in them."""

import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.rules_of_discord import Refused, check_commands, check_message
from rollkeeper.bot import layout, menu, shapes, slash
from rollkeeper.engine.actions import fields
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import actions
from rollkeeper.engine.scene.answer import Answer, Grid
from rollkeeper.errors import UnreadableError
from rollkeeper.model.installed_games import NO_GAME

QUIET = {"allowed_mentions": {"parse": []}}


def action(verb, **declared):
    """One that stays out of the catalog."""
    kind = type("Made", (Action,), {"__doc__": "Word " * 60, **declared})
    kind.verb, kind.examples, kind.who = verb, (verb,), "anyone"
    return kind


def test_every_action_is_a_command_with_all_its_options(host, discord):
    assert len(discord.commands) <= 41 - len(menu.EVERYDAY - actions().keys())
    for verb, kind in actions().items():
        name, _, sub = slash.typed_as(verb, NO_GAME)[1:].partition(" ")
        declared = discord.commands[name]["options"]
        if sub:
            declared = next(each for each in declared if each["name"] == sub)["options"]
        assert bool(sub) != (verb in menu.EVERYDAY)
        assert slash.kind_of(name, sub, NO_GAME).verb == verb
        options = {each["name"] for each in declared}
        assert shapes.MORE in options or options >= set(kind.fields), verb
    test = {each["name"]: each for each in discord.commands["test"]["options"]}
    difficulty = actions()["test"].fields["difficulty"]
    assert (test["difficulty"]["min_value"], test["difficulty"]["max_value"]) == (
        0,
        difficulty.high,
    )
    assert [each["value"] for each in test["attribute"]["choices"]][:2] == ["physique", "agility"]


def test_actions_that_are_too_much_for_discord_are_cut_to_fit(caplog):
    choices = [f"{n} {'x' * 80}" for n in range(25)]
    wide = {f"option_{n}": fields.choice("Help " * 50, choices, default=None) for n in range(30)}
    vast = action(
        "A verb with spaces that runs on for far too long",
        **wide,
        many=fields.choice("", map(str, range(26))),
        huge=fields.number("Any.", -(10**18), 10**18),
        pasted=fields.text("A file.", 5_000_000),
    )
    commands = slash.commands(
        [shapes.of_action(vast), *(shapes.command(f"own{n}", "Own.") for n in range(80))]
    )
    check_commands(commands)
    assert len(commands) == 100
    names = {each["name"] for each in commands}
    for verb in (place.kind.verb for place in menu.places() if place.command not in names):
        assert re.search(rf" {verb}\b.* only by /line", caplog.text)
    assert [each["name"] for each in shapes.of_action(vast)["options"][:2]] == ["many", "huge"]


def test_options_past_the_limit_are_given_together():
    texts = {f"text_{n}": fields.text("Words.", default="") for n in range(26)}
    wide = action("wide", **texts, n=fields.number("N.", 0, 9, default=0), loud=fields.flag("On."))
    check_commands([declared := shapes.of_action(wide)])
    assert "text-24, text-25, n, loud" in declared["options"][24]["description"]
    options = {"text-0": "a", shapes.MORE: 'text-25:"b: c" n:3 loud:True'}
    made = wide(slash.keyed(wide, slash.unpacked(wide, options)))
    assert (made.text_0, made.text_25, made.n, made.loud) == ("a", "b: c", 3, True)
    for wrong in ("nothing:1", "n", "loud:maybe"):
        with pytest.raises(UnreadableError):
            slash.unpacked(wide, {shapes.MORE: wrong})


@pytest.mark.parametrize("width", [0, 20])
def test_a_subject_of_any_size_is_divided_to_fit(width):
    texts = {f"text_{n}": fields.text("Help " * 30, default="") for n in range(width)}
    kinds = [action(f"verb{n}", **texts, __module__=f"game.f{n % 2}.verbs") for n in range(60)]
    parts = menu.divided("s" * 32, kinds)
    inner = {name: [shapes.of_action(k) | {"type": 1} for k in part] for name, part in parts}
    check_commands([shapes.command(name, "Word " * 30, each) for name, each in inner.items()])
    assert sorted(v["name"] for each in inner.values() for v in each) == sorted(
        k.verb for k in kinds
    )


def test_sentences_and_help_spell_a_command_with_its_subject(dunes, gm, ana):
    assert "/play round is not for players" in ana("play round").private.text
    assert "/dice duel" in gm("help").private.everything
    assert "players-undo" in gm.suggested("campaign rule", name="players")


@pytest.mark.parametrize(
    "body",
    [
        {"content": "hello"},
        QUIET | {"content": "x" * 2001},
        QUIET | {"embeds": [{"description": "🎲" * 2049}]},
        QUIET | {"embeds": [{"description": "x" * 4000}] * 2},
        QUIET | {"embeds": [{"image": {"url": "attachment://odds.svg"}}]},
        QUIET | {"content": "x", "components": [{"components": [{}] * 6}]},
    ],
)
def test_the_stand_in_refuses_what_discord_would(body):
    with pytest.raises(Refused):
        check_message(body, {"odds.svg": b""})


def test_a_long_roll_is_one_message_with_its_total_and_every_die_attached(dunes, ana):
    rolled = ana("roll", expression="+".join(["10d1000"] * 100)).public
    whole = rolled.files["result.txt"].decode()
    assert f"= {rolled.embed['title']}" in rolled.text and len(rolled.text) < 1000
    assert whole.count("10d1000 [") == 100


def test_a_long_note_and_many_buttons_fit(dunes, host, gm):
    note = "🎲*" * 1900
    assert note in gm("note", text=note).public.files["result.txt"].decode()
    scores = "--physique 9 --agility 9 --intellect 9 --willpower 9"
    host.terminal("\n".join(f"character {'N' * 70}{n} {scores}" for n in range(20)))
    called = gm("call", roll="agility").public
    assert gm.presses(called, "My options").private.buttons
    assert gm("show").private and gm("help").private and gm("log", limit=100).private.files


def test_no_name_or_note_mentions_anyone_or_changes_the_formatting(dunes, gm):
    words = "@everyone <@2> <@&5> **bold** ||x|| `code` [a](https://b.example) :smile: \\"
    noted = gm("note", text=words).public
    assert noted.text.replace("\u200b", "").endswith(words)
    assert not re.search(r"[*|`\[<]|@[\w&]|:\S", re.sub(r"\\.", "", noted.markdown))
    assert layout.said("Note: a\n# Critical!\n```").body == "Note: a\n> \\# Critical!\n> \\`\\`\\`"


@given(
    st.lists(st.text("`*_~\\@\n🎲 a", max_size=12).map(lambda s: s * len(s) ** 2), max_size=6),
    st.lists(st.tuples(*[st.text("`*\\\n🎲 a", max_size=30)] * 2), max_size=60),
)
def test_any_answer_is_within_the_limit_and_closes_its_fences(lines, rows):
    answer = Answer(tuple(lines), blocks=(Grid("", ("a", "b"), tuple(rows)),))
    body = layout.of_answer(answer, "").body
    check_message(QUIET | {"embeds": [{"description": body}]}, {})
    assert body.count("```") in (0, 2)


def test_odds_come_with_a_picture_that_discord_shows(gm):
    compared = gm("odds", expression="2d6 vs 1d12", at_least=10, format="csv").private
    assert "At least 10: 16.7%" in compared.text
    assert compared.embed["image"]["url"] == "attachment://odds.png"
    assert compared.files["odds.csv"].startswith(b'"total","2d6","1d12"')
    picture = Image.open(io.BytesIO(compared.files["odds.png"]))
    area = {colour: count for count, colour in picture.getcolors(10**6)}
    # Each set of bars adds up to certainty, on the same scale.
    assert area[0x00, 0x72, 0xB2] == pytest.approx(area[0xE6, 0x9F, 0x00], rel=0.03)
    for expression in ("1d1", "100d20", "1d6-1000000", "1d2*1000000000000", "d6 vs 1d1000 # 骰"):
        assert "mean" in gm("odds", expression=expression).private.text


def test_the_odds_of_outcomes_are_bars_of_text(dunes, ana):
    odds = ana("test", name="Kaylia", attribute="physique", odds=True).private
    assert "success   60%  ██████████\nfailure   30%  █████\n" in odds.text
