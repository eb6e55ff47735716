import pytest

from rollkeeper.seats.visibility import GAME_MASTER
from rollkeeper.story.journal import journal_chunks


@pytest.fixture
def journal():
    def write(play, form="markdown", seat=GAME_MASTER, **options):
        return "".join(journal_chunks(play.store, seat, form, **options))

    return write
