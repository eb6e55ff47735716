"""Upgrades from each earlier format to the next, for files and exports alike."""

from typing import Any

from rollkeeper.model.codec import DamagedError
from rollkeeper.model.entry import FORMAT
from rollkeeper.storage.migrations import format_1, format_2

MIGRATIONS = (format_1, format_2)
"""One module for each step, from format 1 on. Its `SQL` upgrades the layout, `entry` an entry, and
`fields` a record's fields: all of them, or only those in a change."""

_MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError)


def upgraded_fields(kind: str, fields: Any, version: int) -> Any:
    try:
        for migration in MIGRATIONS[version - 1 :] if fields is not None else ():
            fields = migration.fields(kind, fields)
    except _MISSHAPEN as error:
        raise DamagedError("a saved record cannot be read") from error
    return fields


def upgraded_entry(entry: Any) -> Any:
    try:
        version = entry.get("format", 1)
        if version == FORMAT:
            return entry
        if version not in range(1, FORMAT):
            raise ValueError(version)
        for migration in MIGRATIONS[version - 1 :]:
            entry = migration.entry(entry)
        for change in entry["changes"]:
            for side in ("before", "after"):
                change[side] = upgraded_fields(change["kind"], change[side], version)
    except _MISSHAPEN as error:
        raise DamagedError("a saved entry cannot be read") from error
    return {"format": FORMAT} | {key: value for key, value in entry.items() if key != "format"}
