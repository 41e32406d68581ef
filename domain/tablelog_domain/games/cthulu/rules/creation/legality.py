"""What makes a sheet legal."""

from collections.abc import Iterable, Iterator

from msgspec.structs import astuple

from tablelog_domain.games.cthulu.data.essences import ESSENCES
from tablelog_domain.games.cthulu.data.powers import POWERS, power_name
from tablelog_domain.games.cthulu.model.characters import Ability, Drives, Sheet
from tablelog_domain.games.cthulu.model.terms import DRIVES, TRACK, Essence, PowerId
from tablelog_domain.games.cthulu.rules.figures import starting_corruption
from tablelog_domain.kernel.budgets import Budget, Budgets
from tablelog_domain.kernel.refusals import Fault

STAT_SPREAD = [1, 1, 2, 2, 3]
DRIVE_POINTS = 3
MAX_DRIVE = 2


def power_faults(powers: tuple[PowerId, ...], pointer: str, essence: Essence | None) -> Iterator[Fault]:
    for index, power in enumerate(powers):
        here, needed = f"{pointer}/{index}", POWERS[power].requires
        if power in powers[:index]:
            yield Fault(here, f"{power_name(power)} is taken twice.")
        elif essence and power not in ESSENCES[essence].powers:
            yield Fault(here, f"{power_name(power)} is not a power of the {ESSENCES[essence].name} essence.")
        elif needed and needed not in powers:
            yield Fault(here, f"{power_name(power)} needs {power_name(needed)}.")


def _drive_points(drives: Drives, pointer: str) -> Budget:
    return Budget("Drive points", sum(astuple(drives)), DRIVE_POINTS, pointer)


def _corruption(sheet: Sheet) -> Budget:
    return Budget("Corruption", starting_corruption(sheet.powers), TRACK - 1, "/sheet/powers")


def sheet_budgets(sheet: Sheet) -> Budgets:
    yield Budget("Stat points", sum(astuple(sheet.stats)), sum(STAT_SPREAD), "/sheet/stats")
    yield _drive_points(sheet.drives, "/sheet/drives")
    yield _corruption(sheet)


def drive_faults(drives: Drives, pointer: str) -> Iterator[Fault]:
    yield from _drive_points(drives, pointer).unless_exact("The drives must total {allowed}, not {spent}.")
    for drive in DRIVES:
        if getattr(drives, drive) > MAX_DRIVE:
            yield Fault(f"{pointer}/{drive}", f"{drive.capitalize()} may be {MAX_DRIVE} at most.")


def sheet_faults(sheet: Sheet) -> Iterator[Fault]:
    if sorted(astuple(sheet.stats)) != STAT_SPREAD:
        yield Fault("/sheet/stats", "The stats must be 3, 2, 2, 1 and 1, in any order.")
    yield from drive_faults(sheet.drives, "/sheet/drives")
    if not sheet.powers:
        yield Fault("/sheet/powers", "A hero has at least one power.")
    yield from power_faults(sheet.powers, "/sheet/powers", sheet.essence)
    yield from _corruption(sheet).if_over("These powers cost {spent} corruption, and {allowed} is the most.")


def ability_faults(abilities: tuple[Ability, ...], pointer: str) -> Iterable[Fault]:
    for index, ability in enumerate(abilities):
        if any(ability.name == earlier.name for earlier in abilities[:index]):
            yield Fault(f"{pointer}/{index}/name", f"Two abilities are called {ability.name}.")
