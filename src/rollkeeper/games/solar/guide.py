"""The pages of the solo sample, offered one at a time. The bookmark is the latest page's note."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple, TypeVar

from rollkeeper import plugin as rk
from rollkeeper.games.solar.characters.records import Character
from rollkeeper.games.solar.gear.records import Resource
from rollkeeper.games.solar.records import Opponent

TITLE = "The Dark Beacon"
_SEQUEL = "The Outer Lanes"
_TABLES, _ENCOUNTERS = 2, 4
"""How many the sample's script makes."""


class _Step(NamedTuple):
    label: str
    verb: str
    arguments: dict[str, object]
    style: Literal["plain", "roll", "form"] = "plain"


Made = TypeVar("Made", rk.RollTable, rk.PreparedEncounter)
_Steps = Callable[[rk.State, Character], Iterable[_Step]]


class _Page(NamedTuple):
    story: str
    """Written as a note when the page is turned to. The script writes the first."""
    task: str
    rule: str
    steps: _Steps


def _test(label: str, who: Character, attribute: str, face: int = 0, **more: int) -> _Step:
    """With a face, it shows an outcome that chance might never bring."""
    given: dict[str, object] = {"name": who.name, "attribute": attribute, **more}
    if face:
        return _Step(label, "test", given | {"faces": f"{face},..."})
    return _Step(label, "test", given, "roll")


def _made(state: rk.State, kind: type[Made], name: str, place: int) -> Made | None:
    """One of the sample's tables or encounters. If none was removed, its place finds it too."""
    every, made = state.all(kind), _TABLES if kind is rk.RollTable else _ENCOUNTERS
    placed = every[place] if len(every) >= made else None
    return next((each for each in every if each.name == name), placed)


def _draw(state: rk.State, label: str, name: str, place: int, **more: str) -> list[_Step]:
    table = _made(state, rk.RollTable, name, place)
    return [_Step(label, "draw", {"table": table.name, **more})] if table else []


def _opponent(state: rk.State, name: str, den: rk.PreparedEncounter | None) -> Opponent | None:
    entered, foes = den.entered if den else (), state.all(Opponent)
    return next((who for who in foes if who.id in entered or who.name.startswith(name)), None)


def _ask(label: str, who: Character, question: str, *, refuse: bool = False) -> _Step:
    given: dict[str, object] = {"name": who.name, "question": question}
    return _Step(
        label, "ask", given | {"refuse": True} if refuse else given, "plain" if refuse else "roll"
    )


def _come_round(state: rk.State) -> _Step:
    fallen = [who.name for who in state.all(Character) if not who.health]
    return _Step("Come round", "rest", {"names": fallen})


def _extremes(state: rk.State, who: Character) -> Iterator[_Step]:
    if 0 < (score := who.score("intellect")) < 20:
        yield _test("Roll your score", who, "intellect", score)
    yield _test("Roll a 20", who, "intellect", 20)


def _air(state: rk.State, who: Character) -> Iterator[_Step]:
    for item in state.owned(Resource, who):
        if item.durability and not item.attacks:
            given: dict[str, object] = {"owner": who.name, "item": item.name}
            yield _Step(f"Roll for the {item.name}", "durability", given, "roll")


def _race(state: rk.State, who: Character) -> Iterator[_Step]:
    den = _made(state, rk.PreparedEncounter, "The scavenger", 0)
    if rival := _opponent(state, "Magpie", den):
        yield _Step(
            "Race her", "resist", {"first": who.name, "second": rival.name, "attribute": "agility"}
        )
    elif den and not den.entered:
        yield _Step("See who it is", "start", {"encounter": den.name})


def _fight(state: rk.State, who: Character) -> Iterator[_Step]:
    den, play = _made(state, rk.PreparedEncounter, "The lamp room", 1), state.play
    foe, acting = _opponent(state, "Lampwarden", den), state.maybe(Opponent, play.turn)
    seen = (each for each in state.all(Opponent) if each.health and not each.hidden)
    foes = [each for each in seen if rk.stance_of(state, each) == "foes"]
    if den and not (foe or den.entered):
        yield _Step("Go in", "start", {"encounter": den.name})
    elif foes and any(hero.health for hero in state.all(Character)):
        steps = [_Step("Next turn" if play.round else "Start the fight", "turn", {})]
        if play.auto or (acting in foes and not play.acted):
            waits = any(question.about for question in state.all(rk.Question))
            steps = [] if play.auto and waits else [_Step("Play the foes", "auto", {})]
        elif play.turn == who.id and who.health:
            target = foe if foe and foe in foes else foes[0]
            given: dict[str, object] = {"attacker": who.name, "target": target.name}
            weapons = (item for item in state.owned(Resource, who) if item.attacks)
            if not any(item.works(state) for item in weapons):
                given["with"] = rk.UNARMED
            attack = _Step("Attack", "attack", given, "roll")
            steps.insert(play.acted, attack)
        yield from steps
    elif play.round:
        yield _Step("End the encounter", "encounter", {})
    elif not who.health:
        yield _come_round(state)


def _refresh(state: rk.State, who: Character) -> Iterator[_Step]:
    met = {each for den in state.all(rk.PreparedEncounter)[:2] for each in den.entered}
    foes = (who for who in state.all(Opponent) if rk.stance_of(state, who) != "party")
    if left := [who.name for who in foes if who.id in met]:
        yield _Step("Leave them behind", "remove", {"name": ", ".join(left)})
    elif not who.health:
        yield _come_round(state)
    elif state.play.adventure < 2:
        yield _Step("Begin the next adventure", "adventure", {"title": _SEQUEL})


