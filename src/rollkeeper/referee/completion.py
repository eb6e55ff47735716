"""Command completion. It suggests only what the seat may see and do."""

from collections.abc import Callable, Mapping, Sequence

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import find_action
from rollkeeper.engine.actions.game import game_of
from rollkeeper.engine.actions.permission import may_give, may_use, offered
from rollkeeper.engine.actions.rule_settings import settings
from rollkeeper.engine.actions.words import quote, split_unfinished
from rollkeeper.model import prepared
from rollkeeper.model.condition import collectives
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.house_rules import CommonRules
from rollkeeper.model.names import fold, matches
from rollkeeper.model.prepared import PreparedEncounter
from rollkeeper.model.records import State
from rollkeeper.model.sides import PARTY, is_party, members_by_side
from rollkeeper.play.clocks import clock_names
from rollkeeper.play.editing.editable import editable
from rollkeeper.play.help import game_words
from rollkeeper.play.talk import voices
from rollkeeper.play.turns.acting import UNARMED
from rollkeeper.seats import knowledge, visibility
from rollkeeper.seats.visibility import Seat


def verbs(game: GameInfo, seat: Seat, rules: CommonRules | None = None) -> list[str]:
    return sorted(kind.verb for kind in offered(game, seat, rules or CommonRules()))


def help_topics(game: GameInfo, seat: Seat, rules: CommonRules | None = None) -> list[str]:
    """The commands, and then the game words that are not also commands."""
    commands = verbs(game, seat, rules)
    return [*commands, *(word for word in game_words(game) if fold(word) not in commands)]


def _combatants(state: State, seat: Seat, kind: type[Action], key: str) -> list[str]:
    wanted = kind.fields[key].among
    found = [who for who in visibility.combatants(state, seat) if isinstance(who, wanted)]
    acts = key == next(iter(kind.fields))
    # If the action has a --by field, that names the actor. Otherwise its first field does.
    actor = key == "by" if "by" in kind.fields else acts
    if (actor and kind.who == "owner") or key == "roller":
        found = [who for who in found if visibility.controls(seat, who)]
    holds = acts and (key == "owner" or "item" in kind.fields) and state.game.party_gear
    words = [PARTY] if (holds and seat.gm) or "party" in kind.fields[key].also else []
    if seat.gm and "departed" in kind.fields[key].also:
        found += state.departed()
    if kind.fields[key].group and seat.gm:
        words += [word for word, meant in collectives(state, found).items() if len(meant) > 1]
    return list(dict.fromkeys([*(who.name for who in found), *words]))


def _of_holder(state: State, seat: Seat, names: str, holder: str, item: str) -> list[str]:
    known_of = visibility.combatants(state, seat)
    found = matches(holder, known_of + visibility.departed(state, seat), lambda who: who.name)
    who = found[0] if len(found) == 1 and not is_party(holder) else None
    if names == "effect":
        return [effect.name for effect in state.effects(who)] if who else []
    known = visibility.controls(seat, who) if who else is_party(holder)
    items = state.items(who) if known else []
    if names == "weapon":
        tiles = game_of(state).sheet(state, who).attacks if who and known else ()
        others = (tile.arguments["with"] for tile in tiles if "with" in tile.arguments)
        return list(dict.fromkeys([*(each.name for each in items), *others, UNARMED]))
    if names == "item":
        return [each.name for each in items]
    record = next(iter(matches(item, items, lambda each: each.name)), who)
    return list(editable(record, state.game, gm=seat.gm)) if record else []


def _replies(state: State, seat: Seat, wanted: str) -> list[str]:
    for question in visibility.questions(state, seat):
        if wanted in ("", str(question.id)):
            people = visibility.nameable(state, seat, question)
            people.sort(key=lambda who: who.id not in question.candidates)
            return [*question.choices, *(who.name for who in people)]
    return []


