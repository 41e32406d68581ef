"""What is written on a sheet. A character has two sets of it: what the table knows, and what is veiled."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple, replace

from tablelog_domain.games.mu.model import terms
from tablelog_domain.games.mu.model.stunts import SkillStunt, Stunt
from tablelog_domain.games.mu.model.terms import AspectId, AspectType, Rating, Severity, StoryPhase, StressTrack
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.values import CharacterId, Name, Value

MAX_KNOWLEDGES = 20


class Skills(Value):
    """The ratings of the skills that everyone has. Each starts at Mediocre (0)."""

    blood: Rating = 0
    sweat: Rating = 0
    thews: Rating = 0
    steel: Rating = 0
    cool: Rating = 0
    sense: Rating = 0
    guile: Rating = 0
    provoke: Rating = 0
    befriend: Rating = 0
    arcana: Rating = 0
    contact: Rating = 0
    bind: Rating = 0
    banish: Rating = 0
    faces: Rating = 0


class Knowledge(Value):
    """A Past skill in one broad subject or trade."""

    name: Name
    """The subject. It is rolled by this name."""
    rating: Annotated[int, Meta(ge=1, le=terms.MAX_RATING)]
    """A rung of the ladder. 1 is Average, 3 is Good."""


Knowledges = Annotated[tuple[Knowledge, ...], Meta(max_length=MAX_KNOWLEDGES)]
NO_SKILLS = Skills()


class NewAspect(Value):
    """An aspect to write on a sheet."""

    name: Name
    type: AspectType


class Aspect(Value):
    """A phrase that is true of a character or a scene, and that can be called on for a better roll."""

    id: AspectId
    name: Name
    kind: Literal["lasting", "consequence", "sticky", "fragile"] = "lasting"
    """`sticky` and `fragile` ones end with the scene, and a `fragile` one also when it is first used."""
    type: AspectType | None = None
    phase: StoryPhase | None = None
    severity: Severity | None = None
    scene: int | None = None
    """The number of the scene in which a consequence was taken."""
    free_tag: bool = False
    """Whether its next use can be free."""
    tagger: CharacterId | None = None
    """Who holds the free tag. Null on a consequence, where any opponent of its bearer may use it."""

    @property
    def temporary(self) -> bool:
        return self.kind in ("sticky", "fragile")


class Parts(Value):
    """Some or all of a demon's sheet."""

    skills: Skills = NO_SKILLS
    knowledges: Knowledges = ()
    aspects: Annotated[tuple[NewAspect, ...], Meta(max_length=2 * terms.MAX_POWER)] = ()
    stunts: Annotated[tuple[Stunt, ...], Meta(max_length=2 * terms.MAX_POWER)] = ()


class Traits(Value):
    """The part of a sheet that the table knows, or the part that is veiled. The two add up to the whole."""

    skills: Skills = NO_SKILLS
    knowledges: tuple[Knowledge, ...] = ()
    aspects: tuple[Aspect, ...] = ()
    stunts: tuple[Stunt, ...] = ()
    quality: int = 0
    """For minions: their rating in every skill, and the stress that fells one. Otherwise 0."""
    health: tuple[int, ...] = ()
    """The Health boxes that are marked. For minions, the stress on the next to fall."""
    resolve: tuple[int, ...] = ()
    """The Resolve boxes that are marked."""
    power: int = 0
    """In what is veiled of a demon that passes for human: its Power. Otherwise 0."""

    def marked(self, track: StressTrack) -> tuple[int, ...]:
        return self.health if track == "health" else self.resolve


NO_TRAITS = Traits()
NO_PARTS = Parts()


def ratings_of(sheet: Parts | Traits) -> dict[str, int]:
    """Every skill on a sheet by the name that it is rolled by."""
    ratings: dict[str, int] = dict(zip(terms.SKILLS, astuple(sheet.skills), strict=True))
    for knowledge in sheet.knowledges:
        ratings[knowledge.name] = knowledge.rating
    for stunt in sheet.stunts:
        if isinstance(stunt, SkillStunt):
            ratings[stunt.name] = stunt.rating
    return ratings


def _added_skills(first: Skills, second: Skills) -> Skills:
    return Skills(
        *[min(one + other, terms.MAX_RATING) for one, other in zip(astuple(first), astuple(second), strict=True)]
    )


def _added_knowledges(first: tuple[Knowledge, ...], second: tuple[Knowledge, ...]) -> tuple[Knowledge, ...]:
    def raised(known: Knowledge) -> Knowledge:
        more = sum(other.rating for other in second if same_name(other.name, known.name))
        return replace(known, rating=min(known.rating + more, terms.MAX_RATING))

    return (*map(raised, first), *(other for other in second if not any(same_name(other.name, k.name) for k in first)))


def whole(shown: Traits, veiled: Traits) -> Traits:
    if veiled == NO_TRAITS:
        return shown
    return Traits(
        _added_skills(shown.skills, veiled.skills),
        _added_knowledges(shown.knowledges, veiled.knowledges),
        shown.aspects + veiled.aspects,
        shown.stunts + veiled.stunts,
        shown.quality + veiled.quality,
        shown.health + veiled.health,
        shown.resolve + veiled.resolve,
    )


def joined(first: Parts, second: Parts) -> Parts:
    return Parts(
        _added_skills(first.skills, second.skills),
        _added_knowledges(first.knowledges, second.knowledges),
        first.aspects + second.aspects,
        first.stunts + second.stunts,
    )


def as_parts(traits: Traits) -> Parts:
    """A sheet as it would be written afresh, without what play has put on it."""
    aspects = tuple(NewAspect(aspect.name, aspect.type) for aspect in traits.aspects if aspect.type)
    return Parts(traits.skills, traits.knowledges, aspects, traits.stunts)


def skill_points(parts: Parts) -> int:
    return sum(ratings_of(parts).values())
