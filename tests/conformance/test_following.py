"""What depends on something else follows it, in every game."""

from random_play import RandomPlay
from rollkeeper.model.clocks import Clock
from rollkeeper.model.waiting import Question


def test_rows_follow_a_renamed_clock_and_encounter(campaign, game):
    play = campaign(game)
    table = RandomPlay(play, 0)
    play('table-add "1-2 Noise {tick 2 Doom} {start Den}" --name Omen --shared')
    play("clock Doom --rename Fate\nprepare Lair --was Den")
    assert "Lair starts" in play("draw Omen")["text"]
    assert [each.filled for each in table.state.all(Clock) if each.name == "Fate"] == [2]
    play("draw Omen", table.seats()[1])
    (asked,) = table.state.all(Question)
    # The page's own "Not now" only hides a prompt.
    assert "Lair" in asked.text and "Not now" not in asked.choices.values()
