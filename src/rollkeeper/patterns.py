"""Regular expressions that are compiled when first used. A command uses few of those it loads."""

import re
from typing import Any, cast


class _Late:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        # Kept on the instance, so that later calls go straight to the compiled pattern.
        setattr(self, name, found := getattr(re.compile(self.pattern, self._flags), name))
        return found


def late(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, for a pattern that is used through its own methods."""
    return cast("re.Pattern[str]", _Late(pattern, flags))
