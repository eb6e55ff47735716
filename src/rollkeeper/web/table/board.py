"""What each region of the table's page shows to one seat, as values for its template."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from rollkeeper.engine.actions.catalog import action_for, actions
from rollkeeper.engine.actions.game_controls import Controls
from rollkeeper.engine.actions.permission import may_give_faces, may_run_the_table, may_use
from rollkeeper.model.codec import Json
from rollkeeper.model.condition import is_dead, is_down, turn_as_seen
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.names import fold
from rollkeeper.model.records import Combatant, Item
from rollkeeper.model.sheet_parts import Shortcut, Station
from rollkeeper.model.sides import are_allies, has_party, stance_of
from rollkeeper.play.clocks import ClockView
from rollkeeper.play.foes.turns import foes_are_next, holds_up, is_decided, is_played
from rollkeeper.play.sheets import sheets
from rollkeeper.play.sheets.sheets import SheetView
from rollkeeper.play.talk import voices
from rollkeeper.play.waiting.calls import Calling
from rollkeeper.referee import completion, controls
from rollkeeper.referee.button_odds import ButtonOdds, Control
from rollkeeper.seats import visibility
from rollkeeper.seats.visibility import Seat
from rollkeeper.web.forms import captions
from rollkeeper.web.table.live_table import Moment
from rollkeeper.web.table.roster import RosterCard, batches, seat_choices
from rollkeeper.web.table.tiles import Tiles
from rollkeeper.web.table.waiting import requests, waiting_place

_MOST_TARGETS = 60
_MOST_REMEDIES = 6


def newcomers(game: GameInfo) -> tuple[Shortcut, ...]:
    """The ways to add a combatant. The first makes a player's own."""
    return game.part(Controls).newcomers or tuple(
        Shortcut(verb.capitalize(), verb) for verb in game.adding(Combatant)
    )


