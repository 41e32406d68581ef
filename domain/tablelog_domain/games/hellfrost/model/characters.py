"""A character's sheet, which is secret for an enemy, and what everyone can see of a character."""

from typing import Annotated, Literal

from msgspec import Meta

from tablelog_domain.games.hellfrost.model import terms
from tablelog_domain.kernel.namesakes import Number, numbered, same_name
from tablelog_domain.kernel.values import CharacterId, Name, Note, SeatId, Value

EffectId = Annotated[str, Meta(min_length=1, max_length=64, description="An effect's id.")]
Protection = Annotated[int, Meta(ge=0, le=30)]
NameList = Annotated[tuple[Name, ...], Meta(max_length=40)]
Group = Annotated[
    str | None, Meta(description="The id of the group of Extras that it was made with, who share an action card.")
]
Money = Annotated[int, Meta(ge=0, le=terms.MAX_MONEY, description="A sum of money, in whole coins.")]


class Attributes(Value):
    """The five attributes."""

    agility: terms.Die = 6
    smarts: terms.Die = 6
    spirit: terms.Die = 6
    strength: terms.Die = 6
    vigor: terms.Die = 6


class Skill(Value):
    """A trained skill. Any other is rolled on a d4, at −2."""

    trait: terms.SkillName
    """Which skill. `spellcasting` stands for every arcane skill but Faith."""
    die: terms.Die
    subject: terms.Subject = ""


class Talent(Value):
    """A standing bonus to a Trait, such as the +2 of a giant's d12+2."""

    trait: terms.Trait
    amount: terms.Adjustment


class Weapon(Value):
    """A weapon, a natural attack or a damaging spell."""

    name: Name
    dice: terms.Dice
    skill: Literal["fighting", "throwing", "shooting", "spellcasting", "faith"] = "fighting"
    """What it is used with. Fighting and Throwing add the Strength die to its damage."""
    bonus: terms.Adjustment = 0
    """Added to its damage."""
    trapping: terms.Trapping | None = None
    magical: bool = False
    """Whether it is enchanted. One that is used with an arcane skill always is."""
    area: bool = False
    """Whether it strikes everyone in an area, like a blast or a dragon's breath."""
    trademark: bool = False
    """Whether it is the weapon of the Trademark Weapon Edge."""
    armour_piercing: Protection = 0
    """How many points of armour it ignores."""
    natural: bool = False
    """Whether it is claws, teeth or the like, whose die is not limited by Strength and which have no off hand."""
    notes: Note = ""
    """Range, reach and the like, for the GM to apply."""


UNARMED = Weapon("Bare hands", ())


class SheetHindrance(Value):
    """A Hindrance. The server applies those in the catalog, which it knows by name, and the GM all others."""

    name: Name
    major: bool = False
    """Whether it is a Major Hindrance."""
    notes: Note = ""


class Gear(Value):
    """Something that is carried. It has no effect on play."""

    name: Name
    quantity: Annotated[int, Meta(ge=0, le=100_000)] = 1
    """How many."""
    notes: Note = ""


class OwnEdge(Value):
    """An Edge of the table's own. The server tracks who has it, and the GM applies it."""

    name: Name
    rank: terms.Rank = "novice"
    requires: Name | None = None
    """The name of an Edge that it requires, built in or the table's own."""
    improved: bool = False
    """Whether it is the Improved version of that Edge."""
    summary: Note = ""
    combat: bool = True
    """Whether it is a Combat Edge, which Tiw's rune can lend."""


class Sheet(Value):
    """A character's sheet."""

    name: Name
    attributes: Attributes = Attributes()
    skills: Annotated[tuple[Skill, ...], Meta(max_length=40)] = ()
    rank: terms.Rank = "novice"
    wild_card: bool = True
    """A Wild Card rolls the Wild Die, takes three wounds and can use runes. An Extra does none of that."""
    edges: Annotated[tuple[terms.EdgeId, ...], Meta(max_length=len(terms.EDGE_IDS))] = ()
    own_edges: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    """Edges of the table's own, by name."""
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=8)] = ()
    armour: Protection = 0
    """Added to Toughness."""
    shield: Protection = 0
    """Added to Parry."""
    pace: Annotated[int, Meta(ge=0, le=100)] = 6
    """How many inches it moves in a turn, before Fleet-Footed and Hindrances."""
    size: Annotated[int, Meta(ge=-3, le=12)] = 0
    """0 for a human. Everyone can see it, and Giant Killer asks about it."""
    parry_bonus: terms.Adjustment = 0
    """Whatever else adds to Parry."""
    toughness_bonus: terms.Adjustment = 0
    """Whatever else adds to Toughness, such as great bulk."""
    talents: Annotated[tuple[Talent, ...], Meta(max_length=16)] = ()
    kinds: Annotated[tuple[terms.Kind, ...], Meta(max_length=6)] = ()
    money: Money = 0
    other_edges: NameList = ()
    """Edges that cannot be chosen from a list, such as Noble. The GM applies them."""
    hindrances: Annotated[tuple[SheetHindrance, ...], Meta(max_length=20)] = ()
    """Its flaws."""
    gear: Annotated[tuple[Gear, ...], Meta(max_length=60)] = ()
    """What it carries. Only `weapons`, `armour` and `shield` count in a fight."""
    powers: NameList = ()
    """The spells that it knows. One that does damage is also among its `weapons`."""
    race: Name | None = None
    """Its people, such as Saxa or frost dwarf."""
    languages: NameList = ()
    """What it speaks."""
    notes: Note = ""
    """Anything else: homeland, patron god, Glory, Experience, special abilities."""

    def die_for(self, trait: terms.Trait, subject: str = "") -> int | None:
        """None if it is unskilled."""
        if trait in terms.ATTRIBUTES or trait == "common-knowledge":
            sides: int = getattr(self.attributes, "smarts" if trait == "common-knowledge" else trait)
            return sides
        best = None
        for skill in self.skills:
            if skill.trait == trait and (not subject or not skill.subject or same_name(skill.subject, subject)):
                best = max(best or 0, skill.die)
        return best

    def talent(self, trait: terms.Trait) -> int:
        return sum([talent.amount for talent in self.talents if talent.trait == trait]) if self.talents else 0

    def weapon(self, name: str | None) -> Weapon | None:
        return UNARMED if name is None else next((each for each in self.weapons if same_name(each.name, name)), None)

    def ranks_as(self, rank: terms.Rank) -> bool:
        return terms.RANKS.index(self.rank) >= terms.RANKS.index(rank)