def listeners(state: State, seat: Seat) -> list[str]:
    """Those whom it is of use to tell something: anyone who has a player, or may get one."""
    known = visibility.combatants(state, seat)
    heard = (
        who
        for who in known
        if who.is_playable and not who.hidden and (seat.gm or not visibility.controls(seat, who))
    )
    return [*([] if seat.gm else ["gm"]), *(who.name for who in heard)]


_LISTS: dict[str | None, Callable[[State, Seat], list[str]]] = {
    "side": lambda state, seat: list(members_by_side(visibility.combatants(state, seat))),
    "table": lambda state, seat: sorted((t.name for t in visibility.tables(state, seat)), key=fold),
    "verb": lambda state, seat: help_topics(state.game, seat, state.rules),
    "rule": lambda state, seat: list(settings(state.game)),
    "clock": lambda state, seat: [*clock_names(state, seat).values()],
    "card": lambda state, seat: [
        n.title for n in visibility.notes(state, seat) if n.title and n.secret
    ],
    "voice": lambda state, seat: [who.name for who in voices(state, seat)],
    "listener": listeners,
}


def values(
    state: State, seat: Seat, kind: type[Action], key: str, given: Mapping[str, str]
) -> list[str]:
    """Everything that one field could be, given the fields that are filled in so far."""
    field, state = kind.fields[key], knowledge.known(state, seat)
    if field.names in ("encounter", "model"):
        encounters = [each.name for each in state.all(PreparedEncounter)]
        named = encounters if field.names == "encounter" else list(prepared.models(state))
        return named if seat.gm else []
    if seat.gm and (encounter := prepared.namesake(state, given.get("in", ""))):
        state = prepared.cast_in(state, encounter).state
    if field.names == "combatant":
        return _combatants(state, seat, kind, key)
    if field.names in ("item", "effect", "field"):
        holder = next(k for k, each in kind.fields.items() if each.names == "combatant")
        names = "weapon" if (kind.verb, key) == (state.game.attack_verb, "with") else field.names
        return _of_holder(state, seat, names, given.get(holder, ""), given.get("item", ""))
    if field.names in _LISTS:
        return _LISTS[field.names](state, seat)
    if field.names == "reply":
        return _replies(state, seat, given.get("question", ""))
    if field.names == "setting" and (
        rule := matches(given.get("name", ""), settings(state.game), str)
    ):
        return list(settings(state.game)[rule[0]].choices)
    return list(field.choices)


def narrow(options: Sequence[str], typed: str) -> list[str]:
    wanted = fold(typed)
    return [each for each in dict.fromkeys(options) if f" {wanted}" in f" {fold(each)}"]


def complete(state: State, seat: Seat, words: Sequence[str], typed: str) -> list[str]:
    """The words that could follow a verb and its earlier `words`, and begin as `typed` does."""
    kind = find_action(words[0].casefold(), state.game)
    if kind is None or not may_use(kind, seat, state.rules):
        return []
    fields = {k: field for k, field in kind.fields.items() if may_give(kind, k, seat, state.rules)}
    waiting = [key for key, field in fields.items() if field.positional]
    given: dict[str, str] = {}
    option = None
    for word in words[1:]:
        if option:
            given[option], option = word, None
        elif word.startswith("--"):
            option = word[2:] if word[2:] in fields and fields[word[2:]].kind != "flag" else None
        elif waiting:
            given[waiting[0]] = word
            waiting = waiting if fields[waiting[0]].many else waiting[1:]
    key = option or next(iter(waiting), None)
    if key and (option or not typed.startswith("-")):
        return narrow(values(state, seat, kind, key, given), typed)
    options = [f"--{key}" for key, field in fields.items() if not field.positional]
    return [each for each in options if each.startswith(typed)]


def complete_line(state: State, seat: Seat, line: str) -> list[str]:
    """Each line that a half-typed one could become with one more word."""
    words, typed, start = split_unfinished(line)
    if words:
        found = complete(state, seat, words, typed)
    else:
        found = narrow(verbs(state.game, seat, state.rules), typed)
    return [line[:start] + (each if each.startswith("--") else quote(each)) for each in found]
