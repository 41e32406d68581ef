"""A real `tablelog serve` process."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tablelog_service.store.database import Database
from tests.support.client import Api
from tests.support.forking import ForkedProcess
from tests.support.postgres import free_port

ROOT = Path(__file__).parents[2]
TABLELOG = [sys.executable, "-m", "tablelog_service"]
SERVE = (*TABLELOG, "serve")


def environment(**more):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("TABLELOG_")}
    source = os.pathsep.join(str(ROOT / folder) for folder in ("domain", "service", "migrations"))
    return inherited | {"PYTHONPATH": source} | more


def tablelog(*arguments, env=None, **options):
    command = [*TABLELOG, *map(str, arguments)]
    return subprocess.run(command, env=environment(**env or {}), capture_output=True, text=True, timeout=120, **options)


def eventually(attempt, seconds=60):
    """The first true result. The limit only stops a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := attempt()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def until_closed(connection):
    """All that a socket receives."""
    received = b""
    with suppress(ConnectionResetError):
        while piece := connection.recv(2**16):
            received += piece
    return received


class Server(Api):
    """Settings are keywords, such as `api_key="…"`. The rate limit is off unless one is given.

    With no `command` it is forked, which is quicker. `command=SERVE` starts a new interpreter, as a user does.
    """

    def __init__(self, database, command=None, wait=True, flags=(), **settings):
        self.database = database
        self.flags = flags
        self.command = command or (SERVE if "workers" in settings else None)
        self.settings = {"database": database, "rate_limit": 0, "port": 0} | settings
        self._log = tempfile.NamedTemporaryFile(prefix="tablelog-log-")  # noqa: SIM115
        self.http = None
        self.may_stall = False
        """Whether the test expects an automatic entry to fail."""
        self.start(wait)

    def start(self, wait=True):
        env = environment(**{f"TABLELOG_{name.upper()}": str(value) for name, value in self.settings.items()})
        self._starts = len(self.logged("listening"))
        if self.command is None:
            self.process = ForkedProcess(["serve", *self.flags], env, self._log.name)
        else:
            with Path(self._log.name).open("ab") as log:
                self.process = subprocess.Popen(
                    [*self.command, *self.flags], env=env, stdout=log, stderr=log, start_new_session=True
                )
        if wait:
            self.wait_until_ready()

    def wait_until_ready(self):
        def listening():
            assert self.process.poll() is None, self.log
            return self.logged("listening")[self._starts :]

        url = eventually(listening)[0]["url"]
        self.settings["port"] = httpx.URL(url).port
        if self.http is None:
            self.connect(url, self.settings.get("api_key"))
        self.http.get("/healthz").raise_for_status()

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def logged(self, event):
        lines = (line for line in self.log.splitlines(keepends=True) if f'"event":"{event}"' in line)
        return [json.loads(line) for line in lines if line.endswith("\n")]

    @property
    def workers(self):
        """The process ids of a server with several workers. Linux only."""
        tasks = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        children = [int(child) for task in tasks for child in task.read_text().split()]
        return [pid for pid in children if b"resource_tracker" not in Path(f"/proc/{pid}/cmdline").read_bytes()]

    def socket(self):
        """A bare connection, for what no HTTP client would send."""
        return socket.create_connection(("127.0.0.1", self.settings["port"]), timeout=60)

    def metric(self, name):
        return float(re.search(rf"^{name} (\S+)$", self.http.get("/metrics").text, re.MULTILINE)[1])

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def restart(self):
        """With no warning, and on the same port."""
        self.kill()
        self.start()

    def close(self):
        self.kill()
        if self.http:
            self.http.close()
        faults = self.logged("request-failed") + self.logged("lookout-failed")
        faults += self.logged("dispatcher-failed") + self.logged("webhook-failed")
        faults += [] if self.may_stall else self.logged("automatic-entry-failed")
        self._log.close()
        assert not faults

    @contextmanager
    def sql(self):
        """A connection of the test's own to the server's database."""
        database = Database(self.database)
        try:
            with database.engine.connect() as connection:
                yield connection
        finally:
            database.close()


class OtherServer(Server):
    """`tablelog_service.asgi:app` under another ASGI server. `{port}` in an argument stands for a free port."""

    def __init__(self, database, *arguments, **settings):
        port = free_port()
        command = [sys.executable, "-m", *(each.format(port=port) for each in arguments), "tablelog_service.asgi:app"]
        super().__init__(database, command, port=port, **settings)

    def wait_until_ready(self):
        self.connect(f"http://127.0.0.1:{self.settings['port']}", self.settings.get("api_key"))

        def answers():
            assert self.process.poll() is None, self.log
            with suppress(httpx.ConnectError):
                return self.http.get("/healthz").raise_for_status()

        eventually(answers)
