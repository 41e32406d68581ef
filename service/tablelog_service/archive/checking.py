"""Checks an archive line by line, and folds every branch of it, in bounded memory."""

import tempfile
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import IO, Any, Self

import msgspec

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import OWNER
from tablelog_domain.projections.audit import Auditor
from tablelog_service.archive.format import FORMAT, FORMAT_VERSION, Header
from tablelog_service.archive.reading import ObjectReader, broken, canonical_text
from tablelog_service.archive.serving import unplayable, unshowable
from tablelog_service.problems import UnknownSystem
from tablelog_service.settings import MAX_ARCHIVE_BYTES

_INDENTED = 8
"""How many times larger a tool's indentation and escapes may have made an archive."""


def _read_header(line: int, value: dict[str, Any] | None, systems: Mapping[str, Ruleset[Any]]) -> Header:
    if value is None:
        raise broken(line, "the file is empty")
    if value.get("format") != FORMAT:
        raise broken(line, 'this is not a Tablelog archive, whose first line has "format": "tablelog"')
    if isinstance(newer := value.get("format_version"), int) and newer != FORMAT_VERSION:
        raise broken(line, f"the archive has format {newer}, and this release reads format {FORMAT_VERSION}")
    try:
        header = msgspec.convert(value, Header)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise broken(line, f"the header is not valid ({error})") from None
    if header.system not in systems:
        raise UnknownSystem(f"The archive's game, {header.system[:50]!r}, is not installed here. Install it first.")
    return header


class CheckedArchive:
    """What has been checked so far is a `Log`, spooled to a temporary file in its canonical form."""

    def __init__(
        self,
        file: IO[bytes],
        systems: Mapping[str, Ruleset[Any]],
        most_bytes: int = MAX_ARCHIVE_BYTES,
        pause: Callable[[], None] = lambda: None,
    ) -> None:
        self._pause = pause
        self._most_bytes = most_bytes
        self._reader = ObjectReader(file, most_bytes * _INDENTED)
        self._objects = iter(self._reader)
        header_line, value = next(self._objects, (1, None))
        self.header = _read_header(header_line, value, systems)
        self.ruleset = systems[self.header.system]
        self.auditor = Auditor(self.ruleset, self, OWNER)
        self._lines = array("Q", [header_line])
        self._offsets = array("Q", [0])

    def __enter__(self) -> Self:
        self._spool = tempfile.TemporaryFile()
        return self

    def __exit__(self, *_: object) -> None:
        self._spool.close()
        self._reader.release()

    def entries(self, after: int, upto: int) -> Iterator[AnyEntry]:
        for version in range(after, min(upto, len(self._offsets) - 1)):
            self._pause()
            self._spool.seek(self._offsets[version])
            text = self._spool.read(self._offsets[version + 1] - self._offsets[version])
            yield vocabulary_of(self.ruleset).read_entry(text)

    def entries_at(self, versions: Sequence[int]) -> Iterator[AnyEntry]:
        return (entry for version in versions for entry in self.entries(version - 1, version))

    def checkpoint(self, upto: int) -> None:
        return None

    def check(self) -> Iterator[tuple[bytes, Campaign[Any]]]:
        """Each entry's stored text, with the campaign after it. Raises `BrokenArchive` at the first fault."""
        header, state = self.header, None
        for version, (line, value) in enumerate(self._objects, start=1):
            if version > header.version:
                raise broken(line, f"the header says that the log ends at version {header.version}, and it goes on")
            self._pause()
            text = self._keep(line, value)
            entry = self.auditor.take(version, text)
            if entry is None or (state := self.auditor.state) is None:
                found = self.auditor.findings[0]
                raise broken(self._lines[found.version], found.cause)
            if cause := unshowable(self.ruleset, entry, state):
                raise broken(line, cause)
            yield text, state
        if state is None or state.version < header.version:
            cause = f"the file is cut off: it ends at version {self.auditor.version} of {header.version}"
            raise broken(self._lines[-1] + 1, cause)
        if state.hash != header.hash:
            raise broken(self._lines[0], "the header's hash is not the last entry's")
        if cause := unplayable(self.ruleset, state):
            raise broken(self._lines[-1], cause)

    def _keep(self, line: int, value: dict[str, Any]) -> bytes:
        try:
            text = canonical_text(value, self.auditor.state.hash if self.auditor.state else "")
        except (UnicodeError, RecursionError):
            raise broken(line, "it holds bytes that are not text; save the archive as UTF-8") from None
        if self._offsets[-1] + len(text) > self._most_bytes:
            raise broken(line, "the archive is larger than a campaign may be")
        if self._spool.tell() != self._offsets[-1]:
            self._spool.seek(self._offsets[-1])
        self._spool.write(text)
        self._offsets.append(self._offsets[-1] + len(text))
        self._lines.append(line)
        return text
