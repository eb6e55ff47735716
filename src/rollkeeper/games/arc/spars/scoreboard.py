"""A spar's scoreboard and buttons."""

from collections.abc import Iterator
from functools import partial

from rollkeeper import plugin as rk
from rollkeeper.games.arc.fighters.condition import attack_sides
from rollkeeper.games.arc.records import Armament, Fighter, Spar
from rollkeeper.games.arc.strikes.rules import FEWEST_SIDES
from rollkeeper.games.blows.condition import disabling, usual_weapon
from rollkeeper.games.blows.rules import LIMBS, limb_words


def spar_of(state: rk.State, who: Fighter) -> Spar | None:
    return next((spar for spar in state.all(Spar) if who.id in spar.fighters), None)


def match_of(state: rk.State, who: Fighter) -> tuple[Fighter, bool] | None:
    """Their partner in an undecided spar, and whether they may strike now."""
    if (spar := spar_of(state, who)) is None or (bout := spar.bout).over:
        return None
    place = spar.fighters.index(who.id)
    return spar.partners(state)[1 - place], bout.opener is None or bout.up == place


def standing_words(state: rk.State, spar: Spar) -> str:
    """The result, or who is to strike."""
    bout, names = spar.bout, [who.name for who in spar.partners(state)]
    low, high = sorted(bout.scores)
    if bout.winner is not None:
        return f"{names[bout.winner]} wins the spar by {high - low} ({high} to {low})."
    if bout.over:
        return f"The spar is a draw, at {high} each."
    if bout.last_attack:
        return f"{names[bout.up]} has one last attack, and needs {high - low + 1} to win."
    return "Either may strike first." if bout.opener is None else f"{names[bout.up]} strikes next."


def scoreboard(state: rk.State, spar: Spar) -> rk.Scoreboard:
    bout = spar.bout
    return rk.Scoreboard(
        spar.id,
        f"Spar to {bout.goal}",
        dict(zip(spar.fighters, bout.scores, strict=True)),
        bout.goal,
        standing_words(state, spar),
        None if bout.winner is None else spar.fighters[bout.winner],
    )


def _next_blow(state: rk.State, who: Fighter, other: Fighter) -> tuple[str, dict[str, str]] | None:
    """The next strike's label and arguments, or None if they cannot attack.

    It uses their usual weapon and limb, and falls back on unarmed or another limb.
    """
    blow = {"attacker": who.name, "target": other.name}
    weapon = usual_weapon(state, who, ranged=False)
    item = state.maybe(Armament, weapon.id) if weapon else None
    if item and (item.trouble(state) or item.cost > who.ep):
        item, blow["with"] = None, rk.UNARMED
    usual = (item and item.limb) or who.hand
    limb = next((each for each in (usual, *LIMBS) if not disabling(state, who, each)), "")
    if limb != usual:
        blow["using"] = limb
        if item and not limb.endswith("arm"):
            item, blow["with"] = None, rk.UNARMED
    ranged = bool(item and item.ranged)
    if not limb or attack_sides(state, who, item, ranged=ranged, limb=limb) < FEWEST_SIDES:
        return None
    means = [*([item.name] if item else []), *([limb_words(limb)] if limb != usual else [])]
    return f"Strike {other.name}" + (f" with {', '.join(means)}" if means else ""), blow


def spar_offers(state: rk.State, seat: rk.Seat) -> Iterator[rk.Offer]:
    seen = {who.id for who in rk.combatants(state, seat)}
    for spar in (each for each in state.all(Spar) if seen.issuperset(each.fighters)):
        bout, pair = spar.bout, spar.partners(state)
        own = [place for place, who in enumerate(pair) if rk.controls(seat, who)]
        for place in own[:1] if bout.over else own:
            who, other = pair[place], pair[1 - place]
            key = f"{spar.id}.{len(spar.blows)}.{who.id}"
            secrecy: rk.Secrecy = "secret" if who.hidden or other.hidden else "open"
            offer = partial(rk.Offer, about=who.id, record=spar.id, secrecy=secrecy)
            if bout.over:
                again = {"name": who.name, "partner": other.name, "to": bout.goal}
                yield offer(f"spar.{key}", "Spar again", "spar", again)
                continue
            if (bout.opener is None or place == bout.up) and (
                blow := _next_blow(state, who, other)
            ):
                yield offer(f"spar.{key}", blow[0], "strike", blow[1], style="roll")
            # With no game master, nobody has the foe's sheet to strike from.
            unaided = state.rules.no_game_master and len(own) == 1
            if unaided and rk.owes_a_blow(state, other):
                theirs = {"sparring": other.name}
                yield offer(f"blow.{key}", f"Let {other.name} strike", "auto", theirs)
            label = f"{who.name} concedes" if len(own) > 1 else "Concede"
            yield offer(
                f"concede.{spar.id}.{who.id}", label, "concede", {"name": who.name},
                style="withdraw", confirm=f"Does {who.name} give up the spar?",
            )  # fmt: skip
