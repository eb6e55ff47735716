"""A seeded walk through both games that presses every button and sends every form of the page.

It knows the page only by its HTML, so it meets new controls by itself. None may be refused where
the page could have known, show the other game's options, or print a terminal's words.
ROLLKEEPER_WALKS=20 makes twenty walks of each game in place of one.
"""

import json
import os
import random
import re

import pytest

from markup import choices, inputs, parse, values_of
from rollkeeper import RandomDice
from rollkeeper.engine.actions import catalog
from rollkeeper.engine.actions.rule_settings import settings
from rollkeeper.model.entry import NO_MOVES
from rollkeeper.model.installed_games import game_named, installed
from rollkeeper.model.records import Combatant
from rollkeeper.play.editing.editable import editable
from rollkeeper.referee.command_line import read_line
from rollkeeper.referee.referee import Referee
from rollkeeper.seats import visibility
from serving import Client

WALKS = int(os.environ.get("ROLLKEEPER_WALKS", "1"))
STOPS, MOVES_BETWEEN, TRIES = 2, 10, 4
OPENERS = ("do", "form", "dialog")


def terminal_words():
    """Options, placeholders, and a bare verb where a sentence advises one."""
    verbs = catalog.verbs_of(catalog.installed_games.NO_GAME)
    joined = "|".join(verb for verb in verbs if "-" in verb)
    advised = "|".join(verbs)
    return re.compile(
        r"\bmax-[a-z]|-fumble\b|\d\.\d{3,} seconds"
        r"|(?<![\w-])--[a-z]|see help|\b(NAME|EXPR|FILE|OPTIONS)\b|\brollkeeper [a-z]"
        rf"|\b({joined})\b|: ({advised}) lists"
        rf"|\b(with|[Uu]se|see|[Tt]ype|[Tt]ry) ({advised})( first| instead)?[.:]"
    )


def own_words(game):
    """The words that a game shows, and the names and values of its forms' fields."""
    declared = catalog._declared(game).values()
    fields = [pair for kind in declared for pair in kind.fields.items()]
    options = {
        *(key for key, _ in fields),
        *(word for _, field in fields for word in field.choices),
        *(word for _, field in fields if field.choices_of for word in field.choices_of(game)),
        *catalog.verbs_of(game),
        *settings(game),
    }
    return {*game.labels.terms, *game.pools.values(), game.referee} - {"the game master"}, options


def in_sight(form):
    """The page's script hides the fields that the form lists as idle."""
    return [node for node in inputs(form) if node["name"] not in form["data-idle"].split()]


def is_typed(node):
    return node.tag != "select" and node["type"] not in ("radio", "checkbox", "hidden")


