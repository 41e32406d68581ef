"""The endpoints that a host has registered, and how each is doing."""

import base64
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Literal

from msgspec import Meta
from sqlalchemy import delete, func, literal, select

from tablelog_domain.kernel.refusals import TooMany
from tablelog_domain.kernel.values import Value
from tablelog_service.hosting.hosts import AllowedHosts
from tablelog_service.store.columns import microseconds, time_of
from tablelog_service.store.schema import deliveries, webhooks
from tablelog_service.store.store import Store

MAX_WEBHOOKS = 32
SECRET_PREFIX = "whsec_"

NotificationType = Literal["seat.awaited", "entry.appended", "campaign.ended"]
WebhookId = Annotated[str, Meta(description="The webhook's id.")]


class WebhookWithSecret(Value):
    """A new webhook, with the secret that its requests are signed by."""

    id: WebhookId
    secret: str
    """Shown only now. Give it to any Standard Webhooks library."""


class Webhook(Value):
    """An endpoint that is told of every campaign on this server."""

    id: WebhookId
    url: str
    """Where its notifications are posted."""
    types: list[NotificationType]
    """Which it gets."""
    created_at: datetime
    """When it was registered, in UTC."""
    state: Literal["ok", "failing", "blocked"]
    """`failing` if the last attempt failed, and `blocked` if `--webhook-hosts` no longer lists its host."""
    pending: int
    """How many notifications it has yet to acknowledge."""
    failures: int
    """How many attempts have failed since the last one that did not."""
    dropped: int
    """How many notifications were ever given up, as too old or too many."""
    last_success_at: datetime | None
    """When it last answered 2xx."""
    last_failure_at: datetime | None
    """When an attempt last failed."""
    last_error: str | None
    """Why, such as `HTTP 503` or `timed out`."""


class Webhooks:
    """Every method blocks: call it on a thread."""

    def __init__(self, store: Store, hosts: AllowedHosts) -> None:
        self._database = store.database
        self._insert = store.insert
        self.hosts = hosts

    def create(self, url: str, types: Sequence[NotificationType]) -> WebhookWithSecret:
        self.hosts.require(url)
        secret = SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
        created, now = WebhookWithSecret(secrets.token_hex(8), secret), microseconds(datetime.now(UTC))
        row = {"id": created.id, "url": url, "types": " ".join(dict.fromkeys(types)), "secret": secret}
        values = row | {"created_at": now, "failures": 0, "dropped": 0}
        has_room = select(func.count()).select_from(webhooks).scalar_subquery() < MAX_WEBHOOKS
        source = select(*map(literal, values.values())).where(has_room, self._database.durably)
        insert = self._insert(webhooks).from_select(list(values), source).on_conflict_do_nothing()
        self._database.write_again_if_cut(insert)
        if not self._database.read(select(webhooks.c.id).where(webhooks.c.id == created.id)):
            raise TooMany(f"A server has at most {MAX_WEBHOOKS} webhooks. Delete one first.")
        return created

    def all(self) -> list[Webhook]:
        pending = select(func.count()).where(deliveries.c.webhook == webhooks.c.id).scalar_subquery()
        return [
            Webhook(
                id=row.id,
                url=row.url,
                types=row.types.split(),
                created_at=time_of(row.created_at),
                state="blocked" if not self.hosts.allows(row.url) else "failing" if row.failures else "ok",
                pending=row.pending,
                failures=row.failures,
                dropped=row.dropped,
                last_success_at=row.last_success_at and time_of(row.last_success_at),
                last_failure_at=row.last_failure_at and time_of(row.last_failure_at),
                last_error=row.last_error,
            )
            for row in self._database.read(select(webhooks, pending.label("pending")).order_by(webhooks.c.created_at))
        ]

    def delete(self, webhook: str) -> bool:
        """False if there is none. Its backlog is never sent, and `Outbox.trim` removes it."""
        return bool(self._database.write(delete(webhooks).where(webhooks.c.id == webhook, self._database.durably)))
