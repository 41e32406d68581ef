"""The game's fixed vocabulary, as types."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from tablelog_domain.kernel.cards import CardCode
from tablelog_domain.kernel.values import MAX_NAME

Attribute = Literal["agility", "smarts", "spirit", "strength", "vigor"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)

# fmt: off
SkillName = Literal[
    "boating", "climbing", "driving", "faith", "fighting", "gambling", "guts", "healing", "intimidation",
    "investigation", "knowledge", "lockpicking", "notice", "persuasion", "repair", "riding", "shooting",
    "spellcasting", "stealth", "streetwise", "survival", "swimming", "taunt", "throwing", "tracking",
]
RuneName = Literal[
    "dargar", "eira", "eostre", "ertha", "freo", "hela", "hoenir", "hothar", "kenaz", "maera", "nauthiz", "neorthe",
    "niht", "norns", "rigr", "scaetha", "sigel", "thrym", "thunor", "tiw", "ullr", "unknowable-one", "vali", "var",
]
EdgeId = Annotated[Literal[
    "block", "improved-block", "combat-reflexes", "dodge", "improved-dodge", "first-strike", "improved-first-strike",
    "florentine", "frenzy", "improved-frenzy", "giant-killer", "hard-to-kill", "harder-to-kill", "level-headed",
    "improved-level-headed", "marksman", "nerves-of-steel", "improved-nerves-of-steel", "quick-draw", "steady-hands",
    "sweep", "improved-sweep", "trademark-weapon", "improved-trademark-weapon", "two-fisted",
    "arcane-resistance", "improved-arcane-resistance", "berserk", "champion", "disciple-of-scaetha", "fleet-footed",
    "luck", "great-luck", "miracles", "puppet", "ambidextrous",
], Meta(description="An Edge: a special ability.")]
EffectKind = Annotated[Literal[
    "rage", "ward", "sure-footing", "armour", "free-run", "bane-of-undead", "foresight", "resistance", "drop",
    "champion", "clear-sight", "lent-edge", "evasion", "free-trick", "unflappable",
    "tricked", "advantage", "grappled", "puppet", "wild-attack", "defending", "aiming", "risen", "spell",
], Meta(description="What a temporary effect does. The catalog's runes explain those that runes give.")]
Condition = Annotated[Literal[
    "shaken", "incapacitated", "bleeding-out", "dead", "berserk", "entangled",
    "injured-briefly", "injured-until-healed", "injured-for-good", "prone",
], Meta(description="A state that a character is in. A wrecked ship is `incapacitated`.")]
DeedKind = Annotated[Literal[
    "roll", "heal", "attack", "grapple", "escape", "trick", "taunt", "intimidate", "enthral", "order", "move", "calm",
    "interrupt", "opening", "nerve", "damage", "soak", "recovery", "incapacitation", "bleeding", "temper",
    "defend", "aim", "stand-up", "go-prone",
], Meta(description=(
    "What a contest is about. `opening`: a free attack is on offer. `nerve`: Spirit, to attack one under Eira's "
    "ward. `recovery`: Spirit, to stop being Shaken. `temper`: Smarts, not to go berserk. `stand-up` and "
    "`go-prone` are only ever planned, and open no contest."
))]
# fmt: on

EDGE_IDS: tuple[EdgeId, ...] = get_args(get_args(EdgeId)[0])
TraitName = Literal[Attribute, SkillName, "common-knowledge"]
Trait = Annotated[TraitName, Meta(description="An attribute or a skill. Common Knowledge uses the Smarts die.")]
TRAITS: tuple[Trait, ...] = get_args(TraitName)
ARCANE: tuple[Trait, ...] = ("spellcasting", "faith")
Subject = Annotated[
    str, Meta(max_length=MAX_NAME, description="Which Knowledge or arcane skill, such as Battle. May be empty.")
]
Die = Annotated[Literal[4, 6, 8, 10, 12], Meta(description="A die, by its number of sides.")]
Dice = Annotated[tuple[Die, ...], Meta(max_length=10, description="The damage dice, each by its number of sides.")]
Adjustment = Annotated[int, Meta(ge=-20, le=20, description="What is added. It may be negative.")]

RankName = Literal["novice", "seasoned", "veteran", "heroic", "legendary"]
Rank = Annotated[RankName, Meta(description="How experienced a character is.")]
RANKS: tuple[Rank, ...] = get_args(RankName)

Kind = Annotated[
    Literal["undead", "animal", "plant", "rat", "supernatural-evil", "ship"],
    Meta(description="A sort of being that runes ask about. A rat counts as an animal, and the undead as evil."),
]
Side = Annotated[
    Literal["heroes", "enemies"],
    Meta(description="The heroes' sheets and stones are public. Only the GMs see the enemies'."),
]
TrappingName = Literal["fire", "heat", "cold", "coldfire", "ice", "air", "electricity"]
Trapping = Annotated[TrappingName, Meta(description="The element that an attack or a spell is made of.")]
TRAPPINGS: tuple[Trapping, ...] = get_args(TrappingName)

RuneId = Annotated[RuneName, Meta(description="One of the 24 runes, by its god.")]
RUNE_IDS: tuple[RuneId, ...] = get_args(RuneName)
Stone = Annotated[
    Literal[RuneName, "plain"],
    Meta(description="A benny: a rune stone, by its god, or a plain one, issued when the pot is empty."),
]
GM = "gm"
Holder = Annotated[str, Meta(description="Whose stones: a character's id, or `gm` for the pool that the GMs share.")]

Joker = Literal["red-joker", "black-joker"]
JOKERS: tuple[Joker, ...] = get_args(Joker)
ActionCard = Annotated[
    Literal[CardCode, Joker], Meta(description="An action card: a Joker, or a rank and then C, D, H or S for its suit.")
]

LightName = Literal["bright", "dim", "dark", "pitch-dark"]
Light = Annotated[LightName, Meta(description="The light: 0, −1, −2 or −4 to rolls that need sight.")]
GroundName = Literal["clear", "rough", "overgrown"]
Ground = Annotated[GroundName, Meta(description="Rough and overgrown ground halve a move. Overgrown is vegetation.")]
CoverName = Literal["none", "light", "medium", "heavy"]
Cover = Annotated[CoverName, Meta(description="The target's cover: 0, −1, −2 or −4.")]
RangeName = Literal["short", "medium", "long"]
Range = Annotated[RangeName, Meta(description="The range of a shot: 0, −2 or −4.")]
AimName = Literal["body", "limb", "vitals", "small", "tiny"]
Aim = Annotated[AimName, Meta(description="A called shot: limb −2, vitals −4 for +4 damage, small −4, tiny −6.")]
Manner = Annotated[
    Literal["plain", "frenzy", "sweep", "parting", "first-strike"],
    Meta(description="How an attack is made. The last two are free attacks, on one who withdraws or closes."),
]

MatterName = Literal["rock", "underground", "cold", "poison", "disease", "zombie", "entanglement"]
Matter = Annotated[
    MatterName,
    Meta(
        description="What a roll is about, where a rune asks: climbing rock, being underground, resisting cold, "
        "poison or disease, casting Zombie, or escaping an entanglement."
    ),
]
MATTERS: tuple[Matter, ...] = get_args(MatterName)
Fact = Literal[MatterName, "trick", "resisting-intimidation"]
"""What is claimed of a roll, and what the rules work out for themselves."""

Until = Annotated[
    Literal["next-turn", "turn-end", "round-end", "next-round", "next-turn-end", "spell-end", "used"],
    Meta(
        description="When an effect ends: as its bearer's next turn begins, with the turn in progress, with the "
        "round, at the next deal, as its bearer's next turn ends, when a spell's rounds are over, or when it is used "
        "or broken."
    ),
]
Outcome = Annotated[
    Literal["critical-failure", "failure", "tie", "success"],
    Meta(description="How a roll goes for the one who acts. Only an interrupt can tie."),
]
ContestStep = Literal[
    "circumstances", "striking", "guarding", "preparing", "weighing", "rethrowing", "bracing", "soaking"
]

TARGET_NUMBER = 4
RAISE = 4
MAX_WOUNDS = 3
MAX_FATIGUE = 3
MAX_MONEY = 1_000_000_000
