"""A bounded cache of campaigns' newest states. Any of it may be stale, and none of it is ahead of the database."""

import asyncio
import re
from collections import OrderedDict, deque
from collections.abc import Callable
from typing import Any

import msgspec

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.values import Value
from tablelog_service import metrics
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.credentials import Credentials, decode_credentials
from tablelog_service.problems import UnknownCampaign
from tablelog_service.store.store import StoredHead
from tablelog_service.store.stored_log import SNAPSHOT_EVERY

CAMPAIGN_ID = re.compile(r"[0-9a-f]{20}")
RECENT_ENTRIES = 8
_OVERHEAD_BYTES = 8_000
"""What a room weighs beyond its encoded state: its recent entries, its keyring and its lock."""
_REWEIGH_AFTER = 32_000


class Head(Value):
    state: Campaign[Any]
    credentials: Credentials
    size: int


class CachedCampaign:
    """One campaign on this node. `head` changes only under `lock`."""

    __slots__ = ("head", "id", "lock", "recent", "recent_states", "ruleset", "weighed_at", "weight")

    def __init__(self, campaign: str, ruleset: Ruleset[Any], head: Head) -> None:
        self.id = campaign
        self.ruleset = ruleset
        self.head = head
        self.lock = asyncio.Lock()
        self.recent: deque[AnyEntry] = deque(maxlen=RECENT_ENTRIES)
        """The entries that end at the head, so that streams need not read what was just written."""
        self.recent_states: deque[Campaign[Any]] = deque(maxlen=RECENT_ENTRIES)
        """Those before the head. They share most of their parts with it."""
        self.weight = 0
        self.weighed_at = 0


class CampaignCache:
    def __init__(self, backend: Backend, most_bytes: int, moved: Callable[[str], None]) -> None:
        self._backend = backend
        self._most_bytes = most_bytes
        self._moved = moved
        self._campaigns: OrderedDict[str, CachedCampaign] = OrderedDict()
        self._loading: dict[tuple[str, str], asyncio.Task[CachedCampaign]] = {}
        self._weight = 0

    def peek(self, campaign: str) -> CachedCampaign | None:
        return self._campaigns.get(campaign)

    async def get(self, ruleset: Ruleset[Any], campaign: str) -> CachedCampaign:
        cached = self._campaigns.get(campaign)
        if cached is not None and cached.ruleset is ruleset:
            self._campaigns.move_to_end(campaign)
            return cached
        key = (ruleset.id, campaign)
        if key not in self._loading:
            self._loading[key] = task = asyncio.create_task(self._load(ruleset, campaign))
            task.add_done_callback(lambda _: (self._loading.pop(key), task.cancelled() or task.exception()))
        return await asyncio.shield(self._loading[key])

    async def _load(self, ruleset: Ruleset[Any], campaign: str) -> CachedCampaign:
        tip = await self.stored_head(ruleset, campaign)
        state = await self._backend.loads.run(self._backend.log(ruleset, campaign).state_at, tip.version)
        metrics.COLD_LOADS.inc()
        return self.add(CachedCampaign(campaign, ruleset, Head(state, decode_credentials(tip.credentials), tip.size)))

    async def stored_head(self, ruleset: Ruleset[Any], campaign: str) -> StoredHead:
        tip = (
            await self._backend.quick.run(self._backend.store.stored_head, campaign)
            if CAMPAIGN_ID.fullmatch(campaign)
            else None
        )
        if tip is None or tip.system != ruleset.id:
            raise UnknownCampaign
        return tip

    def add(self, cached: CachedCampaign) -> CachedCampaign:
        self._drop(cached.id)
        self._campaigns[cached.id] = cached
        self._weigh(cached)
        return cached

    def evict(self, campaign: str) -> None:
        self._drop(campaign)
        self._moved(campaign)

    def _drop(self, campaign: str) -> None:
        if cached := self._campaigns.pop(campaign, None):
            self._weight -= cached.weight
            metrics.CACHED_CAMPAIGNS.set(len(self._campaigns))

    def _weigh(self, cached: CachedCampaign) -> None:
        weight = _OVERHEAD_BYTES + len(msgspec.msgpack.encode((cached.head.state, tuple(cached.recent))))
        self._weight += weight - cached.weight
        cached.weight, cached.weighed_at = weight, cached.head.size
        while self._weight > self._most_bytes and len(self._campaigns) > 1:
            self._drop(next(iter(self._campaigns)))
        metrics.CACHED_CAMPAIGNS.set(len(self._campaigns))

    def advance(self, cached: CachedCampaign, head: Head, entries: list[AnyEntry]) -> None:
        """Take in what is durable. `entries` end at the new head."""
        cached.recent_states.append(cached.head.state)
        if entries[0].version != cached.head.state.version + 1:
            cached.recent.clear()
            cached.recent_states.clear()
        cached.head = head
        cached.recent.extend(entries)
        if head.size - cached.weighed_at > _REWEIGH_AFTER and self._campaigns.get(cached.id) is cached:
            self._weigh(cached)
        self._moved(cached.id)

    def keep_snapshot(self, cached: CachedCampaign) -> None:
        if cached.head.state.version % SNAPSHOT_EVERY == 0:
            self._backend.loads.start(self._backend.log(cached.ruleset, cached.id).keep_snapshot, cached.head.state)

    async def is_behind(self, cached: CachedCampaign) -> bool:
        """Asks the database, which another node may have written to."""
        known = cached.head.state.version
        version = await self._backend.heads.submit(cached.id)
        if not version:
            self.evict(cached.id)
            raise UnknownCampaign
        # A log that is shorter than it was has been restored from a backup.
        return version > cached.head.state.version or version < known

    async def catch_up(self, cached: CachedCampaign) -> None:
        """Call it under the room's lock."""
        try:
            news = await self._backend.loads.run(self._read_news, cached.ruleset, cached.id, cached.head.state)
        except UnknownCampaign:
            self.evict(cached.id)
            raise
        if news:
            self.advance(cached, *news)

    def _read_news(
        self, ruleset: Ruleset[Any], campaign: str, state: Campaign[Any]
    ) -> tuple[Head, list[AnyEntry]] | None:
        tip, log = self._backend.store.stored_head(campaign), self._backend.log(ruleset, campaign)
        if tip is None:
            raise UnknownCampaign
        if tip.version == state.version:
            return None
        start = state if state.version < tip.version else None
        head = Head(log.state_at(tip.version, start), decode_credentials(tip.credentials), tip.size)
        return head, list(log.entries(max(start.version if start else 0, tip.version - RECENT_ENTRIES), tip.version))
