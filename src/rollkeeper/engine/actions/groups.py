"""Groups: one word that means several combatants, and acting on each of them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from rollkeeper.engine.actions.fields import MOST_VALUES
from rollkeeper.engine.scene.scene import C, Scene
from rollkeeper.errors import IllegalError, UnreadableError
from rollkeeper.model.condition import collectives
from rollkeeper.model.names import fold, matches
from rollkeeper.model.records import Combatant
from rollkeeper.model.sides import EVERYONE, FALLEN, is_party
from rollkeeper.seats import visibility
from rollkeeper.seats.knowledge import is_only_a_name

Member = TypeVar("Member", bound=Combatant | None)


def _parts(typed: str, names: set[str]) -> list[str]:
    """Split at commas, except those that are part of a name."""
    pieces, parts = typed.split(","), list[str]()
    longest = 1 + max((name.count(",") for name in names), default=0)
    while pieces:
        sizes = range(min(longest, len(pieces)), 1, -1)
        size = next((n for n in sizes if fold(",".join(pieces[:n])) in names), 1)
        parts.append(",".join(pieces[:size]).strip())
        del pieces[:size]
    return list(filter(None, parts))


def rejoined_groups(words: Sequence[str], names: Sequence[str]) -> list[str]:
    """Join each run of words that is a comma-separated list of whole names into one word."""
    known = set(map(fold, names))
    longest = max((name.count(" ") + 1 for name in known), default=1)
    joined, start = list[str](), 0
    while start < len(words):
        end, last, listing = start + 1, "", False
        for place in range(start, min(len(words), start + MOST_VALUES)):
            *done, last = f"{last} {words[place]}".split(",")
            if len(last.split()) > longest or not known.issuperset(map(fold, done)):
                break
            listing = listing or bool(done)
            if listing and fold(last) in known and not words[place].startswith("-"):
                end = place + 1
        joined.append(" ".join(words[start:end]) if end > start + 1 else words[start])
        start = end
    return joined


def find_group(
    scene: Scene,
    typed: str,
    kind: type[C],
    suits: Callable[[C], object] = lambda who: True,
    *,
    departed: bool = False,
    fallen: Sequence[Combatant] | None = None,
    as_typed: bool = False,
) -> list[C]:
    """Resolve a name, a side, "fallen", "everyone", or a comma-separated list of these.

    Returns at least one combatant, in the order they were added, or else `as_typed`. A group
    word skips those who are not of `kind` or fail `suits`. A combatant's name wins over a group
    word. `departed` allows naming the dead and the retired. `fallen` overrides whom "fallen" means.
    """
    # Try one name first. Group words read everyone's health, so any blow would void cached odds.
    if (who := visibility.named(scene.state, scene.seat, typed)) and not who.departed:
        return [scene.find(typed, kind, departed=departed)]
    known = visibility.combatants(scene.state, scene.seat)
    gone = visibility.departed(scene.state, scene.seat) if departed else []

    def is_one(word: str) -> bool:
        return len(matches(word, known, lambda who: who.name)) == 1

    if is_one(typed):
        return [scene.find(typed, kind, departed=departed)]
    unsided = () if scene.seat.gm else {c.id for c in known if is_only_a_name(scene.state, c)}
    names = {fold(who.name) for who in known + gone}
    words = collectives(scene.state, known, unsided)
    if fallen is not None:
        words[FALLEN] = list(fallen)
    found: dict[int, C] = {}
    for part in dict.fromkeys(_parts(typed, names)):
        word = fold(part).removeprefix("the ")
        if word not in words or is_one(part) or scene.maybe_store is None:
            members = [scene.find(part, kind, departed=departed)]
        else:
            members = [who for who in words[word] if isinstance(who, kind)]
            if not members:
                fell = "Nobody has fallen" if fallen is None else "No foe has fallen"
                nobody = fell if word == FALLEN else f'"{part}" means nobody'
                whom = " whom this is for" if words[word] else " at the moment"
                raise IllegalError(f"{nobody}{whom}: name someone.")
            # If none suits, keep them all, so that the action's refusal says why.
            members = list(filter(suits, members)) or members
        found |= {who.id: who for who in members}
    if not found:
        raise UnreadableError("There is no name between those commas: name someone.")
    return [scene.involve(found[each]) for each in (found if as_typed else sorted(found))]


def find_listeners(scene: Scene, typed: str) -> list[Combatant] | None:
    """Those whom something is for. None is everyone, and nobody leaves only the game master."""
    word = fold(typed).removeprefix("the ")
    if all(fold(who.name) != word for who in visibility.combatants(scene.state, scene.seat)):
        if word in (EVERYONE, "all"):
            return None
        if word in ("gm", "game master", fold(scene.referee).removeprefix("the ")):
            return []
    # A hidden one has no player to hear it, and does not make it a secret from the rest.
    secret = scene.narration.secret
    found = find_group(scene, typed, Combatant, departed=True)
    scene.narration.secret = secret
    if not (heard := [who for who in found if not who.hidden]):
        raise IllegalError(
            f"{found[0].name} is hidden, so no player would be told: name someone else.", field="to"
        )
    return heard


def find_owners(scene: Scene, typed: str) -> Sequence[Combatant | None]:
    """As find_group, but "party" gives [None] in a game where the party owns gear."""
    if is_party(typed) and scene.maybe_store and scene.game.party_gear:
        return [None]
    return find_group(scene, typed, Combatant)


def each_of(scene: Scene, members: Sequence[Member]) -> Iterator[Member]:
    """Yield each member's current record. One member's secrecy does not spread to the others.

    With several members, the answer has their `names`, and each one's own answer in `results`.
    """
    several: list[Any] = list(members)
    if len(several) == 1:
        # Still a part, so that they keep their dice if an overruling changes the group's size.
        with scene.part("", several[0] and several[0].id):
            yield members[0]
        return
    narration, roller = scene.narration, scene.dice.roller
    secret, private, results = narration.secret, False, []
    shared = secret and not any(who.hidden for who in several)
    for who in several:
        narration.secret = shared or who.hidden
        scene.dice.roller = roller and who.name
        with scene.aside(), scene.part(who.name, who.id), scene.own_audience():
            narration.result = {}
            yield scene.state.now(who)
            results.append({"name": who.name, **narration.result})
            private |= bool(narration.private_keys)
        secret |= narration.secret
    narration.secret = secret
    report = scene.report_privately if narration.parted else scene.report
    report(names=[who.name for who in several])
    (scene.report_privately if private else report)(results=results)


def names_of(members: Sequence[Combatant]) -> str:
    """Their names, in the form that find_group reads."""
    return ", ".join(who.name for who in members)
