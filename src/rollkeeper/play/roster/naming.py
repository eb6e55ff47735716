"""Naming combatants and sides, so that no name or number gives away anyone who is hidden."""

from collections.abc import Iterable, Sequence

from rollkeeper.engine.actions.action import Reply, on_answer
from rollkeeper.engine.actions.fields import NAME_LIMIT, is_bare, whole
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError, LimitError
from rollkeeper.model import prepared
from rollkeeper.model.names import fold, listed, matches, split_number, unnumbered
from rollkeeper.model.prepared import PreparedLine
from rollkeeper.model.records import Combatant, Item, Stance, State
from rollkeeper.model.sides import FOES_SIDES, STANCE_WORDS, is_party, stance_by_name, stances
from rollkeeper.model.waiting import NAMESAKE, Question
from rollkeeper.seats.knowledge import is_only_a_name
from rollkeeper.text import one_line, sentence
from rollkeeper.wording import if_typed


def check_free(name: str, taken: Sequence[Combatant | Item]) -> None:
    if len(name) > NAME_LIMIT:
        raise LimitError(f"A name is limited to {NAME_LIMIT} characters: shorten it.")
    for other in taken:
        if fold(other.name) == fold(name):
            raise IllegalError(
                f"There is already one called {other.name}: choose another name, or edit that one"
                + if_typed(" with set")
                + "."
            )


def _everyone(scene: Scene) -> list[Combatant]:
    """Includes the dead and the retired, whose names stay taken."""
    return scene.state.all(Combatant) + scene.state.departed()


def claim_name(scene: Scene, name: str, keeper: Combatant | None = None) -> None:
    if is_bare(name) or is_party(name):
        raise IllegalError(f'"{name}" means something else in commands: choose another name.')
    others = [who for who in _everyone(scene) if who != keeper]
    check_free(name, [who for who in others if scene.seat.gm or not who.hidden])
    # Refusing a player the name would reveal a hidden combatant, so rename that one instead.
    meant = [] if scene.seat.gm else matches(name, others, lambda who: who.name)
    if len(meant) == 1 and (hidden := meant[0]).hidden:
        new = hidden.name
        if fold(new) == fold(name):
            stem = split_number(hidden.name)[0][: NAME_LIMIT - 8]
            new = f"{stem} {max(1, _last_number(others, stem)) + 1}"
            scene.state.update(hidden, name=new)
        asked = (
            f"{scene.seat.name} has taken the name {name}, which meant the hidden {hidden.name}. "
            "What is the hidden one to be called?"
        )
        scene.state.add(
            Question, kind=NAMESAKE, text=asked, about=hidden.id, choices={}, default=new,
            former_name=hidden.name,
        )  # fmt: skip
        scene.tell_referee(sentence(f"{asked} Until you answer, it is {new}"))


@on_answer(NAMESAKE)
def _name_the_hidden(scene: Scene, question: Question, reply: Reply) -> None:
    who, name = scene.state.get(Combatant, question.about), one_line(reply.words)
    if not name:
        raise IllegalError("The name is empty: give one.")
    claim_name(scene, name, who)
    scene.state.update(who, name=name)


def _rename_secret_side(scene: Scene, side: str) -> None:
    """Give a side that players do not know of another name, and keep its stance."""
    state, chosen = scene.state, dict(scene.state.play.stances)
    everyone = _everyone(scene) + [who for cast, who in prepared.models(state).values() if cast]
    taken = {fold(who.side) for who in everyone} | chosen.keys()
    spare = (f"{side[: NAME_LIMIT - 5]} {number}" for number in range(2, len(taken) + 3))
    new, stance = next(each for each in spare if each not in taken), chosen.pop(side, None)
    members = [who for who in everyone if fold(who.side) == side]
    for who in members:
        if line := state.maybe(PreparedLine, who.id):
            fields = line.combatant["fields"] | {"side": new}
            state.update(line, combatant=line.combatant | {"fields": fields})
        else:
            state.update(who, side=new)
    state.update(state.play, stances=chosen | ({new: stance} if stance and members else {}))
    if members:
        scene.tell_referee(f"A player has taken the side {side}, so your own is now {new}.")


def claim_side(scene: Scene, typed: str) -> None:
    """Keep a foe or neutral side's stance when a player joins. Only the game master changes it."""
    state, side = scene.state, fold(typed)
    named: Stance | None = "foes" if side in FOES_SIDES else stance_by_name(side)
    members = [who for who in _everyone(scene) if fold(who.side) == side]
    if any(not (who.hidden or is_only_a_name(state, who)) for who in members):
        stance = stances(state).get(side)
    elif (stance := named) is None and side:
        # A secret side may have this name. Rename it, so that the name behaves as if unused.
        _rename_secret_side(scene, side)
    if stance in ("foes", "neutral"):
        stance = state.play.stances.get(side, stance)
        state.update(state.play, stances=state.play.stances | {side: stance})
        scene.tell_referee(f"That is on the side {side}, which stays {STANCE_WORDS[stance]}.")


