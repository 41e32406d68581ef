"""What a builder may offer for each field of a sheet."""

from tablelog_domain.games.cthulu.data.essences import ESSENCES
from tablelog_domain.games.cthulu.data.powers import POWERS, power_name
from tablelog_domain.games.cthulu.model.characters import Sheet
from tablelog_domain.games.cthulu.model.terms import Essence, PowerId
from tablelog_domain.games.cthulu.rules.creation.legality import MAX_DRIVE, STAT_SPREAD
from tablelog_domain.kernel.choices import Choices, one_of
from tablelog_domain.kernel.prose import listed
from tablelog_domain.kernel.values import distinct


def power_choices(held: tuple[PowerId, ...], pointer: str, essence: Essence | None, priced: bool = False) -> Choices:
    within = ESSENCES[essence].powers if essence else tuple(POWERS)

    def hint(power: PowerId) -> str:
        price = f"{POWERS[power].cost} corruption. " if priced else ""
        further = listed(power_name(each) for each in within if POWERS[each].requires == power)
        return price + POWERS[power].summary + (f" Leads to {further}." if further else "")

    yield one_of(pointer, [each for each in within if POWERS[each].requires in (None, *held)], power_name, each=hint)


def _powers_of(essence: Essence) -> str:
    return f"{listed(map(power_name, ESSENCES[essence].powers))}."


def sheet_choices(sheet: Sheet) -> Choices:
    yield one_of("/sheet/essence", ESSENCES, lambda essence: ESSENCES[essence].name, each=_powers_of)
    yield one_of("/sheet/stats/*", distinct(STAT_SPREAD))
    yield one_of("/sheet/drives/*", range(MAX_DRIVE + 1))
    yield from power_choices(sheet.powers, "/sheet/powers", sheet.essence, priced=True)
