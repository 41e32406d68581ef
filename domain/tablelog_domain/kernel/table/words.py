"""The events that hold only a seat's own words, and the event that takes them back."""

from msgspec.structs import replace

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Table
from tablelog_domain.kernel.events import AddressedEvent, Event, EventWithAudience
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.seats import EVERYONE
from tablelog_domain.kernel.story import Narrated
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.table.chat import Said
from tablelog_domain.kernel.values import SeatId, Version

Words = Said | Narrated
RETRACTED = "[retracted]"
"""The text that stands in for words that were taken back."""


class WordsRetracted(TableEvent, AddressedEvent, tag="words-retracted"):
    """The chat, whisper or narration of an earlier entry is taken back. Stop showing any copy that you hold.

    Only those who saw the words see this.
    """

    version: Version
    """The entry that held the words."""
    seat: SeatId | None
    """Who took them back. Null in a fork, if that happened in the original after the version that was copied."""

    def apply(self, table: Table) -> Table:
        retracted = spans.merged((*table.retracted, (self.version, self.version)))
        return replace(table, retracted=retracted, recent_words=table.recent_words.without(self.version))

    def describe(self, names: Names) -> str:
        if self.seat is None:
            return f"The words of version {self.version} are taken back."
        return f"{names[self.seat]} takes back the words of version {self.version}."


def is_whisper(event: EventWithAudience[Event]) -> bool:
    """A whisper's retraction counts as one, since it tells of it."""
    return event.audience != EVERYONE and isinstance(event.data, Said | WordsRetracted)


def without_words(event: EventWithAudience[Event]) -> EventWithAudience[Event]:
    return replace(event, data=replace(event.data, text=RETRACTED)) if isinstance(event.data, Words) else event
