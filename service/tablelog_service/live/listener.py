"""Keeps watched campaigns fresh: on another node's notification, on a slow poll, and when an entry falls due."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service.campaigns import automatic
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.cache import CachedCampaign, CampaignCache
from tablelog_service.campaigns.processor import CommandProcessor
from tablelog_service.live.watchers import Watchers
from tablelog_service.logs import log
from tablelog_service.problems import Unavailable
from tablelog_service.store.errors import StoreError
from tablelog_service.store.notifications import listening


class ChangeListener:
    def __init__(
        self, backend: Backend, cache: CampaignCache, processor: CommandProcessor, watchers: Watchers, poll: float
    ) -> None:
        self._backend = backend
        self._cache = cache
        self._processor = processor
        self._watchers = watchers
        self._poll_seconds = poll
        self._refreshing: dict[str, asyncio.Task[None]] = {}
        self._refresh_again: set[str] = set()
        self._timers: dict[str, asyncio.TimerHandle] = {}

    async def run(self) -> None:
        loop = asyncio.get_running_loop()

        def changed(key: str) -> None:
            if key in self._watchers.campaigns:
                loop.call_soon_threadsafe(self._refresh_soon, key)
            elif key in self._watchers.shares:
                loop.call_soon_threadsafe(self._watchers.wake, key)

        try:
            with listening(self._backend.store.database, self._backend.node, changed):
                await self._poll()
        finally:
            for task in self._refreshing.values():
                task.cancel()
            for timer in self._timers.values():
                timer.cancel()

    def moved(self, campaign: str) -> None:
        """This node has taken in new entries of a campaign."""
        self._wake(campaign, self._cache.peek(campaign))

    def _wake(self, campaign: str, cached: CachedCampaign | None) -> None:
        if watched := self._watchers.campaigns.get(campaign):
            if cached:
                watched.hash, watched.due = cached.head.state.hash, automatic.due(cached)
            self._watchers.wake(campaign)
            self._set_timer(campaign, watched.due)

    def schedule_tick(self, campaign: str) -> None:
        """Set a timer for the next entry that the server must write by itself."""
        if watched := self._watchers.campaigns.get(campaign):
            if cached := self._cache.peek(campaign):
                watched.due = automatic.due(cached)
            self._set_timer(campaign, watched.due)

    def _set_timer(self, campaign: str, due: datetime | None) -> None:
        if timer := self._timers.pop(campaign, None):
            timer.cancel()
        now = datetime.now(UTC)
        if due and (seconds := (due - now).total_seconds()) < 2 * self._poll_seconds:  # A later poll sets later ones.
            self._timers[campaign] = asyncio.get_running_loop().call_later(max(seconds, 0.005), self._tick, campaign)

    def _tick(self, campaign: str) -> None:
        del self._timers[campaign]
        self._refresh_soon(campaign)

    def _refresh_soon(self, campaign: str) -> None:
        if campaign in self._refreshing:
            self._refresh_again.add(campaign)
        elif watched := self._watchers.campaigns.get(campaign):
            self._refreshing[campaign] = asyncio.create_task(self._refresh(watched.ruleset, campaign))

    async def _refresh(self, ruleset: Ruleset[Any], campaign: str) -> None:
        try:
            cached = await self._cache.get(ruleset, campaign)
            await self._processor.catch_up(cached)
            self._wake(campaign, cached)
        except (Refusal, StoreError):
            self._watchers.wake(campaign)  # Its watchers meet the same fault, and each knows what to do about it.
        except Exception as error:
            log.error("lookout-failed", campaign=campaign, exc_info=error)
        finally:
            del self._refreshing[campaign]
        if campaign in self._refresh_again:
            self._refresh_again.remove(campaign)
            self._refresh_soon(campaign)

    async def _poll(self) -> None:
        """Notifications are lost with their connection, and there are none on SQLite or behind a pooler."""
        while True:
            await asyncio.sleep(self._poll_seconds)
            watched = list(self._watchers.campaigns)
            heads = await asyncio.gather(*map(self._backend.heads.submit, watched), return_exceptions=True)
            for campaign, head in zip(watched, heads, strict=True):
                if not isinstance(head, BaseException) and self._is_behind(campaign, head):
                    self._refresh_soon(campaign)
                else:
                    self.schedule_tick(campaign)
            await self._wake_ended_shares()

    def _is_behind(self, campaign: str, stored: str | None) -> bool:
        """Whether its watchers are, or the cache that they would read. One that is not cached may be up to date."""
        watched, cached = self._watchers.campaigns.get(campaign), self._cache.peek(campaign)
        return bool((watched and watched.hash != stored) or (cached and cached.head.state.hash != stored))

    async def _wake_ended_shares(self) -> None:
        if shares := list(self._watchers.shares.values()):
            with suppress(Unavailable, StoreError):  # The next poll tries again.
                for ended in await self._backend.quick.run(self._backend.shares.ended, shares):
                    self._watchers.wake(ended)
