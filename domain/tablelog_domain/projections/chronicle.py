"""The story as one viewer knew it, by game session and scene."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from tablelog_domain.kernel.engine.filtering import ShownEntry, ShownEvent, SystemId, View
from tablelog_domain.kernel.events import Heading
from tablelog_domain.kernel.table.base import Rewound
from tablelog_domain.kernel.table.chat import Said
from tablelog_domain.kernel.values import Name, Value, Version
from tablelog_domain.projections.protocol import Projection


class Passage(Value):
    """Some sentences of one entry."""

    version: Version
    time: datetime
    """When it was written, in UTC."""
    text: str
    """The sentences, as plain text."""
    public: bool
    """Whether everyone knew of it."""
    undone: bool
    """Whether a rewind has taken it out of force."""


class ChronicleScene(Value):
    """A scene, or what came before the first one."""

    title: str | None
    """Null for what came before the session's first scene."""
    passages: list[Passage]


class ChronicleSession(Value):
    """A game session, or what came before the first one."""

    title: str | None
    """Null for what came before the first session."""
    scenes: list[ChronicleScene]


class Chronicle(Value):
    """The story as this viewer knew it."""

    name: Name
    system: SystemId
    version: Version
    sessions: list[ChronicleSession]


Parts = tuple[Heading | Passage, ...]
Story = Iterator[Heading | Passage]


@dataclass(frozen=True)
class Storyteller(Projection[Parts, Parts]):
    """The story as headings and passages. `chronicle_formats.py` nests them."""

    with_undone: bool = False
    with_whispers: bool = True
    character: str | None = None

    def initial(self) -> Parts:
        return ()

    def evolve(self, state: Parts, entry: ShownEntry) -> Parts:
        return state if entry.undone and not self.with_undone else (*state, *self._tell(entry))

    def render(self, state: Parts, view: View) -> Parts:
        return state

    def _tell(self, entry: ShownEntry) -> Story:
        passage: Passage | None = None
        for event in entry.events:
            heading = event.data.heading()
            if heading and not entry.undone:
                yield from (passage, heading) if passage else (heading,)
                passage = None
            # An undone heading opens nothing, and is told as a sentence instead.
            if not self._is_told(event, always=bool(heading and entry.undone)):
                continue
            if passage and passage.public != event.public:
                yield passage
                passage = None
            text = f"{passage.text} {event.text}" if passage else event.text
            passage = Passage(entry.version, entry.time, text, event.public, entry.undone)
        if passage:
            yield passage

    def _is_told(self, event: ShownEvent, always: bool) -> bool:
        if self.character and self.character not in event.about:
            return False
        if isinstance(event.data, Said):
            return event.public or self.with_whispers
        return always or not event.data.is_bookkeeping() or (self.with_undone and isinstance(event.data, Rewound))


def one_session(story: Story, number: int) -> Story:
    """From the session's heading with that number in this story, up to the next."""
    begun = 0
    for part in story:
        begun += isinstance(part, Heading) and part.level == "session"
        if begun == number:
            yield part


def without_empty_parts(story: Story) -> Story:
    """Leaves out each heading that no passage comes under."""
    waiting: list[Heading] = []
    for part in story:
        if isinstance(part, Heading):
            waiting = [*(each for each in waiting if each.level == "session" != part.level), part]
        else:
            yield from waiting
            yield part
            waiting = []
