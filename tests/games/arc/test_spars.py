import pytest

from ringside import hp
from rollkeeper.errors import ForbiddenError, IllegalError, UnknownError
from rollkeeper.games.arc.records import Spar
from rollkeeper.model.records import Combatant
from rollkeeper.referee.controls import targets
from rollkeeper.referee.offers import offers
from rollkeeper.seats.visibility import GAME_MASTER

# Faces that land an ordinary hit: Brann's 14 hits, and the Ogre's 7.
BRANN, OGRE = "strike Brann Ogre --faces 55,35,9", "strike Ogre Brann --faces 29,29,19,9"
OGRE_MISSES = "strike Ogre Brann --faces 9,9,9"


def score(play, *seat):
    return play("show", *seat)["spar"]


def test_every_blow_is_a_sparring_one_and_scores_its_hits(hits):
    hits("set Ogre armor 3\nspar Brann Ogre --to 40")
    hits(f"{BRANN}\n{OGRE}\n{BRANN}")
    assert score(hits) == hits("show Ogre")["spar"] == {"Brann": 28, "Ogre": 7}
    assert (hp(hits, "Ogre"), hits("show Ogre")["temporary"]) == (60, 22)
    hits("overrule dodged")
    assert score(hits) == {"Brann": 14, "Ogre": 7}
    hits("undo")
    assert score(hits) == {"Brann": 28, "Ogre": 7}
    hits(OGRE_MISSES)
    assert hits("strike Brann Ogre --faces 60,2,5,30")["severity"] == 5
    assert (score(hits)["Brann"], hp(hits, "Ogre")) == (38, 53)


@pytest.mark.parametrize(
    ("last", "result"),
    [
        (OGRE_MISSES, "Brann wins the spar by 7 (14 to 7)."),
        (OGRE, "The spar is a draw, at 14 each."),
        ("strike Ogre Brann --faces 29,29,24,9", "Ogre wins the spar by 1 (15 to 14)."),
    ],
)
def test_whoever_went_second_has_one_last_attack(hits, last, result):
    hits(f"spar Ogre Brann --to 14\nstrike Brann Ogre --faces 2,2,10\n{OGRE}")
    assert "Ogre has one last attack, and needs 8 to win." in hits(BRANN)["text"]
    assert "alternate" in hits.refused(BRANN)
    assert result in hits(last)["text"]
    assert result in hits("show")["text"]


def test_the_second_to_strike_wins_at_once_and_blows_stay_soft_until_the_encounter_ends(hits):
    hits(f"spar Brann Ogre --to 10\n{OGRE}")
    assert "Brann wins the spar by 7" in hits(BRANN)["text"]
    hits(BRANN)
    assert (score(hits), hp(hits, "Ogre")) == ({"Brann": 14, "Ogre": 7}, 60)
    hits(f"encounter\n{BRANN}")
    assert (score(hits), hp(hits, "Ogre")) == ({}, 46)


def test_overruling_an_earlier_blow_corrects_the_score_and_the_result(hits):
    first = hits(f"spar Brann Ogre --to 20\n{BRANN}")["entry"]
    assert "Brann wins" in hits(f"{OGRE}\n{BRANN}\n{OGRE}")["text"]
    hits(f"overrule dodged --entry {first}")
    assert score(hits) == {"Brann": 14, "Ogre": 14}
    assert "Brann strikes next" in hits("show")["text"]


def test_a_blow_at_anyone_else_is_real(hits):
    hits("fighter Wolf --dice 2d30\nspar Brann Ogre\nstrike Brann Wolf --faces 55,35,9")
    assert (hp(hits, "Wolf"), score(hits)["Brann"]) == (6, 0)
    hits("remove Ogre")
    assert score(hits) == {}


def test_a_player_needs_the_partners_consent_and_fights_on_through_bruises(hits):
    ann, bob = hits.seat("Brann"), hits.seat("Ogre")
    hits("set Ogre hp 10\nrule players-give-faces on")
    hits("spar Brann Ogre --to 5\nspar Brann Ogre --to 12", ann)
    assert (score(hits), len(hits("show")["questions"])) == ({}, 1)
    hits.refuses("answer yes", UnknownError, seat=ann)
    hits("answer yes", bob)
    hits(BRANN, ann)
    assert "Brann wins" in hits(OGRE, bob)["text"]
    hits.refuses(OGRE, IllegalError, seat=bob)
    hits("set Ogre hp 60")
    hits(OGRE, bob)
    hits.refuses("spar Brann Brann", IllegalError, "partner")


