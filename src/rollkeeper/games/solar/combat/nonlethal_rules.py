"""Nonlethal damage, kept as the part of the lost Vitality that a rest gives back."""


def after_damage(nonlethal: int, vitality: int, damage: int, *, lethal: bool) -> int:
    """`vitality` is what they had before the blow.

    Vitality stops at 0, so lethal damage past that takes the place of nonlethal. Some nonlethal
    is therefore left just while their lethal damage is less than their full Vitality.
    """
    taken = min(damage, vitality)
    return max(0, nonlethal - (damage - taken)) if lethal else nonlethal + taken
