"""What is written on a character's sheet, and what makes one legal."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from tablelog_domain.games.hellfrost.data.edges import EDGES, Edge, edge_name
from tablelog_domain.games.hellfrost.model.terms import (
    ARCANE,
    ATTRIBUTES,
    MAX_MONEY,
    RANKS,
    Adjustment,
    Dice,
    Die,
    EdgeId,
    Kind,
    Rank,
    SkillName,
    Subject,
    Trait,
    Trapping,
)
from tablelog_domain.kernel.prose import listed, titled
from tablelog_domain.kernel.refusals import Fault
from tablelog_domain.kernel.values import Name, Note, Value

Protection = Annotated[int, Meta(ge=0, le=30)]
Money = Annotated[int, Meta(ge=0, le=MAX_MONEY, description="A sum of money, in whole coins.")]


class Attributes(Value):
    """The five attributes."""

    agility: Die = 6
    smarts: Die = 6
    spirit: Die = 6
    strength: Die = 6
    vigor: Die = 6


class Skill(Value):
    """A trained skill. Any other is rolled on a d4, at −2."""

    trait: SkillName
    """Which skill. `spellcasting` stands for every arcane skill but Faith."""
    die: Die
    subject: Subject = ""


class Talent(Value):
    """A standing bonus to a Trait, such as the +2 of a giant's d12+2."""

    trait: Trait
    amount: Adjustment


class Weapon(Value):
    """A weapon, a natural attack or a damaging spell."""

    name: Name
    dice: Dice
    skill: Literal["fighting", "throwing", "shooting", "spellcasting", "faith"] = "fighting"
    """What it is used with. Fighting and Throwing add the Strength die to its damage."""
    bonus: Adjustment = 0
    """Added to its damage."""
    trapping: Trapping | None = None
    magical: bool = False
    """Whether it is enchanted. One that is used with an arcane skill always is."""
    area: bool = False
    """Whether it strikes everyone in an area, like a blast or a dragon's breath."""
    trademark: bool = False
    """Whether it is the weapon of the Trademark Weapon Edge."""


UNARMED = Weapon("Bare hands", ())


class OwnEdge(Value):
    """A Combat Edge of the table's own. The server tracks who has it, and the GM applies it."""

    name: Name
    rank: Rank = "novice"
    requires: Name | None = None
    """The name of an Edge that it requires, from the catalog or the table's own."""
    improved: bool = False
    """Whether it is the Improved version of that Edge."""
    summary: Note = ""


class Sheet(Value):
    """A character's sheet."""

    name: Name
    attributes: Attributes = Attributes()
    skills: Annotated[tuple[Skill, ...], Meta(max_length=40)] = ()
    rank: Rank = "novice"
    wild_card: bool = True
    """A Wild Card rolls the Wild Die, takes three wounds and can use runes. An Extra does none of that."""
    edges: Annotated[tuple[EdgeId, ...], Meta(max_length=len(EDGES))] = ()
    own_edges: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    """Edges of the table's own, by name."""
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=8)] = ()
    armour: Protection = 0
    """Added to Toughness."""
    shield: Protection = 0
    """Added to Parry."""
    pace: Annotated[int, Meta(ge=0, le=100)] = 6
    """How many inches it moves in a turn."""
    size: Annotated[int, Meta(ge=-3, le=12)] = 0
    """0 for a human. Everyone can see it, and Giant Killer asks about it."""
    parry_bonus: Adjustment = 0
    """Whatever else adds to Parry."""
    toughness_bonus: Adjustment = 0
    """Whatever else adds to Toughness, such as great bulk."""
    talents: Annotated[tuple[Talent, ...], Meta(max_length=16)] = ()
    kinds: Annotated[tuple[Kind, ...], Meta(max_length=6)] = ()
    money: Money = 0

    def die(self, trait: Trait, subject: str = "") -> int | None:
        """None if it is unskilled."""
        if trait in ATTRIBUTES or trait == "common-knowledge":
            sides: int = getattr(self.attributes, "smarts" if trait == "common-knowledge" else trait)
            return sides
        best = None
        for skill in self.skills:
            if skill.trait == trait and (not subject or not skill.subject or same(skill.subject, subject)):
                best = max(best or 0, skill.die)
        return best

    def talent(self, trait: Trait) -> int:
        return sum([talent.amount for talent in self.talents if talent.trait == trait])

    def weapon(self, name: str | None) -> Weapon | None:
        return UNARMED if name is None else next((each for each in self.weapons if same(each.name, name)), None)

    def ranks_as(self, rank: Rank) -> bool:
        return RANKS.index(self.rank) >= RANKS.index(rank)


