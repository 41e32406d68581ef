"""Wakes campaigns that nobody is watching, when a deadline passes or an absence ends.

A claim only spares other nodes the same work. That an entry is written once follows from its key, as for any other.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service.campaigns import automatic
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.cache import CampaignCache
from tablelog_service.campaigns.processor import CommandProcessor
from tablelog_service.logs import log
from tablelog_service.problems import Unavailable, UnknownCampaign
from tablelog_service.store.errors import StoreError
from tablelog_service.store.wakeups import Wakeup, Wakeups

CLAIM_SIZE = 16
CLAIM_FOR = timedelta(seconds=5)
AT_ONCE = 3
"""Fewer than the short jobs that run at once, so that there is always room for play."""
RETRY_AFTER = timedelta(minutes=10)
"""For a campaign whose entry cannot be made. Any new entry of its own has it tried sooner."""


class Scheduler:
    def __init__(
        self,
        backend: Backend,
        cache: CampaignCache,
        processor: CommandProcessor,
        systems: Mapping[str, Ruleset[Any]],
        poll_seconds: float,
    ) -> None:
        self._run_query = backend.quick.run
        self._wakeups = Wakeups(backend.store.database, systems)
        self._cache = cache
        self._processor = processor
        self._systems = systems
        self._poll_seconds = poll_seconds
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._waking: set[str] = set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                pause = self._poll_seconds
                with suppress(Unavailable, StoreError):
                    pause = await self._poll(tasks)
                await asyncio.sleep(pause)

    async def _poll(self, tasks: asyncio.TaskGroup) -> float:
        """Gives the seconds until the next poll."""
        earliest, now = await self._run_query(self._wakeups.earliest), datetime.now(UTC)
        if earliest > now.timestamp():
            return min(self._poll_seconds, earliest - now.timestamp())
        claimed = await self._run_query(self._wakeups.claim, now, now + CLAIM_FOR, CLAIM_SIZE)
        for wakeup in claimed:
            if wakeup.campaign not in self._waking:  # A long replay can outlast its claim.
                await self._slots.acquire()
                self._waking.add(wakeup.campaign)
                tasks.create_task(self._wake(wakeup))
        return 0 if claimed else self._poll_seconds

    async def _wake(self, wakeup: Wakeup) -> None:
        try:
            # The claim lapses, and it is tried again. A campaign is also unknown just before it is published.
            with suppress(Unavailable, StoreError, UnknownCampaign):
                await self._run_query(self._wakeups.move, wakeup, await self._write_due_entries(wakeup))
        finally:
            self._waking.remove(wakeup.campaign)
            self._slots.release()

    async def _write_due_entries(self, wakeup: Wakeup) -> datetime | None:
        """Gives the time to wake the campaign next."""
        try:
            cached = await self._cache.get(self._systems[wakeup.system], wakeup.campaign)
            cached.stalled_at = None
            await self._processor.catch_up(cached)
            if not automatic.is_stalled(cached):
                return automatic.wake_at(cached.ruleset, cached.head.state)
        except (Unavailable, StoreError, UnknownCampaign):
            raise
        except Exception as error:  # Its log is unreadable.
            log.error("automatic-entry-failed", campaign=wakeup.campaign, exc_info=error)
        return datetime.now(UTC) + RETRY_AFTER
