"""The list of campaigns, and whom each waits for.

A trigger rewrites a campaign's row with each entry. A campaign that has no row, as after an upgrade, gets one from its
log: in the background, or when a page would hold it.
"""

import asyncio
import secrets
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from sqlalchemy import ColumnElement, Select, and_, any_, delete, exists, func, literal, select, true

from tablelog_domain.kernel.engine.filtering import CampaignId, SystemId
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.values import Name, SeatId, Value, Version
from tablelog_service.campaigns.backend import SWEEP_SECONDS, Backend
from tablelog_service.campaigns.jobs import pause
from tablelog_service.hosting.labels import ExternalId, LabelStore, Metadata, metadata_of
from tablelog_service.hosting.summaries import standing_of, summarise
from tablelog_service.logs import log
from tablelog_service.problems import Unavailable, UnknownCampaign
from tablelog_service.store.appends import Summary
from tablelog_service.store.columns import as_json, microseconds, time_of
from tablelog_service.store.errors import StoreError
from tablelog_service.store.schema import campaigns, directory, entries, labels

FILL_SECONDS = 3
"""After a request has spent this long on missing rows, it answers with a shorter page."""
_UNREADABLE = 0
"""The `version` of a row whose log could not be read."""
_NOBODY = "{}"


class AwaitedSeat(Value):
    """A seat that a prompt waits for, or one of the next seats, as that seat's own view shows it."""

    seat: SeatId
    external_id: ExternalId | None
    since: datetime
    """When its oldest open prompt opened, in UTC. For a next seat, the time of the last move."""


class Listed(Value):
    """A campaign on this server."""

    id: CampaignId
    system: SystemId
    name: Name
    created_at: Annotated[str, Meta(extra_json_schema={"format": "date-time"})]
    """When it was created, forked or imported here."""
    version: Version
    """The campaign's newest version."""
    updated_at: datetime
    """When that version was written, in UTC."""
    closed: bool
    """Whether the campaign is read-only."""
    ended: bool
    """Whether the game has been played to its end."""
    metadata: Metadata
    external_ids: dict[str, ExternalId]
    """The external id of each seat that has one, by the seat's id."""
    waiting: list[AwaitedSeat]
    installed: bool
    """Whether its game is installed on this server. If not, it is kept as it stands, and cannot be opened."""


class CampaignList(Value):
    """A page of campaigns, in the order of their ids."""

    campaigns: list[Listed]
    next: str | None
    """The `after` to send for the next page, or null if this is the last. A shorter page need not be the last."""


class Filters(Value):
    """None leaves a filter off."""

    external_id: str | None = None
    waiting: bool | None = None
    system: str | None = None
    closed: bool | None = None
    updated_since: datetime | None = None


_head = select(func.max(entries.c.version)).where(entries.c.campaign == campaigns.c.id).scalar_subquery()
_ROWS = (
    select(campaigns, *directory.c["updated_at", "closed", "ended", "waiting"])
    .add_columns(func.coalesce(func.nullif(directory.c.version, _UNREADABLE), _head).label("version"))
    .outerjoin_from(campaigns, directory)
    .where(campaigns.c.visible)
    .order_by(campaigns.c.id)
)
_MISSING = directory.c.campaign.is_(None)
_read_waiting = msgspec.json.Decoder(dict[str, datetime]).decode


def _matching(filters: Filters, after: str, is_sqlite: bool) -> Select[Any]:
    """A campaign with no row yet is among them, since it may match once it has one."""
    query, wanted = _ROWS, list[ColumnElement[bool]]()
    is_waiting: ColumnElement[bool] = directory.c.waiting != _NOBODY
    if filters.external_id is None:
        query = query.where(campaigns.c.id > after)
    else:
        theirs = labels.c.external_id == as_json(filters.external_id)
        ids = select(labels.c.campaign).where(theirs, labels.c.campaign > after).scalar_subquery()
        # An array is always looked up by the key. PostgreSQL may turn an IN into a scan of all campaigns.
        query = query.where(campaigns.c.id.in_(ids) if is_sqlite else campaigns.c.id == any_(func.array(ids)))
        is_awaited = directory.c.waiting.contains('"' + labels.c.seat + '"')
        is_waiting = exists().where(theirs, labels.c.campaign == campaigns.c.id, is_awaited)
    if filters.system is not None:
        query = query.where(campaigns.c.system == filters.system)
    if filters.waiting is not None:
        wanted.append(is_waiting if filters.waiting else ~is_waiting)
    if filters.closed is not None:
        wanted.append(directory.c.closed == filters.closed)
    if filters.updated_since is not None:
        wanted.append(directory.c.updated_at >= microseconds(filters.updated_since))
    return query.where(_MISSING | and_(true(), *wanted))


