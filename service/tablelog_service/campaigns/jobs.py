"""Work that may be short or long, depending on the log, and how a node shares itself between such jobs.

A job starts at once. If it is not done in a few milliseconds it counts as long: it then takes turns with other
campaigns' long jobs, and rests while tables play. All that happens in `pause`, which a job must call often.
"""

import asyncio
import threading
import time
from collections.abc import AsyncGenerator, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from tablelog_service import metrics
from tablelog_service.campaigns.turns import Turns

T = TypeVar("T")
SHORT_JOBS = 4
"""How many run at once."""
SHORT_CPU_SECONDS = 0.01
SHORT_SECONDS = 0.2
"""For a job that mostly waits for the database."""
TURN_SECONDS = 0.02
_WORK_SECONDS = 0.00025
"""About the longest that a request waits for the GIL, each time that it needs it."""
_REST_SECONDS = 0.0005
_CHUNK_BYTES = 2**17


class Stopped(BaseException):
    """Nobody waits for the job any more. Like `CancelledError`, it must pass through `except Exception`."""


class Jobs:
    """What a node's lanes share."""

    def __init__(self, tables_are_playing: Callable[[], bool]) -> None:
        self.turns = Turns()
        self.short_slots = asyncio.Semaphore(SHORT_JOBS)
        self.short = set["_Job"]()
        self.closed = False
        self._tables_are_playing = tables_are_playing

    def short_cpu_seconds(self) -> float:
        """Short jobs never rest, so while tables play, those that run at once share one allowance."""
        return SHORT_CPU_SECONDS / max(1, len(self.short)) if self._tables_are_playing() else SHORT_CPU_SECONDS

    def is_busy(self) -> bool:
        return bool(self.short) or self._tables_are_playing()


class _Job:
    def __init__(self, jobs: Jobs, campaign: Hashable) -> None:
        self._jobs = jobs
        self._campaign = campaign
        self._loop = asyncio.get_running_loop()
        self._ticket = threading.Event()
        self._cpu_before = 0.0
        self._is_long = False
        self._is_stopped = False

    async def run(self, executor: ThreadPoolExecutor, work: Callable[..., T], *arguments: Any) -> T:
        if not self._is_long:
            await self._jobs.short_slots.acquire()
            self._jobs.short.add(self)
        try:
            return await self._loop.run_in_executor(executor, self._on_thread, work, *arguments)
        except asyncio.CancelledError:
            self._is_stopped = True
            raise
        finally:
            self._free_slot()

    def _free_slot(self) -> None:
        if self in self._jobs.short:
            self._jobs.short.remove(self)
            self._jobs.short_slots.release()

    def _on_thread(self, work: Callable[..., T], *arguments: Any) -> T:
        self._began, self._cpu_began = time.perf_counter(), time.thread_time()
        self._next_pause = self._began + _WORK_SECONDS
        running = _current.set(self)
        try:
            if self._is_long:
                self._join()
            return work(*arguments)
        finally:
            _current.reset(running)
            self._cpu_before += time.thread_time() - self._cpu_began
            if self._is_long:
                self._jobs.turns.leave(self._campaign, self._ticket)
                metrics.LONG_JOBS.dec()

    def _join(self) -> None:
        metrics.LONG_JOBS.inc()
        self._jobs.turns.join(self._campaign, self._ticket)
        self._wait_for_turn()

    def _wait_for_turn(self) -> None:
        self._ticket.wait()
        self._began = time.perf_counter()

    def pause(self) -> None:
        if self._is_stopped or self._jobs.closed:
            raise Stopped
        if (now := time.perf_counter()) < self._next_pause:
            return
        if not self._is_long:
            cpu_seconds = self._cpu_before + time.thread_time() - self._cpu_began
            if cpu_seconds >= self._jobs.short_cpu_seconds() or now - self._began >= SHORT_SECONDS:
                self._loop.call_soon_threadsafe(self._free_slot)
                self._is_long = True
                self._join()
        elif now - self._began >= TURN_SECONDS:
            self._jobs.turns.pass_on()
            self._wait_for_turn()
        if self._is_long and self._jobs.is_busy():
            time.sleep(_REST_SECONDS)
        self._next_pause = time.perf_counter() + _WORK_SECONDS


_current: ContextVar[_Job | None] = ContextVar("job", default=None)


def pause() -> None:
    """Lets other work in, and raises `Stopped` if this job was cancelled. Outside a job it does nothing."""
    if job := _current.get():
        job.pause()


class Lane:
    """Runs one kind of job, on a thread each. Those past its limits wait, the oldest first."""

    def __init__(self, jobs: Jobs, name: str, most: int, most_each: int) -> None:
        self._jobs = jobs
        self._executor = ThreadPoolExecutor(most, f"tablelog-{name}")
        self._threads = asyncio.Semaphore(most)
        self._most_each = most_each
        self._by_campaign: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, campaign: Hashable, work: Callable[..., T], *arguments: Any) -> T:
        """Cancelling it stops the work."""
        return await self._run(campaign, _Job(self._jobs, campaign), work, *arguments)

    async def iterate(self, campaign: Hashable, pieces: Iterator[bytes]) -> AsyncGenerator[bytes, None]:
        """One job, whose pieces are made only as the reader takes them. A slow reader holds no thread."""
        job = _Job(self._jobs, campaign)
        while chunk := await self._run(campaign, job, _gather, pieces):
            yield chunk

    async def _run(self, campaign: Hashable, job: _Job, work: Callable[..., T], *arguments: Any) -> T:
        async with self._by_campaign.setdefault(campaign, asyncio.Semaphore(self._most_each)), self._threads:
            return await job.run(self._executor, work, *arguments)

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


def _gather(pieces: Iterator[bytes]) -> bytes:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece
        if len(chunk) > _CHUNK_BYTES:
            break
    return bytes(chunk)