_PAGES = (
    _Page(
        "",
        "Force the airlock, then press Read on.",
        "Roll a d20: no more than your score succeeds. Above it, the job is beyond you.",
        lambda state, who: [_test("Test Physique", who, "physique")],
    ),
    _Page(
        "The lock gives, to you or to the emergency crank. Inside, the lift wants a code. Guess "
        "wrong twice, and it will wake whatever guards this place.",
        "Fail on purpose, then push the roll.",
        "Extra effort earns a second roll. Fail that too, and things get much worse.",
        lambda state, who: [_test("Roll a 17", who, "intellect", 17)],
    ),
    _Page(
        "The lift stalls, and you take to a ladder slick with frost. You climb well enough. The "
        "ladder is the trouble.",
        "Roll under Difficulty 3, then pick Yes, but and name a cost.",
        "At or below the Difficulty, the task's own hazard foils you. The Overlord, who is you "
        "today, may let it succeed at a price.",
        lambda state, who: [_test("Roll a 2", who, "agility", 2, difficulty=3)],
    ),
    _Page(
        "At the top is a fuse board with forty unmarked switches. One might light the whole "
        "deck. Another might vent it.",
        "Try both extremes. Undo takes either back.",
        "Your exact score is a critical, with a bonus of your choosing. A 20 is a fumble, and "
        "adds a new trouble.",
        _extremes,
    ),
    _Page(
        "The keeper's cabin is empty. Nobody has decided what was left in it, and no skill of "
        "yours can change that.",
        "Ask whether there is food, and draw what else you find.",
        "A d6 no higher than Luck goes your way. A higher one goes against you, and costs 1 "
        "Luck. At Luck 0 it always fails.",
        lambda state, who: [
            _ask("Ask", who, "Is there food in the cabin?"),
            *_draw(state, "Draw", "Beacon finds", 0, question="What else is here?"),
        ],
    ),
    _Page(
        "The outer gallery is bitterly cold. A coat would be welcome, but is it worth your Luck?",
        "Refuse the Luck Roll.",
        "You get the bad answer, and keep your Luck for a question that matters.",
        lambda state, who: [_ask("Refuse", who, "Is there a coat on the hook?", refuse=True)],
    ),
    _Page(
        "Half the gallery is open to space. You cross it on tanked air, watching the needle.",
        "Make a Durability Roll.",
        "A d6 above its Durability wears a thing down by 1. At 0 it is useless until repaired "
        "or refilled. Fuel, food and favours run out the same way.",
        _air,
    ),
    _Page(
        "The only spare lamp drifts at the far end of the store, and someone else has seen it. "
        "If she gets there first, it will cost you a favour.",
        "Race for the lamp in a Resisted Test.",
        "Both test, and the higher success wins. An opponent's score is 10 plus its HD.",
        _race,
    ),
    _Page(
        "You carry the lamp to the top of the tower. The machine that tends it has decided that "
        "you are dirt.",
        "Attack, then press Next turn, until one of you falls.",
        "A Powerful Opponent's 3 HD less your Level is your Difficulty, and its bonus. It "
        "rolls high: 20 is its critical, and 1 its fumble.",
        _fight,
    ),
    _Page(
        "Over the wreck of the machine, or from under its feet, you shove the lamp home. The "
        "liner turns with a mile to spare, and never learns your name.",
        "End the adventure.",
        "Luck comes back in full as each adventure begins, unless something like a curse "
        "prevents it. Worn gear stays worn.",
        _refresh,
    ),
    _Page(
        "The beacon burns again. But somebody put it out, and the lanes are long.",
        "The rest is yours: ask a question, or draw an encounter.",
        "The story so far is under Menu, in Journal and sheets. Not now closes this guide.",
        lambda state, who: [
            *([] if who.health or state.play.round else [_come_round(state)]),
            _Step("Ask", "ask", {"name": who.name}, "form"),
            *_draw(state, "Draw an encounter", "Lane encounters", 1),
        ],
    ),
)


_NOTES = {f"Page {number}. {page.story}": number for number, page in enumerate(_PAGES, 1)}


def _bookmark(state: rk.State, seat: rk.Seat) -> int:
    """The page that the reader is on, or 0. Undoing or removing its note turns back."""
    own = (note for note in state.all(rk.Note) if note.author in ("", seat.id))
    opened = bool(state.all(rk.PreparedEncounter))
    return max([int(opened), *(_NOTES.get(note.text, 0) for note in own)])


def offers(state: rk.State, seat: rk.Seat) -> Iterator[rk.Offer]:
    titles = {state.play.title, state.play.adventure_title}
    if not (seat.gm and titles & {TITLE, _SEQUEL} and (at := _bookmark(state, seat))):
        return
    page, last = _PAGES[at - 1], at == len(_PAGES)
    steps = [step for who in state.all(Character)[:1] for step in page.steps(state, who)]
    if not last:
        steps.append(_Step("Read on", "note", {"text": [*_NOTES][at]}))
    # Only the last page can be put away, as nothing follows it. It stays away.
    occasion = f"guide.{at}.{0 if last else state.number}"
    for place, step in enumerate(steps):
        yield rk.Offer(
            f"{occasion}.{place}", step.label, step.verb, step.arguments, style=step.style,
            heading=f"Page {at} of {len(_PAGES)}. {page.task}", detail=page.rule,
            stays=not last,
        )  # fmt: skip