def is_magical(weapon: Weapon) -> bool:
    return weapon.magical or weapon.skill in terms.ARCANE


def trait_name(trait: terms.Trait, subject: str = "") -> str:
    name = trait.replace("-", " ").title()
    return f"{name} ({subject.strip()})" if subject.strip() else name


class Spell(Value):
    """What a spell, a potion or a curse does while it lasts, as the GM defines it."""

    name: Name
    trait: terms.Trait | None = None
    """The Trait that `steps` and `modifier` are for. With none, `modifier` is for every Trait roll."""
    steps: Annotated[int, Meta(ge=-4, le=4)] = 0
    """How many die types that Trait rises or falls. It stops at a d4, and each step past a d12 is +1."""
    modifier: terms.Adjustment = 0
    """Added to Trait rolls."""
    parry: terms.Adjustment = 0
    """Added to Parry."""
    armour: Protection = 0
    """Added to Toughness, as armour."""
    deflection: Protection = 0
    """Added to what an attack needs to hit its bearer, but for one on an area."""
    damage: terms.Adjustment = 0
    """Added to the damage of its bearer's attacks, but for those made with an arcane skill."""
    trapping: terms.Trapping | None = None
    """Makes those attacks magic of this element, as Smite may."""
    pace: terms.Adjustment = 0
    """Added to Pace."""


class Effect(Value):
    """What holds for a while: a rune's power, a spell, a stance, or what a trick or a grapple leaves behind."""

    id: EffectId
    kind: terms.EffectKind
    until: terms.Until
    last_round: int | None = None
    """The round at whose end it is over, at the latest."""
    rune: terms.RuneId | None = None
    other: CharacterId | None = None
    """The foe of a Drop, an aim or an advantage, the holder of a grapple, or a puppet's master."""
    turn_of: CharacterId | None = None
    """Whose turn it ends with, if it does."""
    amount: int = 0
    """Its size, if it has one."""
    trappings: tuple[terms.Trapping, ...] = ()
    """What a resistance is against. Empty for all magic."""
    grounds: tuple[terms.Ground, ...] = ()
    """The ground that sure footing crosses."""
    not_before: int | None = None
    """For one that lasts to its bearer's next turn, and began in this one: the round of that next turn."""
    spell: Spell | None = None
    """What a `spell` does."""


class Loan(Value):
    """An Edge that Tiw's rune lends."""

    effect: EffectId
    edge: terms.EdgeId | None
    own_edge: Name | None
    """An Edge of the table's own, instead."""
    weapon: Name | None
    """The weapon, for Trademark Weapon."""


class Character(Value):
    """What everyone can see of a character."""

    id: CharacterId
    name: Name
    seat: SeatId | None
    """The player who runs it, or null if the GM does."""
    side: terms.Side
    wild_card: bool
    """False for an Extra or a ship."""
    ship: bool = False
    """Whether it is a ship, which takes damage and never acts."""
    size: int = 0
    """0 for a human."""
    wounds: int = 0
    """From 0 to 3."""
    conditions: tuple[terms.Condition, ...] = ()
    effects: tuple[Effect, ...] = ()
    aboard: CharacterId | None = None
    """The ship that it travels on."""
    fatigue: int = 0
    """1 is Fatigued and 2 Exhausted: that much off every Trait roll. At 3 it is incapacitated."""
    number: Number = None
    group: Group = None

    @property
    def label(self) -> str:
        return numbered(self.name, self.number)

    @property
    def spells(self) -> list[Spell]:
        return [effect.spell for effect in self.effects if effect.spell] if self.effects else []

    def has(self, condition: terms.Condition) -> bool:
        return condition in self.conditions

    @property
    def is_down(self) -> bool:
        return "incapacitated" in self.conditions or "dead" in self.conditions

    @property
    def is_gone(self) -> bool:
        """Whether nothing more can happen to it."""
        return "dead" in self.conditions or ("incapacitated" in self.conditions and not self.wild_card)

    @property
    def is_raging(self) -> bool:
        return "berserk" in self.conditions or self.under("rage") is not None

    @property
    def is_held(self) -> bool:
        return "entangled" in self.conditions or self.under("grappled") is not None

    def under(self, kind: terms.EffectKind, other: str | None = None) -> Effect | None:
        for effect in self.effects:
            if effect.kind == kind and other in (None, effect.other):
                return effect
        return None
