"""The rules that a sorcerer's sheet must keep."""

from collections.abc import Iterator, Sequence

from tablelog_domain.games.mu.data.arms import kit_of
from tablelog_domain.games.mu.data.skills import POINTS_A_POOL, POOL_OF, rung
from tablelog_domain.games.mu.model.arms import NO_KIT, Gear, Kit
from tablelog_domain.games.mu.model.characters import Pools
from tablelog_domain.games.mu.model.sheets import Sheet, Training
from tablelog_domain.games.mu.model.terms import POOLS, SKILLS, Pool, SkillId, StoryPhase
from tablelog_domain.games.mu.model.traits import Knowledge
from tablelog_domain.kernel.budgets import Budget, Budgets
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.refusals import Fault

POOL_POINTS = 12
MAX_POOL = 5
MAX_PACKAGE = 3


def divided_pools(sheet: Sheet) -> Pools:
    """A sheet's pools without the Crucible's point, which it may have been sent with."""
    pools, crucible = sheet.pools, sheet.story.crucible.pool
    has_its_point = sum(map(pools.size, POOLS)) == POOL_POINTS + 1 and pools.size(crucible) > 1
    return pools.plus(crucible, -1) if has_its_point else pools


def pool_budget(pools: Pools, pointer: str) -> Budget:
    return Budget("Pool points", sum(map(pools.size, POOLS)), POOL_POINTS, pointer)


def pool_faults(pools: Pools, pointer: str) -> Iterator[Fault]:
    yield from pool_budget(pools, pointer).unless_exact(
        "The pools must total {allowed} before the Crucible, not {spent}."
    )
    for pool in POOLS:
        if not 1 <= pools.size(pool) <= MAX_POOL:
            yield Fault(f"{pointer}/{pool}", f"{pool.capitalize()} must be from 1 to {MAX_POOL} before the Crucible.")


def knowledge_faults(knowledges: Sequence[Knowledge], pointer: str) -> Iterator[Fault]:
    for index, knowledge in enumerate(knowledges):
        if any(same_name(knowledge.name, skill) for skill in (*SKILLS, *(other.name for other in knowledges[:index]))):
            yield Fault(f"{pointer}/{index}/name", f"There is a skill called {knowledge.name} already.")


def cap(pools: Pools, package: Sequence[str], skill: str) -> int:
    own = pools.size(POOL_OF.get(skill, "past"))
    return max(own, pools.past) if skill in package else own


def _package_budget(package: Sequence[SkillId], pointer: str) -> Budget:
    return Budget("Package skills", len(package), MAX_PACKAGE, pointer)


def package_faults(package: Sequence[SkillId], pointer: str) -> Iterator[Fault]:
    yield from _package_budget(package, pointer).if_over("A package holds {allowed} skills at most.")
    for index, skill in enumerate(package):
        if skill in package[:index]:
            yield Fault(f"{pointer}/{index}", f"{skill.capitalize()} is in the package twice.")
        elif POOL_OF[skill] not in ("stamina", "will"):
            yield Fault(f"{pointer}/{index}", f"{skill.capitalize()} is not a Stamina or a Will skill.")


def _points(pools: Pools, crucible: Pool, earned: Sequence[StoryPhase]) -> dict[Pool, int]:
    """Each pool's skill points. The Humanity phase's extra point is not among them, as it can go anywhere."""
    extras = [crucible if phase == "crucible" else phase for phase in earned]
    return {pool: POINTS_A_POOL * pools.size(pool) + extras.count(pool) for pool in POOLS}


def _charged(training: Training, budget: dict[Pool, int]) -> dict[Pool, int]:
    """What each pool pays. A package skill's own pool pays as far as it can, and Past pays the rest."""
    charged = dict.fromkeys(POOLS, 0)
    charged["past"] = sum(knowledge.rating for knowledge in training.knowledges)
    for skill in sorted(SKILLS, key=lambda skill: skill in training.package):
        pool, rating = POOL_OF[skill], getattr(training.skills, skill)
        own = min(rating, max(0, budget[pool] - charged[pool])) if skill in training.package else rating
        charged[pool] += own
        charged["past"] += rating - own
    return charged


