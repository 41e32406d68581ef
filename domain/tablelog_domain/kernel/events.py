"""What happened, and who may know of it."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from tablelog_domain.kernel.mentions import characters_in
from tablelog_domain.kernel.odds import Sample
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.seats import EVERYONE, Audience
from tablelog_domain.kernel.values import Value, kebab

E_co = TypeVar("E_co", covariant=True)


class Heading(Value):
    """Where a chronicle starts a new part."""

    level: Literal["session", "scene"]
    title: str


class EventWithAudience(Value, Generic[E_co]):
    """An event as it is stored: with the audience that it had when it was written."""

    audience: Audience
    data: E_co


class Event(Value, tag_field="type", tag=kebab):
    """Something that happened. `type` says what; pass over a type that you do not know."""

    retractable: ClassVar[bool] = False
    """Whether its sender may take it back without consent: true only if it discloses nothing."""
    anonymous: ClassVar[bool] = False
    """Whether those who see only this must not learn which seat caused it."""
    bookkeeping: ClassVar[bool] = False
    """Whether the chronicle leaves its sentence out. Its heading, if it has one, stays."""
    personal: ClassVar[bool] = False
    """Whether it is a message to the seats that its audience names, which they must not overlook."""
    renames: ClassVar[bool] = False
    """Whether `named` replaces names that everyone knew. Undoing it then brings the old names back."""

    def apply(self, game: Any, /) -> Any:
        """The game after this event. It never refuses, rolls or reads a catalog.

        It must also work on a game folded from only the events that one seat was shown.
        """
        return game

    def describe(self, names: Names) -> str:
        """One plain sentence, in the present tense."""
        raise NotImplementedError

    def is_bookkeeping(self) -> bool:
        """For a type of which only some events are."""
        return self.bookkeeping

    def named(self) -> Iterable[tuple[str, str]]:
        """The ids that this event gives a name, for later sentences."""
        return ()

    def characters_concerned(self) -> Iterable[str]:
        """Its `about`: by default, the ids in its fields of the type `CharacterId`, at any depth.

        All who see the event learn this, so it must follow from the event's own fields.
        """
        return characters_in(self)

    def heading(self) -> Heading | None:
        return None

    def samples(self) -> Iterable[Sample]:
        """The random outcomes in this event. Each is reported by one event only."""
        return ()


class PublicEvent(Event):
    """An event that everyone sees."""


class AddressedEvent(Event):
    """An event whose rule names its audience, each time."""

    def shown_to(self, audience: Audience) -> EventWithAudience[Self]:
        return EventWithAudience(audience, self)


Events = Iterator[PublicEvent | EventWithAudience[Event]]
"""What a rule yields. A secret cannot be yielded without saying who may see it."""


def with_audience(yielded: PublicEvent | EventWithAudience[Event]) -> EventWithAudience[Event]:
    if type(yielded) is EventWithAudience:
        return yielded
    if not isinstance(yielded, PublicEvent):
        raise TypeError(f"{type(yielded).__name__} was yielded with no audience")
    return EventWithAudience(EVERYONE, yielded)
