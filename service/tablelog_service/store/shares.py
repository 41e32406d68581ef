"""Shares: read-only tokens outside the log. No node caches one, so deleting it ends it everywhere."""

from collections.abc import Sequence
from datetime import datetime

import msgspec
from sqlalchemy import bindparam, delete, func, literal, select, tuple_

from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.values import Value
from tablelog_service.store.appends import CHANNEL
from tablelog_service.store.schema import campaigns, shares
from tablelog_service.store.store import Store

MAX_SHARES = 100
_ASKED_AT_ONCE = 500

_ALL = select(shares.c.terms).where(shares.c.campaign == bindparam("campaign"))
_BY_TOKEN = _ALL.where(shares.c.token_hash == bindparam("token"))


class StoredShare(Value):
    campaign: str
    id: str
    perspective: str
    viewer: Viewer
    """Fixed when the share is made, so that no later change of seats makes it show more."""
    until: int | None
    created_at: datetime


_decode = msgspec.json.Decoder(StoredShare).decode


class Shares:
    def __init__(self, store: Store, node: str) -> None:
        self._database = store.database
        self._insert = store.insert
        self._node = node

    def add(self, share: StoredShare, token: str) -> bool:
        """`token` is a hash. False if the campaign is gone, or has as many shares as it may."""
        count = select(func.count()).where(shares.c.campaign == share.campaign).scalar_subquery()
        row = select(campaigns.c.id, *map(literal, (share.id, token, msgspec.json.encode(share).decode())))
        row = row.where(campaigns.c.id == share.campaign, count < MAX_SHARES, self._database.durably)
        self._database.write_again_if_cut(
            self._insert(shares).from_select(shares.c.keys(), row).on_conflict_do_nothing()
        )
        return self.find(share.campaign, token) is not None

    def find(self, campaign: str, token: str) -> StoredShare | None:
        return next(
            (_decode(terms) for (terms,) in self._database.read(_BY_TOKEN, campaign=campaign, token=token)), None
        )

    def listing(self, campaign: str) -> list[StoredShare]:
        found = [_decode(terms) for (terms,) in self._database.read(_ALL, campaign=campaign)]
        return sorted(found, key=lambda share: share.created_at)

    def remove(self, share: StoredShare) -> None:
        this = shares.c.campaign == share.campaign, shares.c.id == share.id
        self._database.write_again_if_cut(delete(shares).where(*this, self._database.durably))
        if not self._database.is_sqlite:
            self._database.read(select(func.pg_notify(CHANNEL, f"{self._node} {share.id}")))

    def ended(self, watched: Sequence[StoredShare]) -> set[str]:
        """The ids of those that are no longer stored."""
        ended = {share.id for share in watched}
        for start in range(0, len(watched), _ASKED_AT_ONCE):
            keys = [(share.campaign, share.id) for share in watched[start : start + _ASKED_AT_ONCE]]
            stored = select(shares.c.id).where(tuple_(shares.c.campaign, shares.c.id).in_(keys))
            ended -= {row.id for row in self._database.read(stored)}
        return ended
