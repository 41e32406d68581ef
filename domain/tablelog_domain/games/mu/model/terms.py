"""The game's fixed words, and the bounds of its numbers."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from tablelog_domain.kernel.values import Id, Name

MAX_RATING = 12
MAX_POWER = 10
MAX_POINTS = 99
MAX_REFRESH = 20
MAX_ZONES = 12
STARTING_REFRESH = 7
DICE = 4

Pool = Literal["stamina", "will", "lore", "past"]
POOLS: tuple[Pool, ...] = get_args(Pool)
StaminaSkill = Literal["blood", "sweat", "thews", "steel"]
WillSkill = Literal["cool", "sense", "guile", "provoke", "befriend"]
LoreSkill = Literal["arcana", "contact", "bind", "banish"]
SkillId = Literal[StaminaSkill, WillSkill, LoreSkill, "faces"]
SKILLS: tuple[SkillId, ...] = get_args(SkillId)

PhaseId = Literal["lore", "past", "stamina", "will", "humanity", "crucible"]
PHASES: tuple[PhaseId, ...] = get_args(PhaseId)
StoryPhase = Annotated[PhaseId, Meta(description="One of the six phases of a sorcerer's story.")]

TypeId = Literal[Pool, "hope", "despair"]
ASPECT_TYPES: tuple[TypeId, ...] = get_args(TypeId)
AspectType = Annotated[
    TypeId,
    Meta(description="A pool's aspect does more for that pool's skills. Hope and Despair aspects change a compel."),
]
AspectId = Annotated[Id, Meta(description="An aspect's id.")]

SeverityId = Literal["mild", "major", "severe"]
Severity = Annotated[SeverityId, Meta(description="A mild consequence absorbs 2 stress, a major 4, a severe 6.")]

StressTrack = Annotated[
    Literal["health", "resolve"], Meta(description="Health takes harm to the body, Resolve harm to the mind.")
]
TRACKS: tuple[StressTrack, ...] = ("health", "resolve")
Harm = Annotated[
    Literal["blunt", "edged", "piercing", "energy", "mental"],
    Meta(description="A kind of harm. `mental` strikes Resolve, and the rest Health."),
]

Point = Annotated[
    Literal["hope", "despair", "fate"],
    Meta(description="A kind of fate point. Sorcerers hold Hope and Despair; all others hold plain ones."),
]
Condition = Annotated[
    Literal["taken-out", "mark-of-doom", "in-crisis"],
    Meta(description="`taken-out` lasts the scene. `mark-of-doom` is Humanity 0, and `in-crisis` is below it."),
]
Standing = Annotated[
    Literal["contacted", "summoned", "bound", "banished"],
    Meta(description="Only a summoned or a bound demon is in the world."),
]
Rite = Annotated[Literal["contact", "summon", "bind", "banish"], Meta(description="One of the four rites.")]

SkillName = Annotated[
    Name, Meta(description="A skill, such as `steel`, or the name of a Knowledge or of a demon's own skill.")
]
ZoneName = Annotated[Name, Meta(description="A zone's name.")]
Rating = Annotated[int, Meta(ge=0, le=MAX_RATING, description="A rung of the ladder. 0 is Mediocre, 3 is Good.")]
Power = Annotated[
    int, Meta(ge=1, le=MAX_POWER, description="A demon's strength: the difficulty of every rite worked on it.")
]
Total = Annotated[int, Meta(description="The dice plus every modifier: a rung of the ladder.")]


def skill_label(skill: str) -> str:
    return skill.capitalize() if skill in SKILLS else skill
