"""Scenes and rounds, and who is in them."""

from typing import Annotated, Generic

from msgspec import Meta

from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.protocols import Character, SceneGame, WithScene
from tablelog_domain.kernel.events import Heading, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.prompts import G
from tablelog_domain.kernel.prose import Names, listed, sentence
from tablelog_domain.kernel.refusals import NoSession, SceneOpen
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.kernel.values import CharacterId, Name

Cast = Annotated[tuple[CharacterId, ...], Meta(max_length=128)]


def require_between_scenes(game: WithScene[Character]) -> None:
    if not game.in_session:
        raise NoSession
    if game.scene:
        raise SceneOpen


class StartScene(Command):
    """Open a scene."""

    senders = GM_ONLY

    title: Name
    characters: Cast | None = None
    """The players' characters in it. Left out, all that can take part."""
    npcs: Cast = ()
    """The GM's characters in it. The table learns of those that were prepared."""


class SceneStarted(PublicEvent):
    """A scene opens."""

    bookkeeping = True

    title: Name

    def describe(self, names: Names) -> str:
        return sentence(f"A scene opens: {self.title}")

    def heading(self) -> Heading:
        return Heading("scene", self.title)


class EndScene(Command, Generic[G]):
    """Close the scene."""

    senders = GM_ONLY

    @classmethod
    def offers(cls, at: Situation[G]) -> Actions:
        yield cls().offer("End the scene").with_warning("It ends for everyone, with whatever lasts a scene.")


class SceneEnded(PublicEvent):
    """The scene closes."""

    def describe(self, names: Names) -> str:
        return "The scene closes."


class BringIn(Command):
    """Bring characters into the scene under way. The table learns of those that were prepared."""

    senders = GM_ONLY

    characters: Annotated[tuple[CharacterId, ...], Meta(min_length=1, max_length=128)]


class CharactersEntered(PublicEvent):
    """Characters join the scene."""

    characters: tuple[CharacterId, ...]

    def describe(self, names: Names) -> str:
        return f"Enter {listed(names[character] for character in self.characters)}."


class Dismiss(Command, Generic[SceneGame]):
    """Take a character out of the scene: it flees, or the story moves on without it."""

    senders = GM_ONLY
    action_kind = "correction"

    character: CharacterId

    @classmethod
    def offers(cls, at: Situation[SceneGame]) -> Actions:
        if cast := at.game.scene.cast if at.game.scene else ():
            yield cls(cast[0]).offer("Send out of the scene", character=deliberate(choice("Who", cast, at.name)))


class CharacterLeft(PublicEvent):
    """A character leaves the scene, and may return."""

    character: CharacterId

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} leaves the scene."


class StartRound(Command, Generic[G]):
    """Play another round."""

    senders = GM_ONLY

    @classmethod
    def offers(cls, at: Situation[G]) -> Actions:
        yield cls().offer("Start the next round").as_usual()
