"""Threads for calls to the database. Work that can be long is a job: see `jobs.py`."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from tablelog_service.problems import Unavailable

T = TypeVar("T")
DATABASE_TIMEOUT = 10
"""Seconds to wait for a database that neither answers nor fails."""


class Pool:
    def __init__(self, name: str, threads: int, timeout: float | None) -> None:
        self._executor = ThreadPoolExecutor(threads, f"tablelog-{name}")
        self._timeout = timeout

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        try:
            async with asyncio.timeout(self._timeout):
                return await asyncio.get_running_loop().run_in_executor(self._executor, work, *arguments)
        except TimeoutError:
            raise Unavailable from None

    def start(self, work: Callable[..., object], *arguments: Any) -> None:
        self._executor.submit(work, *arguments)

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
