"""The Discords: flaws that earn a Resource."""

from tablelog_domain.games.in_nomine.model.terms import DiscordId, Realm, caption
from tablelog_domain.kernel.values import Name, Phrase, Value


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
REPEATABLE: tuple[DiscordId, ...] = (
    "damaged-sense", "crippled", "vulnerable", "vestigium", "bound", "geas", "fear", "need"
)  # fmt: skip
"""A sheet may have these more than once, each with a `faculty` or `detail` of its own."""
