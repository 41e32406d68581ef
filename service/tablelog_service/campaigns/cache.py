"""A bounded cache of campaigns' newest states. Each was durable when it was cached, and may be stale."""

import asyncio
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from cachetools import Cache, LRUCache

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.values import Value
from tablelog_service import metrics
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.credentials import Credentials, decode_credentials
from tablelog_service.hosting.summaries import Standing
from tablelog_service.problems import UnknownCampaign
from tablelog_service.store.store import StoredHead
from tablelog_service.store.stored_log import SNAPSHOT_EVERY

CAMPAIGN_ID = re.compile(r"[0-9a-f]{20}")
RECENT_ENTRIES = 8
_OVERHEAD_BYTES = 8_000
"""What a cached campaign weighs beyond its encoded state and entries."""
_REWEIGH_AFTER = 32_000
"""Bytes of new entries."""


class Head(Value):
    state: Campaign[Any]
    credentials: Credentials
    size: int
    """The log's length in bytes."""
    standing: Standing | None = None
    """Known if this node wrote the newest entry."""


class Usage(Value):
    """What each seat has written in the last quarter of the log's room, in bytes, up to the entry with `hash`."""

    version: int = 0
    hash: str = ""
    written: dict[str | None, int] = {}
    for_tokens: dict[str | None, int] = {}


class CachedCampaign:
    """One campaign on this node. `head` changes only under `lock`."""

    def __init__(self, campaign: str, ruleset: Ruleset[Any], head: Head) -> None:
        self.id = campaign
        self.ruleset = ruleset
        self.head = head
        self.lock = asyncio.Lock()
        self.recent: deque[AnyEntry] = deque(maxlen=RECENT_ENTRIES)
        """The entries that end at the head, so that streams need not read what was just written."""
        self.recent_states: deque[Campaign[Any]] = deque(maxlen=RECENT_ENTRIES)
        """Those before the head. They share most of their parts with it."""
        self.weighed_at = 0
        self.usage = Usage()
        self.stalled_at: Head | None = None
        """The head at which the server's own entry could not be made, so that no request tries it again."""


@dataclass
class _Load:
    task: asyncio.Task[CachedCampaign]
    waiters: int = 0


class CampaignCache:
    def __init__(self, backend: Backend, most_bytes: int, on_change: Callable[[str], None]) -> None:
        self._backend = backend
        self._on_change = on_change
        self._campaigns: LRUCache[str, CachedCampaign] = LRUCache(max(1, most_bytes), self._weight)
        self._loading: dict[tuple[str, str], _Load] = {}

    def _weight(self, cached: CachedCampaign) -> float:
        """One that outweighs the whole cache is kept all the same, alone."""
        encoded = msgspec.msgpack.encode((cached.head.state, tuple(cached.recent)))
        return min(_OVERHEAD_BYTES + len(encoded), self._campaigns.maxsize)

    def peek(self, campaign: str) -> CachedCampaign | None:
        """Without loading it, or counting as a use."""
        return Cache.__getitem__(self._campaigns, campaign) if campaign in self._campaigns else None

    async def get(self, ruleset: Ruleset[Any], campaign: str) -> CachedCampaign:
        cached = self._campaigns.get(campaign)
        if cached is not None and cached.ruleset is ruleset:
            return cached
        key = (ruleset.id, campaign)
        if key not in self._loading:
            self._loading[key] = _Load(asyncio.create_task(self._load(ruleset, campaign)))
        load = self._loading[key]
        load.waiters += 1
        try:
            return await asyncio.shield(load.task)
        finally:
            load.waiters -= 1
            if load.task.done() or not load.waiters:
                load.task.cancel()  # A replay that is stopped goes on later from the snapshots that it left.
                if self._loading.get(key) is load:
                    del self._loading[key]

    async def _load(self, ruleset: Ruleset[Any], campaign: str) -> CachedCampaign:
        stored = await self.stored_head(ruleset.id, campaign)
        state = await self._backend.loads.run(campaign, self._backend.log(ruleset, campaign).state_at, stored.version)
        metrics.COLD_LOADS.inc()
        head = Head(state, decode_credentials(stored.credentials), stored.size)
        return self.add(CachedCampaign(campaign, ruleset, head))

    async def stored_head(self, system: str, campaign: str) -> StoredHead:
        if CAMPAIGN_ID.fullmatch(campaign):
            stored = await self._backend.quick.run(self._backend.store.stored_head, campaign)
            if stored and stored.system == system:
                return stored
        raise UnknownCampaign

    def add(self, cached: CachedCampaign) -> CachedCampaign:
        self._campaigns[cached.id] = cached
        cached.weighed_at = cached.head.size
        metrics.CACHED_CAMPAIGNS.set(len(self._campaigns))
        return cached

    def evict(self, campaign: str) -> None:
        self._campaigns.pop(campaign, None)
        metrics.CACHED_CAMPAIGNS.set(len(self._campaigns))
        self._on_change(campaign)

    def advance(self, cached: CachedCampaign, head: Head, entries: list[AnyEntry], follows_on: bool = True) -> None:
        """Take in what is durable. `entries` end at the new head, and begin at the old one if they follow on."""
        cached.recent_states.append(cached.head.state)
        if not follows_on:
            cached.recent.clear()
            cached.recent_states.clear()
        cached.head = head
        cached.recent.extend(entries)
        if head.size - cached.weighed_at > _REWEIGH_AFTER and self.peek(cached.id) is cached:
            self.add(cached)
        self._on_change(cached.id)

    def keep_snapshot(self, cached: CachedCampaign) -> None:
        if cached.head.state.version % SNAPSHOT_EVERY == 0:
            self._backend.chores.start(self._backend.log(cached.ruleset, cached.id).keep_snapshot, cached.head.state)

    async def is_behind(self, cached: CachedCampaign) -> bool:
        """Asks the database, which another node may have written to."""
        known = cached.head.state.hash
        stored = await self._backend.heads.submit(cached.id)
        if stored is None:
            self.evict(cached.id)
            raise UnknownCampaign
        return stored not in (known, cached.head.state.hash)  # A command may have landed meanwhile.

    async def catch_up(self, cached: CachedCampaign) -> None:
        """Call it under the campaign's lock."""
        try:
            changes = await self._backend.loads.run(cached.id, self._read_changes, cached)
        except UnknownCampaign:
            self.evict(cached.id)
            raise
        if changes:
            self.advance(cached, *changes)

    def _read_changes(self, cached: CachedCampaign) -> tuple[Head, list[AnyEntry], bool] | None:
        known, log = cached.head.state, self._backend.log(cached.ruleset, cached.id)
        still_stored = log.has_entry(known.version, known.hash)
        stored = self._backend.store.stored_head(cached.id)
        if stored is None:
            raise UnknownCampaign
        if still_stored and stored.version == known.version:
            return None
        state = log.state_at(stored.version, known if still_stored else None)
        after = max(known.version if still_stored else 0, stored.version - RECENT_ENTRIES)
        head = Head(state, decode_credentials(stored.credentials), stored.size)
        return head, list(log.entries(after, stored.version)), still_stored and after == known.version