def same(one: str, other: str) -> bool:
    """Whether two names are one, as people type them."""
    return one.strip().casefold() == other.strip().casefold()


def is_magical(weapon: Weapon) -> bool:
    return weapon.magical or weapon.skill in ARCANE


def lacking_traits(sheet: Sheet, edge: Edge) -> list[str]:
    return [
        f"{listed(map(titled, need.traits), 'or')} d{need.die}"
        for need in edge.traits
        if all((sheet.die(trait) or 0) < need.die for trait in need.traits)
    ]


def has_named(sheet: Sheet, edge: str) -> bool:
    return any(same(edge, held) for held in (*map(edge_name, sheet.edges), *sheet.own_edges))


def _repeats(pointer: str, names: list[str]) -> Iterator[Fault]:
    for index, name in enumerate(names):
        if any(same(name, earlier) for earlier in names[:index]):
            yield Fault(f"/sheet/{pointer}/{index}", f"{name} is listed twice.")


def _unmet(sheet: Sheet, rank: Rank, requires: str | None) -> list[str]:
    return [f"the Rank {titled(rank)}"] * (not sheet.ranks_as(rank)) + (
        [requires] if requires and not has_named(sheet, requires) else []
    )


def faults_of(sheet: Sheet, own_edges: tuple[OwnEdge, ...], earned: bool) -> Iterator[Fault]:
    """With `earned`, Edges must meet their requirements, as a hero's do and the GM's characters' need not."""
    yield from _repeats("skills", [trait_name(skill.trait, skill.subject) for skill in sheet.skills])
    yield from _repeats("edges", [edge_name(edge) for edge in sheet.edges])
    yield from _repeats("own_edges", list(sheet.own_edges))
    yield from _repeats("weapons", [weapon.name for weapon in sheet.weapons])
    if sum(weapon.trademark for weapon in sheet.weapons) > 1:
        yield Fault("/sheet/weapons", "Only one weapon can be a trademark.")
    for index, weapon in enumerate(sheet.weapons):
        if not weapon.dice and weapon.skill not in ("fighting", "throwing"):
            yield Fault(f"/sheet/weapons/{index}/dice", f"{weapon.name} adds no Strength, so it needs damage dice.")
    for index, edge in enumerate(EDGES[held] for held in sheet.edges if earned):
        unmet = _unmet(sheet, edge.rank, edge.requires and edge_name(edge.requires)) + lacking_traits(sheet, edge)
        if unmet:
            yield Fault(f"/sheet/edges/{index}", f"{edge.name} needs {listed(unmet)}.")
    for index, name in enumerate(sheet.own_edges):
        own = next((edge for edge in own_edges if same(edge.name, name)), None)
        if own is None:
            yield Fault(f"/sheet/own_edges/{index}", f"The table has no Edge called {name}. A GM can add it.")
        elif earned and (unmet := _unmet(sheet, own.rank, own.requires)):
            yield Fault(f"/sheet/own_edges/{index}", f"{own.name} needs {listed(unmet)}.")


def trait_name(trait: Trait, subject: str = "") -> str:
    name = trait.replace("-", " ").title()
    return f"{name} ({subject.strip()})" if subject.strip() else name
