"""A row with several result columns, as one text and as its cells again."""

from collections.abc import Sequence

from rollkeeper.tables.model import fold

JOINT = "; "


def labels_of(columns: Sequence[str]) -> list[str]:
    """What goes before each cell. The first needs nothing, and nor does a Description."""
    # Imported late, because its patterns would slow every command that can draw.
    from rollkeeper.tables.formats.titles import role_of

    return [
        f"{heading}: " if at and heading and role_of(heading) != "text" else ""
        for at, heading in enumerate(columns)
    ]


def place_of(column: str, columns: Sequence[str]) -> int | None:
    return next((at for at, heading in enumerate(columns) if fold(heading) == fold(column)), None)


def cells_of(text: str, labels: Sequence[str]) -> list[str]:
    places = {label: at for at, label in enumerate(labels) if label}
    cells: list[list[str]] = [[] for _ in labels]
    at = 0
    for piece in text.split(JOINT):
        label = piece[: piece.find(": ") + 2]
        if places.get(label, 0) > at:
            at, piece = places[label], piece.removeprefix(label)
        elif cells[at] and at + 1 < len(labels) and not labels[at + 1]:
            at += 1
        cells[at].append(piece)
    return [JOINT.join(pieces) for pieces in cells]
