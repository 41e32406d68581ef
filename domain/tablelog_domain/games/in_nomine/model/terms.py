"""The game's fixed words, and the bounded values that many commands share."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from tablelog_domain.kernel.values import MAX_PHRASE, CharacterId, Id, Name

MAX_CHARACTERS = 256
MAX_FORCE = 6
MAX_SPEND = 60
UNSEEN = "unseen"
"""Stands for an invisible character's id, where an attacker may not know whom it attacks."""

RealmName = Literal["corporeal", "ethereal", "celestial"]
Realm = Annotated[RealmName, Meta(description="One of the three kinds of Force: of body, of mind, or of soul.")]
REALMS: tuple[Realm, ...] = get_args(RealmName)

Nature = Annotated[
    Literal["mortal", "soldier", "mummy", "vampire", "zombie", "angel", "demon"],
    Meta(description="What a character really is. Angels and demons are the celestials."),
]
Choir = Literal["seraph", "cherub", "ofanite", "elohite", "malakite", "kyriotate", "mercurian"]
Band = Literal["balseraph", "djinn", "calabite", "habbalite", "lilim", "shedite", "impudite"]
Order = Annotated[Literal[Choir, Band], Meta(description="An angel's Choir or a demon's Band.")]

# fmt: off
SkillId = Annotated[Literal[
    "acrobatics", "climbing", "dodge", "fighting", "large-weapons", "move-silently",
    "chemistry", "computer-operation", "electronics", "engineering", "knowledge", "language", "lockpicking",
    "medicine", "ranged-weapons", "small-weapons", "escape", "throwing",
], Meta(description="A Skill. It doubles a Force for the tasks that it covers.")]

SongId = Annotated[Literal[
    "corporeal-attraction", "ethereal-attraction", "celestial-attraction",
    "corporeal-charm", "ethereal-charm", "celestial-charm",
    "corporeal-entropy", "ethereal-entropy", "celestial-entropy",
    "corporeal-form", "ethereal-form", "celestial-form",
    "corporeal-harmony", "ethereal-harmony", "celestial-harmony",
    "corporeal-healing",
    "corporeal-light", "ethereal-light", "celestial-light",
    "corporeal-motion", "ethereal-motion", "celestial-motion",
    "numinous-corpus", "numinous-wings",
    "corporeal-shields", "ethereal-shields", "celestial-shields",
    "thunder",
    "corporeal-tongues", "ethereal-tongues", "celestial-tongues",
    "ethereal-healing", "celestial-healing",
    "corporeal-dreams", "ethereal-dreams", "celestial-dreams",
    "corporeal-possession", "ethereal-possession", "celestial-possession",
    "corporeal-projection", "ethereal-projection", "celestial-projection",
    "own-song",
], Meta(description="One version of a Song, or `own-song` for any of the table's own. Those in the catalog's "
                    "`unplayable_songs` are refused.")]
OWN_SONG: SongId = "own-song"

DiscordId = Annotated[Literal[
    "damaged-sense", "crippled", "vulnerable", "discoloured", "obese", "pallid", "stigmata", "ugly", "vestigium",
    "aura", "bound", "geas", "angry", "berserk", "cowardly", "fear", "paranoia",
    "celestial-blindness", "need", "gluttonous", "greedy", "lustful", "merciful", "slothful",
], Meta(description="A Discord: a lasting flaw.")]

EffectKind = Annotated[Literal[
    "weakened", "armoured", "invisible", "shapechanged", "in-love", "terrified", "fainted", "frozen", "subdued",
    "soothed", "glowing", "illusion", "deceived", "dazzled", "flying", "telekinetic", "numinous", "shielding",
    "stunned", "thundering", "all-tongues", "telepathic", "mind-touched", "mind-closed", "attuned", "guarding",
    "quickened", "invoking", "invoked", "exposed", "waking", "returning", "possessed", "enchanted",
], Meta(description="What kind of effect it is. The catalog's `effects` explain each.")]
# fmt: on

