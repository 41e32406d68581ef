"""One flat row for each event, as JSON Lines or as CSV, for a spreadsheet or a data frame."""

import csv
import io
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter

import msgspec

from tablelog_domain.kernel.engine.filtering import ShownEntry, View
from tablelog_domain.kernel.events import Event
from tablelog_domain.kernel.prose import printable
from tablelog_domain.kernel.values import Value, type_of
from tablelog_domain.projections.filters import EventFilter
from tablelog_domain.projections.protocol import Projection
from tablelog_domain.projections.sessions import Outline

_FIRST = attrgetter("first")
# What a spreadsheet takes for the start of a formula, in the full-width forms too.
_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@\uff0d\uff1d\uff0b\uff20]")


class FlatEvent(Value):
    version: int
    time: datetime
    session: int | None
    scene: str | None
    seat: str | None
    type: str
    about: tuple[str, ...]
    public: bool
    undone: bool
    text: str
    data: Event


Rows = tuple[FlatEvent, ...]


@dataclass(frozen=True)
class FlatEvents(Projection[Rows, Rows]):
    outline: Outline
    wanted: EventFilter

    def initial(self) -> Rows:
        return ()

    def evolve(self, state: Rows, entry: ShownEntry) -> Rows:
        start = entry.version, entry.time, *self._place(entry.version), entry.seat
        return state + tuple(
            FlatEvent(*start, type_of(event.data), event.about, event.public, entry.undone, event.text, event.data)
            for event in self.wanted.events_of(entry)
        )

    def render(self, state: Rows, view: View) -> Rows:
        return state

    def _place(self, version: int) -> tuple[int | None, str | None]:
        """The session's number and the scene's title."""
        session = bisect_right(self.outline, version, key=_FIRST)
        scenes = self.outline[session - 1].scenes if session else ()
        scene = bisect_right(scenes, version, key=_FIRST)
        return session or None, scenes[scene - 1].title if scene else None


def _json(value: object) -> str:
    # These end no line of JSON Lines, but some line readers think so.
    text = msgspec.json.encode(value).decode()
    return text.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def as_json_lines(rows: Iterable[FlatEvent]) -> Iterator[str]:
    return (f"{_json(row)}\n" for row in rows)


def _text_cell(text: str) -> str:
    """A spreadsheet takes whatever follows an apostrophe for text."""
    return printable(f"'{text}" if _FORMULA.match(text) else text)


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    # All text is quoted, since an importer may also split at semicolons and tabs.
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return line.getvalue()


def as_csv(rows: Iterable[FlatEvent]) -> Iterator[str]:
    """Without the byte-order mark, Excel would not read it as UTF-8."""
    yield "\ufeff" + ",".join(FlatEvent.__struct_fields__) + "\r\n"
    for row in rows:
        time, scene, about = msgspec.to_builtins(row.time), _text_cell(row.scene or ""), _text_cell(" ".join(row.about))
        where = row.version, time, row.session, scene, _text_cell(row.seat or "")
        flags = _json(row.public), _json(row.undone)
        yield _csv_line((*where, row.type, about, *flags, _text_cell(row.text), _json(row.data)))


FORMATS = {"csv": as_csv, "jsonl": as_json_lines}
