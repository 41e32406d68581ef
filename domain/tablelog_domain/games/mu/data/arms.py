"""The mundane weapons and armour."""

from tablelog_domain.games.mu.model.arms import Armour, ArmourId, Gear, Kit, Weapon, WeaponId
from tablelog_domain.games.mu.model.terms import MAX_ZONES

FIST = Weapon("Fist", "thews", 0, "blunt")
WEAPONS: dict[WeaponId, Weapon] = {
    "knife": Weapon("Knife", stress=1, max_range=1, thrown=True),
    "sword": Weapon("Sword", stress=2),
    "bow": Weapon("Bow", stress=1, harm="piercing", min_range=1, max_range=2),
}
WORDS = tuple(
    Weapon(skill.capitalize(), skill, 0, "mental", 0, MAX_ZONES) for skill in ("provoke", "guile", "befriend")
)
PUNISHMENT = Weapon("The binding", "bind", 0, "mental", 0, MAX_ZONES)
ARMOUR: dict[ArmourId, Armour] = {
    "cloth": Armour("Cloth"),
    "leather": Armour("Leather", 1, 1),
    "metal": Armour("Metal", 2, 2, metal=True),
}
SHIELD = Armour("Shield", 1, 1, held=True)


def kit_of(gear: Gear) -> Kit:
    worn = ([ARMOUR[gear.armour]] if gear.armour else []) + ([SHIELD] if gear.shield else [])
    return Kit((*(WEAPONS[weapon] for weapon in gear.weapons), *gear.other_weapons), (*worn, *gear.other_armour))
