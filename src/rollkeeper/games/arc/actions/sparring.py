"""Agreeing a spar, and keeping its score."""

from rollkeeper.campaign import visibility
from rollkeeper.campaign.condition import is_dead
from rollkeeper.engine.action import Action
from rollkeeper.engine.fields import named, number
from rollkeeper.engine.questions import Reply, ask, on_answer
from rollkeeper.engine.scene import Scene
from rollkeeper.errors import IllegalError
from rollkeeper.games.arc.records import ArcQuestion, Fighter, Spar, SparBlow
from rollkeeper.games.arc.rules.spar import USUAL_GOAL
from rollkeeper.games.arc.spars import partners, spar_of, standing_words


class BeginSpar(Action):
    """Begin a sparring match, which is fought to an agreed score.

    Until the encounter ends, the two fighters' blows at each other are sparring ones, and score
    their hits. A player's challenge waits until whoever plays the partner agrees.
    """

    verb, who = "spar", "owner"
    caption, button = "Spar", "Spar"
    lead = "Blows that land score their hits. Only a critical hit does real damage."
    journal = "event"
    examples = ("spar Brann Ogre", "spar Brann Ogre --to 30")

    name: str = named("Who challenges.", Fighter, positional=True, label="Who")
    partner: str = named("Who spars with them.", Fighter, positional=True, label="Against")
    to: int = number("The score that ends it.", 1, 1000, default=USUAL_GOAL, label="Score")

    def run(self, scene: Scene) -> None:
        who, partner = scene.find(self.name, Fighter), scene.find(self.partner, Fighter)
        if who.id == partner.id:
            raise IllegalError(f"{who.name} cannot spar alone: name someone else.", field="partner")
        if visibility.controls(scene.seat, partner):
            _begin(scene, who, partner, self.to)
            return
        # Otherwise a player could make any enemy's blows harmless.
        _withdraw(scene, who)
        scene.say(f"{who.name} challenges {partner.name} to a spar.")
        ask(
            scene, "spar", f"Will {partner.name} spar with {who.name} to {self.to}?", partner,
            choices={"yes": "Yes, spar", "no": "No"}, default="no", decider=partner,
            challenger=who.id, goal=self.to,
        )  # fmt: skip


def _withdraw(scene: Scene, who: Fighter) -> None:
    for question in scene.state.all(ArcQuestion):
        if question.challenger == who.id:
            scene.state.remove(question)


@on_answer("spar")
def _answered(scene: Scene, question: ArcQuestion, reply: Reply) -> None:
    if reply.words == "yes":
        who, partner = (scene.state.get(Fighter, each) for each in question.involved)
        _begin(scene, who, partner, question.goal)


def _begin(scene: Scene, who: Fighter, partner: Fighter, goal: int) -> None:
    scene.say(f"{who.name} and {partner.name} spar to {goal}.")
    for each in (who, partner):
        _withdraw(scene, each)
        if earlier := spar_of(scene.state, each):
            _end(scene, earlier)
    scene.state.add(Spar, fighters=(who.id, partner.id), goal=goal)
    scene.report(goal=goal)


def _score_words(scene: Scene, spar: Spar) -> str:
    scores = zip(partners(scene.state, spar), spar.bout.scores, strict=True)
    return ", ".join(f"{who.name} {score}" for who, score in scores)


def _end(scene: Scene, spar: Spar) -> None:
    if not spar.bout.over:
        hidden = any(who.hidden for who in partners(scene.state, spar))
        line = f"A spar ends undecided: {_score_words(scene, spar)}."
        scene.say(line, public="" if hidden else line)
    scene.state.remove(spar)


def end_spars(scene: Scene) -> None:
    for spar in scene.state.all(Spar):
        _end(scene, spar)


def clear_results(scene: Scene) -> None:
    for spar in scene.state.all(Spar):
        if spar.bout.over:
            _end(scene, spar)


def spar_between(scene: Scene, attacker: Fighter | None, target: Fighter | None) -> Spar | None:
    spar = spar_of(scene.state, attacker) if attacker else None
    return spar if spar and target and target.id in spar.fighters else None


def may_fight_on(scene: Scene, spar: Spar, who: Fighter) -> bool:
    """Bruises end no spar, or one to 20 would stop short for anyone with 20 HP."""
    unhurt = who.health > 0 and not is_dead(scene.state, who)
    return unhurt and spar.bout.counts(spar.fighters.index(who.id))


def score(scene: Scene, spar: Spar, who: Fighter, hits: int) -> None:
    place = spar.fighters.index(who.id)
    if spar.bout.counts(place):
        if spar.blows and place != spar.bout.up:
            scene.say(f"{who.name} has struck twice running.")
        blows = spar.blows | {len(spar.blows): SparBlow(place, hits)}
        spar = scene.state.update(spar, blows=blows)
        scene.say(f"The score is {_score_words(scene, spar)}.")
    else:
        scene.say("That blow is not scored.")
    if spar.bout.over or spar.bout.last_attack:
        scene.say(standing_words(scene.state, spar))
