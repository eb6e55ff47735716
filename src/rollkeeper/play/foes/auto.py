"""The referee plays the foes' turns."""

from collections.abc import Sequence
from dataclasses import replace

from rollkeeper.engine.actions.action import TakesFaces
from rollkeeper.engine.actions.fields import named
from rollkeeper.engine.actions.game import game_of
from rollkeeper.engine.scene.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.model.condition import is_down, takes_turns
from rollkeeper.model.entry import Throw
from rollkeeper.model.habits import Habit, choose, habit_of
from rollkeeper.model.pictures import Headline
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.sides import camp_of, stance_of
from rollkeeper.model.waiting import Question
from rollkeeper.play.foes.fighters import in_reach, in_view, preferences
from rollkeeper.play.foes.game_part import Forecasting
from rollkeeper.play.foes.habits import TACTICS
from rollkeeper.play.foes.turns import holds_up, is_foes_own, is_played, match_of, owes_a_blow
from rollkeeper.play.turns.acting import tell_idle
from rollkeeper.play.turns.rounds import pass_turn, standing
from rollkeeper.play.waiting.answers import settle
from rollkeeper.play.waiting.lapsing import tidy
from rollkeeper.play.waiting.questions import default_reply
from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.text import counted, sentence

_FEW = 3
"""With more turns than this, the page leads with a summary."""


def _take_defaults(scene: Scene) -> None:
    state = scene.state
    tidy(scene)
    while question := next((q for q in state.all(Question) if is_foes_own(state, q)), None):
        with scene.own_audience():
            settle(scene, question, default_reply(scene, question))
        tidy(scene)


def _enemies(state: State, who: Combatant, able: Sequence[Combatant]) -> dict[int, Combatant]:
    ours = camp_of(state, who)
    habit = habit_of(state, who)
    # A habit may name one who takes no part otherwise, such as a ship with nobody aboard.
    named = state.maybe(Combatant, habit.target) if habit and habit.target else None
    if named and not named.hidden and stance_of(state, named) != "neutral":
        able = [*able, named]
    others = (state.now(each) for each in able if camp_of(state, each) != ours)
    return {each.id: each for each in others if not (each.departed or is_down(state, each))}


def _targets(
    state: State, who: Combatant, foes: dict[int, Combatant]
) -> tuple[dict[int, Combatant], str]:
    """Whom they may attack, or else why there is nobody."""
    if match := match_of(state, who):
        partner, due = match
        return ({partner.id: partner}, "") if due else ({}, f"It is {partner.name}'s blow")
    carriers = {each: other for other in state.all(Combatant) for each in other.aboard}
    if near := in_reach(who, list(foes.values()), carriers, habit_of(state, who)):
        return {foe.id: foe for foe in near}, ""
    if (vehicle := next((carriers[each] for each in foes if each in carriers), None)) is None:
        return {}, "Nobody is in reach"
    how = "hidden" if vehicle.hidden else "a wreck" if is_down(state, vehicle) else "no enemy"
    return {}, f"Those whom {who.name} could attack are aboard {vehicle.name}, which is {how}"


def _attack(scene: Scene, who: Combatant, foes: dict[int, Combatant], usual: Habit) -> None:
    def any_of(ids: Sequence[int]) -> int:
        picked = scene.at_random([foes[each] for each in ids])
        if len(ids) > 1:
            scene.headline()
        return picked.id

    def health(each: int) -> int:
        return foes[each].health - foes[each].temporary

    state, secret = scene.state, scene.narration.secret
    with scene.part(who.name, who.id):
        scene.dice.roller = who.name
        target = choose(habit_of(state, who) or usual, list(foes), health, any_of)
        scene.rely_on("target", target)
        told = len(scene.narration.lines)
        game_of(state).take_turn(scene, who, foes[target])
        if len(scene.narration.lines) == told:
            tell_idle(scene, who, "")
        _take_defaults(scene)
    # A round that begins after this is one in which nobody has acted.
    scene.narration.secret, scene.dice.roller = secret, ""


def _sum_up(scene: Scene, before: Sequence[Combatant], turns: int) -> None:
    """Tell what the party lost. A foe's loss stops at 0, and so would tell its health."""
    told = []
    for was in before:
        who = scene.state.now(was)
        lost = was.health - was.temporary - who.health + who.temporary
        if lost > 0 and not scene.has_secret_numbers(who):
            down = ", and is down" * is_down(scene.state, who)
            told.append(f"{who.name} loses {lost} {who.health_word}{down}")
    waits = holds_up(scene.state)
    harm = "; ".join(told) or "none of the party is hurt"
    text = f"{counted(turns, 'foe')} played: {harm}" + " so far, and an answer is due" * bool(waits)
    scene.say(sentence(text))
    scene.headline(text, tone="bad" if told else "mixed" if waits else "good", sums_up=True)


def _fold_passed_turns(scene: Scene) -> None:
    lines = scene.narration.lines
    for place in [n for n, line in enumerate(lines) if "turn" in line.data][:-1]:
        lines[place] = replace(lines[place], headline=Headline())


def _stops(scene: Scene, key: str, now: bool, *, idle: bool = False) -> bool:
    """An overruling makes no run longer, or turns would be played twice.

    It ends one early for a new cause, unless play has gone on since.
    """
    return scene.settle(f"{key} then", now or idle) | scene.recall(f"{key} now", now)


def _waits(scene: Scene, *, idle: bool = False) -> bool:
    return _stops(scene, "wait", holds_up(scene.state) is not None, idle=idle)


