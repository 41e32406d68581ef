"""Being taken out, marked or in crisis, and leaving the game."""

from msgspec.structs import replace

from tablelog_domain.games.mu.model.bookkeeping import out_of_the_game, out_of_the_scene
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import Condition
from tablelog_domain.kernel import common
from tablelog_domain.kernel.events import PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.values import CharacterId, minus, without

_GAINED: dict[Condition, str] = {
    "taken-out": "{} is taken out.",
    "mark-of-doom": "The Mark of Doom falls on {}.",
    "in-crisis": "{} sinks into a crisis of despair.",
}
_LOST: dict[Condition, str] = {
    "taken-out": "{} is back on their feet.",
    "mark-of-doom": "The Mark of Doom lifts from {}.",
    "in-crisis": "{} is pulled back from despair.",
}


class ConditionGained(PublicEvent, tag="condition-gained"):
    """A character falls into a state. One who is taken out or in crisis leaves the scene."""

    character: CharacterId
    condition: Condition

    def apply(self, game: Game) -> Game:
        conditions = (*game.characters[self.character].conditions, self.condition)
        game = game.with_character(self.character, conditions=conditions)
        return game if self.condition == "mark-of-doom" else out_of_the_scene(game, self.character)

    def describe(self, names: Names) -> str:
        return _GAINED[self.condition].format(names[self.character])


class ConditionLost(PublicEvent, tag="condition-lost"):
    """A character comes out of a state."""

    character: CharacterId
    condition: Condition

    def apply(self, game: Game) -> Game:
        conditions = minus(game.characters[self.character].conditions, self.condition)
        game = game.with_character(self.character, conditions=conditions)
        return replace(game, crises=without(game.crises, self.character)) if self.condition == "in-crisis" else game

    def describe(self, names: Names) -> str:
        return _LOST[self.condition].format(names[self.character])


class CharacterRetired(common.CharacterRetired, tag="character-retired"):
    """A character leaves the game for good. Demons that were bound to it go free."""

    def apply(self, game: Game) -> Game:
        return out_of_the_game(game, self.character)
