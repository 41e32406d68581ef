"""Runs the `tablelog` command in a new process, without the second that its imports take.

The process is forked from a parent that has done nothing but those imports. `multiprocessing` has such a parent too,
but only one, and then every server would have the same hash seed.
"""

import gc
import itertools
import json
import math
import os
import runpy
import subprocess
import sys
import time
from functools import cache
from importlib import import_module
from pathlib import Path

PRELOADED = (
    "tablelog_service.cli",
    "tablelog_service.server",
    "tablelog_service.api.app",
    "aiohttp",
    "litestar.plugins.attrs",
    "litestar.plugins.pydantic",
    "sqlalchemy.dialects.sqlite",
    "uvloop",
)


class ForkServer:
    """The parent. It ends when the tests do, since its input closes."""

    def __init__(self, environment):
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,  # It must outlive Ctrl-C, while the fixtures stop their servers.
        )

    def ask(self, **request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


@cache
def _parents(variables):
    """Two take turns, so that a restarted server or a second node has another hash seed, as it does in production."""
    return itertools.cycle(ForkServer(dict(variables)) for _ in range(2))


def _parent_for(environment):
    """Libraries read variables such as `SSL_CERT_FILE` when they are imported, so a parent must have had the same."""
    read_later = ("TABLELOG_", "PYTEST_")
    return next(_parents(frozenset(each for each in environment.items() if not each[0].startswith(read_later))))


class ForkedProcess:
    """Like a `subprocess.Popen` with a session of its own, whose output is added to the file `log`."""

    def __init__(self, arguments, environment, log):
        self._parent = _parent_for(environment)
        start = {"arguments": arguments, "environment": environment, "log": log, "cwd": str(Path.cwd())}
        self.pid = self._parent.ask(start=start)
        self.returncode = None

    def poll(self):
        if self.returncode is None:
            self.returncode = self._parent.ask(poll=self.pid)
        return self.returncode

    def wait(self, timeout=math.inf):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired("tablelog", timeout)
            time.sleep(0.005)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


def _become_tablelog(arguments, environment, log, cwd):
    os.setsid()
    # The child replies, so that nobody signals its group before there is one.
    print(os.getpid(), flush=True)
    with Path(os.devnull).open() as nothing, Path(log).open("ab") as output:
        for descriptor, file in enumerate((nothing, output, output)):
            os.dup2(file.fileno(), descriptor)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    runpy.run_module("tablelog_service", run_name="__main__")
    sys.exit()


def _answer_requests():
    for name in PRELOADED:
        import_module(name)
    gc.freeze()  # A collection in a child would copy every page of the parent.
    for request in map(json.loads, sys.stdin):
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            print(json.dumps(os.waitstatus_to_exitcode(status) if ended else None), flush=True)
        elif os.fork() == 0:
            _become_tablelog(**request["start"])


if __name__ == "__main__":
    _answer_requests()
