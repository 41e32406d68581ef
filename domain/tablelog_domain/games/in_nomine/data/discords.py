"""The tables behind a sheet: natures, Choirs and Bands, Skills, Discords and prices."""

from typing import Literal

from tablelog_domain.games.in_nomine.model.terms import (
    ArtifactKind,
    Difficulty,
    DiscordId,
    LoreKind,
    Nature,
    Order,
    Realm,
    ServantKind,
    SkillId,
)
from tablelog_domain.kernel.values import Name, Phrase, Value


def caption(slug: str) -> str:
    """`move-silently` as the game prints it: `Move Silently`."""
    return slug.replace("-", " ").title()


class NatureEntry(Value):
    """A kind of character."""

    id: Nature
    name: Name
    summary: Phrase
    forces: int
    """Its Forces at creation, and so its Resources."""
    vessel: bool
    """Whether it has a Vessel, of at least one level."""


_NATURES = (
    NatureEntry("mortal", "Mortal", "Hears no Disturbance, learns no Song, and spends all Essence or none.", 5, False),
    NatureEntry("soldier", "Soldier", "A human in the War, with at least 2 Corporeal Forces.", 6, False),
    NatureEntry("mummy", "Mummy", "The strongest of the undead.", 6, True),
    NatureEntry("vampire", "Vampire", "One of the undead.", 5, True),
    NatureEntry("zombie", "Zombie", "One of the undead, with no Celestial Forces.", 5, True),
    NatureEntry("angel", "Angel", "A celestial whose resonance always works, a few times a session.", 9, True),
    NatureEntry("demon", "Demon", "A celestial whose resonance must win a contest, as often as it likes.", 9, True),
)
NATURES: dict[Nature, NatureEntry] = {nature.id: nature for nature in _NATURES}

Resonance = Literal["reading", "guarding", "motion", "possession", "contest"]
_RESONANCES: dict[Resonance, str] = {
    "reading": "Its resonance puts a question to someone, answered at a level from 1 to 6 by the base book's chart.",
    "guarding": "It attunes to people and things at will, and its resonance finds them.",
    "motion": "Its resonance speeds one task, asks the way of a GM, or escapes.",
    "possession": "Two players share it, each in a host. Its resonance takes another host.",
    "contest": "Its resonance sets Celestial against Celestial, and a GM says what follows.",
}


class OrderEntry(Value):
    """A Choir of angels or a Band of demons."""

    id: Order
    name: Name
    summary: Phrase
    nature: Nature
    resonance: Resonance
    """How its resonance is played."""
    linked_discord: DiscordId | None
    """The Discord that gives it a permanent point of Dissonance."""


def _order(order: Order, resonance: Resonance, linked: DiscordId | None) -> OrderEntry:
    nature: Nature = "demon" if resonance == "contest" else "angel"
    return OrderEntry(order, caption(order), _RESONANCES[resonance], nature, resonance, linked)


_ORDERS = (
    _order("seraph", "reading", "paranoia"),
    _order("cherub", "guarding", "fear"),
    _order("ofanite", "motion", "vulnerable"),
    _order("elohite", "reading", "angry"),
    _order("malakite", "reading", "cowardly"),
    _order("kyriotate", "possession", None),
    _order("mercurian", "reading", "berserk"),
    _order("balseraph", "contest", "paranoia"),
    _order("djinn", "contest", "fear"),
    _order("calabite", "contest", "vulnerable"),
    _order("habbalite", "contest", "angry"),
    _order("lilim", "contest", "aura"),
    _order("shedite", "contest", None),
    _order("impudite", "contest", "berserk"),
)
ORDERS: dict[Order, OrderEntry] = {order.id: order for order in _ORDERS}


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


class DiscordEntry(Value):
    """A Discord."""

    id: DiscordId
    name: Name
    summary: Phrase
    realm: Realm
    """Celestial ones other than Need halve the Essence regained."""
    cosmetic: bool
    """Whether it is only costume. Two or more of those count as one Discord."""


