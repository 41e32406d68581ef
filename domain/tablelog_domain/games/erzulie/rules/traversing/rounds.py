"""The round: the players move, then the souls, then the horses."""

from msgspec.structs import replace

from tablelog_domain.games.erzulie import legacy
from tablelog_domain.games.erzulie.model.state import Game, Round
from tablelog_domain.games.erzulie.model.terms import SoulId, if_character
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.values import CharacterId, Id


class _RoundEvent(PublicEvent):
    retractable = True
    bookkeeping = True


class RoundStarted(_RoundEvent, tag="round-started"):
    """A round begins, with the players' moves."""

    number: int
    """The round's number within its hour, from 1."""
    order: tuple[CharacterId, ...]
    """Who moves, in turn: everyone who is not Out."""

    def apply(self, game: Game) -> Game:
        return replace(game, round=Round(self.number, self.order), asked=None)

    def describe(self, names: Names) -> str:
        return f"Round {self.number} of the hour begins."


class TurnEnded(_RoundEvent, tag="turn-ended"):
    """A character or a soul does nothing more after its move."""

    piece: Id
    """The character's or the soul's id."""

    def apply(self, game: Game) -> Game:
        return replace(game.without_turn(self.piece), asked=None)

    def characters_concerned(self) -> tuple[str, ...]:
        return if_character(self.piece)

    def describe(self, names: Names) -> str:
        return f"{names[self.piece]} is done for the round."


class SoulsStirred(_RoundEvent, tag="souls-stirred"):
    """The players have moved, and the Gravedigger moves the souls."""

    souls: tuple[SoulId, ...]
    """Those that move, in any order. One that comes in meanwhile waits for the next round."""

    def apply(self, game: Game) -> Game:
        return game.with_round(part="souls", to_move=self.souls)

    def describe(self, names: Names) -> str:
        return "The souls stir."


class HorsesStirred(_RoundEvent, tag="horses-stirred"):
    """The souls have moved, and all players move the horses that have no rider."""

    steps: int
    """How many steps each player has to share among them."""
    characters: tuple[CharacterId, ...] | None = None
    """Whose players get those steps. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        leading = legacy.everyone(game) if self.characters is None else self.characters
        return game.with_round(part="horses", horse_steps=dict.fromkeys(leading, self.steps))

    def describe(self, names: Names) -> str:
        return "The horses wander."


class RoundEnded(_RoundEvent, tag="round-ended"):
    """The round is over."""

    def describe(self, names: Names) -> str:
        return "The round ends."


def start_round(game: Game, number: int) -> Events:
    yield RoundStarted(number, tuple([character.id for character in game.characters.values() if not character.is_out]))
