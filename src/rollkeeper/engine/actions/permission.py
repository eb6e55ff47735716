"""Who may do what."""

from rollkeeper.engine.actions import catalog
from rollkeeper.engine.actions.action import Action, TakesFaces
from rollkeeper.engine.actions.fields import is_bare
from rollkeeper.engine.actions.groups import find_group
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import ForbiddenError, IllegalError, NoCampaignError
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.house_rules import CommonRules
from rollkeeper.model.records import Combatant, Item
from rollkeeper.model.sides import is_party
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.wording import any_of, command, if_typed, option

_ELSEWHERE = if_typed("see help for its commands", "choose one of its own commands")


def may_use(kind: type[Action], seat: Seat, rules: CommonRules) -> bool:
    stands_in = rules.no_game_master and (kind.runs_the_table or kind.tends_own)
    return seat.gm or kind.who != "gm" or stands_in


def may_give(kind: type[Action], key: str, seat: Seat, rules: CommonRules) -> bool:
    """Whether a seat may fill in this field of an action."""
    return seat.gm or not kind.fields[key].gm or (kind.tends_own and rules.no_game_master)


def offered(game: GameInfo, seat: Seat, rules: CommonRules) -> list[type[Action]]:
    """The actions that a seat's role and the house rules allow, whatever else the state holds."""
    return [kind for kind in catalog.actions(game).values() if may_use(kind, seat, rules)]


def may_run_the_table(seat: Seat, rules: CommonRules) -> bool:
    return seat.gm or rules.no_game_master


def may_give_faces(seat: Seat, rules: CommonRules) -> bool:
    return seat.gm or rules.players_give_faces


def may_undo(seat: Seat, rules: CommonRules) -> bool:
    return may_run_the_table(seat, rules) or rules.players_undo


def check_game(kind: type[Action], game: GameInfo) -> None:
    if (home := catalog.home_of(kind, game)) is game:
        return
    instead = [game.attack_verb] if kind.verb == home.attack_verb else []
    if added := home.adds.get(kind.verb):
        instead = game.adding(Item if issubclass(added, Item) else Combatant)
    fix = "use " + any_of(map(command, instead)) if any(instead) else _ELSEWHERE
    raise IllegalError(
        command(kind.verb)
        + f" belongs to {home.title}, and this campaign plays {game.title}: "
        + fix
        + "."
    )


def _check_player(action: Action, scene: Scene) -> None:
    ask = f"ask {scene.referee}"
    if not may_use(type(action), scene.seat, scene.rules):
        raise ForbiddenError(command(action.verb) + f" is not for players: {ask}.")
    reserved = [key for key in action.given if action.fields[key].gm and action[key] is not False]
    for key in reserved:
        if not may_give(type(action), key, scene.seat, scene.rules):
            raise ForbiddenError("Players cannot give " + option(key, key) + f": {ask}.")
    gives_faces = isinstance(action, TakesFaces) and action.faces is not None
    if gives_faces and not may_give_faces(scene.seat, scene.rules):
        raise ForbiddenError(f"Players cannot give faces here: {ask} to allow it.")
    tending = action.tends_own and (action.who == "gm" or bool(reserved))
    if action.who != "owner" and not tending:
        return
    named = action.subjects
    if named and action.standalone and all(map(is_bare, named)):
        return
    if not named or is_bare(named[0]) or is_party(named[0]):
        raise ForbiddenError("Name your own character for " + command(action.verb) + f", or {ask}.")
    for word in named if tending else named[:1]:
        if any(f.group and action[key] == word for key, f in action.fields.items()):
            actors = find_group(scene, word, Combatant, departed=tending)
        else:
            actors = [scene.find(word, Combatant, departed=tending)]
        if other := next((c for c in actors if not visibility.controls(scene.seat, c)), None):
            raise ForbiddenError(
                f"You do not play {other.name}: act for your own character, or {ask}."
            )


def check(action: Action, scene: Scene) -> None:
    if scene.maybe_store is not None:
        check_game(type(action), scene.state.game)
    elif not action.standalone:
        raise NoCampaignError(f"{action.verb} needs a campaign")
    if not scene.seat.gm:
        _check_player(action, scene)
