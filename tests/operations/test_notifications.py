"""Other nodes' notifications, where LISTEN does not simply work."""

import asyncio
import queue
from contextlib import closing

import psycopg
from sqlalchemy import text

from tablelog_service.store.database import Database
from tablelog_service.store.notifications import listening
from tests.operations.load import Load
from tests.operations.proxies import pgbouncer
from tests.support.server import eventually

LISTENERS = "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"


def test_behind_pgbouncer_no_pooled_session_is_left_listening(start_server, postgres, postgresql_url):
    name = postgresql_url.rpartition("/")[2]
    with pgbouncer(postgres.port, name) as port:
        server = start_server(postgres.url(name, port))
        with Load([server]):
            eventually(lambda: server.logged("listener-off"))
        server.kill()
        # An open transaction on each of the pool's three sessions.
        clients = [psycopg.connect(postgres.url(name, port)) for _ in range(3)]
        channels = [client.execute("SELECT pg_listening_channels()").fetchall() for client in clients]
        for client in clients:
            client.close()
    assert channels == [[], [], []]


def test_notifications_for_another_clients_listen_do_not_pile_up(postgres, postgresql_url):
    name = postgresql_url.rpartition("/")[2]
    with pgbouncer(postgres.port, name) as port, closing(Database(postgres.url(name, port))) as database:
        with psycopg.connect(postgres.url(name, port), autocommit=True) as stranger:
            stranger.execute("LISTEN tablelog")
        with database.engine.connect() as connection:
            for _ in range(50):
                connection.execute(text("NOTIFY tablelog"))
            assert connection.execute(text("SELECT pg_listening_channels()")).all() == [("tablelog",)]
            assert not connection.connection.driver_connection._notifies_backlog


class LikeWindows(asyncio.SelectorEventLoop):
    """The Proactor loop cannot watch another library's socket."""

    def add_reader(self, *_):
        raise NotImplementedError

    add_writer = add_reader


def test_the_listener_works_on_a_loop_like_windows(postgres, postgresql_url):
    name, heard = postgresql_url.rpartition("/")[2], queue.SimpleQueue()

    async def scenario():
        with closing(Database(postgresql_url)) as database, listening(database, "here", heard.put):
            await asyncio.to_thread(eventually, lambda: postgres.sql(LISTENERS, name) == [(1,)])
            postgres.sql("NOTIFY tablelog, 'here ours'; NOTIFY tablelog, 'there one two'", name)
            return [await asyncio.to_thread(heard.get, timeout=60) for _ in range(2)]

    with asyncio.Runner(loop_factory=LikeWindows) as runner:
        assert runner.run(scenario()) == ["one", "two"]
    eventually(lambda: postgres.sql(LISTENERS, name) == [(0,)])
