"""The Edges whose effects the server works out."""

from tablelog_domain.games.hellfrost.model.terms import TRAITS, Die, EdgeId, Rank, Trait
from tablelog_domain.kernel.values import Name, Value


class Requirement(Value):
    """A least die in a Trait."""

    traits: tuple[Trait, ...]
    """Any one of these will do."""
    die: Die


class Edge(Value):
    """A special ability."""

    id: EdgeId
    name: Name
    summary: str
    """What it does."""
    rank: Rank = "novice"
    traits: tuple[Requirement, ...] = ()
    """The Traits that it requires."""
    requires: EdgeId | None = None
    """The Edge that it builds on. For a Combat Edge, that is its lesser version."""
    wild_card: bool = False
    """Whether only a Wild Card may have it."""
    combat: bool = True
    """Whether it is a Combat Edge, which Tiw's rune can lend."""


def _needs(**dice: Die) -> tuple[Requirement, ...]:
    return tuple(Requirement((trait,), dice[trait]) for trait in TRAITS if trait in dice)


_NIMBLE = _needs(agility=8)
# fmt: off
_EDGES = (
    Edge("block", "Block", "+1 Parry.", "seasoned", _needs(fighting=8)),
    Edge("improved-block", "Improved Block", "+2 Parry.", "veteran", requires="block"),
    Edge("combat-reflexes", "Combat Reflexes", "+2 to recover from being Shaken.", "seasoned"),
    Edge("dodge", "Dodge", "Ranged attacks need 1 more to hit.", "seasoned", _NIMBLE),
    Edge("improved-dodge", "Improved Dodge", "Ranged attacks need 2 more to hit.", "veteran", requires="dodge"),
    Edge("first-strike", "First Strike", "Once a round, a free attack on a foe who closes.", traits=_NIMBLE),
    Edge("improved-first-strike", "Improved First Strike", "A free attack on every foe who closes.", "heroic",
         requires="first-strike"),
    Edge("florentine", "Florentine", "+1 against one weapon and no shield. Those who gang up gain 1 less.",
         traits=_needs(agility=8, fighting=8)),
    Edge("frenzy", "Frenzy", "Two melee attacks for one action, both at −2.", "seasoned", _needs(fighting=10)),
    Edge("improved-frenzy", "Improved Frenzy", "Frenzy with no penalty.", "veteran", requires="frenzy"),
    Edge("giant-killer", "Giant Killer", "+1d6 damage against a foe three sizes larger.", "veteran"),
    Edge("hard-to-kill", "Hard to Kill", "Wounds do not count against the Vigor rolls of the fallen.",
         traits=_needs(spirit=8), wild_card=True),
    Edge("harder-to-kill", "Harder to Kill", "An even chance to live through a death.", "veteran",
         requires="hard-to-kill"),
    Edge("level-headed", "Level Headed", "Acts on the best of two cards.", "seasoned", _needs(smarts=8)),
    Edge("improved-level-headed", "Improved Level Headed", "Acts on the best of three cards.", "seasoned",
         requires="level-headed"),
    Edge("marksman", "Marksman", "+2 to shoot or throw in a turn spent standing still.", "seasoned"),
    Edge("nerves-of-steel", "Nerves of Steel", "Ignores the penalty of one wound.", traits=_needs(vigor=8),
         wild_card=True),
    Edge("improved-nerves-of-steel", "Improved Nerves of Steel", "Ignores the penalty of two wounds.",
         requires="nerves-of-steel"),
    Edge("quick-draw", "Quick Draw", "No penalty for drawing the weapon first.", traits=_NIMBLE),
    Edge("steady-hands", "Steady Hands", "No penalty for shooting from a mount or a deck.", traits=_NIMBLE),
    Edge("sweep", "Sweep", "One attack on all neighbours, at −2.", traits=_needs(strength=8, fighting=8)),
    Edge("improved-sweep", "Improved Sweep", "Sweep with no penalty.", "veteran", requires="sweep"),
    Edge("trademark-weapon", "Trademark Weapon", "+1 to attack with one weapon.",
         traits=(Requirement(("fighting", "shooting"), 10),)),
    Edge("improved-trademark-weapon", "Improved Trademark Weapon", "+2 to attack with that weapon.", "veteran",
         requires="trademark-weapon"),
    Edge("two-fisted", "Two-Fisted", "Attacks with two weapons for one action.", traits=_NIMBLE),
    Edge("arcane-resistance", "Arcane Resistance", "+2 armour against magic, and +2 to resist it.",
         traits=_needs(spirit=8), combat=False),
    Edge("improved-arcane-resistance", "Improved Arcane Resistance", "+4 armour against magic, and +4 to resist it.",
         requires="arcane-resistance", combat=False),
    Edge("berserk", "Berserk", "Rages on failing Smarts after a wound: +2 Fighting, Strength, melee damage and "
         "Toughness, −2 Parry, and no wound penalties.", combat=False),
    Edge("champion", "Champion", "+2 damage and Toughness against supernatural evil.",
         traits=_needs(spirit=8, strength=6, vigor=8, faith=6, fighting=8), requires="miracles", combat=False),
    Edge("disciple-of-scaetha", "Disciple of Scaetha", "Scaetha's rune gives 1 more.", combat=False),
    Edge("fleet-footed", "Fleet-Footed", "+2 Pace, and runs on a d10.", combat=False),
    Edge("luck", "Luck", "One more stone each session.", combat=False),
    Edge("great-luck", "Great Luck", "Two more stones each session.", requires="luck", combat=False),
    Edge("miracles", "Miracles", "A god answers this character's Faith.", combat=False),
    Edge("puppet", "Puppet", "Knows the spell that commands a mind for three rounds.", "veteran", combat=False),
    Edge("ambidextrous", "Ambidextrous", "No penalty for the off hand.", traits=_NIMBLE, combat=False),
)
# fmt: on
EDGES: dict[EdgeId, Edge] = {edge.id: edge for edge in _EDGES}
IMPROVED: dict[EdgeId, EdgeId] = {
    edge.requires: edge.id for edge in _EDGES if edge.requires and edge.requires != "miracles"
}


def edge_name(edge: EdgeId) -> str:
    return EDGES[edge].name