@dataclass
class Board:
    moment: Moment
    seat: Seat
    button_odds: ButtonOdds
    focus: int | None = None
    """The combatant whose sheet the viewer chose."""
    target: int | None = None
    picked: int | None = None
    """The latest entry when the viewer picked a target other than a standing foe."""
    shown: int | None = None
    aimed: int | None = None
    """Whose sheet the page last showed, and that sheet's target."""

    def regions(self) -> dict[str, Json]:
        sheet = self._sheet(self._focused) if self._focused else self._no_sheet()
        # The game master's sheet changes with every turn, so their scene has a strip of its own.
        strip = {"scene": self._scene()} if self.seat.gm else {}
        return strip | {
            "heading": self._heading(),
            "tools": self._tools(),
            "roster": self._roster(),
            "sheet": sheet | {"scene": None if strip else self._scene()},
            "voice": self._voice(),
            "prompts": waiting_place(self.moment, self.seat, self._view, self._control),
            "glossary": {"glossary": self._game.labels.glossary},
        }

    @cached_property
    def _game(self) -> GameInfo:
        return self.moment.state.game

    @cached_property
    def _newcomers(self) -> tuple[Shortcut, ...]:
        return newcomers(self._game)

    @cached_property
    def _calling(self) -> tuple[Shortcut, ...]:
        kinds = (kind for kind in actions(self._game).values() if issubclass(kind, Calling))
        return tuple(Shortcut(captions.title(kind), kind.verb) for kind in kinds)

    @cached_property
    def _view(self) -> sheets.Overview:
        return sheets.overview(self.moment.state, self.seat)

    @cached_property
    def _own(self) -> list[Combatant]:
        return visibility.controlled(self.moment.state, self.seat)

    @cached_property
    def _turn(self) -> int | None:
        acting = turn_as_seen(self.moment.state, gm=self.seat.gm)
        return acting.id if acting else None

    @cached_property
    def _focused(self) -> Combatant | None:
        """Whose sheet to show: the viewer's choice, else whoever acts, else the last shown."""
        own = {who.id: who for who in self._own}
        wanted = (self.focus, self._turn, self.shown, *own)
        return next((own[each] for each in wanted if each in own), None)

    def _control(self, verb: str, arguments: Json, *, odds: bool = True) -> Control:
        return self.button_odds.control(self.moment.state, self.seat, verb, arguments, odds=odds)

    def _may(self, verb: str, **arguments: object) -> bool:
        """Whether to show a button that a player has only under some house rules."""
        if not may_use(action_for(verb, self._game), self.seat, self.moment.state.rules):
            return False
        return self.seat.gm or not self._control(verb, arguments, odds=False).refusal

    def _allowed(self, shortcut: Shortcut | None) -> Shortcut | None:
        barred = shortcut and shortcut.gm and not self._may(shortcut.verb, **shortcut.arguments)
        return None if barred else shortcut

    def _heading(self) -> Json:
        keys = ("title", "adventure", "adventure_title", "round", "turn")
        acting = (who for who in self._own if who.id == self._turn and not self.seat.gm)
        mine = any(not is_down(self.moment.state, who) for who in acting)
        shown = {
            "mine": mine,
            "game": self._game,
            "clocks": [] if self.seat.gm else self._latest_clocks(),
        }
        return {key: getattr(self._view, key) for key in keys} | shown

    def _latest_clocks(self) -> list[ClockView]:
        """The one that last moved comes first, and then the newest."""
        moved = {clock.id: clock.moved for clock in visibility.clocks(self.moment.state, self.seat)}
        return sorted(self._view.clocks, key=lambda clock: -moved[clock.number])

    def _scene(self) -> Json:
        return {
            "clocks": self._view.clocks,
            "cards": self.moment.cards.latest(self.seat),
            "runs": may_run_the_table(self.seat, self.moment.state.rules),
            "gm": self.seat.gm,
        }

    def _voice(self) -> Json:
        state, seat = self.moment.state, self.seat
        return {
            "voices": [who.name for who in voices(state, seat) if not who.departed],
            "listeners": completion.listeners(state, seat),
            "seat": seat,
        }

    def _tools(self) -> Json:
        state, recent, seat = self.moment.state, self.moment.recent, self.seat
        player = self.moment.seating.player_of(self._turn) if self._turn else None
        gone = visibility.departed(state, seat)
        lost = [who for who in gone if is_dead(state, who) and stance_of(state, who) == "party"]
        return {
            "gm": seat.gm,
            "tools": self._game.part(Controls).tools or self._calling,
            "runs": (runs := may_run_the_table(seat, state.rules)),
            "foes_next": runs and foes_are_next(state),
            "foes_wait": runs and holds_up(state) is not None,
            "decided": runs and is_decided(state, [*visibility.combatants(state, seat), *lost]),
            "anothers_turn": bool(player and not seat.gm and player.id != seat.id),
            "fighting": bool(state.play.round),
            "crowd": len(self._view.combatants) > 1,
            "weary": runs and any(map(self._needs_rest, self._view.combatants)),
            "undo": controls.undoable(state, seat, recent),
            "redo": bool(runs and recent and recent[-1].entry.redo_top),
            "by_hand": may_give_faces(seat, state.rules),
        }

    def _needs_rest(self, view: SheetView) -> bool:
        rising = [self._game.pools[pool] for pool in self._game.rising]
        gauges = (s for s in view.parts.stats if s.style == "gauge" and s.label not in rising)
        spent = any(stat.temporary or stat.value != stat.full for stat in gauges)
        who = self.moment.state.get(Combatant, view.id)
        waits = any(effect.until == "rest" for effect in self.moment.state.effects(who))
        rests = view.stance == "party" or not has_party(self.moment.state)
        return rests and who.role != "foe" and (spent or waits)

    def _card(self, view: SheetView) -> RosterCard:
        who = self.moment.state.get(Combatant, view.id)
        side = "" if fold(who.side) in (view.stance, "opponents") else view.side
        player = self.moment.seating.player_of(who.id)
        about = [view.parts.rank, side, player.name if player else ""]
        health, others = view.parts.stats[:1], view.parts.stats[1:]
        about += [str(stat.value) for stat in others if stat.public and stat.style == "text"]
        return RosterCard(
            who.id,
            who.name,
            view.kind,
            " · ".join(filter(None, about)),
            (*health, *(stat for stat in others if stat.style == "pips")),
            tuple((e.name, e.ends, e.secret, e.boon) for e in view.effects),
            health="" if health or view.down else view.health_word or "",
            portrait=who.portrait,
            stance=view.stance,
            down=view.down,
            hidden=who.hidden,
            own=visibility.controls(self.seat, who),
            acting=who.id == self._turn,
            focused=bool(self._focused and self._focused.id == who.id),
        )

    def _roster(self) -> Json:
        cards = list(map(self._card, self._view.combatants))
        state = self.moment.state
        departed = [
            (
                who,
                visibility.controls(self.seat, who),
                bool(state.items(who)),
                stance_of(state, who),
            )
            for who in visibility.departed(state, self.seat)
        ]
        return {
            "gm": self.seat.gm,
            "newcomers": self._newcomers,
            "cards": cards,
            "batches": batches(cards),
            "departed": departed,
            "returnable": [
                who.id
                for who, own, *_ in departed
                if own and self._may("retire", name=who.name, back=True)
            ],
        }

    def _no_sheet(self) -> Json:
        gone = visibility.departed(self.moment.state, self.seat)
        asked = (
            each for each in requests(self.moment, self.seat) if not (each.wanted or self.seat.gm)
        )
        return {
            "who": None,
            "lost": [who for who in gone if who.id in self.seat.plays],
            "returning": next((each.holder.name for each in asked if each.holder), ""),
            "seat": self.seat,
            "first": self._newcomers[0],
            "choices": seat_choices(self.moment, self.seat),
        }

    def _sheet(self, who: Combatant) -> Json:
        state = self.moment.state
        view = sheets.sheet(state, self.seat, who)
        targets = controls.targets(state, self.seat, who)
        holds = partial(controls.pick_holds, self.seat, who, recent=self.moment.recent)
        chosen = [each for each in targets if each.id == self.target and holds(each, self.picked)]
        last = self.aimed if who.id == self.shown else None
        target = chosen[0] if chosen else controls.usual_target(targets, last)
        tiles, shown = Tiles(state, self.seat, self._control), targets[:_MOST_TARGETS]
        shown += [each for each in chosen if each not in shown]
        return {
            "who": view,
            "parts": view.parts,
            "seat": self.seat,
            "game": self._game,
            "hideable": who.role != "hero",
            "played": self.moment.seating.player_of(who.id) is not None,
            "of_party": view.stance == "party" and who.role != "shared",
            "adding": self._game.adding(Item),
            "others": {} if self.seat.gm else self._own_sheets(view.parts.stations),
            "remedies": {e.id: self._allowed(e.remedy(state)) for e in state.effects(who)},
            "healing_buttons": self._healing_buttons(who),
            "endable": [
                e.id for e in state.effects(who) if self._may("end", name=who.name, effect=e.id)
            ],
            "may_heal": self._may("heal", name=who.name, amount="1"),
            "may_retire": self._may("retire", name=who.name),
            "shared": who.role == "shared",
            "my_turn": self._ending(who),
            "habit": self.seat.gm and is_played(state, who),
            "fighting": bool(state.play.round),
            "stations": tiles.stations(view.parts.stations, self._view.combatants),
            "rolls": tiles.own(view.parts.tiles),
            "target": target.id,
            "targets": shown,
            "attacks": tiles.attacks(who, target) if self._game.attack_verb else [],
            "gear": tiles.gear(who),
            "carried": [i for i in state.items(who) if not (i.attacks or i.tile(who.name))],
            "has_things": any(i.is_object for i in (*state.items(who), *state.items(None))),
            "party_gear": [] if who.role == "foe" else tiles.gear(None),
        }

    def _ending(self, who: Combatant) -> str:
        """Whose turn a player can end from this sheet: its owner's, or that of one aboard."""
        ours = (c for c in self._own if c.id == self._turn and c.id in (who.id, *who.aboard))
        return "" if self.seat.gm else next((each.name for each in ours), "")

    def _own_sheets(self, stations: Iterable[Station]) -> dict[int, str]:
        """A fight needs the room, and a station's title already leads to its vehicle."""
        hosts = {each.aboard for each in stations if self.moment.state.play.round}
        return {who.id: who.name for who in self._own if who.id not in hosts}

    def _remedies(self, who: Combatant) -> Iterator[Shortcut]:
        """The treatments that `who` needs and that another combatant could give."""
        state = self.moment.state
        if is_dead(state, who):
            return
        for effect in state.effects(who):
            remedy = effect.remedy(state)
            if remedy and "by" in action_for(remedy.verb, self._game).fields:
                yield remedy
        if who.health < who.max_health:
            yield Shortcut("Heal", "heal", {"name": who.name})

    def _healing_buttons(self, healer: Combatant) -> list[Shortcut]:
        state, found = self.moment.state, dict[str, Shortcut]()
        known = visibility.combatants(state, self.seat)
        allies = [who for who in known if who.id != healer.id and are_allies(state, healer, who)]
        for who in (healer, *allies):
            for need in self._remedies(who):
                # The healer's own wounds already have buttons, in the list of effects.
                if len(found) < _MOST_REMEDIES and (who is not healer or need.verb == "heal"):
                    label, given = f"{need.label} {who.name}", need.arguments | {"by": healer.name}
                    if not self._control(need.verb, given, odds=False).refusal:
                        found[label] = Shortcut(label, need.verb, given)
        return list(found.values())
