"""The rules that a demon's sheet must keep, and what its parts cost to define or to veil."""

from collections.abc import Callable, Iterator

from tablelog_domain.games.mu.data.skills import POINTS_A_POWER, POINTS_A_SHIFT
from tablelog_domain.games.mu.model.characters import Demon
from tablelog_domain.games.mu.model.stunts import ArmourStunt, ConsequenceStunt, SkillStunt
from tablelog_domain.games.mu.model.terms import SKILLS, skill_label
from tablelog_domain.games.mu.model.traits import NO_PARTS, Aspect, Parts, Traits, joined, ratings_of, skill_points
from tablelog_domain.games.mu.rules.creation.legality import knowledge_faults
from tablelog_domain.games.mu.rules.figures import named_in
from tablelog_domain.kernel.budgets import Budget, Budgets
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import counted, listed
from tablelog_domain.kernel.refusals import Fault

ABOVE_POWER = 2


def shifts_for(parts: Parts) -> int:
    """One for an aspect, one for all the stunts of one name, and one for every five skill points or fewer."""
    abilities = {stunt.name.strip().casefold() for stunt in parts.stunts}
    return len(parts.aspects) + len(abilities) + -(-skill_points(parts) // POINTS_A_SHIFT)


def whole_veil(power: int) -> int:
    """Enough shifts to veil a whole sheet. The GM's own veils show this figure, which says nothing of their size."""
    return 3 * power


def loose(power: int) -> Demon:
    """One of the GM's own, which nobody at the table called."""
    return Demon(power, "summoned", veil=whole_veil(power))


def _naming_faults(parts: Parts, known: Parts, whole: Parts, pointer: str) -> Iterator[Fault]:
    """`known` is the sheet as it looks to a viewer of `parts`, and `whole` includes what is veiled."""
    yield from knowledge_faults(parts.knowledges, f"{pointer}/knowledges")
    skills = [*SKILLS, *(knowledge.name for knowledge in whole.knowledges)]
    skills += [stunt.name for stunt in whole.stunts if isinstance(stunt, SkillStunt)]
    for index, stunt in enumerate(parts.stunts):
        here = f"{pointer}/stunts/{index}"
        if isinstance(stunt, SkillStunt):
            if sum(same_name(stunt.name, skill) for skill in skills) > 1:
                yield Fault(f"{here}/name", f"Another skill is called {stunt.name}.")
        elif not isinstance(stunt, ArmourStunt | ConsequenceStunt) and not named_in(ratings_of(known), stunt.skill):
            yield Fault(
                f"{here}/skill", f"{stunt.name} needs the skill “{stunt.skill}”, which the sheet does not show."
            )


def part_budgets(parts: Parts, power: int, pointer: str) -> Budgets:
    yield Budget("Demon's skill points", skill_points(parts), POINTS_A_POWER * power, f"{pointer}/skills")
    yield Budget("Demon's aspects", len(parts.aspects), power, f"{pointer}/aspects")
    yield Budget("Demon's stunts", len(parts.stunts), power, f"{pointer}/stunts")


def demon_budgets(shown: Parts, veiled: Parts, power: int, pointer: str, defined: Parts = NO_PARTS) -> Budgets:
    return part_budgets(joined(joined(defined, shown), veiled), power, f"{pointer}/shown")


def _limit_faults(parts: Parts, power: int, pointer: str) -> Iterator[Fault]:
    demon = f"A demon of Power {power}"
    points, aspects, stunts = part_budgets(parts, power, pointer)
    yield from points.if_over(f"{demon} has {{allowed}} skill points, not {{spent}}.")
    above = {skill_label(skill): rating for skill, rating in ratings_of(parts).items() if rating > power}
    if len(above) > 1:
        yield Fault(f"{pointer}/skills", f"Only one skill may be above the demon's Power, and {listed(above)} are.")
    for skill, rating in above.items():
        if rating > power + ABOVE_POWER:
            yield Fault(f"{pointer}/skills", f"{skill} may be {ABOVE_POWER} above the demon's Power at most.")
    for word, budget in (("aspect", aspects), ("stunt", stunts)):
        yield from budget.if_over(f"{demon} has {counted(power, word)}, not {{spent}}.")


def part_faults(parts: Parts, power: int, pointer: str) -> Iterator[Fault]:
    """Of a sheet with nothing veiled."""
    yield from _naming_faults(parts, parts, parts, pointer)
    yield from _limit_faults(parts, power, pointer)


def demon_faults(shown: Parts, veiled: Parts, power: int, pointer: str, defined: Parts = NO_PARTS) -> Iterator[Fault]:
    """Of the GM's `shown` and `veiled` parts, on top of what the sorcerer defined."""
    known = joined(defined, shown)
    whole = joined(known, veiled)
    yield from _naming_faults(shown, known, whole, f"{pointer}/shown")
    yield from _naming_faults(veiled, whole, whole, f"{pointer}/veiled")
    yield from _limit_faults(whole, power, f"{pointer}/shown")


def new_traits(parts: Parts, fresh_id: Callable[[str], str], veiled: bool = False) -> Traits:
    # Veiled aspects have their own id prefix, or a gap in the public ids would show how many there are.
    aspects = tuple(Aspect(fresh_id("v" if veiled else "a"), new.name, type=new.type) for new in parts.aspects)
    return Traits(parts.skills, parts.knowledges, aspects, parts.stunts)
