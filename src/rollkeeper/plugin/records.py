"""What is saved, and what can be read from it without changing it."""

from rollkeeper.frozen import changed
from rollkeeper.model.codec import Json
from rollkeeper.model.condition import companions, is_dead, is_down, standing_in_view
from rollkeeper.model.draft import Draft
from rollkeeper.model.entry import LABEL, Entry, Line
from rollkeeper.model.notes import Note
from rollkeeper.model.prepared import PreparedEncounter
from rollkeeper.model.records import Combatant, Effect, Item, Record, Secrecy, Span, State, Wait
from rollkeeper.model.sides import PARTY, are_allies, party_side, stance_of
from rollkeeper.model.views import Keys
from rollkeeper.model.waiting import Call, Question
from rollkeeper.seats.entry_views import audience_of, retold
from rollkeeper.seats.knowledge import is_masked, is_only_a_name
from rollkeeper.seats.visibility import Seat, combatants, controls

__all__ = [
    "LABEL", "PARTY", "Call", "Combatant", "Draft", "Effect", "Entry", "Item", "Json", "Keys",
    "Line", "Note", "PreparedEncounter",
    "Question", "Record", "Seat", "Secrecy", "Span", "State", "Wait", "are_allies",
    "audience_of", "changed", "combatants", "companions", "controls", "is_dead", "is_down",
    "is_masked", "is_only_a_name", "party_side", "retold", "stance_of", "standing_in_view",
]  # fmt: skip
