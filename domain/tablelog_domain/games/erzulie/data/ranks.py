"""How each piece moves, and the ranks that favour gives."""

from tablelog_domain.games.erzulie.model.terms import Piece, Rank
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


PIECES = (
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
