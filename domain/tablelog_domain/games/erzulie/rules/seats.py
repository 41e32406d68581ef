"""What each seat has on the board, for standing orders and absences."""

from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.kernel.seats import Seat


def pieces_of(game: Game, seat: Seat) -> list[str]:
    if seat.role == "gm":
        return list(game.souls)
    return [character.id for character in game.characters.values() if character.seat == seat.id]


def is_plain_soul(game: Game, piece: str) -> bool:
    return piece in game.souls and game.souls[piece].kind == "dark-soul"


def is_onlooker(game: Game, seat: Seat) -> bool:
    """A player with nobody on the board has no turn, unless the hour has been called."""
    if seat.role != "player" or not game.round:
        return False
    character = game.character_of(seat.id)
    return character is None or (character.is_out and not game.call)
