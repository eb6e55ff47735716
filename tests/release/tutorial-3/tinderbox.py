"""Tinderbox: delvers go down into the dark with a handful of six-sided dice."""

from dataclasses import dataclass

from rollkeeper import GivenDice, RollkeeperError
from rollkeeper import plugin as rk

OUTCOMES = ("triumph", "scrape", "setback")


@dataclass(frozen=True, kw_only=True)
class TinderRules(rk.CommonRules):
    cruel_dark: bool = rk.house_rule(False, "A best die of 4 is a setback too.")


@dataclass(frozen=True)
class Throw:
    outcome: str
    faces: tuple[int, ...]


def throw(dice: rk.Dice, might: int, rules: TinderRules) -> Throw:
    """A d6 for each point of Might, and the best one counts."""
    faces = tuple(dice.roll(might, 6, "Might"))
    best, needed = max(faces), 5 if rules.cruel_dark else 4
    return Throw("triumph" if best == 6 else "scrape" if best >= needed else "setback", faces)


@dataclass(frozen=True, kw_only=True)
class Creature(rk.Combatant):
    might: int

    health_word = "Grit"


@dataclass(frozen=True, kw_only=True)
class Delver(Creature):
    light: int = 3
    max_light: int = 3
    dread: int = 0
    max_dread: int = 3

    role = "hero"


@dataclass(frozen=True, kw_only=True)
class Horror(Creature):
    role = "foe"


class AddCreature(rk.AddCombatant):
    group = "Roster"

    might: int = rk.number("How many dice they throw.", 1, 4, default=2)
    grit: int = rk.number("How much harm they can take.", 1, 99, default=6)

    def add(self, scene: rk.Scene, kind: type[Creature], count: int, **more: object) -> None:
        sheet = {"might": self.might, "health": self.grit, "max_health": self.grit, **more}
        for who in rk.add_combatants(scene, kind, self.name, count, notes=self.notes, **sheet):
            scene.say(f"{who.name} steps out of the dark.", about=who)


class AddDelver(AddCreature):
    """Add a player's delver."""

    verb, who = "delver", "anyone"
    examples = ("delver Wren --might 3",)

    def run(self, scene: rk.Scene) -> None:
        self.add(scene, Delver, 1, side="party")


class AddHorror(AddCreature, rk.Copyable):
    """Add a horror, or several alike."""

    verb = "horror"
    examples = ("horror Crawler --might 1 --count 3",)

    count: int = rk.number("How many, numbered.", 1, 20, default=1)
    hidden: bool = rk.flag("Players know nothing of them yet.")

    def run(self, scene: rk.Scene) -> None:
        self.add(scene, Horror, self.count, side="opponents", hidden=self.hidden)


def show(scene: rk.Scene, who: Creature, title: str, result: Throw, rules: TinderRules) -> None:
    def read(face: int) -> str:
        return throw(GivenDice([face]), 1, rules).outcome

    best_first = sorted(result.faces, reverse=True)
    scene.draw(lambda: rk.scale(scene.state, who, "The best die counts", 6, read, best_first))
    scene.headline(f"{title}: a {result.outcome}", who, result.outcome)


def try_might(scene: rk.Scene, who: Creature, title: str) -> str:
    rules = scene.rules_of(TinderRules)
    result = scene.judge(title, lambda dice: throw(dice, who.might, rules), OUTCOMES)
    faces = ", ".join(map(str, result.faces))
    scene.say(f"{title}: {faces}, a {result.outcome}.", "roll", verdict=result.outcome)
    show(scene, who, title, result, rules)
    scene.report(outcome=result.outcome)
    return result.outcome


class Dare(rk.SecretRoll):
    """Do something risky. A setback costs a delver 1 Light."""

    verb, who = "dare", "owner"
    examples = ("dare Wren",)

    name: str = rk.named("Who dares.", Delver, positional=True)

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.name, Delver)
        scene.limit_audience(self.secrecy, who)
        if try_might(scene, who, f"{who.name} dares") == "setback":
            rk.shift(scene, who, "light", -1)


def smite(scene: rk.Scene, attacker: Creature, target: Creature) -> None:
    outcome = try_might(scene, attacker, f"{attacker.name} smites {target.name}")
    if outcome != "setback":
        harm, how = scene.amount("1d6" if outcome == "triumph" else "1", "the harm")
        rk.hurt(scene, target, scene.ruled("damage", harm), how=how)


