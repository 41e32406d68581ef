"""Game sessions."""

from msgspec.structs import replace

from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.rules import hands
from tablelog_domain.kernel import common
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.turn import Situation, Turn


class SessionStarted(common.SessionStarted[Game], tag="session-started"):
    pass


class SessionEnded(common.SessionEnded[Game], tag="session-ended"):
    def apply(self, game: Game) -> Game:
        return replace(game, in_session=False, discarding=None)


class StartSession(common.StartSession[Game], tag="start-session"):
    """Begin a game session. Each player with a hero draws 3 cards; the GM draws 3, and one more for each of them."""

    def decide(self, turn: Turn[Game]) -> Events:
        yield SessionStarted(turn.game.sessions + 1, self.title)


class EndSession(common.EndSession[Game], tag="end-session"):
    """End the game session, between scenes. The cards are gathered in."""

    def check(self, at: Situation[Game]) -> None:
        common.require_between_scenes(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield SessionEnded()
        yield hands.CardsGathered()
