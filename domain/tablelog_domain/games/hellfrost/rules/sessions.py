"""Game sessions, each of which starts with every stone in the pot."""

from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import RUNE_IDS
from tablelog_domain.games.hellfrost.rules.bennies import pot
from tablelog_domain.kernel import common
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.turn import Situation, Turn


class SessionStarted(common.SessionStarted[Game], tag="session-started"):
    pass


class SessionEnded(common.SessionEnded[Game], tag="session-ended"):
    pass


class StartSession(common.StartSession[Game], tag="start-session"):
    """Begin a game session. Each hero draws 3 stones. Then the GM draws one for each player, in secret."""

    def decide(self, turn: Turn[Game]) -> Events:
        yield SessionStarted(turn.game.sessions + 1, self.title)
        yield pot.StonesGathered(2 if turn.game.options.second_set else 1, RUNE_IDS)


class EndSession(common.EndSession[Game], tag="end-session"):
    """End the game session, between scenes. Every stone goes back into the pot."""

    def check(self, at: Situation[Game]) -> None:
        common.require_between_scenes(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield SessionEnded()
        yield pot.StonesGathered(turn.game.sets, RUNE_IDS)
