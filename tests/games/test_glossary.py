"""Game words, and the help that explains them."""

import re

import pytest

from rollkeeper.games.arc.game import GAME as ARC
from rollkeeper.games.solar.attributes.rules import ATTRIBUTES
from rollkeeper.games.solar.game import GAME as SOLAR
from rollkeeper.model.names import fold
from rollkeeper.play.help import help_on
from rollkeeper.referee.command_line import read_words
from rollkeeper.referee.completion import complete_line
from rollkeeper.referee.referee import Referee
from rollkeeper.seats.visibility import GAME_MASTER

EVERYDAY = {"first", "second", "neither", "unchanged"}
each_game = pytest.mark.parametrize("game", [SOLAR, ARC], ids=lambda game: game.id)


def words(game):
    return [fold(word) for word in game.labels.glossary]


@each_game
def test_every_outcome_pool_and_term_has_an_entry(game):
    needed = {*game.outcomes, *game.pools, *game.labels.terms} - EVERYDAY
    assert {fold(word) for word in needed} <= set(words(game))


def test_the_attributes_have_entries():
    assert set(ATTRIBUTES) <= set(words(SOLAR))


@each_game
def test_no_word_could_be_taken_for_another(game):
    spellings = [word + ending for word in words(game) for ending in ("", "s")]
    assert len(set(spellings)) == len(spellings)


@each_game
def test_help_gives_each_word_its_one_or_two_sentences(game):
    for word, meaning in game.labels.glossary.items():
        assert meaning.endswith(".") and len(re.findall(r"\.(?: |$)", meaning)) <= 2, word
        assert help_on(word.split(), game).lines[0].endswith(f": {meaning}")


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("HINDERED", "hindered"),
        ("powerful opponent", "Powerful Opponent"),
        ('"Powerful Opponents"', "Powerful Opponent"),
        ("wide-open", "wide open"),
        ("yes but", "Yes, but"),
        ("luck roll", "Luck Roll"),
    ],
)
def test_a_word_is_found_however_it_is_typed(solar, typed, word):
    answer = solar(f"help {typed}", solar.seat("Kaylia"))
    assert answer["meanings"] == {"solar": SOLAR.labels.glossary[word]}
    assert "Usage" not in answer["text"]


def test_a_wound_is_explained_in_the_terms_of_the_game(solar):
    assert "Negative Die" in solar("help broken bone")["text"]
    assert "10 sides" in ARC.labels.glossary["broken bone"]


def test_with_no_campaign_each_game_that_has_the_word_explains_it():
    def told(word):
        return Referee().perform(read_words(["help", word])).lines

    assert told("fumble") == tuple(
        f"Fumble ({game.name}): {game.labels.glossary['fumble']}" for game in (SOLAR, ARC)
    )
    assert told("dodged") == (f"Dodged (ARC): {ARC.labels.glossary['dodged']}",)


@pytest.mark.parametrize("word", ["push", "Luck"])
def test_a_word_that_is_a_command_has_its_meaning_first(solar, word):
    answer = solar(f"help {word}")
    meaning = SOLAR.labels.glossary[word]
    assert answer["text"].startswith(f"{word.title()}: {meaning} Usage: {word.lower()} ")


def test_a_plain_command_has_only_its_page(solar):
    assert solar("help undo")["text"].startswith("Usage: undo")
    assert solar("help undo this")["text"].startswith("Usage: undo")


def test_a_near_miss_is_suggested(solar):
    assert solar.refused("help hinderd").endswith("did you mean hindered?")
    assert solar.refused("help powerful oponent").endswith("did you mean Powerful Opponent?")


def test_a_campaign_has_only_its_own_words(hits):
    assert "did you mean hindered" not in hits.refused("help hindered")


def test_completion_offers_the_words_after_help_only(solar):
    def offered(line):
        return complete_line(solar.store.state(), GAME_MASTER, line)

    assert offered("help hind") == ["help hindered"]
    assert offered("help powerf") == ['help "Powerful Opponent"']
    assert offered("help pus") == ["help push"]
    assert offered("hind") == []
