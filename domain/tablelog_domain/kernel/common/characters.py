"""Finds the character that a command names, and says who runs it and whether it is in the scene."""

from tablelog_domain.kernel.common.protocols import C_co, Character, Seen, WithCharacters, WithPrepared, WithScene
from tablelog_domain.kernel.refusals import NoScene, NotInScene, NotYourCharacter, UnknownCharacter
from tablelog_domain.kernel.seats import Seat, runner_of
from tablelog_domain.kernel.turn import CommandContext


def known(at: Seen[WithCharacters[C_co]], character: str) -> C_co:
    found = at.game.characters.get(character)
    if found is None:
        raise UnknownCharacter(f"No character “{character}” is in play.")
    return found


def known_or_prepared(at: Seen[WithPrepared[C_co]], character: str) -> C_co:
    """Only a GM knows of those in the game's `prepared`."""
    prepared = at.game.prepared.get(character) if at.seat.role == "gm" else None
    return prepared or known(at, character)


def runs(at: CommandContext, character: Character) -> bool:
    return character.seat == runner_of(at.seat)


def own_characters(at: Seen[WithCharacters[C_co]]) -> list[C_co]:
    runner = runner_of(at.seat)
    return [character for character in at.game.characters.values() if character.seat == runner]


def own_or_any_for_gm(game: WithCharacters[Character], seat: Seat) -> list[str]:
    """Suits `Ruleset.answers_for`."""
    return [each.id for each in game.characters.values() if seat.role == "gm" or each.seat == seat.id]


def require_own(at: Seen[WithCharacters[C_co]], character: str) -> C_co:
    found = known(at, character)
    if found.seat != runner_of(at.seat):
        raise NotYourCharacter(f"Another seat runs {found.name}.")
    return found


def require_own_or_gm(at: Seen[WithCharacters[C_co]], character: str) -> C_co:
    return known(at, character) if at.seat.role == "gm" else require_own(at, character)


def require_in_scene(at: Seen[WithScene[C_co]], character: str) -> C_co:
    if at.game.scene is None:
        raise NoScene
    found = known(at, character)
    if character not in at.game.scene.cast:
        raise NotInScene(f"{found.name} is not in the scene.")
    return found
