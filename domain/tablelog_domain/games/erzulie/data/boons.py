"""What a natural 6 can buy."""

from tablelog_domain.games.erzulie.model.terms import Boon
from tablelog_domain.kernel.values import Name, Value


class BoonEntry(Value):
    """Something that a natural 6 can buy."""

    id: Boon
    name: Name
    summary: str
    """What it does."""


_BOONS = (
    BoonEntry("extra-success", "Gain a success", "One more success in this vignette or task."),
    BoonEntry("restore-die", "Restore a die", "One of your exhausted dice becomes active."),
    BoonEntry("draw-die", "Draw a communal die", "A communal die becomes yours, exhausted."),
    BoonEntry("strip-die", "Strip a die from your opponent", "One of their exhausted dice becomes yours, exhausted."),
    BoonEntry("remove-die", "Remove a communal die", "It leaves the game. Only with the option “Sixes remove dice”."),
)
BOONS: dict[Boon, BoonEntry] = {boon.id: boon for boon in _BOONS}
