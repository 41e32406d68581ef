from contextlib import ExitStack

import pytest

from tests.conftest import DATABASES
from tests.hosting.hosts import KEY, Host
from tests.support.receiver import Receiver
from tests.support.server import Server


@pytest.fixture(scope="session", params=DATABASES)
def hosting_server(request, tmp_path_factory):
    if request.param == "sqlite":
        database = f"sqlite:///{tmp_path_factory.mktemp('hosting')}/tablelog.db"
    else:
        database = request.getfixturevalue("postgres").new_database()
    running = Server(database, api_key=KEY, webhook_hosts="127.0.0.1", poll_seconds=0.2)
    yield running
    running.close()


@pytest.fixture
def host(hosting_server, start_receiver):
    """Its webhooks are deleted before their receivers stop."""
    host = Host(hosting_server)
    yield host
    for webhook in host.webhooks():
        host.request("DELETE", f"/v1/webhooks/{webhook['id']}")


@pytest.fixture
def start_receiver():
    with ExitStack() as stack:
        yield lambda *status, **options: stack.enter_context(Receiver(*status, **options))
