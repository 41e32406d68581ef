"""How the night ends: with a blessing at dawn, with the altar lost, or unfinished."""

from collections.abc import Mapping

from tablelog_domain.games.erzulie.model.state import Ending, Game, Score
from tablelog_domain.games.erzulie.model.terms import SoulId
from tablelog_domain.games.erzulie.rules import guards
from tablelog_domain.games.erzulie.rules.dice import some_dice
from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.commands import STAND_IN, Actions, Correction
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.seats import seated
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId


def best(scores: Mapping[str, tuple[int, ...]], chance: Chance) -> str:
    """Whoever has the highest score, by lot among equals."""
    highest = max(scores.values())
    level = [character for character, score in scores.items() if score == highest]
    return chance.pick(level) if level[1:] else level[0]


class BlessingGiven(PublicEvent, tag="blessing-given"):
    """The game ends at dawn, with a winner."""

    character: CharacterId
    scores: tuple[Score, ...]
    """Every score, the winner's first. A tie goes to favour, and then to chance."""

    def apply(self, game: Game) -> Game:
        return game.with_ending(Ending("dawn", self.character, self.scores))

    def describe(self, names: Names) -> str:
        worth = f"with {self.scores[0].favour} favour and {some_dice(self.scores[0].dice)}"
        return f"Erzulie Ga-Rouge blesses {names[self.character]}, who walks out into the daylight {worth}."


def bless(turn: Turn[Game]) -> Events:
    scores = [Score(c.id, c.favour, c.dice.size, c.favour + c.dice.size) for c in turn.game.characters.values()]
    winner = best({score.character: (score.total, score.favour) for score in scores}, turn.chance)
    scores.sort(key=lambda score: (score.character != winner, -score.total, -score.favour))
    yield BlessingGiven(winner, tuple(scores))


class AltarLost(PublicEvent, tag="altar-lost"):
    """The game ends because a soul has entered the altar. Every player loses."""

    soul: SoulId

    def apply(self, game: Game) -> Game:
        return game.with_ending(Ending("altar"))

    def describe(self, names: Names) -> str:
        return f"{names[self.soul]} defiles the Asagwe Altar, and Erzulie Ga-Rouge turns her face from them all."


class GameAbandoned(PublicEvent, tag="game-abandoned"):
    """The game ends unfinished: a GM called it off, or the last player left."""

    def apply(self, game: Game) -> Game:
        return game.with_ending(Ending("abandoned"))

    def describe(self, names: Names) -> str:
        return "The graveyard falls silent, and the night is left unfinished."


class AbandonGame(Correction, tag="abandon-game"):
    """End the game now, with no winner."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_unended(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield GameAbandoned()

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        # With every player gone it is the only way forward, so it is not offered as a correction.
        had_players = any(seat.role == "player" or seat.id in at.game.written for seat in at.seats.values())
        deserted = had_players and not seated(at.seats, "player")
        action = cls(STAND_IN).offer("Abandon the game", "open" if deserted else None)
        yield action.with_warning("The game ends for everyone, with no winner.")
