"""The six kinds of demon stunt."""

from typing import Annotated, Literal

from msgspec import Meta

from tablelog_domain.games.mu.model.terms import MAX_ZONES, Harm, Rating, SkillName
from tablelog_domain.kernel.values import Name, Phrase, Value

STUNT_BONUS = 2
ForUser = Annotated[bool, Meta(description="Whether it serves the demon's master, rather than the demon.")]


class Ability(Value, tag_field="kind"):
    name: Name
    """The ability that it is part of. Stunts of one name stack."""


class ConferStunt(Ability, tag="confer"):
    """The demon's master uses one of its skills in place of their own, unless their own is better."""

    skill: SkillName


class WeaponStunt(Ability, tag="weapon"):
    """A weapon that adds 2 stress. Take it again under the same name for 2 more."""

    skill: SkillName = "thews"
    harm: Harm = "edged"
    reach: Annotated[int, Meta(ge=0, le=MAX_ZONES)] = 0
    """How many zones away it can strike."""
    user: ForUser = False


class ArmourStunt(Ability, tag="armour"):
    """Armour that takes 2 stress off one kind of harm, and impairs nothing. Take it again for 2 more."""

    against: Harm
    user: ForUser = False


class BonusStunt(Ability, tag="bonus"):
    """+2 to one use of a skill outside combat. A roll claims it by name."""

    skill: SkillName
    application: Phrase
    """The use that it helps."""
    user: ForUser = False


class ConsequenceStunt(Ability, tag="consequences"):
    """Room for more consequences."""

    severity: Literal["mild", "major"] = "mild"
    """Two more mild ones, or one more major."""
    user: ForUser = False


class SkillStunt(Ability, tag="new-skill"):
    """A supernatural skill, such as flight, that is rolled by the stunt's name."""

    rating: Rating = 0
    """Paid for from the demon's skill points."""


Stunt = ConferStunt | WeaponStunt | ArmourStunt | BonusStunt | ConsequenceStunt | SkillStunt


def serves_user(stunt: Stunt) -> bool:
    return isinstance(stunt, ConferStunt) or (not isinstance(stunt, SkillStunt) and stunt.user)