def unspent(training: Training, pools: Pools, crucible: Pool, earned: Sequence[StoryPhase]) -> int:
    budget = _points(pools, crucible, earned)
    return max(0, sum(budget.values()) + ("humanity" in earned) - sum(_charged(training, budget).values()))


def _skill_budgets(
    training: Training, pools: Pools, crucible: Pool, earned: Sequence[StoryPhase], pointer: str
) -> list[Budget]:
    """The Humanity phase's extra point goes to the pool that is over, if one point is all that is missing."""
    points = _points(pools, crucible, earned)
    charged = _charged(training, points)
    missing = sum(max(0, charged[pool] - points[pool]) for pool in POOLS)
    if "humanity" in earned and missing == 1:
        points = {pool: max(points[pool], charged[pool]) for pool in POOLS}
    return [Budget(f"{pool.capitalize()} skill points", charged[pool], points[pool], pointer) for pool in POOLS]


def training_budgets(
    training: Training, pools: Pools, crucible: Pool, earned: Sequence[StoryPhase], pointer: str
) -> Budgets:
    skills = _skill_budgets(training, pools, crucible, earned, f"{pointer}/skills")
    yield from skills
    if "humanity" in earned:
        used = sum(each.allowed for each in skills) - sum(_points(pools, crucible, earned).values())
        yield Budget("The Humanity phase's point, for any pool", used, 1, f"{pointer}/skills")
    yield _package_budget(training.package, f"{pointer}/package")


def training_faults(
    training: Training, pools: Pools, crucible: Pool, earned: Sequence[StoryPhase], pointer: str
) -> Iterator[Fault]:
    """`pools` has the Crucible's point in it."""
    yield from package_faults(training.package, f"{pointer}/package")
    yield from knowledge_faults(training.knowledges, f"{pointer}/knowledges")
    for skill in SKILLS:
        if getattr(training.skills, skill) > (most := cap(pools, training.package, skill)):
            yield Fault(f"{pointer}/skills/{skill}", f"{skill.capitalize()} may be {rung(most)} at most.")
    for index, knowledge in enumerate(training.knowledges):
        if knowledge.rating > pools.past:
            yield Fault(f"{pointer}/knowledges/{index}/rating", f"{knowledge.name} may be {rung(pools.past)} at most.")
    spare = ", and the Humanity phase gives only one more" if "humanity" in earned else ""
    for pool, budget in zip(POOLS, _skill_budgets(training, pools, crucible, earned, f"{pointer}/skills"), strict=True):
        yield from budget.if_over(f"{pool.capitalize()} has {{allowed}} skill points to pay for {{spent}}{spare}.")


def gear_faults(gear: Gear, pointer: str, by_gm: bool, held: Kit = NO_KIT) -> Iterator[Fault]:
    kit = kit_of(gear)
    names = [weapon.name for weapon in kit.weapons] + [armour.name for armour in kit.armour]
    for index, name in enumerate(names):
        if any(same_name(name, earlier) for earlier in names[:index]):
            yield Fault(pointer, f"Two items are called {name}.")
    for index, weapon in enumerate(gear.other_weapons):
        here = f"{pointer}/other_weapons/{index}"
        if weapon.min_range > weapon.max_range:
            yield Fault(here, f"The least range of {weapon.name} is beyond its greatest.")
        if weapon.skill.strip().casefold() not in POOL_OF:
            yield Fault(f"{here}/skill", f"“{weapon.skill}” is not a skill that everyone has.")
        if not by_gm and weapon not in held.weapons:
            yield Fault(here, f"Only a GM hands out {weapon.name}.")
    for index, armour in enumerate(gear.other_armour):
        if not by_gm and armour not in held.armour:
            yield Fault(f"{pointer}/other_armour/{index}", f"Only a GM hands out {armour.name}.")
