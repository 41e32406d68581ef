"""The ranks, the souls, the boons and the board, for frontends and for the rules."""

from tablelog_domain.games.erzulie.data.board import ALTAR, GATES, SIZE, VEVES
from tablelog_domain.games.erzulie.model.options import Options
from tablelog_domain.games.erzulie.model.terms import HEALTH, OUT, Boon, Health, Piece, Rank, SoulKind, Square
from tablelog_domain.kernel.house_rules import HouseRule, house_rules_of
from tablelog_domain.kernel.prose import titled
from tablelog_domain.kernel.values import Name, Value


class PieceEntry(Value):
    """A way of moving. Any piece may also stand still."""

    id: Piece
    name: Name
    summary: str
    """How it moves."""


class RankEntry(Value):
    """What the vote of favour can make of a character."""

    id: Rank
    name: Name
    piece: Piece
    summary: str
    """Its power."""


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
    """The successes that it gives every other soul, in each vignette."""


class BoonEntry(Value):
    """Something that a natural 6 can buy."""

    id: Boon
    name: Name
    summary: str
    """What it does."""


class HealthEntry(Value):
    """A health state."""

    id: Health
    name: Name
    wounds: int
    """How many wounds lead to it."""
    modifier: int | None
    """What it adds to each die, or null for one who rolls none."""


class BoardEntry(Value):
    """What never moves."""

    size: int
    """How many squares long each side is."""
    altar: tuple[Square, ...]
    """The Asagwe Altar. The players lose if a soul enters it."""
    veves: tuple[Square, ...]
    """The corners, where dice can be recovered."""
    gates: tuple[Square, ...]
    """Where souls come in."""


_PIECES = (
    PieceEntry("pawn", "Pawn", "One or two steps, each in any direction."),
    PieceEntry("rook", "Rook", "Along a file or a rank, until something is in the way."),
    PieceEntry("knight", "Knight", "One or two knight's jumps, each landing on a free square."),
    PieceEntry("bishop", "Bishop", "Along a diagonal, until something is in the way."),
    PieceEntry("queen", "Queen", "Along a file, a rank or a diagonal, until something is in the way."),
    PieceEntry("king", "King", "One step."),
)

_RANKS = (
    RankEntry("pawn", "Pawn", "pawn", "None."),
    RankEntry("king", "King", "king", "While he is on the board, the others start each vignette with a success."),
    RankEntry("kings-rook", "King's Rook", "rook", "+1 on each die in a vignette that a soul starts."),
    RankEntry("kings-knight", "King's Knight", "knight", "A soul that faces it gets nothing from joy."),
    RankEntry("kings-bishop", "King's Bishop", "bishop", "A character that ends a move beside it gets a die back."),
    RankEntry("queen", "Queen", "queen", "One success for each token that she was voted, to spend within the hour."),
    RankEntry("queens-rook", "Queen's Rook", "rook", "Regret costs it nothing."),
    RankEntry("queens-knight", "Queen's Knight", "knight", "+1 on each die in a vignette that it starts."),
    RankEntry("queens-bishop", "Queen's Bishop", "bishop", "Takes a Gravedigger's die when a soul stops beside it."),
)
RANKS: dict[str, RankEntry] = {rank.id: rank for rank in _RANKS}

_SOULS = (
    SoulEntry("dark-soul", "Dark soul", "Dark Soul", "pawn", limit=8),
    SoulEntry("vengeful-rook", "Vengeful rook", "Vengeful Soul", "rook", 2, 2, 1, talent_worth=2),
    SoulEntry("vengeful-knight", "Vengeful knight", "Vengeful Soul", "knight", 2, 2, 1, talent_worth=2),
    SoulEntry("vengeful-bishop", "Vengeful bishop", "Vengeful Soul", "bishop", 2, 2, 1, talent_worth=2),
    SoulEntry("bokor-king", "Bokor king", "Bokor", "king", 1, 3, 2, aid=1),
    SoulEntry("bokor-queen", "Bokor queen", "Bokor", "queen", 1, 3, 2, talent_worth=3),
)
SOULS: dict[SoulKind, SoulEntry] = {soul.id: soul for soul in _SOULS}

_BOONS = (
    BoonEntry("extra-success", "Gain a success", "One more success in this vignette."),
    BoonEntry("restore-die", "Restore a die", "One of your exhausted dice becomes active."),
    BoonEntry("draw-die", "Draw a communal die", "A communal die becomes yours, exhausted."),
    BoonEntry("strip-die", "Strip a die from your opponent", "One of their exhausted dice becomes yours, exhausted."),
)
BOONS: dict[Boon, BoonEntry] = {boon.id: boon for boon in _BOONS}


class Catalog(Value):
    """What a frontend needs to explain The Gambit of Erzulie Ga-Rouge."""

    board: BoardEntry
    pieces: tuple[PieceEntry, ...]
    """The six ways of moving."""
    ranks: tuple[RankEntry, ...]
    """The nine ranks of a character."""
    souls: tuple[SoulEntry, ...]
    """The kinds of soul."""
    boons: tuple[BoonEntry, ...]
    """What a natural 6 can buy."""
    health: tuple[HealthEntry, ...]
    """The health states, from best to worst."""
    options: tuple[HouseRule, ...]
    """The house rules."""


CATALOG = Catalog(
    BoardEntry(SIZE, ALTAR, VEVES, GATES),
    _PIECES,
    _RANKS,
    _SOULS,
    _BOONS,
    tuple(HealthEntry(state, titled(state), n, -n if n < OUT else None) for n, state in enumerate(HEALTH)),
    house_rules_of(Options),
)
