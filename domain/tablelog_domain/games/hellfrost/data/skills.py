"""The attribute that each skill is linked to, which sets its price."""

from tablelog_domain.games.hellfrost.model.terms import Attribute, SkillName

# fmt: off
_SKILLS: dict[Attribute, tuple[SkillName, ...]] = {
    "agility": (
        "boating", "driving", "fighting", "lockpicking", "riding", "shooting", "stealth", "swimming", "throwing",
    ),
    "smarts": (
        "gambling", "healing", "investigation", "knowledge", "notice", "repair", "spellcasting", "streetwise",
        "survival", "taunt", "tracking",
    ),
    "spirit": ("faith", "guts", "intimidation", "persuasion"),
    "strength": ("climbing",),
}
# fmt: on
LINKED: dict[SkillName, Attribute] = {skill: attribute for attribute, skills in _SKILLS.items() for skill in skills}
