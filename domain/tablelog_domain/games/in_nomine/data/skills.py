"""The Skills, and the difficulties of the tasks that they help with."""

from tablelog_domain.games.in_nomine.model.own import AnySkill, OwnSkill
from tablelog_domain.games.in_nomine.model.terms import Difficulty, Realm, SkillId, Weapon, caption
from tablelog_domain.kernel.values import Name, Value


class SkillEntry(Value):
    """A Skill."""

    id: SkillId
    name: Name
    realms: tuple[Realm, ...]
    """The Force that it doubles, or the two that its user may choose between."""


# fmt: off
_SKILLS_BY_REALM: dict[tuple[Realm, ...], tuple[SkillId, ...]] = {
    ("corporeal",): ("acrobatics", "climbing", "dodge", "fighting", "large-weapons", "move-silently"),
    ("ethereal",): (
        "chemistry", "computer-operation", "electronics", "engineering", "knowledge", "language", "lockpicking",
        "medicine", "ranged-weapons", "small-weapons",
    ),
    ("corporeal", "ethereal"): ("escape", "throwing"),
}
# fmt: on
SKILLS: dict[SkillId, SkillEntry] = {
    skill: SkillEntry(skill, caption(skill), realms) for realms, skills in _SKILLS_BY_REALM.items() for skill in skills
}
WEAPON_SKILLS: dict[Weapon, SkillId] = {
    "unarmed": "fighting",
    "large-weapon": "large-weapons",
    "small-weapon": "small-weapons",
    "ranged-weapon": "ranged-weapons",
    "thrown": "throwing",
}
AT_A_DISTANCE: tuple[Weapon, ...] = ("ranged-weapon", "thrown")
DIFFICULTIES: dict[Difficulty, int] = {
    "easy": 1,
    "average": 2,
    "above-average": 4,
    "hard": 6,
    "very-hard": 8,
    "nigh-impossible": 10,
}


def skill_of(skill: AnySkill) -> SkillEntry | OwnSkill:
    return skill if isinstance(skill, OwnSkill) else SKILLS[skill]
