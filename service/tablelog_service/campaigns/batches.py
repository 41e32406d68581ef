"""Whatever is submitted while one batch is in flight goes together in the next. That needs no timer."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from tablelog_service.campaigns.threads import DATABASE_TIMEOUT, Pool

T = TypeVar("T")
R = TypeVar("R")


class Batcher(Generic[T, R]):
    """`work` runs on a thread, and gives one result for each item."""

    def __init__(self, name: str, work: Callable[[Sequence[T]], Sequence[R]], most: int) -> None:
        self._work = work
        self._most = most
        self._thread = Pool(name, 1, DATABASE_TIMEOUT)
        self._waiting: list[tuple[T, asyncio.Future[R]]] = []
        self._draining: asyncio.Task[None] | None = None
        self.last_used = 0.0

    def submit(self, item: T) -> asyncio.Future[R]:
        result: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, result))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return result

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
            self.last_used = time.monotonic()
            try:
                values = await self._thread.run(self._work, [item for item, _ in batch])
            except Exception as error:
                for _, result in batch:
                    if not result.done():
                        result.set_exception(error)
            else:
                for (_, result), value in zip(batch, values, strict=True):
                    if not result.done():
                        result.set_result(value)

    def close(self) -> None:
        self._thread.close()
