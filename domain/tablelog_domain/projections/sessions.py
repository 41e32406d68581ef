"""A campaign's table of contents: its game sessions and their scenes, along the play in force."""

from datetime import datetime

from msgspec.structs import replace

from tablelog_domain.kernel.engine.filtering import ShownEntry, View
from tablelog_domain.kernel.values import Value, Version
from tablelog_domain.projections.protocol import Projection


class SceneSpan(Value):
    """A scene. It lasts until the next scene or game session begins."""

    title: str
    """Its heading in the chronicle."""
    first: Version
    """The entry that opens it."""
    last: Version
    """Its last entry, so far."""


class SessionSpan(Value):
    """A game session. It lasts until the next one begins, so it holds the downtime after it."""

    number: int
    """Its number, from 1, which `session` takes."""
    title: str
    """Its heading in the chronicle."""
    first: Version
    """The entry that begins it."""
    last: Version
    """Its last entry, so far."""
    started_at: datetime
    """When it began, in UTC."""
    scenes: tuple[SceneSpan, ...]


class SessionList(Value):
    """The game sessions that are in force, oldest first."""

    version: Version
    sessions: tuple[SessionSpan, ...]


Outline = tuple[SessionSpan, ...]


class Sessions(Projection[Outline, SessionList]):
    reads_sentences = False

    def initial(self) -> Outline:
        return ()

    def evolve(self, state: Outline, entry: ShownEntry) -> Outline:
        here = entry.version
        for heading in () if entry.undone else filter(None, [event.data.heading() for event in entry.events]):
            state = _ending_at(state, here - 1)
            if heading.level == "session":
                state = (*state, SessionSpan(len(state) + 1, heading.title, here, here, entry.time, ()))
            elif state:
                scenes = (*state[-1].scenes, SceneSpan(heading.title, here, here))
                state = (*state[:-1], replace(state[-1], scenes=scenes))
        return state

    def render(self, state: Outline, view: View) -> SessionList:
        return SessionList(view.version, _ending_at(state, view.version))


def _ending_at(outline: Outline, version: int) -> Outline:
    """Extends the newest session and its newest scene. One that ends in the entry that began it keeps that entry."""
    if not outline:
        return outline
    session = outline[-1]
    scenes = session.scenes[:-1] + tuple(replace(s, last=max(s.first, version)) for s in session.scenes[-1:])
    return (*outline[:-1], replace(session, last=max(session.first, version), scenes=scenes))
