"""Sheets and the table at a glance, as plain values for one seat."""

from dataclasses import dataclass

from rollkeeper.engine.actions.game import game_of
from rollkeeper.engine.actions.game_controls import Controls
from rollkeeper.errors import HiddenOddsError
from rollkeeper.frozen import changed
from rollkeeper.model import condition
from rollkeeper.model.codec import Json
from rollkeeper.model.names import listed
from rollkeeper.model.records import Combatant, Effect, Item, Secrecy, Stance, State
from rollkeeper.model.sheet_parts import Scoreboard, Sheet, Stat
from rollkeeper.model.views import View, key
from rollkeeper.model.waiting import Call, Question, default_words
from rollkeeper.play.clocks import ClockView, clock_view
from rollkeeper.seats import knowledge, visibility
from rollkeeper.seats.visibility import Seat


@dataclass(kw_only=True)
class EffectView(View):
    """Something that lasts on a combatant."""

    number: int = key("For `end`.")
    kind: str = key("What the rules take it for.")
    name: str = key("What it is called.")
    does: str = key("What it does, in words.")
    cause: str = key("What caused it.")
    ends: str = key("When it ends, in words.")
    secret: bool = key("No player knows of it.")
    boon: bool

    @property
    def tone(self) -> str:
        return "secret" if self.secret else "good" if self.boon else "wound"


@dataclass(kw_only=True)
class ItemView(View):
    """An item. Where the game wears items down, it has that number too, such as `durability`."""

    name: str = key("Its name.")
    count: int = key("How many there are.")
    description: str = key("As it was typed.")
    attacks: bool = key("It is a weapon.")
    traits: list[str] = key("Its properties, in words.")
    status: str = key("Whatever is the matter with it.")
    gauge: Stat | None

    def numbers(self) -> Json:
        return {self.gauge.json_key: self.gauge.value} if self.gauge else {}


@dataclass(kw_only=True)
class SheetView(View):
    """A combatant. Each number on the sheet is a key too, with `max_` before a full value."""

    id: int = key("It is never reused.")
    name: str = key("Their name.")
    kind: str = key("Such as `character`.")
    side: str = key("Their side, if they have one.")
    stance: Stance = key("How that side stands to the party.")
    departed: str = key("`dead`, `retired`, or empty while they are in play.")
    down: bool = key("They have no health left.")
    portrait: str | None = key("The key of their picture, if they have one.", optional=True)
    health_word: str | None = key("`unhurt`, `hurt`, `badly hurt` or `down`.", optional=True)
    effects: list[EffectView] = key("What lasts on them.")
    hidden: bool | None = key("Players know nothing of them.", optional=True)
    gear: list[ItemView] | None = key("For their player and the game master.", optional=True)
    notes: str | None = key("All the notes that the reader may see.", optional=True)
    gm_notes: str | None = key("For the game master: their own notes.", optional=True)
    player_notes: str | None = key("For the game master: the player's notes.", optional=True)
    parts: Sheet

    def numbers(self) -> Json:
        return {name: n for stat in self.parts.stats for name, n in stat.as_json().items()}


@dataclass(kw_only=True)
class QuestionView(View):
    """A decision that a rule waits for."""

    number: int = key("For `answer --question`.")
    text: str = key("What is asked.")
    choices: dict[str, str] = key("Each reply, with its label.")
    candidates: list[str] = key("The combatants who may be named.")
    several: bool = key("More than one may be named.")
    own_words: str = key("What any other words would name. Empty if they are no answer.")
    default: str = key("What is taken if no reply is given.")


@dataclass(kw_only=True)
class CallView(View):
    """A roll that has been called for."""

    number: int = key("For `--call`.")
    name: str = key("Who is to roll.")
    roll: str = key("What they are to roll.")
    stakes: str = key("What hangs on it.")
    secrecy: Secrecy = key("Who will see the roll.")
    order: str
    terms: str
    details: Json

    def numbers(self) -> Json:
        return self.details


@dataclass(kw_only=True)
class Overview(View):
    """The whole table. In ARC, `spar` has the score of each who is sparring."""

    title: str = key("The campaign's.")
    game: str = key("Its id.")
    adventure: int = key("The adventure's number, or 0 before the first.")
    adventure_title: str = key("Its title.")
    round: int = key("0 outside a fight.")
    turn: str | None = key("Whose turn it is.")
    combatants: list[SheetView] = key("Everyone in play, in turn order.")
    departed: list[dict[str, str]] = key("The `name` of each other, and how they `departed`.")
    party_gear: list[ItemView] = key("What the party owns together.")
    questions: list[QuestionView] = key("Those that the reader may answer, oldest first.")
    calls: list[CallView] = key("Those that the reader may roll for.")
    clocks: list[ClockView] = key("Those that the reader may see.")
    scores: dict[str, dict[str, int]]

    def numbers(self) -> Json:
        return self.scores


def _effect_view(state: State, effect: Effect) -> EffectView:
    return EffectView(
        number=effect.id, kind=effect.kind, name=effect.name, does=effect.does(state),
        cause=effect.cause, ends=effect.ends(state), secret=effect.secret, boon=effect.is_boon,
    )  # fmt: skip


