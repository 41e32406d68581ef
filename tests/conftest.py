import gc

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.postgres import Postgres  # noqa: E402
from tests.support.server import SERVE, Server  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The bots' games stay in memory, and the collector would walk them again and again.
gc.set_threshold(50_000, 20, 20)

DATABASES = ("sqlite", "postgresql")


@pytest.fixture(scope="session")
def postgres():
    cluster = Postgres()
    yield cluster
    cluster.close()


@pytest.fixture(scope="session")
def sqlite_server(tmp_path_factory):
    """Shared by many tests, each with campaigns of its own."""
    running = Server(f"sqlite:///{tmp_path_factory.mktemp('server')}/tablelog.db", SERVE)
    yield running
    running.close()


@pytest.fixture(scope="session")
def postgresql_server(postgres):
    running = Server(postgres.new_database(), SERVE)
    yield running
    running.close()


@pytest.fixture(params=DATABASES)
def server(request):
    """A shared server, on each database in turn."""
    return request.getfixturevalue(f"{request.param}_server")


@pytest.fixture(scope="module")
def second_nodes():
    running = {}
    yield running
    for node in running.values():
        node.close()


@pytest.fixture
def nodes(server, second_nodes):
    """The shared server, and another on the same database."""
    if server.database not in second_nodes:
        second_nodes[server.database] = Server(server.database)
    return [server, second_nodes[server.database]]


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/tablelog.db"


@pytest.fixture
def postgresql_url(postgres):
    return postgres.new_database()


@pytest.fixture(params=DATABASES)
def database_url(request):
    """An empty database, of each kind in turn."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def start_server():
    """Starts servers of the test's own, to kill or to configure."""
    started = []

    def start(database, **options):
        started.append(Server(database, **options))
        return started[-1]

    yield start
    for running in started:
        running.kill()
    for running in started:
        running.close()


@pytest.fixture
def campaign(server):
    return server.create()