def _last_number(among: Iterable[Combatant], name: str) -> int:
    stem = f"{fold(name)} "
    folded = (fold(who.name) for who in among)
    return max((whole(f[len(stem) :]) or 0 for f in folded if f.startswith(stem)), default=0)


def _is_known(who: Combatant) -> bool:
    return not who.hidden or who.numbering == "known"


def counted_with(state: State, *, hidden: bool) -> list[Combatant]:
    """Whose numbers are taken. A visible newcomer ignores hidden ones: a gap would reveal them."""
    return [who for who in state.all(Combatant) + state.departed() if hidden or _is_known(who)]


def _make_way(scene: Scene, stem: str, names: list[str], last: int) -> None:
    """Free these names by renumbering their hidden holders, after `last` and all the others."""
    everyone, wanted = _everyone(scene), set(map(fold, names))
    spare, moved = max(last, _last_number(everyone, stem)), []
    for number, who in enumerate((w for w in everyone if fold(w.name) in wanted), spare + 1):
        moved.append(f"{who.name} is now {scene.state.update(who, name=f'{stem} {number}').name}")
    if moved:
        scene.tell_referee(f"So that players see no gap in the numbers, hidden {listed(moved)}.")


def numbered_names(scene: Scene, name: str, count: int, *, hidden: bool) -> list[str]:
    """Number on from the last of that stem, or from the name's own number if that is later."""
    stem, first = split_number(name)
    last = max(first - 1, _last_number(counted_with(scene.state, hidden=hidden), stem))
    names = [f"{stem} {last + n}" for n in range(1, count + 1)]
    _make_way(scene, stem, names, last + count)
    return names


def free_name(name: str, among: Iterable[Item]) -> str:
    """An item's name, with a number added if it is taken."""
    taken, free, number = {fold(each.name) for each in among}, name, 1
    while fold(free) in taken:
        number += 1
        free = f"{name[: NAME_LIMIT - 4]} {number}"
    return free


def copy_name(name: str, among: Sequence[Combatant]) -> str:
    """The name if it is free, or else its stem with the next number."""
    if all(fold(who.name) != fold(name) for who in among):
        return name
    stem, own = split_number(name)
    stem = stem[: NAME_LIMIT - 4]
    return f"{stem} {max(1, own, _last_number(among, stem)) + 1}"


def name_on_entering(scene: Scene, name: str, *, hidden: bool) -> str:
    free = copy_name(name, counted_with(scene.state, hidden=hidden))
    stem, number = split_number(free)
    _make_way(scene, stem, [free], max(1, number))
    return free


def mark_number_spare(scene: Scene, copy: Combatant) -> Combatant:
    """A hidden copy's number counts others in hiding, so it must change as the copy is revealed."""
    spare = copy.hidden and split_number(copy.name)[1]
    return scene.state.update(copy, numbering="spare") if spare else copy


def number_on_revealing(scene: Scene, group: Sequence[Combatant]) -> list[Combatant]:
    """Give hidden copies the numbers that they would have if there were no others in hiding."""
    copies: dict[str, list[Combatant]] = {}
    for who in group:
        if not _is_known(who) and unnumbered(who.name) != fold(who.name):
            copies.setdefault(unnumbered(who.name), []).append(who)
    for folded, coming in copies.items():
        stem = coming[0].name[: -len(fold(coming[0].name).rpartition(" ")[2])].rstrip(" -_")
        alike = [who for who in _everyone(scene) if unnumbered(who.name) == folded]
        seen = list(filter(_is_known, alike))
        last = max(_last_number(seen, stem), bool(seen))
        # Keep a typed number if nobody shares the stem: it is part of a name such as Agent 47.
        coming = [who for who in coming if alike[1:] or who.numbering == "spare"]
        names = [f"{stem} {last + n}" for n in range(1, len(coming) + 1)]
        names = [stem] if len(coming) == 1 and not seen else names
        moved = [(who, name) for who, name in zip(coming, names, strict=True) if who.name != name]
        for who, _ in moved:
            scene.state.update(who, name="")
        _make_way(scene, stem, [name for _, name in moved], last + len(coming))
        for who, name in moved:
            scene.state.update(who, name=name)
        if moved:
            renamed = listed([f"{who.name} is now {name}" for who, name in moved])
            scene.tell_referee(f"So that players cannot count the hidden, {renamed}.")
    return [scene.state.now(who) for who in group]
