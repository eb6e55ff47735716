"""A fighter's sheet."""

from rollkeeper.games.arc.fighters.condition import attack_sides, dice_warning, dodge_sides
from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.games.arc.records import Armament, Fighter
from rollkeeper.games.arc.strikes.rules import FEWEST_SIDES
from rollkeeper.model.records import State
from rollkeeper.model.sheet_parts import Sheet, Shortcut, Stat


def fighter_sheet(state: State, who: Fighter) -> Sheet:
    sides, dodge = attack_sides(state, who), f"1d{dodge_sides(state, who)}"
    dice, full = f"{who.count}d{sides}", f"{who.count}d{who.sides}"
    shown = dice if sides >= FEWEST_SIDES else "no dice"
    armed = (attack_sides(state, who, i) for i in state.owned(Armament, who) if i.attacks)
    warning = dice_warning(state, max([sides, *armed]))
    dodges = state.rules_of(ArcRules).dodges
    company = any(not each.hidden for each in state.all(Fighter) if each.id != who.id)
    details = {
        f"dodge {dodge}": dodges,
        f"armour {who.armor}": who.armor,
        f"{who.temporary} temporary damage": who.temporary,
    }
    return Sheet(
        rank=dice if dice == full else f"{shown} (of {full})",
        stats=(
            Stat("EP", who.ep, who.max_ep, "gauge"),
            Stat("Attack", shown, full, "box", public=True, key="dice"),
            Stat("Dodge", dodge if dodges else "", style="fact", public=True),
            Stat("Armour", who.armor, style="fact", public=True, key="armor"),
            Stat("Size", who.size, style="fact", public=True),
            Stat("Temporary damage", who.temporary, style="box", public=True, key="temporary"),
            Stat("Dice", dice, style="unshown", public=True),
        ),
        shortcuts=(Shortcut("Spar", "spar", {"name": who.name}),) if company else (),
        details=tuple(words for words, holds in details.items() if holds),
        traits=who.worn_traits(),
        warning=warning,
    )
