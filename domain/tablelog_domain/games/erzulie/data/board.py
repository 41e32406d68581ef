"""The graveyard: four chessboards laid together, and how pieces cross them."""

from collections.abc import Collection, Container, Iterable

from tablelog_domain.games.erzulie.model.terms import Piece, Square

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


def _rays(shifts: _Shifts, length: int) -> dict[Square, tuple[tuple[Square, ...], ...]]:
    return {square: tuple(ray for shift in shifts if (ray := _ray(square, shift, length))) for square in PLACES}


_STEPS = _rays(_STRAIGHT + _DIAGONAL, 1)
# Each piece's lines of travel from each square, and how many of them it may chain in one move.
_GAITS = {
    "pawn": (_STEPS, 2),
    "king": (_STEPS, 1),
    "knight": (_rays(_LEAPS, 1), 2),
    "rook": (_rays(_STRAIGHT, SIZE), 1),
    "bishop": (_rays(_DIAGONAL, SIZE), 1),
    "queen": (_rays(_STRAIGHT + _DIAGONAL, SIZE), 1),
}
NEIGHBOURS: dict[Square, frozenset[Square]] = {
    square: frozenset(ray[0] for ray in rays) for square, rays in _STEPS.items()
}
ALTAR_RING = frozenset(square for stone in ALTAR for square in NEIGHBOURS[stone]) - SACRED


def in_order(squares: Iterable[Square]) -> list[Square]:
    """File by file: `a1`, `a2` and so on to `p16`."""
    return sorted(squares, key=PLACES.__getitem__)


def reach(piece: Piece, origin: Square, blocked: Container[Square], goals: Container[Square] = ()) -> set[Square]:
    """Where a piece can end its move, `origin` included. It may stop on blocked `goals`, but never pass them."""
    rays, legs = _GAITS[piece]
    reached, starts = {origin}, [origin]
    for _ in range(legs):
        ends = []
        for start in starts:
            for ray in rays[start]:
                for square in ray:
                    if square in blocked:
                        if square in goals:
                            reached.add(square)
                        break
                    ends.append(square)
        reached.update(ends)
        starts = ends
    return reached


def distance(one: Square, another: Square) -> int:
    """In king's steps, on an empty board."""
    (x, y), (to_x, to_y) = PLACES[one], PLACES[another]
    return max(abs(x - to_x), abs(y - to_y))


FROM_ALTAR = {square: min(distance(square, stone) for stone in ALTAR) for square in PLACES}


def nearest_free(origin: Square, blocked: Collection[Square]) -> Square:
    """The square itself or the nearest one that is free, straight before diagonal. Never a gate."""
    x, y = PLACES[origin]

    def how_far(square: Square) -> tuple[int, int]:
        across, along = abs(PLACES[square][0] - x), abs(PLACES[square][1] - y)
        return max(across, along), across + along

    return min((square for square in PLACES if square not in blocked and square not in GATES), key=how_far)
