"""The skills, the ladder, the arms and the stunts, for frontends."""

from tablelog_domain.games.mu.data.arms import ARMOUR, FIST, SHIELD, WEAPONS
from tablelog_domain.games.mu.data.consequences import ABSORBS
from tablelog_domain.games.mu.data.samples import SORCERERS
from tablelog_domain.games.mu.data.skills import LADDER, LOWEST_RUNG, POOL_OF
from tablelog_domain.games.mu.model.arms import Armour, Weapon
from tablelog_domain.games.mu.model.options import Options
from tablelog_domain.games.mu.model.sheets import Sheet
from tablelog_domain.games.mu.model.terms import Pool, Severity, SkillId
from tablelog_domain.kernel.house_rules import HouseRule, house_rules_of
from tablelog_domain.kernel.prose import titled
from tablelog_domain.kernel.values import Name, Value


class Topic(Value):
    """One of the game's words."""

    id: str
    """How commands and events spell it."""
    name: Name
    summary: str
    """What it means at the table."""


class SkillEntry(Value):
    """A skill that everyone can roll."""

    id: SkillId
    """How commands and events spell it."""
    name: Name
    summary: str
    """What it is rolled for."""
    pool: Pool
    """The pool that pays for it and caps it."""


class Rung(Value):
    """A step of the ladder."""

    value: int
    """The rating or total."""
    name: Name


class WeaponEntry(Value):
    """A mundane weapon."""

    id: str
    """How `gear` spells it. Nobody need list `fist`."""
    name: Name
    weapon: Weapon


class ArmourEntry(Value):
    """Mundane armour."""

    id: str
    """How `gear` spells it. A `shield` has a field of its own there, and adds to what is worn."""
    name: Name
    armour: Armour


class ConsequenceEntry(Value):
    """A severity of consequence."""

    id: Severity
    name: Name
    summary: str
    """When it heals."""
    absorbs: int
    """The stress that it takes off a hit."""


_SKILLS: dict[SkillId, str] = {
    "blood": "Bearing pain, thirst and long effort. It sets Health.",
    "sweat": "Moving well: dodging, running, climbing, riding.",
    "thews": "Raw strength, and fighting unarmed.",
    "steel": "Fighting with a weapon, near or far.",
    "cool": "Keeping one's head and steadying others. It sets Resolve.",
    "sense": "Noticing, reading people and thinking fast. It sets the order of a conflict.",
    "guile": "Lying, stealing and going unseen.",
    "provoke": "Frightening and goading.",
    "befriend": "Winning people over honestly.",
    "arcana": "Knowing and sensing what is demonic, and any sorcery that has no skill of its own.",
    "contact": "Reaching a demon beyond the world.",
    "bind": "Summoning a demon, binding it, and punishing it once it is bound.",
    "banish": "Casting a demon out of the world.",
    "faces": "Knowing someone, wherever one has been.",
}
_POOLS = {
    "stamina": "The body.",
    "will": "The mind, and dealing with people.",
    "lore": "Sorcery. Humanity starts at 7 less this.",
    "past": "Where one comes from: Faces, Knowledges and the package.",
}
_PHASES = {
    "lore": "How the first demon was tamed. Its name is the aspect.",
    "past": "Where the sorcerer came from, and who that made them.",
    "stamina": "A time when the body was tested.",
    "will": "A time when the mind or the tongue was tested.",
    "humanity": "What the sorcerer hopes for, and what stands in its way. It gives two aspects.",
    "crucible": "The crisis that leads to the present. It raises one pool, and gives an aspect of that type.",
}
_STUNTS = {
    "confer": "The master rolls one of the demon's skills in place of their own.",
    "weapon": "A weapon worth 2 stress. It stacks.",
    "armour": "Armour worth 2 against one kind of harm. It stacks.",
    "bonus": "+2 to one use of a skill outside combat.",
    "consequences": "Room for two more mild consequences, or one more major.",
    "new-skill": "A supernatural skill or sense.",
}
_HEALS: dict[Severity, str] = {
    "mild": "Heals when the next scene ends.",
    "major": "Heals in days, when the GM says.",
    "severe": "Heals in weeks, when the GM says.",
}


def _topics(summaries: dict[str, str]) -> tuple[Topic, ...]:
    return tuple(Topic(key, titled(key), summary) for key, summary in summaries.items())


class Catalog(Value):
    """What a frontend needs to explain Dictionary of Mu."""

    ladder: tuple[Rung, ...]
    pools: tuple[Topic, ...]
    """The four skill pools."""
    skills: tuple[SkillEntry, ...]
    phases: tuple[Topic, ...]
    """The six phases of a sorcerer's story."""
    weapons: tuple[WeaponEntry, ...]
    armour: tuple[ArmourEntry, ...]
    consequences: tuple[ConsequenceEntry, ...]
    stunts: tuple[Topic, ...]
    """The kinds of demon stunt."""
    sorcerers: tuple[Sheet, ...]
    """Sheets that `create-character` accepts as they are."""
    options: tuple[HouseRule, ...]
    """The house rules."""


CATALOG = Catalog(
    ladder=tuple(Rung(value, name) for value, name in enumerate(LADDER, LOWEST_RUNG)),
    pools=_topics(_POOLS),
    skills=tuple(SkillEntry(skill, titled(skill), summary, POOL_OF[skill]) for skill, summary in _SKILLS.items()),
    phases=_topics(_PHASES),
    weapons=tuple(WeaponEntry(key, each.name, each) for key, each in (("fist", FIST), *WEAPONS.items())),
    armour=tuple(ArmourEntry(key, each.name, each) for key, each in (*ARMOUR.items(), ("shield", SHIELD))),
    consequences=tuple(ConsequenceEntry(key, titled(key), heals, ABSORBS[key]) for key, heals in _HEALS.items()),
    stunts=_topics(_STUNTS),
    sorcerers=SORCERERS,
    options=house_rules_of(Options),
)