def test_a_challenge_goes_with_whoever_made_it(hits):
    hits("spar Brann Ogre", hits.seat("Brann"))
    assert hits("remove Brann\nshow")["questions"] == []


def test_a_hidden_fighters_spar_is_the_game_masters_secret(hits):
    ann = hits.seat("Brann")
    hits("set Ogre hidden on\nspar Brann Ogre\nstrike Ogre Brann --faces 29,29,19,9")
    assert score(hits) == {"Brann": 0, "Ogre": 7}
    assert "Ogre" not in str([hits("show", ann), hits("show Brann", ann)])
    assert "Ogre 7" in hits("encounter")["text"]
    assert "spar" not in str(hits("log", ann))


@pytest.mark.parametrize(("spare", "used"), [("weapon Brann club", "club, "), ("show", "2d60")])
def test_the_next_blow_passes_over_a_broken_weapon(hits, spare, used):
    hits(f"weapon Brann axe\n{spare}\nstrike Brann Ogre --faces 1,2,55,3\nspar Brann Ogre")
    blow, _ = offers(hits.store.state(), hits.seat("Brann"))
    assert f"Brann strikes Ogre with {used}" in hits(f"{blow.line} --faces 55,35,9")["text"]


@pytest.mark.parametrize("last", [OGRE_MISSES, OGRE])
def test_a_companion_is_the_usual_target_only_until_the_spar_is_won_or_drawn(hits, last):
    def aims():
        state = hits.store.state()
        return [aim.words for aim in targets(state, GAME_MASTER, state.all(Combatant)[0])]

    hits("set Ogre side heroes\nfighter Wolf --dice 2d30\nspar Brann Ogre --to 7")
    hits("strike Brann Ogre --faces 45,2,9")
    assert aims() == ["Ogre", "Wolf (for real)"]
    hits(last)
    assert aims() == ["Wolf", "Ogre (ally)"]


def test_a_second_blow_in_a_row_is_refused(hits):
    hits(f"spar Brann Ogre --to 90\n{BRANN}\n{OGRE}")
    assert "Brann" in hits.refuses(OGRE, IllegalError)
    hits(f"{BRANN}\n{OGRE}")


def test_either_fighter_may_concede(hits):
    hits(f"spar Brann Ogre\n{BRANN}")
    hits.refuses("concede Ogre", ForbiddenError, seat=hits.seat("Brann"))
    assert hits("concede Brann", hits.seat("Brann"))["winner"] == "Ogre"
    assert score(hits) == {}
    hits.refuses("concede Ogre", IllegalError)


@pytest.mark.parametrize("fall", ["harm Ogre 60", "retire Ogre --dead", "effect Ogre dead"])
def test_a_real_fall_ends_a_spar_and_a_challenge(hits, fall):
    hits(f"spar Brann Ogre\n{BRANN}")
    assert "A spar ends" in hits(fall)["text"]
    assert score(hits) == {}
    assert "Ogre" in hits.refuses("spar Brann Ogre", IllegalError)
    hits("undo\nundo\nundo")
    hits("spar Brann Ogre", hits.seat("Brann"))
    hits(fall)
    assert hits("show")["questions"] == []


def test_an_overruled_blow_announces_the_present_score(hits):
    first = hits(f"spar Brann Ogre --to 90\n{BRANN}")["entry"]
    told = hits(f"{OGRE}\n{BRANN}\noverrule dodged --entry {first}")["text"]
    assert "Brann 14, Ogre 7" in told and "Ogre 0" not in told


@pytest.mark.parametrize(("goal", "left"), [(5, 0), (90, 1)])
def test_a_fight_clears_a_spar_only_if_it_has_its_result(hits, goal, left):
    hits(f"spar Brann Ogre --to {goal}\n{BRANN}\n{OGRE}\nturn")
    assert len(hits.store.state().all(Spar)) == left
