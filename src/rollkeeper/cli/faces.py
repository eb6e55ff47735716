"""Asking at the terminal for dice that are rolled by hand."""

import sys

from rollkeeper.cli.screen import Screen
from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.scene.answer import Answer
from rollkeeper.engine.scene.recording_dice import with_hand
from rollkeeper.errors import IllegalError, NeedsDiceError, RollkeeperError, StorageError
from rollkeeper.referee.referee import Referee
from rollkeeper.text import printable


def _read(missing: NeedsDiceError) -> str:
    dice = f"{missing.count}d{missing.sides}"
    question = f"Roll {dice} for {missing.purpose} (q cancels, Enter rolls the rest): "
    try:
        print(printable(question), end="", file=sys.stderr, flush=True)
        typed = sys.stdin.readline()
    except KeyboardInterrupt:
        typed = ""
    if not typed:
        print(file=sys.stderr)
    if not typed or typed.strip().casefold() in ("q", "quit", "exit", "cancel"):
        raise IllegalError("Cancelled: nothing was rolled, and nothing changed.")
    return typed.strip() or "..."


def ask_for_faces(
    referee: Referee, action: Action, missing: NeedsDiceError, screen: Screen
) -> Answer:
    """Try the action again with each new hand. No lock is held while someone looks for a die."""
    accepted = action["faces"]
    while True:
        faces = with_hand(accepted, missing, _read(missing))
        try:
            return referee.perform(type(action)({**action.given, "faces": faces}))
        except NeedsDiceError as more:
            accepted, missing = faces, more
        except RollkeeperError as refusal:
            # Other faces would not help.
            if isinstance(refusal, StorageError) or refusal.field == "anyway":
                raise
            screen.warn(str(refusal))