ArtifactKind = Annotated[
    Literal["corporeal-artifact", "ethereal-artifact", "relic", "reliquary", "special-artifact"],
    Meta(description="A kind of Artifact."),
]
ServantKind = Annotated[
    Literal["human", "creature", "loyal-human", "soldier-or-undead", "loyal-soldier-or-undead"],
    Meta(description="A kind of Servant."),
]
LoreKind = Annotated[
    Literal["superior", "choir-attunement", "superior-attunement", "distinction"],
    Meta(description="A Superior; an Attunement of a Choir or Band (1 Resource) or Superior (2); or a GM's reward."),
]

WeaponName = Literal["unarmed", "large-weapon", "small-weapon", "ranged-weapon", "thrown"]
Weapon = Annotated[WeaponName, Meta(description="What the attack is made with, which decides the Skill that helps.")]

Sense = Literal["sight", "hearing", "smell", "taste", "touch"]
Limb = Literal["both-arms", "both-legs"]
Faculty = Annotated[Literal[Sense, Limb], Meta(description="A sense or a pair of limbs that a task may depend on.")]
FACULTIES: tuple[Faculty, ...] = (*get_args(Sense), *get_args(Limb))
Faculties = Annotated[
    tuple[Faculty, ...],
    Meta(max_length=len(FACULTIES), description="What the task depends on. Lacking one fails it; dazzle hurts sight."),
]

Difficulty = Annotated[
    Literal["easy", "average", "above-average", "hard", "very-hard", "nigh-impossible"],
    Meta(description="How hard a GM says that the task is: a total of 1, 2, 4, 6, 8 or 10 succeeds."),
]

LevelName = Literal["quiet", "audible", "loud", "raucous"]
Level = Annotated[LevelName, Meta(description="How loud a Disturbance is, which decides who hears it.")]
LEVELS: tuple[Level, ...] = get_args(LevelName)
NoiseName = Literal["song", "destruction", "attunement", "summoning"]
NoiseKind = Annotated[NoiseName, Meta(description="The general nature of a Disturbance.")]
Reach = Annotated[
    Literal["near", "room", "venue"],
    Meta(description="A distance as the server keeps it: up to 5 yards, up to 30, or the whole venue."),
]

ConditionName = Literal["unconscious", "dead", "fallen", "trauma", "in-tether"]
Condition = Annotated[
    ConditionName,
    Meta(description="A state that a character is in. The last three are flags for the GMs, and change no number."),
]
Side = Annotated[Literal["actor", "target"], Meta(description="One side of a contest.")]

RoomId = Annotated[Id, Meta(description="A room's id.")]
ContestId = Annotated[Id, Meta(description="A contest's id.")]
EffectId = Annotated[Id, Meta(description="An effect's id.")]
GameTime = Annotated[int, Meta(description="A reading of the game clock: milliseconds of play in this session.")]
Spend = Annotated[int, Meta(ge=0, le=MAX_SPEND, description="Essence to spend. Each point adds 1 to the total.")]
UpTo = Annotated[
    int, Meta(ge=0, le=MAX_SPEND, description="Do not ask again: bid the least that wins, up to this much in all.")
]
Words = Annotated[str, Meta(max_length=MAX_PHRASE, description="A few words, which may be empty.")]
Characters = Annotated[tuple[CharacterId, ...], Meta(max_length=MAX_CHARACTERS, description="Characters, by id.")]
Near = Annotated[Characters, Meta(description="Who stands within a few yards, of those seen in the room.")]
RoleName = Annotated[Name, Meta(description="A Role that covers the action: a celestial's noise is a level lower.")]
ToolName = Annotated[Name, Meta(description="A Corporeal Artifact that is used for it: the noise is a level lower.")]
OwnSkillName = Annotated[Name, Meta(description="A Skill of the table's own, by name. It does not add to a `skill`.")]
OwnSongName = Annotated[Name, Meta(description="A Song of the table's own, by name, where `song` is `own-song`.")]
Which = Annotated[
    Words, Meta(description="Of several Discords of one kind: its `faculty` or `detail`. Else the first.")
]


def caption(slug: str) -> str:
    """`move-silently` as the game prints it: `Move Silently`."""
    return slug.replace("-", " ").title()
