"""Questions and calls, which wait for someone at the table."""

from rollkeeper.play.waiting.answers import settle_all
from rollkeeper.play.waiting.calls import Called, Calling, take_call
from rollkeeper.play.waiting.lapsing import close
from rollkeeper.play.waiting.questions import NOBODY, ask
from rollkeeper.play.waiting.roll_call import answering
from rollkeeper.play.waiting.wagers import WON

__all__ = [
    "NOBODY",
    "WON",
    "Called",
    "Calling",
    "answering",
    "ask",
    "close",
    "settle_all",
    "take_call",
]
