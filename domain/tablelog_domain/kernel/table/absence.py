"""Seats that are away, and the deadline for those that do not answer."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.kernel.commands import GM_ONLY, Actions
from tablelog_domain.kernel.engine.campaign import Table
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import NothingChanges, OutOfRange, WrongRole
from tablelog_domain.kernel.seats import anyone_present, seated
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.table.context import TableCommand, TableContext, TableTurn
from tablelog_domain.kernel.values import SeatId

OFFERED_DEADLINES = (30, 60, 300, 3_600, 43_200, 86_400, 259_200, 604_800)
MAX_DAYS_AWAY = 366
MAX_DEADLINE = 90 * 86_400
Seconds = Annotated[int, Meta(ge=1, le=MAX_DEADLINE, description="A number of seconds, up to 90 days.")]
Instant = Annotated[datetime, Meta(tz=True)]


class AwaySet(TableEvent, PublicEvent, tag="away-set"):
    """A seat goes away or comes back. While it is away, its default answers are sent for it."""

    seat: SeatId
    away: bool
    """Whether it is away from now on."""
    until: Instant | None
    """When it comes back by itself, or null."""

    def apply(self, table: Table) -> Table:
        seat = replace(table.seats[self.seat], away=self.away, away_until=self.until)
        # Deadlines stood still while the table was empty.
        counted_from = table.pacing.counted_from if anyone_present(table.seats) else table.time
        return table.with_seat(seat).with_pacing(counted_from=counted_from)

    def describe(self, names: Names) -> str:
        until = f" until {self.until:%Y-%m-%d %H:%M} UTC" if self.until else ""
        return f"{names[self.seat]} is away{until}." if self.away else f"{names[self.seat]} is back."


class SetAway(TableCommand, tag="set-away"):
    """Say that a seat is away, so that play does not wait for it, or that it is back. A GM may say so of anyone."""

    away: bool
    """True to go away, and false to come back."""
    seat: SeatId | None = None
    """Whose seat, if not your own."""
    until: Instant | None = None
    """When it comes back by itself: a time with its zone, within a year."""

    def check(self, at: TableContext) -> None:
        if self.seat not in (None, at.seat.id) and not at.is_gm:
            raise WrongRole("Only a GM may say that another seat is away or back.")
        seat = at.present(self.seat or at.seat.id, "gm", "player")
        if self.until and not self.away:
            raise OutOfRange("Only a seat that is away has an `until`.")
        if self.until and not timedelta() < self.until - at.now <= timedelta(MAX_DAYS_AWAY):
            raise OutOfRange(f"`until` must be in the future, and within {MAX_DAYS_AWAY} days.")
        if (self.away, self.until) == (seat.away, seat.away_until):
            raise NothingChanges(f"{seat.name} is {'away' if seat.away else 'here'} already.")

    def decide(self, turn: TableTurn) -> Events:
        yield AwaySet(self.seat or turn.seat.id, self.away, self.until.astimezone(UTC) if self.until else None)

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        if at.seat.away:
            yield cls(False).offer("I am back")
        else:
            yield (
                cls(True).offer("I am away").with_warning("Until you are back, your default answers are given for you.")
            )
        others = [at.seats[seat] for seat in seated(at.seats, "gm", "player") if seat != at.seat.id] if at.is_gm else []
        for away, label in ((True, "Mark a seat as away"), (False, "Mark a seat as back")):
            if who := [seat.id for seat in others if seat.away != away]:
                yield cls(away, who[0]).offer(label, seat=deliberate(choice("Who", who, at.name)))


class WelcomeBack(TableCommand, tag="welcome-back"):
    """The server's own, once the time that seats were away until has come."""

    def decide(self, turn: TableTurn) -> Events:
        for seat in turn.seats.values():
            if seat.away_until and seat.away_until <= turn.now:
                yield AwaySet(seat.id, False, None)


class DeadlineSet(TableEvent, PublicEvent, tag="deadline-set"):
    """The time that a prompt may stay unanswered changes. For the prompts that are open, it counts from now."""

    seconds: Seconds | None
    """How long, or null for no deadline."""

    def apply(self, table: Table) -> Table:
        return table.with_pacing(deadline_seconds=self.seconds, counted_from=table.time)

    def describe(self, names: Names) -> str:
        if self.seconds is None:
            return "There is no deadline for answers."
        return f"Each answer is due within {_duration(self.seconds)}."


def _duration(seconds: int) -> str:
    units = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))
    unit, size = next((unit, size) for unit, size in units if seconds % size == 0)
    return counted(seconds // size, unit)


class SetDeadline(TableCommand, tag="set-deadline"):
    """Limit how long a prompt waits. After that the server sends the default answer, even with nobody watching."""

    senders = GM_ONLY

    seconds: Seconds | None
    """How long, or null for no deadline."""

    def check(self, at: TableContext) -> None:
        if self.seconds is None and at.table.pacing.deadline_seconds is None:
            raise NothingChanges("There is no deadline.")

    def decide(self, turn: TableTurn) -> Events:
        yield DeadlineSet(self.seconds)

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        within = deliberate(choice("Answer within", OFFERED_DEADLINES, _duration))
        yield cls(86_400).offer("Set a deadline for answers", seconds=within)
        yield cls(None).offer("Lift the deadline")
