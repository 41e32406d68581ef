"""The guards that many commands share."""

from tablelog_domain.games.erzulie.data.board import ALTAR, GATES, PLACES, SACRED
from tablelog_domain.games.erzulie.model.characters import Character, Soul
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import Side, Square
from tablelog_domain.games.erzulie.rules.traversing import reach
from tablelog_domain.kernel.common.characters import known as known_character
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, ContestOpen, GameOver, Refusal
from tablelog_domain.kernel.turn import Situation


class IllegalSquare(Refusal):
    """The piece cannot go to that square."""


def require_unended(game: Game) -> None:
    if game.ending:
        raise GameOver


def require_after_midnight(game: Game) -> None:
    require_unended(game)
    if not game.hour:
        raise CannotAct("There is nothing of that kind to set before midnight.")


def require_no_vignette(game: Game) -> None:
    if game.scene:
        raise ContestOpen("A vignette is under way. Play it out or cancel it first.")
    if game.task:
        raise ContestOpen("A task waits for its natural 6s. Use them or cancel it first.")


def known(at: Situation[Game], character: str) -> Character:
    require_unended(at.game)
    return known_character(at, character)


def known_soul(game: Game, soul: str) -> Soul:
    if soul not in game.souls:
        raise BadTarget(f"No soul “{soul}” is in the graveyard.")
    return game.souls[soul]


def own_character(at: Situation[Game]) -> Character:
    character = at.game.character_of(at.seat.id)
    if character is None:
        raise CannotAct(f"{at.seat.name} has no character in play.")
    return character


def side_of(at: Situation[Game]) -> Side:
    return "gravedigger" if at.is_gm else "player"


def require_free(game: Game, square: Square) -> None:
    if square not in PLACES:
        raise IllegalSquare(f"The board has no square “{square}”.")
    if square in SACRED:
        raise IllegalSquare(f"Nothing may stand on {square}, which is {'the altar' if square in ALTAR else 'a Vévé'}.")
    if square in reach.occupied(game):
        raise IllegalSquare(f"Another piece stands on {square}.")


def require_horse_off_gates(square: Square) -> None:
    if square in GATES:
        raise IllegalSquare("A horse may not stand on a gate.")
