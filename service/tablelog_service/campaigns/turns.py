"""Round-robin scheduling of long work: one job runs at a time, and campaigns take turns.

Python runs one thread at a time anyway. Letting more long jobs compete would only take the GIL from the event loop.
"""

import threading
from collections import deque
from collections.abc import Hashable


class Turns:
    """For use from any thread. A ticket is an event, which is set while it is that job's turn."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._queues: dict[Hashable, deque[threading.Event]] = {}
        """By campaign. The first ticket of the first queue has the turn."""

    def join(self, campaign: Hashable, ticket: threading.Event) -> None:
        with self._lock:
            ticket.clear()
            self._queues.setdefault(campaign, deque()).append(ticket)
            self._call_next()

    def pass_on(self) -> None:
        """For the job that has the turn. It goes behind its campaign's other jobs, and they behind other campaigns."""
        with self._lock:
            campaign = next(iter(self._queues))
            queue = self._queues[campaign] = self._queues.pop(campaign)
            queue[0].clear()
            queue.rotate(-1)
            self._call_next()

    def leave(self, campaign: Hashable, ticket: threading.Event) -> None:
        """For the job that has the turn."""
        with self._lock:
            queue = self._queues.pop(campaign)
            queue.remove(ticket)
            if queue:
                self._queues[campaign] = queue
            self._call_next()

    def _call_next(self) -> None:
        if self._queues:
            next(iter(self._queues.values()))[0].set()
