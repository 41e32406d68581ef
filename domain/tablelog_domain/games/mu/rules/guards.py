"""The guards that many commands share."""

from tablelog_domain.games.mu.model.characters import Character, Sorcerer
from tablelog_domain.games.mu.model.state import Conflict, Game
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.refusals import CannotAct, ContestOpen, Refusal, TooMany
from tablelog_domain.kernel.turn import Situation

MAX_CHARACTERS = 320


class NotASorcerer(Refusal):
    """Only a player's finished character has Humanity, Hope and Despair."""


class NoConflict(Refusal):
    """No conflict is under way."""


class ConflictOpen(Refusal):
    """A conflict is under way."""


def may_act_for(at: Situation[Game], character: str) -> bool:
    """A GM knows every character's secrets, and so may answer for any of them."""
    return at.is_gm or at.game.characters[character].seat == at.seat.id


def is_settled(game: Game) -> bool:
    return not (game.contest or game.hit or game.ritual)


def require_settled(game: Game) -> None:
    if not is_settled(game):
        what = "A roll" if game.contest else "A hit" if game.hit else "A new demon"
        raise ContestOpen(f"{what} must be settled first.")


def require_room(game: Game, more: int = 1) -> None:
    if len(game.characters) + more > MAX_CHARACTERS:
        raise TooMany(f"A campaign holds {MAX_CHARACTERS} characters at most. A GM can retire some.")


def require_conflict(game: Game) -> Conflict:
    if game.conflict is None:
        raise NoConflict
    return game.conflict


def with_sheets(game: Game) -> list[Character]:
    """Everyone but a new demon whose ritual is still writing its sheet."""
    return [found for found in game.characters.values() if not (game.ritual and game.ritual.demon == found.id)]


def require_sheet(at: Situation[Game], character: str) -> Character:
    if at.game.ritual and at.game.ritual.demon == character:
        raise ContestOpen(f"The sheet of {at.name(character)} must be written first.")
    return known(at, character)


def is_sorcerer(character: Character) -> bool:
    return character.sorcerer is not None and character.sorcerer.finished and not character.has("in-crisis")


def require_sorcerer(character: Character) -> Sorcerer:
    if character.sorcerer is None or not character.sorcerer.finished:
        raise NotASorcerer(f"{character.label} is not a finished sorcerer.")
    if character.has("in-crisis"):
        raise CannotAct(f"{character.label} is in a crisis of despair.")
    return character.sorcerer


def sorcerers(game: Game) -> list[str]:
    return [character.id for character in game.characters.values() if is_sorcerer(character)]
