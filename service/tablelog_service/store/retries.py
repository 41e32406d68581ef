"""The claims on Idempotency-Keys of requests that give out tokens. `campaigns/attempts.py` says how they are used."""

from datetime import timedelta

from sqlalchemy import bindparam, delete, select, update

from tablelog_domain.kernel.values import Value
from tablelog_service.store.columns import from_now
from tablelog_service.store.schema import campaigns, entries, retries
from tablelog_service.store.store import Store

KEPT_FOR = timedelta(minutes=10)

_its_entry = (entries.c.campaign == retries.c.campaign) & (entries.c.retry_key == retries.c.retry_key)
_FIND = (
    select(retries.c.salt, retries.c.campaign, campaigns.c.system, campaigns.c.visible)
    .add_columns(entries.c.body, entries.c.keyring)
    .select_from(retries.join(campaigns).outerjoin(entries, _its_entry))
    .where(retries.c.id == bindparam("id"), retries.c.expires_at > bindparam("now"))
)


class Claim(Value):
    salt: str
    campaign: str
    system: str
    visible: bool
    entry: str | None
    """The text of the entry that was written under this claim. None if there is none yet."""
    credentials: str | None
    """As that entry left them."""


class Retries:
    def __init__(self, store: Store) -> None:
        self._database = store.database
        self._insert = store.insert

    def find(self, key: str) -> Claim | None:
        return next((Claim(*row) for row in self._database.read(_FIND, id=key, now=from_now())), None)

    def claim(self, key: str, campaign: str, salt: str, retry_key: str) -> Claim | None:
        """The claim that holds: this one, or an earlier one whose time is not up. None if its campaign is gone."""
        now, until = from_now(), from_now(KEPT_FOR)
        row = {"id": key, "campaign": campaign, "salt": salt, "retry_key": retry_key, "expires_at": until}
        insert = self._insert(retries).values(row)
        self._database.write_again_if_cut(
            insert.on_conflict_do_update(index_elements=["id"], set_=row, where=retries.c.expires_at <= now)
        )
        return self.find(key)

    def renew(self, key: str) -> None:
        renewal = update(retries).where(retries.c.id == key).values(expires_at=from_now(KEPT_FOR))
        self._database.write_again_if_cut(renewal)

    def sweep(self) -> None:
        self._database.write_again_if_cut(delete(retries).where(retries.c.expires_at <= from_now()))
