"""A fighter's sheet."""

from rollkeeper import plugin as rk
from rollkeeper.games.arc.fighters.condition import attack_sides, dice_warning, dodge_sides
from rollkeeper.games.arc.house_rules import ArcRules
from rollkeeper.games.arc.records import Armament, Fighter
from rollkeeper.games.arc.strikes.rules import FEWEST_SIDES


def fighter_sheet(state: rk.State, who: Fighter) -> rk.Sheet:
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
        f"size {who.size}": who.size,
        f"{who.temporary} temporary damage": who.temporary,
    }
    return rk.Sheet(
        rank=dice if dice == full else f"{shown} (of {full})",
        stats=(
            rk.Stat("EP", who.ep, who.max_ep, "gauge"),
            rk.Stat("Attack", shown, full, "box", public=True, key="dice"),
            rk.Stat("Dodge", dodge if dodges else "", style="fact", public=True),
            rk.Stat("Armour", who.armor, style="fact", public=True, key="armor"),
            rk.Stat("Size", who.size, style="fact", public=True),
            rk.Stat("Temporary damage", who.temporary, style="box", public=True, key="temporary"),
            rk.Stat("Dice", dice, style="unshown", public=True),
        ),
        shortcuts=(rk.Shortcut("Spar", "spar", {"name": who.name}),) if company else (),
        details=(*(words for words, holds in details.items() if holds), *who.worn_traits()),
        traits=who.worn_traits(),
        warning=warning,
    )
