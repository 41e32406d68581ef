"""What a sheet would cost a new hero. The GM judges Advances and races, so these figures only guide."""

from msgspec.structs import astuple

from tablelog_domain.games.hellfrost.data.skills import LINKED
from tablelog_domain.games.hellfrost.model.characters import Sheet, Skill
from tablelog_domain.kernel.budgets import Budget, Budgets

ATTRIBUTE_POINTS = 5
SKILL_POINTS = 15
HINDRANCE_POINTS = 4
LOWEST_DIE = 4


def skill_cost(sheet: Sheet, skill: Skill) -> int:
    """A point for each die type up to its attribute's, and two for each above."""
    attribute: int = getattr(sheet.attributes, LINKED[skill.trait])
    return sum(1 if die <= attribute else 2 for die in range(LOWEST_DIE, skill.die + 1, 2))


def starting_points(sheet: Sheet) -> Budgets:
    attributes = sum((die - LOWEST_DIE) // 2 for die in astuple(sheet.attributes))
    skills = sum(skill_cost(sheet, skill) for skill in sheet.skills)
    hindrances = sum(1 + hindrance.major for hindrance in sheet.hindrances)
    yield Budget("Attribute points", attributes, ATTRIBUTE_POINTS, "/sheet/attributes", enforced=False)
    yield Budget("Skill points", skills, SKILL_POINTS, "/sheet/skills", enforced=False)
    yield Budget("Hindrance points", hindrances, HINDRANCE_POINTS, "/sheet/hindrances", enforced=False)