class Smite(rk.Rolling):
    """Attack. A scrape does 1 harm, and a triumph 1d6."""

    verb, who = "smite", "owner"
    examples = ("smite Wren Crawler",)

    attacker: str = rk.named("Who attacks.", Creature, positional=True)
    target: str = rk.named("Whom they attack.", Creature, positional=True)

    def run(self, scene: rk.Scene) -> None:
        smite(scene, scene.find(self.attacker, Creature), scene.find(self.target, Creature))


class Search(rk.Called, rk.SecretRoll):
    """Search the dark for oil. A setback stirs something up."""

    verb, who = "search", "owner"
    examples = ("search Wren",)

    name: str = rk.named("Who searches.", Delver, positional=True)

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.name, Delver)
        if scene.state.effects(who, "shaken"):
            raise RollkeeperError(f"{who.name} is too shaken to search: rest first.")
        scene.limit_audience(self.secrecy, who)
        rk.take_call(scene, who, "search", self.call)
        if try_might(scene, who, f"{who.name} searches") == "setback":
            choices = {"flee": "Flee, and lose 1 Light", "look": "Look, and gain 1 Dread"}
            asked = f"Something stirs near {who.name}."
            rk.ask(scene, "stirring", asked, who, choices=choices, decider=who)
        else:
            rk.obtain(scene, who, "oil")
            scene.say(f"{who.name} finds a flask of oil.", about=who)


@rk.on_answer("stirring")
def stirring(scene: rk.Scene, question: rk.Question, reply: rk.Reply) -> None:
    who = scene.state.get(Delver, question.about)
    if reply.words == "flee":
        rk.shift(scene, who, "light", -1)
    elif who.dread < who.max_dread:
        rk.shift(scene, who, "dread", 1)
    else:
        rk.add_effect(scene, who, "shaken", "shaken", "Dread", until="rest")


class CallForSearch(rk.Calling):
    """Call on delvers to search."""

    verb = "call"
    examples = ("call party", "call Wren --secret")

    names: str = rk.named_group("Who is to search.", Delver, positional=True)

    def run(self, scene: rk.Scene) -> None:
        self.call_for(scene, rk.find_group(scene, self.names, Delver), "search")


class Refill(rk.Action):
    """Burn a flask of oil, for 2 Light."""

    verb, who = "refill", "owner"
    examples = ("refill Wren",)

    name: str = rk.named("Whose lantern.", Delver, positional=True)

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.name, Delver)
        if who.light == who.max_light:
            raise RollkeeperError(f"{who.name}'s lantern is full: keep the oil for later.")
        rk.use_up(scene, scene.find_item(who, "oil", rk.Item))
        rk.shift(scene, who, "light", 2, " from a flask of oil")


class Tinderbox(rk.Game):
    def sheet(self, state: rk.State, who: Creature) -> rk.Sheet:
        rank = f"Might {who.might}"
        if not isinstance(who, Delver):
            return rk.Sheet(rank=rank)
        light = rk.Stat("Light", who.light, who.max_light, "pips")
        dare = rk.Tile("Dare", "dare", {"name": who.name}, light, "to succeed")
        dread = rk.Stat("Dread", who.dread, who.max_dread, "pips")
        return rk.Sheet(rank=rank, stats=(light, dread), tiles=(dare,))

    def rest(self, scene: rk.Scene, who: Creature) -> None:
        rk.restore(scene, who, *scene.amount("1d6", "the Grit regained"))

    def begin_round(self, scene: rk.Scene) -> None:
        for who in scene.state.all(Delver):
            if who.health and not who.light:
                with scene.part(who.name):
                    harm, how = scene.amount("1d3", "the dark")
                    rk.hurt(scene, who, harm, how=f" from the dark{how}")

    def take_turn(self, scene: rk.Scene, who: Creature, foe: Creature) -> None:
        smite(scene, who, foe)


GAME = Tinderbox(
    id="tinderbox",
    title="Tinderbox",
    actions=(__name__,),
    adds={"delver": Delver, "horror": Horror},
    outcomes={"triumph": "good", "scrape": "good", "setback": "bad"},
    house_rules=TinderRules,
    pools={"light": "Light", "dread": "Dread"},
    rising=("dread",),
    attack_verb="smite",
)
