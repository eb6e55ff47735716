"""From format 2. Its overrulings saved a difference, which stays as their changes."""

from rollkeeper.campaign.codec import Json

SQL = ("CREATE INDEX overrulings ON entries (number) WHERE verb = 'overrule'",)


def fields(kind: str, saved: Json) -> Json:
    """Every new field has a default."""
    return saved


def entry(saved: Json) -> Json:
    saved.pop("intents", None)
    replayed = saved.pop("replayed", None)
    return saved | {"asker": replayed["seat"] if replayed else ""}