def _item_view(state: State, item: Item) -> ItemView:
    return ItemView(
        name=item.name, count=item.count, description=item.description, gauge=item.gauge,
        attacks=item.attacks, traits=item.traits(state), status=item.status(state),
    )  # fmt: skip


def _parts(state: State, who: Combatant, own: bool) -> Sheet:
    try:
        whole = state.derived((Sheet, who.id), lambda: game_of(state).sheet(state, who))
    except HiddenOddsError:
        # The game's part reads a foe's secret number. The rest of the page still has to show.
        whole = Sheet()
    health = Stat(
        who.health_word, who.health, who.max_health, "gauge", public=True, temporary=who.temporary
    )
    if own:
        return changed(whole, stats=(health, *whole.stats))
    return Sheet(
        rank=whole.rank,
        stats=(health, *(stat for stat in whole.stats if stat.public)),
        warning=whole.warning,
    )


def _sheet(state: State, who: Combatant, own: bool) -> SheetView:
    secret = not own and knowledge.has_secret_numbers(state, who)
    bare = secret and knowledge.is_only_a_name(state, who)
    view = SheetView(
        id=who.id, name=who.name, kind=who.saved_as, side="" if bare else who.side,
        stance=knowledge.stance_as_seen(state, who), departed=who.departed,
        down=condition.is_down(state, who), portrait=who.portrait or None,
        health_word=None if bare else knowledge.health_word(state, who),
        effects=[] if bare else [_effect_view(state, each) for each in state.effects(who)],
        parts=Sheet() if secret else _parts(state, who, own),
    )  # fmt: skip
    if own:
        view.hidden, view.notes = who.hidden, who.notes
        view.gear = [_item_view(state, item) for item in state.items(who)]
    if own and state.known_to is None:
        view.notes = "\n".join(filter(None, [who.gm_notes, who.notes]))
        view.gm_notes, view.player_notes = who.gm_notes, who.notes
    return view


def sheet(state: State, seat: Seat, who: Combatant) -> SheetView:
    """A sheet as this seat sees it. It is cached and shared, so never change it."""
    own, state = visibility.controls(seat, who), knowledge.known(state, seat)
    return state.derived((SheetView, who.id, own), lambda: _sheet(state, state.now(who), own))


def in_view(state: State, who: Combatant) -> Json:
    """What other players see of them, for telling whether a change showed."""
    return _sheet(state, state.now(who), own=False).as_json()


def replies_words(question: QuestionView) -> str:
    """How a question, as a seat views it, can be answered."""
    own = [f"the name of {question.own_words}"] if question.own_words else []
    return listed([*question.candidates, *question.choices, *own], "or") or "in your own words"


def question_view(state: State, seat: Seat, question: Question) -> QuestionView:
    seen = visibility.combatants(state, seat)
    return QuestionView(
        number=question.id, text=question.text, choices=question.choices,
        candidates=[who.name for who in seen if who.id in question.candidates],
        several=question.several, own_words=question.own_words,
        default=default_words(state, question),
    )  # fmt: skip


def _call_view(state: State, seat: Seat, call: Call) -> CallView:
    terms, details = call.terms(state, gm=seat.gm)
    return CallView(
        number=call.id, name=state.get(Combatant, call.character).name, roll=call.roll,
        stakes=call.stakes, secrecy=call.secrecy, order=call.order, terms=terms, details=details,
    )  # fmt: skip


def scoreboards(state: State, seat: Seat) -> dict[str, list[Scoreboard]]:
    seen = {who.id for who in visibility.combatants(state, seat)}
    return {
        name: [board for board in boards if seen.issuperset(board.scores)]
        for name, boards in state.game.part(Controls).scoreboards(state).items()
    }


def scores(state: State, *boards: Scoreboard) -> dict[str, int]:
    """Each combatant's score, by name."""
    pairs = (pair for board in boards for pair in board.scores.items())
    return {state.get(Combatant, who).name: score for who, score in pairs}


def score_words(state: State, board: Scoreboard) -> str:
    each = (f"{name} {score}" for name, score in scores(state, board).items())
    return f"{board.title}: {', '.join(each)}."


def overview(state: State, seat: Seat) -> Overview:
    """Everything that the seat may know of the present."""
    state = knowledge.known(state, seat)
    play, seen = state.play, {who.id: who for who in visibility.combatants(state, seat)}
    acting, gone = condition.turn_as_seen(state, gm=seat.gm), visibility.departed(state, seat)
    return Overview(
        title=play.title, game=play.game, adventure=play.adventure,
        adventure_title=play.adventure_title, round=play.round,
        turn=acting.name if acting else None,
        combatants=[sheet(state, seat, c) for c in condition.turn_order(state) if c.id in seen],
        departed=[{"name": who.name, "departed": who.departed} for who in gone],
        party_gear=[_item_view(state, item) for item in state.items(None)],
        questions=[question_view(state, seat, q) for q in visibility.questions(state, seat)],
        calls=[_call_view(state, seat, call) for call in visibility.calls(state, seat)],
        clocks=[clock_view(clock) for clock in visibility.clocks(state, seat)],
        scores={name: scores(state, *each) for name, each in scoreboards(state, seat).items()},
    )  # fmt: skip