class Directory:
    def __init__(self, backend: Backend, labels: LabelStore, systems: Mapping[str, Ruleset[Any]]) -> None:
        self._backend = backend
        self._database = backend.store.database
        self._labels = labels
        self._systems = systems

    async def page(self, filters: Filters, after: str, limit: int) -> CampaignList:
        query = _matching(filters, after, self._database.is_sqlite).limit(limit + 1)
        deadline = time.monotonic() + FILL_SECONDS
        filled: list[str] = []
        while True:
            rows = await self._backend.quick.run(self._database.read, query)
            page, following = rows[:limit], rows[limit - 1].id if rows[limit:] else None
            missing = [row for row in page if row.waiting is None]
            if not missing:
                break
            if filled and time.monotonic() > deadline:
                page = page[: page.index(missing[0])]
                passed = [row.id for row in page] + [each for each in filled if each < missing[0].id]
                following = max(passed, default=after)
                break
            filled += await self._backend.questions.run(Directory, self._fill, missing, deadline)
        return CampaignList(await self._backend.quick.run(self._listed, page), following)

    async def row(self, campaign: str) -> Listed:
        query = _ROWS.where(campaigns.c.id == campaign)
        while rows := await self._backend.quick.run(self._database.read, query):
            if rows[0].waiting is not None:
                return (await self._backend.quick.run(self._listed, rows))[0]
            await self._backend.questions.run(campaign, self._fill, rows)
        raise UnknownCampaign

    def _listed(self, rows: Sequence[Any]) -> list[Listed]:
        external_ids = self._labels.external_ids([row.id for row in rows])
        return [
            Listed(
                id=row.id,
                system=row.system,
                name=msgspec.json.decode(row.name),
                created_at=row.created_at,
                version=row.version,
                updated_at=time_of(row.updated_at),
                closed=row.closed,
                ended=row.ended,
                metadata=metadata_of(row.metadata),
                external_ids=external_ids[row.id],
                waiting=[
                    AwaitedSeat(seat, external_ids[row.id].get(seat), since)
                    for seat, since in sorted(_read_waiting(row.waiting).items())
                ],
                installed=row.system in self._systems,
            )
            for row in rows
        ]

    async def run(self) -> None:
        """Gives every campaign a row, and then ends."""
        while True:
            with suppress(Unavailable, StoreError):
                return await self._fill_all()
            await asyncio.sleep(SWEEP_SECONDS)

    async def _fill_all(self) -> None:
        run, filled = partial(self._backend.bulk.run, Directory), 0
        await run(self._report_uninstalled)
        await run(self._forget_unreadable)
        # From a random id, so that nodes which start together share the work.
        for after in (secrets.token_hex(10), ""):
            while rows := await run(self._database.read, _ROWS.where(_MISSING, campaigns.c.id > after).limit(16)):
                done = await run(self._fill, rows, time.monotonic() + FILL_SECONDS)
                after, filled = done[-1], filled + len(done)
        if filled:
            log.info("directory-filled", campaigns=filled)

    def _report_uninstalled(self) -> None:
        counts = select(campaigns.c.system, func.count()).where(campaigns.c.visible).group_by(campaigns.c.system)
        for system, count in self._database.read(counts):
            if system not in self._systems:
                log.warning("system-not-installed", system=system, campaigns=count)

    def _forget_unreadable(self) -> None:
        """This release, or a game that has been installed since, may be able to read them."""
        unreadable = directory.c.version == _UNREADABLE
        if self._database.read(select(directory.c.campaign).where(unreadable).limit(1)):
            self._database.write(delete(directory).where(unreadable))

    def _fill(self, rows: Sequence[Any], deadline: float = 0) -> list[str]:
        """The first, and as many more as there is time for. Gives their ids."""
        done = []
        for row in rows:
            pause()
            with suppress(UnknownCampaign):
                version, summary = self._from_the_log(row)
                values = version, summary.time, summary.closed, summary.ended, as_json(summary.waiting)
                source = select(campaigns.c.id, *map(literal, values)).where(campaigns.c.id == row.id)
                # A row that has appeared meanwhile came with an entry, and is at least as new.
                insert = self._backend.store.insert(directory).from_select(directory.c.keys(), source)
                self._database.write_again_if_cut(insert.on_conflict_do_nothing())
            done.append(row.id)
            if time.monotonic() > deadline:
                break
        return done

    def _from_the_log(self, row: Any) -> tuple[int, Summary]:
        try:
            if ruleset := self._systems.get(row.system):
                state = self._backend.log(ruleset, row.id).state_at(row.version)
                return row.version, summarise(None, standing_of(ruleset, state))
        except (Unavailable, StoreError, UnknownCampaign):
            raise
        except Exception as error:  # Its log is damaged. It must still be listed.
            log.warning("directory-unreadable", campaign=row.id, exc_info=error)
        return _UNREADABLE, Summary(microseconds(datetime.fromisoformat(row.created_at)), {})
