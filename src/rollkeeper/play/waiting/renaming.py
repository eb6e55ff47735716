"""Keeping the questions that wait in step with the names in them."""

import re
from collections.abc import Mapping

from rollkeeper.model.draft import Draft
from rollkeeper.model.prepared import PreparedEncounter
from rollkeeper.model.records import Combatant, State
from rollkeeper.model.waiting import NAMESAKE, Question


def _renamed(text: str, names: Mapping[str, str]) -> str:
    """All at once, since copies may have swapped numbers."""
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{any_name})(?!\w| \d)", lambda found: names[found[0]], text)


def _follows(question: Question, record: Combatant | PreparedEncounter) -> bool:
    """Players may read a question that speaks of someone hidden, unless it involves them."""
    if record.id in (question.encounter, *question.involved):
        return True
    return isinstance(record, Combatant) and not record.hidden and not question.without({record.id})


def follow_names(before: State, state: Draft) -> None:
    """Call it after any action, as revealing or adding someone may renumber others."""
    asked = [q for q in state.all(Question) if q.id in before.loaded and q.kind != NAMESAKE]
    renamed = [
        (was.name, now)
        for key, now in (state.touched().items() if asked else ())
        if isinstance(now, Combatant | PreparedEncounter)
        and isinstance(was := before.loaded.get(key), Combatant | PreparedEncounter)
        and was.name != now.name
    ]
    for question in asked:
        if names := {old: now.name for old, now in renamed if _follows(question, now)}:
            choices = {key: _renamed(label, names) for key, label in question.choices.items()}
            state.update(question, text=_renamed(question.text, names), choices=choices)
