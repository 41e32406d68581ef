"""Who on this node waits for which campaign. A watcher is only woken: it reads the log itself, at its own pace."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service import metrics
from tablelog_service.campaigns import automatic
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.problems import TooManyStreams
from tablelog_service.store.shares import StoredShare


class Watcher:
    def __init__(self) -> None:
        self._woken = asyncio.Event()
        self.wake = self._woken.set

    async def wait(self, seconds: float) -> bool:
        """Whether it was woken, since the last wait, before the time ran out."""
        try:
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        except TimeoutError:
            return False
        self._woken.clear()
        return True


@dataclass
class WatchedCampaign:
    """Enough to tell whether a campaign needs loading, so that the cache may drop one whose watchers are idle."""

    ruleset: Ruleset[Any]
    hash: str
    """The head that its watchers were last woken for."""
    due: datetime | None
    """When the server must next write an entry by itself."""


class Watchers:
    def __init__(self, most_a_token: int) -> None:
        self._most_a_token = most_a_token
        self._watching: dict[str, set[Watcher]] = {}
        self._tokens: Counter[str] = Counter()
        self.campaigns: dict[str, WatchedCampaign] = {}
        self.shares: dict[str, StoredShare] = {}
        """The shares that are watching, by id. Waking that id has them find out whether they have ended."""
        self.closing = False

    @contextmanager
    def watch(self, campaign: CachedCampaign, token: str, share: StoredShare | None = None) -> Iterator[Watcher]:
        if self._tokens[token] >= self._most_a_token:
            raise TooManyStreams(f"A token may have {self._most_a_token} streams and long polls open at once.")
        watcher = Watcher()
        # A share with a last version is not woken by later play, which would show in the rhythm of its heartbeats.
        keys = [] if share and share.until else [campaign.id]
        if keys and campaign.id not in self.campaigns:
            due = automatic.due(campaign)
            self.campaigns[campaign.id] = WatchedCampaign(campaign.ruleset, campaign.head.state.hash, due)
        if share:
            keys.append(share.id)
            self.shares[share.id] = share
        for key in keys:
            self._watching.setdefault(key, set()).add(watcher)
        self._tokens[token] += 1
        metrics.WATCHERS.inc()
        try:
            yield watcher
        finally:
            metrics.WATCHERS.dec()
            self._tokens[token] -= 1
            if not self._tokens[token]:
                del self._tokens[token]
            for key in keys:
                self._watching[key].remove(watcher)
                if not self._watching[key]:
                    del self._watching[key], (self.campaigns if key == campaign.id else self.shares)[key]

    def wake(self, key: str) -> None:
        """By a campaign's id, or a share's."""
        _wake_in_turn(list(self._watching.get(key, ())))

    def close(self) -> None:
        self.closing = True
        for key in self._watching:
            self.wake(key)


def _wake_in_turn(watchers: list[Watcher]) -> None:
    """One for each turn of the event loop, so that other tables' requests need not wait for a whole room."""
    if watchers:
        watchers.pop().wake()
        asyncio.get_running_loop().call_soon(_wake_in_turn, watchers)
