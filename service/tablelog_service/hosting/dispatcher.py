"""Posts notifications. In each round a node settles the attempts that have ended, and claims more.

No round waits for a receiver, and each webhook has connections of its own, so a slow one holds up only itself.
"""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator

import aiohttp

from tablelog_service import metrics
from tablelog_service.campaigns.backend import Backend
from tablelog_service.hosting.hosts import AllowedHosts
from tablelog_service.hosting.notifications import body_of, signed_headers
from tablelog_service.hosting.outbox import CLAIM_FOR, DOWN_AFTER, Delivery, DeliveryAttempt, Endpoint, Outbox
from tablelog_service.logs import log
from tablelog_service.problems import Unavailable
from tablelog_service.store.errors import StoreError

ROUND_SECONDS = 0.2
TIMEOUT_SECONDS = 15
CONNECTIONS = 16
"""For each webhook."""
MIN_CLAIMED, MAX_CLAIMED = 8, 256
"""For each webhook, on a node that is busy and on one that is not."""
BUSY = 0.7
"""The share of a core."""


def next_limit(limit: int, cpu_share: float) -> int:
    """A notification costs about as much as a command, so they take only the time that play leaves."""
    return max(limit // 4, MIN_CLAIMED) if cpu_share > BUSY else min(limit * 4, MAX_CLAIMED)


class Dispatcher:
    def __init__(self, backend: Backend, outbox: Outbox, hosts: AllowedHosts) -> None:
        self._run_query = backend.quick.run
        self._outbox = outbox
        self._hosts = hosts
        self._connections = defaultdict[str, asyncio.Semaphore](lambda: asyncio.Semaphore(CONNECTIONS))
        self._claimed: dict[str, str] = {}
        """The ids of the deliveries that are not settled yet, each with its webhook's."""
        self._ended: list[DeliveryAttempt] = []
        self._registered: set[str] = set()
        self._renewed_at = 0.0

    async def run(self) -> None:
        session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
            headers={"User-Agent": "Tablelog"},
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            trust_env=False,
        )
        async with session, asyncio.TaskGroup() as tasks:
            limit = MAX_CLAIMED
            while True:
                began, used = time.monotonic(), time.process_time()
                try:
                    await self._settle()
                    await self._renew()
                    async for endpoint, delivery in self._claim(limit):
                        tasks.create_task(self._deliver(session, endpoint, delivery))
                except (Unavailable, StoreError):
                    pass  # It is logged, and the next round tries again.
                except Exception as error:
                    log.error("dispatcher-failed", exc_info=error)
                await asyncio.sleep(ROUND_SECONDS)
                limit = next_limit(limit, (time.process_time() - used) / (time.monotonic() - began))

    async def _settle(self) -> None:
        if ended := list(self._ended):
            await self._run_query(self._outbox.settle, ended)
            del self._ended[: len(ended)]
            for attempt in ended:
                del self._claimed[attempt.delivery.id]

    async def _renew(self) -> None:
        now = time.monotonic()
        if self._claimed and now - self._renewed_at > CLAIM_FOR.total_seconds() / 3:
            await self._run_query(self._outbox.renew, list(self._claimed))
            self._renewed_at = now

    async def _claim(self, most: int) -> AsyncIterator[tuple[Endpoint, Delivery]]:
        endpoints, held = await self._run_query(self._outbox.endpoints), Counter(self._claimed.values())
        self._registered = {endpoint.id for endpoint in endpoints}
        for endpoint in endpoints:
            # A receiver that is down is tried with one notification at a time.
            room = (1 if endpoint.failures >= DOWN_AFTER else most) - held[endpoint.id]
            if endpoint.has_work and room > 0 and self._hosts.allows(endpoint.url):
                for delivery in await self._run_query(self._outbox.claim, endpoint.id, room):
                    if delivery.id not in self._claimed:  # A claim lapses while the database is down.
                        self._claimed[delivery.id] = endpoint.id
                        yield endpoint, delivery

    async def _deliver(self, session: aiohttp.ClientSession, endpoint: Endpoint, delivery: Delivery) -> None:
        async with self._connections[endpoint.id]:
            if endpoint.id in self._registered:
                error = await _post(session, endpoint, delivery)
                metrics.WEBHOOK_ATTEMPTS.labels("failed" if error else "delivered").inc()
                self._ended.append(DeliveryAttempt(endpoint, delivery, error))
            else:
                del self._claimed[delivery.id]


async def _post(session: aiohttp.ClientSession, endpoint: Endpoint, delivery: Delivery) -> str | None:
    """Gives the cause of a failure, in words of our own: nothing that a receiver says is kept but its status."""
    try:
        body = body_of(delivery)
        headers = signed_headers(delivery, body, endpoint.secret)
        async with session.post(endpoint.url, data=body, headers=headers, allow_redirects=False) as response:
            return None if 200 <= response.status < 300 else f"HTTP {response.status}"
    except TimeoutError:
        return "timed out"
    except aiohttp.ClientSSLError:
        return "TLS failed"
    except aiohttp.ClientConnectorError:
        return "could not connect"
    except aiohttp.ClientError:
        return "no valid reply"
    except Exception as error:  # It must not end the other deliveries.
        log.error("webhook-failed", webhook=endpoint.id, exc_info=error)
        return "could not be sent"
