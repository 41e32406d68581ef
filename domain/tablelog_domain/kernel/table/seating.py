"""Seats and their tokens. The campaign's owner manages them all, and a seat its own."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablelog_domain.kernel.engine.campaign import Table
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import Refusal, TooMany
from tablelog_domain.kernel.seats import Role, Seat, only, seated
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.table.consent import carry_agreed
from tablelog_domain.kernel.table.context import TableCommand, TableContext, TableTurn
from tablelog_domain.kernel.turn import ROLE_NAMES
from tablelog_domain.kernel.values import Name, SeatId, put

MAX_SEATS = 128
MAX_SEATS_EVER = 1_024


class NeedsGm(Refusal):
    """A campaign always has a GM."""


class SeatAdded(TableEvent, PublicEvent, tag="seat-added"):
    """Someone joins the table."""

    seat: SeatId
    name: Name
    role: Role
    """What the seat may do."""

    def apply(self, table: Table) -> Table:
        return replace(table, seats=put(table.seats, self.seat, Seat(self.seat, self.name, self.role)))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.seat, self.name),)

    def describe(self, names: Names) -> str:
        return f"{self.name} joins the table as {ROLE_NAMES[self.role]}."


class SeatRenamed(TableEvent, PublicEvent, tag="seat-renamed"):
    """A seat takes another name, which older entries are then described by too."""

    seat: SeatId
    name: Name
    former_name: Name

    def apply(self, table: Table) -> Table:
        return replace(table, seats=put(table.seats, self.seat, replace(table.seats[self.seat], name=self.name)))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.seat, self.name),)

    def describe(self, names: Names) -> str:
        return f"{self.former_name} is now called {self.name}."


def _starting_over(table: Table, seat: Seat) -> Table:
    """With that seat, and without the standing orders and proposals that it had."""
    orders = tuple(order for order in table.pacing.orders if order.seat != seat.id)
    proposals = tuple(proposal for proposal in table.proposals if proposal.seat != seat.id)
    return replace(table, proposals=proposals).with_seat(seat).with_pacing(orders=orders)


class SeatRoleChanged(TableEvent, PublicEvent, tag="seat-role-changed"):
    """A seat takes another role. Its proposals and standing orders end; its characters stay, for a GM to hand over."""

    seat: SeatId
    role: Role
    """What the seat may do from now on."""
    former_role: Role
    """What it could do until now."""

    def apply(self, table: Table) -> Table:
        seat = replace(table.seats[self.seat], role=self.role)
        if self.role == "spectator":  # Which could never say that it is back.
            seat = replace(seat, away=False, away_until=None)
        return _starting_over(table, seat)

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} is now {ROLE_NAMES[self.role]}."


class SeatRemoved(TableEvent, PublicEvent, tag="seat-removed"):
    """Someone leaves the table. Their tokens and proposals end; their characters stay, for a GM to hand over."""

    seat: SeatId

    def apply(self, table: Table) -> Table:
        return _starting_over(table, replace(table.seats[self.seat], removed=True, away=False, away_until=None))

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} leaves the table."


class TokenReplaced(TableEvent, AddressedEvent, tag="token-replaced"):
    """A new token ends the old one of its kind. Only its holder and the owner see this; neither token is in it."""

    seat: SeatId | None
    """Whose token, or null for the owner's."""
    read_only: bool
    """Whether it is the token that can only read."""

    def describe(self, names: Names) -> str:
        return f"{names[self.seat] if self.seat else 'The owner'} gets a new {'read-only ' * self.read_only}token."


class AddSeat(TableCommand, tag="add-seat"):
    name: str
    role: Role

    def check(self, at: TableContext) -> None:
        if len(seated(at.seats, *ROLE_NAMES)) >= MAX_SEATS:
            raise TooMany(f"A table has at most {MAX_SEATS} seats.")
        if len(at.seats) >= MAX_SEATS_EVER:
            raise TooMany(f"A campaign has at most {MAX_SEATS_EVER:,} seats in its life, removed ones included.")

    def decide(self, turn: TableTurn) -> Events:
        yield SeatAdded(turn.fresh_id("s"), self.name, self.role)


class RenameSeat(TableCommand, tag="rename-seat"):
    senders = tuple(ROLE_NAMES)

    seat: str
    name: str

    def check(self, at: TableContext) -> None:
        at.present(self.seat)

    def decide(self, turn: TableTurn) -> Events:
        yield SeatRenamed(self.seat, self.name, turn.seats[self.seat].name)


class ChangeRole(TableCommand, tag="change-role"):
    looks_back = True

    seat: str
    role: Role
    name: str | None = None
    """A new name, to take in the same entry."""

    def check(self, at: TableContext) -> None:
        at.present(self.seat)
        if self.role != "gm" and seated(at.seats, "gm") == (self.seat,):
            raise NeedsGm("A campaign always has a GM. The owner must make another before this one changes role.")

    def decide(self, turn: TableTurn) -> Events:
        seat = turn.seats[self.seat]
        if self.name and self.name != seat.name:
            yield SeatRenamed(seat.id, self.name, seat.name)
        yield SeatRoleChanged(seat.id, self.role, seat.role)
        yield from carry_agreed(turn)


class RemoveSeat(TableCommand, tag="remove-seat"):
    senders = tuple(ROLE_NAMES)
    looks_back = True

    seat: str

    def check(self, at: TableContext) -> None:
        if seated(at.seats, "gm") == (at.present(self.seat).id,):
            raise NeedsGm("A campaign always has a GM. The owner must add another before this one can go.")

    def decide(self, turn: TableTurn) -> Events:
        yield SeatRemoved(self.seat)
        yield from carry_agreed(turn)


class ReplaceToken(TableCommand, tag="replace-token"):
    senders = tuple(ROLE_NAMES)
    works_when_closed = True

    seat: str | None
    read_only: bool

    def check(self, at: TableContext) -> None:
        if self.seat is not None:
            at.present(self.seat)

    def decide(self, turn: TableTurn) -> Events:
        yield TokenReplaced(self.seat, self.read_only).shown_to(only(self.seat) if self.seat else only())
