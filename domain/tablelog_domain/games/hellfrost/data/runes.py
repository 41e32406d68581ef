"""The 24 runes, as data. Each has one benefit for a roll, and powers that need no roll."""

from typing import Annotated, Literal

from msgspec import Meta

from tablelog_domain.games.hellfrost.model import terms
from tablelog_domain.kernel.values import Name, Value

BONUS = 2
Summary = Annotated[str, Meta(description="What it does, in a few words.")]
KnackName = Literal["redraw", "ship-soak", "return", "interrupt", "discount"]


class Use(Value):
    """A sort of roll that a rune's bonus fits."""

    traits: tuple[terms.Trait, ...] = ()
    """The Traits. Empty for any."""
    about: terms.Fact | None = None
    """What must be true of the roll."""
    unless: terms.Fact | None = None
    """What must not be."""
    subject: str | None = None
    """The only field of Knowledge that it fits."""


class Bonus(Value, tag_field="kind", tag="bonus"):
    """+2 to a Trait roll, taken with `take-bonus` at the moment that the style sets."""

    summary: Summary
    uses: tuple[Use, ...]
    """The rolls that it fits."""
    soaks: bool = False
    """Whether the stone that pays for a Soak roll may also give it the bonus."""


class Rethrow(Value, tag_field="kind", tag="rethrow"):
    """A second try at dice that cannot otherwise be rerolled, taken with `take-bonus` after the roll."""

    summary: Summary
    dice: Literal["move", "damage"]
    """The running die of a move, or damage."""
    trappings: tuple[terms.Trapping, ...] = ()
    """For damage, what it must be made of."""


class Boon(Value, tag_field="kind", tag="boon"):
    """A temporary effect on the stone's user, taken with `invoke-rune`."""

    effect: terms.EffectKind
    summary: Summary
    until: terms.Until = "next-turn"
    amount: int = 0
    """Its size, if it has one."""
    trappings: tuple[terms.Trapping, ...] = ()
    """What a resistance is against. Empty for all magic."""
    grounds: tuple[terms.Ground, ...] = ()
    """The ground that sure footing crosses."""
    stacks: bool = False
    """Whether a second stone of the same rune adds to the first."""


class Puppetry(Value, tag_field="kind", tag="puppetry"):
    """Command of another's next turn, won by Spirit against Spirit with `enthral`."""

    summary: Summary
    always: tuple[terms.Kind, ...] = ()
    """The kinds that it holds, whatever else they are."""
    people: bool = True
    """Whether it holds any that are not animals."""


class Knack(Value, tag_field="kind", tag="knack"):
    """A power that is used through a command of its own, or by itself, and not with `invoke-rune`."""

    knack: KnackName
    """Which: `redraw-stones`, `soak` for a ship, a return by itself, `interrupt`, or `buy`."""
    summary: Summary


class Rune(Value):
    """One stone of the set."""

    id: terms.RuneId
    name: Name
    """Its god."""
    glyph: str
    """Its letter of the Elder Futhark, for decoration."""
    aspect: str
    """What the god rules."""
    benefit: Bonus | Rethrow
    """Its Trait benefit."""
    powers: tuple[Boon | Puppetry | Knack, ...]
    """Its non-Trait benefit: one of these, as its user chooses. Style 1 has none."""


def _skills(summary: str, *traits: terms.Trait) -> Bonus:
    return Bonus(summary, (Use(traits),))


def _resistance(summary: str, *trappings: terms.Trapping) -> Boon:
    return Boon("resistance", summary, amount=4, trappings=trappings, stacks=True)


