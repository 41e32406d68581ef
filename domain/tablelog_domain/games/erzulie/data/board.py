"""The graveyard: four chessboards laid together, and how pieces cross them."""

from collections.abc import Collection, Container, Iterable
from functools import cache

from tablelog_domain.games.erzulie.model.terms import Piece, Square
from tablelog_domain.kernel.values import minus

FILES = "abcdefghijklmnop"
SIZE = len(FILES)
PLACES: dict[Square, tuple[int, int]] = {f"{FILES[x]}{y + 1}": (x, y) for x in range(SIZE) for y in range(SIZE)}
_NAMES = {place: square for square, place in PLACES.items()}

ALTAR: tuple[Square, ...] = ("h8", "h9", "i8", "i9")
VEVES: tuple[Square, ...] = ("a1", "p16", "p1", "a16")
"""Opposite corners come in pairs, so that what is dealt round them stays balanced."""
EDGES: tuple[tuple[Square, Square], ...] = (("h1", "i1"), ("h16", "i16"), ("a8", "a9"), ("p8", "p9"))
GATES: tuple[Square, ...] = tuple(gate for edge in EDGES for gate in edge)
SACRED = frozenset(ALTAR + VEVES)
"""Where nothing stands. A burnt Vévé keeps its square, since it comes back."""

_Shifts = tuple[tuple[int, int], ...]
_STRAIGHT: _Shifts = ((0, 1), (1, 0), (0, -1), (-1, 0))
_DIAGONAL: _Shifts = ((1, 1), (1, -1), (-1, -1), (-1, 1))
_LEAPS: _Shifts = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))


def _ray(square: Square, shift: tuple[int, int], length: int) -> tuple[Square, ...]:
    (x, y), (dx, dy) = PLACES[square], shift
    return tuple(_NAMES[place] for n in range(1, length + 1) if (place := (x + n * dx, y + n * dy)) in _NAMES)


def _one_away(shifts: _Shifts) -> dict[Square, frozenset[Square]]:
    return {square: frozenset(end for shift in shifts for end in _ray(square, shift, 1)) for square in PLACES}


NEIGHBOURS = _one_away(_STRAIGHT + _DIAGONAL)
# Where one step or jump leads from each square, and how many of them make a move.
_STEPPERS = {"pawn": (NEIGHBOURS, 2), "king": (NEIGHBOURS, 1), "knight": (_one_away(_LEAPS), 2)}
_SLIDERS = {
    piece: {square: [_ray(square, shift, SIZE) for shift in shifts] for square in PLACES}
    for piece, shifts in (("rook", _STRAIGHT), ("bishop", _DIAGONAL), ("queen", _STRAIGHT + _DIAGONAL))
}
ALTAR_RING = frozenset(square for stone in ALTAR for square in NEIGHBOURS[stone]) - SACRED


def in_order(squares: Iterable[Square]) -> list[Square]:
    """File by file: `a1`, `a2` and so on to `p16`."""
    return sorted(squares, key=PLACES.__getitem__)


def reach(piece: Piece, origin: Square, blocked: set[Square], goals: Collection[Square] = ()) -> set[Square]:
    """Where a piece can end its move, `origin` included. It may stop on blocked `goals`, but never pass them."""
    touched: set[Square] = set()
    if piece in _STEPPERS:
        one_away, steps = _STEPPERS[piece]
        touched.update(one_away[origin])
        for _ in range(steps - 1):
            touched.update(*[one_away[square] for square in touched - blocked])
    else:
        for ray in _SLIDERS[piece][origin]:
            for square in ray:
                touched.add(square)
                if square in blocked:
                    break
    free = touched - blocked
    free.update(touched.intersection(goals), (origin,))
    return free


def distance(one: Square, another: Square) -> int:
    """In king's steps, on an empty board."""
    (x, y), (to_x, to_y) = PLACES[one], PLACES[another]
    return max(abs(x - to_x), abs(y - to_y))


FROM_ALTAR = {square: min(distance(square, stone) for stone in ALTAR) for square in PLACES}


@cache
def _nearest_first(origin: Square) -> list[Square]:
    x, y = PLACES[origin]

    def how_far(square: Square) -> tuple[int, int]:
        across, along = abs(PLACES[square][0] - x), abs(PLACES[square][1] - y)
        return max(across, along), across + along

    return sorted(minus(PLACES, *GATES), key=how_far)


def nearest_free(origin: Square, blocked: Container[Square]) -> Square:
    """The square itself or the nearest one that is free, straight before diagonal. Never a gate."""
    return next(square for square in _nearest_first(origin) if square not in blocked)
