"""From format 2. Its overrulings saved a difference, which stays as their changes."""

from rollkeeper.model.codec import Json

SQL = (
    "CREATE INDEX overrulings ON entries (number) WHERE verb = 'overrule'",
    "CREATE TABLE images (key TEXT PRIMARY KEY, data BLOB NOT NULL)",
)


_UNPLAYED = ("opponent", "enemy vehicle")


def _as_secret(saved: Json) -> Json:
    return {"gm_notes" if key == "notes" else key: value for key, value in saved.items()}


def fields(kind: str, saved: Json) -> Json:
    """Every new field has a default. Notes that only the game master could write become theirs."""
    if kind == "line" and (who := saved.get("combatant")):
        return saved | {"combatant": who | {"fields": _as_secret(who["fields"])}}
    return _as_secret(saved) if kind in _UNPLAYED else saved


def entry(saved: Json) -> Json:
    saved.pop("intents", None)
    replayed = saved.pop("replayed", None)
    return saved | {"asker": replayed["seat"] if replayed else ""}
