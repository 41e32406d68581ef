"""Every power, ritual and monstrous ability."""

from typing import Literal

from tablelog_domain.games.cthulu.model.terms import Circumstance, PowerId, Tag
from tablelog_domain.kernel.values import Name, Value

Trait = Literal[
    "removed-by-red-only",
    "killed-by-red-only",
    "no-charisma",
    "dies-in-sunlight",
    "bulky",
    "grows",
    "vanishes",
    "winged",
]


class Draw(Value):
    """Extra cards that a power gives."""

    cards: int
    """How many."""
    when: Literal["before", "after", "after-hit"]
    """Before playing a card, after playing one, or after an attack on the character lands."""
    any_of: tuple[Tag | Circumstance, ...] = ()
    """One of these must hold, if any are listed."""
    all_of: tuple[Tag | Circumstance, ...] = ()
    """All of these must hold."""


class Power(Value):
    """A power of a hero's essence, or an enemy's ability."""

    id: PowerId
    name: Name
    cost: int
    """The corruption, or the power points, that it costs a hero. 0 for what only enemies have."""
    summary: str
    """What it does."""
    draws: tuple[Draw, ...] = ()
    """The cards that it gives."""
    grants: tuple[Tag, ...] = ()
    """Tags that nobody may claim without a power that grants them."""
    immune_to: tuple[Tag, ...] = ()
    """Tags that no action against this character may have."""
    traits: tuple[Trait, ...] = ()
    """Its other effects on the rules."""
    armour: bool = False
    """Whether its draws still work while the character is taken out."""
    requires: PowerId | None = None
    """A power that must be taken first."""


def _before(cards: int, *any_of: Tag | Circumstance, only_if: tuple[Tag | Circumstance, ...] = ()) -> tuple[Draw]:
    return (Draw(cards, "before", any_of, only_if),)


_RED = "Only a red card takes them out or kills them."

# fmt: off
_POWERS = (
    Power("claws-and-teeth", "Claws and Teeth", 2, "One more card to claw or bite.", _before(1, "claw", "bite")),
    Power("gills", "Gills", 1, "Breathes water as well as air.", grants=("breathe-water",)),
    Power("hopping", "Hopping", 2, "Keeps up with a galloping horse, in leaps.", grants=("hop",)),
    Power("scales", "Scales", 3, _RED, traits=("removed-by-red-only",), armour=True),
    Power("webbed-hands-and-feet", "Webbed Hands and Feet", 2,
          "Outswims anyone human. One more card in or from the water.", _before(1, "water")),

    Power("acute-senses", "Acute Senses", 2, "Needs no light. Two more cards to notice things.",
          _before(2, "perception"), grants=("see-in-dark",)),
    Power("huge", "Huge", 2, "Horse-sized. Two more cards where bulk helps; one card discarded where it hinders.",
          _before(2, "big-helps"), traits=("bulky",)),
    Power("rough-knotty-skin", "Rough Knotty Skin", 2, "One more card when reacting to a bodily attack on them.",
          _before(1, "defending-bodily"), armour=True),
    Power("agile", "Agile", 4, "Two more cards for athletics or fighting.", _before(2, "athletics", "fighting")),
    Power("swift", "Swift", 2, "One more card in a chase.", _before(1, "chase")),
    Power("killed-by-the-sun", "Killed by the Sun", -2, "Gives back two corruption, but direct sunlight is death.",
          traits=("dies-in-sunlight",)),

    Power("talons", "Talons", 2, "One more card to claw or grab.", _before(1, "claw", "grab")),
    Power("thick-black-fur", "Thick Black Fur", 1, "A card whenever an attack lands on them.",
          (Draw(1, "after-hit"),), armour=True),
    Power("vertical-mouth", "Yellow Fanged Vertical Mouth", 2, "Two more cards to bite someone who is held.",
          _before(2, "bite", only_if=("target-held",))),
    Power("giant", "Giant", 3, "For one stress, house-sized for a round: bulk then gives four cards, not two.",
          _before(2, "big-helps", only_if=("giant",)), traits=("grows",), requires="huge"),

    Power("barbed-tail", "Barbed Tickling Tail", 2, "One more card when the aim is to take someone out.",
          _before(1, "incapacitating")),
    Power("black-rubbery-skin", "Black Rubbery Skin", 3, _RED, traits=("removed-by-red-only",), armour=True),
    Power("faceless", "Faceless", 1, "Needs no light, and is proof against charm and blinding. Charismatic becomes 0.",
          grants=("see-in-dark",), immune_to=("charm", "blind"), traits=("no-charisma",)),
    Power("wings", "Wings", 4, "Outflies a galloping horse, unless the wings are hurt or bound.",
          grants=("fly",), traits=("winged",)),

    Power("invisibility", "Invisibility", 4, "While invisible, neither attacks nor is attacked.", traits=("vanishes",)),
    Power("plasticity", "Plasticity", 3, "One more card where stretching helps.", _before(1, "stretch")),
    Power("wingless-flight", "Wingless Flight", 3, "Flies at a horse's gallop.", grants=("fly",)),

    Power("ritual-of-protection", "Protection", 0, "Only a red card kills them. Two cards after each defence.",
          (Draw(2, "after", ("defending",)),), traits=("killed-by-red-only",), armour=True),
    Power("ritual-of-pain", "Pain", 0, "Two more cards, and any winning card takes the target out.",
          _before(2, "pain"), grants=("pain",)),
    Power("tickling-attack", "Tickling Attack", 0, "One more card, for an attack that never kills.",
          _before(1, "tickle"), grants=("tickle",)),
    Power("human-guise", "Human Guise", 0, "An illusion that passes for human.", grants=("disguise",)),
    Power("slow-flight", "Slow Flight", 0, "Flies at a person's pace on foot.", grants=("fly",)),
    Power("swift-flight", "Swift Flight", 0, "Flies at the speed of a racing car.", grants=("fly",)),
)
# fmt: on
POWERS: dict[PowerId, Power] = {power.id: power for power in _POWERS}
RESTRICTED_TAGS = frozenset(tag for power in _POWERS for tag in power.grants)


def power_name(power: PowerId) -> str:
    return POWERS[power].name
