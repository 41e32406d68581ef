"""Server processes on loopback, and what Linux knows of their CPU time and memory."""

import asyncio
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path

from benchmarks.client import Connection, request
from benchmarks.figures import BenchmarkError
from tests.support.postgres import free_port
from tests.support.server import ROOT, TABLELOG, environment

START_SECONDS = 120


def cpu_seconds(pid: int) -> float:
    """Of all a process's threads, by the clock that clock_getcpuclockid(3) names. /proc counts only in hundredths."""
    return time.clock_gettime(~pid << 3 | 2)


async def end(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()


class Server:
    def __init__(self, pid: int, port: int) -> None:
        self.pid = pid
        self.port = port
        self._connections: list[Connection] = []

    async def connect(self) -> Connection:
        _, connection = await asyncio.get_running_loop().create_connection(Connection, "127.0.0.1", self.port)
        self._connections.append(connection)
        return connection

    def hang_up(self) -> None:
        while self._connections:
            self._connections.pop().close()

    def cpu_seconds(self) -> float:
        return cpu_seconds(self.pid)

    def resident_mb(self) -> float:
        return self._status("VmRSS")

    def peak_mb(self) -> float:
        return self._status("VmHWM")

    def _status(self, field: str) -> float:
        kib = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[1]
        return int(kib) * 1024 / 1e6


@asynccontextmanager
async def running(command: Sequence[str], **variables: str) -> AsyncIterator[Server]:
    """Starts a program that takes `--port`. What it logs goes to a file, as it would in production."""
    port = free_port()
    with tempfile.TemporaryFile() as log:
        process = await asyncio.create_subprocess_exec(
            *command, "--port", str(port), env=environment(**variables), cwd=ROOT, stdout=log, stderr=log
        )
        server = Server(process.pid, port)
        try:
            await _listening(server, process)
            yield server
        except BenchmarkError as error:
            log.seek(0)
            unusual = [line for line in log.read().decode().splitlines() if '"level":"info"' not in line]
            raise BenchmarkError("\n".join([str(error), *unusual[-20:]])) from None
        finally:
            server.hang_up()
            await end(process)


async def _listening(server: Server, process: asyncio.subprocess.Process) -> None:
    deadline = time.monotonic() + START_SECONDS
    while process.returncode is None and time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            await server.connect()
            return
        await asyncio.sleep(0.05)
    raise BenchmarkError("A server did not start.")


@asynccontextmanager
async def tablelog(url: str, *flags: str, **variables: str) -> AsyncIterator[Server]:
    command = [*TABLELOG, "serve", "--database", url, "--rate-limit", "0", *flags]
    async with running(command, **variables) as server:
        # It listens before it migrates.
        await (await server.connect()).ask(request("GET", "/readyz"))
        yield server


def baseline(name: str, **variables: str) -> AbstractAsyncContextManager[Server]:
    return running([sys.executable, "-m", f"benchmarks.baselines.{name}"], **variables)
