"""The kinds of soul, and what each costs in Gambit."""

from tablelog_domain.games.erzulie.model.terms import Piece, SoulKind
from tablelog_domain.kernel.values import Name, Value


class SoulEntry(Value):
    """A kind of soul that the Gravedigger can bring in."""

    id: SoulKind
    name: Name
    title: Name
    """What one of them is called, before its number."""
    piece: Piece
    limit: int
    """How many can be in play at once: what one chess set holds."""
    cost: int = 0
    """What it takes from the Gambit."""
    gambit_per_player: int = 0
    """If it has a cost, the Gambit must be above this many times the number of players."""
    talent_worth: int = 1
    """The successes that each of its figure's talents gives."""
    aid: int = 0
    """The successes that it gives every dark and vengeful soul, in each vignette."""
    aided: bool = True
    """Whether it gets a Bokor king's aid."""


_SOULS = (
    SoulEntry("dark-soul", "Dark soul", "Dark Soul", "pawn", limit=8),
    SoulEntry("vengeful-rook", "Vengeful rook", "Vengeful Soul", "rook", 2, 2, 1, talent_worth=2),
    SoulEntry("vengeful-knight", "Vengeful knight", "Vengeful Soul", "knight", 2, 2, 1, talent_worth=2),
    SoulEntry("vengeful-bishop", "Vengeful bishop", "Vengeful Soul", "bishop", 2, 2, 1, talent_worth=2),
    SoulEntry("bokor-king", "Bokor king", "Bokor", "king", 1, 3, 2, aid=1, aided=False),
    SoulEntry("bokor-queen", "Bokor queen", "Bokor", "queen", 1, 3, 2, talent_worth=3, aided=False),
)
SOULS: dict[SoulKind, SoulEntry] = {soul.id: soul for soul in _SOULS}
