"""The commands that work on an archive, with no server and no database."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import click
import msgspec

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.filtering import with_retractions
from tablelog_domain.kernel.prose import counted, listed
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import OWNER, Viewer, viewer_of
from tablelog_domain.kernel.table.base import VersionRange
from tablelog_domain.projections.filters import EventFilter, searchable
from tablelog_domain.projections.flat_events import FORMATS
from tablelog_domain.projections.index import Indexer
from tablelog_service.archive.checking import CheckedArchive
from tablelog_service.cli.terminal import progress, say
from tablelog_service.history import queries
from tablelog_service.history.runner import Runner
from tablelog_service.problems import BrokenArchive, UnknownSystem
from tablelog_service.registry import installed_systems
from tablelog_service.settings import SetupError

_archive = click.argument("file", metavar="ARCHIVE", type=click.File("rb"))
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, not sentences.")


@contextmanager
def _checked(file: IO[bytes], as_json: bool, at: int | None = None) -> Iterator[tuple[CheckedArchive, Campaign[Any]]]:
    """The archive, checked to its end, and the campaign at one version or the last. Exits with 1 if it is broken."""
    with tempfile.TemporaryFile() as copy:
        if not file.seekable():
            shutil.copyfileobj(file, copy)
            file = copy
        try:
            with CheckedArchive(file, installed_systems()) as archive:
                wanted, found = at or archive.header.version, None
                with progress("Checking", archive.header.version) as reached:
                    for _, state in archive.check():
                        reached(state.version)
                        found = state if state.version == wanted else found
                if found is None:
                    raise SetupError(f"The archive ends at version {archive.header.version}.")
                yield archive, found
        except UnknownSystem as unknown:
            if as_json:
                _print_json({"ok": False, "code": unknown.code, "detail": unknown.detail})
            raise SetupError(unknown.detail) from None
        except BrokenArchive as broken:
            if as_json:
                _print_json({"ok": False, "detail": broken.detail})
            else:
                say(f"The archive is broken. {broken.detail}", err=True)
            sys.exit(1)


def _print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)))


@click.command()
@_archive
@_json
def verify(file: IO[bytes], as_json: bool) -> None:
    """Check an archive's hash chain, its timeline and its revealed dice. Exits with 1 if it is broken."""
    with _checked(file, as_json) as (archive, state):
        verdict = archive.auditor.verdict()
    if as_json:
        _print_json(verdict)
        return
    say(f"“{state.table.name}” ({archive.ruleset.title}) is whole: {counted(state.version, 'entry', 'entries')}.")
    say(f"Its last hash is {state.hash}.")
    say(f"It holds {counted(len(verdict.rewinds), 'rewind')} and {counted(len(verdict.corrections), 'correction')}.")
    sealed = _versions(verdict.unverified)
    say(f"Draws in versions {sealed} are unverified: no seed is revealed." if sealed else "Every draw is verified.")
    if verdict.unverifiable:
        say(
            f"Those in versions {_versions(verdict.unverifiable)} never can be here: their seed stayed in the original."
        )
    if verdict.seeded:
        say(f"The campaign's creator chose the seed, and could foresee versions {_versions(verdict.seeded)}.")


def _versions(ranges: tuple[VersionRange, ...]) -> str:
    return listed(str(first) if first == last else f"{first}–{last}" for first, last in ranges)


def _viewer(state: Campaign[Any], wanted: str | None) -> Viewer:
    if wanted is None:
        return OWNER
    seats = state.table.seats.values()
    found = [seat for seat in seats if wanted == seat.id or wanted.strip().casefold() == seat.name.casefold()]
    if len(found) != 1:
        known = listed(f"{seat.id} ({seat.name!r})" for seat in found or seats)
        raise SetupError(f"{'Several seats are' if found else 'No seat is'} called {wanted!r}. Choose from {known}.")
    return viewer_of(found[0])


def _tell(runner: Runner, wanted: EventFilter) -> None:
    for entry in queries.matching(runner, wanted):
        for index, event in enumerate(wanted.events_of(entry)):
            marks = "(undone) " * entry.undone + "(secret) " * (not event.public)
            say(f"{'' if index else entry.version:>7}  {marks}{event.text}")
    for waiting in () if wanted else runner.view.table.waiting_on:
        say(f"Waiting for {listed(runner.now.names[seat] for seat in waiting.seats)}: {waiting.label}.")


def _character(runner: Runner, wanted: str) -> str:
    """Its id. Only the characters that the viewer knows are looked at."""
    index, names = runner.run(Indexer()), runner.now.names.every()
    found = [key for key, name in names.items() if searchable(name) == searchable(wanted) and index.knows(key)]
    if len(found) > 1:
        raise SetupError(f"Several characters are called {wanted!r}. Choose from {listed(found)}.")
    if not (found or index.knows(wanted)):
        raise SetupError(f"No character {wanted!r} is known. Give its full name, or its id.")
    return found[0] if found else wanted


@click.command()
@_archive
@click.option("--at", type=click.IntRange(1), help="Stop at this version.")
@click.option("--seat", help="Show only what this seat knew, by its id or name.")
@click.option("--type", "types", multiple=True, help="Only events of these types, with commas.")
@click.option("--by", help="Only what this seat sent, by its id or name.")
@click.option("--character", help="Only what concerns this character, by its id or name.")
@click.option("--session", type=int, help="Only this game session, by its number.")
@click.option("--search", "--q", "-q", default="", help="Only sentences that contain these words.")
@click.option("--format", "table_format", type=click.Choice(list(FORMATS)), help="Print a row for each event.")
@_json
def replay(
    file: IO[bytes],
    at: int | None,
    seat: str | None,
    types: tuple[str, ...],
    by: str | None,
    character: str | None,
    session: int | None,
    search: str,
    table_format: str | None,
    as_json: bool,
) -> None:
    """Tell an archive's events in order. With --json, print the view that they end in."""
    if as_json and (types or by or character or session is not None or search or table_format):
        raise SetupError("--json prints the view, which takes no filter. For events as JSON, use --format jsonl.")
    with _checked(file, as_json, at) as (archive, state):
        newest = archive.auditor.state
        assert newest is not None
        runner = Runner(archive.ruleset, "", archive, with_retractions(state, newest), _viewer(newest, seat))
        kinds = tuple(",".join(types).replace(",", " ").split())
        sender, character = by and _viewer(newest, by).seat, character and _character(runner, character)
        wanted = EventFilter(kinds, sender, character, session, search)
        try:
            if as_json:
                _print_json(runner.view)
            elif table_format:
                lines = FORMATS[table_format](queries.flat_events(runner, wanted))
                sys.stdout.buffer.writelines(map(str.encode, lines))
            else:
                _tell(runner, wanted)
        except Refusal as refusal:
            raise SetupError(refusal.detail) from None
