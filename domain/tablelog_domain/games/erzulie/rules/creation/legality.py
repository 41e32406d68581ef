"""What makes a sheet legal."""

from collections.abc import Iterator

from tablelog_domain.games.erzulie.model.characters import Sheet
from tablelog_domain.games.erzulie.rules.figures import talents_of
from tablelog_domain.kernel.refusals import Fault


def faults_of(sheet: Sheet) -> Iterator[Fault]:
    if len(talents_of(sheet)) == 1:
        yield Fault("/sheet/talents", "A talent may be chosen twice, but not three times.")
    if sheet.joy.number == sheet.regret.number:
        yield Fault("/sheet/regret/number", f"Joy and regret need different numbers, and both are {sheet.joy.number}.")
