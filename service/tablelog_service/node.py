"""The one place that wires a running server together."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service.campaigns.backend import Backend
from tablelog_service.campaigns.cache import CampaignCache
from tablelog_service.campaigns.factory import CampaignFactory
from tablelog_service.campaigns.processor import CommandProcessor
from tablelog_service.campaigns.scheduler import Scheduler
from tablelog_service.history.checkpoints import CheckpointCache
from tablelog_service.hosting.directory import Directory
from tablelog_service.hosting.hosts import AllowedHosts
from tablelog_service.hosting.labels import LabelStore
from tablelog_service.hosting.outbox import Outbox
from tablelog_service.hosting.webhooks import Webhooks
from tablelog_service.live.displays import Displays
from tablelog_service.live.listener import ChangeListener
from tablelog_service.live.watchers import Watchers
from tablelog_service.problems import SystemNotInstalled
from tablelog_service.rate_limits import RateLimits
from tablelog_service.request_metrics import RequestMetrics
from tablelog_service.settings import MIB, Settings
from tablelog_service.store.database import Database
from tablelog_service.store.migrate import migrate

Systems = Mapping[str, Ruleset[Any]]
"""The games that a server runs, by id."""


def prepare_database(url: str) -> str:
    """Migrates it, and returns its schema's revision."""
    database = Database(url)
    try:
        return migrate(database)
    finally:
        database.close()


class Node:
    def __init__(self, settings: Settings, systems: Systems) -> None:
        self.settings = settings
        self.systems = systems
        self.limits = RateLimits(settings.rate_limit)
        self.request_metrics = RequestMetrics(settings.access_log)
        self.backend = Backend(Database(settings.database))
        self.watchers = Watchers(settings.streams_per_token)
        self.displays = Displays()
        self.cache = CampaignCache(self.backend, settings.cache_mib * MIB, self._moved)
        self.checkpoints = CheckpointCache(settings.history_mib * MIB)
        self.processor = CommandProcessor(self.backend, self.cache, settings.campaign_mib * MIB)
        self.factory = CampaignFactory(self.backend, systems)
        self.listener = ChangeListener(self.backend, self.cache, self.processor, self.watchers, settings.poll_seconds)
        self.scheduler = Scheduler(self.backend, self.cache, self.processor, systems, settings.poll_seconds)
        self.labels = LabelStore(self.backend.store)
        self.directory = Directory(self.backend, self.labels, systems)
        self.webhooks = Webhooks(self.backend.store, AllowedHosts(settings.webhook_hosts))
        self.outbox = Outbox(self.backend.store.database)

    def ruleset_of(self, system: str) -> Ruleset[Any]:
        """For the game of something that is stored."""
        if system not in self.systems:
            raise SystemNotInstalled.of(system)
        return self.systems[system]

    def _moved(self, campaign: str) -> None:
        self.listener.moved(campaign)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.backend.start_sweeping(self.outbox.trim)
        tasks = [asyncio.create_task(each.run()) for each in (self.listener, self.scheduler, self.directory)]
        if self.webhooks.hosts:
            # Its HTTP client takes a fifth of a second to import, and most servers have no webhook.
            from tablelog_service.hosting.dispatcher import Dispatcher

            tasks.append(asyncio.create_task(Dispatcher(self.backend, self.outbox, self.webhooks.hosts).run()))
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
                with suppress(asyncio.CancelledError):
                    await task
            self.backend.close()
            self.request_metrics.flush()