FROST: tuple[terms.Trapping, ...] = ("cold", "coldfire", "ice")
# fmt: off
_RUNES = (
    Rune("dargar", "Dargar", "ᚾ", "Violence", _skills("+2 Intimidation", "intimidation"),
         (Boon("rage", "a berserk rage"),)),
    Rune("eira", "Eira", "ᛒ", "Healing and mercy", _skills("+2 Healing", "healing"),
         (Boon("ward", "attackers must first pass a Spirit roll"),)),
    Rune("eostre", "Eostre", "ᛃ", "Nature",
         Bonus("+2 Riding, or Survival above ground", (Use(("riding",)), Use(("survival",), unless="underground"))),
         (Puppetry("command a plant or an animal", ("plant", "animal", "rat"), people=False),
          Boon("sure-footing", "vegetation is no hindrance", "turn-end", grounds=("overgrown",)))),
    Rune("ertha", "Ertha", "ᚷ", "The earth",
         Bonus("+2 Climbing on rock, or Survival underground",
               (Use(("climbing",), "rock"), Use(("survival",), "underground"))),
         (Boon("armour", "+2 armour", amount=2, stacks=True),)),
    Rune("freo", "Freo", "ᚱ", "Travel", Rethrow("reroll the running die", "move"),
         (Boon("free-run", "running is a free action", "turn-end"),
          Boon("sure-footing", "difficult ground is no hindrance", "turn-end", grounds=("rough", "overgrown")))),
    Rune("hela", "Hela", "ᛇ", "The undead",
         Bonus("+2 Guts, or to cast Zombie", (Use(("guts",)), Use(("spellcasting", "faith"), "zombie"))),
         (Boon("bane-of-undead", "the undead can be hurt and cowed like the living"),)),
    Rune("hoenir", "Hoenir", "ᛗ", "Knowledge",
         _skills("+2 Common Knowledge or any Knowledge", "common-knowledge", "knowledge"),
         (Boon("foresight", "an extra action card next round, to keep or give", "next-round", stacks=True),)),
    Rune("hothar", "Hothar", "ᛏ", "Law and justice",
         Bonus("+2 Persuasion, or to resist Intimidation", (Use(("persuasion",)), Use(about="resisting-intimidation"))),
         (Puppetry("command anyone but an animal"),)),
    Rune("kenaz", "Kenaz", "ᚲ", "Fire", Bonus("+2 Vigor against the cold", (Use(("vigor",), "cold"),)),
         (_resistance("+4 armour and resistance against fire and heat", "fire", "heat"),)),
    Rune("maera", "Maera", "ᚨ", "Magic and divination", _skills("+2 to any arcane skill but Faith", "spellcasting"),
         (Boon("resistance", "+2 armour and resistance against magic", amount=2, stacks=True),)),
    Rune("nauthiz", "Nauthiz", "ᛈ", "Luck and thieves",
         _skills("+2 Gambling or Lockpicking", "gambling", "lockpicking"),
         (Knack("redraw", "put back this stone and any others, and draw as many"),)),
    Rune("neorthe", "Neorthe", "ᛚ", "Water", _skills("+2 Boating or Swimming", "boating", "swimming"),
         (Knack("ship-soak", "Soak the wounds of one's ship, with Boating"),)),
    Rune("niht", "Niht", "ᛖ", "Darkness and secrets", _skills("+2 Stealth", "stealth"),
         (Boon("drop", "+4 to hit and to damage, for one attack on one foe", "round-end"),)),
    Rune("norns", "The Norns", "ᛟ", "Fate", Bonus("+2 to any Trait roll", (Use(),), soaks=True),
         (Knack("return", "spent as a plain benny, it comes back on a 5 or 6"),)),
    Rune("rigr", "Rigr", "ᛉ", "Vigilance", _skills("+2 Notice", "notice"),
         (Knack("interrupt", "from Hold, interrupt with no roll, even a Joker"),)),
    Rune("scaetha", "Scaetha", "ᛜ", "Death", _skills("+2 Guts", "guts"),
         (Boon("champion", "+2 or more to damage and Toughness against supernatural evil", amount=2),)),
    Rune("sigel", "Sigel", "ᛊ", "The sun", _skills("+2 Notice", "notice"),
         (Boon("clear-sight", "poor light is no hindrance"),)),
    Rune("thrym", "Thrym", "ᛁ", "Winter", Rethrow("reroll the damage of cold magic", "damage", FROST),
         (_resistance("+4 armour and resistance against cold, coldfire and ice", *FROST),)),
    Rune("thunor", "Thunor", "ᚢ", "Weather",
         Bonus("+2 to escape a grapple, an entanglement or a puppet's strings", (Use(about="entanglement"),)),
         (_resistance("+4 armour and resistance against air and electricity", "air", "electricity"),)),
    Rune("tiw", "Tiw", "ᚺ", "Battle",
         Bonus("+2 Fighting or Knowledge (Battle)", (Use(("fighting",)), Use(("knowledge",), subject="Battle"))),
         (Boon("lent-edge", "the loan of a Combat Edge", "turn-end", stacks=True),)),
    Rune("ullr", "Ullr", "ᛞ", "Archery and the hunt", _skills("+2 Shooting or Tracking", "shooting", "tracking"),
         (Boon("evasion", "missiles and aimed spells are at −2", amount=2),)),
    Rune("unknowable-one", "The Unknowable One", "ᚹ", "Trickery",
         Bonus("+2 Taunt, or to play a trick", (Use(("taunt",)), Use(about="trick"))),
         (Boon("free-trick", "a trick or a taunt as a free action", "turn-end", stacks=True),
          Boon("unflappable", "proof against tricks and taunts"))),
    Rune("vali", "Vali", "ᚦ", "Vermin and corruption",
         Bonus("+2 Vigor against poison or disease", (Use(("vigor",), "poison"), Use(("vigor",), "disease"))),
         (Puppetry("command a rat, or anyone but an animal", ("rat",)),)),
    Rune("var", "Var", "ᚠ", "Trade", _skills("+2 Streetwise", "streetwise"),
         (Knack("discount", "one lot of goods at half price"),)),
)
# fmt: on
RUNES: dict[terms.Stone, Rune] = {rune.id: rune for rune in _RUNES}
BOONS: dict[terms.Stone, tuple[Boon, ...]] = {
    rune.id: boons for rune in _RUNES if (boons := tuple(power for power in rune.powers if isinstance(power, Boon)))
}
PUPPETRY: dict[terms.Stone, Puppetry] = {
    rune.id: power for rune in _RUNES for power in rune.powers if isinstance(power, Puppetry)
}
KNACKS: dict[KnackName, terms.RuneId] = {
    power.knack: rune.id for rune in _RUNES for power in rune.powers if isinstance(power, Knack)
}


def stone_name(stone: terms.Stone) -> str:
    """As it stands in the middle of a sentence."""
    if stone == "plain":
        return "a plain benny"
    return f"{RUNES[stone].name.replace('The ', 'the ')} {RUNES[stone].glyph}"


def stone_label(stone: terms.Stone) -> str:
    return "Plain benny" if stone == "plain" else f"{RUNES[stone].glyph} {RUNES[stone].name}"
