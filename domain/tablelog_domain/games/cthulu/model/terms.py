"""The game's fixed words."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.seats import GMS, PrivateAudience

StatName = Literal["smart", "sneaky", "enduring", "forceful", "charismatic"]
Stat = Annotated[StatName, Meta(description="One of the five stats.")]
ELDER_SIGN: tuple[Stat, ...] = get_args(StatName)
"""A ring: each stat connects to its two neighbours."""

Drive = Literal["adrenaline", "curiosity", "protectiveness", "revenge"]
DRIVES: tuple[Drive, ...] = get_args(Drive)

Essence = Annotated[
    Literal["deep-one", "ghast", "gug", "nightgaunt", "polyp"],
    Meta(description="The kind of creature that tainted a hero, which decides the powers on offer."),
]
Creature = Annotated[
    Literal["cult-leader", "cult-follower", "deep-one", "ghoul", "mi-go", "nightgaunt", "serpent-person", "human"],
    Meta(description="An entry of the catalog's bestiary."),
]

# fmt: off
PowerName = Literal[
    "claws-and-teeth", "gills", "hopping", "scales", "webbed-hands-and-feet",
    "acute-senses", "huge", "rough-knotty-skin", "agile", "swift", "killed-by-the-sun",
    "talons", "thick-black-fur", "vertical-mouth", "giant",
    "barbed-tail", "black-rubbery-skin", "faceless", "wings",
    "invisibility", "plasticity", "wingless-flight",
    "ritual-of-protection", "ritual-of-pain", "tickling-attack", "human-guise", "slow-flight", "swift-flight",
]
PowerId = Annotated[PowerName, Meta(description="One of the catalog's powers.")]
_POWER_COUNT = len(get_args(PowerName))
Powers = Annotated[tuple[PowerId, ...], Meta(max_length=_POWER_COUNT, description="Powers, from the catalog.")]

Tag = Annotated[Literal[
    "claw", "bite", "grab", "target-held", "fighting", "athletics", "chase", "perception", "water", "stretch",
    "big-helps", "big-hinders", "mental", "charm", "blind",
    "fly", "hop", "breathe-water", "see-in-dark", "disguise", "pain", "tickle",
], Meta(description="Something claimed, in public, to be true of an action. The catalog explains each.")]
# fmt: on

Circumstance = Literal["incapacitating", "defending", "defending-bodily", "giant"]
"""Something that a power's draw depends on, like a tag, but that the rules work out and nobody claims."""

Aim = Annotated[
    Literal["other", "hurt", "take-out", "kill"],
    Meta(description="What is meant for the target. Any aim but `other` makes it an attack, and caps its effect."),
]
ATTACKS: tuple[Aim, ...] = ("hurt", "take-out", "kill")

EffectName = Literal["none", "hit", "stun", "take-out", "kill"]
Effect = Annotated[EffectName, Meta(description="What an attack does. `hit` lands and does nothing more.")]
EFFECTS: tuple[Effect, ...] = get_args(EffectName)

Condition = Annotated[
    Literal["stunned", "taken-out", "dead", "invisible", "giant", "wings-bound"],
    Meta(description="A state that a character is in."),
]
Difficulty = Annotated[
    Literal["average", "difficult", "very-difficult"],
    Meta(description="How hard an obstacle is: the GM draws 2, 4 or 6 cards."),
]

GM = "gm"
HandId = Annotated[str, Meta(description="Whose hand: a player's seat id, or `gm` for the one that the GMs share.")]
DeckId = Annotated[str, Meta(description="Whose deck: a hand's id, or `shared`.")]
SHARED = "shared"

TRACK = 10
"""The length of the stress and corruption tracks."""


def holder_name(names: Names, hand: str) -> str:
    return "The GM" if hand == GM else names[hand]


def audience_of(hand: str) -> PrivateAudience:
    """Who may see a hand's cards."""
    return GMS if hand == GM else PrivateAudience((hand,), gms=False)
