"""Whatever is submitted while one batch is in flight goes together in the next. That needs no timer."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Generic, TypeVar

from tablelog_service.campaigns.threads import DATABASE_TIMEOUT
from tablelog_service.problems import Unavailable

T = TypeVar("T")
R = TypeVar("R")


class _Batch(Generic[T, R]):
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.items: list[T] = []
        self.waiters: list[asyncio.Future[R]] = []
        self.deadline: asyncio.TimerHandle | None = None


class Batcher(Generic[T, R]):
    """It has a thread of its own: an executor's futures and locks cost as much as the database's answer does."""

    def __init__(self, name: str, work: Callable[[Sequence[T]], Sequence[R]], most: int) -> None:
        self._work = work
        self._most = most
        self._waiting: list[_Batch[T, R]] = []
        self._in_flight: _Batch[T, R] | None = None
        self._sent: SimpleQueue[_Batch[T, R] | None] = SimpleQueue()
        self.last_used = 0.0
        Thread(target=self._serve, name=f"tablelog-{name}", daemon=True).start()

    def submit(self, item: T) -> asyncio.Future[R]:
        if not self._waiting or len(self._waiting[-1].items) == self._most:
            loop = asyncio.get_running_loop()
            if not self._waiting and self._in_flight is None:
                loop.call_soon(self._send)
            self._waiting.append(_Batch(loop))
        batch = self._waiting[-1]
        batch.items.append(item)
        batch.waiters.append(waiter := batch.loop.create_future())
        return waiter

    def _send(self) -> None:
        self._in_flight = batch = self._waiting.pop(0)
        self.last_used = time.monotonic()
        batch.deadline = batch.loop.call_later(DATABASE_TIMEOUT, lambda: self._settle(batch, Unavailable()))
        self._sent.put(batch)

    def _serve(self) -> None:
        while batch := self._sent.get():
            if batch is not self._in_flight:
                continue  # It was given up on while an earlier one hung.
            try:
                outcome: Sequence[R] | Exception = self._work(batch.items)
            except Exception as error:
                outcome = error
            with suppress(RuntimeError):  # The loop has closed.
                batch.loop.call_soon_threadsafe(self._settle, batch, outcome)

    def _settle(self, batch: _Batch[T, R], outcome: Sequence[R] | Exception) -> None:
        if batch is not self._in_flight:
            return
        assert batch.deadline is not None
        batch.deadline.cancel()
        self._in_flight = None
        if self._waiting:
            self._send()
        for index, waiter in enumerate(batch.waiters):
            if waiter.done():
                continue
            if isinstance(outcome, Exception):
                waiter.set_exception(outcome)
            else:
                waiter.set_result(outcome[index])

    def close(self) -> None:
        self._sent.put(None)
