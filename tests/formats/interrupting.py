"""Kills `tablelog serve` in the middle of its migrations."""

import multiprocessing
import signal
from itertools import count

from sqlalchemy import Engine, event

from tablelog_service.cli import main

# Each server is forked from a process that has done the imports, which are most of the cost of starting one.
_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload([__name__, "tablelog_service.node", "tablelog_service.server"])


def _serve_until(url, number, pipe):
    numbers = count(1)

    @event.listens_for(Engine, "before_cursor_execute")
    def wait_to_be_killed(connection, cursor, statement, *_):
        if next(numbers) == number:
            pipe.send(" ".join(statement.split()))
            pipe.recv()

    main(["serve", "--port", "0", "--database", url])


def killed_before_statement(url, number):
    """Starts a server, and kills it as it is about to send that statement to its database. Gives the statement."""
    ours, its = _processes.Pipe()
    server = _processes.Process(target=_serve_until, args=(url, number, its))
    server.start()
    try:
        its.close()
        assert ours.poll(120), "The server did not get that far."
        statement = ours.recv()
    finally:
        server.kill()
        server.join()
    assert server.exitcode == -signal.SIGKILL
    return statement
