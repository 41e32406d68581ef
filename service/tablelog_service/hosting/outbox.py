"""The notifications that wait to be delivered. A trigger writes them with their entry; this is the reading side."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Text, bindparam, case, cast, delete, func, select, update

from tablelog_domain.kernel.values import Value
from tablelog_service.logs import log
from tablelog_service.store.columns import from_now
from tablelog_service.store.database import Database
from tablelog_service.store.schema import campaigns, deliveries, webhooks

CLAIM_FOR = timedelta(seconds=5)
"""A node renews its claims while it lives."""
FIRST_RETRY = timedelta(seconds=1)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=3)
MAX_BACKLOG = 100_000
"""For each webhook."""
DOWN_AFTER = 10
"""With this many failures in a row, a receiver counts as down."""
_CHUNK = 500


class Endpoint(Value):
    id: str
    url: str
    secret: str
    failures: int
    has_work: bool | None


class Delivery(Value):
    id: str
    campaign: str
    type: str
    seat: str | None
    external_id: str | None
    """As it is stored."""
    version: int
    time: int
    attempts: int
    """Counting this one."""
    system: str


class DeliveryAttempt(Value):
    endpoint: Endpoint
    delivery: Delivery
    error: str | None


def _of_its_campaign(column: ColumnElement[Any]) -> ColumnElement[Any]:
    return select(column).where(campaigns.c.id == deliveries.c.campaign).correlate(deliveries).scalar_subquery()


def _among_unlocked(*conditions: ColumnElement[bool], most: Any = None) -> ColumnElement[bool]:
    """Never waits for a row that a command is writing, so that the two cannot deadlock."""
    chosen = select(deliveries.c.id).where(*conditions).order_by(deliveries.c.due_at).limit(most).correlate(None)
    return deliveries.c.id.in_(chosen.with_for_update(skip_locked=True))


_is_due = deliveries.c.due_at <= bindparam("now")
_earliest = select(func.min(deliveries.c.due_at)).where(deliveries.c.webhook == webhooks.c.id).scalar_subquery()
_ENDPOINTS = select(*webhooks.c["id", "url", "secret", "failures"], _earliest <= bindparam("now"))
# From its first attempt an `entry.appended` has an id of its own, so that no newer one can change its body.
_is_open = (deliveries.c.type == "entry.appended") & (deliveries.c.attempts == 0)
_kept_id = case((_is_open, deliveries.c.id + " " + cast(deliveries.c.version, Text)), else_=deliveries.c.id)
_claimable = deliveries.c.webhook == bindparam("endpoint"), _is_due, _of_its_campaign(campaigns.c.visible)
_CLAIM = (
    update(deliveries)
    .where(_among_unlocked(*_claimable, most=bindparam("most")))
    .values(id=_kept_id, due_at=bindparam("until"), attempts=deliveries.c.attempts + 1)
    .returning(*deliveries.c[Delivery.__struct_fields__[:-1]], _of_its_campaign(campaigns.c.system))
)
_these = deliveries.c.id.in_(bindparam("ids", expanding=True))
_POSTPONE = update(deliveries).where(_these).values(due_at=bindparam("until"))
_REMOVE = delete(deliveries).where(_these)


def _chunks(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    return (ids[first : first + _CHUNK] for first in range(0, len(ids), _CHUNK))


def retry_after(attempts: int) -> timedelta:
    return min(FIRST_RETRY * (1 << min(attempts - 1, 20)), LONGEST_RETRY)


class Outbox:
    """Every method blocks: call it on a thread."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def endpoints(self) -> list[Endpoint]:
        return [Endpoint(*row) for row in self._database.read(_ENDPOINTS, now=from_now())]

    def claim(self, endpoint: str, most: int) -> list[Delivery]:
        """Take those that are longest due. Unless the claim is renewed or settled, they fall due again."""
        with self._database.writing:
            rows = self._database.read(_CLAIM, endpoint=endpoint, most=most, now=from_now(), until=from_now(CLAIM_FOR))
        return sorted((Delivery(*row) for row in rows), key=lambda delivery: delivery.time)

    def renew(self, ids: Sequence[str]) -> None:
        self._postpone(ids, CLAIM_FOR)

    def _postpone(self, ids: Sequence[str], wait: timedelta) -> None:
        for chunk in _chunks(ids):
            self._database.write(_POSTPONE, {"ids": chunk, "until": from_now(wait)})

    def settle(self, attempts: Sequence[DeliveryAttempt]) -> None:
        """`attempts` are in the order in which they ended."""
        by_endpoint, failed = defaultdict[str, list[DeliveryAttempt]](list), defaultdict[timedelta, list[str]](list)
        for attempt in attempts:
            by_endpoint[attempt.endpoint.id].append(attempt)
            if attempt.error:
                failed[retry_after(attempt.delivery.attempts)].append(attempt.delivery.id)
        for chunk in _chunks([attempt.delivery.id for attempt in attempts if not attempt.error]):
            self._database.write(_REMOVE, {"ids": chunk})
        for wait, ids in failed.items():
            self._postpone(ids, wait)
        for its_attempts in by_endpoint.values():
            self._record(its_attempts)

    def _record(self, attempts: Sequence[DeliveryAttempt]) -> None:
        endpoint = attempts[-1].endpoint
        changes: dict[str, object] = {}
        if successes := [index for index, attempt in enumerate(attempts) if not attempt.error]:
            changes |= {"last_success_at": from_now(), "failures": len(attempts) - 1 - successes[-1]}
        else:
            changes |= {"failures": webhooks.c.failures + len(attempts)}
        if errors := [attempt.error for attempt in attempts if attempt.error]:
            changes |= {"last_failure_at": from_now(), "last_error": errors[-1]}
            if not endpoint.failures:
                log.warning("webhook-failing", webhook=endpoint.id, cause=errors[-1])
        self._database.write(update(webhooks).where(webhooks.c.id == endpoint.id).values(changes))
        if successes and endpoint.failures >= DOWN_AFTER:
            # It is back, so nothing need sit out a long wait. No claim lasts that long.
            waiting = _among_unlocked(
                deliveries.c.webhook == endpoint.id, deliveries.c.due_at > from_now(2 * CLAIM_FOR)
            )
            self._database.write(update(deliveries).where(waiting).values(due_at=from_now()))

    def trim(self) -> None:
        """Drop what is too old, what is over a backlog's limit, and what is left of deleted webhooks."""
        oldest_kept = from_now(-GIVE_UP_AFTER)
        exists_still = deliveries.c.webhook.in_(select(webhooks.c.id))
        backlogs = select(deliveries.c.webhook, exists_still, func.count(), func.min(deliveries.c.time))
        for webhook, is_registered, count, oldest in self._database.read(backlogs.group_by(deliveries.c.webhook)):
            its = select(deliveries.c.id).where(deliveries.c.webhook == webhook)
            if not is_registered:
                self._drop(webhook, its)
                continue
            if oldest < oldest_kept:
                self._drop(webhook, its.where(deliveries.c.time < oldest_kept))
            if count > MAX_BACKLOG:
                # Those that a newer one outdates go first, so that a busy campaign cannot push out a quiet one's news.
                alike = deliveries.c["campaign", "type", "seat"]
                rank = func.row_number().over(partition_by=alike, order_by=deliveries.c.version.desc())
                self._drop(webhook, its.order_by(rank, deliveries.c.time.desc()).offset(MAX_BACKLOG))

    def _drop(self, webhook: str, query: Any) -> None:
        dropped = 0
        for chunk in _chunks([each for (each,) in self._database.read(query)]):
            dropped += self._database.write(delete(deliveries).where(_among_unlocked(_these)), {"ids": chunk})
        counted = update(webhooks).where(webhooks.c.id == webhook).values(dropped=webhooks.c.dropped + dropped)
        if dropped and self._database.write(counted):
            log.warning("notifications-dropped", webhook=webhook, count=dropped)
