"""Hears of other nodes' commits, by PostgreSQL's LISTEN."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psycopg

from tablelog_service.logs import log
from tablelog_service.store import postgres
from tablelog_service.store.appends import CHANNEL
from tablelog_service.store.database import Database

RECONNECT_SECONDS = 1


@contextmanager
def listening(database: Database, node: str, changed: Callable[[str], object]) -> Iterator[None]:
    """Calls `changed` with the ids of campaigns that moved, and of shares that ended.

    It has a thread, since psycopg cannot use Windows' usual event loop.
    """
    stopped = threading.Event()

    def listen() -> None:
        generation = database.generation
        with postgres.connect(database.parameters) as connection:
            if not postgres.is_direct(connection):
                # A pooler would leave the LISTEN on a session that it then lends to others.
                log.info("listener-off", cause="the database is behind a pooler")
                stopped.set()
                return
            connection.execute(f"LISTEN {CHANNEL}")
            while generation == database.generation and not stopped.is_set():
                for notification in connection.notifies(timeout=1):
                    sender, *campaigns = notification.payload.split(" ")
                    for campaign in campaigns if sender != node and not stopped.is_set() else ():
                        changed(campaign)

    def keep_listening() -> None:
        while not stopped.is_set():
            try:
                listen()
            except psycopg.Error as error:
                log.warning("listener-lost", cause=str(error).partition("\n")[0])
                stopped.wait(RECONNECT_SECONDS)

    if not database.is_sqlite:
        threading.Thread(target=keep_listening, name="tablelog-listener", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
