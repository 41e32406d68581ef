"""What makes a sheet legal."""

from collections.abc import Iterable, Iterator

from tablelog_domain.games.erzulie.model.characters import Sheet
from tablelog_domain.games.erzulie.rules.figures import talents_of
from tablelog_domain.kernel.budgets import Budget, Budgets
from tablelog_domain.kernel.commands import STAND_IN
from tablelog_domain.kernel.refusals import Fault
from tablelog_domain.kernel.values import without

MOST_OF_A_TALENT = 2


def _repeats(times_chosen: Iterable[int], pointer: str) -> Budget:
    return Budget("Choices of one talent", max(times_chosen, default=0), MOST_OF_A_TALENT, f"{pointer}/talents")


def budgets_of(sheet: Sheet) -> Budgets:
    """A talent that is still a stand-in has not been chosen."""
    chosen = without(talents_of(sheet), STAND_IN).values()
    yield Budget("Talents", sum(chosen), len(sheet.talents), "/sheet/talents")
    yield _repeats(chosen, "/sheet")


def faults_of(sheet: Sheet, pointer: str = "/sheet") -> Iterator[Fault]:
    yield from _repeats(talents_of(sheet).values(), pointer).if_over(
        "A talent may be chosen twice, but not three times."
    )
    if sheet.joy.number == sheet.regret.number:
        yield Fault(
            f"{pointer}/regret/number", f"Joy and regret need different numbers, and both are {sheet.joy.number}."
        )
