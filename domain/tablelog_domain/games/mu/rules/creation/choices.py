"""What a builder may offer for each field of a sheet."""

from tablelog_domain.games.mu.data.arms import ARMOUR, SHIELD, WEAPONS
from tablelog_domain.games.mu.data.catalog import CATALOG
from tablelog_domain.games.mu.data.skills import POOL_OF
from tablelog_domain.games.mu.model.arms import NO_KIT, Armour, Kit, Weapon
from tablelog_domain.games.mu.model.characters import Pools
from tablelog_domain.games.mu.model.sheets import DemonSheet, Training
from tablelog_domain.games.mu.model.terms import MAX_RATING, POOLS, SKILLS, Pool, skill_label
from tablelog_domain.games.mu.model.traits import NO_PARTS, Parts, joined, ratings_of
from tablelog_domain.games.mu.rules.creation.legality import MAX_POOL, POOL_POINTS, cap
from tablelog_domain.games.mu.rules.sorcery.demon_sheets import ABOVE_POWER
from tablelog_domain.kernel.choices import Choices, free, not_applicable, one_of
from tablelog_domain.kernel.commands import STAND_IN
from tablelog_domain.kernel.prose import counted
from tablelog_domain.kernel.values import minus


def pool_choices(pools: Pools, pointer: str, crucible: Pool | None = None) -> Choices:
    """A whole sheet may have the Crucible's point in its pool already, if that makes thirteen."""
    for pool, topic in zip(POOLS, CATALOG.pools, strict=True):
        others = sum(map(pools.size, minus(POOLS, pool)))
        most = MAX_POOL + (pool == crucible and others + MAX_POOL == POOL_POINTS)
        yield one_of(f"{pointer}/{pool}", range(1, most + 1), hint=topic.summary)


def story_choices(pointer: str) -> Choices:
    for phase in CATALOG.phases:
        yield free(f"{pointer}/{phase.id}", phase.summary)


def training_choices(training: Training, pools: Pools, pointer: str) -> Choices:
    """`pools` has the Crucible's point in it."""
    for skill in CATALOG.skills:
        ratings = range(cap(pools, training.package, skill.id) + 1)
        yield one_of(f"{pointer}/skills/{skill.id}", ratings, hint=f"From {skill.pool.capitalize()}. {skill.summary}")
    yield one_of(f"{pointer}/knowledges/*/rating", range(1, pools.past + 1), hint="From Past.")
    yield one_of(f"{pointer}/package", [skill for skill in SKILLS if POOL_OF[skill] in ("stamina", "will")])


def part_choices(parts: Parts, power: int, pointer: str, beside: Parts = NO_PARTS) -> Choices:
    """`beside` is the rest of the sheet, whose skills these stunts may use."""
    most = min(power + ABOVE_POWER, MAX_RATING)
    yield one_of(f"{pointer}/skills/*", range(most + 1))
    yield one_of(f"{pointer}/knowledges/*/rating", range(1, most + 1))
    yield one_of(f"{pointer}/stunts/*/rating", range(most + 1))
    skills = minus(ratings_of(joined(beside, parts)), STAND_IN)
    yield one_of(f"{pointer}/stunts/*/skill", skills, skill_label, hint="One of the demon's skills.")


def demon_choices(sheet: DemonSheet, power: int, defined: Parts = NO_PARTS) -> Choices:
    yield from part_choices(sheet.shown, power, "/sheet/shown", defined)
    yield from part_choices(sheet.veiled, power, "/sheet/veiled", joined(defined, sheet.shown))


def _of_weapon(weapon: Weapon) -> str:
    reach = f"up to {counted(weapon.max_range, 'zone')} away" if weapon.max_range else "hand to hand"
    return f"+{weapon.stress} {weapon.harm} stress, {reach}."


def _of_armour(armour: Armour) -> str:
    if not armour.protection:
        return "Stops nothing, and hinders nothing."
    return f"Takes {armour.protection} off a hit, and {armour.impairment} off Sweat."


def gear_choices(pointer: str, by_gm: bool, held: Kit = NO_KIT) -> Choices:
    yield one_of(f"{pointer}/weapons", WEAPONS, each=lambda weapon: _of_weapon(WEAPONS[weapon]))
    yield one_of(f"{pointer}/armour", (None, *ARMOUR), each=lambda armour: armour and _of_armour(ARMOUR[armour]))
    yield free(f"{pointer}/shield", _of_armour(SHIELD))
    yield one_of(f"{pointer}/other_weapons/*/skill", SKILLS, hint="What it is used with.")
    if not (by_gm or minus(held.weapons, *WEAPONS.values())):
        yield not_applicable(f"{pointer}/other_weapons")
    if not (by_gm or minus(held.armour, SHIELD, *ARMOUR.values())):
        yield not_applicable(f"{pointer}/other_armour")
