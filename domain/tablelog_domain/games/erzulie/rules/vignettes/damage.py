"""Wounds, going Out, and coming back."""

from tablelog_domain.games.erzulie import legacy
from tablelog_domain.games.erzulie.data import board
from tablelog_domain.games.erzulie.model.characters import Character
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import BLOODIED, HEALTH, OUT, Condition, Square
from tablelog_domain.games.erzulie.rules.traversing import reach
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names, titled
from tablelog_domain.kernel.values import CharacterId


class _WoundsChanged(PublicEvent):
    character: CharacterId
    wounds: int
    """How many it has now. Each takes 1 from its dice."""

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, wounds=self.wounds)


class CharacterWounded(_WoundsChanged, tag="character-wounded"):
    """Harm gets through, and a character's health drops a level."""

    def describe(self, names: Names) -> str:
        return f"The blow lands, and {names[self.character]} is {titled(HEALTH[self.wounds])}."


class WoundsHealed(_WoundsChanged, tag="wounds-healed"):
    """A character's health improves."""

    retractable = True

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} mends, and is {titled(HEALTH[self.wounds])}."


class HorseLost(PublicEvent, tag="horse-lost"):
    """A wound to a rider removes the horse from the game."""

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, riding=False)

    def describe(self, names: Names) -> str:
        return f"The horse throws off {names[self.character]}, and flees for good."


class ConditionGained(PublicEvent, tag="condition-gained"):
    """A character is Out, and leaves the board until the hour turns."""

    character: CharacterId
    condition: Condition
    wounds: int | None = None
    """How many it has now. Null in entries written before this was recorded."""
    horse_left: bool | None = None
    """Whether a horse that it rode stays on its square. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        wounds = legacy.wounds_when_out() if self.wounds is None else self.wounds
        horse_left = legacy.horse_left(game, self.character) if self.horse_left is None else self.horse_left
        return game.off_the_board(self.character, horse_left).with_character(self.character, wounds=wounds)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is Out, and sinks into the earth until the hour turns."


class ConditionLost(PublicEvent, tag="condition-lost"):
    """A character that was Out returns, at its grave or on the nearest free square."""

    character: CharacterId
    condition: Condition
    square: Square
    wounds: int
    """How many it returns with."""

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, square=self.square, wounds=self.wounds)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} rises again at {self.square}, {titled(HEALTH[self.wounds])}."


def wound(character: Character) -> Events:
    wounds = character.wounds + 1
    if wounds < OUT:
        yield CharacterWounded(character.id, wounds)
    if character.riding:
        yield HorseLost(character.id)
    if wounds == OUT:
        yield ConditionGained(character.id, "out", wounds, horse_left=False)


def rise_again(game: Game, character: Character) -> Events:
    assert character.grave is not None
    wounds = 0 if game.options.wounds_last_a_scene else BLOODIED
    yield ConditionLost(character.id, "out", board.nearest_free(character.grave, reach.occupied(game)), wounds)
