"""Ready-made sheets, and sheets to start editing from."""

from itertools import cycle, islice

from tablelog_domain.games.mu.data.skills import POINTS_A_POOL, POINTS_A_POWER, POINTS_A_SHIFT, POOL_OF
from tablelog_domain.games.mu.model import sheets
from tablelog_domain.games.mu.model.arms import Gear
from tablelog_domain.games.mu.model.characters import FirstDemon, Pools
from tablelog_domain.games.mu.model.stunts import (
    ArmourStunt,
    BonusStunt,
    ConferStunt,
    ConsequenceStunt,
    SkillStunt,
    Stunt,
    WeaponStunt,
)
from tablelog_domain.games.mu.model.terms import MAX_POWER, POOLS, SKILLS
from tablelog_domain.games.mu.model.traits import NO_PARTS, Knowledge, NewAspect, Parts, Skills, joined, skill_points

# Korto's figures are the rulebook's example. His tales and his demon are this project's.
KORTO = sheets.Sheet(
    "Korto",
    Pools(stamina=3, will=2, lore=2, past=6),
    sheets.Story(
        sheets.Tale("Gnaw", "He pulled a sword from a dead king's ribs, and it spoke."),
        sheets.Tale("Barbarian from the Red Wastes"),
        sheets.Tale("Outran the Dust Storm"),
        sheets.Tale("Slow to Trust a Smile"),
        sheets.HumanityTale("My Clan Will Drink Again", "Every Well I Find Is Dry"),
        sheets.CrucibleTale("past", "Last of the Well-Keepers"),
    ),
    sheets.Training(
        Skills(2, 6, 2, 6, cool=2, sense=2, guile=2, provoke=6, contact=2, bind=2, banish=2, faces=2),
        (Knowledge("The Red Wastes", 3),),
        ("steel", "sweat", "provoke"),
    ),
    FirstDemon(
        2,
        Parts(
            Skills(blood=2, steel=2, sense=2, guile=2, provoke=2),
            aspects=(NewAspect("Always Thirsty", "stamina"), NewAspect("Remembers Better Masters", "past")),
            stunts=(WeaponStunt("Gnaw's Edge", "steel", user=True),) * 2,
        ),
    ),
    Gear(("knife",), "leather"),
)
ISHTAL = sheets.Sheet(
    "Ishtal",
    Pools(stamina=2, will=3, lore=5, past=2),
    sheets.Story(
        sheets.Tale("The Ninth Echo", "She answered a voice in a cistern, and taught it her name."),
        sheets.Tale("Scribe of a Burned Library"),
        sheets.Tale("Lungs Full of Ash"),
        sheets.Tale("Never Forgets a Slight"),
        sheets.HumanityTale("The Books Can Be Written Again", "Nobody Is Left to Read"),
        sheets.CrucibleTale("will", "Bargained With My Own Ghost"),
    ),
    sheets.Training(
        Skills(2, 2, 0, 2, cool=4, sense=3, guile=2, befriend=3, arcana=4, contact=4, bind=4, banish=3, faces=2),
        (Knowledge("Dead Tongues", 2), Knowledge("Scribing", 2)),
    ),
    FirstDemon(
        3,
        Parts(
            Skills(cool=3, sense=3, guile=3, arcana=3),
            aspects=(NewAspect("Repeats Secrets", "will"), NewAspect("Old as Water", "lore"), NewAspect("Shy", "will")),
            stunts=(
                SkillStunt("Past-hearing", 3),
                ConferStunt("Lent Ears", "Past-hearing"),
                BonusStunt("Borrowed Voice", "guile", "Passing for someone else", user=True),
            ),
        ),
    ),
    Gear(("knife", "bow"), "cloth"),
)
SORCERERS = (KORTO, ISHTAL)

_ASPECTS = (
    NewAspect("Hungers for Warmth", "stamina"),
    NewAspect("Twists Every Promise", "will"),
    NewAspect("Born Between the Moons", "lore"),
    NewAspect("Served a Fallen City", "past"),
    NewAspect("Wants Its Master Broken", "despair"),
)
_STUNTS: tuple[Stunt, ...] = (
    WeaponStunt("Glass Talons"),
    ArmourStunt("Second Skin", "edged", user=True),
    BonusStunt("Nose for Lies", "sense", "Telling when someone lies", user=True),
    ConferStunt("Borrowed Sinews", "thews"),
    ConsequenceStunt("Knits Together"),
)
_DEMON_SKILLS = ("thews", "blood", "guile", "sense", "sweat", "cool", "provoke", "arcana", "steel", "befriend")


def sample_parts(power: int, beside: Parts = NO_PARTS, shifts: int = 3 * MAX_POWER) -> Parts:
    """As much of what a demon still lacks as some shifts pay for: by default, all of it."""
    parts = NO_PARTS
    for step in range(3 * power):
        so_far = joined(beside, parts)
        more = (_an_aspect, _a_stunt, _some_skills)[step % 3](power, so_far)
        if shifts and more != NO_PARTS:
            parts, shifts = joined(parts, more), shifts - 1
    return parts


def _an_aspect(power: int, so_far: Parts) -> Parts:
    count = len(so_far.aspects)
    return Parts(aspects=tuple(islice(cycle(_ASPECTS), count, min(count + 1, power))))


def _a_stunt(power: int, so_far: Parts) -> Parts:
    count = len(so_far.stunts)
    return Parts(stunts=tuple(islice(cycle(_STUNTS), count, min(count + 1, power))))


def _some_skills(power: int, so_far: Parts) -> Parts:
    left, ratings = min(POINTS_A_SHIFT, POINTS_A_POWER * power - skill_points(so_far)), {}
    for skill in _DEMON_SKILLS:
        ratings[skill] = max(0, min(left, power - getattr(so_far.skills, skill)))
        left -= ratings[skill]
    return Parts(Skills(**ratings))


def sample_training(pools: Pools) -> sheets.Training:
    """Three skills at each pool's cap, which spends every point."""
    ratings = {
        skill: pools.size(pool)
        for pool in POOLS
        for skill in [skill for skill in SKILLS if POOL_OF[skill] == pool][-POINTS_A_POOL:]
    }
    knowledges = (Knowledge("Caravan Routes", pools.past), Knowledge("Ruins", pools.past))
    return sheets.Training(Skills(**ratings), knowledges)


SAMPLE_DEMON = sheets.LooseDemonSheet(name="The Glass Jackal", power=3, veiled=sample_parts(3))
SAMPLE_NPC = sheets.NpcSheet(
    "Vashti the Salt Queen",
    Skills(blood=2, sweat=2, steel=3, cool=4, sense=2, guile=4, provoke=3),
    aspects=(NewAspect("Owns Every Well for Ten Days' Ride", "past"),),
    veiled_aspects=(NewAspect("Dying, and Afraid of It", "despair"),),
    gear=Gear(("sword",), "leather", shield=True),
)
SAMPLE_MINIONS = sheets.MinionSheet("Salt Guards", 4, 2, gear=Gear(("knife",)))
