"""When each campaign must next be woken. A trigger writes its row with the entry; this is the reading side."""

import math
from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import bindparam, delete, select, update

from tablelog_domain.kernel.values import Value
from tablelog_service.store.columns import microseconds
from tablelog_service.store.database import Database
from tablelog_service.store.schema import campaigns, wakeups

NEVER = 0
"""As an entry's `wake_at`, it removes the campaign's wake-up."""

_system = select(campaigns.c.system).where(campaigns.c.id == wakeups.c.campaign).correlate(wakeups).scalar_subquery()


class Wakeup(Value):
    campaign: str
    system: str
    version: int
    """The entry that set it."""


def due_at(time: datetime) -> int:
    """As it is stored. An imported log may be dated before 1970, which must not read as `NEVER`."""
    return max(NEVER + 1, microseconds(time))


class Wakeups:
    """Only those of `systems`. Another game's stay due, for a node that has it or until it is installed again."""

    def __init__(self, database: Database, systems: Iterable[str]) -> None:
        self._database = database
        ours = _system.in_(list(systems))
        self._earliest = select(wakeups.c.due_at).where(ours).order_by(wakeups.c.due_at).limit(1)
        overdue = (
            select(wakeups.c.campaign).where(wakeups.c.due_at <= bindparam("now"), ours).order_by(wakeups.c.due_at)
        )
        self._claim = (
            update(wakeups)
            .where(wakeups.c.campaign.in_(overdue.limit(bindparam("most")).with_for_update(skip_locked=True)))
            .values(due_at=bindparam("until"))
            .returning(wakeups.c.campaign, _system, wakeups.c.version)
        )

    def earliest(self) -> float:
        """In seconds since 1970. Infinite if there is none."""
        return next((float(due) / 1e6 for (due,) in self._database.read(self._earliest)), math.inf)

    def claim(self, now: datetime, until: datetime, most: int) -> list[Wakeup]:
        """Take those that are longest overdue. They fall due again at `until`, in case this node dies."""
        with self._database.writing:
            rows = self._database.read(self._claim, now=due_at(now), until=due_at(until), most=most)
        return [Wakeup(*row) for row in rows]

    def move(self, wakeup: Wakeup, due: datetime | None) -> None:
        """Give it another time, or remove it. Does nothing if a newer entry has replaced it."""
        change = update(wakeups).values(due_at=due_at(due)) if due else delete(wakeups)
        self._database.write(change.where(wakeups.c.campaign == wakeup.campaign, wakeups.c.version == wakeup.version))
