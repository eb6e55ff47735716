"""All that a game imports, as in `rk.Action`. docs/new-game.md lists the names that are promised.

Each subject is loaded when it is first asked for. A pure rule imports `plugin.words` or
`plugin.house_rules` itself, and so never loads the engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollkeeper.plugin.actions import *
    from rollkeeper.plugin.game import *
    from rollkeeper.plugin.house_rules import *
    from rollkeeper.plugin.odds import *
    from rollkeeper.plugin.parts import *
    from rollkeeper.plugin.play import *
    from rollkeeper.plugin.records import *
    from rollkeeper.plugin.roll_tables import *
    from rollkeeper.plugin.roster import *
    from rollkeeper.plugin.sheet_parts import *
    from rollkeeper.plugin.waiting import *
    from rollkeeper.plugin.words import *
else:
    # The light ones come first, since a name is looked for in this order.
    _SUBJECTS = """
        words house_rules records sheet_parts game actions odds waiting play roster roll_tables
        parts
    """

    def __getattr__(name: str) -> object:
        for subject in _SUBJECTS.split():
            module = import_module(f"{__name__}.{subject}")
            if name in module.__all__:
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
