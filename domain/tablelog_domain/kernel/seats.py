"""Who sits at a table, and who may see an event."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Literal

from tablelog_domain.kernel.values import Name, SeatId, Value

Role = Literal["gm", "player", "spectator"]


class Seat(Value):
    """A place at the table."""

    id: SeatId
    name: Name
    role: Role
    """A `gm` runs the game, a `player` plays it, and a `spectator` may only watch and chat."""
    removed: bool = False
    """A removed seat keeps its name in the history, and has no token."""
    away: bool = False
    """Whether play goes on without it, by its default answers."""
    away_until: datetime | None = None
    """When it comes back by itself, or null."""


Seats = Mapping[str, Seat]


def seated(seats: Seats, *roles: Role) -> tuple[str, ...]:
    """The ids of the seats that have one of these roles and are still at the table."""
    return tuple([seat.id for seat in seats.values() if seat.role in roles and not seat.removed])


def anyone_present(seats: Seats) -> bool:
    return any(seat.role != "spectator" and not (seat.away or seat.removed) for seat in seats.values())


Runner = str | None
"""Who runs a character: a player's seat, or None for the GMs, who run theirs together."""


def runner_of(seat: Seat) -> Runner:
    return None if seat.role == "gm" else seat.id


def seats_of(runners: Iterable[Runner], seats: Seats) -> tuple[str, ...]:
    """The seats that answer for some runners, none twice."""
    found: list[str] = []
    for runner in runners:
        found += (runner,) if runner else seated(seats, "gm")
    return tuple(dict.fromkeys(found))


class PrivateAudience(Value):
    """The seats that may know a secret."""

    seats: tuple[str, ...]
    gms: bool
    """Whether every GM knows it too, those who join later included."""


Audience = Literal["everyone"] | PrivateAudience
EVERYONE: Audience = "everyone"
GMS = PrivateAudience((), gms=True)


def only(*seats: str) -> PrivateAudience:
    return PrivateAudience(tuple(sorted(set(seats))) if len(seats) > 1 else seats, gms=False)


def with_gms(*seats: str) -> PrivateAudience:
    return PrivateAudience(tuple(sorted(set(seats))) if len(seats) > 1 else seats, gms=True)


class Viewer(Value, omit_defaults=True):
    """Whoever is looking: a seat, or the campaign's owner, who has none and sees everything."""

    seat: str | None
    role: Role | Literal["owner"]
    whispers: bool = True
    """False hides every whisper, even those that this viewer was sent."""

    @property
    def sees_as_gm(self) -> bool:
        return self.role in ("gm", "owner")

    def sees(self, audience: Audience) -> bool:
        if isinstance(audience, str) or self.role == "owner":
            return True
        return self.seat in audience.seats or (audience.gms and self.role == "gm")


OWNER = Viewer(None, "owner")
PUBLIC = Viewer("public", "spectator")
"""Sees what everyone does. No seat has its id. With None, a game could take it for whoever runs the GMs' characters."""


def viewer_of(seat: Seat) -> Viewer:
    return Viewer(seat.id, seat.role)