def _leave(scene: Scene, who: Combatant, why: str) -> None:
    """With no reason, an overruling has taken it away, and the turn only waits to be played."""
    scene.state.update(scene.state.play, acted=False, untouched=False, left=bool(why))
    if why:
        scene.say(f"{who.name} is left to {scene.referee}.")
        scene.tell_referee(f"{why}. Play the turn yourself, or go on to pass it.")


def _unplayed_dice(scene: Scene) -> tuple[Throw, ...]:
    played = {"", *(throw.part for throw in scene.dice.throws)}
    return tuple(dict.fromkeys(each for each in scene.dice.unused if each.part not in played))


def _check_playable(scene: Scene, able: Sequence[Combatant]) -> None:
    state = scene.state
    if question := holds_up(state):
        raise IllegalError(f"The foes wait for an answer: {question.text}")
    if not (played := [who for who in standing(scene) if is_played(state, who)]):
        raise IllegalError("No foe in view is standing to be played: add or reveal one.")
    at_odds = len({camp_of(state, who) for who in able}) > 1
    if not (at_odds or state.play.auto or any(match_of(state, who) for who in played)):
        raise IllegalError("The foes have nobody to attack: end the encounter, or heal someone.")


def _play_blows(scene: Scene, owing: Sequence[Combatant]) -> list[Combatant]:
    """Blows in a match that no turn will bring. They begin no fight, and pass no turn."""
    played = []
    for who in map(scene.state.now, owing):
        if partner := _targets(scene.state, who, {})[0]:
            _attack(scene, who, partner, Habit("anyone"))
            played.append(who)
    return played


class Auto(TakesFaces):
    """Play the foes: every turn up to the party's next, with real dice.

    Each attacks by its habit with its best weapon, as in a forecast, and its own choices take
    their defaults. It stops for a player's choice and for life or death, and carries on once that
    is answered. It never plays someone whom a player plays, a neutral or anyone hidden.
    """

    verb, group, runs_the_table = "auto", "Play", True
    passes_time = True
    caption, button = "Play the foes", "Play them"
    journal = "event"
    examples = ("auto", "auto --tactics weakest")
    reports = {
        "turns": (list[str], "Who acted, in order."),
        "turn": (str | None, "Whose turn it now is."),
    }

    tactics: str = TACTICS
    sparring: str | None = named(
        "Play only this one's sparring blow, if no turn will bring it.", "combatant", default=None
    )

    def run(self, scene: Scene) -> None:
        state, able = scene.state, in_view(scene.state)
        apart = (self.sparring or not state.play.round) and not state.play.auto
        among = [scene.find(self.sparring, Combatant)] if self.sparring else state.all(Combatant)
        owing = [who for who in among if apart and owes_a_blow(state, who)]
        if self.sparring and not owing:
            raise IllegalError("No such blow is due: play the foes' turns.", field="sparring")
        if not owing:
            _check_playable(scene, able)
        if not scene.seat.gm:
            scene.dice.stop_asking()
        scene.dice.resume(state.play.rolled if state.play.auto else ())
        scene = replace(scene, seat=GAME_MASTER)
        armed = able + [who for who in owing if who not in able]
        ranked = preferences(scene, armed, [camp_of(state, who) for who in armed])
        scene.weapons = {who.id: names for who, names in zip(armed, ranked, strict=True)}
        with scene.aside():
            played = _play_blows(scene, owing) if owing else self._play_turns(scene, able)
        _fold_passed_turns(scene)
        if len(played) > _FEW:
            _sum_up(scene, able, len(played))
        if not scene.narration.lines:
            scene.say("The foes make no attack.")
        waits, acting = holds_up(state), state.maybe(Combatant, state.play.turn)
        paused = _waits(scene) and not owing and acting and is_played(state, acting)
        tactics, rolled = (self.tactics, _unplayed_dice(scene)) if paused else ("", ())
        play = state.update(state.play, auto=tactics, rolled=rolled)
        turns = [who.name for who in played]
        scene.report_openly(turns=turns, turn=acting and acting.name, round=play.round)
        if waits:
            scene.report(question=waits.id)

    def _play_turns(self, scene: Scene, able: Sequence[Combatant]) -> list[Combatant]:
        """Nobody's turn comes twice, so this ends even if no one can be hurt."""
        state, played, seen = scene.state, [], set()
        usual = Habit("weakest" if self.tactics == "weakest" else "anyone")
        _take_defaults(scene)
        tidied = None
        who = state.maybe(Combatant, state.play.turn)
        if state.play.acted or not (who and is_played(state, who)):
            pass_turn(scene)
        while (who := state.maybe(Combatant, state.play.turn)) and who.id not in seen:
            # An attack tidies up after itself, and passing the turn within a round harms nobody.
            if state.play.round != tidied or state.all(Question):
                _take_defaults(scene)
                tidied = state.play.round
            foes = _enemies(state, who, able)
            match = match_of(state, who)
            ours = not is_played(state, who)
            if _waits(scene, idle=ours or not (foes or match)) or ours:
                break
            seen.add(who.id)
            who, (foes, why) = state.now(who), _targets(state, who, foes)
            if takes_turns(state, who) and who.id in scene.weapons:
                unable = scene.game.part(Forecasting).unable(state, who)
                passes = match or state.rules.no_game_master or state.play.left
                stuck = not (unable or foes or passes)
                if _stops(scene, f"leave {who.id}", stuck):
                    _leave(scene, who, why if stuck else "")
                    break
                state.update(state.play, acted=True, untouched=False)
                if foes and not unable:
                    _attack(scene, who, foes, usual)
                    played.append(who)
                else:
                    tell_idle(scene, who, unable or why)
            if _waits(scene):
                break
            # One who has died on their own turn has passed it on already.
            if state.play.turn == who.id:
                pass_turn(scene)
        return played
