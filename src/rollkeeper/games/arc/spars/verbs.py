"""Agreeing a spar, and keeping its score."""

from rollkeeper import plugin as rk
from rollkeeper.errors import IllegalError
from rollkeeper.games.arc.records import ArcQuestion, Fighter, Spar, SparBlow
from rollkeeper.games.arc.spars.scoreboard import spar_of, standing_words


class BeginSpar(rk.Action):
    """Begin a sparring match, which is fought to an agreed score.

    Until the encounter ends, the two fighters' blows at each other are sparring ones, and score
    their hits. A player's challenge waits until whoever plays the partner agrees.
    """

    verb, who = "spar", "owner"
    caption, button = "Spar", "Spar"
    lead = "Blows that land score their hits. Only a critical hit does real damage."
    journal = "event"
    examples = ("spar Brann Ogre", "spar Brann Ogre --to 30")

    name: str = rk.named("Who challenges.", Fighter, positional=True, label="Who")
    partner: str = rk.named("Who spars with them.", Fighter, positional=True, label="Against")
    to: int = rk.number("The score that ends it.", 1, 1000, default=20, label="Score")

    def run(self, scene: rk.Scene) -> None:
        who, partner = scene.find(self.name, Fighter), scene.find(self.partner, Fighter)
        if who.id == partner.id:
            raise IllegalError(f"{who.name} cannot spar alone: name someone else.", field="partner")
        for each in (who, partner):
            if each.health <= 0:
                raise IllegalError(f"{each.name} is down, and cannot spar: heal them first.")
        if rk.controls(scene.seat, partner):
            _begin(scene, who, partner, self.to)
            return
        # Ask for consent, or a player could make any enemy's blows harmless.
        _withdraw(scene, who)
        scene.say(f"{who.name} challenges {partner.name} to a spar.")
        rk.ask(
            scene, "spar", f"Will {partner.name} spar with {who.name} to {self.to}?", partner,
            choices={"yes": "Yes, spar", "no": "No"}, default="no", decider=partner,
            challenger=who.id, goal=self.to,
        )  # fmt: skip


def _withdraw(scene: rk.Scene, who: Fighter) -> None:
    for question in scene.state.all(ArcQuestion):
        if question.challenger == who.id:
            rk.close(scene, question, question.lapse(applies=False))


@rk.on_answer("spar")
def _answered(scene: rk.Scene, question: ArcQuestion, reply: rk.Reply) -> None:
    if reply.words == "yes":
        who, partner = (scene.state.get(Fighter, each) for each in question.involved)
        _begin(scene, who, partner, question.goal)


def _begin(scene: rk.Scene, who: Fighter, partner: Fighter, goal: int) -> None:
    scene.say(f"{who.name} and {partner.name} spar to {goal}.")
    for each in (who, partner):
        _withdraw(scene, each)
        if earlier := spar_of(scene.state, each):
            _end(scene, earlier)
    scene.state.add(Spar, fighters=(who.id, partner.id), goal=goal)
    scene.report(goal=goal)


def _end(scene: rk.Scene, spar: Spar) -> None:
    for wait in spar.waits(scene.state):
        rk.close(scene, spar, wait)


class Concede(rk.Action):
    """Give up a spar, which ends it. From then on the two fighters' blows are real."""

    verb, who, carries_on = "concede", "owner", True
    milestone = True
    caption, button = "Concede a spar", "Concede"
    journal = "event"
    examples = ("concede Brann",)

    name: str = rk.named("Who gives up.", Fighter, positional=True, rest=True, label="Who")

    def run(self, scene: rk.Scene) -> None:
        who = scene.find(self.name, Fighter)
        if (spar := spar_of(scene.state, who)) is None:
            raise IllegalError(f"{who.name} is in no spar: there is nothing to concede.")
        (other,) = (scene.involve(f) for f in spar.partners(scene.state) if f.id != who.id)
        if spar.bout.over:
            scene.say(f"{who.name} leaves the spar. {standing_words(scene.state, spar)}")
        else:
            score = spar.score_words(scene.state)
            line = f"{who.name} concedes, and {other.name} wins the spar ({score})."
            public = f"{who.name} concedes the spar." if other.hidden and not who.hidden else None
            scene.say(line, public=public, score=str(spar.id), story=line)
            scene.say("Their blows at each other are real again.", "prompt")
            scene.report(winner=other.name)
        scene.state.remove(spar)


def clear_results(scene: rk.Scene) -> None:
    """As a round begins. Between allies a result stays until a new fight begins."""
    for spar in scene.state.all(Spar):
        allies = rk.are_allies(scene.state, *spar.partners(scene.state))
        if spar.bout.over and (scene.state.play.round == 1 or not allies):
            _end(scene, spar)


def spar_between(scene: rk.Scene, attacker: Fighter | None, target: Fighter | None) -> Spar | None:
    """The spar between these two, if any. Refuses a blow out of turn until it is decided."""
    spar = spar_of(scene.state, attacker) if attacker else None
    spar = spar if spar and target and target.id in spar.fighters else None
    scene.rely_on("sparring", spar is not None)
    # A fighter may ask for odds out of turn, but their button shows none.
    asking = scene.mode.wants_odds and not scene.mode.outcomes_only
    under_way = spar and spar.blows and not (spar.bout.over or asking)
    if spar and target and under_way and spar.fighters[spar.bout.up] == target.id:
        raise IllegalError(f"Blows alternate in a spar: wait for {target.name} to strike.")
    return spar


def score(scene: rk.Scene, spar: Spar, who: Fighter, hits: int) -> None:
    if spar.bout.over:
        scene.say("That blow is not scored.")
    else:
        blows = spar.blows | {len(spar.blows): SparBlow(spar.fighters.index(who.id), hits)}
        spar = scene.state.update(spar, blows=blows)
        line = f"The score is {spar.score_words(scene.state)}."
        if spar.bout.over:
            story = f"{line} {standing_words(scene.state, spar)}"
        else:
            story = rk.sentence(spar.ending_words(scene.state))
        scene.say(line, score=str(spar.id), story=story)
    if spar.bout.over or (spar.bout.last_attack and not spar.fallen(scene.state)):
        scene.say(standing_words(scene.state, spar), score=str(spar.id))
