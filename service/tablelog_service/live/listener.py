"""Keeps watched campaigns fresh: on another node's notification, on a slow poll, and when their clocks fall due."""

import asyncio
from datetime import UTC, datetime
from typing import Any

import psycopg

from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service import logs
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.cache import CampaignCache
from tablelog_service.campaigns.processor import CommandProcessor
from tablelog_service.live.watchers import Watchers
from tablelog_service.store.appends import CHANNEL
from tablelog_service.store.database import StoreError

RECONNECT_SECONDS = 1


class ChangeListener:
    def __init__(
        self, backend: Backend, cache: CampaignCache, path: CommandProcessor, watchers: Watchers, poll: float
    ) -> None:
        self._backend = backend
        self._cache = cache
        self._path = path
        self._watchers = watchers
        self._poll_seconds = poll
        self._looking: dict[str, asyncio.Task[None]] = {}
        self._again: set[str] = set()
        self._alarms: dict[str, asyncio.TimerHandle] = {}

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._poll())
                if not self._backend.store.database.is_sqlite:
                    tasks.create_task(self._listen())
        finally:
            for look in self._looking.values():
                look.cancel()
            for alarm in self._alarms.values():
                alarm.cancel()

    def moved(self, campaign: str) -> None:
        """This node has taken in new entries of a campaign."""
        if ruleset := self._watchers.systems.get(campaign):
            self._watchers.wake(campaign)
            if ruleset.clock:
                self.schedule_tick(campaign)

    def schedule_tick(self, campaign: str) -> None:
        if alarm := self._alarms.pop(campaign, None):
            alarm.cancel()
        cached = self._cache.peek(campaign)
        if cached and (due := submitting.due(cached.ruleset, cached.head.state)):
            seconds = (due - datetime.now(UTC)).total_seconds()
            if seconds < 2 * self._poll_seconds:  # Later ones are set by a later poll.
                self._alarms[campaign] = asyncio.get_running_loop().call_later(
                    max(seconds, 0.005), self._ring, campaign
                )

    def _ring(self, campaign: str) -> None:
        del self._alarms[campaign]
        self._look(campaign)

    def _look(self, campaign: str) -> None:
        if campaign in self._looking:
            self._again.add(campaign)
        elif ruleset := self._watchers.systems.get(campaign):
            self._looking[campaign] = asyncio.create_task(self._refresh(ruleset, campaign))

    async def _refresh(self, ruleset: Ruleset[Any], campaign: str) -> None:
        try:
            await self._path.refresh(await self._cache.get(ruleset, campaign))
            self.moved(campaign)
        except (Refusal, StoreError):
            self._watchers.wake(campaign)  # Its watchers meet the same fault, and each knows what to do about it.
        except Exception as error:
            logs.write("error", "lookout-failed", campaign=campaign, **logs.fault(error))
        finally:
            del self._looking[campaign]
        if campaign in self._again:
            self._again.remove(campaign)
            self._look(campaign)

    async def _poll(self) -> None:
        """Notifications are lost with their connection, and a transaction pooler passes on none."""
        while True:
            await asyncio.sleep(self._poll_seconds)
            watched = dict(self._watchers.systems)
            heads = await asyncio.gather(*map(self._backend.heads.submit, watched), return_exceptions=True)
            for (campaign, ruleset), head in zip(watched.items(), heads, strict=True):
                cached = self._cache.peek(campaign)
                if isinstance(head, int) and (cached is None or head != cached.head.state.version):
                    self._look(campaign)
                elif ruleset.clock:
                    self.schedule_tick(campaign)

    async def _listen(self) -> None:
        database = self._backend.store.database
        _, options = database.engine.dialect.create_connect_args(database.url)
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(**options, autocommit=True) as connection:
                    await connection.execute(f"LISTEN {CHANNEL}")
                    async for news in connection.notifies():
                        node, *campaigns = news.payload.split(" ")
                        for campaign in campaigns if node != self._backend.node else ():
                            self._look(campaign)
            except psycopg.Error as error:
                logs.write("warning", "listener-lost", cause=str(error).partition("\n")[0])
            await asyncio.sleep(RECONNECT_SECONDS)
