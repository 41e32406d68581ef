"""Table talk and whispers."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.kernel.commands import STAND_IN, Actions
from tablelog_domain.kernel.engine.campaign import Table
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.inputs import deliberate, subset, text_input
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.seats import EVERYONE, only, seated
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.table.context import TableCommand, TableContext, TableTurn
from tablelog_domain.kernel.values import SeatId, Text, distinct, minus


class Said(TableEvent, AddressedEvent, tag="said"):
    """A seat says something to the table, or whispers it."""

    bookkeeping = False
    personal = True

    seat: SeatId
    text: Text
    to: tuple[SeatId, ...] | None
    """The seats that it was whispered to, or null if everyone heard."""

    def apply(self, table: Table) -> Table:
        listeners = None if self.to is None else distinct((self.seat, *self.to))
        return replace(table, recent_words=table.recent_words.adding(table.version, self.seat, listeners))

    def describe(self, names: Names) -> str:
        if self.to is None:
            return f"{names[self.seat]} says: “{self.text}”"
        return f"{names[self.seat]} whispers to {listed(names[seat] for seat in self.to)}: “{self.text}”"


class Say(TableCommand, tag="say"):
    """Chat, or whisper. A rewind never takes it back, but `retract` does."""

    senders = ("gm", "player", "spectator")

    text: Text
    to: Annotated[tuple[SeatId, ...], Meta(min_length=1, max_length=128)] | None = None
    """Whisper to these seats. Only they, the sender and the campaign's owner see it."""

    def check(self, at: TableContext) -> None:
        for seat in self.to or ():
            at.present(seat)

    def decide(self, turn: TableTurn) -> Events:
        to = None if self.to is None else distinct(self.to)
        yield Said(turn.seat.id, self.text, to).shown_to(EVERYONE if to is None else only(turn.seat.id, *to))

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        yield cls(STAND_IN).offer("Say", text=text_input("Message"))
        if others := minus(seated(at.seats, *cls.senders), at.seat.id):
            to = deliberate(subset("To", others, at.name, least=1))
            yield cls(STAND_IN, others[:1]).offer("Whisper", text=text_input("Message"), to=to)
