"""The command line."""

import gc

_NEW_OBJECTS = 100_000
"""Between searches for garbage."""


def main() -> None:
    # Modules make no garbage. Searching them for it, now and at exit, would slow every command.
    gc.set_threshold(_NEW_OBJECTS)
    from rollkeeper.cli import entry

    try:
        entry.main()
    finally:
        gc.freeze()