class Walk:
    def __init__(self, served, game, seed):
        self.random, self.game = random.Random(f"{game}{seed}"), game_named(game)
        self.table = served.sample(game)
        self.gm = Client.of(served.links(self.table))
        hero = visibility.combatants(self.table.store.state(), visibility.GAME_MASTER)[0]
        self.player, self.hero = self.gm.invite("Ann", hero.name), hero.id
        self.gm.ask("POST", "/actions/table-add", {"text": "Weather\n1-3 Rain\n4-6 Hail"})
        self.gm("note The bridge is out\ntable-set Weather --shared on")
        self.gm(
            "note Tall --title Ferryman\nnote Cold --title Vault --to everyone\nclock Tide --of 9"
        )
        theirs = [own_words(other) for other in installed() if other.id != game]
        words, options = own_words(self.game)
        records = self.table.store.state().all(Combatant)
        options |= {key for record in records for key in editable(record, self.game)}
        self.foreign_options = set().union(*(each for _, each in theirs)) - options
        foreign = set().union(*(each for each, _ in theirs)) - words
        self.foreign_words = re.compile(rf"\b({'|'.join(foreign)})\b")
        self.terminal_words = terminal_words()
        self.faults, self.sheets, self.done, self.met = {}, {}, set(), set()

    def fault(self, where, what):
        self.faults.setdefault(what, where)

    def read(self, where, text):
        for pattern in (self.terminal_words, self.foreign_words):
            for found in pattern.finditer(text):
                self.fault(where, f"says {text[max(0, found.start() - 40) : found.end() + 20]!r}")

    def look(self, where, html):
        page = parse(html)
        self.read(where, page.words)
        for node in inputs(page):
            shown = {node["name"], *(choices(node) if node.tag == "select" else ())}
            for each in shown & self.foreign_options:
                self.fault(where, f"offers the other game's {each}")
        return page

    def regions(self, seat, query=""):
        with seat.stream(f"~/live?poll=now&{query}") as events:
            _, news = next(events)
        feed = [entry["html"] for entry in news["start"][-3:]]
        return self.look("the page", "".join([*news["regions"].values(), *feed]))

    def send(self, seat, where, order, *, typed=(), keep=False):
        """A refusal is fair only if it marks a field that was typed in and could not be checked."""
        reply = seat.ask("POST", "~/do", order)
        assert reply.status_code < 500, (where, order)
        answer = reply.json()
        if not reply.is_success:
            self.read(where, answer["error"])
            if answer.get("field") not in typed:
                self.fault(f"{where} {order['given']}", f"is refused: {answer['error']}")
            return
        self.done.add((seat is self.gm, order["verb"]))
        if "html" in answer:
            self.look(where, answer["html"])
            return
        self.read(where, answer["text"])
        if not keep and order["verb"] not in NO_MOVES:
            back = "redo" if order["verb"] == "undo" else "undo"
            # Foes who were played unasked have an entry of their own.
            played = self.table.store.entry(self.table.store.latest()).verb == "auto"
            for _ in range(1 + (played and order["verb"] != "auto")):
                Referee(self.table.store).perform(read_line(back))

    def invent(self, node):
        if node.tag == "select":
            return self.random.choice(choices(node) or [""])
        if node["type"] == "checkbox":
            return [node["value"]] if "data-many" in node else True
        if node["type"] == "radio":
            return node["value"]
        if node["type"] == "number":
            low, high = int(node["min"] or 0), int(node["max"] or 20)
            return str(self.random.randint(max(low, min(1, high)), max(low, min(high, 6))))
        return "2d6" if node["spellcheck"] == "false" else f"Thing {self.random.randrange(999)}"

    def fill(self, form, extra):
        """What is required, and `extra` fields more."""
        given = values_of(form) | ({"picture": "none"} if form["data-verb"] == "portrait" else {})
        free = [n for n in in_sight(form) if n["type"] != "hidden" and n["name"] not in given]
        # A large usual number, such as of trials, would only make the walk slow.
        wanted = [n for n in free if "required" in n or re.fullmatch(r"\d{3,}", n["placeholder"])]
        optional = [node for node in free if node not in wanted]
        wanted += self.random.sample(optional, min(extra, len(optional)))
        return {k: v for k, v in (given | {n["name"]: self.invent(n) for n in wanted}).items() if v}

    def work_form(self, seat, order, *, keep=False):
        """Fill it in as the page redraws it, and send it once the page has no objection."""
        verb, given, where = order["verb"], order["given"], f"the {order['verb']} form"
        for attempt in range(TRIES):
            reply = seat.ask("POST", f"~/dialogs/form/{verb}", given)
            assert reply.is_success, f"{where} does not open with {given}: {reply.text}"
            form = next(self.look(where, reply.json()["html"]).all("form"))
            objects = bool(form.with_class("objection"))
            extra = self.random.randrange(3) if not attempt else int(objects)
            given = self.fill(form, extra)
            if given == values_of(form) and not objects:
                typed = [node["name"] for node in inputs(form) if is_typed(node)]
                self.send(seat, where, order | {"given": given}, typed=typed, keep=keep)
                return
            if objects and attempt:
                given = order["given"]

    def work_own_form(self, seat, where, form):
        """One that a dialog has laid out for itself, and does not redraw."""
        nodes = [node for node in in_sight(form) if node["type"] != "hidden" and node.usable]
        if not (nodes and all(button.usable for button in form.with_class("primary"))):
            return
        typed = [each["name"] for each in nodes if is_typed(each)]
        for node in self.random.sample(nodes, min(2, len(nodes))):
            self.change_one(seat, where, form, node, typed)

    def change_one(self, seat, where, form, node, typed):
        key, value = node["name"], self.invent(node)
        if "data-edits" in form:
            change = f"{key}={'on' if value is True else value}"
            order = {
                "verb": "edit",
                "given": json.loads(form["data-edits"]) | {"changes": [change]},
            }
        else:
            order = {"verb": form["data-verb"], "given": self.fill(form, 0) | {key: value}}
        self.send(seat, where, order, typed=typed)

    def controls(self, page):
        for button in page.all("button"):
            for kind in OPENERS:
                # Help is for the command box, and is rightly in its words.
                if (data := button[f"data-{kind}"]) and button.usable and '"help"' not in data:
                    yield kind, data

    def press_all(self, seat, page, seen, *, within=""):
        for kind, data in self.controls(page):
            # The same form, or a line of a long list, is tried once in a walk.
            listed = within in ("menu", "rules")
            memory = self.met if listed or kind == "form" else seen
            if (key := (seat is self.gm, kind, data)) in memory:
                continue
            if listed and self.random.randrange(self.stops_left):
                continue
            memory.add(key)
            if kind == "do":
                self.send(seat, f"a button for {json.loads(data)['verb']}", json.loads(data))
            elif kind == "form":
                self.work_form(seat, json.loads(data))
            else:
                self.open_dialog(seat, data, seen)

    def open_dialog(self, seat, name, seen):
        reply = seat.ask("GET", f"~/dialogs/{name}")
        assert reply.is_success, f"The dialog {name} does not open: {reply.text}"
        page = self.look(f"the dialog {name}", reply.json()["html"])
        for form in page.all("form"):
            if "data-verb" in form or "data-edits" in form:
                self.work_own_form(seat, f"the dialog {name}", form)
        self.press_all(seat, page, seen, within=name)

    def pick_sheet(self, seat):
        """One of those that the seat's page offered when it was last drawn."""
        page = self.regions(seat, f"focus={self.random.choice(self.sheets.get(seat) or [0])}")
        self.sheets[seat] = [node["data-focus"] for node in page.all() if "data-focus" in node]
        return page

    def move_on(self):
        """Mostly the tiles, since it is fighting that wounds, jams and raises questions."""
        seat = self.random.choice([self.gm, self.gm, self.player])
        page = self.pick_sheet(seat)
        tiles = [json.loads(n["data-do"]) for n in page.with_class("roll") if n["data-do"]]
        attacks = [order for order in tiles if order["verb"] == self.game.attack_verb]
        found = [(kind, json.loads(data)) for kind, data in self.controls(page) if kind != "dialog"]
        others = [(kind, order) for kind, order in found if order["verb"] not in ("undo", "remove")]
        if tiles and self.random.random() < 0.65:
            order = self.random.choice(self.random.choice([attacks or tiles] * 2 + [tiles]))
            self.send(seat, "a tile", order, keep=True)
        elif others:
            kind, order = self.random.choice(others)
            if kind == "do":
                self.send(seat, "a button", order, keep=True)
            else:
                self.work_form(seat, order, keep=True)

    def shuffle_house_rules(self):
        rules = self.look("the house rules", self.gm.get("~/dialogs/rules")["html"])
        orders = [json.loads(data) for kind, data in self.controls(rules) if kind == "do"]
        for order in orders:
            if order["given"]["value"] == "on" and self.random.random() < 0.75:
                self.send(self.gm, "a house rule", order, keep=True)

    def run(self):
        self.shuffle_house_rules()
        for stop in range(STOPS):
            self.stops_left = STOPS - stop
            for _ in range(MOVES_BETWEEN):
                self.move_on()
            # A player whose character is hidden has no sheet to try.
            if (hero := self.table.store.state().get(Combatant, self.hero)).hidden:
                self.gm(f'set "{hero.name}" hidden off')
            for seat in (self.gm, self.player):
                page = self.pick_sheet(seat)
                menu = parse('<button data-dialog="menu"></button>')
                seen = set()
                # Each press is taken back, so the page holds good for the next.
                for each in (page, menu):
                    self.press_all(seat, each, seen)


@pytest.fixture
def wild_dice(monkeypatch):
    """Seeded, and often at an extreme, so that a short walk meets criticals and fumbles."""

    def load(seed):
        source = random.Random(seed)

        def roll(_, count, sides, purpose):
            face = source.choice([1, sides, None, None])
            return [face or source.randint(1, sides) for _ in range(count)]

        unseeded = RandomDice.roll
        monkeypatch.setattr(
            RandomDice, "roll", lambda dice, *hand: (unseeded if dice._bits else roll)(dice, *hand)
        )

    return load


@pytest.mark.parametrize("seed", range(WALKS))
@pytest.mark.parametrize("game", ["solar", "hits"])
def test_every_control_does_what_it_offers(served, unhurried, wild_dice, game, seed):
    wild_dice(seed)
    walk = Walk(served, game, seed)
    walk.run()
    assert not walk.faults, "\n".join(f"{where} {what}" for what, where in walk.faults.items())
    by_gm, by_player = ({verb for gm, verb in walk.done if gm is role} for role in (True, False))
    assert len(by_gm) > len(catalog.verbs_of(walk.game)) / 2
    assert {"roll", "note", "edit"} <= by_player
