"""Game sessions."""

from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.aspects.compels import CompelOpen
from tablelog_domain.games.mu.rules.fate_points import points
from tablelog_domain.kernel import common
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.turn import Situation, Turn


class SessionStarted(common.SessionStarted[Game], tag="session-started"):
    pass


class SessionEnded(common.SessionEnded[Game], tag="session-ended"):
    pass


class StartSession(common.StartSession[Game], tag="start-session"):
    """Begin a game session. Every sorcerer refreshes."""

    def decide(self, turn: Turn[Game]) -> Events:
        yield SessionStarted(turn.game.sessions + 1, self.title)
        yield from points.refreshes(turn.game, guards.sorcerers(turn.game))


class EndSession(common.EndSession[Game], tag="end-session"):
    """End the game session, between scenes. Doom is kept for the next."""

    def check(self, at: Situation[Game]) -> None:
        common.require_between_scenes(at.game)
        if at.game.compels:
            raise CompelOpen

    def decide(self, turn: Turn[Game]) -> Events:
        yield SessionEnded()
