"""Sheets to start from."""

from tablelog_domain.games.hellfrost.model.characters import (
    Attributes,
    Gear,
    Sheet,
    SheetHindrance,
    Skill,
    Talent,
    Weapon,
)
from tablelog_domain.games.hellfrost.model.terms import Die, SkillName


def _skills(*dice: tuple[SkillName, Die]) -> tuple[Skill, ...]:
    return tuple(Skill(skill, die) for skill, die in dice)


# Attributes run: agility, smarts, spirit, strength, vigor.
# fmt: off
HEROES = {
    "warrior": Sheet(
        "Sigrun Ashdottir", Attributes(8, 4, 6, 8, 8),
        _skills(("fighting", 10), ("guts", 6), ("intimidation", 6), ("notice", 4), ("boating", 6)),
        "seasoned", edges=("berserk", "frenzy", "sweep", "first-strike"),
        weapons=(Weapon("Battle axe", (8,)), Weapon("Hand axe", (6,), "throwing")), armour=2, shield=1, money=120,
        race="Saxa", hindrances=(SheetHindrance("Loyal"), SheetHindrance("Overconfident", major=True)),
        gear=(Gear("Furs"), Gear("Day's rations", 5)),
    ),
    "hunter": Sheet(
        "Wulfric Greyhood", Attributes(10, 8, 6, 6, 6),
        _skills(("shooting", 10), ("fighting", 6), ("stealth", 8), ("survival", 6), ("tracking", 6), ("notice", 6)),
        "seasoned", edges=("marksman", "level-headed", "fleet-footed"),
        weapons=(Weapon("Longbow", (6, 6), "shooting"), Weapon("Seax", (4,))), armour=1, money=200,
    ),
    "frost wizard": Sheet(
        "Eadgyth Rimeborn", Attributes(6, 10, 8, 4, 6),
        (Skill("spellcasting", 10, "Hrimwisardry"), Skill("knowledge", 8, "Arcana"),
         *_skills(("healing", 6), ("taunt", 6), ("persuasion", 6), ("fighting", 4))),
        edges=("luck",),
        weapons=(Weapon("Ice bolt", (6, 6), "spellcasting", trapping="ice"), Weapon("Staff", (4,))), money=350,
    ),
}
ALLIES = {
    "a ship": Sheet("The Grey Gull", wild_card=False, armour=2, size=8, toughness_bonus=6, kinds=("ship",)),
    "a follower": Sheet("Huscarl", skills=_skills(("fighting", 6)), wild_card=False, weapons=(Weapon("Spear", (6,)),)),
}
ENEMIES = {
    "a Wild Card villain": Sheet(
        "Hrungvald the Frost Giant", Attributes(6, 6, 8, 12, 10),
        _skills(("fighting", 8), ("throwing", 6), ("intimidation", 10), ("notice", 6)), "veteran",
        edges=("sweep", "hard-to-kill"),
        weapons=(Weapon("Rimed maul", (8,), trapping="cold"), Weapon("Boulder", (6,), "throwing")),
        armour=1, pace=8, size=3, toughness_bonus=3, talents=(Talent("strength", 2),),
    ),
    "an undead Wild Card": Sheet(
        "The Barrow King", Attributes(6, 8, 10, 8, 8),
        _skills(("fighting", 8), ("spellcasting", 8), ("intimidation", 8), ("notice", 6)), "veteran",
        edges=("puppet", "level-headed"),
        weapons=(Weapon("Black sword", (8,)), Weapon("Grave fire", (6, 6), "spellcasting", 0, "coldfire", area=True)),
        armour=2, kinds=("undead", "supernatural-evil"),
    ),
    "an Extra": Sheet(
        "Orc raider", Attributes(6, 4, 6, 8, 8), _skills(("fighting", 6), ("notice", 6), ("intimidation", 6)),
        wild_card=False, weapons=(Weapon("Axe", (6,)),), armour=1,
    ),
    "an animal": Sheet(
        "Winter wolf", Attributes(8, 6, 6, 6, 6), _skills(("fighting", 6), ("notice", 10), ("tracking", 8)),
        wild_card=False, weapons=(Weapon("Fangs", (4,), natural=True),), pace=8, size=-1, kinds=("animal",),
    ),
}
# fmt: on