_COSTUME = "Shown with make-up and costume."
_ACTED = "Played out, with no effect on the numbers."
_ACTED_AND_SLOW = "Played out. Essence returns at half the rate."
_DISCORDS: dict[Realm, dict[DiscordId, str]] = {
    "corporeal": {
        "damaged-sense": "Every task that depends on the sense fails.",
        "crippled": "Every task that needs the lost limb fails.",
        "vulnerable": "Each minute of exposure to one substance costs a Hit.",
        "discoloured": _COSTUME,
        "obese": _COSTUME,
        "pallid": _COSTUME,
        "stigmata": _COSTUME,
        "ugly": _COSTUME,
        "vestigium": _COSTUME,
    },
    "ethereal": {
        "aura": "Noticed by anyone in the room who is aware and has 3 or more Celestial Forces.",
        "bound": "Obeys whoever holds an object, and gains Dissonance when it is damaged.",
        "geas": "Each session that ends with the mission undone costs a Hit, which heals only once it is done.",
        "angry": _ACTED,
        "berserk": _ACTED,
        "cowardly": _ACTED,
        "fear": _ACTED,
        "paranoia": _ACTED,
    },
    "celestial": {
        "celestial-blindness": "Hears only Raucous Disturbances. Essence returns at half the rate.",
        "need": "Unless the Need is met in a session, the Essence spent in it does not return in downtime.",
        "gluttonous": _ACTED_AND_SLOW,
        "greedy": _ACTED_AND_SLOW,
        "lustful": _ACTED_AND_SLOW,
        "merciful": _ACTED_AND_SLOW,
        "slothful": _ACTED_AND_SLOW,
    },
}
DISCORDS: dict[DiscordId, DiscordEntry] = {
    discord: DiscordEntry(discord, caption(discord), summary, realm, summary == _COSTUME)
    for realm, discords in _DISCORDS.items()
    for discord, summary in discords.items()
}


class ArtifactEntry(Value):
    """A kind of Artifact."""

    id: ArtifactKind
    name: Name
    summary: Phrase
    cost: int | None
    """In Resources. Null where a GM sets it."""
    realm: Realm
    """The owner's Force that senses where it is."""


_ARTIFACTS = (
    ArtifactEntry("corporeal-artifact", "Corporeal Artifact", "What it does is a level quieter.", 1, "corporeal"),
    ArtifactEntry("ethereal-artifact", "Ethereal Artifact", "Lends a Skill, or triples a known one.", 2, "ethereal"),
    ArtifactEntry("relic", "Relic", "Holds a Song, and the Essence to sing it once a session.", 3, "celestial"),
    ArtifactEntry("reliquary", "Reliquary", "Holds 3 Essence, and regains 1 a day.", 3, "celestial"),
    ArtifactEntry("special-artifact", "Special Artifact", "Its power and price are a GM's to set.", None, "celestial"),
)
ARTIFACTS: dict[ArtifactKind, ArtifactEntry] = {artifact.id: artifact for artifact in _ARTIFACTS}


class ServantEntry(Value):
    """A kind of Servant."""

    id: ServantKind
    name: Name
    cost: int
    """In Resources."""
    loyal: bool
    """Whether it obeys nearly every order, or may refuse one for good reason."""


_SERVANTS = (
    ServantEntry("human", "Human", 1, False),
    ServantEntry("creature", "Animal or Imp", 1, True),
    ServantEntry("loyal-human", "Loyal human", 2, True),
    ServantEntry("soldier-or-undead", "Soldier or undead", 2, False),
    ServantEntry("loyal-soldier-or-undead", "Loyal Soldier or undead", 3, True),
)
SERVANTS: dict[ServantKind, ServantEntry] = {servant.id: servant for servant in _SERVANTS}

ATTUNEMENT_COSTS: dict[LoreKind, int] = {"choir-attunement": 1, "superior-attunement": 2}
DIFFICULTIES: dict[Difficulty, int] = {
    "easy": 1,
    "average": 2,
    "above-average": 4,
    "hard": 6,
    "very-hard": 8,
    "nigh-impossible": 10,
}
