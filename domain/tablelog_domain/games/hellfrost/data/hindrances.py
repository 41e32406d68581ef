"""The Hindrances whose effects the server works out."""

from tablelog_domain.games.hellfrost.model.characters import Sheet
from tablelog_domain.kernel.values import Name, Value


class HindranceEntry(Value):
    """A Hindrance that the server applies to any sheet that lists its name."""

    name: Name
    stones: int = 0
    """Added to the stones that are drawn each session."""
    pace: int = 0
    """Added to Pace."""
    toughness: int = 0
    """Added to Toughness."""
    runs_on_d4: bool = False
    """Whether the running die is a d4."""


HINDRANCES = (
    HindranceEntry("Bad Luck", stones=-1),
    HindranceEntry("Elderly", pace=-1),
    HindranceEntry("Lame", pace=-2, runs_on_d4=True),
    HindranceEntry("Obese", pace=-1, toughness=1, runs_on_d4=True),
    HindranceEntry("Small", toughness=-1),
    HindranceEntry("Young", stones=1),
)
_BY_NAME = {each.name.casefold(): each for each in HINDRANCES}


def hindrances_of(sheet: Sheet) -> list[HindranceEntry]:
    return [entry for each in sheet.hindrances if (entry := _BY_NAME.get(each.name.strip().casefold()))]
