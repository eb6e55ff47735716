"""What a power costs."""

STARDUST = "stardust"


def power_cost(power_level: int, level: int) -> int:
    """In Vitality, or in Stardust's Durability."""
    return max(0, power_level - level)
