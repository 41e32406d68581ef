"""A host's own labels: an external id for each seat, and metadata for a campaign. They are in no log or archive.

A new seat's external id is written with its entry, and a removed seat's is dropped with its entry: see `summaries`.
"""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta
from sqlalchemy import delete, literal, select, update

from tablelog_domain.kernel.values import Value
from tablelog_service.store.columns import as_json
from tablelog_service.store.schema import campaigns, labels
from tablelog_service.store.store import Store

ExternalId = Annotated[
    str, Meta(min_length=1, max_length=255, description="The host's own id for the person who plays a seat.")
]
Metadata = Annotated[
    dict[Annotated[str, Meta(min_length=1, max_length=64)], Annotated[str, Meta(max_length=500)] | float | int | bool],
    Meta(max_length=32, description="The host's own notes on a campaign. No seat sees them, and no archive has them."),
]


class Labels(Value):
    """Those that a new campaign begins with."""

    metadata: Metadata | None = None
    external_ids: tuple[str | None, ...] = ()
    """In the order of its seats."""


NO_LABELS = Labels()


def metadata_of(stored: str | None) -> Metadata:
    metadata: Metadata = msgspec.json.decode(stored or "{}")
    return metadata


class LabelStore:
    """Every method blocks: call it on a thread."""

    def __init__(self, store: Store) -> None:
        self._database = store.database
        self._insert = store.insert

    def external_ids(self, ids: Sequence[str]) -> dict[str, dict[str, str]]:
        """By campaign, then by seat."""
        found: dict[str, dict[str, str]] = {campaign: {} for campaign in ids}
        for campaign, seat, stored in self._database.read(select(labels).where(labels.c.campaign.in_(ids))):
            found[campaign][seat] = msgspec.json.decode(stored)
        return found

    def set_external_id(self, campaign: str, seat: str, external_id: str | None) -> None:
        database = self._database
        if external_id is None:
            this = labels.c.campaign == campaign, labels.c.seat == seat
            database.write_again_if_cut(delete(labels).where(*this, database.durably))
            return
        row = select(campaigns.c.id, literal(seat), literal(as_json(external_id)))
        insert = self._insert(labels).from_select(
            labels.c.keys(), row.where(campaigns.c.id == campaign, database.durably)
        )
        upsert = insert.on_conflict_do_update(
            index_elements=labels.primary_key, set_={"external_id": insert.excluded.external_id}
        )
        database.write_again_if_cut(upsert)

    def set_metadata(self, campaign: str, metadata: Metadata) -> None:
        this = campaigns.c.id == campaign, self._database.durably
        self._database.write_again_if_cut(update(campaigns).where(*this).values(metadata=as_json(metadata)))
