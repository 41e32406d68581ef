"""Inputs that several offers share."""

from collections.abc import Iterable

from tablelog_domain.games.erzulie.data import board
from tablelog_domain.games.erzulie.model.terms import Square
from tablelog_domain.kernel.inputs import ChoiceInput, choice, deliberate


def destinations(squares: Iterable[Square], origin: Square) -> ChoiceInput:
    def label(square: Square) -> str:
        return f"{square} (stay)" if square == origin else f"{square} (the altar)" if square in board.ALTAR else square

    def hint(square: Square) -> str | None:
        return "This ends the game, and every player loses." if square in board.ALTAR else None

    return deliberate(choice("To", board.in_order(squares), label, hint=hint))
