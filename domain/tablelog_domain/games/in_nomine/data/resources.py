"""Artifacts, Servants and Attunements, and what things cost."""

from tablelog_domain.games.in_nomine.model.terms import ArtifactKind, LoreKind, Realm, ServantKind
from tablelog_domain.kernel.values import Name, Phrase, Value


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
RELIQUARY_ESSENCE = 3
# In experience points.
RESOURCE_PRICE = 4
FORCE_PRICE = 10
