"""Game sessions, for a game whose state has `sessions` and `in_session`."""

from typing import Annotated, Generic

from msgspec import Meta

from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.protocols import SessionsGame
from tablelog_domain.kernel.events import Heading, PublicEvent
from tablelog_domain.kernel.inputs import TextInput
from tablelog_domain.kernel.prompts import G
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import SessionOpen
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.kernel.values import MAX_NAME, updated

Title = Annotated[str, Meta(max_length=MAX_NAME, description="A title for the chronicle, which may be empty.")]
TITLE_INPUT = TextInput("Title", 0, MAX_NAME)


class StartSession(Command, Generic[SessionsGame]):
    """Begin a game session: one evening's play."""

    senders = GM_ONLY

    title: Title = ""

    def check(self, at: Situation[SessionsGame]) -> None:
        if at.game.in_session:
            raise SessionOpen

    @classmethod
    def offers(cls, at: Situation[SessionsGame]) -> Actions:
        yield cls().offer("Start a session", title=TITLE_INPUT).as_usual()


class SessionStarted(PublicEvent, Generic[SessionsGame]):
    """A game session begins."""

    bookkeeping = True

    number: int
    """The session's number, from 1."""
    title: Title

    def apply(self, game: SessionsGame) -> SessionsGame:
        return updated(game, sessions=self.number, in_session=True)

    def describe(self, names: Names) -> str:
        return sentence(f"Session {self.number} begins" + (f": {self.title}" if self.title else ""))

    def heading(self) -> Heading:
        return Heading("session", f"Session {self.number}" + (f": {self.title}" if self.title else ""))


class EndSession(Command, Generic[G]):
    """End the game session."""

    senders = GM_ONLY

    @classmethod
    def offers(cls, at: Situation[G]) -> Actions:
        yield cls().offer("End the session").with_warning("It ends for everyone, with whatever lasts a session.")


class SessionEnded(PublicEvent, Generic[SessionsGame]):
    """The game session ends."""

    def apply(self, game: SessionsGame) -> SessionsGame:
        return updated(game, in_session=False)

    def describe(self, names: Names) -> str:
        return "The session ends."
