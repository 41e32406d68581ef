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
from tablelog_service.campaigns.keyring import Keyring, read_keyring
from tablelog_service.problems import UnknownCampaign
from tablelog_service.store.store import Tip
from tablelog_service.store.stored_log import SNAPSHOT_EVERY

CAMPAIGN_ID = re.compile(r"[0-9a-f]{20}")
RECENT_ENTRIES = 8
_ROOM_BYTES = 8_000
"""What a room weighs beyond its encoded state: its recent entries, its keyring and its lock."""
_REWEIGH_AFTER = 32_000


class Head(Value):
    state: Campaign[Any]
    keyring: Keyring
    size: int


class Room:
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


class Rooms:
    def __init__(self, backend: Backend, most_bytes: int, moved: Callable[[str], None]) -> None:
        self._backend = backend
        self._most_bytes = most_bytes
        self._moved = moved
        self._rooms: OrderedDict[str, Room] = OrderedDict()
        self._loading: dict[tuple[str, str], asyncio.Task[Room]] = {}
        self._weight = 0

    def cached(self, campaign: str) -> Room | None:
        return self._rooms.get(campaign)

    async def get(self, ruleset: Ruleset[Any], campaign: str) -> Room:
        room = self._rooms.get(campaign)
        if room is not None and room.ruleset is ruleset:
            self._rooms.move_to_end(campaign)
            return room
        key = (ruleset.id, campaign)
        if key not in self._loading:
            self._loading[key] = task = asyncio.create_task(self._load(ruleset, campaign))
            task.add_done_callback(lambda _: (self._loading.pop(key), task.cancelled() or task.exception()))
        return await asyncio.shield(self._loading[key])

    async def _load(self, ruleset: Ruleset[Any], campaign: str) -> Room:
        tip = await self.tip(ruleset, campaign)
        state = await self._backend.loads.run(self._backend.log(ruleset, campaign).state_at, tip.version)
        metrics.COLD_LOADS.inc()
        return self.admit(Room(campaign, ruleset, Head(state, read_keyring(tip.keyring), tip.size)))

    async def tip(self, ruleset: Ruleset[Any], campaign: str) -> Tip:
        tip = (
            await self._backend.quick.run(self._backend.store.tip, campaign)
            if CAMPAIGN_ID.fullmatch(campaign)
            else None
        )
        if tip is None or tip.system != ruleset.id:
            raise UnknownCampaign
        return tip

    def admit(self, room: Room) -> Room:
        self._drop(room.id)
        self._rooms[room.id] = room
        self._weigh(room)
        return room

    def evict(self, campaign: str) -> None:
        self._drop(campaign)
        self._moved(campaign)

    def _drop(self, campaign: str) -> None:
        if room := self._rooms.pop(campaign, None):
            self._weight -= room.weight
            metrics.CACHED_CAMPAIGNS.set(len(self._rooms))

    def _weigh(self, room: Room) -> None:
        weight = _ROOM_BYTES + len(msgspec.msgpack.encode((room.head.state, tuple(room.recent))))
        self._weight += weight - room.weight
        room.weight, room.weighed_at = weight, room.head.size
        while self._weight > self._most_bytes and len(self._rooms) > 1:
            self._drop(next(iter(self._rooms)))
        metrics.CACHED_CAMPAIGNS.set(len(self._rooms))

    def advance(self, room: Room, head: Head, entries: list[AnyEntry]) -> None:
        """Take in what is durable. `entries` end at the new head."""
        room.recent_states.append(room.head.state)
        if entries[0].version != room.head.state.version + 1:
            room.recent.clear()
            room.recent_states.clear()
        room.head = head
        room.recent.extend(entries)
        if head.size - room.weighed_at > _REWEIGH_AFTER and self._rooms.get(room.id) is room:
            self._weigh(room)
        self._moved(room.id)

    def keep_snapshot(self, room: Room) -> None:
        if room.head.state.version % SNAPSHOT_EVERY == 0:
            self._backend.loads.start(self._backend.log(room.ruleset, room.id).keep_snapshot, room.head.state)

    async def is_behind(self, room: Room) -> bool:
        """Asks the database, which another node may have written to."""
        known = room.head.state.version
        version = await self._backend.heads.submit(room.id)
        if not version:
            self.evict(room.id)
            raise UnknownCampaign
        # A log that is shorter than it was has been restored from a backup.
        return version > room.head.state.version or version < known

    async def catch_up(self, room: Room) -> None:
        """Call it under the room's lock."""
        try:
            news = await self._backend.loads.run(self._read_news, room.ruleset, room.id, room.head.state)
        except UnknownCampaign:
            self.evict(room.id)
            raise
        if news:
            self.advance(room, *news)

    def _read_news(
        self, ruleset: Ruleset[Any], campaign: str, state: Campaign[Any]
    ) -> tuple[Head, list[AnyEntry]] | None:
        tip, log = self._backend.store.tip(campaign), self._backend.log(ruleset, campaign)
        if tip is None:
            raise UnknownCampaign
        if tip.version == state.version:
            return None
        start = state if state.version < tip.version else None
        head = Head(log.state_at(tip.version, start), read_keyring(tip.keyring), tip.size)
        return head, list(log.entries(max(start.version if start else 0, tip.version - RECENT_ENTRIES), tip.version))
