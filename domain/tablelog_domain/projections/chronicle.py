"""The story as one viewer knew it, by game session and scene."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import SystemId, sentence_of, visible_events
from tablelog_domain.kernel.events import Heading
from tablelog_domain.kernel.seats import EVERYONE, Viewer
from tablelog_domain.kernel.table.base import Rewound
from tablelog_domain.kernel.values import Name, Value, Version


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


Story = Iterator[Heading | Passage]


def story_of(entries: Iterable[AnyEntry], viewer: Viewer, now: Campaign[Any], with_undone: bool) -> Story:
    for entry in entries:
        undone = spans.holds(now.table.undone, entry.version)
        if with_undone or not undone:
            yield from _tell(entry, viewer, now, undone, with_undone)


def _tell(entry: AnyEntry, viewer: Viewer, now: Campaign[Any], undone: bool, with_rewinds: bool) -> Story:
    passage: Passage | None = None
    for shown in visible_events(entry, viewer, now):
        event, public = shown.data, shown.audience == EVERYONE
        heading = event.heading()
        if heading and not undone:
            yield from (passage, heading) if passage else (heading,)
            passage = None
        # An undone heading opens nothing, and is told as a sentence instead.
        if event.is_bookkeeping() and not (heading and undone) and not (with_rewinds and isinstance(event, Rewound)):
            continue
        if passage and passage.public != public:
            yield passage
            passage = None
        text = sentence_of(event, now.names)
        passage = Passage(entry.version, entry.time, f"{passage.text} {text}" if passage else text, public, undone)
    if passage:
        yield passage
