"""Which events a question is about. A filter looks only at what the viewer was shown."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from tablelog_domain.kernel.engine.filtering import ShownEntry, ShownEvent
from tablelog_domain.kernel.values import type_of

_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters whose stroke Unicode does not count as an accent, and the quotes that phones type.
_PLAIN = str.maketrans("øłđı‘’“”", "oldi''\"\"")
_TERM = re.compile(r'"([^"]+)"|(\S+)')


def searchable(text: str) -> str:
    """Without case, accents or runs of white space."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(unicodedata.normalize("NFC", bare).translate(_PLAIN).split())


@dataclass(frozen=True)
class EventFilter:
    """One event must meet every condition that is set."""

    types: tuple[str, ...] = ()
    seat: str | None = None
    character: str | None = None
    session: int | None = None
    """`matches` leaves it to the caller, who reads only that session's entries."""
    search: str = ""

    def __bool__(self) -> bool:
        return self.is_selective or self.session is not None

    @property
    def is_selective(self) -> bool:
        """Whether it tells the events of one session apart."""
        return bool(self.types or self.seat or self.character or self.terms)

    @cached_property
    def terms(self) -> list[str]:
        """The words of the search, and its phrases in double quotes. A sentence must contain each."""
        return [phrase or word for phrase, word in _TERM.findall(searchable(self.search))]

    def matches(self, entry: ShownEntry, event: ShownEvent) -> bool:
        return (
            (not self.types or type_of(event.data) in self.types)
            and (not self.seat or entry.seat == self.seat)
            and (not self.character or self.character in event.about)
            and (not self.terms or all(map(searchable(event.text).__contains__, self.terms)))
        )

    def events_of(self, entry: ShownEntry) -> list[ShownEvent]:
        return [event for event in entry.events if self.matches(entry, event)]
