"""The questions that take filters. Each refuses what this viewer knows nothing of, whether it exists or not."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from tablelog_domain.kernel.engine.filtering import ShownEntry
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.prose import counted, listed
from tablelog_domain.kernel.refusals import UnknownCharacter, UnknownSeat
from tablelog_domain.kernel.values import MAX_VERSION, type_of
from tablelog_domain.projections.chronicle import Story, Storyteller, one_session, without_empty_parts
from tablelog_domain.projections.filters import EventFilter
from tablelog_domain.projections.flat_events import FlatEvent, FlatEvents
from tablelog_domain.projections.index import Indexer
from tablelog_domain.projections.protocol import project
from tablelog_domain.projections.series import SeriesList, Tracks
from tablelog_domain.projections.sessions import Outline, Sessions, SessionSpan
from tablelog_domain.projections.stats import Statistics, Stats
from tablelog_service.history.runner import Runner
from tablelog_service.problems import UnknownEventType, UnknownSession, UnknownTrack

BATCH = 100
PAGE_CHARACTERS = 2 * 2**20
"""A page ends once its sentences are this long."""


def _session(outline: Outline, number: int) -> SessionSpan:
    if not 1 <= number <= len(outline):
        raise UnknownSession(f"There is no session {number}: the campaign has {counted(len(outline), 'session')}.")
    return outline[number - 1]


def _require_character(runner: Runner, character: str) -> None:
    if not runner.run(Indexer()).knows(character):
        raise UnknownCharacter(f"No character “{character}” is known. Name one by its id, as in an event's `about`.")


def _require_known(runner: Runner, wanted: EventFilter) -> None:
    if wanted.types and (unknown := set(wanted.types) - set(map(type_of, vocabulary_of(runner.ruleset).events))):
        raise UnknownEventType(f"{runner.ruleset.title} has no event of the type “{min(unknown)}”.")
    if wanted.seat and wanted.seat not in runner.now.table.seats:
        raise UnknownSeat(f"No seat “{wanted.seat}” has been at the table. Name one by its id.")
    if wanted.character:
        _require_character(runner, wanted.character)


def matching(
    runner: Runner, wanted: EventFilter, first: int = 1, last: int = MAX_VERSION, backward: bool = False
) -> Iterator[ShownEntry]:
    """The entries with a shown event that matches. It refuses at once, and reads only as they are taken."""
    _require_known(runner, wanted)
    last = min(last, runner.now.version)
    if wanted.session is not None:
        session = _session(runner.run(Sessions()).sessions, wanted.session)
        first, last = max(first, session.first), min(last, session.last)
    if wanted.is_selective:
        entries = _in_batches(runner, runner.run(Indexer()).candidates(wanted, first, last, backward))
    else:
        entries = _in_batches(runner, reversed(range(first, last + 1))) if backward else runner.shown(first, last)
    return filter(wanted.events_of, entries)


def _in_batches(runner: Runner, versions: Iterator[int]) -> Iterator[ShownEntry]:
    while batch := list(islice(versions, BATCH)):
        yield from runner.shown_at(batch)


def page(
    runner: Runner, wanted: EventFilter, after: int, before: int | None, limit: int
) -> tuple[list[ShownEntry], int]:
    """The entries, oldest first, and the `after` of the next page. With `before`, the newest that match."""
    backward, found, size = before is not None, [], 0
    for entry in matching(runner, wanted, after + 1, MAX_VERSION if before is None else before - 1, backward):
        found.append(entry)
        size += sum(len(event.text) for event in entry.events)
        if len(found) == limit or size > PAGE_CHARACTERS:
            return (found[::-1], found[0].version) if backward else (found, entry.version)
    if backward:
        return found[::-1], found[0].version if found else after
    return found, runner.now.version


def flat_events(runner: Runner, wanted: EventFilter, after: int = 0) -> Iterator[FlatEvent]:
    entries = matching(runner, wanted, after + 1)
    return runner.stream(FlatEvents(runner.run(Sessions()).sessions, wanted), entries)


def story(runner: Runner, teller: Storyteller, session: int | None = None) -> Story:
    if teller.character:
        _require_character(runner, teller.character)
    if session is None:
        told = runner.stream(teller, runner.shown(1, runner.now.version))
    else:
        # The entry that begins a session may first finish the one before, so the story is cut at the headings.
        outline = runner.run(Sessions()).sessions
        span = _session(outline, session)
        earlier = sum(each.first == span.first for each in outline[: session - 1])
        told = one_session(runner.stream(teller, runner.shown(span.first, span.last + 1)), earlier + 1)
    return without_empty_parts(told) if teller.character else told


def stats(runner: Runner, session: int | None = None) -> Stats:
    if session is None:
        return runner.run(Statistics())
    span = _session(runner.run(Sessions()).sessions, session)
    return project(Statistics(), runner.shown(span.first, span.last), runner.view)


def series(runner: Runner, character: str | None = None, tracks: tuple[str, ...] = ()) -> SeriesList:
    known = [track.id for track in runner.ruleset.tracks]
    if unknown := set(tracks) - set(known):
        raise UnknownTrack(f"There is no track “{min(unknown)}”. {runner.ruleset.title} has {listed(known) or 'none'}.")
    every = runner.run(Tracks(runner.ruleset, runner.viewer))
    found = [each for each in every.series if not character or each.character == character]
    if character and not found:
        _require_character(runner, character)
    return replace(every, series=[each for each in found if not tracks or each.track in tracks])
