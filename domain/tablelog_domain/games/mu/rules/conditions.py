"""Being taken out, marked or in crisis, and leaving the game."""

from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.model.bookkeeping import out_of_the_game, out_of_the_scene
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import Condition
from tablelog_domain.kernel import common
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.events import PublicEvent
from tablelog_domain.kernel.prose import Names, listed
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


def _told(names: Names, character: str, words: str) -> str:
    return told_of(names, character, words[3:]) if words.startswith("{} ") else words.format(names[character])


class ConditionGained(PublicEvent, tag="condition-gained"):
    """A character gains a condition."""

    character: CharacterId
    condition: Condition
    leaves_scene: bool | None = None
    """Whether it leaves any scene that it is in. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        conditions = (*game.characters[self.character].conditions, self.condition)
        game = game.with_character(self.character, conditions=conditions)
        return (
            out_of_the_scene(game, self.character) if legacy.leaves_scene(self.leaves_scene, self.condition) else game
        )

    def describe(self, names: Names) -> str:
        return _told(names, self.character, _GAINED[self.condition])


class ConditionLost(PublicEvent, tag="condition-lost"):
    """A character loses a condition."""

    character: CharacterId
    condition: Condition

    def apply(self, game: Game) -> Game:
        conditions = minus(game.characters[self.character].conditions, self.condition)
        game = game.with_character(self.character, conditions=conditions)
        return replace(game, crises=without(game.crises, self.character)) if self.condition == "in-crisis" else game

    def describe(self, names: Names) -> str:
        return _told(names, self.character, _LOST[self.condition])


class CharacterRetired(common.CharacterRetired, tag="character-retired"):
    """A character leaves the game for good. Demons that were bound to it go free."""

    freed: tuple[CharacterId, ...] | None = None
    """The demons that now have the standing `summoned`. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        for demon in legacy.freed(self.freed, game, self.character):
            game = game.with_demon(demon, master=None, standing="summoned")
        return out_of_the_game(game, self.character)

    def describe(self, names: Names) -> str:
        freed = f" That frees {listed(names[demon] for demon in self.freed)}." if self.freed else ""
        return told_of(names, self.character, f"leaves the story.{freed}")


def changed(character: str, condition: Condition, holds: bool = True) -> ConditionGained | ConditionLost:
    if holds:
        return ConditionGained(character, condition, leaves_scene=condition != "mark-of-doom")
    return ConditionLost(character, condition)


def retired(game: Game, character: str) -> CharacterRetired:
    return CharacterRetired(
        character, tuple(found.id for found in game.characters.values() if found.master == character)
    )
