"""The stand-in fight's sums."""

from dropleaf_plugins.checks import Grade


def stops(attack: Grade, defence: Grade) -> bool:
    """Only a critical defence stops a critical."""
    return defence == "critical" or (defence == "success" and attack != "critical")


def worn_against(attack: Grade, armour: int) -> int:
    return 0 if attack == "critical" else armour
